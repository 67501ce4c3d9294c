"""Taking in a post: from its sender, or as the forum shows it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import TYPE_CHECKING, Unpack

from textkit.errors import TextkitError
from textkit.game import values
from textkit.game.posts.corrections import differences, read_again, repost_due, set_sender, stated_facts
from textkit.game.posts.records import record_of
from textkit.game.posts.resubmission import likely_predecessor, named_predecessor, resembles, wording
from textkit.game.results import Recorded, Submission
from textkit.game.rounds.choosing import round_of_post
from textkit.game.rounds.dates import date_notes
from textkit.game.rulings.changes import settle
from textkit.game.rulings.evidence import OutsideTexts
from textkit.game.rulings.judging import parsed
from textkit.game.rulings.rework import Act
from textkit.game.store.facts import PostFacts
from textkit.game.store.file import GameFile
from textkit.game.store.kept_post import KeptPost
from textkit.game.store.state import State, writing
from textkit.guessing.several_posts import split_posts
from textkit.ingest.document import Document, Floor
from textkit.ingest.reader import as_document
from textkit.referee.post.known_names import KnownNames
from textkit.referee.post.overrides import OverrideArguments, Overrides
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
    """Keep a post as the forum shows it, or each of several pasted together or put up in a thread."""
    document, evidence = as_document(text), OutsideTexts(library, tuple(against))
    with writing(game) as state:
        floors = [_without_report(floor) for floor in document.floors if _by_referee(state, floor)]
        posted = [each for floor in floors for each in _apart(state, floor) if _is_post(state, each)]
        if not document.floors and len(pasted := _apart(state, Floor(text=document.text))) > 1:
            posted = pasted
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
        others = len(document.floors) - max(len({floor.start for floor in posted}), 1)
        notes = [f"另有 {others} 楼没有当作帖；玩家的发言请另外导入。"] if others > 0 else []
        taken = tuple(_take(state, arrival, evidence) for arrival in arrivals)
        return Recorded(taken, tuple(notes), tuple(change for one in taken for change in one.changes))


def _sent_at(document: Document) -> datetime | None:
    """A chat log says when the last part of its longest speaker's post came."""
    if document.layout != "qq" or not document.floors:
        return None
    from textkit.ingest.floors import join_messages

    return max(join_messages(document), key=lambda floor: len(floor.text)).time


def _by_referee(state: State, floor: Floor) -> bool:
    return not match_name(floor.alias, [*state.roster, *state.spellings], state.suffix)


def _without_report(floor: Floor) -> Floor:
    report = _OWN_REPORT.search(floor.text)
    return replace(floor, text=floor.text[: report.start()].rstrip()) if report else floor


def _apart(state: State, floor: Floor) -> list[Floor]:
    """A night's posts are often put up in one floor, or pasted in one box."""
    names = KnownNames(state.roster, (*state.codenames, *state.rules.codenames), state.suffix)
    pieces = split_posts(floor.text, names)
    return [replace(floor, text=piece) for piece in pieces] if len(pieces) > 1 else [floor]


def _is_post(state: State, floor: Floor) -> bool:
    if not han_count(floor.text):
        return False
    post = parsed(state, floor.text)
    headed = post.kind != CHECK_IN and bool(post.codename or (post.kind and (post.target or post.accused)))
    return headed and (post.kind == IOU or han_count(post.body) >= SHORTEST_FORUM_POST)


def _take(state: State, arrival: _Arrival, evidence: OutsideTexts) -> Submission:
    post = parsed(state, arrival.text, **arrival.overrides)
    if known := _on_forum(state, arrival, post) or _sent_before(state, arrival, post):
        return _again(state, known, arrival, evidence)
    kept = _add(state, arrival, post)
    who = f"{kept.sender}交的" if kept.sender else ""
    event = f"{'记下论坛上的' if arrival.from_forum else '收到'}{who}第 {kept.number} 号帖"
    changes = settle(state, event, {kept.number: Act("ruled", outside=evidence)})
    notes = [*_place_notes(state, kept), *date_notes(state, kept), *_sender_notes(state, kept)]
    if not (kept.from_forum or evidence):
        notes.append("没有给文库，只和本局此前的帖对照了。")
    return Submission(record_of(state, kept), False, tuple(notes), changes=changes)


def _on_forum(state: State, arrival: _Arrival, post: Post) -> KeptPost | None:
    """The post of which this is the forum's copy. The referee may have trimmed it before putting it up."""
    words = wording(post.body)
    if not arrival.from_forum or not words:
        return None
    for kept in reversed(state.posts.values()):
        if kept.live and not kept.is_check_in and post.round in (None, kept.round):
            from_referee = not kept.from_forum or kept.facts.given
            if wording(kept.parts.body) == words or (from_referee and resembles(kept.parts.body, post.body)):
                return kept
    return None


def _sent_before(state: State, arrival: _Arrival, post: Post) -> KeptPost | None:
    """The post that this one repeats word for word, header and all, unless it is really sent anew."""
    text = arrival.text if isinstance(arrival.text, str) else arrival.text.text
    for kept in reversed(state.posts.values()):
        if not kept.live or not _is_repeat(kept, text, post) or arrival.replaces == kept.number:
            continue
        if None not in (arrival.sender, kept.sender) and arrival.sender != kept.sender:
            if arrival.separate or arrival.replaces or kept.is_check_in or post.kind == CHECK_IN:
                continue
            message = f"这篇和{kept.sender}交的{kept.label}一字不差。"
            hint = "若是记错了出帖者，请更正那一篇；若真是两人各交了一遍，请说明这是另外一篇。"
            raise TextkitError("same_text", message, hint)
        later = arrival.received and kept.received and arrival.received > kept.received
        owed = kept.decision.penalty == "redo" and kept.decision.failed != ("length",)
        if later and (arrival.separate or owed or _round(state, arrival, post) > kept.round):
            continue
        if (post.kind == CHECK_IN) == kept.is_check_in or arrival.overrides.get("kind"):
            return kept
    return None


