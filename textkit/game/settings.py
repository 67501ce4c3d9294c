"""Starting a game, changing its settings, and seeing where it stands."""

import sqlite3
import uuid
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from datetime import date

from textkit.errors import TextkitError
from textkit.game import values
from textkit.game.publishing.masking import Mask
from textkit.game.publishing.public import public_exits, public_rulings
from textkit.game.results import KEEPER_LABELS, Identity, Keeper, Overview, Player, Spelling
from textkit.game.rounds.dates import set_night
from textkit.game.rounds.progress import progress, published_rounds
from textkit.game.rulings.changes import settle
from textkit.game.store.file import GameFile, PathLike, game_in_memory, save_new
from textkit.game.store.state import State, reading, still_out, writing
from textkit.referee.rules.load import RulesLike, load_rules
from textkit.referee.rules.schema import RuleSet
from textkit.storage import insert
from textkit.text.han import han_count
from textkit.text.names import DEFAULT_SUFFIX, match_name, name_key

MAX_TITLE_CHARACTERS = 100


def create_game(
    path: PathLike,
    *,
    title: str = "",
    rules: RulesLike = "standard",
    suffix: str = DEFAULT_SUFFIX,
    keeper: Keeper = "referee",
    referees: Iterable[str] = (),
    codenames: Iterable[str] = (),
    first_night: date | str | None = None,
) -> GameFile:
    """`referees` are the forum names under which the referee posts; `first_night` is round 1's date."""
    with game_in_memory() as db:
        state = begin(db, title, load_rules(rules), suffix, keeper)
        _set_referees(state, referees)
        _set_names(state, "codenames", values.names(codenames, "代号"))
        if first_night is not None:
            set_night(state, 1, values.day(first_night, "第一轮"))
        return save_new(path, db.serialize())


def begin(db: sqlite3.Connection, title: str, rules: RuleSet, suffix: str, keeper: Keeper) -> State:
    insert(
        db,
        "game",
        uid=uuid.uuid4().hex[:12],
        title=values.remark(title, "名称", MAX_TITLE_CHARACTERS),
        keeper=values.one_of(keeper, KEEPER_LABELS, "记录者"),
        rules_name=rules.name,
        rules_source=rules.source,
        suffix=values.remark(suffix, "后缀", values.MAX_NAME_CHARACTERS),
    )
    return State(db)


def configure(
    game: GameFile,
    *,
    title: str | None = None,
    rules: RulesLike | None = None,
    referees: Iterable[str] | None = None,
    codenames: Iterable[str] | None = None,
    accounts: Iterable[str] | None = None,
    night: date | str | None = None,
    round: int = 1,
) -> Overview:
    """Change what is given. A list replaces the old one, but for codenames and accounts that have a holder.

    `night` is the date on which `round`'s posts are due.
    """
    with writing(game) as state:
        if title is not None:
            state.db.execute(
                "UPDATE game SET title = ?", [values.remark(title, "名称", MAX_TITLE_CHARACTERS)]
            )
        if rules is not None:
            chosen = load_rules(rules)
            state.db.execute("UPDATE game SET rules_name = ?, rules_source = ?", [chosen.name, chosen.source])
        if referees is not None:
            _set_referees(state, referees)
        if codenames is not None:
            _set_names(state, "codenames", values.names(codenames, "代号"))
        if accounts is not None:
            state.require_referee("记真身")
            _set_names(state, "accounts", values.names(accounts, "真身"))
        if night is not None:
            set_night(state, values.round_number(round), values.day(night, "交帖日"))
        given = {
            "名称": title,
            "规则": rules,
            "裁判": referees,
            "代号表": codenames,
            "真身": accounts,
            "交帖日": night,
        }
        changes = settle(state, f"修改{'、'.join(k for k, v in given.items() if v is not None) or '设置'}")
        return replace(overview_of(state, secrets=False), changes=changes)


def overview(game: GameFile, *, secrets: bool = False, published_only: bool = False) -> Overview:
    with reading(game) as state:
        return overview_of(state, secrets and not published_only, published_only)


def _set_referees(state: State, referees: Iterable[str]) -> None:
    state.db.execute("DELETE FROM referees")
    for name in values.names(referees, "裁判的论坛名"):
        if match_name(name, state.roster, state.suffix):
            hint = "裁判代发的帖不能算作谁的文字；若是误入名单，请先除名。"
            raise TextkitError("bad_value", f"“{name}”在玩家名单里，不能又是裁判。", hint)
        insert(state.db, "referees", name=name)


def _set_names(state: State, table: str, names: list[str]) -> None:
    state.db.execute(f"DELETE FROM {table} WHERE holder IS NULL")
    held = {name_key(row["name"], "") for row in state.db.execute(f"SELECT name FROM {table}")}
    for name in names:
        if name_key(name, "") not in held:
            insert(state.db, table, name=name)


def overview_of(state: State, secrets: bool, published_only: bool = False) -> Overview:
    known: Counter[str] = Counter()
    for alias, text in state.db.execute("SELECT alias, text FROM floors WHERE edited_into IS NULL"):
        known[alias] += han_count(text)
    exits, now = (
        state.exits if secrets else public_exits(state, only_early=not published_only),
        progress(state),
    )
    gone, check_ins = still_out(exits), state.check_ins()
    verdicts = {alias: kept.status for alias, kept in check_ins.items()}
    if published_only:
        verdicts = {told.alias: told.status for _, told in public_rulings(state) if told.alias}
        check_ins = {alias: kept for alias, kept in check_ins.items() if state.is_public(kept)}
    known.update({alias: han_count(kept.parts.body) for alias, kept in check_ins.items() if not kept.floor})
    # A referee's roster often lists the killers first.
    players = (
        Player(
            alias,
            gone.get(alias),
            verdicts.get(alias),
            known[alias],
            Identity(state.roles[alias], state.codenames_of(alias), state.accounts_of(alias))
            if secrets
            else None,
        )
        for alias in (state.roster if secrets else sorted(state.roster))
    )
    return Overview(
        title=state.title if secrets else Mask(state).real_names(state.title),
        keeper=state.keeper,
        rules=state.rules.name,
        rules_title=state.rules.title,
        suffix=state.suffix,
        referees=state.referees,
        round=now.latest,
        night=state.night(max(now.latest, 1)),
        revealed=state.revealed,
        players=tuple(players),
        codenames=tuple(state.codenames),
        exits=tuple(exits),
        accounts=state.accounts_of(None) if secrets else (),
        open_rounds=now.open,
        published_rounds=tuple(sorted(published_rounds(state))),
        spellings=tuple(Spelling(*pair) for pair in state.spellings.items()) if secrets else (),
    )
