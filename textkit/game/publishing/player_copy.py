"""A game file for players. It is built in an empty database from public facts alone: copying the referee's
file and deleting from it would leave the secrets in its free pages.
"""

from dataclasses import replace

from textkit.game import values
from textkit.game.publishing.night import announcement, in_public_order, names_someone, public_player
from textkit.game.results import PlayerCopy
from textkit.game.settings import begin, set_night
from textkit.game.store.file import GameFile, game_in_memory
from textkit.game.store.state import KeptPost, State, reading
from textkit.referee.post.results import Post
from textkit.referee.ruling import Ruling, verdict_of
from textkit.storage import insert
from textkit.text.spans import Span, Traced


def player_copy(game: GameFile, *, through_round: int | None = None) -> PlayerCopy:
    """Posts that have not passed are left out, since they may never have been published."""
    last = values.MAX_ROUND if through_round is None else values.round_number(through_round, 0)
    with reading(game) as state, game_in_memory() as db:
        copy = begin(db, state.title, state.rules, state.suffix, "player")
        _copy_public_tables(state, copy, last)
        due = [kept for kept in state.standing() if kept.round <= last and kept.floor is None]
        posts = in_public_order(state, (kept for kept in due if kept.status == "pass" or kept.from_forum))
        in_thread = [kept for kept in state.posts.values() if kept.floor and kept.status != "withdrawn"]
        numbers: dict[int | None, int] = {}
        for kept in (*in_thread, *posts):
            numbers[kept.number] = _copy_post(state, copy, kept, replaces=numbers.get(kept.replaces))
        rounds = tuple(sorted({kept.round for kept in posts} - {0}))
        return PlayerCopy(rounds, len(posts), len(due) - len(posts), db.serialize())


def _copy_public_tables(state: State, copy: State, last_round: int) -> None:
    for table, column, names in (
        ("players", "alias", state.roster),
        ("referees", "name", state.referees),
        ("codenames", "name", state.codenames),
    ):
        for name in sorted(names):
            insert(copy.db, table, **{column: name})
    for round, night in state.nights.items():
        set_night(copy, round, night)
    for exit in sorted(state.gone.values(), key=lambda exit: (exit.round, exit.alias)):
        if exit.round <= last_round:
            insert(copy.db, "exits", alias=exit.alias, round=exit.round, cause=exit.cause)
    for row in state.db.execute("SELECT id, alias, time, edited, text, edited_into FROM floors ORDER BY id"):
        insert(copy.db, "floors", **dict(row))


def _copy_post(state: State, copy: State, kept: KeptPost, replaces: int | None) -> int:
    public, body = announcement(state, kept), kept.post.body
    title = kept.post.title
    post = Post(
        kind=kept.kind,
        round=kept.round or None,
        codename=public.codename,
        target=public.target,
        title=None if title and names_someone(state, title) else title,
        body=body,
        genre=kept.post.genre,
        targets=(public.target,) if public.target else (),
        accused=public_player(state, kept.post.accused),
        says_rescue=kept.post.says_rescue,
        body_spans=(Span(0, len(body)),),
        _traced_body=Traced.of(body),
    )
    shown = KeptPost(
        number=copy.next_number(),
        kind=kept.kind,
        round=kept.round,
        post=post,
        text=body,
        sender=public.alias,
        received=kept.received if kept.from_forum else None,
        from_forum=True,
        make_up=public.make_up,
        replaces=replaces,
        floor=kept.floor,
    )
    ruling = Ruling(
        status=verdict_of(public.findings),
        heading=public.heading,
        summary=public.summary,
        rules=kept.ruling.rules,
        kind=kept.kind,
        make_up=public.make_up,
        counts=kept.ruling.counts,
        findings=public.findings,
        notes=(),
        post=post,
    )
    reason = kept.decision.reason if kept.decision.announced else ""
    copy.add_post(shown, replace(kept.decision, at=values.now(), reason=reason), ruling)
    return shown.number
