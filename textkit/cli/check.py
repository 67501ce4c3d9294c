"""`fengyun check`."""

from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import RenderableType

from textkit.cli.inputs import (
    Files,
    ForumFlag,
    JsonFlag,
    RulesOption,
    UbbFlag,
    line_range,
    names_from,
    option,
    read_input,
    run_each,
    whole_numbers,
)
from textkit.cli.output import forum_markup, show, show_warning, write_file
from textkit.cli.sources import AgainstOption, LibraryOption, ids_of_itself, opened, sources_in
from textkit.errors import TextkitError
from textkit.operations import posts
from textkit.referee.rules.kinds import canonical_kind
from textkit.referee.rules.load import load_rules
from textkit.referee.ruling import Ruling
from textkit.report.forum_text import forum_text
from textkit.report.ruling.terminal import render_body_lines, render_ruling
from textkit.report.ruling.words import before_posting
from textkit.text.times import parse_date, parse_moment

app = typer.Typer()


@app.command()
def check(
    files: Files,
    rules: RulesOption = "standard",
    author: Annotated[str | None, option("--author", "马甲", "出帖者，用来分清抄袭和本人旧帖。")] = None,
    make_up: Annotated[
        bool, typer.Option("--make-up", help="这是迟交或补交的帖，按补交的字数要求。")
    ] = False,
    against: AgainstOption = None,
    library: LibraryOption = None,
    stored: Annotated[bool, typer.Option("--stored", help="这篇帖已经入库，不要和它自己比。")] = False,
    strike: Annotated[list[str] | None, option("--strike", "段号", "不计入比例的雷同段落，如 2,5。")] = None,
    roster: Annotated[
        list[str] | None, option("--roster", "名单", "在场玩家：名单文件，或 甲,乙,丙。")
    ] = None,
    codenames: Annotated[list[str] | None, option("--codenames", "名单", "本局的代号。")] = None,
    killers: Annotated[
        list[str] | None, option("--killers", "名单", "杀手的马甲，用于孤杀帖、杀头帖。")
    ] = None,
    real_names: Annotated[list[str] | None, option("--real-names", "名单", "不得出现的真身 ID。")] = None,
    suffix: Annotated[str | None, option("--suffix", "后缀", "马甲的后缀，不写则是 FY。")] = None,
    received: Annotated[
        str | None, option("--received", "时间", '收到的北京时间，如 "2026-03-09 20:15"。')
    ] = None,
    night: Annotated[str | None, option("--night", "日期", "本轮交帖的日期，不写则是收到的那天。")] = None,
    cipu: Annotated[Path | None, option("--cipu", "文件", "用自己的词谱。")] = None,
    kind: Annotated[str | None, option("--kind", "帖类", "指定帖类，如 杀帖、报到帖、仙草帖。")] = None,
    round: Annotated[int | None, option("--round", "轮次", "指定轮次。")] = None,
    codename: Annotated[str | None, option("--codename", "代号", "指定代号。")] = None,
    target: Annotated[str | None, option("--target", "马甲", "指定被帖者。")] = None,
    accused: Annotated[str | None, option("--accused", "马甲", "指定被指认的人。")] = None,
    title: Annotated[str | None, option("--title", "标题", "指定标题；写 --title= 表示没有标题。")] = None,
    genre: Annotated[str | None, option("--genre", "体裁", "指定体裁：文章、现代诗、诗、词。")] = None,
    body_lines: Annotated[
        str | None,
        option("--body-lines", "起-止", "指定正文是第几行到第几行，如 3-40；行号见 --show-body。"),
    ] = None,
    show_body: Annotated[bool, typer.Option("--show-body", help="逐行列出全文，标明哪些算作正文。")] = False,
    forum: ForumFlag = False,
    ubb: UbbFlag = False,
    reveal: Annotated[
        bool, typer.Option("--reveal", help="在论坛文字里公布 --author 给出的出帖者。")
    ] = False,
    html: Annotated[Path | None, option("--html", "文件", "另存一份网页报告，供裁判看。")] = None,
    as_json: JsonFlag = False,
) -> None:
    """验帖：查字数、抄袭、旧帖、格律、代号和被帖者，给出裁定和处理办法。"""
    markup = forum_markup(forum, ubb)
    if reveal and not (author and markup):
        raise TextkitError("bad_usage", "--reveal 要和 --author、--forum 一起用。", "请补上这两个选项。")
    settings: dict[str, Any] = {
        "rules": load_rules(rules),
        "kind": kind and canonical_kind(kind),
        "make_up": make_up,
        "author": author,
        "stored": stored,
        "strike": whole_numbers(strike, "--strike"),
        "roster": names_from(roster),
        "codenames": names_from(codenames),
        "killers": names_from(killers),
        "real_names": names_from(real_names),
        "suffix": suffix,
        "received": parse_moment(received, where="--received") if received else None,
        "night": parse_date(night, where="--night") if night else None,
        "cipu": cipu,
        "round": round,
        "codename": codename,
        "target": target,
        "accused": accused,
        "title": title,
        "genre": genre,
        "body_lines": line_range(body_lines),
    }
    if against:
        from textkit.reuse.index.collection import Shelf

        settings["against"] = Shelf(sources_in(against))

    def rule(name: str) -> Ruling:
        document = read_input(name)
        ruling = posts.check(document, exclude=ids_of_itself(name, against), **settings)
        if show_body and not (as_json or markup):
            show(render_body_lines(document.text, ruling.post), "")
        return ruling

    def render(ruling: Ruling) -> RenderableType:
        if markup:
            for warning in before_posting(ruling):
                show_warning(warning)
            return forum_text(ruling, markup, sender=author if reveal else None)
        return render_ruling(ruling)

    with opened(library) as settings["library"]:
        # A file's name may be its sender's, so forum text has no headings.
        batch = run_each(files, rule, render, as_json=as_json, headings=not markup)
    if html and batch.results:
        from textkit.report.ruling.page import ruling_page

        write_file(html, ruling_page(*batch.results))
    batch.exit(lambda ruling: ruling.status)
