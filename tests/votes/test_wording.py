import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.votes.threads import CLOSES, PLAYERS, ballots, count


def ruling(text, **settings):
    return count(("东篱FY", text), **{"votes_each": 2} | settings).floors[1]


@pytest.mark.parametrize(
    "text",
    [
        "票：南浦FY 西楼FY",
        "票:南浦FY、西楼FY。",
        "票 ： 南浦FY，西楼FY",
        "票：南浦FY西楼FY",
        "票：南浦FY和西楼FY",
        "票：南浦FY 还有西楼FY吧",
        "票：南浦FY+西楼FY",
        "票：南浦FY\n票：西楼FY",
        "票：南浦FY 票：西楼FY",
        "票：南浦FY票：西楼FY",
        "票：\n南浦FY\n\n西楼FY",
        "票：1、南浦FY 2、西楼FY",
        "票1：南浦FY 票2：西楼FY",
        "第一票：南浦FY 第二票：西楼FY",
        "票：南浦FY一票，西楼FY一票",
        "票：【南浦FY】（西楼FY）",
        "票：南浦FY（话太少） 西楼FY（话太多）",
        "票：@南浦FY @西楼FY",
        "投票：南浦FY 西楼FY",
        "想了一晚上，还是票：南浦FY 西楼FY 对不住了",
        "跟北窗FY票：南浦FY 西楼FY",
        "票：南浦FY 西楼FY（替北窗FY报仇）",
        "替北窗FY报仇 票：南浦FY 西楼FY",
        "不信北窗FY 票：南浦FY 西楼FY",
        "昨天票错了 今天票：南浦FY 西楼FY",
        "看不出是谁 票：南浦FY 西楼FY",
        "听北窗FY的，票：南浦FY 西楼FY",
        "先跟着你 票：南浦FY 西楼FY",
        "看不出谁是杀托 票：南浦FY 西楼FY",
        "最可疑的是北窗FY和他 票：南浦FY 西楼FY",
        "先放过北窗FY 票：南浦FY 西楼FY",
        "按格式票：南浦FY 西楼FY",
        "东篱FY票：南浦FY 西楼FY",
        "拜托别怪我 票：南浦FY 西楼FY",
        "北窗FY我先放一放\n票：南浦FY 西楼FY\n扫雪FY也可疑",
        "原票：北窗FY 改票：南浦FY 西楼FY",
        "票：北窗FY\n改票：南浦FY 西楼FY",
        "票：南浦FY 西楼FY 南浦FY",
        "票：①南浦FY ②西楼FY",
        "票：还是南浦FY，另一票给西楼FY",
        "票：南浦FY。西楼FY。",
        "票：南浦FY 西楼FY\n——东篱FY",
        "票：南浦FY 西楼FY\n东篱FY",
        "票：南浦FY 西楼FY\n北窗FY？",
        "@北窗FY 票：南浦FY 西楼FY",
        "对不起了南浦FY票：南浦FY 西楼FY",
        "本来想票：北窗FY\n算了，票：南浦FY 西楼FY",
        "票：南浦FY 西楼FY\n小心北窗FY",
        "北窗FY好惨，谁来帮他\n票：南浦FY 西楼FY",
        "两票：南浦FY 西楼FY",
        "> 票：北窗FY\n票：南浦FY 西楼FY",
        "拜托我的朋友别怪我，票：南浦FY 西楼FY",
    ],
)
def test_plain_votes_count_without_a_flag(text):
    found = ruling(text)
    assert (found.status, found.counts_for, found.flagged) == ("counted", ("南浦", "西楼"), False)


