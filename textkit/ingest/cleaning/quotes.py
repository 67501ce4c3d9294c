"""Quoted replies. UBB marks where a quote ends; copied text does not, so the quoted floor is consulted."""

import re
from collections import defaultdict
from datetime import datetime
from itertools import pairwise

from textkit.ingest.cleaning.ledger import Ledger
from textkit.ingest.cleaning.markup import strip_ubb
from textkit.ingest.limits import MAX_NESTING, too_deep
from textkit.ingest.threads.lines import RELATIVE_TIME, Lines
from textkit.text.han import han_count
from textkit.text.spans import Span, Traced
from textkit.text.times import DATE_PATTERN, STAMP_PATTERN, find_time

_TAG = re.compile(r"\[(/?)quote(=[^\[\]\n]{0,200})?\]", re.IGNORECASE)
_WHEN = f"(?P<stamp>{STAMP_PATTERN}|{RELATIVE_TIME})"
_OPENINGS = tuple(
    re.compile(pattern)
    for pattern in (
        rf"(?:引用[:：] *)?以下是引用 *(?P<alias>.{{1,40}}?) *在 *"
        rf"(?P<stamp>{DATE_PATTERN}.{{0,16}}?) *的发言[:：]?(?P<rest>.*)",
        rf"(?:引用[:：] *)?(?P<alias>[^，。！？]{{1,30}}?) 发表于 {_WHEN}(?: *(?:static/|http)\S+)?",
        rf"(?:引用[:：] *)?原帖由 *(?P<alias>.{{1,40}}?) *于 *{_WHEN} *发表(?: *\S*back\.gif)?",
        rf"引用第 ?\d+ ?楼 *(?P<alias>.{{1,40}}?) *于 *{_WHEN} *发表的.*",
        rf"@(?P<alias>\S{{1,30}}) +(?:\d+楼 +)?{_WHEN}(?P<rest>.*)",
        rf"作者[:：](?P<alias>\S{{1,30}}) +(?:回复日期|提交日期|时间(?=.*:\d\d:))[:：] *"
        rf"{_WHEN}(?: +\d+ ?[#楼])?",
    )
)
_SIGN = re.compile("引用|[发發]表|@|作者[:：]")
_LABEL = re.compile("引用[:：]|QUOTE[:：]")
_RULE = re.compile(r"[-—=_－＝]{5,}")
_CUT_SHORT = re.compile(r"(?: ?\.{3,}|…+)$")
_LONGEST_QUOTE = 400
_WHOLE_POST = 200
_GUESSED = "有一处引用看不出在哪里结束，只去掉了它的第一行；请核对。"


class Sources:
    """The floors read so far, which a later one may quote."""

    def __init__(self) -> None:
        self._texts: defaultdict[tuple[str, datetime | None], list[str]] = defaultdict(list)

    def __bool__(self) -> bool:
        return bool(self._texts)

    def add(self, alias: str, time: datetime | None, *texts: str) -> None:
        self._texts[alias, time and time.replace(second=0)] += texts

    def of(self, alias: str, stamp: str) -> list[str]:
        time = find_time(stamp)
        # A quote gives the time in full even where its floor shows only "1 小时前".
        texts = self._texts.get((alias, time and time.replace(second=0))) or self._texts.get(
            (alias, None), []
        )
        return texts[-12:]


def _tagged_spans(text: str) -> list[Span]:
    spans: list[Span] = []
    opened: list[int] = []
    for tag in _TAG.finditer(text):
        if not tag[1]:
            opened.append(tag.start())
            if len(opened) > MAX_NESTING:
                raise too_deep("引用")
        elif opened:
            start = opened.pop()
            while spans and spans[-1].start > start:
                spans.pop()
            spans.append(Span(start, tag.end()))
    return spans


