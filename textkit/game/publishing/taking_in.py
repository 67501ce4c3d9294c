"""Bringing a player's file up to a newer copy from the referee. Their guesses, notes and imports stay."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from textkit.errors import TextkitError
from textkit.game.players.floors import FloorStore, claim_floors, kept_floors
from textkit.game.posts.resubmission import resembles
from textkit.game.results import Exit, TakenIn
from textkit.game.rounds.progress import progress
from textkit.game.rulings.changes import settle
from textkit.game.store.file import GameFile, game_in_memory
from textkit.game.store.kept_post import KeptPost
from textkit.game.store.state import State, writing
from textkit.ingest.document import Floor
from textkit.storage import insert
from textkit.text.names import match_name

_TAKEN_BACK = "裁判的新副本里没有这一篇"


def take_in(game: GameFile, content: bytes) -> TakenIn:
    if not isinstance(content, bytes):
        raise TextkitError("bad_type", "副本应当是文件的内容。", "请选裁判给的那个文件。")
    with game_in_memory(content) as db:
        copy = State(db)
        # Read now, so that damage is blamed on the file that has it.
        posts = [kept for kept in copy.posts.values() if kept.live and kept.ruling and kept.decision]
        floors = [floor for floor in kept_floors(copy) if floor.alias and not floor.edited_into]
        with writing(game) as state:
            _check(state, copy)
            notes = list(_take_players(state, copy))
            _take_settings(state, copy)
            exits = _take_exits(state, copy)
            thread = {
                f.id: Floor(alias=f.alias or "", time=f.time, edited=f.edited, text=f.text) for f in floors
            }
            store = FloorStore(state, ((floor.alias, floor) for floor in thread.values()))
            taken = {id: store.take(floor.alias, floor) for id, floor in thread.items()}
            _keep_only(state, taken.values())
            outcomes = _take_posts(state, copy, posts, {id: mine for id, (mine, _) in taken.items()})
            settle(state, "收下裁判的新副本")
            return TakenIn(
                rounds=tuple(sorted({kept.round for kept in posts} - {0})),
                added=outcomes.count("added"),
                updated=outcomes.count("updated"),
                withdrawn=outcomes.count("withdrawn"),
                floors=sum(outcome != "already_there" for _, outcome in taken.values()),
                exits=exits,
                notes=tuple(notes),
            )


def _check(state: State, copy: State) -> None:
    if state.keeper != "player":
        raise TextkitError("player_only", "这是裁判的游戏文件，不能收副本。", "请在玩家自己的文件里收。")
    if copy.keeper != "player":
        raise TextkitError(
            "not_a_copy", "这是裁判自己的文件，不是给玩家的副本。", "请不要打开它，让裁判另存一份副本。"
        )
    shared = sum(match_name(alias, copy.roster, copy.suffix) is not None for alias in state.roster)
    same = state.origin == copy.origin if state.origin and copy.origin else 2 * shared >= len(state.roster)
    if not same:
        raise TextkitError("other_game", "这份副本是另一局的。", "请核对文件，或把它当作新的一局打开。")
    if state.issued and copy.issued and copy.issued < state.issued:
        raise TextkitError("older_copy", "这份副本比已经收下的旧。", "什么也没有改；请向裁判要最新的。")


def _take_players(state: State, copy: State) -> Iterator[str]:
    mine = dict(state.db.execute("SELECT token, alias FROM players"))
    theirs = dict(copy.db.execute("SELECT token, alias FROM players ORDER BY rowid"))
    unmatched = [alias for token, alias in mine.items() if token not in theirs]
    known = {}
    for token, alias in theirs.items():
        if old := mine.get(token) or match_name(alias, unmatched, copy.suffix):
            known[token] = old
            unmatched = [other for other in unmatched if other != old]
    # By way of their tokens, since two players may have changed names with each other.
    renamed = {token: old for token, old in known.items() if old != theirs[token]}
    for token, old in known.items():
        alias = token if token in renamed else old
        state.db.execute("UPDATE players SET alias = ?, token = ? WHERE alias = ?", [alias, token, old])
    for token, alias in theirs.items():
        if state.db.execute(
            "SELECT 1 FROM players WHERE alias = ? AND token != ?", [alias, token]
        ).fetchone():
            raise TextkitError(
                "bad_value", f"副本里的“{alias}”和这里的不是同一人。", "请先给这里的那一位改名。"
            )
        if token in renamed:
            state.db.execute("UPDATE players SET alias = ? WHERE token = ?", [alias, token])
            yield f"{renamed[token]}改名为{alias}。"
        elif token not in known:
            insert(state.db, "players", alias=alias, token=token)
    if unmatched:
        yield f"副本的名单里没有{'、'.join(unmatched)}；这里仍然留着。"


def _take_settings(state: State, copy: State) -> None:
    state.db.execute(
        "UPDATE game SET title = ?, rules_name = ?, rules_source = ?, suffix = ?, origin = ?, issued = ?",
        [
            state.title or copy.title,
            copy.rules.name,
            copy.rules.source,
            copy.suffix,
            copy.origin or state.origin,
            copy.issued or state.issued,
        ],
    )
    for table, names in (("referees", copy.referees), ("codenames", copy.codenames)):
        state.db.executemany(f"INSERT OR IGNORE INTO {table} (name) VALUES (?)", [[name] for name in names])
    if copy.nights:
        state.db.execute("DELETE FROM nights")
    for round, night in copy.nights.items():
        insert(state.db, "nights", round=round, date=night.isoformat())
    for round in {*copy.rounds, *state.rounds}:
        facts = copy.round_facts(round)
        state.change_round(round, plan=facts.plan, opened=facts.opened, closed=facts.closed)
    state.reload()
    claim_floors(state)


def _keep_only(state: State, taken: Collection[tuple[int | None, str]]) -> None:
    """A floor from an earlier copy that this one lacks, as when a name was mapped wrongly, is nobody's."""
    copied = {id for (id,) in state.db.execute("SELECT id FROM floors WHERE copied")}
    gone = copied - {id for id, _ in taken}
    state.db.executemany("UPDATE floors SET alias = NULL, poster = '' WHERE id = ?", [[id] for id in gone])
    new = [[id] for id, outcome in taken if outcome != "already_there"]
    state.db.executemany("UPDATE floors SET copied = 1 WHERE id = ?", new)


