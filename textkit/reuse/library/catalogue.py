"""The rows of a library's database: its texts and their details."""

import sqlite3
from collections.abc import Iterable

from textkit.errors import TextkitError
from textkit.reuse.index.collection import digest_of, free_id, head_of
from textkit.reuse.library import people
from textkit.reuse.ownership import author_key, author_keys
from textkit.reuse.records import Added, AuthorCount, ListedText, Listing, Renamed, Skipped, Stats
from textkit.reuse.results import Source, TextKind
from textkit.reuse.spelling import any_spelling
from textkit.text.times import may_coincide

IDS_REPORTED = 100
TOP_AUTHORS = 10
OPENING = 40
_SOURCES = "SELECT id, author, text, title, date, link, kind FROM texts JOIN bodies USING (row)"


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
            values = (head.id, head.author, head.title, head.date, head.link, head.han, digest, item.kind)
            row = connection.execute(
                "INSERT INTO texts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", values
            ).lastrowid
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
        same_author = not author or not known_author or author_key(author) == author_key(known_author)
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
    return Source(*connection.execute(f"{_SOURCES} WHERE row = ?", (row,)).fetchone())


def every_source(connection: sqlite3.Connection) -> list[Source]:
    return [Source(*fields) for fields in connection.execute(f"{_SOURCES} ORDER BY row")]


def update(connection: sqlite3.Connection, row: int, source: Source) -> None:
    head = head_of(source, str(source.id))
    connection.execute(
        "UPDATE texts SET author = ?, title = ?, date = ?, link = ?, han = ?, digest = ? WHERE row = ?",
        (head.author, head.title, head.date, head.link, head.han, digest_of(source.text), row),
    )
    connection.execute("UPDATE bodies SET text = ? WHERE row = ?", (source.text, row))


def delete(connection: sqlite3.Connection, rows: list[int]) -> None:
    for table in ("texts", "bodies"):
        connection.executemany(f"DELETE FROM {table} WHERE row = ?", [(row,) for row in rows])


def rows_matching(
    connection: sqlite3.Connection, words: str, authors: frozenset[str], suffix: str | None
) -> list[int]:
    """Newest first. `words` are looked for in the details and the text, and as the name of the author."""
    wanted, conditions = any_spelling(words), ["1"]
    connection.create_function("mentions", -1, lambda *texts: any(map(wanted.search, filter(None, texts))))
    if authors:
        connection.create_function("wanted", 1, people.spellings_of(connection, authors, suffix).__contains__)
        conditions.append("wanted(author)")
    if words:
        named = people.spellings_of(connection, author_keys(words, suffix), suffix)
        connection.create_function("named", 1, named.__contains__)
        body = "SELECT text FROM bodies WHERE row = texts.row"
        conditions.append(f"(named(author) OR mentions(id, author, title, ({body})))")
    query = f"SELECT row FROM texts WHERE {' AND '.join(conditions)} ORDER BY row DESC"
    return [row for (row,) in connection.execute(query)]


def page(connection: sqlite3.Connection, rows: list[int], offset: int, limit: int) -> Listing:
    return Listing(len(rows), offset, tuple(_entry(connection, row) for row in rows[offset : offset + limit]))


def written_by(
    connection: sqlite3.Connection, spellings: Iterable[str], kind: TextKind | None, most_han: int | None
) -> list[Source]:
    """The latest first, and those without a date last, until there are `most_han` characters."""
    query = "SELECT coalesce(date, ''), row, han FROM texts WHERE author = ? AND kind = coalesce(?, kind)"
    found = [text for name in spellings for text in connection.execute(query, (name, kind))]
    sources, total = [], 0
    for _, row, han in sorted(found, reverse=True):
        if most_han is not None and total >= most_han:
            break
        sources.append(source_at(connection, row))
        total += han
    return sources


def _entry(connection: sqlite3.Connection, row: int) -> ListedText:
    query = (
        "SELECT id, author, title, date, link, han, substr(text, 1, 200) FROM texts JOIN bodies USING (row)"
    )
    identifier, author, title, date, link, han, start = connection.execute(
        f"{query} WHERE row = ?", (row,)
    ).fetchone()
    return ListedText(identifier, author, title, date, link, han, " ".join(start.split())[:OPENING])


def stats(connection: sqlite3.Connection, disk_bytes: int) -> Stats:
    texts, han, named, dated, first, last = connection.execute(
        "SELECT count(*), total(han), count(author), count(date), min(date), max(date) FROM texts"
    ).fetchone()
    authors = people.everyone(connection)
    top = tuple(AuthorCount(person.names[0], person.texts) for person in authors[:TOP_AUTHORS])
    return Stats(texts, int(han), len(authors), texts - named, texts - dated, first, last, top, disk_bytes)