def take_tagged(text: Traced, ledger: Ledger, *, may_frame: bool) -> tuple[Traced, list[str]]:
    """With `may_frame`, a quote that names nobody and is nearly all there is only frames the post."""
    spans = _tagged_spans(text.text)
    quotes = [strip_ubb(Traced.of(span.of(text.text)), Ledger()).text.strip() for span in spans]
    if may_frame and spans and not any(re.search("引用|[发發]表", quote[:60]) for quote in quotes):
        inside, outside = sum(map(han_count, quotes)), han_count(text.without(spans).text)
        if not outside or inside >= max(_WHOLE_POST, 4 * outside):
            ledger.note("全文几乎都在引用框里，已当作正文；如果那是引用别人的话，请删去后重试。")
            return text, []
    return ledger.cut("quote", spans, text), quotes


def _squeezed(line: str) -> str:
    return "".join(line.split())


def _end_by_source(lines: Lines, start: int, source: str) -> int:
    """After the last line that repeats the source, in its order and with its blank lines."""
    theirs = [_squeezed(line) for line in source.split("\n", _LONGEST_QUOTE)]
    end, position, after_blank = start, None, False
    for number in range(start, min(len(lines), start + _LONGEST_QUOTE)):
        if not (line := _squeezed(lines.shown[number])):
            after_blank = True
            continue
        if position is None:
            stem = _CUT_SHORT.sub("", line[:_LONGEST_QUOTE]) or line
            position = next((n for n, their in enumerate(theirs) if stem in their), None)
            if position is None:
                break
        else:
            following = next((n for n in range(position + 1, len(theirs)) if theirs[n]), None)
            if following is None or (after_blank and following == position + 1):
                break
            if not theirs[following].startswith(_CUT_SHORT.sub("", line[:_LONGEST_QUOTE])):
                break
            position = following
        end, after_blank = number + 1, False
        if line != theirs[position] and line.endswith(("...", "…")):
            break
    return end


def _end_by_shape(lines: Lines, start: int, ledger: Ledger) -> int:
    """At a rule, after a line that was cut short, or at a blank line that more text follows."""
    filled = lines.filled(start, min(len(lines), start + 40))
    for number, following in pairwise(filled):
        if lines.fits(following, _RULE) or following > number + 1 or lines.shown[number].endswith("..."):
            return number + 1
    if len(filled) > 2:
        ledger.note(_GUESSED)
    return filled[0] + 1 if filled else start


def _quote_end(lines: Lines, at: int, opening: re.Match[str], sources: Sources, ledger: Ledger) -> int:
    start = at + 1
    is_tianya = lines.keys[at].startswith(("@", "作者"))
    may_be_byline = lines.keys[at].startswith("作者") and "回复日期" not in lines.keys[at] and not sources
    rule = (
        lines.first(_RULE, range(start, min(len(lines), start + 40)))
        if is_tianya and not may_be_byline
        else None
    )
    if rule is not None:
        return rule + 1
    texts = sources.of(lines.group(at, opening, "alias"), opening["stamp"])
    if is_tianya and not texts:
        return at  # As likely a byline, or a word to someone.
    end = max((_end_by_source(lines, start, text) for text in texts), default=start)
    if end == start and not opening.groupdict().get("rest", "").strip():
        end = _end_by_shape(lines, start, ledger)
    return end + 1 if end < len(lines) and lines.fits(end, _RULE) else end


def take_copied(text: Traced, sources: Sources, ledger: Ledger) -> tuple[Traced, list[str]]:
    if not _SIGN.search(text.text):
        return text, []
    lines = Lines(text)
    kept, quotes, done = [], [], 0
    for at, key in enumerate(lines.keys):
        openings = (pattern.fullmatch(key) for pattern in _OPENINGS)
        if at >= done and _SIGN.search(key) and (opening := next(filter(None, openings), None)):
            end = _quote_end(lines, at, opening, sources, ledger)
            if end == at:
                continue
            kept.append(lines.cut(done, at - 1 if at > done and lines.fits(at - 1, _LABEL) else at))
            quotes.append(lines.cut(at, end).text.strip())
            done = end
    ledger.add("quote", len(quotes))
    return Traced.joined([*kept, lines.cut(done, len(lines))]) if quotes else text, quotes
