"""The metre of a text, which may hold several poems with titles, prefaces and notes."""

from types import UnionType

from textkit.errors import TextkitError
from textkit.ingest.document import Document
from textkit.prosody.cipu_file import CipuSource, load_cipu
from textkit.prosody.collection import distinct_poems, left_out, pieces_of
from textkit.prosody.poem import Scanner
from textkit.prosody.results import Metre, Poem
from textkit.prosody.settings import DEFAULT_SETTINGS, MetreSettings
from textkit.prosody.titles import NO_HEADING, named_tune
from textkit.text.han import HAN

MOST_CHARACTERS = 20_000


def check_metre(
    text: str | Document,
    *,
    tune: str | None = None,
    title: str | None = None,
    settings: MetreSettings = DEFAULT_SETTINGS,
    cipu: CipuSource = None,
) -> Metre:
    """Find the poems of a text and count their faults.

    `tune` names the tune of its 词. `title` is the text's title if that was split off; it may name a tune or
    claim a form. `cipu` is the path of a referee's own 词谱 file, or a Document that holds one.
    """
    text = text.text if isinstance(text, Document) else text
    _require(text, str, "text")
    _require(tune, str | None, "tune")
    _require(title, str | None, "title")
    _require(settings, MetreSettings, "settings")
    scanner = Scanner(settings, load_cipu(cipu))
    if not HAN.search(text):
        return Metre(None, "文中没有汉字，没有可核对的诗词。")
    if len(text) > MOST_CHARACTERS:
        return Metre(None, f"全文超过 {MOST_CHARACTERS} 字，没有核对；请把诗词分开来查。")
    heading = named_tune(tune, scanner.cipu) if tune and tune.strip() else NO_HEADING
    pieces = pieces_of(text, title, heading, scanner)
    poems = tuple(scansion.poem(own_title) for scansion, own_title in distinct_poems(pieces, scanner))
    if not poems:
        return Metre(None, "这不像诗词：不是齐整的五七言，也不合任何已收的词牌，没有核对格律。")
    reason = _reason(poems)
    return Metre(
        form=None if reason else "、".join(dict.fromkeys(poem.form for poem in poems if poem.form)),
        reason=reason,
        han=sum(poem.han for poem in poems),
        faults=tuple(mark for poem in poems for mark in poem.faults),
        doubts=tuple(mark for poem in poems for mark in poem.doubts),
        remarks=(*(mark for poem in poems for mark in poem.remarks), *left_out(pieces)),
        poems=poems,
    )


def _require(value: object, kind: type | UnionType, name: str) -> None:
    if not isinstance(value, kind):
        message = f"{name} 不能是 {type(value).__name__} 类型的值。"
        raise TextkitError("bad_type", message, "请对照文档检查参数。")


def _reason(poems: tuple[Poem, ...]) -> str | None:
    if len(poems) == 1:
        return poems[0].reason
    return "".join(f"第 {n} 首：{poem.reason}" for n, poem in enumerate(poems, 1) if poem.reason) or None
