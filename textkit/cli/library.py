"""`fengyun library`: the texts that posts are checked against."""

import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from textkit.cli.inputs import STDIN, JsonFlag, expand_wildcards, option, read_input, split_names
from textkit.cli.output import BAD_INPUT, console, show_json, show_text
from textkit.errors import TextkitError
from textkit.ingest.files import read_bytes
from textkit.ingest.limits import MAX_FILE_BYTES
from textkit.report.reuse import library as lines
from textkit.reuse.library.backup import LARGEST_BACKUP
from textkit.reuse.library.library import Library
from textkit.reuse.records import Added, Skipped
from textkit.reuse.results import Source
from textkit.reuse.sources.loading import load_sources, sources_from_bytes, with_details
from textkit.saving import save_new
from textkit.text.times import stamp

Result = TypeVar("Result")

app = typer.Typer(help="管理查重用的文库：一个文件夹，存着历届的帖子和别的文章。")

DEFAULT_FOLDER = Path("风云文库")
Folder = Annotated[Path, typer.Option("--library", metavar="文库", help="文库文件夹。")]
Identifier = Annotated[str, typer.Argument(metavar="编号", help="列表里方括号中的编号。")]


def _print(result: Result, render: Callable[[Result], list[str]], as_json: bool) -> None:
    if as_json:
        show_json(result)
    else:
        show_text("\n".join(render(result)))


def sources_named(names: list[str], author: str | None) -> Iterator[Source | Skipped]:
    """From the files and folders on a command line, and from standard input for `-`."""
    stored = load_sources([Path(name) for name in expand_wildcards(names) if name != STDIN], author=author)
    if STDIN not in names:
        return stored
    return chain(
        sources_from_bytes(sys.stdin.buffer.read(MAX_FILE_BYTES + 1), "标准输入", author=author), stored
    )


def any_unread(names: list[str], skipped: Iterable[Skipped]) -> bool:
    """An unreadable file is bad input when it was asked for by name; one in a folder is only reported."""
    files = {Path(name).name for name in expand_wildcards(names) if not Path(name).is_dir()}
    return any(item.name in files for item in skipped)


@app.command()
def add(
    paths: Annotated[
        list[str],
        typer.Argument(
            metavar="路径...", help="文件、文件夹（子文件夹名即作者）、表格，或 chinese-poetry 的压缩包。"
        ),
    ],
    library: Folder = DEFAULT_FOLDER,
    author: Annotated[
        str | None,
        typer.Option("--author", metavar="作者", help="没写作者的篇目算谁的；优先于子文件夹名。"),
    ] = None,
    date: Annotated[
        str | None, typer.Option("--date", metavar="日期", help="没写日期的篇目算哪天的。")
    ] = None,
    link: Annotated[str | None, typer.Option("--link", metavar="网址", help="没写链接的篇目的出处。")] = None,
    chat: Annotated[bool, typer.Option("--chat", help="这些是闲聊，不是作品；猜作者时分开看。")] = False,
    as_json: JsonFlag = False,
) -> None:
    """把文章存入文库；文库不存在就新建。

    表格可以是 CSV、xlsx 或 JSONL，要有“正文”一列，另可有编号、作者、标题、日期、链接。
    重复添加无妨。中途断电或按 Ctrl+C，文库保持这条命令之前的样子。
    """
    items = with_details(
        sources_named(paths, author), date=stamp(date), link=link, kind="chat" if chat else "post"
    )
    with Library(library) as opened:
        result = _add_with_progress(opened, items) if sys.stderr.isatty() else opened.add(items)
    _print(result, lines.added_lines, as_json)
    if not result.added + result.duplicates or any_unread(paths, result.skipped):
        raise typer.Exit(BAD_INPUT)


def _add_with_progress(library: Library, items: Iterable[Source | Skipped]) -> Added:
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = (
        TextColumn("{task.description}"),
        BarColumn(),
        TextColumn("{task.completed:,} 篇"),
        TimeElapsedColumn(),
    )
    with Progress(*columns, console=console(stderr=True), transient=True) as progress:
        task = progress.add_task("读入", total=None)

        def counted() -> Iterator[Source | Skipped]:
            for item in items:
                yield item
                progress.advance(task)

        def indexed(done: int, total: int) -> None:
            progress.update(task, description="建索引", completed=done, total=total)

        return library.add(counted(), progress=indexed)


