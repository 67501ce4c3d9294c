"""The terms of one vote, checked: who may vote, for whom, and how many times."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from textkit.errors import TextkitError
from textkit.ingest.limits import check_size
from textkit.referee.rules.schema import VoteRules
from textkit.text.names import DEFAULT_SUFFIX, checked_names, match_name, name_key, near_name, strip_suffix

MAX_PLAYERS = 1000
MAX_NAME_LENGTH = 100


@dataclass(frozen=True)
class Terms:
    rules: VoteRules
    suffix: str
    alive: tuple[str, ...]
    struck: tuple[str, ...]
    overtime_between: tuple[str, ...]
    seats: int
    votes_each: int
    proxies: Mapping[str, tuple[str, ...]]

    @property
    def candidates(self) -> tuple[str, ...]:
        return self.overtime_between or self.alive

    def counts_in_ties_only(self, voter: str) -> bool:
        return voter in self.struck and not self.overtime_between


def checked_terms(
    rules: VoteRules,
    *,
    alive: Iterable[str],
    struck: Iterable[str],
    seats: int,
    votes_each: int,
    suffix: str | None,
    proxies: Mapping[str, Iterable[str]] | None,
    overtime_between: Iterable[str],
) -> Terms:
    if not isinstance(suffix, str | None):
        raise TextkitError("bad_vote", "后缀应当是一段文字。", "例如 FY；没有后缀就留空。")
    suffix = DEFAULT_SUFFIX if suffix is None else suffix.strip()
    check_size(len(suffix), MAX_NAME_LENGTH, "后缀")
    players = _players(checked_names_of(alive, "存活名单"), suffix)

    def among_players(names: Iterable[str], what: str) -> tuple[str, ...]:
        return tuple(
            dict.fromkeys(_player(name, players, suffix, what) for name in checked_names_of(names, what))
        )

    tied = among_players(overtime_between, "加时名单")
    _check_number(seats, "出局人数", len(players))
    _check_number(votes_each, "每人的票数", MAX_PLAYERS)
    if tied and len(tied) <= seats:
        message = f"加时名单只有 {len(tied)} 人，却要出局 {seats} 人。"
        raise TextkitError("bad_vote", message, "加时的出局人数只填还没定下来的名额。")
    if not isinstance(proxies, Mapping | None):
        raise TextkitError("bad_vote", "托票的写法不对。", "请写成 {托票人: [被票的人]}。")
    given: dict[str, tuple[str, ...]] = {}
    for written, names in (proxies or {}).items():
        for voter in among_players([written], "托票人"):
            given[voter] = given.get(voter, ()) + checked_names_of(names, f"{voter}的托票")
            if not given[voter]:
                raise TextkitError("bad_vote", f"{voter}的托票没有写票谁。", "托票必须指定所票的人。")
    return Terms(
        rules=rules,
        suffix=suffix,
        alive=players,
        struck=among_players(struck, "被帖名单"),
        overtime_between=tied,
        seats=seats,
        votes_each=1 if tied and rules.overtime_one_vote else votes_each,
        proxies=given,
    )


def parse_proxies(lines: Iterable[str]) -> dict[str, list[str]]:
    """From lines such as 甲：乙、丙, as a flag or a text box gives them."""
    proxies: dict[str, list[str]] = {}
    for line in checked_names(lines, "托票"):
        voter, *names = (name.strip() for name in re.split("[:：=,，、;；]", line))
        if not voter or len(re.findall("[:：=]", line)) != 1:
            raise TextkitError(
                "bad_vote", f"看不懂托票“{line[:60]}”。", "一条只写一位托票人，例如 甲：乙、丙。"
            )
        proxies.setdefault(voter, []).extend(filter(None, names))
    return proxies


def checked_names_of(names: Iterable[str], what: str) -> tuple[str, ...]:
    listed = checked_names(names, what)
    check_size(len(listed), MAX_PLAYERS, what, "人")
    check_size(max(map(len, listed), default=0), MAX_NAME_LENGTH, f"{what}里的名字")
    return listed


def _players(names: Iterable[str], suffix: str) -> tuple[str, ...]:
    players: dict[str, str] = {}
    for name in names:
        alias = strip_suffix(name, suffix)
        if (other := players.setdefault(name_key(name, suffix), alias)) != alias:
            message = f"存活名单里的“{other}”和“{alias}”分不清是不是同一个人。"
            raise TextkitError("bad_vote", message, "是同一个人的话，请只留一个。")
    if not players:
        hint = "请列出本轮所有在场的玩家，包括本轮被帖的人；没有名单就查不出写错的名字和没投票的人。"
        raise TextkitError("bad_vote", "没有存活名单。", hint)
    return tuple(players.values())


def _player(name: str, players: tuple[str, ...], suffix: str, what: str) -> str:
    if player := match_name(name, players, suffix):
        return player
    guess = f"是不是想写“{near}”？" if (near := near_name(name, players, suffix)) else ""
    hint = f"{guess}存活名单要包括本轮被帖的人。"
    raise TextkitError("unknown_player", f"{what}里的“{name}”不在存活名单上。", hint)


def _check_number(number: object, what: str, most: int) -> None:
    if type(number) is not int or not 1 <= number <= most:
        raise TextkitError("bad_vote", f"{what}应当是 1 到 {most} 之间的整数。", "请照投票帖上写的填。")
