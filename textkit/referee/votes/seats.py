"""Filling the seats: the most votes go out, and a tie at the last seat goes through the rule set's steps."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from textkit.referee.rules.schema import TieRule
from textkit.referee.votes.ballots import Vote
from textkit.referee.votes.results import TieStep
from textkit.referee.votes.terms import Terms

# When a vote arrived, as a number that grows with time.
Arrival = Callable[[Vote], float]
Rank = tuple[float, ...]


def by_floor(vote: Vote) -> float:
    """Proxies come before every floor, and all at once."""
    return -1 if vote.floor is None else vote.place


@dataclass
class Seating:
    out: list[str] = field(default_factory=list)
    overtime: list[str] = field(default_factory=list)
    undecided: list[str] = field(default_factory=list)
    steps: list[TieStep] = field(default_factory=list)

    @property
    def outcome(self) -> tuple[set[str], ...]:
        return set(self.out), set(self.overtime), set(self.undecided)


def fill_seats(
    full: Mapping[str, Sequence[Vote]],
    half: Mapping[str, Sequence[Vote]],
    terms: Terms,
    arrival: Arrival = by_floor,
) -> Seating:
    # Outside overtime, nobody is voted out without a vote.
    running = [alias for alias in terms.candidates if full[alias] or terms.overtime_between]
    out, tied = _cut({alias: (-len(full[alias]),) for alias in running}, terms.seats)
    seating = Seating(out)
    silent = bool(terms.overtime_between and terms.rules.overtime_no_votes) and not any(full.values())
    for rule in () if silent else terms.rules.overtime_tie if terms.overtime_between else terms.rules.tie:
        if not tied:
            break
        seats = terms.seats - len(seating.out)
        if rule in ("overtime", "all_out"):
            (seating.overtime if rule == "overtime" else seating.out).extend(tied)
            seating.steps.append(TieStep(rule, tuple(tied), seats, _ending(rule, tied, seats, terms)))
            return seating
        votes = {
            alias: sorted((half if rule == "struck_votes" else full)[alias], key=arrival) for alias in tied
        }
        if not any(votes.values()):
            continue
        out, still_tied = _cut({alias: _rank(rule, votes[alias], arrival) for alias in tied}, seats)
        message = f"{_evidence(rule, votes)}。{_effect(tied, out, still_tied)}。"
        seating.steps.append(TieStep(rule, tuple(tied), seats, message))
        seating.out += out
        tied = still_tied
    if tied:
        seating.undecided = tied
        message = f"规则分不出{'、'.join(tied)}谁出局，请裁判决定。"
        message = terms.rules.overtime_no_votes if silent else message
        seating.steps.append(TieStep("referee", tuple(tied), terms.seats - len(seating.out), message))
    return seating


def _cut(ranks: Mapping[str, Rank], seats: int) -> tuple[list[str], list[str]]:
    """Those certainly within the seats, lowest rank first, and those level across the last one."""
    order = sorted(ranks, key=ranks.__getitem__)
    if len(order) <= seats or ranks[order[seats - 1]] != ranks[order[seats]]:
        return order[:seats], []
    edge = ranks[order[seats]]
    return [a for a in order if ranks[a] < edge], [a for a in order if ranks[a] == edge]


def _rank(rule: TieRule, votes: Sequence[Vote], arrival: Arrival) -> Rank:
    if rule == "struck_votes":
        return (-len(votes),)
    if rule == "last_to_reach":
        # Only votes that ALL came together are level, so a shared last floor looks to the vote before.
        return tuple(-arrival(vote) for vote in reversed(votes))
    return (arrival(votes[0 if rule == "first_vote" else -1]),)


def _evidence(rule: TieRule, votes: Mapping[str, Sequence[Vote]]) -> str:
    def floors(shown: Sequence[Vote]) -> str:
        return "、".join("托票" if vote.floor is None else f"{vote.floor} 楼" for vote in shown)

    if rule == "struck_votes":
        heading = "加上被帖者的半票"
        facts = [f"{alias} {len(own)} 张" if own else f"{alias}没有" for alias, own in votes.items()]
    elif rule == "last_to_reach":
        heading = "后到先出"
        facts = [f"{alias}的票在 {floors(own)}" for alias, own in votes.items()]
    elif rule == "first_vote":
        heading = "首票在先者出局"
        facts = [f"{alias}的首票在 {floors(own[:1])}" for alias, own in votes.items()]
    else:
        heading = "先到先出"
        facts = [f"{alias}在 {floors(own[-1:])}到 {len(own)} 票" for alias, own in votes.items()]
    return f"{heading}：{'，'.join(facts)}".replace("在 托票", "在托票")


def _effect(tied: list[str], out: list[str], still_tied: list[str]) -> str:
    if len(still_tied) == len(tied):
        return "仍分不出"
    safe = [alias for alias in tied if alias not in out and alias not in still_tied]
    fates = ((out, "出局"), (safe, "留下"), (still_tied, "仍分不出"))
    return "，".join(f"{'、'.join(aliases)}{fate}" for aliases, fate in fates if aliases)


def _ending(rule: TieRule, tied: list[str], seats: int, terms: Terms) -> str:
    names = "、".join(tied)
    if rule == "all_out":
        return f"{names}一同出局。"
    return f"{names}加时 {terms.rules.overtime_minutes} 分钟，出 {seats} 人。{terms.rules.overtime_terms()}"
