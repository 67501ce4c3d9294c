"""The ways of writing a header, above the text and below it."""

import pytest

from tests.referee.post.samples import GAME, PROSE
from textkit import parse_post

# Header, then kind, round, codename, target and title, with - for none. None of these needs a list.
PLAIN = [
    ("【第二轮杀帖】彩带帖杀林见鹿FY：磨坊", "杀帖 2 彩带 林见鹿 磨坊"),
    ("第2轮杀贴 彩带贴杀林见鹿fy 《磨坊》", "杀帖 2 彩带 林见鹿 磨坊"),
    ("［第１２轮杀帖］彩带帖杀林见鹿ＦＹ", "杀帖 12 彩带 林见鹿 -"),
    ("第二輪殺貼　彩带貼殺林见鹿FY", "杀帖 2 彩带 林见鹿 -"),
    ("第二夜 杀手彩带 帖杀 林见鹿FY", "杀帖 2 彩带 林见鹿 -"),
    ("第②轮杀帖之三：彩带帖杀林见鹿FY，题目磨坊", "杀帖 2 彩带 林见鹿 磨坊"),
    ("第二轮杀帖\n【代号】彩带\n【帖杀】林见鹿FY\n【标题】磨坊", "杀帖 2 彩带 林见鹿 磨坊"),
    ("轮次\t二\n代号\t彩带\n对象\t林见鹿FY\n标题\t磨坊", "杀帖 2 彩带 林见鹿 磨坊"),
    ("轮次\t代号\t被杀者\n2\t彩带\t林见鹿FY", "杀帖 2 彩带 林见鹿 -"),
    ("第二轮杀帖\n代号：\n彩带\n被杀者：\n林见鹿FY", "杀帖 2 彩带 林见鹿 -"),
    ("第二轮杀帖\n◆代号◆彩带\n杀/林见鹿FY", "杀帖 2 彩带 林见鹿 -"),
    ("标题：第二轮杀帖\n内容：彩带帖杀林见鹿FY", "杀帖 2 彩带 林见鹿 -"),
    ("PS：代号彩带，第二轮，杀林见鹿FY", "杀帖 2 彩带 林见鹿 -"),
    ("彩带帖杀12号林见鹿FY", "杀帖 - 彩带 林见鹿 -"),
    ("磨坊(杀林见鹿,参)", "杀帖 - - 林见鹿 磨坊"),
    ("[风云47届报到]磨坊", "报到帖 - - - 磨坊"),
    ("第二轮杀帖彩带帖杀林见鹿FY", "杀帖 2 彩带 林见鹿 -"),
    ("第二轮杀帖彩带帖杀林见鹿FY磨坊", "杀帖 2 彩带 林见鹿 磨坊"),
    ("三轮刺帖：刺客春兰刺林见鹿FY", "刺帖 3 春兰 林见鹿 -"),
    ("[剑贴] 第四轮 剑侠盛世 杀 林见鹿FY 《磨坊》", "剑帖 4 盛世 林见鹿 磨坊"),
    ("[杀帖] 第一轮孤杀帖 瑞气帖杀林见鹿FY", "孤杀帖 1 瑞气 林见鹿 -"),
    ("孤杀瑞气帖杀林见鹿FY", "孤杀帖 - 瑞气 林见鹿 -"),
    ("首轮杀头帖\n代号：美酒", "杀头帖 1 美酒 - -"),
    ("轮次：3\n类型：刺帖\n代号：春兰\n目标：林见鹿FY\n标题：磨坊", "刺帖 3 春兰 林见鹿 磨坊"),
    ("【轮次】第三轮\n【代号】春兰\n【被杀者】林见鹿\n【题目】磨坊", "杀帖 3 春兰 林见鹿 磨坊"),
    ("代　号：彩带\n被 杀 者：林见鹿 FY\n题　目：《磨坊》", "杀帖 - 彩带 林见鹿 磨坊"),
    ("代号:彩带 被杀:林见鹿FY 题目:磨坊", "杀帖 - 彩带 林见鹿 磨坊"),
    ("题目：磨坊 代号：彩带 帖杀对象：林见鹿FY", "杀帖 - 彩带 林见鹿 磨坊"),
    ("杀手代号：音乐\n被贴人：林见鹿FY", "杀帖 - 音乐 林见鹿 -"),
    ("出帖人：彩带\n接帖人：林见鹿FY", "杀帖 - 彩带 林见鹿 -"),
    ("杀手：彩带\n死者：林见鹿FY", "杀帖 - 彩带 林见鹿 -"),
    ("代号美酒，贴林见鹿FY", "杀帖 - 美酒 林见鹿 -"),
    ("代号美酒贴杀林见鹿", "杀帖 - 美酒 林见鹿 -"),
    ("代号“美酒”，帖杀“林见鹿FY”。", "杀帖 - 美酒 林见鹿 -"),
    ("第五轮｜杀帖｜彩带→林见鹿FY｜磨坊", "杀帖 5 彩带 林见鹿 磨坊"),
    ("第二轮杀帖——磨坊——彩带帖杀林见鹿FY", "杀帖 2 彩带 林见鹿 磨坊"),
    ("磨坊（彩带帖杀林见鹿FY）", "杀帖 - 彩带 林见鹿 磨坊"),
    ("磨坊(帖杀林见鹿,参)", "杀帖 - - 林见鹿 磨坊"),
    ("《磨坊》——第三轮杀帖，代号鲜花，杀林见鹿FY", "杀帖 3 鲜花 林见鹿 磨坊"),
    ("【风云第47届】第二轮杀帖：你好，旧时光（彩带杀林见鹿FY）", "杀帖 2 彩带 林见鹿 你好，旧时光"),
    ("【杀帖】谁在敲门？\n彩带帖杀林见鹿FY", "杀帖 - 彩带 林见鹿 谁在敲门？"),
    ("【杀帖】鲜花与刀\n代号：彩带 杀：林见鹿FY", "杀帖 - 彩带 林见鹿 鲜花与刀"),
    ("杀帖 音乐 彩带帖杀林见鹿FY", "杀帖 - 彩带 林见鹿 音乐"),
    ("彩带帖杀林见鹿FY：音乐", "杀帖 - 彩带 林见鹿 音乐"),
    ("【杀帖】杀手之夜\n彩带帖杀林见鹿FY", "杀帖 - 彩带 林见鹿 杀手之夜"),
    ("【杀帖】一轮明月\n彩带帖杀林见鹿FY", "杀帖 - 彩带 林见鹿 一轮明月"),
    ("【杀帖】我的父亲\n彩带帖杀林见鹿FY", "杀帖 - 彩带 林见鹿 我的父亲"),
    ("彩带帖杀杀猪匠FY", "杀帖 - 彩带 杀猪匠 -"),
    ("彩带帖杀秦桑低FY", "杀帖 - 彩带 秦桑低 -"),
    ("彩带帖杀秦桑FY", "杀帖 - 彩带 秦桑 -"),
    ("彩带帖杀花好月FY", "杀帖 - 彩带 花好月 -"),
    ("R2 杀帖 彩带 帖杀 MomoFY", "杀帖 2 彩带 Momo -"),
    ("彩带帖杀@007FY", "杀帖 - 彩带 007 -"),
    ("补第二轮杀帖：彩带帖杀林见鹿FY", "杀帖 2 彩带 林见鹿 -"),
    ("勺子好，这是第三轮的杀帖，代号彩带，贴林见鹿FY，麻烦代发，谢谢！", "杀帖 3 彩带 林见鹿 -"),
    ("彩带帖杀林见鹿FY，对不住了，今晚轮到你。", "杀帖 - 彩带 林见鹿 -"),
    ("杀手彩带，送林见鹿FY上路", "杀帖 - 彩带 林见鹿 -"),
    ("代号彩带，不贴周未央FY了，贴林见鹿FY", "杀帖 - 彩带 林见鹿 -"),
    ("第二轮杀帖\n林见鹿FY接帖\n代号：彩带", "杀帖 2 彩带 林见鹿 -"),
    ("第二轮杀帖 代号彩带 字数：812 体裁：散文 帖杀林见鹿FY", "杀帖 2 彩带 林见鹿 -"),
    ("仙草贴：生日快乐救林见鹿FY", "仙草帖 - 生日快乐 林见鹿 -"),
    ("幸运草生日快乐 救：林见鹿", "仙草帖 - 生日快乐 林见鹿 -"),
    ("第三轮仙草帖\n代号：生日快乐\n救被彩带帖杀的林见鹿FY", "仙草帖 3 生日快乐 林见鹿 -"),
    ("豪杰帖 豪杰高升带走林见鹿FY", "豪杰帖 - 高升 林见鹿 -"),
    ("豪杰贴（自救）\n代号：高升", "豪杰帖 - 高升 - -"),
    ("第二轮医贴 医生救治林见鹿FY", "医帖 2 - 林见鹿 -"),
    ("追魂帖：磨坊", "追魂帖 - - - 磨坊"),
    ("【报到】林见鹿FY前来报到", "报到帖 - - - -"),
    ("林见鹿FY报道", "报到帖 - - - -"),
    ("杀猪匠FY前来报到！", "报到帖 - - - -"),
    ("报道贴：磨坊", "报到帖 - - - 磨坊"),
    ("[风云报到]杀猪的来了", "报到帖 - - - 杀猪的来了"),
    ("【報到帖】磨坊（林见鹿FY）", "报到帖 - - - 磨坊"),
    ("报到帖\n马甲：林见鹿FY\n题目：磨坊", "报到帖 - - - 磨坊"),
    ("【报到】凤凰古城", "报到帖 - - - 凤凰古城"),
]
# These need the roster or the codenames.
LISTED = [
    ("第二轮杀帖 彩带 上轮没杀成周未央FY，这轮杀林见鹿FY", "杀帖 2 彩带 林见鹿 -"),
    ("凤凰花好补第三轮白条，帖杀林见鹿FY", "凤凰帖 3 花好 林见鹿 -"),
    ("彩带杀林见鹿", "杀帖 - 彩带 林见鹿 -"),
    ("第二轮 彩帶 殺 林見鹿", "杀帖 2 彩带 林见鹿 -"),
    ("第二轮杀帖\n彩带\n杀林见鹿", "杀帖 2 彩带 林见鹿 -"),
    ("我是彩带，今晚杀林见鹿，帖子如下：", "杀帖 - 彩带 林见鹿 -"),
    ("林见鹿FY被彩带帖杀", "杀帖 - 彩带 林见鹿 -"),
    ("本帖由彩带出，目标是林见鹿。", "杀帖 - 彩带 林见鹿 -"),
    ("彩带帖杀可怜的林见鹿FY", "杀帖 - 彩带 林见鹿 -"),
    ("杀帖（彩带）：momofy", "杀帖 - 彩带 Momo -"),
    ("杀帖 帖杀秦桑 文/彩带", "杀帖 - 彩带 秦桑 -"),
    ("代号：彩蛋 被杀者：林见路FY", "杀帖 - 彩蛋 林见路 -"),
    ("彩带帖杀秦桑底FY", "杀帖 - 彩带 秦桑底 -"),
    ("彩带帖杀秦桑底", "杀帖 - 彩带 秦桑底 -"),
    ("林见鹿来报到了", "报到帖 - - - -"),
]


