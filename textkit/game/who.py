"""Who wrote a round's posts. The guess sees no sender or codename's holder, even in the referee's game."""

from collections.abc import Iterable
from dataclasses import replace

from textkit.errors import TextkitError
from textkit.game import values
from textkit.game.players.known_text import known_text
from textkit.game.publishing.public import announcement, in_public_order, public_parts
from textkit.game.store.file import GameFile
from textkit.game.store.kept_post import KeptPost
from textkit.game.store.state import State, reading, time_text, writing
from textkit.guessing.advice import Turn
from textkit.guessing.hands import Exhibit
from textkit.guessing.ranking import Setting, rank
from textkit.guessing.results import Guesses, Hand
from textkit.referee.post.results import Post
from textkit.referee.rules.kinds import IDENTIFY
from textkit.storage import insert
from textkit.style.results import Attribution, Notice
from textkit.text.han import han_count
from textkit.text.names import match_name


def who(
    game: GameFile,
    *,
    round: int | None = None,
    exclude: Iterable[str] = (),
    shared: Iterable[str] = (),
    joint: bool = True,
    uses_left: int | None = None,
) -> Guesses:
    """Rank the players for each post of a round, and record the ranking for the scorecard.

    By default it is the last round with posts, and the players still alive in it; for a `round` that is
    named, those who were alive when it began. A codename's earlier posts are pooled with it, unless it is
    `shared`: written for by a survivor. `uses_left` are the 孤侠's.
    """
    with reading(game) as state:
        anonymous = [kept for kept in state.standing() if not kept.is_check_in and han_count(kept.post.body)]
        asked = max((k.round for k in anonymous), default=1) if round is None else values.round_number(round)
        posts = in_public_order(kept for kept in anonymous if kept.round == asked)
        if not posts:
            hint = "请先收帖，或记下论坛上贴出的帖。"
            raise TextkitError("no_posts", f"第 {asked} 轮还没有可猜的帖。", hint)
        orphaned = _in_use(state, values.names(shared, "代写的代号"))
        tonight = [
            Exhibit(_as_posted(state, kept), place, f"{kept.kind}{place}")
            for place, kept in enumerate(posts, 1)
        ]
        codenames = {each.post.codename for each in tonight if each.post.codename}
        pooled = codenames - orphaned
        earlier = (_as_posted(state, kept) for kept in in_public_order(anonymous) if kept.round < asked)
        pool = [
            Exhibit(post, place, earlier=True)
            for place, post in enumerate(earlier, len(tonight) + 1)
            if post.codename in pooled
        ]
        out = _not_there(state, asked, round is None)
        excluded = list(map(state.player, values.names(exclude, "排除的人")))
        known, turn, rules = known_text(state), _turn(state, asked, uses_left), state.rules
    setting = Setting(
        rules=rules,
        suffix=state.suffix,
        out=out,
        exclude=excluded,
        ignore=[*state.codenames, *rules.codenames],
        joint=joint,
        shared=codenames & orphaned,
        turn=turn,
    )
    guesses = rank([*tonight, *pool], known, setting)
    found: dict[str | None, Hand] = {
        hand.codename if hand.codename in pooled else hand.label: hand for hand in guesses.hands
    }
    ranked = {
        kept.number: found[each.post.codename if each.post.codename in pooled else each.label].attribution
        for kept, each in zip(posts, tonight, strict=True)
    }
    return _recorded(game, guesses, ranked)


def _as_posted(state: State, kept: KeptPost) -> Post:
    """The parts that the forum shows, without whatever else its sender wrote around them."""
    return public_parts(state, kept, announcement(state, kept))


def _not_there(state: State, round: int, as_of_now: bool) -> list[str]:
    if not as_of_now:
        return state.gone_before(round)
    return [alias for alias, exit in state.gone.items() if (exit.round, exit.cause) != (round, "killed")]


def _in_use(state: State, shared: list[str]) -> set[str]:
    in_use = {*state.codenames, *filter(None, (kept.post.codename for kept in state.posts.values()))}
    for name in shared:
        if not match_name(name, in_use, ""):
            raise TextkitError("bad_value", f"本局没有“{name}”这个代号。", "请核对代号的写法。")
    return {match_name(name, in_use, "") or name for name in shared}


def _turn(state: State, round: int, uses_left: int | None) -> Turn | None:
    rule = state.rules.identify
    if rule is None:
        return None if uses_left is None else Turn(round, uses_left)
    if uses_left is None:
        used = sum(kept.kind == IDENTIFY and kept.status != "fail" for kept in state.standing())
        uses_left = max((rule.uses or 1) - used, 0)
    return Turn(round, uses_left, rule.last_round or round)


def _recorded(game: GameFile, guesses: Guesses, ranked: dict[int, Attribution]) -> Guesses:
    try:
        with writing(game) as state:
            for number, attribution in ranked.items():
                if not state.revealed and state.post(number).writer is None:
                    _record(state, number, attribution)
    except TextkitError as error:
        if error.code != "read_only_game":
            raise
        notice = Notice("not_recorded", "游戏文件是只读的，这次的猜测没有记下，揭晓时不计分。")
        return replace(guesses, notices=(*guesses.notices, notice))
    return guesses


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
