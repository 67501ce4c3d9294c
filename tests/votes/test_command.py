import json
from datetime import datetime
from pathlib import Path

import pytest

from tests.votes.threads import count
from textkit import read, tally
from textkit.report.json import plain
from textkit.report.votes.forum import forum_text
from textkit.report.votes.page import fragment

FOLDER = Path(__file__).with_name("cases")
CASES = [json.loads(line) for line in (FOLDER / "expected.jsonl").read_text(encoding="utf-8").splitlines()]
SETTINGS = ("rules", "alive", "struck", "seats", "votes_each", "suffix", "proxies", "overtime_between")


def counted(case):
    settings = {key: case[key] for key in SETTINGS if key in case}
    return tally(read(FOLDER / case["file"]), closes=datetime.fromisoformat(case["closes"]), **settings)


def arguments(case):
    flags = ["votes", FOLDER / case["file"], "--rules", case["rules"], "--closes", case["closes"]]
    flags += ["--seats", case["seats"], "--votes-each", case["votes_each"]]
    for key in ("alive", "struck", "overtime_between"):
        flags += [f"--{key.replace('_', '-')}", "、".join(case[key])] if key in case else []
    return flags + [f"--proxy={voter}：{'，'.join(to)}" for voter, to in case.get("proxies", {}).items()]


@pytest.mark.parametrize("case", CASES)
def test_saved_threads(case):
    result = counted(case)
    assert {alias: votes for alias, votes in result.votes.items() if votes} == case["votes"]
    for field in ("out", "overtime", "absent"):
        assert set(getattr(result, field)) == set(case[field])
    if "floors" in case:
        expected = [(floor["who"], floor["counts_for"]) for floor in case["floors"]]
        assert [(floor.voter, list(floor.counts_for)) for floor in result.floors] == expected
        assert list(result.void_only) == case["only_void_votes"]


@pytest.mark.parametrize("case", CASES)
def test_the_command_prints_what_the_function_gives(fengyun, case):
    outcome = fengyun(*arguments(case), "--json")
    assert (outcome.status, outcome.err, outcome.json) == (3, "", plain(counted(case)))


@pytest.mark.parametrize("flags", [[], ["--forum"], ["--ubb"]])
def test_text_for_people(fengyun, flags):
    text = fengyun(*arguments(CASES[0]), *flags).out
    assert "顾青砚、叶三更、温小满被票出局" in text
    assert "像是“顾青砚”写错了" in text
    assert ("[b]" in text) == (flags == ["--ubb"])
    assert text.encode("gbk")


def test_a_roster_file_standard_input_and_a_page(fengyun, tmp_path):
    case = CASES[1]
    (roster := tmp_path / "名单.txt").write_text("FY\r\n".join(case["alive"]), encoding="gbk")
    report = tmp_path / "计票.html"
    flags = ["--alive", roster, "--struck", "闻人笛", "--seats", 2, "--votes-each", 2, "--html", report]
    outcome = fengyun("votes", "-", *flags, "--json", stdin=(FOLDER / case["file"]).read_bytes())
    assert outcome.json["votes"] == counted(case).votes
    assert "贺兰舟被票出局" in report.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--closes", "2023-03-10"], "只写了日期"),
        (["--proxy", "唐一苇"], "看不懂托票"),
        (["--proxy", "唐一苇：阿檀，柳不眠：阿檀"], "一条只写一位"),
        (["--struck", "江照映"], "是不是想写“江照影”"),
    ],
)
def test_bad_flags_name_their_cause(fengyun, flags, cause):
    outcome = fengyun(*arguments(CASES[0]), *flags)
    assert outcome.status == 2
    assert cause in outcome.err


def test_an_alias_stays_text():
    alias = "[url=x]<i>甲"
    result = count(("东篱FY", f"票：{alias}FY"), alive=["东篱", alias])
    assert result.out == (alias,)
    assert "[url" not in forum_text(result, "ubb")
    assert "<i>" not in fragment(result)
    assert "&lt;i&gt;甲" in fragment(result)


def test_a_thread_in_which_no_listed_player_votes_is_doubted():
    votes = [("东篱FY", "票：南浦FY"), ("南浦FY", "票：东篱FY")]
    assert any("核对名单" in doubt for doubt in count(*votes, alive=["名单"]).doubts)
    assert not any("核对名单" in doubt for doubt in count(*votes).doubts)