def _take_exits(state: State, copy: State) -> tuple[Exit, ...]:
    """The copy is right up to its own round. What the player has entered since then stays."""
    latest = progress(copy).latest
    copied = {alias for (alias,) in state.db.execute("SELECT alias FROM exits WHERE source = 'copy'")}
    changes = [exit for alias, exit in copy.gone.items() if state.gone.get(alias) != exit]
    for alias, exit in state.gone.items():
        known_to_copy = exit.round <= latest if alias in copied else exit.round < latest
        if alias not in copy.gone and alias in copy.roles and known_to_copy:
            changes.append(Exit(alias, exit.round, None))
    for exit in changes:
        state.db.execute("DELETE FROM exits WHERE alias = ?", [exit.alias])
        if exit.cause:
            insert(state.db, "exits", alias=exit.alias, round=exit.round, cause=exit.cause, source="copy")
    return tuple(changes)


def _take_posts(state: State, copy: State, posts: list[KeptPost], floors: dict[int, int | None]) -> list[str]:
    tokens, latest = {kept.facts.token for kept in posts} - {None}, progress(copy).latest
    by_token = {kept.facts.token: kept for kept in state.posts.values() if kept.facts.token}
    # The player's own entries, and those from an earlier copy that this one no longer has.
    loose = [kept for kept in state.posts.values() if kept.live and kept.facts.token not in tokens]
    outcomes = []
    for theirs in posts:
        mine = by_token.get(theirs.facts.token or "") or next((k for k in loose if _is_same(k, theirs)), None)
        if mine is None:
            draft = next((k for k in loose if _is_draft(k, theirs)), None)
            mine = state.add_post(theirs.text, theirs.parts, theirs.facts)
            mine.change(replaces=draft.number if draft else None)
            loose = [kept for kept in loose if kept is not draft]
            outcomes.append("added")
        elif not mine.live or _said(mine) != _said(theirs):
            outcomes.append("updated")
        loose = [kept for kept in loose if kept is not mine]
        _overwrite(mine, theirs)
        mine.floor = floors.get(theirs.floor or 0) or mine.floor
    for kept in loose:
        if kept.facts.token and kept.stands and kept.round <= latest:
            kept.change(withdrawn=_TAKEN_BACK)
            outcomes.append("withdrawn")
    return outcomes


def _is_same(mine: KeptPost, theirs: KeptPost) -> bool:
    one_place = mine.sender == theirs.sender and (mine.round == theirs.round or not mine.parts.round)
    alike = mine.parts.body == theirs.parts.body or resembles(mine.parts.body, theirs.parts.body)
    return one_place and mine.is_check_in == theirs.is_check_in and alike


def _is_draft(mine: KeptPost, theirs: KeptPost) -> bool:
    one_hand = theirs.parts.codename is not None and mine.parts.codename == theirs.parts.codename
    return one_hand and mine.stands and mine.round == theirs.round


def _said(kept: KeptPost) -> object:
    return kept.parts.body, kept.parts.codename, kept.parts.target, kept.round, kept.decision.summary


def _overwrite(mine: KeptPost, theirs: KeptPost) -> None:
    mine.facts = replace(theirs.facts, replaces=mine.facts.replaces, pinned=True, given=True)
    mine.sender, mine.writer = theirs.sender, theirs.writer or mine.writer
    mine.set_text(theirs.text)
    mine.set_parts(theirs.post)
    mine.set_ruling(theirs.ruling)
    if not mine.history or replace(mine.decision, at=theirs.decision.at) != theirs.decision:
        mine.decide(theirs.decision)
