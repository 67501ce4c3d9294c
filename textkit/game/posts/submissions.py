"""Taking in a post: from its sender, or as the forum shows it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Unpack

from textkit.errors import TextkitError
from textkit.game import values
from textkit.game.posts.history import recheck_later_copies, record_of
from textkit.game.posts.judging import OutsideTexts, decision_of, parsed, ruling_on
from textkit.game.posts.resubmission import (
    likely_predecessor,
    named_predecessor,
    owes_make_up,
    resembles,
    wording,
)
from textkit.game.results import Recorded, Submission
from textkit.game.rounds import round_at, settle_night
from textkit.game.store.file import GameFile
from textkit.game.store.state import KeptPost, State, writing
from textkit.ingest.document import Document, Floor
from textkit.ingest.reader import as_document
from textkit.referee.circumstances import governing_section
from textkit.referee.judge import document_notes
from textkit.referee.post.overrides import OverrideArguments
from textkit.referee.post.results import Post
from textkit.referee.rules.kinds import CHECK_IN, IOU, KILL
from textkit.reuse.results import Source
from textkit.text.han import han_count
from textkit.text.names import match_name

if TYPE_CHECKING:
    from textkit.reuse.library.library import Library

# Anything shorter that the referee posts under a kill post's header is an announcement about one.
SHORTEST_FORUM_POST = 40
# How this program's own forum texts begin. A referee pastes them below a post, or as a floor of their own.
_OWN_REPORT = re.compile(r"^(?:【验帖】|【计票】|.*第 ?\d+ ?轮验帖结果\s*$)", re.MULTILINE)


@dataclass(frozen=True, kw_only=True)
class _Arrival:
    text: Document | str
    overrides: OverrideArguments
    sender: str | None = None
    received: datetime | None = None
    from_forum: bool = False
    replaces: int | None = None
    separate: bool = False
    make_up: bool | None = None
    complained: datetime | None = None


def submit(
    game: GameFile,
    text: Document | str,
    *,
    sender: str | None = None,
    received: values.Moment | None = None,
    replaces: int | None = None,
    separate: bool = False,
    make_up: bool | None = None,
    complained: values.Moment | None = None,
    library: "Library | None" = None,
    against: Iterable[Source] = (),
    **overrides: Unpack[OverrideArguments],
) -> Submission:
    """Rule on a post that reached the referee, and keep it. `overrides` replace what `parse_post` finds.

    It takes the place of the post numbered `replaces`, or else of the sender's earlier attempt this round,
    unless it is `separate`. `complained` is when the replaced poem's metre was complained of.
    """
    if replaces is not None and separate:
        raise TextkitError("bad_value", "一篇帖不能既是补交，又是另外一篇。", "请只留一个选项。")
    arrived = values.moment(received, "收到") or _sent_at(as_document(text))
    evidence = OutsideTexts(library, tuple(against))
    with writing(game) as state:
        state.require_referee("收帖", "论坛上贴出的帖，请用记帖。")
        arrival = _Arrival(
            text=text,
            overrides=overrides,
            sender=None if sender is None else state.player(sender),
            received=arrived,
            replaces=replaces,
            separate=separate,
            make_up=make_up,
            complained=values.moment(complained, "举报"),
        )
        return _take(state, arrival, evidence)


def record(
    game: GameFile,
    text: Document | str,
    *,
    library: "Library | None" = None,
    against: Iterable[Source] = (),
    **overrides: Unpack[OverrideArguments],
) -> Recorded:
    """Keep a post as the forum shows it, or each post that the referee put up in a thread."""
    document, evidence = as_document(text), OutsideTexts(library, tuple(against))
    with writing(game) as state:
        floors = [_without_report(floor) for floor in document.floors if _by_referee(state, floor)]
        posted = [floor for floor in floors if _is_post(state, floor)]
        if len(posted) > 1 and any(value is not None for key, value in overrides.items() if key != "round"):
            message = f"里面有 {len(posted)} 篇帖，不知道指定的代号、对象等是哪一篇的。"
            raise TextkitError("bad_value", message, "请把那一篇单独复制出来再记。")
        if document.floors and not any(floor.text for floor in floors):
            raise TextkitError("bad_value", "这个帖子里没有裁判代发的帖。", "请把帖文单独复制出来再记。")
        if len(posted) > 1 or (posted and posted[0] != document.floors[0]):
            arrivals = [
                _Arrival(text=f.text, overrides=overrides, received=f.time, from_forum=True) for f in posted
            ]
        else:
            shown = document.floors[0].time if document.floors else None
            arrivals = [_Arrival(text=text, overrides=overrides, received=shown, from_forum=True)]
        others = len(document.floors) - len(arrivals)
        notes = [f"另有 {others} 楼没有当作帖；玩家的发言请另外导入。"] if others > 0 else []
        return Recorded(tuple(_take(state, arrival, evidence) for arrival in arrivals), tuple(notes))


def _sent_at(document: Document) -> datetime | None:
    """A chat log says when the last part of its longest speaker's post came."""
    if document.layout != "qq" or not document.floors:
        return None
    from textkit.ingest.floors import join_messages

    return max(join_messages(document), key=lambda floor: len(floor.text)).time


def _by_referee(state: State, floor: Floor) -> bool:
    return not match_name(floor.alias, state.roster, state.suffix)


def _without_report(floor: Floor) -> Floor:
    report = _OWN_REPORT.search(floor.text)
    return replace(floor, text=floor.text[: report.start()].rstrip()) if report else floor


def _is_post(state: State, floor: Floor) -> bool:
    if not han_count(floor.text):
        return False
    post = parsed(state, floor.text)
    headed = post.kind != CHECK_IN and bool(post.codename or (post.kind and (post.target or post.accused)))
    return headed and (post.kind == IOU or han_count(post.body) >= SHORTEST_FORUM_POST)


