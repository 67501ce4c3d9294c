"""`fengyun compare`: a post beside the sources that an accuser supplies."""

from pathlib import Path
from typing import Annotated

import typer

from textkit.cli.inputs import STDIN, JsonFlag, expand_wildcards, read_input, split_names, whole_numbers
from textkit.cli.library import any_unread, sources_named
from textkit.cli.output import BAD_INPUT, show, show_json, show_warning, write_file
from textkit.cli.sources import LibraryOption, ids_of_itself, opened
from textkit.errors import TextkitError
from textkit.operations.reuse import compare as compare_post
from textkit.report.reuse.page import comparison_html
from textkit.report.reuse.terminal import render_comparison
from textkit.report.reuse.words import skipped_lines
from textkit.reuse.sources.loading import shelve

app = typer.Typer()


@app.command()
def compare(
    post: Annotated[str, typer.Argument(metavar="帖子", help="要查的帖子；写 - 则从标准输入读。")],
    sources: Annotated[
        list[str] | None,
        typer.Argument(metavar="来源...", help="疑似被抄的文件、表格或文件夹（子文件夹名即作者）。"),
    ] = None,
    library: LibraryOption = None,
    author: Annotated[
        list[str] | None, typer.Option("--author", metavar="马甲", help="出帖者，可写几个；他的文章算旧帖。")
    ] = None,
    source_author: Annotated[
        str | None, typer.Option("--source-author", metavar="作者", help="没写作者的来源算谁的。")
    ] = None,
    date: Annotated[
        str | None, typer.Option("--date", metavar="日期", help="帖子的日期；晚于它的来源不计。")
    ] = None,
    strike: Annotated[
        list[str] | None, typer.Option("--strike", metavar="段号", help="不计入比例的雷同段落，如 2,5。")
    ] = None,
    whole: Annotated[bool, typer.Option("--whole", help="比对全文，不去掉帖头、标题和落款。")] = False,
    html: Annotated[Path | None, typer.Option("--html", metavar="文件", help="另存一份网页报告。")] = None,
    as_json: JsonFlag = False,
) -> None:
    """把帖子的正文和来源、文库、内置的古诗文逐段对照，算出雷同的比例。

    这里只量不判；要按规则裁定，用 fengyun check --against。
    """
    sources = sources or []
    if post == STDIN and STDIN in sources:
        raise TextkitError("bad_usage", "帖子和来源不能都从标准输入读。", "请把其中一个存成文件。")
    document, struck = read_input(post), whole_numbers(strike, "--strike")
    shelf, skipped = shelve(sources_named(sources, source_author))
    for line in skipped_lines(skipped):
        show_warning(line)
    paths = [Path(name) for name in expand_wildcards(sources) if name != STDIN]
    with opened(library) as archive:
        reuse = compare_post(
            document,
            sources=shelf,
            library=archive,
            author=split_names(author),
            date=date,
            exclude=ids_of_itself(post, paths),
            strike=struck,
            whole=whole,
        )
    if html:
        write_file(html, comparison_html(reuse, document.text, skipped))
    if as_json:
        show_json(reuse)
    else:
        show(render_comparison(reuse))
    if any_unread(sources, skipped):
        raise typer.Exit(BAD_INPUT)
