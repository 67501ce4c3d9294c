"""The SQLite file of a library: its schema, its migrations, and what its failures mean to a user."""

import sqlite3
from pathlib import Path

from textkit.errors import TextkitError
from textkit.storage import Database, Format, Migration, Trouble, run_script

FILE_NAME = "library.sqlite3"
_KIND = "kind TEXT NOT NULL DEFAULT 'post'"
_SINCE_FORMAT_2 = """
CREATE INDEX texts_by_author ON texts (author);
CREATE TABLE notes (name TEXT PRIMARY KEY, text TEXT NOT NULL);
"""
# AUTOINCREMENT: a row number is never used twice, so the index can cover ranges of rows.
_SCHEMA = f"""
CREATE TABLE texts (row INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, author TEXT, title TEXT,
    date TEXT, link TEXT, han INTEGER NOT NULL, digest BLOB NOT NULL, {_KIND});
CREATE INDEX texts_by_digest ON texts (digest);
CREATE TABLE bodies (row INTEGER PRIMARY KEY, text TEXT NOT NULL);
CREATE TABLE aliases (name TEXT PRIMARY KEY, person INTEGER NOT NULL);
CREATE TABLE segments (file TEXT PRIMARY KEY, first_row INTEGER NOT NULL, last_row INTEGER NOT NULL,
    han INTEGER NOT NULL);
{_SINCE_FORMAT_2}"""


def _add_kinds_and_notes(connection: sqlite3.Connection) -> None:
    run_script(connection, f"ALTER TABLE texts ADD COLUMN {_KIND};{_SINCE_FORMAT_2}")


def _explain(trouble: Trouble, file: Path) -> TextkitError:
    folder = file.parent
    restore = f"请从备份恢复 {FILE_NAME}，或换一个文件夹重新导入。原文件没有被改动。"
    failures: dict[Trouble, TextkitError] = {
        "missing": TextkitError(
            "no_library", f"{folder} 不是文库。", "请核对路径；存入第一篇文章时会新建文库。"
        ),
        "foreign": TextkitError("no_library", f"{file} 不是风云的文库，或者已损坏。", restore),
        "newer": TextkitError(
            "newer_format",
            f"文库 {folder} 是更新版本的程序建的。",
            "请升级 fengyun-textkit；文库没有被改动。",
        ),
        "busy": TextkitError("library_busy", f"文库 {folder} 正被另一个程序写入。", "请等它结束后再试。"),
        "read_only": TextkitError(
            "cannot_open_library",
            f"无法打开文库 {folder}。",
            "文库是一个文件夹：请确认路径没写错、不是文件，而且有权在里面写入。",
        ),
        "disk": TextkitError(
            "disk_full",
            f"读写文库 {folder} 失败：磁盘已满或出了故障。",
            "文库保持原样，这一批没有存入。请腾出空间或检查磁盘后再试。",
        ),
        "damaged": TextkitError("library_damaged", f"文库 {folder} 的数据文件已损坏。", restore),
    }
    return failures[trouble]


FORMAT = Format(
    application_id=0x46594C42,  # FYLB
    schema=_SCHEMA,
    explain=_explain,
    migrations=(Migration("tell chat from posts, and keep notes", _add_kinds_and_notes),),
    # An import may take minutes, and searches go on meanwhile.
    patience=600.0,
    wal=True,
)


def open_database(folder: Path, *, create: bool) -> Database:
    """Refuses at once a file that is missing, not ours, or newer than we are."""
    database = Database(folder / FILE_NAME, FORMAT)
    if create:
        database.create()
    with database.reading():
        return database