def parts(post):
    found = (post.kind, post.round, post.codename, post.target, post.title)
    return " ".join(str(part or "-") for part in found)


@pytest.mark.parametrize(("header", "expected"), PLAIN + LISTED)
@pytest.mark.parametrize("layout", ["{header}\n{body}", "{body}\n\n{header}"])
def test_header_with_the_games_lists(header, expected, layout):
    post = parse_post(layout.format(header=header, body=PROSE), **GAME)
    assert (parts(post), post.body) == (expected, PROSE)


@pytest.mark.parametrize(("header", "expected"), PLAIN)
def test_header_without_any_list(header, expected):
    post = parse_post(f"{header}\n\n{PROSE}")
    assert (parts(post), post.body) == (expected, PROSE)


@pytest.mark.parametrize(
    "header",
    [
        "指认还魂贴 孤侠丰年\n指认：第二轮彩带杀帖为许知寒FY所出\n还魂：林见鹿FY",
        "指认还魂帖：丰年指认许知寒FY，还魂林见鹿FY",
        "孤侠丰年指认第二轮彩带杀帖《渡口》是许知寒FY写的，救林见鹿FY",
        "还魂帖\n代号：丰年\n被指认者：许知寒\n被救者：林见鹿",
        "反攻帖 丰年\n第二轮彩带帖杀林见鹿FY一帖，系许知寒FY所出",
        "指认帖\n代号：丰年\n原帖：第二轮杀帖 彩带帖杀林见鹿FY\n出帖人：许知寒FY",
        "孤侠丰年：指认许知寒FY为彩带，林见鹿FY复活",
    ],
)
def test_an_accusation_is_not_confused_with_the_post_it_names(header):
    post = parse_post(f"{header}\n\n{PROSE}", rules="grand54", **GAME)
    assert (parts(post), post.accused, post.body) == ("指认还魂帖 - 丰年 林见鹿 -", "许知寒", PROSE)


