"""The exits that posts call for, and those that a correction has left without a cause."""

from collections.abc import Iterator

from textkit.game.results import Exit
from textkit.game.store.kept_post import KeptPost
from textkit.game.store.state import State
from textkit.referee.rules.kinds import SECTION_OF


def saves(kept: KeptPost) -> bool:
    """A 豪杰 either saves themselves, or takes another player along."""
    section = SECTION_OF[kept.kind]
    return section in ("rescue", "doctor") or (
        section == "hero" and (kept.parts.says_rescue or not kept.parts.target)
    )


def attacks(kept: KeptPost) -> bool:
    return SECTION_OF[kept.kind] not in ("identify", "check_in", "chase") and not saves(kept)


def kills(kept: KeptPost) -> bool:
    """Whether it is an attack that stands and has passed."""
    return attacks(kept) and kept.stands and kept.status == "pass" and not kept.sample


def is_void_as_old(kept: KeptPost) -> bool:
    return "old_post" in kept.decision.failed and kept.decision.penalty == "redo" and not kept.is_check_in


def aimed_at(state: State, kept: KeptPost) -> str | None:
    """Its target; for a make-up that kills nobody, the victim of the old post."""
    old = (draft for draft in state.drafts(kept) if kept.sample and is_void_as_old(draft))
    return state.target_of(next(old, kept))


def forfeits(state: State, kept: KeptPost) -> bool:
    """Whether its sender is out by the rules. Another post mends that only if the referee lets it pass."""
    judged = (kept,) if kept.status == "pass" else (kept, *state.drafts(kept))
    return not kept.is_check_in and any(post.decision.penalty == "out" for post in judged)


def swapped_with(state: State, kept: KeptPost) -> str | None:
    """The other party to a swap that the referee has found, where the codename tells."""
    holder = state.codenames.get(kept.parts.codename or "")
    return holder if "swap" in kept.decision.failed and holder != kept.sender else None


def implied_exits(state: State, kept: KeptPost) -> Iterator[Exit]:
    """Those that the referee may have recorded on account of the post as it stands."""
    if attacks(kept) and (target := aimed_at(state, kept)):
        yield Exit(target, kept.round, "killed")
    for alias in (kept.sender, swapped_with(state, kept)) if forfeits(state, kept) else ():
        if alias:
            yield Exit(alias, kept.round, "penalty")


def groundless_exits(state: State) -> dict[Exit, KeptPost]:
    """Each recorded exit that a post once called for and none does now, with that post."""
    once = {exit: kept for kept in state.posts.values() for exit in kept.derived.ever_implied}
    still = {exit for kept in state.standing() for exit in implied_exits(state, kept)}
    absent = {alias for (alias,) in state.db.execute("SELECT alias FROM exits WHERE source = 'count'")}
    recorded = (exit for exit in state.gone.values() if exit.alias not in absent)
    return {exit: once[exit] for exit in recorded if exit in once and exit not in still}
