"""The forms that a request's values may take, each against the command."""

import pytest

from tests.web.clients import as_file, result
from textkit.demo.data import DEMO_FOLDER

POST = DEMO_FOLDER / "posts" / "5-夏荷.txt"
POEM = DEMO_FOLDER / "posts" / "6-盛世.txt"
SOURCE = DEMO_FOLDER / "archive" / "麦秸垛" / "卖驴.txt"


def text_of(path):
    return path.read_text(encoding="utf-8")


@pytest.mark.slow
def test_count_of_a_file(host, fengyun, tmp_path):
    content = text_of(POST).encode("gb18030")
    (tmp_path / "帖.txt").write_bytes(content)
    counted = result(host.post("/v1/count", json={"text": as_file(content)}))
    assert counted == fengyun("count", tmp_path / "帖.txt", "--json").json
    assert counted["encoding"] == "gb18030"


def test_count_of_a_string_differs_only_in_having_no_encoding(host, fengyun):
    printed = fengyun("count", POST, "--json").json
    assert result(host.post("/v1/count", json={"text": text_of(POST)})) == printed | {"encoding": None}


@pytest.mark.parametrize(
    ("keys", "flags"),
    [
        ({}, []),
        ({"make_up": True, "rules": "grand54"}, ["--make-up", "--rules", "grand54"]),
        ({"kind": "报道贴", "body_lines": [5, 9]}, ["--kind", "报道贴", "--body-lines", "5-9"]),
        ({"roster": ["甲"], "codenames": ["春兰"]}, ["--roster", "甲", "--codenames", "春兰"]),
        (
            {"received": "2024-11-09 09:00", "night": "2024-11-08"},
            ["--received", "2024-11-09 09:00", "--night", "2024-11-08"],
        ),
    ],
)
def test_check(host, fengyun, keys, flags):
    ruling = result(host.post("/v1/check", json={"text": text_of(POST), **keys}))
    assert ruling == fengyun("check", POST, *flags, "--json").json


def test_check_under_a_rule_file(host, fengyun, demo):
    rules = {"toml": text_of(DEMO_FOLDER / "rules.toml"), "name": "rules"}
    ruling = result(host.post("/v1/check", json={"text": text_of(POEM), "rules": rules}))
    assert ruling == fengyun("check", POEM, "--rules", demo.rules, "--json").json
    assert len(ruling["metre"]["faults"]) == 2


def test_an_error(host, fengyun):
    refused = host.post("/v1/check", json={"text": text_of(POST), "kind": "无帖"})
    assert refused.json() == fengyun("check", POST, "--kind", "无帖", "--json").json


def test_offsets_are_code_points_into_the_string_sent(host):
    stolen = text_of(SOURCE)[10:90]
    text = f"[b]𠮷𠮷𠮷[/b]先说几句不相干的话。\r\n{stolen}"
    reuse = result(host.post("/v1/compare", json={"text": text, "sources": [{"text": text_of(SOURCE)}]}))
    (match,) = reuse["matches"]
    assert text[match["start"] : match["end"]] == match["text"]


def test_ballots_and_floors_as_data(host):
    terms = {"alive": ["青禾", "松风", "冷杉"], "closes": "2026-03-10 21:00"}
    votes = {"青禾": "松风", "松风": "青禾", "冷杉": "松风"}
    ballots = [{"voter": voter, "targets": [to], "time": "2026-03-10 20:00"} for voter, to in votes.items()]
    floors = [
        {"author": voter, "text": f"票：{to}FY", "time": "2026-03-10 20:00"} for voter, to in votes.items()
    ]
    for thread in ({"ballots": ballots}, {"text": floors}):
        assert result(host.post("/v1/votes", json=thread | terms))["out"] == ["松风"]
