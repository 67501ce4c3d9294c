"""`fengyun metre`, and metre in a ruling. The poems are model-written."""

import pytest
from rich.cells import cell_len

from tests import markup
from tests.prosody.poems import (
    DIELIANHUA,
    OLD_STYLE,
    OTHER_QILU,
    PROSE,
    QIJUE,
    QILU,
    RUMENGLING,
    WUJUE,
    WULU,
    changed,
    kinds,
    marked,
)
from textkit import judge
from textkit.referee.metre import scan_post

KILL, CHECK_IN = "第一轮杀帖\n代号：彩带\n被杀者：温小满FY\n\n", "报到帖\n\n"
ONE_FAULT = changed(QILU, "照水", "照江")
TWO_FAULTS = changed(ONE_FAULT, "江湖", "江海")
OTHER_FAULT = changed(OTHER_QILU, "燕子", "燕儿")


@pytest.fixture
def metre(fengyun):
    return lambda text, *flags: fengyun("metre", "-", *flags, stdin=text.encode())


@pytest.mark.parametrize(
    ("text", "status"),
    [(QILU, 0), (ONE_FAULT, 0), (TWO_FAULTS, 1), (OLD_STYLE, 3), (f"五律\n{OLD_STYLE}", 1), (PROSE, 3)],
)
def test_the_exit_status_is_the_verdict(metre, text, status):
    assert metre(text).status == status


def test_the_grid_puts_tones_pattern_and_sign_under_their_character(metre):
    rows = metre(ONE_FAULT).out.splitlines()
    number = next(n for n, row in enumerate(rows) if "寒灯照江" in row)
    column = cell_len(rows[number].partition("江")[0])
    under = [next(c for i, c in enumerate(row) if cell_len(row[:i]) == column) for row in rows[number:][:4]]
    assert under == ["江", "平", "仄", "Ｘ"]
    assert "流：下平十一尤" in rows[number + 1]
    assert rows[0].startswith("七律　仄起首句入韵")
    assert "  × 失替　第3句第4字“江”是平声，此处应仄。" in rows
    assert "    改法：换一个仄声字。" in rows


def test_json_has_the_offsets(metre):
    result = metre(ONE_FAULT, "--json").json
    assert (result["form"], [fault["start"] for fault in result["faults"]]) == ("七律", [19])


def test_the_page_marks_the_fault_and_keeps_a_title_as_text(metre, tmp_path):
    page = tmp_path / "格律.html"
    metre(f"《秋&夜<x>》\n{ONE_FAULT}", "--html", page)
    tree = markup.parse(page.read_text(encoding="utf-8"))
    assert [markup.text_of(cell) for cell in markup.with_class(tree, "metre-fault")] == ["江平仄×"]
    assert "秋&夜<x>" in tree.findtext(".//h3")


def test_a_rule_file_decides_a_disputed_point(metre, tmp_path):
    rules = tmp_path / "严.toml"
    rules.write_text('extends = "poetry"\n[metre]\nthree_oblique = "fault"', encoding="utf-8")
    text = changed(ONE_FAULT, "空有梦", "只有梦")
    assert (metre(text).status, metre(text, "--rules", rules).status) == (0, 1)


def test_tune_and_cipu_flags(metre, tmp_path):
    cipu = tmp_path / "词谱.txt"
    cipu.write_text("踏云歌：" + "仄仄仄仄A。" * 5, encoding="utf-8")
    result = metre("落叶满地。" * 4 + "山雨满地。", "--tune", "踏云歌", "--cipu", cipu, "--json").json
    assert (result["form"], len(result["faults"])) == ("踏云歌", 1)


def test_lookup(fengyun):
    out = fengyun("metre", "--lookup", "看氟").out
    assert all(said in out for said in ("kān", "上平十四寒", "去声十五翰", "第七部", "查不到"))
    assert fengyun("metre", "--lookup", "看", "--json").json["characters"][0]["character"] == "看"


@pytest.mark.parametrize("arguments", [(), ("--lookup", "x"), ("a.txt", "--lookup", "看"), ("无.txt",)])
def test_bad_usage(fengyun, arguments):
    assert fengyun("metre", *arguments).status == 2


@pytest.mark.parametrize("header", ["", KILL, "【第二轮剑帖】盛世帖杀惊堂木FY\n\n"])
def test_a_posts_header_and_markup_are_left_out(header):
    text = f"{header}[b]《七律·秋》[/b]\n{ONE_FAULT}"
    result = scan_post(text)
    assert result.poems[0].title.strip("《》") == "七律·秋"
    assert (result.han, marked(text, result.faults)) == (56, [("失替", "江")])


@pytest.mark.parametrize(
    ("text", "flags", "length", "status"),
    [
        (CHECK_IN + WULU, (), (40, 40), 0),
        (CHECK_IN + QIJUE, (), (28, 40), 1),
        (KILL + WULU, (), (40, 55), 1),
        (KILL + ONE_FAULT, (), (56, 55), 0),
        (f"{KILL}蝶恋花\n{DIELIANHUA}", (), (60, 55), 0),
        (f"{KILL}如梦令\n{RUMENGLING}\n\n七绝\n{QIJUE}", (), (61, 55), 0),
        (f"{KILL}如梦令\n序：雪后出门，遇卖糖老者，戏作。\n{RUMENGLING}\n\n五绝\n{WUJUE}", (), (53, 55), 1),
        (KILL + QILU, ("--make-up",), (56, 110), 1),
        (f"{KILL}其一\n{QILU}\n其二\n{OTHER_FAULT}", ("--make-up",), (112, 110), 0),
    ],
    ids=range(9),
)
def test_check_rules_on_the_total_length(fengyun, text, flags, length, status):
    outcome = fengyun("check", "-", "--rules", "poetry", "--json", *flags, stdin=text.encode())
    findings = {finding["rule"]: finding for finding in outcome.json["findings"]}
    assert (findings["length"]["measured"], findings["length"]["limit"]) == length
    assert (findings["metre"]["status"], outcome.status) == ("pass", status)


@pytest.mark.parametrize("body", [TWO_FAULTS, f"其一\n{ONE_FAULT}\n\n其二\n{OTHER_FAULT}"])
def test_two_faults_in_a_post_mean_a_repost_within_three_hours(body):
    text = KILL + body
    ruling = judge(text, rules="poetry")
    (finding,) = [finding for finding in ruling.findings if finding.rule == "metre"]
    assert (ruling.status, finding.measured, finding.limit) == ("fail", 2, 1)
    assert "3 小时内重发 110 字以上" in finding.remedy
    assert finding.spans[0].of(text) == "江"


def test_the_titles_within_a_post_part_its_poems_and_name_their_tunes():
    same_rhyme = judge(f"{KILL}其一\n{WULU}\n其二\n{WULU[24:]}{WULU[:24]}", rules="poetry").metre
    assert ([poem.form for poem in same_rhyme.poems], same_rhyme.faults) == (["五律", "五律"], ())
    two_tunes = judge(f"{KILL}如梦令\n{RUMENGLING}\n蝶恋花\n{DIELIANHUA}", rules="poetry").metre
    assert two_tunes.form == "如梦令、蝶恋花"
    assert "词牌" not in kinds(two_tunes.remarks)
