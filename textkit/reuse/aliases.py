"""The names that belong to one person. Spelling is kept, and compared without script, case or width."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable

from textkit.errors import TextkitError
from textkit.reuse.records import Aliases
from textkit.reuse.standing import name_key


def declared(connection: sqlite3.Connection) -> Aliases:
    groups = defaultdict(list)
    for name, person in connection.execute("SELECT name, person FROM aliases ORDER BY rowid"):
        groups[person].append(name)
    return Aliases(tuple(map(tuple, groups.values())))


def with_aliases(connection: sqlite3.Connection, keys: frozenset[str]) -> frozenset[str]:
    groups = (set(map(name_key, group)) for group in declared(connection).groups)
    return keys.union(*(group for group in groups if group & keys))


def link(connection: sqlite3.Connection, names: list[str]) -> None:
    keys = frozenset(map(name_key, names))
    if len(keys) < 2:
        raise TextkitError("too_few_names", "至少要有两个不同的名字，才能记作同一个人。", "例如：阿青 青衫FY")
    groups = declared(connection).groups
    joined = [name for group in groups if keys & set(map(name_key, group)) for name in group]
    spellings = {name_key(name): name for name in reversed([*joined, *names])}
    others = [group for group in groups if group[0] not in joined]
    _store(
        connection, [*others, list(dict.fromkeys(spellings[name_key(name)] for name in [*joined, *names]))]
    )


def unlink(connection: sqlite3.Connection, names: list[str]) -> None:
    groups, keys = declared(connection).groups, set(map(name_key, names))
    known = {name_key(name) for group in groups for name in group}
    if unknown := [name for name in names if name_key(name) not in known]:
        raise TextkitError("no_such_alias", f"“{unknown[0]}”没有登记过别名。", "请先查看已登记的别名。")
    remaining = ([name for name in group if name_key(name) not in keys] for group in groups)
    _store(connection, [group for group in remaining if len(group) > 1])


def _store(connection: sqlite3.Connection, groups: Iterable[Iterable[str]]) -> None:
    connection.execute("DELETE FROM aliases")
    rows = ((name, person) for person, group in enumerate(groups) for name in group)
    connection.executemany("INSERT INTO aliases VALUES (?, ?)", rows)