def _take(state: State, arrival: _Arrival, evidence: OutsideTexts) -> Submission:
    document, post = as_document(arrival.text), parsed(state, arrival.text, **arrival.overrides)
    notes: list[str] = []
    if known := _already_kept(state, arrival, post):
        return Submission(record_of(state, known), True, (f"这篇已经记为{known.label}，没有再记。",))
    kept = _placed(state, arrival, post, notes)
    kept.text = arrival.text if isinstance(arrival.text, str) else document.text
    notes += [*settle_night(state, kept), *_sender_notes(state, kept)]
    if not (kept.from_forum or evidence.library is not None or evidence.against):
        notes.append("没有给文库，只和本局此前的帖对照了。")
    ruling = ruling_on(state, kept, evidence, document_notes(document))
    state.add_post(kept, decision_of(ruling, "ruled"), ruling)
    notes += recheck_later_copies(state, kept, evidence)
    return Submission(record_of(state, kept), False, tuple(notes))


def _already_kept(state: State, arrival: _Arrival, post: Post) -> KeptPost | None:
    """Sending a post again with something changed is a correction, not a repeat."""

    def particulars(found: Post) -> object:
        return found.codename, found.targets, found.accused, found.genre

    words = wording(post.body)
    corrected = any(value is not None for key, value in arrival.overrides.items() if key != "round")
    for kept in reversed(state.posts.values()):
        if kept.status == "withdrawn":
            continue
        same_words = wording(kept.post.body) == words
        if arrival.from_forum and words and not corrected and post.round in (None, kept.round):
            # The referee may have trimmed a post before putting it up.
            trimmed = not kept.from_forum and resembles(kept.post.body, post.body)
            if (same_words or trimmed) and not kept.is_check_in:
                return kept
        stated = (
            (arrival.sender, kept.sender),
            (arrival.received, kept.received),
            (arrival.replaces, kept.replaces),
            (arrival.make_up, kept.make_up),
            (post.kind, kept.kind),
            (post.round, kept.round),
        )
        unchanged = same_words and particulars(post) == particulars(kept.post)
        if unchanged and all(new in (None, old) for new, old in stated):
            return kept
    return None


def _placed(state: State, arrival: _Arrival, post: Post, notes: list[str]) -> KeptPost:
    """The post in its round, and in the place of any that it replaces."""
    replaced = _predecessor(state, arrival, post)
    kind = post.kind or (replaced.kind if replaced and replaced.kind != IOU else KILL)
    sender = arrival.sender or (replaced.sender if replaced else None)
    if kind == CHECK_IN and sender is None:
        raise TextkitError("bad_value", "报到帖要有马甲。", "请写明是谁的，或导入整个报到帖楼。")
    if replaced:
        round = replaced.round
        if post.round not in (None, round) or (kind == CHECK_IN) != replaced.is_check_in:
            message = f"这篇的轮次或帖类和它要取代的{replaced.label}不一样。"
            raise TextkitError("bad_value", message, "请核对编号，或指定轮次和帖类。")
        if arrival.replaces is None:
            notes.append(f"当作{replaced.label}的补交或改稿；若不是，请撤回后作为另外一篇再交。")
    else:
        round = _round(state, arrival, post)
        if round and post.round is None:
            notes.append(f"帖里没有写轮次，算作第 {round} 轮。")
    return KeptPost(
        number=state.next_number(),
        kind=kind,
        round=round,
        post=replace(post, kind=kind if replaced else post.kind, round=round or None),
        text="",
        sender=sender,
        received=arrival.received,
        due=_due(state, kind, round, arrival, replaced),
        from_forum=arrival.from_forum,
        make_up=owes_make_up(replaced) if arrival.make_up is None else bool(arrival.make_up),
        replaces=replaced.number if replaced else None,
        exits_seen=len(state.exits),
    )


def _round(state: State, arrival: _Arrival, post: Post) -> int:
    if post.kind == CHECK_IN:
        return 0
    if post.round is not None:
        return values.round_number(post.round)
    return round_at(state, post.kind or KILL, arrival.received) or max(state.round, 1)


def _predecessor(state: State, arrival: _Arrival, post: Post) -> KeptPost | None:
    if arrival.replaces is not None:
        return named_predecessor(state, arrival.replaces, arrival.sender)
    if arrival.separate and post.kind != CHECK_IN:
        return None
    round = _round(state, arrival, post)
    if found := likely_predecessor(state, post, arrival.sender, round):
        return found
    # By the clock, a make-up that misses its morning would pass for an early post of the next round.
    overdue = post.round is None and round > 1 and likely_predecessor(state, post, arrival.sender, round - 1)
    if overdue and overdue.decision.penalty == "redo" and post.target in (None, overdue.post.target):
        return overdue
    return None


def _due(
    state: State, kind: str, round: int, arrival: _Arrival, replaced: KeptPost | None
) -> datetime | None:
    if arrival.complained is None:
        return replaced.due if replaced else None
    rule = governing_section(state.rules, kind, round)[1].metre
    if rule is None or rule.repost_hours is None:
        raise TextkitError("bad_value", "这套规则没有从举报算起的时限。", "请去掉举报的时间。")
    return arrival.complained + timedelta(hours=rule.repost_hours)


def _sender_notes(state: State, kept: KeptPost) -> Iterator[str]:
    if kept.sender in state.gone_before(kept.round):
        yield f"出帖者{kept.sender}在这一轮之前已经出局。"
    if kept.sender is None and not kept.from_forum:
        holder = state.codenames.get(kept.post.codename or "")
        whose = f"；这个代号是{holder}的" if holder else ""
        yield f"没有写出帖者，查不了旧帖和代号是否本人的{whose}。"
