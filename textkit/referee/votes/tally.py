"""Counting a vote thread under a rule set."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import cast

from textkit.errors import TextkitError
from textkit.ingest.document import Document, Floor, ThreadLike
from textkit.ingest.floors import require_thread
from textkit.ingest.threads.audit import audited, could_hide_loss, listed
from textkit.referee.rules.load import RulesLike, load_rules
from textkit.referee.votes import clock
from textkit.referee.votes.ballots import Ballot, BallotBox, Vote
from textkit.referee.votes.doubts import misreadings, run_together, seating_doubts, time_doubts
from textkit.referee.votes.pages import floors_in_order, in_time_order
from textkit.referee.votes.results import Fate, Standing, Tally
from textkit.referee.votes.seats import Seating, fill_seats
from textkit.referee.votes.terms import Terms, checked_names_of, checked_terms
from textkit.text.names import checked_names, match_name
from textkit.text.times import checked_time

VotesLike = ThreadLike | Sequence[Ballot]


@dataclass(frozen=True)
class _Count:
    """The count under one closing time. `silent` are those who had to vote and were not seen to."""

    box: BallotBox
    full: dict[str, list[Vote]]
    half: dict[str, list[Vote]]
    seating: Seating
    silent: tuple[str, ...]

    @property
    def outcome(self) -> object:
        return self.seating.outcome, self.silent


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
    excused: Iterable[str] = (),
) -> Tally:
    """Rule on every floor, count the votes and apply the tie rules.

    `thread` is a page, its floors, or ballots. Ballots have no presumed closing time.
    `alive` must be given, and includes the `struck`, who were killed this round. `seats` players go out.
    `closes` is the announced time, in China if it has no zone; without it the opening post gives one, or
    else the rule set. `suffix` is FY unless given. `proxies` are the votes that reached the referee in time.
    For an overtime thread, name the tied players in `overtime_between` and give the seats still open.
    The `excused` need not vote, and are never absent.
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
        closing = clock.Closing(checked_time(closes, "截止时间"))
    else:
        closing = clock.closing_of(floors, document.subject, terms) if given is None else clock.Closing(None)
    floors, day_presumed = clock.dated(floors, closing.time) if closing.time else (floors, False)
    floors = in_time_order(floors) if not day_presumed else floors
    count = _count(floors, given, closing.time, terms)
    box, seating = count.box, count.seating
    standings = _standings(count.full, count.half, seating)

    unread = [] if given is not None else [*document.unread, *misreadings(floors, terms)]
    spared = {match_name(name, terms.alive, terms.suffix) for name in checked_names(excused, "免罚的人")}
    silent = tuple(alias for alias in count.silent if alias not in spared)
    may_be_lost = bool(silent) and given is None and could_hide_loss(document)
    unread += run_together(floors, terms) if may_be_lost else ()
    absent, unseen = ((), silent) if unread else (silent, ())
    in_vain = box.attempted - {vote.voter for vote in box.votes}
    void_only = tuple(alias for alias in _obliged(terms) if alias in in_vain)

    doubts = list(unread)
    if given is None or (closing.time and floors):
        doubts += time_doubts(floors, closing.time)
    doubts += seating_doubts(seating, count.full, count.half, terms)
    if day_presumed:
        doubts.append("有的消息只有钟点，没有日期，按截止的那一天算。")
    if any(_count(floors, given, rival, terms).outcome != count.outcome for rival in closing.rivals):
        why = "楼里说到的截止时间不止一个" if closing.source == "announced" else "截止时间是推定的"
        doubts.append(f"{why}，换一个时间结果会不同；请给出截止时间再算。")
    if not box.attempted and len(floors) > 1 and not terms.overtime_between and not unread:
        doubts.append("存活名单上没有一个人投票，请核对名单、后缀和截止时间，以及是不是这个楼。")
    elif absent and box.outside_votes:
        places = listed(floor.number for floor in box.outside_votes)
        doubts.append(f"{places} 楼投了票的人不在存活名单上，名单上又有人没投票，请核对是不是同一个人。")
    if hinted := [f"{alias}（{box.hints[alias]} 楼）" for alias in absent if alias in box.hints]:
        doubts.append(f"{'、'.join(hinted)}的话里像是有票，没有当作票；判未投票之前请看一眼。")
    if void_only:
        doubts.append(f"{'、'.join(void_only)}只投了废票，没有算作未投票。")
    notes = [note for note in document.notes if note not in document.unread]
    notes += _notes(document, terms, closing, votes_each=votes_each)
    if absent and may_be_lost:
        notes.append("这份记录没有楼号，漏了整楼也看不出来；判未投票之前请对照原页。")
    if repeats := len(document.floors) - len(floors):
        notes.append(f"有 {repeats} 楼重复出现，只算了一次。")
    return Tally(
        status="review" if doubts or any(ruling.flagged for ruling in box.rulings) else "pass",
        summary=_summary(seating, absent, unseen),
        rules=rule_set.name,
        rules_title=rule_set.title,
        suffix=terms.suffix,
        seats=terms.seats,
        votes_each=terms.votes_each,
        is_overtime=bool(terms.overtime_between),
        last_valid_second=closing.time and clock.last_valid_second(closing.time, terms),
        votes={standing.alias: standing.votes for standing in standings},
        standings=tuple(
            row for row in standings if row.voters or row.struck_voters or terms.overtime_between
        ),
        out=tuple(seating.out),
        overtime=tuple(seating.overtime),
        undecided=tuple(seating.undecided),
        open_seats=terms.seats - len(seating.out) if seating.overtime or seating.undecided else 0,
        absent=absent,
        unseen=unseen,
        void_only=void_only,
        tie_steps=tuple(seating.steps),
        floors=tuple(box.rulings[len(terms.proxies) :]),
        proxies=tuple(box.rulings[: len(terms.proxies)]),
        doubts=tuple(doubts),
        notes=tuple(notes),
    )