@pytest.mark.parametrize(
    "text",
    ["凤凰花好，白条，帖杀林见鹿FY，正文明天补。", "白条\n代号：花好\n目标：林见鹿FY\n正文下轮投票前补上。"],
)
def test_an_iou_has_no_body(text):
    post = parse_post(text, rules="grand54")
    assert (parts(post), post.body, post.genre) == ("白条 - 花好 林见鹿 -", "", None)


@pytest.mark.parametrize(
    "names", ["林见鹿FY、周未央FY", "林见鹿FY和周未央FY", "林见鹿 周未央", "林见鹿，周未央"]
)
def test_several_victims_are_all_given(names):
    post = parse_post(f"彩带帖杀{names}\n{PROSE}", **GAME)
    assert (post.target, post.targets) == ("林见鹿", ("林见鹿", "周未央"))
    assert "不止一个" in post.doubts[0]


@pytest.mark.parametrize(
    "change",
    [
        "改贴周未央FY",
        "等一下，人换成周未央",
        "不贴林见鹿了，改杀周未央FY",
        "目标改为：周未央FY",
        "名字写错了，是周未央FY",
        "PS：勺子，把林见鹿换成周未央吧，谢谢",
    ],
)
def test_a_later_change_of_target_stands(change):
    post = parse_post(f"彩带帖杀林见鹿FY\n{PROSE}\n\n{change}", **GAME)
    assert (post.targets, post.earlier_target, post.body) == (("周未央",), "林见鹿", PROSE)
    assert "请向出帖人确认" in post.doubts[0]


