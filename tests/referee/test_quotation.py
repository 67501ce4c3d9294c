"""What a post itself says is quoted."""

import pytest

from tests.referee.posts import HEADER, copying, finding, prose, rules_found
from textkit import judge
from textkit.report.ruling.forum import forum_text

OWN = prose(560)
QUOTED = prose(340, seed=7).replace("\n", "")
PARAGRAPHS = [prose(110, seed).replace("\n", "") for seed in (11, 12, 13)]


def ruled(passage, **more):
    return judge(f"{HEADER}{OWN}\n{passage}", **more)


@pytest.mark.slow
@pytest.mark.parametrize(
    "form",
    [
        "沈先生在《让车》里这样写道：“{}”",
        "沈先生写道：“{}”",
        "沈先生寫道：「{}」",
        '沈先生写道:"{}"',
        "沈先生写道，“{}”",
        "沈先生写道：{}",
        "沈先生写道：\n{}",
        "沈先生写道：“{}",
        "沈先生在《让车》中说：“{}”",
        "沈先生的《让车》里有这样一段话：“{}”",
        "沈先生的《让车》是这样写的：“{}”",
        "《让车》云：“{}”",
        "正如沈先生所说：“{}”",
        "有位作家曾经说过：“{}”",
        "书上说：“{}”",
        "我读沈先生的《让车》，很喜欢。他写道：“{}”",
        "沈先生有一篇文章，我抄在下面：\n{}",
        "以下摘自沈先生《让车》：\n{}",
        "下面这段引自网络：\n{}",
        "原文如下。\n{}",
        "摘录一段：{}",
        "“{}”——沈先生《让车》",
        "“{}”（摘自《让车》）",
        "{}（引自沈先生的博客）",
        "{}\n——摘自沈先生《让车》",
        "{}\n——沈先生《让车》",
        "{}\n上面这段话出自沈先生的《让车》。",
        "{}\n注：最后一段摘自沈先生《让车》",
        "{}\nPS：最后一段是网上抄的",
        "鲁迅先生曾经说过：“{}”",
        "张爱玲有段话说得好：“{}”",
        "我很喜欢沈先生的一段话：“{}”",
        "沈先生的《让车》是这样结尾的：“{}”",
        "《让车》：“{}”",
        "沈先生写道——“{}”",
        "沈先生写道，{}",
        "沈先生写道\n{}",
        "据《上海通志》载：“{}”",
        "百度百科上说：“{}”",
        "报纸上是这样报道的：“{}”",
        "在网上看到一段文字：\n{}",
        "以下内容来自网络：\n{}",
        "下面这段是抄来的：\n{}",
        "【引用】{}",
        "引用开始\n{}\n引用结束",
        "“{}”沈先生这样写道。",
        "“{}”这是沈先生在《让车》里写的。",
        "“{}”——汪曾祺",
        "“{}”①\n\n注：①沈先生《让车》",
    ],
)
def test_a_declared_quotation_over_the_limit_is_for_the_referee(form):
    ruling = ruled(form.format(QUOTED))
    found = finding(ruling, "quotation")
    assert (ruling.status, found.status, found.limit) == ("review", "review", 0.2)
    assert found.measured * ruling.counts.han == pytest.approx(340, abs=2)
    assert QUOTED[:6] not in forum_text(ruling)


@pytest.mark.parametrize(
    "passage",
    [
        "沈先生写道：“" + "\n“".join(PARAGRAPHS) + "”",
        "沈先生写道：“" + "\n".join(PARAGRAPHS) + "”",
        "沈先生写道：\n" + "\n".join(f"“{text}”" for text in PARAGRAPHS),
        "沈先生写道：“{}“{}”{}”".format(*PARAGRAPHS),
        "摘录如下：\n" + "\n".join(PARAGRAPHS) + "\n读完以后，我坐了很久。",
        "\n".join(f"沈先生写道：“{text}”" for text in PARAGRAPHS),
    ],
)
def test_a_quotation_runs_over_paragraphs_and_several_add_up(passage):
    ruling = ruled(passage)
    assert finding(ruling, "quotation").measured * ruling.counts.han == pytest.approx(330)


@pytest.mark.parametrize("note", ["（本文转自沈先生的博客）", "注：全文摘自《让车》", "（转载自网络）"])
def test_a_note_may_credit_the_whole_post(note):
    assert finding(ruled(f"{QUOTED}\n{note}"), "quotation").measured > 0.98


@pytest.mark.parametrize(
    "form",
    [
        "沈先生说：“{}”",
        "沈先生叹了口气，说道：“{}”",
        "“{}”沈先生说。",
        "他合上《让车》，对我说：“{}”",
        "外婆曾经说过：“{}”",
        "母亲在信里写道：“{}”",
        "我拆开那封信。沈先生写道：“{}”",
        "那天的日记是这样写的：\n{}",
        "她想了很久，提笔写道：“{}”",
        "他写道：“{}”",
        "女儿写道：“{}”",
        "沈先生想了想，写道：“{}”",
        "哑巴蘸着茶水在桌上写道：“{}”",
        "沈先生放下《新民晚报》说：“{}”",
        "沈先生在看《红楼梦》，头也不抬地说：“{}”",
        "正如外婆所说：“{}”",
        "“{}”他这样写道。",
        "{}我只带走了一本书——《让车》。",
        "{}\n注①：“让车”引自棋谱",
    ],
)
def test_what_the_people_of_a_story_say_and_write_is_no_quotation(form):
    ruling = ruled(form.format(QUOTED))
    assert (ruling.status, "quotation" in rules_found(ruling)) == ("pass", False)


@pytest.mark.parametrize(("rules", "allowed"), [("standard", 200), ("poetry", 100), ("grand54", 100)])
def test_the_limit_on_both_sides(rules, allowed):
    def is_raised(han):
        text = f"{HEADER}{prose(995 - han)}\n沈先生写道：“{prose(han, seed=7)}”"
        return "quotation" in rules_found(judge(text, rules=rules))

    assert (is_raised(allowed), is_raised(allowed + 1)) == (False, True)


def test_our_own_figure_is_not_published_as_the_limit():
    assert "10%" not in forum_text(ruled(f"沈先生写道：“{QUOTED}”", rules="grand54"))


def test_declared_and_found_text_add_up():
    body, sources = copying((150, "别人"), total=845)
    ruling = judge(f"{HEADER}{body}\n沈先生写道：“{prose(150, seed=7)}”", against=sources, author="阿檀")
    assert (finding(ruling, "plagiarism").status, finding(ruling, "quotation").measured) == ("pass", 0.3)


@pytest.mark.parametrize(("han", "is_raised"), [(250, False), (400, True)])
def test_a_quotation_with_no_marked_end_gets_the_benefit_of_the_doubt(han, is_raised):
    passage = prose(han, seed=7).replace("\n", "")
    ruling = judge(f"{HEADER}沈先生写道：\n{passage}\n{prose(1000 - han)}")
    assert ("quotation" in rules_found(ruling)) == is_raised
