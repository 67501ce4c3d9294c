"""Ending a write: the rulings are worked out again, and what changed is reported and kept in the journal."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from textkit.game import values
from textkit.game.results import Decision, JournalEntry, RulingChange
from textkit.game.rulings.judging import overrule_is_outdated
from textkit.game.rulings.rework import Act, rework
from textkit.game.store.file import GameFile
from textkit.game.store.kept_post import KeptPost
from textkit.game.store.state import State, reading
from textkit.game.store.stored_json import pack, unpack
from textkit.storage import insert


@dataclass(frozen=True)
class Before:
    """How a post stood when the write began."""

    decision: Decision
    round: int
    replaced_by: int | None
    sample: bool
    doubted: dict[str, str]


def settle(state: State, event: str, acts: Mapping[int, Act] | None = None) -> tuple[RulingChange, ...]:
    """`event` says what was entered or corrected, and `acts` what of it was done to which post."""
    before = as_they_stand(state)
    rework(state, acts or {})
    return report(state, before, event)


def as_they_stand(state: State) -> dict[int, Before]:
    return {
        number: Before(kept.decision, kept.round, kept.derived.replaced_by, kept.sample, kept.derived.doubted)
        for number, kept in state.posts.items()
        if kept.history
    }


def report(state: State, before: Mapping[int, Before], event: str) -> tuple[RulingChange, ...]:
    changes = []
    for number, was in before.items():
        kept = state.posts[number]
        if said := "".join(_differences(kept, was, before)):
            public = number in state.published and kept.live
            changes.append(
                RulingChange(
                    number=number,
                    label=kept.label,
                    round=kept.round,
                    before=was.decision.status,
                    after=kept.status,
                    text=f"{kept.label}：{said}{'它已经公布过，请重新公布。' if public else ''}",
                    published=number in state.published,
                    overruled=kept.decision.overruled,
                )
            )
    log(state, event, tuple(changes))
    return tuple(changes)


def log(state: State, event: str, changes: tuple[RulingChange, ...] = ()) -> None:
    insert(state.db, "journal", entry=pack(JournalEntry(values.now(), event, changes)))


def journal(game: GameFile) -> tuple[JournalEntry, ...]:
    with reading(game) as state:
        rows = state.db.execute("SELECT entry FROM journal ORDER BY id")
        return tuple(unpack(JournalEntry, entry) for (entry,) in rows)


def _differences(kept: KeptPost, was: Before, before: Mapping[int, Before]) -> Iterator[str]:
    old, new, successor = was.decision, kept.decision, kept.derived.replaced_by
    if old.summary != new.summary:
        yield f"原为“{old.summary.rstrip('。')}”，现为“{new.summary.rstrip('。')}”。"
    elif old.remedy != new.remedy:
        yield f"处理改为：{new.remedy}"
    if not kept.live:
        return
    if was.round != kept.round:
        yield f"由第 {was.round} 轮改到第 {kept.round} 轮。"
    # That a new post replaces its draft is told with that post.
    if successor != was.replaced_by and (successor is None or successor in before):
        yield f"改由第 {successor} 号帖取代。" if successor else "不再被别的帖取代。"
    if was.sample != kept.sample:
        yield "改算旧帖的补交，不杀人。" if kept.sample else "不再算旧帖的补交。"
    if was.doubted != kept.derived.doubted and overrule_is_outdated(kept):
        yield f"改判仍然有效，但检查的结果已变为“{kept.ruling.summary.rstrip('。')}”，请确认或取消改判。"
