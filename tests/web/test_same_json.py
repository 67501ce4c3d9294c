"""A route gives what its command prints."""

import pytest

from tests.web.clients import as_file, result
from textkit.demo.data import DEMO_FOLDER

POST = DEMO_FOLDER / "posts" / "5-夏荷.txt"
POEM = DEMO_FOLDER / "posts" / "6-盛世.txt"
SOURCE = DEMO_FOLDER / "archive" / "麦秸垛" / "卖驴.txt"


def text_of(path):
    return path.read_text(encoding="utf-8")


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


@pytest.mark.parametrize("strike", [[], [1]])
def test_compare(host, fengyun, strike):
    sources = [{"text": as_file(SOURCE.read_bytes(), SOURCE.name)}]
    reuse = result(
        host.post("/v1/compare", json={"text": text_of(POST), "sources": sources, "strike": strike})
    )
    assert reuse == fengyun("compare", POST, SOURCE, *(f"--strike={n}" for n in strike), "--json").json
    assert reuse["matches"][0]["struck"] == bool(strike)


def test_metre_and_lookup(host, fengyun):
    assert (
        result(host.post("/v1/metre", json={"text": text_of(POEM)})) == fengyun("metre", POEM, "--json").json
    )
    assert (
        result(host.post("/v1/lookup", json={"text": "看𠮷"}))
        == fengyun("metre", "--lookup", "看𠮷", "--json").json
    )


def test_who(host, fengyun, demo):
    guesses = result(
        host.post("/v1/who", json={"text": text_of(POST), "known": dict(sorted(demo.known.items()))})
    )
    assert guesses == fengyun("who", POST, "--known", DEMO_FOLDER / "known", "--json").json


def test_who_from_a_thread_with_advice(host, fengyun, demo, tmp_path):
    (tmp_path / "楼.txt").write_text(demo.check_in_thread, encoding="utf-8")
    body = {"text": text_of(POST), "threads": [demo.check_in_thread], "exclude": ["青箬笠FY"], "round": 2}
    guesses = result(host.post("/v1/who", json=body))
    flags = ["--known", tmp_path / "楼.txt", "--exclude", "青箬笠FY", "--round", 2, "--json"]
    assert guesses == fengyun("who", POST, *flags).json
    assert guesses["advice"]["turn"]["round"] == 2


def test_same_hand(host, fengyun):
    answer = result(host.post("/v1/same-hand", json={"first": text_of(POST), "second": text_of(SOURCE)}))
    assert answer == fengyun("who", POST, SOURCE, "--same-hand", "--json").json


def test_votes(host, fengyun, demo):
    body = {
        "text": demo.vote_thread,
        "alive": demo.roster,
        "struck": ["迟归鸟"],
        "closes": "2024-11-09 21:00",
    }
    flags = ["--alive", ",".join(demo.roster), "--struck", "迟归鸟", "--closes", "2024-11-09 21:00", "--json"]
    assert (
        result(host.post("/v1/votes", json=body)) == fengyun("votes", DEMO_FOLDER / "votes.txt", *flags).json
    )


def test_rules(host, fengyun):
    assert result(host.get("/v1/rules")) == fengyun("rules", "--json").json
    assert result(host.get("/v1/rules/poetry")) == fengyun("rules", "poetry", "--json").json


def test_an_error(host, fengyun):
    refused = host.post("/v1/check", json={"text": text_of(POST), "kind": "无帖"})
    assert refused.json() == fengyun("check", POST, "--kind", "无帖", "--json").json


def test_offsets_are_code_points_into_the_string_sent(host):
    stolen = text_of(SOURCE)[10:90]
    text = f"[b]𠮷𠮷𠮷[/b]先说几句不相干的话。\r\n{stolen}"
    reuse = result(host.post("/v1/compare", json={"text": text, "sources": [{"text": text_of(SOURCE)}]}))
    (match,) = reuse["matches"]
    assert text[match["start"] : match["end"]] == match["text"]
