"""A round's rulings for the forum: looking them over, publishing them, and reading what was published."""

from collections.abc import Iterable
from dataclasses import replace

from textkit.game import values
from textkit.game.players.check_ins import without_check_in
from textkit.game.publishing.masking import Mask
from textkit.game.publishing.public import (
    announcement,
    in_public_order,
    is_announced,
    public_exits,
    public_rulings,
    text_is_public,
    unpublished,
)
from textkit.game.results import Announcement, Exit, Night, PostText, Sender, Texts
from textkit.game.rounds.choosing import round_to_publish
from textkit.game.rounds.progress import progress, published_rounds
from textkit.game.rounds.results import GameSchedule
from textkit.game.rounds.schedule import settled_schedule
from textkit.game.rulings.changes import log
from textkit.game.store.facts import Publication
from textkit.game.store.file import GameFile
from textkit.game.store.state import State, reading, still_out, writing
from textkit.game.store.stored_json import pack


def night(game: GameFile, round: int | None = None) -> Night:
    """A round as it was last published; by default the latest that was."""
    with reading(game) as state:
        round = max(published_rounds(state), default=0) if round is None else values.round_number(round, 0)
        posts = (told for _, told in public_rulings(state) if told.round == round)
        told = _night(state, round, posts, public_exits(state))
        return told if round in published_rounds(state) else replace(told, missing=())


def texts(game: GameFile, round: int | None = None) -> Texts:
    """The published posts that have passed, for the referee to put up; by default the latest round's."""
    with reading(game) as state:
        round = max(published_rounds(state), default=0) if round is None else values.round_number(round)
        mask, pending, posts = Mask(state), unpublished(state).get(round, []), []
        for kept, told in public_rulings(state):
            is_ready = kept.stands and kept.status == "pass" and kept.number not in pending
            if round and told.round == round and is_ready:
                title, accused = kept.parts.title, kept.ruling.public.accused
                names = told.codename, told.target, accused, title and mask.unsigned(title)
                posts.append(PostText(told.heading, told.kind, *names, mask.unsigned(kept.parts.body)))
        sent = sum(kept.round == round and not kept.is_check_in for kept in state.standing())
        return Texts(round, tuple(posts), sent - len(posts))


def preview(game: GameFile, round: int | None = None, *, reveal: bool = False) -> Night:
    """What `publish` would give. `reveal` adds the senders."""
    with reading(game) as state:
        round = _round(state, round)
        return replace(_as_it_stands(state, round, bool(reveal)), published=round not in unpublished(state))


def publish(game: GameFile, round: int | None = None, *, reveal: bool = False) -> Night:
    """Make a round's rulings public as they now stand. The senders that `reveal` adds are not remembered."""
    with reading(game) as state:
        # With nothing new, a file that is read-only will do.
        if (chosen := _round(state, round)) not in unpublished(state) and (
            state.keeper != "referee" or chosen in published_rounds(state)
        ):
            return _as_it_stands(state, chosen, bool(reveal))
    with writing(game) as state:
        chosen = _round(state, round)
        if chosen in unpublished(state) or chosen <= progress(state).current:
            publish_round(state, chosen)
            log(state, f"公布第 {chosen} 轮" if chosen else "公布报到")
        return _as_it_stands(state, chosen, bool(reveal))


def unpublish(game: GameFile, round: int) -> GameSchedule:
    """For a round published by mistake. Copies already given out are as they were."""
    round = values.round_number(round, 0)
    with writing(game) as state:
        _forget(state, round)
        state.change_round(round, published=False)
        return settled_schedule(state, f"撤销公布第 {round} 轮" if round else "撤销公布报到")


def publish_round(state: State, round: int) -> None:
    fresh = {}
    for kept in state.standing():
        if kept.round == round and state.needs_publishing(kept) and is_announced(state, kept):
            told = announcement(state, kept)
            shown = told.status == "pass" or text_is_public(state, kept)
            fresh[kept.number] = Publication(told, kept.decision, kept.body_key, shown)
    _forget(state, round)
    state.published.update(fresh)
    for number, publication in fresh.items():
        state.db.execute("INSERT OR REPLACE INTO published VALUES (?, ?)", [number, pack(publication)])
    state.change_round(round, published=True)


def _forget(state: State, round: int) -> None:
    for number in [n for n, old in state.published.items() if old.announcement.round == round]:
        state.db.execute("DELETE FROM published WHERE post = ?", [number])
        del state.published[number]


def _round(state: State, round: int | None) -> int:
    return round_to_publish(state) if round is None else values.round_number(round, 0)


def _as_it_stands(state: State, round: int, reveal: bool) -> Night:
    mask, posts = Mask(state), []
    for kept in in_public_order(k for k in state.standing() if k.round == round and is_announced(state, k)):
        told = mask.announcement(announcement(state, kept, with_shares=reveal))
        sender = Sender(kept.number, kept.sender or kept.writer, kept.received) if reveal else None
        posts.append(replace(told, sender=sender))
    return replace(_night(state, round, posts, state.exits), reveals_senders=reveal)


def _night(state: State, round: int, posts: Iterable[Announcement], exits: Iterable[Exit]) -> Night:
    gone = still_out(exits)
    return Night(
        title=Mask(state).real_names(state.title),
        round=round,
        night=state.night(round),
        posts=tuple(posts),
        missing=() if round else without_check_in(state)[0],
        exits=tuple(gone[alias] for alias in sorted(gone) if gone[alias].round == round),
        reveals_senders=False,
    )