@app.command("list")
def list_texts(
    library: Folder = DEFAULT_FOLDER,
    search: Annotated[
        str | None, typer.Option("--search", metavar="文字", help="只列编号、作者、标题或正文里有这些字的。")
    ] = None,
    author: Annotated[
        str | None, typer.Option("--author", metavar="作者", help="只列此人及其别名的。")
    ] = None,
    offset: Annotated[int, typer.Option("--offset", metavar="篇数", min=0, help="略过前面多少篇。")] = 0,
    limit: Annotated[int, typer.Option("--limit", metavar="篇数", min=0, help="最多列多少篇。")] = 20,
    as_json: JsonFlag = False,
) -> None:
    """列出文库里的篇目，新存入的在前。"""
    listing = Library(library, create=False).entries(query=search, author=author, offset=offset, limit=limit)
    _print(listing, lines.listing_lines, as_json)


@app.command()
def show(identifier: Identifier, library: Folder = DEFAULT_FOLDER, as_json: JsonFlag = False) -> None:
    """查看一篇的全文。"""
    _print(Library(library, create=False).get(identifier), lines.source_lines, as_json)


@app.command()
def edit(
    identifier: Identifier,
    author: Annotated[str | None, option("--author", "作者", "改成谁的。")] = None,
    title: Annotated[str | None, option("--title", "标题", "新的标题。")] = None,
    date: Annotated[str | None, option("--date", "日期", "新的日期。")] = None,
    link: Annotated[str | None, option("--link", "网址", "新的出处。")] = None,
    text: Annotated[str | None, option("--text", "文件", "新的正文所在的文件；写 - 则从标准输入读。")] = None,
    library: Folder = DEFAULT_FOLDER,
    as_json: JsonFlag = False,
) -> None:
    """修改一篇的作者、标题、日期、链接或正文。没写的不变；写成 --date= 这样则清空。"""
    if {author, title, date, link, text} == {None}:
        raise TextkitError("bad_usage", "没有说要改什么。", "例如加上 --author 阿青。")
    body = None if text is None else read_input(text).text
    with Library(library, create=False) as opened:
        source = opened.edit(identifier, author=author, title=title, date=date, link=link, text=body)
    _print(source, lines.edited_lines, as_json)


@app.command()
def backup(
    to: Annotated[Path, typer.Argument(metavar="新文件", help="如 文库.sqlite3；不会覆盖已有的文件。")],
    library: Folder = DEFAULT_FOLDER,
    as_json: JsonFlag = False,
) -> None:
    """把整个文库存成一个文件，网页版也能恢复它。别的程序正在用文库也可以。"""
    save_new(to, Library(library, create=False).backup())
    _print({"file": str(to)}, lambda _: [f"已备份到 {to}。"], as_json)


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(metavar="备份", help="library backup 或网页上存下的文件。")],
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="以备份为准：同一篇的作者、日期等两边不同时，用备份里的。")
    ] = False,
    library: Folder = DEFAULT_FOLDER,
    as_json: JsonFlag = False,
) -> None:
    """把备份并入文库；文库不存在就新建。库里原有的一篇也不删。"""
    content = read_bytes(file, LARGEST_BACKUP)
    with Library(library) as opened:
        _print(opened.restore(content, overwrite=overwrite), lines.added_lines, as_json)


@app.command()
def remove(
    identifiers: Annotated[list[str], typer.Argument(metavar="编号...", help="列表里方括号中的编号。")],
    library: Folder = DEFAULT_FOLDER,
    as_json: JsonFlag = False,
) -> None:
    """从文库里删除篇目；有一个编号不对，就一篇也不删。"""
    _print(Library(library, create=False).remove(identifiers), lines.removed_lines, as_json)


@app.command()
def stats(library: Folder = DEFAULT_FOLDER, as_json: JsonFlag = False) -> None:
    """统计文库的篇数、字数和作者。"""
    _print(Library(library, create=False).stats(), lines.stats_lines, as_json)


@app.command()
def alias(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="名字...", help="同一个人的几个名字；不写则列出已登记的。")
    ] = None,
    unlink: Annotated[bool, typer.Option("--unlink", help="撤销这些名字的登记。")] = False,
    library: Folder = DEFAULT_FOLDER,
    as_json: JsonFlag = False,
) -> None:
    """登记一个人的几个马甲，这样他用别的马甲发过的帖算旧帖，不算抄袭。"""
    opened = Library(library, create=False)
    change = opened.unlink_aliases if unlink else opened.link_aliases
    _print(change(split_names(names)) if names else opened.aliases(), lines.alias_lines, as_json)