def _is_repeat(kept: KeptPost, text: str, post: Post) -> bool:
    def particulars(found: Post) -> object:
        return found.kind, found.round, found.codename, found.targets, found.accused

    if "".join(kept.text.split()) == "".join(text.split()):
        return True
    return particulars(kept.parts) == particulars(post) and wording(kept.parts.body) == wording(post.body)


def _again(state: State, kept: KeptPost, arrival: _Arrival, evidence: OutsideTexts) -> Submission:
    """What is said with a post that is entered again corrects it. Of two times, the first holds."""
    before, notes = stated_facts(kept), []
    given = Overrides.of(**arrival.overrides).arguments()
    if any(value != getattr(kept.post, name, None) for name, value in given.items()):
        read_again(state, kept, None, given, ())
    if arrival.sender and kept.sender is None:
        set_sender(state, kept, arrival.sender)
    if arrival.received and not arrival.from_forum:
        if kept.received is None or arrival.received < kept.received:
            kept.change(received=arrival.received)
        elif arrival.received > kept.received:
            notes.append("收到的时间仍按较早的那次；若是记错了，请更正那一篇。")
    if arrival.make_up is not None and bool(arrival.make_up) != kept.derived.make_up:
        kept.change(make_up=bool(arrival.make_up))
    if arrival.replaces is not None and arrival.replaces < kept.number:
        kept.change(replaces=state.post(arrival.replaces).number, separate=False)
    elif arrival.separate and kept.derived.replaces:
        kept.change(replaces=None, separate=True)
    if arrival.complained:
        kept.change(due=repost_due(state, kept.kind, kept.round, arrival.complained))
    if not (detail := "；".join(differences(before, stated_facts(kept)))):
        return Submission(record_of(state, kept), True, (f"这篇已经记为{kept.label}，没有再记。", *notes))
    kept.change(given=False)
    changes = settle(state, f"更正{kept.label}：{detail}", {kept.number: Act("edited", detail, evidence)})
    said = f"这篇已经记为{kept.label}，现在作了更正。{detail}。"
    return Submission(record_of(state, kept), False, (said, *notes), corrected=True, changes=changes)


def _add(state: State, arrival: _Arrival, post: Post) -> KeptPost:
    named = None if arrival.replaces is None else named_predecessor(state, arrival.replaces, arrival.sender)
    if named and (
        post.round not in (None, named.round) or (post.kind and (post.kind == CHECK_IN) != named.is_check_in)
    ):
        message = f"这篇的轮次或帖类和它要取代的{named.label}不一样。"
        raise TextkitError("bad_value", message, "请核对编号，或指定轮次和帖类。")
    round = named.round if named else _round(state, arrival, post)
    replaced = named or (
        None if arrival.separate else likely_predecessor(state.standing(), post, None, round)
    )
    sender = arrival.sender or (replaced.sender if replaced else None)
    if post.kind == CHECK_IN and not (arrival.sender or named):
        raise TextkitError("bad_value", "报到帖要有马甲。", "请写明是谁的，或导入整个报到帖楼。")
    facts = PostFacts(
        received=arrival.received,
        from_forum=arrival.from_forum,
        overrides=Overrides.of(**arrival.overrides),
        presumed_round=round,
        replaces=arrival.replaces,
        separate=bool(arrival.separate),
        make_up=None if arrival.make_up is None else bool(arrival.make_up),
        due=repost_due(state, post.kind or KILL, round, arrival.complained),
    )
    kept = state.add_post(arrival.text, post, facts)
    kept.sender = sender
    return kept


def _round(state: State, arrival: _Arrival, post: Post) -> int:
    return round_of_post(state, post, arrival.sender, arrival.received, from_forum=arrival.from_forum)


def _place_notes(state: State, kept: KeptPost) -> Iterator[str]:
    if kept.derived.replaces and kept.facts.replaces is None:
        yield f"当作{state.post(kept.derived.replaces).label}的补交或改稿；若不是，请更正为另外一篇。"
    elif kept.round and kept.parts.round is None and not kept.derived.replaces:
        yield f"帖里没有写轮次，算作第 {kept.round} 轮。"
    if kept.derived.replaces and kept.status == "fail" and state.post(kept.derived.replaces).status == "pass":
        yield f"第 {kept.derived.replaces} 号帖原是通过的；要仍用那一篇，请撤回这一篇。"
    if kept.derived.replaced_by:
        yield f"第 {kept.derived.replaced_by} 号帖比这篇晚到，当作它的补交或改稿。"


def _sender_notes(state: State, kept: KeptPost) -> Iterator[str]:
    if kept.sender is None and not kept.from_forum:
        holder = state.codenames.get(kept.parts.codename or "")
        whose = f"；这个代号是{holder}的" if holder else ""
        yield f"没有写出帖者，查不了旧帖和代号是否本人的{whose}。"
