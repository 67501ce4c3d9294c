"""Counting a vote thread under a rule set."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from typing import cast

from textkit.errors import TextkitError
from textkit.ingest.document import Document, Floor, ThreadLike
from textkit.ingest.floors import require_thread
from textkit.referee.rules.load import RulesLike, load_rules
from textkit.referee.votes import clock
from textkit.referee.votes.ballots import Ballot, BallotBox, Vote
from textkit.referee.votes.doubts import seating_doubts, thread_doubts
from textkit.referee.votes.pages import floors_in_order, in_time_order
from textkit.referee.votes.results import Fate, Standing, Tally
from textkit.referee.votes.seats import Seating, fill_seats
from textkit.referee.votes.terms import Terms, checked_names_of, checked_terms
from textkit.text.times import checked_time

VotesLike = ThreadLike | Sequence[Ballot]


def tally(
    thread: VotesLike,
    *,
    rules: RulesLike = "standard",
    alive: Iterable[str] = (),
    struck: Iterable[str] = (),
    seats: int = 1,
    votes_each: int = 1,
    closes: datetime | None = None,
    suffix: str | None = None,
    proxies: Mapping[str, Iterable[str]] | None = None,
    overtime_between: Iterable[str] = (),
) -> Tally:
    """Rule on every floor, count the votes and apply the tie rules.

    `thread` is a page, its floors, or ballots. Ballots have no presumed closing time.
    `alive` must be given, and includes the `struck`, who were killed this round. `seats` players go out.
    `closes` is the announced time, in China if it has no zone; without it the thread's first floor and the
    rule set give one. `suffix` is FY unless given. `proxies` are the votes that reached the referee in time.
    For an overtime thread, name the tied players in `overtime_between` and give the seats still open.
    """
    rule_set = load_rules(rules)
    terms = checked_terms(
        rule_set.votes,
        alive=alive,
        struck=struck,
        seats=seats,
        votes_each=votes_each,
        suffix=suffix,
        proxies=proxies,
        overtime_between=overtime_between,
    )
    document, given = _floors_and_ballots(thread)
    floors = floors_in_order(document) if given is None else in_time_order(document.floors)
    if closes is not None:
        closing: datetime | None = checked_time(closes, "截止时间")
    else:
        closing = clock.presumed_closes(floors, terms) if given is None else None

    box = BallotBox(terms)
    for voter, names in terms.proxies.items():
        box.take_proxy(voter, names)
    for floor, timing in zip(floors, clock.timings(floors, closing, terms), strict=True):
        box.take_floor(floor, timing, None if given is None else given[floor.number - 1])

    full: dict[str, list[Vote]] = {alias: [] for alias in terms.candidates}
    half: dict[str, list[Vote]] = {alias: [] for alias in terms.candidates}
    for vote in box.votes:
        (half if terms.counts_in_ties_only(vote.voter) else full)[vote.target].append(vote)
    seating = fill_seats(full, half, terms)
    standings = _standings(full, half, seating)

    # Those killed this round may vote but need not, and nobody need in overtime.
    obliged = [] if terms.overtime_between else [alias for alias in terms.alive if alias not in terms.struck]
    absent = tuple(alias for alias in obliged if alias not in box.attempted)
    in_vain = box.attempted - {vote.voter for vote in box.votes}
    void_only = tuple(alias for alias in obliged if alias in in_vain)

    doubts = [] if given is not None and not (closing and floors) else [*thread_doubts(floors, closing)]
    doubts += [*seating_doubts(seating, full, half, terms)]
    if not box.attempted and len(floors) > 1 and not terms.overtime_between:
        doubts.append("存活名单上没有一个人投票，请核对名单、后缀和截止时间，以及是不是这个楼。")
    if void_only:
        doubts.append(f"{'、'.join(void_only)}只投了废票，没有算作未投票。")
    notes = [*document.notes, *_notes(terms, closing, presumed=closes is None, votes_each=votes_each)]
    if repeats := len(document.floors) - len(floors):
        notes.append(f"有 {repeats} 楼重复出现，只算了一次。")
    return Tally(
        status="review" if doubts or any(ruling.flagged for ruling in box.rulings) else "pass",
        summary=_summary(seating, absent),
        rules=rule_set.name,
        rules_title=rule_set.title,
        suffix=terms.suffix,
        seats=terms.seats,
        votes_each=terms.votes_each,
        is_overtime=bool(terms.overtime_between),
        last_valid_second=clock.last_valid_second(closing, terms) if closing else None,
        votes={standing.alias: standing.votes for standing in standings},
        standings=tuple(
            row for row in standings if row.voters or row.struck_voters or terms.overtime_between
        ),
        out=tuple(seating.out),
        overtime=tuple(seating.overtime),
        undecided=tuple(seating.undecided),
        open_seats=terms.seats - len(seating.out) if seating.overtime or seating.undecided else 0,
        absent=absent,
        void_only=void_only,
        tie_steps=tuple(seating.steps),
        floors=tuple(box.rulings[len(terms.proxies) :]),
        proxies=tuple(box.rulings[: len(terms.proxies)]),
        doubts=tuple(doubts),
        notes=tuple(notes),
    )


def _floors_and_ballots(thread: VotesLike) -> tuple[Document, list[tuple[str, ...]] | None]:
    """Ballots become floors without text, and the names on each. An empty list is a vote nobody came to."""
    if not isinstance(thread, list | tuple) or (thread and not isinstance(thread[0], Ballot)):
        return require_thread(cast(ThreadLike, thread)), None
    if not all(isinstance(ballot, Ballot) for ballot in thread):
        raise TextkitError("bad_type", "选票和别的东西混在了一起。", "要么全是选票，要么全是楼层。")
    floors = [Floor(author=ballot.voter, time=ballot.time) for ballot in thread]
    document = require_thread(floors) if floors else Document("")
    return document, [checked_names_of(ballot.targets, "选票") for ballot in thread]


def _standings(
    full: Mapping[str, Sequence[Vote]], half: Mapping[str, Sequence[Vote]], seating: Seating
) -> list[Standing]:
    fates: dict[str, Fate] = dict.fromkeys(seating.out, "out")
    fates.update(dict.fromkeys(seating.overtime, "overtime"))
    fates.update(dict.fromkeys(seating.undecided, "undecided"))
    rows = [
        Standing(
            alias,
            len(full[alias]),
            tuple(vote.voter for vote in full[alias]),
            tuple(vote.voter for vote in half[alias]),
            fates.get(alias, "stays"),
        )
        for alias in full
    ]
    return sorted(rows, key=lambda row: (-row.votes, row.fate != "out", row.fate == "stays"))


def _notes(terms: Terms, closes: datetime | None, *, presumed: bool, votes_each: int) -> Iterator[str]:
    if closes and presumed:
        yield f"没有给截止时间，按第一楼的时间推定为 {closes:%Y-%m-%d %H:%M:%S}。"
    if closes and terms.proxies:
        cutoff = closes - timedelta(minutes=terms.rules.proxy_cutoff_minutes)
        yield f"托票须在 {cutoff:%H:%M} 之前交给裁判；这里的托票都按及时收到算。"
    if votes_each != terms.votes_each:
        yield "这套规则加时每人只有一票，已按一票算。"


def _summary(seating: Seating, absent: Sequence[str]) -> str:
    fates = (
        (seating.out, "被票出局"),
        (seating.overtime, "平票，进入加时"),
        (seating.undecided, "平票，待裁判决定"),
    )
    clauses = [f"{'、'.join(aliases)}{fate}" for aliases, fate in fates if aliases] or ["无人得票"]
    if absent:
        clauses.append(f"{'、'.join(absent)}未投票，判自杀")
    return "；".join(clauses) + "。"
