"""A search in the terminal."""

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from textkit.report.reuse.pairs import Pair, Pieces, side_by_side
from textkit.report.reuse.words import notes, share_lines
from textkit.report.terminal import literal
from textkit.reuse.results import Reuse


def render_comparison(reuse: Reuse) -> RenderableType:
    evidence = ["", passages(reuse)] if reuse.passages else []
    shares = (literal(line, "bold") for line in share_lines(reuse))
    return Group(*shares, *evidence, "", *map(literal, notes(reuse)))


def passages(reuse: Reuse) -> RenderableType:
    pairs = side_by_side(reuse)
    marks = (
        "；【】里是不同的字"
        if any(differs for pair in pairs for _, differs in pair.post + pair.source)
        else ""
    )
    return Group(literal(f"雷同段落（左为本帖，右为来源{marks}）", "bold"), *map(_table, pairs))


def _table(pair: Pair) -> Table:
    table = Table(box=box.SQUARE, expand=True, row_styles=["dim"] if pair.match.struck else None)
    origin = "\n".join(filter(None, [pair.origin, pair.match.link]))
    for heading in (pair.label, origin):
        table.add_column(literal(heading), ratio=1, overflow="fold", vertical="top")
    for post, source in pair.clauses:
        table.add_row(_marked(post, "{}", "underline"), _marked(source, "{}", "underline"))
    if not pair.clauses:
        table.add_row(_marked(pair.post, "【{}】", "bold red"), _marked(pair.source, "【{}】", "bold red"))
    return table


def _marked(pieces: Pieces, frame: str, style: str) -> Text:
    return Text.assemble(
        *(literal(frame.format(text), style) if marked else literal(text) for text, marked in pieces)
    )