def _obliged(terms: Terms) -> list[str]:
    """Those killed this round may vote but need not, and nobody need in overtime."""
    return [] if terms.overtime_between else [alias for alias in terms.alive if alias not in terms.struck]


def _count(
    floors: Sequence[Floor], given: Sequence[Sequence[str]] | None, closes: datetime | None, terms: Terms
) -> _Count:
    box = BallotBox(terms, closes)
    for voter, names in terms.proxies.items():
        box.take_proxy(voter, names)
    for floor, timing in zip(floors, clock.timings(floors, closes, terms), strict=True):
        box.take_floor(floor, timing, None if given is None else given[floor.number - 1])
    full: dict[str, list[Vote]] = {alias: [] for alias in terms.candidates}
    half: dict[str, list[Vote]] = {alias: [] for alias in terms.candidates}
    for vote in box.votes:
        (half if terms.counts_in_ties_only(vote.voter) else full)[vote.target].append(vote)
    silent = tuple(alias for alias in _obliged(terms) if alias not in box.attempted)
    return _Count(box, full, half, fill_seats(full, half, terms), silent)


def _floors_and_ballots(thread: VotesLike) -> tuple[Document, list[tuple[str, ...]] | None]:
    """Ballots become floors without text, and the names on each. An empty list is a vote nobody came to."""
    if not isinstance(thread, list | tuple) or (thread and not isinstance(thread[0], Ballot)):
        return audited(require_thread(cast(ThreadLike, thread))), None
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


def _notes(document: Document, terms: Terms, closing: clock.Closing, *, votes_each: int) -> Iterator[str]:
    if (closes := closing.time) and closing.source != "given":
        how = "按开楼的帖所说，定为" if closing.source == "announced" else "按第一楼的时间推定为"
        yield f"没有给截止时间，{how} {closes:%Y-%m-%d %H:%M:%S}。"
    if document.layout == "discuz":
        yield "Discuz 对发帖后一分钟以内的修改和管理员的修改不留编辑记录，这里也就查不出来。"
    if closes and terms.proxies:
        cutoff = closes - timedelta(minutes=terms.rules.proxy_cutoff_minutes)
        yield f"托票须在 {cutoff:%H:%M} 之前交给裁判；这里的托票都按及时收到算。"
    if votes_each != terms.votes_each:
        yield "这套规则加时每人只有一票，已按一票算。"


def _summary(seating: Seating, absent: Sequence[str], unseen: Sequence[str]) -> str:
    fates = (
        (seating.out, "被票出局"),
        (seating.overtime, "平票，进入加时"),
        (seating.undecided, "平票，待裁判决定"),
    )
    clauses = [f"{'、'.join(aliases)}{fate}" for aliases, fate in fates if aliases] or ["无人得票"]
    if absent:
        clauses.append(f"{'、'.join(absent)}未投票，判自杀")
    if unseen:
        clauses.append(f"没有看到{'、'.join(unseen)}的票，但页面没有读全，暂不判未投票")
    return "；".join(clauses) + "。"
