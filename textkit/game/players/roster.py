"""Who plays and who is out, and in the referee's game who they really are."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from textkit.errors import TextkitError
from textkit.game import values
from textkit.game.players.floors import claim_floors, set_spelling
from textkit.game.players.threads import settle_threads
from textkit.game.results import RosterChange, RosterRow
from textkit.game.store.file import GameFile
from textkit.game.store.state import State, writing
from textkit.ingest.limits import check_size
from textkit.ingest.tables.rows import Column, Row, Table, read_table
from textkit.storage import insert
from textkit.text.names import match_name, name_key, strip_suffix

MAX_PLAYERS = 300
COLUMNS = (
    Column(
        "alias",
        ("马甲", "马甲名", "游戏马甲", "玩家", "玩家马甲", "名字", "昵称", "name", "player"),
        required=True,
    ),
    Column("role", ("身份", "角色", "游戏身份")),
    Column("codename", ("代号", "杀手代号", "codenames")),
    Column("account", ("真身", "真身ID", "真名", "主号", "论坛ID", "账号", "帐号", "real_name", "accounts")),
)
_BLANK = re.compile(r"[-—－–/\\.。×]*|无|没有|暂无|未知|不详|#?n/a|null|none|nan", re.IGNORECASE)
_SEVERAL = re.compile("[、,，;；/／\n]")
_NO_PLAYER = re.compile(
    r"```\w*|(合计|总计|小计|共计|total)\s*[:：]?\s*\d*\s*人?|共\s*\d+\s*人", re.IGNORECASE
)
_LETTERS_AT_END = re.compile("[A-Za-z]+$")
_REFEREE_ROLES = ("裁判", "哨子", "勺子")

RosterLike = bytes | Sequence[str | RosterRow]


def import_roster(game: GameFile, roster: RosterLike) -> RosterChange:
    """Add players, and update those already in. Bytes are a list, CSV or xlsx. Blanks change nothing."""
    table = (
        read_table(roster, COLUMNS, plain_list="alias") if isinstance(roster, bytes) else _as_table(roster)
    )
    _check_table(table)
    with writing(game) as before:
        notes = list(_table_notes(before, table))
        seen: dict[str, Row] = {}
        for row in table.rows:
            try:
                notes += _take_row(State(before.db), row, seen)
            except TextkitError as error:
                raise TextkitError(
                    error.code, f"名单第 {row.line} 行：{error.message}", error.hint
                ) from error
        return _change(before, notes, "导入名单")


def set_player(
    game: GameFile,
    alias: str,
    *,
    role: str | None = None,
    codenames: Iterable[str] | None = None,
    accounts: Iterable[str] | None = None,
    rename: str | None = None,
    add: bool = False,
) -> RosterChange:
    """Change what is given. A codename or an account that was another player's passes to this one."""
    with writing(game) as state:
        player = _enrolled(state, alias) if add else state.player(alias)
        if (role, codenames, accounts) != (None, None, None):
            state.require_referee("记身份、代号的主人和真身")
        _set_identity(state, player, role, codenames, accounts)
        if rename is not None:
            new = _new_alias(state, rename)
            if match_name(new, state.roster, state.suffix) not in (None, player):
                raise TextkitError("bad_value", f"名单里已经有“{new}”。", "请换一个名字。")
            state.db.execute("UPDATE players SET alias = ? WHERE alias = ?", [new, player])
            _follow_rename(state, player, new)
        return _change(state, [f"“{player}”已改名。"] if rename else [], f"修改{player}的资料")


def _follow_rename(state: State, old: str, new: str) -> None:
    """The tables follow by themselves, but not the names inside a post's JSON."""
    for kept in state.posts.values():
        implied = kept.derived.ever_implied
        kept.derived.ever_implied = tuple(replace(e, alias=new) if e.alias == old else e for e in implied)
        kept.save()