@pytest.mark.parametrize(
    ("text", "names", "why"),
    [
        ("票：南浦ＦＹ", ["南浦"], "全半角"),
        ("票：南浦fy", ["南浦"], "大小写"),
        ("票：南浦 FY", ["南浦"], "空格"),
        ("票：西樓FY", ["西楼"], "繁简"),
        ("票：南蒲FY 西楼FY", ["西楼"], "像是“南浦”"),
        ("票：西楼FY 南蒲FY", ["西楼"], "像是“南浦”"),
        ("票：南浦 西楼FY", ["西楼"], "后缀"),
        ("票：西楼FY、南浦", ["西楼"], "后缀"),
        ("票：南浦YF", [], "不算"),
        ("票：南浦F", [], "不算"),
        ("票：听松克FY", [], "不在存活名单"),
        ("票：小南浦FY", [], "不在存活名单"),
        ("票：路人FY 西楼FY", ["西楼"], "不在存活名单"),
        ("票：南浦FY 西楼FY 北窗FY", [], "3 个名字"),
        ("票：南浦FY 西楼FY 路人FY", [], "3 个名字"),
        ("票：", [], "没有写票谁"),
        ("票：南浦FY，西楼FY先放一放", ["南浦"], "还提到西楼"),
        ("票：南浦FY 西楼FY 小心北窗FY", ["南浦", "西楼"], "还提到北窗"),
        ("票：南浦FY\n西楼FY上不了网，托我替她票：北窗FY", ["南浦"], "替别人"),
        ("票：南浦FY 代西楼FY票：北窗FY", ["南浦"], "替别人"),
        ("票：南浦FY\n西楼FY托我代投\n票：北窗FY", ["南浦"], "替别人"),
        ("票：南浦FY\n票：北窗FY（替西楼FY投的）", ["南浦"], "替别人"),
        ("票：南浦FY，跟西楼FY", ["南浦"], "还提到西楼"),
        ("票：南浦FY 西楼FY对不住了", ["南浦", "西楼"], "紧跟着别的话"),
        ("票：南浦FY\n西楼FY的票：北窗FY", ["南浦"], "替别人"),
        ("票：南浦FY\n替人票：北窗FY", ["南浦"], "替别人"),
        ("票：南浦FY\n帮西楼FY投一票：北窗FY", ["南浦"], "替别人"),
        ("票：南浦FY\n另，受西楼FY之托，票：北窗FY", ["南浦"], "替别人"),
        ("票：南浦FY\n西楼FY出差了，托我，票：北窗FY", ["南浦"], "替别人"),
        ("票：南浦FY\n替西楼FY\n票：北窗FY", ["南浦"], "替别人"),
        ("票：南浦FY。西楼FY，你下轮小心", ["南浦"], "还提到西楼"),
        ("票：南浦FY\n西搂FY", ["南浦"], "像是“西楼”"),
        ("票：南浦FYY", [], "不算"),
        ("票：东篱FY", ["东篱"], "票了自己"),
        ("票人：南浦FY", [], "没有写成"),
        ("目前南浦FY 2票：西楼FY 北窗FY", [], "转述"),
        ("为什么票：北窗FY？", [], "转述"),
        ("引用 西楼FY：票：北窗FY\n没看懂", [], "转述"),
        ("托票：北窗FY", [], "替别人"),
        ("西楼FY票：北窗FY", [], "替别人"),
        ("你昨天票：北窗FY 是什么意思", [], "转述"),
        ("我不票：北窗FY", [], "转述"),
        ("计票：北窗FY 3", [], "转述"),
        ("弃权", [], "弃权"),
        ("票南浦FY", [], "没有写成"),
        ("南浦FY", [], "没有写成"),
    ],
)
def test_what_is_in_doubt_is_flagged_with_its_reason(text, names, why):
    found = ruling(text)
    assert list(found.counts_for) == names
    assert found.flagged
    assert why in found.reason


@pytest.mark.parametrize("text", ["谁票我我票谁", "南浦FY，你怎么看？", "票南浦FY的人都可疑", "投票真难", ""])
@pytest.mark.parametrize("rules", ["standard", "grand54"])
def test_talk_is_no_vote(text, rules):
    assert ruling(text, rules=rules).status == "no_vote"


@pytest.mark.parametrize(
    "text", ["票南浦FY", "票 南浦FY", "我投南浦FY。", "南浦FY", "理由明天说\n票；南浦FY"]
)
def test_grand54_asks_only_for_the_right_name(text):
    assert ruling(text, rules="grand54").counts_for == ("南浦",)
    assert ruling(text, rules="standard").status == "void"


