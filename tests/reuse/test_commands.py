"""What `library`, `compare` and `check --library` print."""

import sys
from dataclasses import replace

import pytest

from tests import markup
from tests.reuse.texts import AFTER, BEFORE, CLOCK, CLOCK_SOURCE, COPIED, FERRY_SOURCE, HONEST, THIEVING
from textkit import Source, count
from textkit.report.reuse.page import comparison_html
from textkit.report.reuse.words import notes
from textkit.reuse.search import search

POST = BEFORE + COPIED.replace("邮差", "货郎") + AFTER + CLOCK[2]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "来源/阿青").mkdir(parents=True)
    texts = {
        "帖.txt": POST,
        "清白.txt": HONEST,
        "来源/阿青/渡口.txt": COPIED,
        "来源/修表铺.txt": CLOCK_SOURCE.text,
    }
    for name, text in texts.items():
        (tmp_path / name).write_text(text, encoding="utf-8")


def share(text):
    return f"{count(text).han}/{count(POST).han} 字"


def test_a_library_from_first_text_to_removal(fengyun):
    assert fengyun("library", "add", "来源").out == "新增 2 篇。文库现有 2 篇。\n"
    assert "2 篇库里已有" in fengyun("library", "add", "来源").out
    assert "[阿青/渡口.txt]　阿青《渡口》" in fengyun("library", "list", "--search", "藤箱").out
    assert fengyun("library", "show", "阿青/渡口.txt").out.endswith(f"{COPIED}\n")
    assert "1 篇没有作者，2 篇没有日期" in fengyun("library", "stats").out
    assert fengyun("library", "alias", "阿青", "青衫").out == "同一个人：阿青、青衫\n"
    assert "还没有登记" in fengyun("library", "alias", "--unlink", "青衫").out
    assert "现有 1 篇" in fengyun("library", "remove", "修表铺.txt").out


def test_a_terminal_gets_a_progress_bar(fengyun, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    outcome = fengyun("library", "add", "来源")
    assert "建索引" in outcome.err
    assert "新增 2 篇" in outcome.out


@pytest.mark.parametrize("command", ["library list", "library stats", "check 帖.txt", "library add 没有.txt"])
def test_a_mistyped_path_makes_no_library(fengyun, tmp_path, command):
    assert fengyun(*command.split(), "--library", "错字").status == 2
    assert not (tmp_path / "错字").exists()


@pytest.mark.slow
def test_check_rules_by_the_library_and_shows_the_passages(fengyun, library):
    check = ("check", "帖.txt", "--kind", "杀帖", "--library", library.path, "--author", "某人")
    assert all(words in fengyun(*check).out for words in (share(COPIED + CLOCK[2]), "【货郎】", "【邮差】"))
    assert share(CLOCK[2]) in fengyun(*check, "--strike", "1").out


def test_compare_marks_differences_and_strikes(fengyun):
    outcome = fengyun("compare", "帖.txt", "来源")
    assert (outcome.status, outcome.err) == (0, "")
    assert all(
        words in outcome.out for words in (share(COPIED + CLOCK[2]), "【货郎】", "【邮差】", "阿青《渡口》")
    )
    struck = fengyun("compare", "帖.txt", "来源", "--strike", "2").out
    assert share(COPIED) in struck
    assert "第 2 段已剔除" in struck


def test_compare_tells_own_from_others(fengyun):
    result = fengyun("compare", "帖.txt", "来源", "--author", "阿青", "--json").json
    assert (result["own_han"], result["others_han"]) == (count(COPIED).han, count(CLOCK[2]).han)


def test_nothing_found_is_not_called_original(fengyun):
    out = fengyun("compare", "清白.txt", "来源").out
    assert "在这 2 篇文本中没有找到；这不等于原创" in out
    assert "拿到网上搜索" in out


def test_nothing_searched_is_not_called_not_found():
    assert not any("没有找到" in line for line in notes(search(HONEST)))


def test_a_post_lying_among_its_sources_is_not_matched_with_itself(fengyun):
    result = fengyun("compare", "来源/修表铺.txt", "来源", "--json").json
    assert (result["others"], result["left_out"][0]["reason"]) == (0, "excluded")


@pytest.mark.slow
def test_a_post_that_is_whole_in_the_library_gets_told_how_to_leave_itself_out(fengyun, empty):
    fengyun("library", "add", "帖.txt", "--library", empty.path, "--author", "某人")
    check = ("check", "帖.txt", "--kind", "杀帖", "--library", empty.path, "--author", "某人")
    assert "本帖已入库" in fengyun(*check).out
    assert "就是本帖在库中的那一份" in fengyun(*check, "--stored").out


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("帖.txt 没有.txt", "没有.txt"),
        ("- -", "标准输入"),
        ("帖.txt 来源 --strike 9", "第 9 段"),
        ("帖.txt 来源 --date 昨天", "昨天"),
    ],
)
def test_compare_names_bad_input(fengyun, arguments, named):
    outcome = fengyun("compare", *arguments.split())
    assert outcome.status == 2
    assert named in outcome.err


def test_the_report_stands_alone_and_marks_differences(fengyun, tmp_path):
    fengyun("compare", "帖.txt", "来源", "--html", "报告.html", "--strike", "2")
    page = markup.parse((tmp_path / "报告.html").read_text(encoding="utf-8"))
    assert [mark.text for mark in page.findall(".//section//mark")] == ["货郎", "邮差"]
    assert len(markup.with_class(page, "struck")) == 1
    assert not page.findall(".//script") + page.findall(".//*[@src]")
    assert all(link.get("href").startswith("data:") for link in page.iter("link"))


@pytest.mark.parametrize(("link", "links"), [("javascript:alert(1)", []), ('https://a/"x', ['https://a/"x'])])
def test_users_text_stays_text_in_the_report(link, links):
    tag = "<script>alert(1)</script>"
    post = THIEVING.replace("，", tag)
    source = replace(FERRY_SOURCE, id=tag, author=tag, text=COPIED.replace("。", tag), link=link)
    page = markup.parse(comparison_html(search(post, sources=[source]), post))
    assert not page.findall(".//script")
    assert tag in markup.text_of(page.find(".//section"))
    assert [a.get("href") for a in page.iter("a")] == links


def test_compare_needs_no_source_beside_a_library(fengyun):
    fengyun("library", "add", "来源", "--author", "松风")
    assert "松风《渡口》" in fengyun("compare", "帖.txt", "--library", "风云文库").out
    assert "没有一篇读得出的来源" in fengyun("compare", "帖.txt").err


def test_an_entry_is_corrected_from_the_command(fengyun):
    fengyun("library", "add", "来源/修表铺.txt", "--date", "2008")
    assert "没有说要改什么" in fengyun("library", "edit", "修表铺.txt").err
    edited = fengyun("library", "edit", "修表铺.txt", "--author", "南窗客", "--date=", "--text", "清白.txt")
    assert edited.out == "已改好：[修表铺.txt]　南窗客《修表铺》\n"
    assert fengyun("library", "show", "修表铺.txt").out.endswith(f"{HONEST}\n")


@pytest.mark.parametrize(
    "source", [Source("1a6ebf66", text=COPIED), Source("game-1a6ebf66-3", None, COPIED, "杀帖")]
)
def test_no_source_is_called_by_a_serial_number(source):
    for more in ({}, {"exclude": source.id}):
        assert "1a6ebf66" not in comparison_html(search(POST, sources=[source], **more), POST)
