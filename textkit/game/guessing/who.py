"""Who wrote a round's posts. The guess sees no sender or codename's holder, even in the referee's game."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from textkit.errors import TextkitError
from textkit.game import values
from textkit.game.guessing.notes import amended, keep_notes, kept_notes
from textkit.game.guessing.results import GuessNotes
from textkit.game.players.known_text import known_text
from textkit.game.publishing.public import (
    announcement,
    in_public_order,
    public_exits,
    public_parts,
    text_is_public,
)
from textkit.game.results import Exit
from textkit.game.rounds.progress import progress
from textkit.game.store.file import GameFile
from textkit.game.store.kept_post import KeptPost
from textkit.game.store.state import State, reading, still_out, time_text, writing
from textkit.guessing.advice import Turn
from textkit.guessing.hands import Exhibit, codename_key
from textkit.guessing.ranking import Setting, rank
from textkit.guessing.regulars import hunches_in
from textkit.guessing.results import Guesses
from textkit.referee.rules.kinds import IDENTIFY
from textkit.storage import insert
from textkit.style.results import Attribution, Notice
from textkit.text.han import han_count

if TYPE_CHECKING:
    from textkit.reuse.library.library import Library


def who(
    game: GameFile,
    *,
    round: int | None = None,
    exclude: Iterable[str] = (),
    shared: Iterable[str] = (),
    hunches: Mapping[str, str] | None = None,
    forget: Iterable[str] = (),
    library: "Library | None" = None,
    joint: bool = True,
    uses_left: int | None = None,
) -> Guesses:
    """Rank the players for each post of a round, and record the ranking for the scorecard.

    By default it is the last round with posts, and the players still alive in it; for a `round` that is
    named, those who were alive when it began. A codename's earlier posts are pooled with it, unless it is
    `shared`: written for by a survivor. `uses_left` are the 孤侠's.
    """
    with reading(game) as state:
        before = kept_notes(state)
        notes = amended(state, forget=forget, exclude=exclude, shared=shared, hunches=hunches)
        asked, exhibits = _exhibits(state, round, notes)
        out = _not_there(public_exits(state), asked, round is None)
        codenames = {codename_key(each.post.codename) for each in exhibits.values()}
        known = known_text(state)
        # A hunch that was kept must not stop a guess once its library is gone; a new one is checked.
        usable = hunches_in(library, notes.hunches, state.suffix)
        heeded = {
            a: name for a, name in notes.hunches.items() if a in usable or before.hunches.get(a) != name
        }
        setting = Setting(
            rules=state.rules,
            suffix=state.suffix,
            out=out,
            secretly_out=set(_not_there(state.exits, asked, round is None)).difference(out),
            exclude=notes.exclude,
            ignore=not_style(state),
            joint=joint,
            shared=[name for name in notes.shared if codename_key(name) in codenames],
            library=library,
            hunches=heeded,
            turn=_turn(state, asked, uses_left),
        )
    guesses = rank(list(exhibits.values()), known, setting)
    # What the 照妖镜 has told is no guess, and earns no score.
    found = {
        place: hand.attribution for hand in guesses.hands if not hand.revealed for place in hand._numbers
    }
    ranked = {
        n: found[each.number] for n, each in exhibits.items() if each.number in found and not each.earlier
    }
    notices = (*_about_notes(notes, heeded), *_recorded(game, ranked, None if notes == before else notes))
    return replace(guesses, notices=(*guesses.notices, *notices))


def unsigned_posts(state: State) -> list[KeptPost]:
    return in_public_order(k for k in state.standing() if not k.is_check_in and han_count(k.parts.body))


def latest_round(state: State, posts: Iterable[KeptPost], round: int | None) -> int:
    """`round`, or else the last that has posts. One that came early does not move the game on."""
    rounds, now = {kept.round for kept in posts}, progress(state).current
    usual = max((each for each in rounds if each <= now), default=min(rounds, default=1))
    if (asked := usual if round is None else values.round_number(round)) not in rounds:
        raise TextkitError("no_posts", f"第 {asked} 轮还没有可猜的帖。", "请先收帖，或记下论坛上贴出的帖。")
    return asked


def not_style(state: State) -> list[str]:
    """Real accounts are among them, so that no quotation holds one."""
    return [*state.codenames, *state.rules.codenames, *(name for name in state.accounts if len(name) > 1)]


def _exhibits(state: State, round: int | None, notes: GuessNotes) -> tuple[int, dict[int, Exhibit]]:
    """The round, and by their numbers in the game its posts and the earlier ones that bear on them."""
    anonymous = unsigned_posts(state)
    asked = latest_round(state, anonymous, round)
    tonight = [kept for kept in anonymous if kept.round == asked]
    shown = {kept.number: _exhibit(state, kept, place, asked) for place, kept in enumerate(tonight, 1)}
    earlier = {kept: _exhibit(state, kept, 0, asked) for kept in anonymous if kept.round < asked}
    holders = {codename_key(each.post.codename): each.writer for each in earlier.values() if each.writer}
    apart = {"", *map(codename_key, notes.shared)}
    pooled = {codename_key(each.post.codename) for each in shown.values()} - apart - holders.keys()
    for kept, each in earlier.items():
        key = codename_key(each.post.codename)
        # A codename is its revealed holder's for as long as they are in the game.
        holder = None if key in apart else holders.get(key)
        writer = each.writer or (
            None if holder in _not_there(public_exits(state), kept.round, False) else holder
        )
        if (each.writer or not each.unpublished) and writer:
            shown[kept.number] = replace(each, number=len(shown) + 1, writer=writer)
        elif key in pooled:
            shown[kept.number] = replace(each, number=len(shown) + 1)
    return asked, shown


def _exhibit(state: State, kept: KeptPost, place: int, round: int) -> Exhibit:
    """The parts that the forum shows, without whatever else its sender wrote around them."""
    return Exhibit(
        public_parts(state, kept, announcement(state, kept)),
        place,
        f"{kept.kind}{place}",
        earlier=kept.round < round,
        # After the end every writer is known, and the only question left is what the style said.
        writer=None if state.revealed else kept.writer,
        unpublished=state.keeper == "referee" and not (state.revealed or text_is_public(state, kept)),
    )


def _not_there(exits: Iterable[Exit], round: int, as_of_now: bool) -> list[str]:
    gone = still_out(exits)
    if not as_of_now:
        return [alias for alias, exit in gone.items() if exit.round < round]
    return [alias for alias, exit in gone.items() if (exit.round, exit.cause) != (round, "killed")]


def _turn(state: State, round: int, uses_left: int | None) -> Turn | None:
    rule = state.rules.identify
    if rule is None:
        return None if uses_left is None else Turn(round, uses_left)
    if uses_left is None:
        used = sum(kept.kind == IDENTIFY and kept.status != "fail" for kept in state.standing())
        uses_left = max((rule.uses or 1) - used, 0)
    return Turn(round, uses_left, rule.last_round or round)


def _about_notes(notes: GuessNotes, heeded: Mapping[str, str]) -> Iterator[Notice]:
    if notes.shared:
        yield Notice("remembered", f"{'、'.join(notes.shared)}记作由别人代写，各帖分开看。")
    if idle := [alias for alias in notes.hunches if alias not in heeded]:
        why = "没有对照文库，或文库里没有那位常客"
        yield Notice("hunches", f"你对{'、'.join(idle)}的猜想这次没有用上：{why}。")


def _recorded(game: GameFile, ranked: dict[int, Attribution], notes: GuessNotes | None) -> list[Notice]:
    try:
        with writing(game) as state:
            if notes:
                keep_notes(state, notes)
            for number, attribution in ranked.items():
                if not state.revealed and state.post(number).writer is None:
                    _record(state, number, attribution)
    except TextkitError as error:
        if error.code != "read_only_game":
            raise
        lost = "这次的猜测和排除都没有记下" if notes else "这次的猜测没有记下"
        return [Notice("not_recorded", f"游戏文件是只读的，{lost}，揭晓时不计分。")]
    return []


def _record(state: State, number: int, attribution: Attribution) -> None:
    id = insert(state.db, "guesses", post=number, at=time_text(values.now()))
    for place, suspect in enumerate(attribution.ranking, 1):
        insert(
            state.db,
            "suspects",
            guess=id,
            rank=place,
            alias=state.player(suspect.author),
            probability=suspect.probability,
            shortlisted=suspect.author in attribution.shortlist,
        )