def test_one_alias_inside_another_or_like_a_joining_word():
    assert ruling("票：听松客FY 听松FY").counts_for == ("听松客", "听松")
    assert ruling("票：南浦FY和风FY").counts_for == ("南浦", "和风")
    assert ruling("票：南浦FY和和风FY").counts_for == ("南浦", "和风")


@pytest.mark.parametrize("alias", ["Buffy", "007", "A.B", "托塔天王", "不投", "风 云", "小票", "(影)"])
def test_odd_aliases_vote_and_are_voted_for(alias):
    alive = ["东篱FY", f"{alias}FY"]
    result = count(("东篱FY", f"票：{alias}FY"), (f"{alias}FY", f"{alias}FY 票：东篱FY"), alive=alive)
    assert result.votes == {"东篱": 1, alias: 1}


def test_other_suffixes_and_none():
    alive = ["东篱", "南浦", "西楼"]
    assert count(("东篱·江", "票：南浦·江"), alive=alive, suffix="·江").out == ("南浦",)
    assert count(("东篱·江", "票：南浦FY"), alive=alive, suffix="·江").out == ()
    assert count(("东篱", "票：南浦吧"), alive=alive, suffix="").out == ("南浦",)
    assert count(("东篱", "票：南浦子"), alive=alive, suffix="").out == ()


PIECES = [*PLAYERS, *"票改投：: \n，、（）替托@1.→", "FY", "票：", "改票：", "改为", "一票", "\ud800", "İ"]


@pytest.mark.slow
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), st.sampled_from(["standard", "grand54"]))
def test_only_a_name_written_with_its_suffix_ever_counts(text, rules):
    names = ruling(text, rules=rules).counts_for
    assert len(set(names)) == len(names) <= 2
    assert all(f"{name}FY" in text.replace(" ", "") for name in names)


@pytest.mark.parametrize(
    ("change", "names", "flagged"),
    [
        ("改票\n票：北窗FY 扫雪FY", {"北窗", "扫雪"}, False),
        ("改票，票：北窗FY 扫雪FY", {"北窗", "扫雪"}, False),
        ("改票：把南浦FY换成北窗FY", {"西楼", "北窗"}, True),
        ("改票：北窗FY，另一票不变", {"北窗"}, True),
    ],
)
def test_ways_of_changing_two_votes(change, names, flagged):
    last = count(("东篱FY", "票：南浦FY 西楼FY"), ("东篱FY", change), votes_each=2).floors[-1]
    assert (set(last.counts_for), last.flagged) == (names, flagged)


@pytest.mark.parametrize(
    ("text", "time", "status"),
    [
        ("我不投西楼，投南浦吧", CLOSES.replace(hour=20), "review"),
        ("南浦FY话太少，这一票给他了", CLOSES.replace(hour=20), "review"),
        ("今天选南浦", CLOSES.replace(hour=20), "review"),
        ("今天选南浦", CLOSES.replace(hour=22), "pass"),
        ("南浦这篇写得真好", CLOSES.replace(hour=20), "pass"),
        ("东篱还没想好投谁", CLOSES.replace(hour=20), "pass"),
    ],
)
def test_nobody_is_put_out_unasked_for_a_vote_in_their_own_words(text, time, status):
    replies = [*ballots("南浦 西楼", "西楼 南浦", "北窗 西楼"), ("东篱FY", text, {"time": time})]
    result = count(*replies, alive=PLAYERS[:4])
    assert (result.absent, result.status) == (("东篱",), status)
    assert any("东篱（5 楼）" in doubt for doubt in result.doubts) == (status == "review")


def test_talk_of_votes_by_one_who_has_voted_raises_no_doubt():
    replies = [*ballots("南浦 西楼", "西楼 南浦", "东篱 西楼"), ("东篱FY", "大家都投西楼吧")]
    assert count(*replies, alive=PLAYERS[:3]).status == "pass"
