"""For the referee: whether a post is more like its sender or like a teammate. It never changes a ruling."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from textkit.errors import TextkitError
from textkit.game import values
from textkit.game.guessing.results import PostSign, TeamCheck
from textkit.game.guessing.who import latest_round, not_style, unsigned_posts
from textkit.game.players.known_text import known_text
from textkit.game.store.file import GameFile
from textkit.game.store.kept_post import KeptPost
from textkit.game.store.state import State, reading
from textkit.guessing.regulars import old_texts
from textkit.referee.rules.roles import team_of
from textkit.style.borrowing import KnownPassages
from textkit.style.examiner import Examiner
from textkit.style.teammates import sender_or_teammate

if TYPE_CHECKING:
    from textkit.reuse.library.library import Library


def team_check(
    game: GameFile,
    *,
    round: int | None = None,
    number: int | None = None,
    team: Iterable[str] = (),
    library: "Library | None" = None,
) -> TeamCheck:
    """One post, or those of a round. `team` stands in for the teammates that the roles give."""
    with reading(game) as state:
        state.require_referee("查代写")
        posts, named = _asked(state, round, number), list(map(state.player, values.names(team, "队友")))
        teams = {kept: _team(state, kept, named, alone=number is not None) for kept in posts}
        checked = {kept: (kept.sender, mates) for kept, mates in teams.items() if kept.sender and mates}
        notes = tuple(_unchecked([kept for kept in posts if kept not in checked]))
        if not checked:
            return TeamCheck(posts[0].round, (), notes)
        people = {alias for sender, mates in checked.values() for alias in (sender, *mates)}
        known = known_text(state)
        for alias, text in _more_text(state, people, posts[0].round, library):
            known[alias].append(text)
        suffixed = (alias + state.suffix for alias in state.roster if state.suffix)
        ignore = [*not_style(state), *suffixed, *(name for k in posts if (name := k.parts.codename))]
        bodies = {kept: kept.parts.body for kept in checked}
    examiner, signs = Examiner(known, [name for name in ignore if len(name) > 1]), []
    for kept, (sender, mates) in checked.items():
        sign = sender_or_teammate(examiner, [bodies[kept]], sender, mates)
        signs.append(
            PostSign(kept.number, kept.kind, kept.parts.codename, sender, tuple(mates), **vars(sign))
        )
    signs.sort(key=lambda each: (each.verdict != "teammate", each.number))
    return TeamCheck(posts[0].round, tuple(signs), notes)


def _asked(state: State, round: int | None, number: int | None) -> list[KeptPost]:
    posts = unsigned_posts(state)
    if number is None:
        asked = latest_round(state, posts, round)
        return [kept for kept in posts if kept.round == asked]
    if round is not None:
        raise TextkitError("bad_usage", "帖的编号和轮次只能给一样。", "请去掉其中一项。")
    if (kept := state.post(number)) not in posts:
        hint = "报到帖、没有正文的帖、已撤回或被取代的帖都不查。"
        raise TextkitError("bad_value", f"第 {number} 号帖不能查代写。", hint)
    return [kept]


def _team(state: State, kept: KeptPost, named: Sequence[str], *, alone: bool) -> list[str]:
    """In a whole round, the team that was named is only its own members'."""
    if named and (alone or kept.sender in named):
        return [alias for alias in named if alias != kept.sender]
    # Where no role was recorded, whoever sent a 杀帖 is among the killers.
    sides = {k.sender: side for k in state.standing() if (side := team_of(k.kind.removesuffix("帖")))}
    teams = {alias: team_of(role) if role else sides.get(alias) for alias, role in state.roles.items()}
    own = teams.get(kept.sender or "")
    return [alias for alias, team in teams.items() if own and team == own and alias != kept.sender]


def _unchecked(posts: Sequence[KeptPost]) -> Iterator[str]:
    for has_sender, why in ((False, "没有记出帖者"), (True, "看不出出帖者有队友；可以写明队友再查")):
        if numbers := sorted(kept.number for kept in posts if bool(kept.sender) == has_sender):
            yield f"没有查第 {'、'.join(map(str, numbers))} 号帖：{why}。"


def _more_text(
    state: State, people: set[str], round: int, library: "Library | None"
) -> Iterator[tuple[str, str]]:
    """What only the referee can put a name to: earlier rounds' posts, and old texts under real accounts.

    Tonight's other posts are left out, since a team often writes on one theme.
    """
    for kept in unsigned_posts(state):
        if kept.round < round and kept.sender in people and "plagiarism" not in kept.decision.failed:
            yield kept.sender or "", kept.parts.body
    if library is not None:
        in_play = KnownPassages({"": [kept.parts.body for kept in state.posts.values()]})
        for alias in sorted(people):
            if accounts := state.accounts_of(alias):
                yield from ((alias, text) for text in old_texts(library, accounts, in_play, state.suffix))
