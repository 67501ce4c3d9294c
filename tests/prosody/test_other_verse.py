"""古风, 曲 and 对联, which are named and left to the referee. The poems are model-written."""

import pytest

from tests.prosody.poems import (
    DIELIANHUA,
    HUANXISHA,
    OLD_STYLE,
    PAILU,
    QIJUE,
    QILU,
    YIJIANMEI,
    changed,
    marked,
)
from textkit import check_metre, judge
from textkit.prosody.other_verse import qu_shapes

HEADER = "【第二轮杀帖】代号：彩带 杀：青禾FY\n"
# Three stanzas, each near enough to a 绝句 to be cut out as a faulty one.
STANZAS = (
    "山中一夜雨，晓起无纤尘。开门见远岫，对坐如故人。",
    "溪水不解语，日夕绕我身。且携一壶酒，莫负三月春。",
    "我行云亦行，我止云不散。醉来卧石上，仰面数河汉。",
)
TIANJINGSHA = "疏篱短棹寒沙，断桥野店山家，冷雨孤灯瘦马。黄昏檐下，有人闲数归鸦。"
COUPLET = "半榻茶烟，听雨不知春已老；\n一窗竹影，读书常到月初斜。"


def ruled(text):
    ruling = judge(HEADER + text, rules="poetry")
    return ruling.post, {finding.rule: finding for finding in ruling.findings}


@pytest.mark.parametrize("title", ["", "山居\n", "《古风·山居》\n", "五古 山居\n", "山居（古风）\n"])
@pytest.mark.parametrize("gap", ["", "\n", "\n\n"])
def test_old_style_verse_is_one_poem_and_never_fails(title, gap):
    text = title + gap.join(STANZAS)
    (poem,) = check_metre(text).poems
    assert (poem.style, poem.form, poem.han, poem.faults, poem.doubts) == ("古风", None, 60, (), ())
    post, findings = ruled(text)
    assert (post.genre, findings["metre"].status) == ("shi", "review")


def test_its_rhymes_are_checked_and_its_odd_lines_counted():
    (poem,) = check_metre("古风\n" + "".join(STANZAS)).poems
    assert poem.rhyme == "平水韵上平十一真、去声十五翰"
    assert "全篇 12 句，5 句不合任何一种律句；6 个韵脚都合" in poem.reason
    text = "古风\n" + changed("".join(STANZAS), "我身", "我床")
    metre = check_metre(text)
    assert marked(text, metre.doubts) == [("出韵", "床")]
    assert "6 个韵脚有 1 个不合" in metre.reason


def test_a_neighbouring_rhyme_is_allowed_in_old_style_verse():
    assert check_metre("古风\n" + changed("".join(STANZAS), "我身", "我门")).doubts == ()


def test_a_faultless_regulated_poem_passes_though_it_is_called_old_style():
    assert check_metre(f"古风·秋\n{QILU}").form == "七律"


def test_a_long_poem_that_is_regulated_by_half_is_old_style_unless_it_claims_otherwise():
    text = changed(PAILU, "雾锁", "雾迷", "未睡", "未眠", "岸远", "岸遥", "露重", "露寒")
    assert check_metre(text).poems[0].style == "古风"
    assert ruled(f"五言排律·秋\n{text}")[1]["metre"].status == "fail"


def test_a_ci_that_lacks_a_character_is_no_qu_though_its_tune_has_a_namesake():
    text = "一剪梅\n" + changed(YIJIANMEI, "犬吠", "吠")
    assert "一剪梅" in qu_shapes()
    assert marked(text, check_metre(text).faults) == [("字数", "孤村吠夜灯明")]


def test_a_last_couplet_is_not_shed_to_leave_a_faulty_quatrain():
    text = "江草如碧丝，江花低绿枝。\n孤舟何处去，落日断肠时。\n\n山鸟高飞远，秋声入破帷。"
    assert [poem.han for poem in check_metre(text).poems] == [30]


def test_a_title_may_count_several_old_style_poems():
    metre = check_metre(f"古风二首\n{''.join(STANZAS)}\n\n{OLD_STYLE}")
    assert [(poem.style, poem.han) for poem in metre.poems] == [("古风", 60), ("古风", 30)]


@pytest.mark.parametrize(
    "title", ["", "天净沙·晚泊\n", "【越调】天净沙·晚泊\n", "【越调·天净沙】晚泊\n", "《散曲·晚泊》\n"]
)
def test_a_qu_is_named(title):
    (poem,) = check_metre(title + TIANJINGSHA).poems
    assert (poem.style, poem.genre, poem.form, poem.faults) == ("曲", None, None, ())
    post, findings = ruled(title + TIANJINGSHA)
    assert (post.genre, findings["metre"].status) == ("qu", "review")
    assert "曲不是词" in findings["metre"].message


@pytest.mark.parametrize(
    "text",
    [
        COUPLET,
        f"《题书斋联》\n{COUPLET}",
        "上联：" + COUPLET.replace("；\n", "\n下联：") + "\n横批：自得其乐",
    ],
)
def test_a_couplet_is_named(text):
    (poem,) = check_metre(text).poems
    assert (poem.style, poem.form, poem.han) == ("对联", None, 22)
    post, findings = ruled(text)
    assert (post.genre, findings["metre"].status) == ("couplet", "review")


def test_whether_a_qu_is_long_enough_is_the_referees_call():
    second = changed(TIANJINGSHA, "疏篱短棹", "长堤古渡", "断桥野店", "小村深巷", "有人闲数", "谁来同看")
    _, findings = ruled(f"【越调】天净沙\n{TIANJINGSHA}\n\n其二\n{second}")
    assert (findings["length"].measured, findings["length"].status) == (56, "review")


@pytest.mark.parametrize(
    ("text", "form"),
    [
        (f"浣溪沙·春联\n{HUANXISHA}", "浣溪沙"),
        (f"双调蝶恋花\n{DIELIANHUA}", "蝶恋花"),
        (f"听曲\n{QIJUE}", "七绝"),
    ],
)
def test_a_subject_is_no_style(text, form):
    assert check_metre(text).form == form


@pytest.mark.parametrize(
    "title",
    [
        "秋夜（平水韵）",
        "《秋夜》（平水韵）",
        "秋夜\n（平水韵）",
        "秋夜 平水韵十一尤",
        "秋夜【下平十一尤】",
        "《秋夜(新韵)》",
    ],
)
def test_the_name_of_a_rhyme_book_is_no_part_of_a_title(title):
    text = f"{title}\n{QILU}"
    assert check_metre(text).poems[0].title.strip("《》") == "秋夜"
    assert ruled(text)[0].title == "秋夜"
