"""Who is who in a library: the spellings of one alias, and the aliases declared to be one person's."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable

from textkit.errors import TextkitError
from textkit.reuse.ownership import author_key
from textkit.reuse.records import Aliases, Person
from textkit.text.names import name_key


def declared(connection: sqlite3.Connection, suffix: str | None = None) -> Aliases:
    """Names are stored as they were written, so groups that hold two spellings of one are joined here."""
    stored = defaultdict(list)
    for name, person in connection.execute("SELECT name, person FROM aliases ORDER BY rowid"):
        stored[person].append(name)
    return Aliases(_joined(stored.values(), suffix))


def _joined(groups: Iterable[Iterable[str]], suffix: str | None) -> tuple[tuple[str, ...], ...]:
    people: list[tuple[set[str], list[str]]] = []
    for group in map(list, groups):
        keys = {author_key(name, suffix) for name in group}
        same = [person for person in people if person[0] & keys]
        spellings: dict[str, str] = {}
        for name in (*(name for _, names in same for name in names), *group):
            spellings.setdefault(name_key(name, ""), name)
        people = [person for person in people if not person[0] & keys]
        people.append((keys.union(*(known for known, _ in same)), list(spellings.values())))
    return tuple(tuple(names) for _, names in people)


def with_aliases(connection: sqlite3.Connection, keys: frozenset[str], suffix: str | None) -> frozenset[str]:
    groups = ({author_key(name, suffix) for name in group} for group in declared(connection, suffix).groups)
    return keys.union(*(group for group in groups if group & keys))


def spellings_of(connection: sqlite3.Connection, keys: frozenset[str], suffix: str | None) -> set[str]:
    """Every name under which these people's texts are filed."""
    keys = with_aliases(connection, keys, suffix)
    authors = connection.execute("SELECT DISTINCT author FROM texts WHERE author IS NOT NULL")
    return {author for (author,) in authors if author_key(author, suffix) in keys}


def everyone(connection: sqlite3.Connection, suffix: str | None = None) -> tuple[Person, ...]:
    """Those with the most texts first."""
    groups = declared(connection, suffix).groups
    group_of = {author_key(name, suffix): group for group in groups for name in group}
    filed = defaultdict(list)
    for row in connection.execute(
        "SELECT author, count(*), total(kind = 'chat'), total(han), max(date) FROM texts"
        " WHERE author IS NOT NULL GROUP BY author ORDER BY count(*) DESC, author"
    ):
        key = author_key(row[0], suffix)
        filed[group_of.get(key, key)].append(row)
    people = []
    for who, rows in filed.items():
        authors, texts, chats, han, dates = zip(*rows, strict=True)
        names = tuple(dict.fromkeys([*authors, *(who if isinstance(who, tuple) else ())]))
        latest = max(filter(None, dates), default=None)
        people.append(Person(names, sum(texts), int(sum(chats)), int(sum(han)), latest))
    return tuple(sorted(people, key=lambda person: -person.texts))


def link(connection: sqlite3.Connection, names: list[str]) -> None:
    if len({name_key(name, "") for name in names}) < 2:
        raise TextkitError("too_few_names", "至少要有两个不同的名字，才能记作同一个人。", "例如：阿青 青衫FY")
    link_groups(connection, [names])


def link_groups(connection: sqlite3.Connection, groups: Iterable[Iterable[str]]) -> None:
    _store(connection, _joined([*declared(connection).groups, *groups], None))


def unlink(connection: sqlite3.Connection, names: list[str]) -> None:
    groups, keys = declared(connection).groups, set(map(author_key, names))
    known = {author_key(name) for group in groups for name in group}
    if unknown := [name for name in names if author_key(name) not in known]:
        raise TextkitError("no_such_alias", f"“{unknown[0]}”没有登记过别名。", "请先查看已登记的别名。")
    remaining = ([name for name in group if author_key(name) not in keys] for group in groups)
    _store(connection, [group for group in remaining if len(group) > 1])


def _store(connection: sqlite3.Connection, groups: Iterable[Iterable[str]]) -> None:
    connection.execute("DELETE FROM aliases")
    rows = ((name, person) for person, group in enumerate(groups) for name in group)
    connection.executemany("INSERT INTO aliases VALUES (?, ?)", rows)
