"""A library's index: segment files that the database lists, each covering a range of its rows.

A file is written in full under a new name before the transaction that lists it commits, and is never changed.
So a crash leaves at most a file that nothing lists, and no mapped file is replaced, which Windows forbids.
"""

import os
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

import numpy as np

from textkit.reuse.index import segment
from textkit.reuse.index.segment import DamagedSegmentError, Segment, build_segment, in_batches
from textkit.reuse.results import Head

Progress = Callable[[int, int], None]
_LAST_ROW = 2**62


class Snapshot:
    """The library as one transaction sees it."""

    def __init__(self, connection: sqlite3.Connection, segments: list[Segment]) -> None:
        self._connection = connection
        self.segments = segments

    def heads(self, rows: Iterable[int]) -> dict[int, Head]:
        marks = ",".join(map(str, map(int, rows)))
        query = f"SELECT row, id, author, title, date, link, han FROM texts WHERE row IN ({marks})"
        return {row: Head(*details) for row, *details in self._connection.execute(query)}

    def text(self, row: int) -> str:
        return str(self._connection.execute("SELECT text FROM bodies WHERE row = ?", (row,)).fetchone()[0])


class Index:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._mapped: dict[tuple[str, int, int], Segment] = {}

    def close(self) -> None:
        self._mapped = {}

    def snapshot(self, connection: sqlite3.Connection) -> Snapshot:
        mapped = dict(map(self._opened, _listed(connection)))
        self._mapped = mapped
        return Snapshot(connection, list(mapped.values()))

    def _opened(self, file: str) -> tuple[tuple[str, int, int], Segment]:
        path = self._folder / file
        try:
            status = path.stat()
            key = (file, status.st_size, status.st_mtime_ns)
            return key, self._mapped.get(key) or Segment(file, np.asarray(np.memmap(path, "<u4", "r")))
        except (OSError, ValueError) as error:
            raise DamagedSegmentError(file) from error

    def extend(self, connection: sqlite3.Connection, first_new: int, progress: Progress | None) -> None:
        """Index the rows from `first_new` on, along with small segments before them, lest those pile up."""
        (size,) = connection.execute("SELECT total(han) FROM texts WHERE row >= ?", (first_new,)).fetchone()
        latest = connection.execute(
            "SELECT file, first_row, han FROM segments ORDER BY first_row DESC"
        ).fetchall()
        for file, first_row, han in latest:
            if han > 2 * size or han + size > segment.SEGMENT_CHARACTERS:
                break
            connection.execute("DELETE FROM segments WHERE file = ?", (file,))
            first_new, size = first_row, size + han
        self._build(connection, first_new, _LAST_ROW, progress)

    def rebuild_rows(self, connection: sqlite3.Connection, rows: Iterable[int]) -> None:
        """Rebuild the segments that hold rows which have been changed or deleted."""
        query = "SELECT file FROM segments WHERE ? BETWEEN first_row AND last_row"
        self._rebuild(connection, {file for row in rows for (file,) in connection.execute(query, (row,))})

    def repair(self, connection: sqlite3.Connection, damaged: str) -> None:
        """Rebuild a segment, unless another process has done so, and any other that does not even open."""
        files = {damaged}
        for file in _listed(connection):
            try:
                self._opened(file)
            except DamagedSegmentError:
                files.add(file)
        self._rebuild(connection, files)

    def _rebuild(self, connection: sqlite3.Connection, files: set[str]) -> None:
        for file, first_row, last_row in connection.execute(
            "SELECT file, first_row, last_row FROM segments"
        ).fetchall():
            if file in files:
                connection.execute("DELETE FROM segments WHERE file = ?", (file,))
                self._build(connection, first_row, last_row, None)

    def _build(
        self, connection: sqlite3.Connection, first_row: int, last_row: int, progress: Progress | None
    ) -> None:
        self._folder.mkdir(exist_ok=True)
        query = "SELECT row, text FROM bodies WHERE row BETWEEN ? AND ? ORDER BY row"
        counting = "SELECT count(*) FROM texts WHERE row BETWEEN ? AND ?"
        done, total = 0, connection.execute(counting, (first_row, last_row)).fetchone()[0]
        for batch in in_batches(connection.execute(query, (first_row, last_row))):
            words, file = build_segment(batch), f"{uuid4().hex}.seg"
            with (self._folder / file).open("xb") as stream:
                stream.write(words.data)
                stream.flush()
                os.fsync(stream.fileno())
            values = (file, batch[0][0], batch[-1][0], Segment(file, words).han)
            connection.execute("INSERT INTO segments VALUES (?, ?, ?, ?)", values)
            done += len(batch)
            if progress:
                progress(done, total)

    def sweep(self, connection: sqlite3.Connection) -> None:
        """Delete unlisted files. Only the writer may, or it would take those of an import under way."""
        listed = set(_listed(connection))
        self._mapped = {key: mapped for key, mapped in self._mapped.items() if key[0] in listed}
        for path in self._folder.glob(f"{'[0-9a-f]' * 32}.seg"):
            if path.name not in listed:
                # On Windows a file that someone still maps stays until a later sweep.
                with suppress(OSError):
                    path.unlink()


def _listed(connection: sqlite3.Connection) -> list[str]:
    return [file for (file,) in connection.execute("SELECT file FROM segments ORDER BY first_row")]
