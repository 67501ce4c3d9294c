"""Counts, and what reading removed, as text."""

from textkit.ingest.document import FORMAT_LABELS, LAYOUT_LABELS, removed_line
from textkit.referee.counting import CountReport

_ENCODING_LABELS = {"gb18030": "GBK/GB18030", "cp950": "Big5", "big5hkscs": "Big5"}


def _figures(report: CountReport) -> list[str]:
    whole = f"全文：汉字 {report.han}，Word 式约 {report.word_style}（含标点）"
    if report.body is None:
        return [whole]
    body = f"正文：汉字 {report.body.han}，Word 式约 {report.body.word_style}"
    return [whole, f"{body}（不含帖头、标题、落款等，验帖按正文算）"]


def _reading(report: CountReport) -> list[str]:
    form = [FORMAT_LABELS.get(report.format, report.format)]
    if report.encoding:
        form.append(f"{_ENCODING_LABELS.get(report.encoding, report.encoding.upper())} 编码")
    if report.layout:
        form += [
            LAYOUT_LABELS[report.layout],
            f"共 {report.floors} {'条' if report.layout == 'qq' else '楼'}",
        ]
    return [line for line in (f"读作：{'，'.join(form)}", removed_line(report.removed)) if line]


def _notes(report: CountReport) -> list[str]:
    return [f"注意：{note}" for note in report.notes]


def count_parts(report: CountReport) -> tuple[list[str], list[str], list[str]]:
    """The figures, how the text was read, and any warnings."""
    return _figures(report), _reading(report), _notes(report)


def count_lines(report: CountReport) -> list[str]:
    return [line for lines in count_parts(report) for line in lines]
