"""A kept post as the referee is shown it: one verdict, its history, and what follows from it."""

from dataclasses import replace

from textkit.game import values
from textkit.game.posts.steps import on_naming, steps_for
from textkit.game.results import PostRecord, RulingChange
from textkit.game.rulings.judging import overrule_is_outdated
from textkit.game.store.file import GameFile
from textkit.game.store.kept_post import KeptPost
from textkit.game.store.state import State, reading
from textkit.referee.circumstances import governing_section
from textkit.referee.ruling import Ruling
from textkit.text.genre import CLASSICAL


def list_posts(game: GameFile, round: int | None = None) -> tuple[PostRecord, ...]:
    """Of one round, where 0 is the check-in; or of all rounds but that."""
    wanted = range(1, values.MAX_ROUND + 1) if round is None else [values.round_number(round, 0)]
    with reading(game) as state:
        return tuple(record_of(state, kept) for kept in state.posts.values() if kept.round in wanted)


def get_post(game: GameFile, number: int) -> PostRecord:
    with reading(game) as state:
        return record_of(state, state.post(number))


def record_of(state: State, kept: KeptPost, changes: tuple[RulingChange, ...] = ()) -> PostRecord:
    steps = tuple(steps_for(state, kept))
    return PostRecord(
        number=kept.number,
        kind=kept.kind,
        round=kept.round,
        sender=kept.sender,
        received=kept.received,
        from_forum=kept.from_forum,
        replaces=kept.derived.replaces,
        replaced_by=kept.derived.replaced_by,
        status=kept.status,
        ruling=_with_metre(state, kept),
        history=tuple(kept.history),
        text=kept.text,
        suggestions=(*(step.text for step in steps), *on_naming(state, kept)),
        summary=kept.decision.summary,
        remedy=kept.decision.remedy,
        overruled=kept.decision.overruled,
        overrule_outdated=kept.live and overrule_is_outdated(kept),
        sample=kept.sample,
        published=kept.live and state.is_public(kept),
        steps=steps,
        changes=changes,
    )


def _with_metre(state: State, kept: KeptPost) -> Ruling:
    """The scansion is not stored."""
    section = governing_section(state.rules, kept.kind, kept.round)[1]
    if section.metre is None or kept.parts.genre not in CLASSICAL or kept.facts.given:
        return kept.ruling
    from textkit.referee.metre import scan_body

    return replace(kept.ruling, metre=scan_body(kept.post, state.rules))
