"""The end of a game: who wrote what, how the guesses did, and the posts going into a library."""

import re
from collections.abc import Mapping

from textkit.errors import TextkitError
from textkit.game import values
from textkit.game.results import Overview, Score, Scorecard, Unscored
from textkit.game.rulings.changes import settle
from textkit.game.settings import overview_of
from textkit.game.store.file import GameFile
from textkit.game.store.kept_post import KeptPost
from textkit.game.store.state import State, reading, writing
from textkit.text.han import han_count
from textkit.text.names import name_key


def reveal(game: GameFile, writers: Mapping[str, str] | None = None, *, partial: bool = False) -> Scorecard:
    """Make the writers known. No guess made afterwards is scored.

    `writers` gives a player for a codename or a post's number; the number wins, and a post that has a sender
    needs neither. A `partial` reveal, as by the 照妖镜, touches only the posts named, and the game goes on.
    """
    with writing(game) as state:
        named = _named(state, {} if writers is None else writers)
        if partial and not named:
            raise TextkitError("bad_value", "没有写要揭晓哪一篇。", "请写成 彩带=某某 或 12=某某。")
        if not named and not any(kept.writer or kept.sender for kept in _anonymous(state)):
            hint = "请写明各个代号是谁，如 彩带=某某；这一局没有结束。"
            raise TextkitError("nothing_to_reveal", "还不知道任何一篇帖是谁写的，没有可揭晓的。", hint)
        for number, writer in named.items():
            state.post(number).writer = writer
        if not partial:
            state.db.execute("UPDATE game SET revealed = 1")
        settle(state, f"揭晓第 {'、'.join(map(str, named))} 号帖" if partial else "终局揭晓")
        return _scorecard(state)


def unreveal(game: GameFile) -> Overview:
    """Take back the end of the game or, if it has not ended, the writers named so far."""
    with writing(game) as state:
        named = [kept for kept in state.posts.values() if kept.writer]
        if not (state.revealed or named):
            raise TextkitError("not_revealed", "这一局还没有揭晓。", "没有可撤销的。")
        for kept in [] if state.revealed else named:
            kept.writer = None
        state.db.execute("UPDATE game SET revealed = 0")
        settle(state, "撤销揭晓")
        return overview_of(state, secrets=False)


def scorecard(game: GameFile) -> Scorecard:
    with reading(game) as state:
        if not state.revealed and not any(kept.writer for kept in state.posts.values()):
            raise _not_revealed()
        return _scorecard(state)


def require_revealed(game: GameFile) -> None:
    with reading(game) as state:
        if not state.revealed:
            raise _not_revealed()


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
        posts = [
            k for k in _anonymous(state) if name_key(k.parts.codename or "", "") == name_key(written, "")
        ]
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
        if kept.is_check_in or not han_count(kept.parts.body) or not (kept.writer or state.revealed):
            continue
        if score := _score(state, kept):
            scores.append(score)
        else:
            unscored.append(
                Unscored(kept.number, kept.round, kept.ruling.public.codename, state.writer_of(kept))
            )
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
    if (writer := state.writer_of(kept)) is None or not rankings:
        return None
    first, last = rankings[min(rankings)], rankings[max(rankings)]
    ranked = [alias for alias, _, _ in first]
    return Score(
        number=kept.number,
        round=kept.round,
        codename=kept.ruling.public.codename,
        writer=writer,
        guessed=ranked[0],
        probability=first[0][1],
        rank=ranked.index(writer) + 1 if writer in ranked else None,
        candidates=len(ranked),
        in_shortlist=any(alias == writer and shortlisted for alias, _, shortlisted in first),
        last_guessed=last[0][0],
    )
