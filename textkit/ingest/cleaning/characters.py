"""What copying does to characters: odd line ends and spaces, invisible marks, radicals, anti-copy junk."""

import re
from functools import cache

from textkit.ingest.cleaning.ledger import Ledger
from textkit.resources import CORPORA
from textkit.text.han import INVISIBLE_CLASS
from textkit.text.spans import Span, Traced

_RETURN_BEFORE_FEED = re.compile(r"\r{1,2}(?=\n)")
_LINE_END = re.compile("[\r\x0b\x0c\x85\u2028\u2029]")
_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u205f]")
_GBK_SPACE = "\ue5e5"  # The bytes A3 A0, with which old GBK pages indent.
_INVISIBLE = re.compile(f"[{INVISIBLE_CLASS}\x1c-\x1f\ufffe\uffff]+")
_UNREADABLE = re.compile("\ufffd+")
# Chinese that was once read in the wrong encoding and saved so: as GBK, or as Western letters.
_GARBLED = re.compile("\ufffd|锟斤拷|\\A锘|鐨[勪勫勬勭]|锛[屼屽屾岀岃]|[\xa1-\xd6\xd8-\xf6]{12}|ï¼|ã€|çš„")
_RADICAL = re.compile("[\u2e80-\u2fdf]")
# Discuz writes 5 to 15 triples: one of ` -;`, a space, one of `?-~`. Browsers may merge a leading
# space with the next, or drop both at the start of a line.
_JUNK = re.compile(r"(?:[!-;] [?-~]| {1,2}[?-~]|^[?-~]){5,}", re.MULTILINE)
_JUNK_LEAD = re.compile(r"([!-;]) [?-~]")
_BLANK_START = re.compile(r"(?:[^\S\n]*+\n)*")


@cache
def _ideographs() -> dict[str, str]:
    lines = (CORPORA / "radicals.tsv").read_text(encoding="utf-8").splitlines()
    return {line[0]: line[2] for line in lines if not line.startswith("#")}


def _is_junk(run: str) -> bool:
    """Junk is random. A list such as `A, B, C, D, E` has its shape but not its variety."""
    leads = _JUNK_LEAD.findall(run)
    mostly_triples = 2 * 3 * len(leads) > len(run)
    return mostly_triples and len(set(leads)) >= 3 and not set(leads) <= set(",.;:!")


def _is_garbled(text: str) -> bool:
    """A row of one sign, such as ············, is only a rule."""
    return any(len(run) < 12 or len(set(run)) > 4 for run in _GARBLED.findall(text))


def without_radicals(text: str) -> str:
    """With the characters that a PDF's radicals stand for, one for one."""
    return _RADICAL.sub(lambda match: _ideographs().get(match[0], match[0]), text)


def _mend_radicals(text: Traced, ledger: Ledger) -> Traced:
    mended = without_radicals(text.text)
    if mended != text.text:
        ledger.add("radical", sum(radical in _ideographs() for radical in _RADICAL.findall(text.text)))
    return Traced(mended, text.origins)


def clean_characters(text: Traced, ledger: Ledger) -> Traced:
    text = text.sub(_RETURN_BEFORE_FEED, "")
    spaced = _ODD_SPACE.sub(" ", _LINE_END.sub("\n", text.text)).replace(_GBK_SPACE, "\u3000")
    text = Traced(spaced, text.origins)
    text = ledger.drop("invisible", _INVISIBLE, text)
    if _is_garbled(text.text):
        ledger.note("文中有乱码，原来的字已无法恢复，字数可能不准；请向对方要一份原稿。")
        text = ledger.drop("unreadable", _UNREADABLE, text)
    junk = [Span(*match.span()) for match in _JUNK.finditer(text.text) if _is_junk(match[0])]
    return _mend_radicals(ledger.cut("junk", junk, text), ledger)


def trimmed(text: Traced) -> Traced:
    """Without blank lines around it. The first line keeps its indent."""
    blank = _BLANK_START.match(text.text)
    return text.cut(blank.end() if blank else 0, len(text.text.rstrip()))