def remove_player(game: GameFile, alias: str) -> RosterChange:
    """Only one who has left no trace: the others are marked out, or renamed."""
    with writing(game) as state:
        player = state.player(alias)
        traces = "SELECT alias FROM floors UNION SELECT alias FROM exits UNION SELECT alias FROM suspects"
        posters = "SELECT sender FROM posts UNION SELECT writer FROM posts UNION SELECT alias FROM notes"
        if state.db.execute(f"SELECT ? IN ({traces} UNION {posters})", [player]).fetchone()[0]:
            hint = "退赛请记为出局，名字写错请改名。"
            raise TextkitError("bad_value", f"“{player}”已经有发言或记录，不能除名。", hint)
        state.db.execute("DELETE FROM players WHERE alias = ?", [player])
        return _change(state, [f"“{player}”已除名。"], f"把{player}除名")


def read_as(game: GameFile, shown: str, alias: str | None) -> RosterChange:
    """Count the floors under a forum name as a player's, from now on and so far. None undoes that."""
    with writing(game) as state:
        set_spelling(state, shown, alias)
        said = f"论坛上的“{shown}”" + (f"算作{state.player(alias)}" if alias is not None else "不再算作玩家")
        return RosterChange((), (), len(state.roster), (f"{said}。",), settle_threads(state, said))


def _as_table(roster: Sequence[str | RosterRow]) -> Table:
    listed = isinstance(roster, Sequence) and not isinstance(roster, str)
    if not listed or not all(isinstance(item, str | RosterRow) for item in roster):
        raise TextkitError("bad_type", "名单应当是文件的内容，或一组马甲。", "请传入 bytes 或列表。")
    if not roster:
        raise TextkitError("bad_value", "名单是空的。", "请给出至少一个马甲。")
    rows = []
    for line, item in enumerate(roster, 1):
        row = RosterRow(item) if isinstance(item, str) else item
        cells = {
            "alias": values.name(row.alias, "马甲"),
            "role": values.remark(row.role or "", "身份"),
            "codename": "\n".join(values.names(row.codenames, "代号")),
            "account": "\n".join(values.names(row.accounts, "真身")),
        }
        rows.append(Row(line, cells))
    return Table(tuple(c.key for c in COLUMNS if any(row[c.key] for row in rows)), tuple(rows))


def _check_table(table: Table) -> None:
    check_size(len(table.rows), MAX_PLAYERS, "名单", "行")
    written = {name_key(row["alias"], "") for row in table.rows}
    # Read as a plain list, such a table would make players of its roles and real accounts.
    headed = any(
        name_key(name, "") in written for column in COLUMNS[1:] for name in (column.key, *column.names)
    )
    if written == {""} or (headed and table.columns == ("alias",)):
        raise TextkitError(
            "missing_column", "表格里没有马甲。", "请把马甲那一列的表头写成“马甲”，并填上名字。"
        )


def _table_notes(state: State, table: Table) -> Iterator[str]:
    if table.ignored:
        yield f"没有用到：{'、'.join(table.ignored)}。"
    if state.keeper != "referee" and table.columns != ("alias",):
        yield "这是玩家的游戏文件，只取了马甲一列。"
    endings = {_LETTERS_AT_END.search(strip_suffix(row["alias"], state.suffix)[-20:]) for row in table.rows}
    letters = {ending[0].upper() if ending else "" for ending in endings}
    if len(table.rows) > 2 and len(letters) == 1 and (shared := letters.pop()):
        yield f"马甲都以 {shared} 结尾；若这是后缀，请重新开局并写明后缀。"