def test_says_rescue_only_when_the_word_is_there():
    assert parse_post(f"仙草帖 生日快乐救林见鹿FY\n{PROSE}").says_rescue
    assert not parse_post(f"仙草帖 代号：生日快乐 对象：林见鹿FY\n{PROSE}").says_rescue


def test_a_target_named_only_in_the_text_is_found_with_a_doubt():
    body = f"{PROSE}\n林见鹿FY，这一回轮到你了。"
    post = parse_post(f"杀帖 代号：彩带\n{body}", **GAME)
    assert (post.target, post.body) == ("林见鹿", body)
    assert "从正文里找到" in post.doubts[0]


def test_another_suffix():
    assert parse_post(f"彩带杀林见鹿_风云\n{PROSE}", suffix="_风云").target == "林见鹿"


def test_the_rule_set_supplies_codenames():
    assert parse_post(f"惊蛰 杀 林见鹿\n{PROSE}", rules="grand54").codename == "惊蛰"


@pytest.mark.parametrize("rest", ["杀：林见鹿FY", "杀林见鹿FY", "帖杀林见鹿FY", "目标：林见鹿FY"])
def test_a_codename_may_be_the_name_of_a_role(rest):
    post = parse_post(f"代号：凤凰 {rest}\n{PROSE}")
    assert (post.codename, post.target) == ("凤凰", "林见鹿")


def test_a_codename_after_a_role_may_begin_like_a_verb():
    assert parse_post(f"代号：刺客 刺猬\n目标：林见鹿FY\n{PROSE}").codename == "刺猬"


