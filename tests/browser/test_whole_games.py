"""Three rounds by the schedule on a phone, with a referee's slips made and mended, and restarts between."""

import re
from itertools import cycle

import pytest

from tests.browser.game_table import ROLE_OF_KIND, Table, evening
from tests.game.forum import REFEREE, prose, thread

# From the rule texts: each round's posts, votes each and seats.
GAMES = {
    "standard": (28, [("", 1, 1), ("杀帖 刺帖 剑帖", 2, 2), ("杀帖 杀帖 刺帖", 2, 3)]),
    "grand54": (
        54,
        [("孤杀帖", 2, 3), ("杀帖 杀帖 刺帖 剑帖 猎手帖 工兵帖", 2, 3), ("杀帖 杀帖 刺帖 孤杀帖 剑帖", 2, 3)],
    ),
}


@pytest.fixture(params=["phone", "site", "file"])
def way(request):
    return request.param


class Evenings:
    """One game's story. `t` is the referee."""

    def __init__(self, reader, rules):
        self.reader, self.rules = reader, rules
        players, self.plan = GAMES[rules]
        roles = ["杀手", "刺客", "剑侠", *(["孤杀", "猎手", "工兵"] if rules == "grand54" else [])]
        self.t = Table(reader, players, roles)
        self.killers, self.assassins, self.knights = map(self.t.holding, roles[:3])
        self.struck = []

    def restart(self, round):
        t = self.t
        t.press("今晚")
        assert f"第 {round - 1} 轮已结束，请存一份备份" in t.screen()
        assert t.saved("存备份", t.part("下一步")).startswith(b"SQLite")
        self.reader.restart()
        self.reader.open("对局")
        assert f"{self.rules}之夜第 {round} 轮 · 在场 {len(t.living)} 人" in t.screen()
        assert f"第 {round - 1} 轮的备份已经下载" in t.screen()
        kinds, votes_each, seats = self.plan[round - 1]
        card = t.part(f"第 {round} 轮")
        assert card.locator("li b").all_inner_texts() == [*kinds.split(), "投票"]
        assert f"票 {votes_each} 出 {seats}" in card.inner_text()
        self.struck = []

    def send(self, kind, writer, round, **more):
        """A post in good order."""
        self.struck.append(target := self.t.spare())
        number = self.t.submit(self.t.post(kind, writer, target, round, **more), writer, evening(round))
        assert self.t.said().count("√ 通过") == 1
        return number

    def send_the_rest(self, round, *kinds):
        for kind in kinds:
            if kind in self.plan[round - 1][0]:
                writer = next(alias for alias in self.t.holding(ROLE_OF_KIND[kind]) if alias in self.t.living)
                self.send(kind, writer, round)

    def ballots(self, round, chosen, absent=()):
        voters = [alias for alias in self.t.living if alias not in absent]
        names, each = cycle(chosen), self.plan[round - 1][1]
        return {voter: [next(names) for _ in range(each)] for voter in voters}

    def go_out(self, *aliases):
        self.t.living = [alias for alias in self.t.living if alias not in aliases]

    def check_in(self):
        t = self.t
        t.start(f"{self.rules}之夜", self.rules)
        first, second, third, fourth = t.players[:4]
        texts = {alias: prose(320, "in", alias) for alias in t.players}
        texts[third] = f"{t.account[fourth]}，别来无恙。{texts[third]}"
        floors = [(f"{alias}FY", text) for alias, text in texts.items() if alias != first]
        page = thread((REFEREE, "请报到。"), ("无名氏", texts[first]), *floors, start="2026-03-05 08:00:00")

        t.press("验报到帖", t.part("下一步"))
        self.reader.fill(报到楼=page)
        t.press("导入并验帖")
        assert f"未报到：{first}" in t.screen()
        # The stranger is taken for the wrong player.
        self.reader.result.get_by_role("combobox").select_option(second)
        t.press("就是此人")
        t.press("玩家")
        t.press("论坛名")
        t.part("无名氏").get_by_role("combobox").select_option(first)
        t.press("改过来")

        t.press("帖子")
        t.press("看报到帖")
        everyone = f"{len(t.players)} 人报到，{len(t.players) - 1} 人通过"
        assert everyone in t.screen()
        t.press(re.compile(f"^{fourth} 320 字"))
        t.withdraw()
        t.press("‹ 返回")
        assert f"未报到：{fourth}" in t.screen()
        self.reader.fill(报到楼=page)
        t.press("导入并验帖")
        assert everyone in t.screen()
        t.press("公布报到情况")
        t.press("公布")

        t.press("导入发言")
        talk = [
            (f"{alias}FY", f"我看{t.account[first]}像杀手。" + prose(200, "talk", alias)) for alias in texts
        ]
        self.reader.fill(讨论楼或群聊=thread(*talk, start="2026-03-07 08:00:00"))
        t.press("导入")
        t.take_step("开始第 1 轮")

    def assert_copy_is_clean(self, *secrets):
        copy = self.t.copy()
        assert [secret for secret in (*self.t.account.values(), *secrets) if secret.encode() in copy] == []
        return copy

    def first_round(self):
        t = self.t
        self.send_the_rest(1, "孤杀帖")
        # A post for round 2 comes early, and stays secret.
        self.early_target, body = t.living[-10], prose(820, "early", self.killers[0])
        early = t.post("杀帖", self.killers[0], self.early_target, 2, body=body)
        self.early = t.submit(early, self.killers[0], evening(1, "19:45"))
        assert "第 1 轮 · " in t.screen()
        if self.struck:
            assert self.early_target not in t.publish(1)
            t.put_out(self.struck, "帖杀")
            assert "第 1 轮帖杀出局" in t.said()
        self.assert_copy_is_clean(body[:30])

        # One 剑侠 is voted out. One player votes by proxy, and one not at all.
        seats = self.plan[0][2]
        chosen, (by_proxy, absent) = [self.knights[0], *t.living[-seats:-1]], t.living[-6:-4]
        ballots = self.ballots(1, chosen, [by_proxy, absent])
        assert f"没投票的 1 人会一并判出局：{absent}" in t.count(
            1, ballots, proxies=f"{by_proxy}：{chosen[0]}"
        )
        t.press("记下结果")
        assert f"{absent}：第 1 轮判罚出局" in t.said()
        self.go_out(*chosen, absent)

    def second_round(self):
        t, (assassin, other_assassin, *_) = self.t, self.assassins
        self.go_out(self.early_target)
        self.struck.append(self.early_target)

        # The wrong sender, and then the wrong time.
        self.struck.append(target := t.spare())
        number = t.submit(t.post("刺帖", assassin, target, 2), other_assassin, evening(2, "22:30"))
        assert "换帖" in t.said()
        t.press("更正")
        t.choose(出帖者=assassin)
        t.press("保存并重判")
        assert "× 不通过：字数" in t.part("裁定").inner_text()
        t.press("更正")
        self.reader.fill(收到的北京时间=f"{evening(2):%Y-%m-%dT%H:%M}")
        t.press("保存并重判")
        assert re.search("随之改变的裁定.*不通过.*通过", t.said(), re.DOTALL)
        assert "√ 通过" in t.verdict(number)
        assert t.part("经过").get_by_role("listitem").count() == 3

        # The 剑侠 who is out sends the 剑帖; the other one signs his.
        dead = t.submit(t.post("剑帖", self.knights[0], t.living[-1], 2), self.knights[0], evening(2))
        assert re.search("× 不通过.*出局", t.said(), re.DOTALL)
        t.withdraw(dead)
        knight = self.knights[1]
        self.struck.append(target := t.spare())
        signed = t.post("剑帖", knight, target, 2) + f"\n\n——{knight}FY"
        self.signed = t.submit(signed, knight, evening(2))
        if self.rules == "grand54":
            self.send("杀帖", self.killers[1], 2)
        self.send_the_rest(2, "猎手帖", "工兵帖")

        assert f"出帖者：{assassin}" in t.publish(2, "连出帖者一起公布")
        assert assassin not in t.publish(2)
        put_up = t.forum_text(t.part(f"剑帖 {t.codename[knight]}"))
        assert prose(820, 2, knight)[:30] in put_up
        assert knight not in put_up
        self.assert_copy_is_clean(f"——{knight}")

        # An exit goes down as round 5's, and is put right.
        t.put_out(self.struck[:1], "帖杀", "第 5 轮")
        t.press(re.compile(f"^{self.struck[0]}：第 5 轮"))
        t.choose(在哪一轮="第 2 轮")
        t.press("更正出局")
        t.put_out(self.struck[1:], "帖杀")
        assert t.said().count("第 2 轮帖杀出局") == len(self.struck) - 1
        assert "第 2 轮 · " in t.screen()

        if self.rules == "standard":
            self.old_post()
        self.tie()

    def old_post(self):
        t, writer = self.t, self.killers[0]
        t.open_post(self.early)
        self.reader.unfold("有人举报")
        self.reader.fill(来源=prose(820, "early", writer)[:500], 作者=t.account[writer])
        t.press("重查")
        assert "× 不通过：旧帖" in t.part("裁定").inner_text()
        t.take_step("请让其复活")
        t.living.insert(len(t.living) - 8, self.early_target)
        assert "1200 字以上" in t.part("第 2 轮").inner_text()
        make_up = t.post("杀帖", writer, self.early_target, 2, body=prose(1220, "anew", writer))
        t.submit(make_up, writer, evening(3, "09:00"))
        assert "文风样本" in t.said()
        assert self.early_target not in t.part("下一步").text_content()
        assert re.search("旧帖.*无效", t.publish(2), re.DOTALL)

    def tie(self):
        """All seats but one are settled, and two players tie for that."""
        t, seats = self.t, self.plan[1][2]
        *sure, one, other = t.living[-seats - 1 :]
        voters, leaders = t.living[: -seats - 1], cycle(sure)
        ballots = {voter: [next(leaders)] for voter in t.living}
        ballots |= {voter: [*ballots[voter], [one, other][n % 2]] for n, voter in enumerate(voters[:4])}
        t.count(2, ballots)
        t.press("记下，进入加时")
        self.go_out(*sure)
        t.reload()
        assert re.search(f"({one}、{other}|{other}、{one})平票", t.part("下一步").inner_text())
        # Without the vote of one already voted out, it is two to one.
        ballots = {sure[0]: [other], voters[0]: [other], voters[1]: [one], voters[2]: [one]}
        assert f"{one}被票出局" in t.count(2, ballots, overtime=True)
        t.press("记下结果")
        self.go_out(one)

    def third_round(self):
        t, (first, second, third, _) = self.t, self.killers
        self.older_copy = t.copy()
        ranger, hunter = t.holding("游侠")[0], (t.holding("猎手") or t.holding("游侠"))[0]
        for sender, text in (
            (ranger, f"【第3轮仙草帖】救{t.living[-1]}FY\n\n{prose(820, 'herb', ranger)}"),
            (hunter, t.post("猎手帖", hunter, t.living[-1], 3, codename="惊蛰")),
        ):
            number = t.submit(text, sender, evening(3))
            assert "√ 通过" not in t.said()
            t.withdraw(number)

        # The header names no round. The text is then entered again under another sender.
        body = prose(820, 3, second)
        number = self.send("杀帖", second, 3, body=body, header_round=False)
        assert "第 3 轮" in t.said()
        copied = t.submit(
            t.post("杀帖", third, target := t.spare(), 3, body=body), third, evening(3, "19:50")
        )
        assert "× 不通过：抄袭" in t.said()
        # The first was the one entered by mistake, so the second is no copy.
        t.withdraw(number)
        assert re.search(f"{copied} 号.*不通过.*通过", t.said())
        t.living.append(self.struck.pop())
        self.struck.append(target)
        self.withdrawn_writer = second

        # A short post is let through, and the overrule outlasts an edit. A passage is edited away.
        self.struck.append(target := t.spare())
        aside = "这一句是误贴的私房话，不该给任何人看见。"
        text = t.post("杀帖", first, target, 3, body=prose(700, 3, first))
        number = t.submit(text + aside, first, evening(3))
        t.press("看详情")
        self.reader.unfold("改判")
        self.reader.fill(理由="事先说好的")
        t.press("改判")
        t.press("更正")
        self.reader.unfold("原文")
        self.reader.fill(帖子=text)
        t.press("保存并重判")
        assert "裁判认定通过" in t.verdict(number)
        assert "不通过" not in t.part("裁定").inner_text() + self.reader.view.locator(".checks").inner_text()

        self.send_the_rest(3, "刺帖", "孤杀帖", "剑帖")
        t.publish(3)
        for target in self.struck:
            t.take_step(f"请把{target}记为帖杀")
        chosen = t.living[-3:]
        t.count(3, self.ballots(3, chosen))
        t.press("记下结果")
        self.go_out(*chosen)
        assert f"第 4 轮 · 在场 {len(t.living)} 人" in t.screen()
        self.newer_copy = self.assert_copy_is_clean(aside[:10])

    def as_a_player(self):
        t, suspect = self.t, self.assassins[0]
        self.reader.choose_file("打开文件", "副本.fy", self.older_copy)
        t.press("猜作者")
        t.press("猜作者")
        assert "春兰" in t.screen()
        t.open_player(suspect)
        self.reader.fill(我的笔记="爱用省略号")
        t.press("存笔记")
        t.press("今晚")
        t.press("收下新副本")
        self.reader.choose_file("选副本文件", "新副本.fy", self.newer_copy)
        assert f"新帖 {len(self.plan[2][0].split())} 篇" in t.said()
        assert f"在场 {len(t.living)} 人" in t.screen()
        t.open_player(suspect)
        assert self.reader.field("我的笔记").input_value() == "爱用省略号"

        t.press("更多")
        t.press(re.compile("^揭晓"))
        t.tick("游戏已经结束")
        t.press("揭晓并计分")
        assert t.refused()
        t.choose(春兰是=suspect)
        t.press("揭晓并计分")
        t.reload()
        assert re.search(f"第 2 轮 春兰是{suspect}写的。\n. 猜的是", t.part("成绩单").inner_text())

    def the_end(self):
        t = self.t
        t.choose(哪一局=f"{self.rules}之夜")
        self.reader.settle()
        t.press("更多")
        t.press(re.compile("^揭晓"))
        t.press("揭晓并计分")
        assert t.part("成绩单").count() == 0
        t.tick("游戏已经结束")
        t.press("揭晓并计分")
        assert f"{self.withdrawn_writer}写的" not in t.part("成绩单").inner_text().partition("第 3 轮")[2]
        t.press("存入文库")
        assert "入库" in t.said()


@pytest.mark.parametrize("rules", GAMES)
def test_three_rounds(reader, rules):
    game = Evenings(reader, rules)
    reader.open("对局")
    game.check_in()
    game.first_round()
    game.restart(2)
    game.second_round()
    game.restart(3)
    game.third_round()
    game.as_a_player()
    game.the_end()
