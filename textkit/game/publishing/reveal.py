"""The end of a game: who wrote what, how the guesses did, and the posts going into a library."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from textkit.errors import TextkitError
from textkit.game import values
from textkit.game.posts.judging import as_source, library_id
from textkit.game.publishing.night import public_codename
from textkit.game.results import Archived, Score, Scorecard, Unscored
from textkit.game.store.file import GameFile
from textkit.game.store.state import KeptPost, State, reading, writing
from textkit.text.han import han_count
from textkit.text.names import name_key

if TYPE_CHECKING:
    from textkit.reuse.library.library import Library


def reveal(game: GameFile, writers: Mapping[str, str] | None = None, *, partial: bool = False) -> Scorecard:
    """Make the writers known. No guess made afterwards is scored.

    `writers` gives a player for a codename or a post's number; the number wins, and a post that has a sender
    needs neither. A `partial` reveal, as by the 照妖镜, touches only the posts named, and the game goes on.
    """
    with writing(game) as state:
        named = _named(state, {} if writers is None else writers)
        if partial and not named:
            raise TextkitError("bad_value", "没有写要揭晓哪一篇。", "请写成 彩带=某某 或 12=某某。")
        for kept in _anonymous(state):
            writer = named.get(kept.number) or kept.writer or (None if partial else kept.sender)
            state.db.execute("UPDATE posts SET writer = ? WHERE number = ?", [writer, kept.number])
        if not partial:
            state.db.execute("UPDATE game SET revealed = 1")
        return _scorecard(State(state.db))


def scorecard(game: GameFile) -> Scorecard:
    with reading(game) as state:
        if not state.revealed and not any(kept.writer for kept in state.posts.values()):
            raise _not_revealed()
        return _scorecard(state)


def require_revealed(game: GameFile) -> None:
    with reading(game) as state:
        if not state.revealed:
            raise _not_revealed()


def archive(game: GameFile, library: "Library") -> Archived:
    """Put the posts that stand into a library, under each writer's real account where the game has it."""
    require_revealed(game)
    with reading(game) as state:
        posts = [kept for kept in state.standing() if han_count(kept.post.body)]
        honest = [kept for kept in posts if "plagiarism" not in kept.decision.failed]
        signed = {kept.number: alias for kept in honest if (alias := kept.writer or kept.sender)}
        sources = []
        for number, alias in signed.items():
            kept, author = state.post(number), (*state.accounts_of(alias), alias)[0]
            source = as_source(state, kept, author)
            sources.append(
                replace(source, id=library_id(state, kept), date=source.date or state.night(kept.round))
            )
    added = library.add(sources)
    by_alias = {alias for alias in signed.values() if not state.accounts_of(alias)}
    remarks = (
        (len(posts) - len(honest), "篇判为抄袭，没有入库。"),
        (len(honest) - len(signed), "篇还不知道是谁写的，没有入库；可再揭晓一次来补上。"),
        (len(by_alias), "位作者没有记真身，记在本局的马甲名下。"),
    )
    return Archived(
        added.added, added.duplicates, tuple(f"有 {count} {what}" for count, what in remarks if count)
    )


def _not_revealed() -> TextkitError:
    return TextkitError("not_revealed", "这一局还没有揭晓。", "终局后请先揭晓。")


def _anonymous(state: State) -> list[KeptPost]:
    return [kept for kept in state.posts.values() if not kept.is_check_in and kept.status != "withdrawn"]


def _named(state: State, writers: Mapping[str, str]) -> dict[int, str]:
    if not isinstance(writers, Mapping):
        raise TextkitError("bad_type", "揭晓的名单应当是“代号：马甲”的对照表。", "请传入字典。")
    by_codename: dict[int, str] = {}
    by_number: dict[int, str] = {}
    for key, alias in writers.items():
        written, writer = values.name(str(key), "代号"), state.player(alias)
        posts = [k for k in _anonymous(state) if name_key(k.post.codename or "", "") == name_key(written, "")]
        if posts:
            by_codename |= dict.fromkeys((kept.number for kept in posts), writer)
        elif re.fullmatch(r"\d{1,9}", written) and state.post(int(written)) in _anonymous(state):
            by_number[int(written)] = writer
        else:
            raise TextkitError("no_such_post", f"没有代号或编号是“{written}”的杀帖。", "请对照帖的列表。")
    named = by_codename | by_number
    for number, writer in named.items():
        if (sender := state.post(number).sender) not in (None, writer):
            hint = "有出帖者的帖不必再写作者；只揭晓一篇请写编号。"
            raise TextkitError("bad_value", f"第 {number} 号帖记的是{sender}交的，不是{writer}。", hint)
    return named


def _scorecard(state: State) -> Scorecard:
    scores, unscored = [], []
    for kept in state.standing():
        if kept.is_check_in or not han_count(kept.post.body) or not (kept.writer or state.revealed):
            continue
        if score := _score(state, kept):
            scores.append(score)
        else:
            unscored.append(Unscored(kept.number, kept.round, public_codename(state, kept), kept.writer))
    return Scorecard(
        scores=tuple(scores),
        unscored=tuple(unscored),
        right=sum(score.rank == 1 for score in scores),
        in_top_three=sum(score.rank in (1, 2, 3) for score in scores),
        in_shortlist=sum(score.in_shortlist for score in scores),
        right_at_last=sum(score.last_guessed == score.writer for score in scores),
        expected=sum(score.probability for score in scores),
        by_chance=sum(1 / score.candidates for score in scores if score.rank),
    )


def _score(state: State, kept: KeptPost) -> Score | None:
    """By the first guess, which hindsight cannot have steered. One made at a draft counts for its make-up."""
    numbers = [post.number for post in (kept, *state.drafts(kept))]
    rankings: dict[int, list[tuple[str, float, bool]]] = {}
    for guess, *suspect in state.db.execute(
        "SELECT guess, alias, probability, shortlisted FROM suspects JOIN guesses ON guess = id"
        f" WHERE post IN ({', '.join('?' * len(numbers))}) ORDER BY guess, rank",
        numbers,
    ):
        rankings.setdefault(guess, []).append(tuple(suspect))
    if kept.writer is None or not rankings:
        return None
    first, last = rankings[min(rankings)], rankings[max(rankings)]
    ranked = [alias for alias, _, _ in first]
    return Score(
        number=kept.number,
        round=kept.round,
        codename=public_codename(state, kept),
        writer=kept.writer,
        guessed=ranked[0],
        probability=first[0][1],
        rank=ranked.index(kept.writer) + 1 if kept.writer in ranked else None,
        candidates=len(ranked),
        in_shortlist=any(alias == kept.writer and shortlisted for alias, _, shortlisted in first),
        last_guessed=last[0][0],
    )