@pytest.mark.parametrize(("written", "number"), [("I", 1), ("II", 2), ("iv", 4), ("VIII", 8)])
def test_a_round_in_roman_numerals(written, number):
    post = parse_post(f"第{written}轮 杀帖 彩带帖杀林见鹿FY\n{PROSE}")
    assert (post.round, post.title) == (number, None)


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("【杀帖】彩带杀林见鹿", "杀帖 - 彩带 林见鹿 -"),
        ("【杀帖】彩带 杀 林见鹿", "杀帖 - 彩带 林见鹿 -"),
        ("彩带杀林见鹿", "杀帖 - 彩带 林见鹿 -"),
        ("彩带贴林见鹿", "杀帖 - 彩带 林见鹿 -"),
        ("杀帖：彩带→林见鹿", "杀帖 - 彩带 林见鹿 -"),
        ("【杀帖】彩带今晚杀林见鹿", "杀帖 - 彩带 林见鹿 -"),
        ("【彩带】杀林见鹿FY", "杀帖 - 彩带 林见鹿 -"),
        ("我是彩带，我要杀林见鹿FY", "杀帖 - 彩带 林见鹿 -"),
        ("我是彩带，我要杀林见鹿", "杀帖 - 彩带 林见鹿 -"),
        ("我是彩带。我要杀林见鹿FY。", "杀帖 - 彩带 林见鹿 -"),
        ("我叫彩带，要杀的人是林见鹿FY", "杀帖 - 彩带 林见鹿 -"),
        ("我是彩带，今晚的目标是林见鹿", "杀帖 - 彩带 林见鹿 -"),
        ("在下彩带，特来取林见鹿FY性命", "杀帖 - 彩带 林见鹿 -"),
        ("彩带在此，杀林见鹿FY", "杀帖 - 彩带 林见鹿 -"),
        ("彩带来杀林见鹿FY了", "杀帖 - 彩带 林见鹿 -"),
        ("勺子你好，我是彩带，今天杀林见鹿FY", "杀帖 - 彩带 林见鹿 -"),
        ("代号彩带，杀林见鹿", "杀帖 - 彩带 林见鹿 -"),
        ("杀林见鹿FY（彩带）", "杀帖 - 彩带 林见鹿 -"),
        ("林见鹿FY被彩带杀了", "杀帖 - 彩带 林见鹿 -"),
        ("杀手彩带杀林见鹿", "杀帖 - 彩带 林见鹿 -"),
        ("【杀帖】彩带杀林见鹿 周未央FY", "杀帖 - 彩带 林见鹿 -"),
        ("我是彩带\n我要杀林见鹿FY", "杀帖 - 彩带 林见鹿 -"),
        ("【杀帖】蓑衣杀林见鹿", "杀帖 - 蓑衣 林见鹿 -"),
        ("我是蓑衣，我要杀林见鹿FY", "杀帖 - 蓑衣 林见鹿 -"),
        ("【杀帖】彩带杀林见鹿：磨坊", "杀帖 - 彩带 林见鹿 磨坊"),
        ("【仙草帖】生日快乐救林见鹿", "仙草帖 - 生日快乐 林见鹿 -"),
        ("刺客春兰刺杀林见鹿FY", "刺帖 - 春兰 林见鹿 -"),
        ("【第三轮杀帖】猎手惊蛰杀林见鹿FY", "猎手帖 3 惊蛰 林见鹿 -"),
        ("【杀帖】身份：凤凰 代号：花好 杀：林见鹿FY", "凤凰帖 - 花好 林见鹿 -"),
        ("【杀帖】代号：彩带 杀：林见鹿FY\n《猎手》", "杀帖 - 彩带 林见鹿 猎手"),
        ("【杀帖】荆轲刺秦王\n代号：彩带 杀：林见鹿FY", "杀帖 - 彩带 林见鹿 荆轲刺秦王"),
        ("彩带把林见鹿FY杀了", "杀帖 - 彩带 林见鹿 -"),
        ("彩带杀了林见鹿FY", "杀帖 - 彩带 林见鹿 -"),
        ("第二轮 彩带对林见鹿FY出杀帖", "杀帖 2 彩带 林见鹿 -"),
        ("林见鹿被彩带所杀", "杀帖 - 彩带 林见鹿 -"),
        ("杀林见鹿——彩带", "杀帖 - 彩带 林见鹿 -"),
        ("彩带来了，林见鹿FY接招", "杀帖 - 彩带 林见鹿 -"),
        ("彩带刀林见鹿FY", "杀帖 - 彩带 林见鹿 -"),
        ("彩带奉命刺杀林见鹿FY", "杀帖 - 彩带 林见鹿 -"),
        ("俺是蓑衣，俺要杀林见鹿。", "杀帖 - 蓑衣 林见鹿 -"),
        ("我是蓑衣\n我要杀林见鹿", "杀帖 - 蓑衣 林见鹿 -"),
        ("杀帖\n彩带\n林见鹿FY", "杀帖 - 彩带 林见鹿 -"),
        ("美酒斩愁肠", "- - - - 美酒斩愁肠"),
        ("荆轲刺秦王", "- - - - 荆轲刺秦王"),
        ("鲜花送故人", "- - - - 鲜花送故人"),
    ],
)
def test_a_header_in_plain_words_needs_no_list_and_no_suffix(header, expected):
    post = parse_post(f"{header}\n\n{PROSE}")
    assert (parts(post), post.body) == (expected, PROSE)
