"""fengyun metre"""

from pathlib import Path
from typing import Annotated

import typer

from textkit.cli.inputs import JsonFlag, RulesOption, expand_wildcards, run_batch
from textkit.cli.output import show, show_json, write_file
from textkit.errors import TextkitError
from textkit.ingest.document import Document
from textkit.operations.metre import look_up, scan
from textkit.prosody.ci.cipu_file import load_cipu
from textkit.prosody.results import Metre
from textkit.referee.metre import metre_rule, metre_status
from textkit.referee.rules.load import load_rules
from textkit.report.metre.page import metre_page
from textkit.report.metre.terminal import render_lookup, render_metre

app = typer.Typer()


@app.command()
def metre(
    files: Annotated[
        list[str] | None, typer.Argument(metavar="文件...", help="一个或多个文件；写 - 则从标准输入读。")
    ] = None,
    tune: Annotated[
        str | None, typer.Option("--tune", metavar="词牌", help="指定词牌；不写则从题目或文字里认。")
    ] = None,
    cipu: Annotated[
        Path | None, typer.Option("--cipu", metavar="文件", help="自备的词谱文件，其中的词牌以它为准。")
    ] = None,
    lookup: Annotated[
        str | None, typer.Option("--lookup", metavar="字", help="不查诗，查这些字的读音和韵部。")
    ] = None,
    rules: RulesOption = "poetry",
    html: Annotated[Path | None, typer.Option("--html", metavar="文件", help="把结果另存为网页。")] = None,
    as_json: JsonFlag = False,
) -> None:
    """查诗词格律：逐字标出平仄和韵部，说明每处出律和改法。

    诗依平水韵；词依词林正韵和从历代词作归纳的词谱。一个文件里可以有几首，可以带帖头、题目、小序和注释。
    有争议的几项是否算出律、允许几处，由 --rules 决定。
    出律超过允许的处数时退出码为 1；古风、曲、对联和认不出词牌的为 3。
    """
    if (lookup is None) == (not files):
        raise TextkitError("bad_usage", "请给出要查的文件，或者用 --lookup 查字，二选一。", _EXAMPLES)
    if lookup is not None:
        found = look_up(lookup)
        show_json(found) if as_json else show(render_lookup(found))
        return
    names = expand_wildcards(files or ())
    if html and len(names) > 1:
        raise TextkitError("bad_usage", "--html 一次只能存一个文件的结果。", "请逐个文件来查。")
    rule_set = load_rules(rules)
    rule = metre_rule(rule_set)
    # A bad 词谱 file is reported once, not against each poem.
    load_cipu(cipu)

    def work(document: Document) -> Metre:
        result = scan(document, rules=rule_set, tune=tune, cipu=cipu)
        if html:
            write_file(html, metre_page(result))
        return result

    run_batch(
        names,
        work,
        lambda result: render_metre(result, rule),
        as_json=as_json,
        status=lambda result: metre_status(result, rule),
    )


_EXAMPLES = "例如 fengyun metre 诗.txt，或 fengyun metre --lookup 看。"
