"""The rows of a library's database: its texts, and the names that belong to one person."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable

from textkit.errors import TextkitError
from textkit.reuse.dates import may_coincide
from textkit.reuse.index.collection import digest_of, free_id, head_of
from textkit.reuse.index.syllables import any_spelling
from textkit.reuse.ownership import name_key
from textkit.reuse.records import Added, Aliases, AuthorCount, Entry, Listing, Renamed, Skipped, Stats
from textkit.reuse.results import Source

IDS_REPORTED = 100
TOP_AUTHORS = 10
OPENING = 40


def size(connection: sqlite3.Connection) -> int:
    return int(connection.execute("SELECT count(*) FROM texts").fetchone()[0])


def store(connection: sqlite3.Connection, items: Iterable[Source | Skipped]) -> Added:
    def is_taken(identifier: str) -> bool:
        return connection.execute("SELECT 1 FROM texts WHERE id = ?", (identifier,)).fetchone() is not None

    added = duplicates = 0
    ids, renamed, skipped = [], [], []
    for item in items:
        if isinstance(item, Skipped):
            skipped.append(item)
            continue
        head, digest = head_of(item, free_id(item, is_taken)), digest_of(item.text)
        if (twin := _twin(connection, digest, head.author, head.date)) is not None:
            duplicates += 1
            connection.execute(
                "UPDATE texts SET author = coalesce(author, ?), title = coalesce(title, ?),"
                " date = coalesce(date, ?), link = coalesce(link, ?) WHERE row = ?",
                (head.author, head.title, head.date, head.link, twin),
            )
        else:
            values = (head.id, head.author, head.title, head.date, head.link, head.han, digest)
            row = connection.execute("INSERT INTO texts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", values).lastrowid
            connection.execute("INSERT INTO bodies VALUES (?, ?)", (row, item.text))
            added += 1
            if added <= IDS_REPORTED:
                ids.append(head.id)
            if item.id not in (None, head.id):
                renamed.append(Renamed(str(item.id), head.id))
    return Added(added, duplicates, size(connection), tuple(ids), tuple(renamed), tuple(skipped))


def _twin(connection: sqlite3.Connection, digest: bytes, author: str | None, date: str | None) -> int | None:
    """The same text is a second entry only under another name or of another time: both bear on rulings."""
    query = "SELECT row, author, date FROM texts WHERE digest = ? ORDER BY author IS NULL, row"
    for row, known_author, known_date in connection.execute(query, (digest,)).fetchall():
        same_author = not author or not known_author or name_key(author) == name_key(known_author)
        if same_author and may_coincide(date, known_date):
            return int(row)
    return None


def row_of(connection: sqlite3.Connection, identifier: str) -> int:
    found = connection.execute("SELECT row FROM texts WHERE id = ?", (identifier,)).fetchone()
    if found is None:
        query = "SELECT id FROM texts WHERE instr(id, ?1) OR title = ?1 LIMIT 3"
        similar = "、".join(name for (name,) in connection.execute(query, (identifier,)))
        hint = f"是不是：{similar}？" if similar else "编号可以在文库的列表里查到。"
        raise TextkitError("no_such_text", f"文库里没有编号为“{identifier}”的篇目。", hint)
    return int(found[0])


def source_at(connection: sqlite3.Connection, row: int) -> Source:
    query = "SELECT id, author, text, title, date, link FROM texts JOIN bodies USING (row) WHERE row = ?"
    return Source(*connection.execute(query, (row,)).fetchone())


def delete(connection: sqlite3.Connection, rows: list[int]) -> None:
    for table in ("texts", "bodies"):
        connection.executemany(f"DELETE FROM {table} WHERE row = ?", [(row,) for row in rows])


def listing(
    connection: sqlite3.Connection, words: str, authors: frozenset[str], offset: int, limit: int
) -> Listing:
    """`words` are looked for in the details and the text, in either script."""
    wanted, conditions = any_spelling(words), ["1"]
    connection.create_function("by_author", 1, lambda name: name_key(name or "") in authors)
    connection.create_function("mentions", -1, lambda *texts: any(map(wanted.search, filter(None, texts))))
    if authors:
        conditions.append("by_author(author)")
    if words:
        conditions.append("mentions(id, author, title, (SELECT text FROM bodies WHERE row = texts.row))")
    query = f"SELECT row FROM texts WHERE {' AND '.join(conditions)} ORDER BY row DESC"
    rows = [row for (row,) in connection.execute(query)]
    return Listing(len(rows), offset, tuple(_entry(connection, row) for row in rows[offset : offset + limit]))


def _entry(connection: sqlite3.Connection, row: int) -> Entry:
    query = (
        "SELECT id, author, title, date, link, han, substr(text, 1, 200) FROM texts JOIN bodies USING (row)"
    )
    identifier, author, title, date, link, han, start = connection.execute(
        f"{query} WHERE row = ?", (row,)
    ).fetchone()
    return Entry(identifier, author, title, date, link, han, " ".join(start.split())[:OPENING])


def stats(connection: sqlite3.Connection, disk_bytes: int) -> Stats:
    texts, han, named, dated, first, last = connection.execute(
        "SELECT count(*), total(han), count(author), count(date), min(date), max(date) FROM texts"
    ).fetchone()
    query = "SELECT author, count(*) FROM texts WHERE author IS NOT NULL GROUP BY author"
    authors = Counter(dict(connection.execute(query).fetchall()))
    top = tuple(AuthorCount(*pair) for pair in authors.most_common(TOP_AUTHORS))
    return Stats(texts, int(han), len(authors), texts - named, texts - dated, first, last, top, disk_bytes)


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