def _take_row(state: State, row: Row, seen: dict[str, Row]) -> Iterator[str]:
    written = row["alias"]
    if not written or _NO_PLAYER.fullmatch(written):
        yield f"第 {row.line} 行没有马甲，已跳过。"
    elif row["role"] in _REFEREE_ROLES or match_name(written, state.referees, state.suffix):
        if not match_name(written, state.roster, state.suffix):
            state.db.execute(
                "INSERT OR IGNORE INTO referees VALUES (?)", [values.name(written, "裁判的论坛名")]
            )
        yield f"“{written}”是裁判，不算玩家。"
    elif (earlier := seen.setdefault(name_key(written, state.suffix), row)) is not row:
        if any(earlier[key] != row[key] for key in row.cells if key != "alias"):
            message = f"“{written}”在第 {earlier.line} 行已经有了，两处写的不一样。"
            raise TextkitError("bad_table", message, "请只留一行；几个代号或真身写在一格里，用顿号隔开。")
        yield f"“{written}”写了两遍，只算一人。"
    else:
        if re.search("[\n\t]", written):
            raise TextkitError("bad_table", "马甲那一格里有换行或制表符。", "请一格只写一个马甲。")
        player = _enrolled(state, written)
        if state.suffix and state.suffix in player:
            yield f"“{player}”的后缀不在末尾，请看看是不是多了别的字。"
        if state.keeper == "referee":
            codenames, accounts = (_cell_names(row[key]) for key in ("codename", "account"))
            _check_not_shared(state, row, [*seen.values()][:-1])
            role = None if _BLANK.fullmatch(row["role"]) else row["role"]
            _set_identity(state, player, role, codenames or None, accounts or None)


def _cell_names(cell: str) -> list[str]:
    names = [] if _BLANK.fullmatch(cell) else map(str.strip, _SEVERAL.split(cell))
    return [name for name in names if name]


def _check_not_shared(state: State, row: Row, earlier_rows: Iterable[Row]) -> None:
    for earlier in earlier_rows:
        for key, label in (("codename", "代号"), ("account", "真身")):
            for name in _cell_names(row[key]):
                if match_name(name, _cell_names(earlier[key]), ""):
                    message = f"{label}“{name}”在第 {earlier.line} 行已经给了别人。"
                    raise TextkitError("bad_table", message, f"一个{label}只能属于一个马甲。")


def _new_alias(state: State, written: str) -> str:
    written = values.name(written, "马甲")
    alias = match_name(written, [written], state.suffix) or ""
    if match_name(alias, [alias], state.suffix) != alias:
        raise TextkitError("bad_value", f"“{written}”的后缀写了两遍。", "请去掉一个。")
    if match_name(alias, state.referees, state.suffix):
        raise TextkitError("bad_value", f"“{written}”是裁判，不能又是玩家。", "请换一个名字。")
    return alias


def _enrolled(state: State, written: str) -> str:
    if known := match_name(values.name(written, "马甲"), state.roster, state.suffix):
        return known
    check_size(len(state.roster) + 1, MAX_PLAYERS, "玩家", "人")
    insert(state.db, "players", alias=(alias := _new_alias(state, written)))
    return alias


def _set_identity(
    state: State,
    player: str,
    role: str | None,
    codenames: Iterable[str] | None,
    accounts: Iterable[str] | None,
) -> None:
    if role is not None:
        written = values.remark(role, "身份", values.MAX_NAME_CHARACTERS)
        state.db.execute("UPDATE players SET role = ? WHERE alias = ?", [written or None, player])
    if codenames is not None:
        # A codename that loses its holder is still one of the game's.
        state.db.execute("UPDATE codenames SET holder = NULL WHERE holder = ?", [player])
        for name in values.names(codenames, "代号"):
            known = match_name(name, state.codenames, "") or name
            state.db.execute("INSERT OR REPLACE INTO codenames VALUES (?, ?)", [known, player])
    if accounts is not None:
        state.db.execute("DELETE FROM accounts WHERE holder = ?", [player])
        for name in values.names(accounts, "真身"):
            known = match_name(name, state.accounts, "") or name
            state.db.execute("INSERT OR REPLACE INTO accounts VALUES (?, ?)", [known, player])


def _change(before: State, notes: Iterable[str], event: str) -> RosterChange:
    after = State(before.db)
    claim_floors(after)

    def identity(state: State, alias: str) -> object:
        return state.roles[alias], state.codenames_of(alias), state.accounts_of(alias)

    added = tuple(alias for alias in after.roster if alias not in before.roles)
    stayed = (alias for alias in after.roster if alias in before.roles)
    updated = tuple(alias for alias in stayed if identity(before, alias) != identity(after, alias))
    return RosterChange(added, updated, len(after.roster), tuple(notes), settle_threads(after, event))
