"""A referee at 对局, and the made-up players of their game. Everything goes through the page."""

import re
from datetime import date, datetime, time, timedelta

from tests.game.forum import REFEREE, prose, thread

NAMES = [first + second for second in "风影雪舟泉岚汀野" for first in "松竹梅兰菊荷柳"]
CODENAMES = {
    "杀手": ["彩带", "鲜花", "美酒", "佳肴"],
    "刺客": ["春兰", "夏荷", "秋菊"],
    "剑侠": ["盛世", "祥年"],
    "孤杀": ["瑞气"],
    "猎手": ["惊蛰"],
    "工兵": ["丰登"],
}
ROLE_OF_KIND = {
    "杀帖": "杀手",
    "刺帖": "刺客",
    "剑帖": "剑侠",
    "孤杀帖": "孤杀",
    "猎手帖": "猎手",
    "工兵帖": "工兵",
}


def evening(round, clock="19:30:00"):
    """When a round's posts are due. Its vote closes the evening after."""
    return datetime.combine(date(2026, 3, 7) + timedelta(days=round), time.fromisoformat(clock))


class Table:
    def __init__(self, reader, players, roles):
        self.reader = reader
        cast = [(role, codename) for role in roles for codename in CODENAMES[role]]
        self.players = NAMES[:players]
        self.role = {alias: role for alias, (role, _) in zip(self.players, cast, strict=False)}
        self.codename = {alias: codename for alias, (_, codename) in zip(self.players, cast, strict=False)}
        self.account = {alias: f"隐庐{alias[::-1]}客" for alias in self.players}
        self.living = list(self.players)

    def holding(self, role):
        return [alias for alias in self.players if self.role.get(alias, "游侠") == role]

    def spare(self):
        """A 游侠 who is about to go out."""
        return self.living.pop()

    def part(self, name):
        return self.reader.view.get_by_role("region", name=name, exact=True)

    def press(self, words, within=None):
        name = {"name": words, "exact": True} if isinstance(words, str) else {"name": words}
        (within or self.reader.view).get_by_role("button", **name).first.click()
        self.reader.settle()
        self.reader.assert_fits()

    def choose(self, **options):
        for label, words in options.items():
            self.reader.field(label).first.select_option(label=words)

    def tick(self, *labels):
        for label in labels:
            self.reader.view.get_by_role("checkbox", name=label).first.check()

    def said(self):
        """What the last action answered."""
        assert self.reader.view.get_by_role("alert").all_inner_texts() == []
        return self.reader.result.inner_text()

    def refused(self):
        return self.reader.view.get_by_role("alert").inner_text()

    def screen(self):
        return self.reader.view.locator('[data-slot="screen"]').inner_text()

    def saved(self, button, within=None):
        with self.reader.page.expect_download() as download:
            self.press(button, within)
        return download.value.path().read_bytes()

    def reload(self):
        self.reader.page.reload()
        self.reader.view.get_by_role("button", name="今晚", exact=True).wait_for()
        self.reader.settle()

    def start(self, title, rules):
        if not self.reader.field("名称").count():
            self.press("新开一局")
        self.reader.fill(名称=title, 裁判的论坛名=REFEREE, 第一轮交帖日=f"{evening(1):%Y-%m-%d}")
        self.reader.field("规则").select_option(rules)
        self.press("开局")
        self.press("导入名单", self.part("下一步"))
        rows = (
            f"{alias}FY,{self.role.get(alias, '游侠')},{self.codename.get(alias, '')},{self.account[alias]}"
            for alias in self.players
        )
        self.reader.fill(名单="\n".join(["马甲,身份,代号,真身", *rows]))
        self.press("导入名单")

    def post(self, kind, writer, target, round, *, body=None, codename=None, header_round=True):
        header = (
            f"【{f'第{round}轮' if header_round else ''}{kind}】代号：{codename or self.codename[writer]}"
        )
        return f"{header} 杀：{target}FY\n\n{body or prose(820, round, writer)}"

    def submit(self, text, sender, received):
        """Gives the post's number."""
        self.press("今晚")
        self.press("收一篇帖")
        self.reader.fill(帖子=text, 收到的北京时间=f"{received:%Y-%m-%dT%H:%M}" if received else "")
        self.choose(出帖者=sender)
        self.press("收下并验帖")
        found = re.search(r"(\d+) 号 ·", self.reader.result.inner_text())
        return found and int(found[1])

    def open_post(self, number):
        self.press("帖子")
        self.press(re.compile(rf"(?<![\d代被] )(?<!\d){number} 号 ·"))

    def verdict(self, number):
        self.open_post(number)
        return self.part("裁定").inner_text()

    def withdraw(self, number=None):
        if number:
            self.open_post(number)
        self.reader.view.locator("summary", has_text="撤回").click()
        self.reader.fill(撤回的理由="记错了")
        self.press("撤回")

    def open_player(self, alias):
        self.press("玩家")
        self.press(re.compile(f"^{alias}"))

    def put_out(self, aliases, cause, round="自动"):
        self.press("今晚")
        self.press("记出局")
        self.tick(*aliases)
        self.choose(原因=cause, 哪一轮=round)
        self.press("记为出局")

    def take_step(self, words):
        """Press the button of the suggestion that holds these words."""
        self.press("今晚")
        for fold in self.part("下一步").locator("summary").all():
            fold.click()
        line = self.part("下一步").locator("p", has_text=words).first
        line.locator("xpath=following-sibling::*[1]/descendant-or-self::button").click()
        self.reader.settle()

    def publish(self, round, *ticks):
        """Gives the forum's text."""
        self.press("今晚")
        self.press(f"公布第 {round} 轮")
        self.tick(*ticks)
        self.press(re.compile("^(公布|再公布一次)$"))
        return self.forum_text()

    def forum_text(self, within=None):
        """What the first 复制到论坛 copies."""
        return (within or self.reader.result).locator('[data-markup="plain"]').first.input_value()

    def copy(self):
        self.press("更多")
        return self.saved("存玩家副本")

    def count(self, round, ballots, *, proxies="", overtime=False):
        """`ballots` gives each voter's choices. Gives what the count says; nothing is recorded yet."""
        self.press("今晚")
        self.press(re.compile("^投票"), self.part(f"第 {round} 轮"))
        opens = evening(round + 1, "21:01:00") if overtime else evening(round, "21:10:00")
        floors = [
            (
                f"{voter}FY",
                "票：" + "、".join(f"{name}FY" for name in names),
                opens + timedelta(seconds=5 * n),
            )
            for n, (voter, names) in enumerate(ballots.items(), 1)
        ]
        assert self.reader.field("托票").input_value() == ""
        text = thread((REFEREE, "加时投票。" if overtime else "请投票。", opens), *floors)
        self.reader.fill(**{"加时楼" if overtime else "投票楼": text}, 托票=proxies)
        self.press("计票")
        return self.reader.view.locator('[data-slot="answer"]').inner_text()
