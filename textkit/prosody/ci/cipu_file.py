"""A referee's own 词谱: plain text in the notation of forms.py, or JSON Lines. See docs/metre.md."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any

from textkit.errors import TextkitError
from textkit.ingest.document import Document
from textkit.prosody.ci.cipu import Cipu, induced_cipu
from textkit.prosody.ci.forms import Form, parse_form
from textkit.text.han import HAN_RUN

VERSION = 1
LONGEST_FORM = 300
CipuSource = str | PathLike[str] | Document | None
_SOURCE = "据自备词谱"
_HINT = "格式见 docs/metre.md，例如：十六字令：平A。中仄平平仄仄平A。平平仄，中仄仄平平A。"
_VERSION_ROW = re.compile(r"版本\s*[:：]?\s*(\d{1,6})")
_NOTATION = re.compile(r"(?:[平仄中](?:[A-Z]=?)?(?:、|[，。；？！,.;?!\s]*))+")

NamedForms = tuple[list[str], list[Form]]


def load_cipu(source: CipuSource) -> Cipu:
    """The induced 词谱, behind the referee's file if there is one."""
    if source is None:
        return induced_cipu()
    if isinstance(source, Document):
        return _of_document(source)
    if not isinstance(source, str | PathLike):
        raise TextkitError("bad_type", "cipu 应是词谱文件的路径。", "请对照文档检查参数。")
    path = Path(source)
    try:
        status = path.stat()
    except (OSError, ValueError) as error:
        raise TextkitError("bad_cipu", f"打不开词谱文件 {path}。", "请检查路径。") from error
    return _read(path.resolve(), status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=4)
def _read(path: Path, *_: int) -> Cipu:
    """The file's time and size are arguments so that an edited file is read again."""
    from textkit.ingest.reader import read

    return _of_document(read(path))


def _of_document(document: Document) -> Cipu:
    # Reading takes a leading # for a heading and drops it, which would bring a disabled line to life.
    if any(removal.kind == "markdown" for removal in document.removed):
        raise TextkitError("bad_cipu", "词谱文件里有 # 之类的 Markdown 记号。", "注释请用 // 开头。")
    return _parsed(document.text)


@lru_cache(maxsize=4)
def _parsed(text: str) -> Cipu:
    names: dict[str, list[str]] = {}
    forms: list[Form] = []
    for tune_names, tune_forms in _entries(text):
        names.setdefault(tune_names[0], []).extend(tune_names[1:])
        forms += tune_forms
    if not forms:
        raise TextkitError("bad_cipu", "词谱文件里一个词牌也没有。", _HINT)
    return induced_cipu().with_forms(forms, names)


def _entries(text: str) -> Iterator[NamedForms]:
    for number, row in enumerate(map(str.strip, text.splitlines()), 1):
        try:
            if (
                row
                and not row.startswith("//")
                and (entry := _from_json(row) if row[0] == "{" else _from_text(row))
            ):
                yield entry
        except ValueError as error:
            raise TextkitError("bad_cipu", f"词谱文件第 {number} 行有误：{error}。", _HINT) from error


def _check_version(version: object) -> None:
    if type(version) is not int or version < 1:
        raise ValueError("版本应是正整数")
    if version > VERSION:
        message = f"词谱文件是第 {version} 版格式，本程序只认到第 {VERSION} 版。"
        raise TextkitError("newer_format", message, "请升级 fengyun-textkit。")


def _from_text(row: str) -> NamedForms | None:
    if version := _VERSION_ROW.fullmatch(row):
        _check_version(int(version[1]))
        return None
    head, _, written = row.replace(":", "：").partition("：")
    names, written = HAN_RUN.findall(head), written.strip()
    if not names or not written:
        raise ValueError("应写成“词牌：平仄”")
    valid = _NOTATION.match(written)
    if (done := valid.end() if valid else 0) < len(written):
        raise ValueError(f"看不懂“{written[done : done + 5]}”，只能用平、仄、中、大写字母、= 和标点")
    form = parse_form(names[0], _SOURCE, written)
    if any(group[0] in form.repeats for group in form.rhymes):
        raise ValueError("一组韵脚的第一个不能是叠韵")
    return names, [_sized(form)]


def _from_json(row: str) -> NamedForms | None:
    try:
        record = json.loads(row)
    except (ValueError, RecursionError) as error:
        raise ValueError("不是完整的 JSON，一个词牌应写在一行里") from error
    _check_version(record.get("version", VERSION))
    if record.keys() == {"version"}:
        return None
    names, forms = _list(record, "names", str), _list(record, "forms", dict)
    if not names or not forms or not all(name.strip() for name in names):
        raise ValueError("names 和 forms 不能是空的")
    return names, [_json_form(names[0], form) for form in forms]


def _list(record: dict[str, Any], key: str, kind: type, default: object = None) -> list[Any]:
    value = record.get(key, default)
    if not isinstance(value, list) or not all(type(item) is kind for item in value):
        raise ValueError(f"缺少 {key}，或者它的类型不对")
    return value


def _json_form(tune: str, record: dict[str, Any]) -> Form:
    tones, book = record.get("tones"), record.get("book")
    if not isinstance(tones, str) or not re.fullmatch("[平仄中]+", tones):
        raise ValueError("tones 只能由平、仄、中组成")

    def places(values: list[Any], key: str) -> tuple[int, ...]:
        if not all(type(value) is int and abs(value) < len(tones) for value in values):
            raise ValueError(f"{key} 里的位置应是 0 到 {len(tones) - 1} 的整数")
        return tuple(sorted({abs(value) for value in values}))

    breaks = places(_list(record, "breaks", int), "breaks")
    pauses = places(_list(record, "pauses", int, []), "pauses")
    repeats = places(_list(record, "repeats", int, []), "repeats")
    rhymes = tuple(places(group, "rhyme_groups") for group in _list(record, "rhyme_groups", list) if group)
    if not set(repeats) <= {place for group in rhymes for place in group[1:]}:
        raise ValueError("repeats 里的位置应是某组韵脚里第一个之后的")
    ends = {place + 1 for place in (*breaks, len(tones) - 1)}
    # Books put 读 among their breaks, and a writer need not mark one.
    optional = {p + 1 for p in pauses} if "pauses" in record else _pauses_among(sorted(ends), rhymes)
    source = f"据自备词谱（{book}）" if isinstance(book, str) and book else _SOURCE
    kept = tuple(sorted(ends - optional | {len(tones)}))
    return _sized(Form(tune, source, tones, kept, tuple(sorted(optional - {len(tones)})), rhymes, repeats))


def _pauses_among(ends: list[int], rhymes: tuple[tuple[int, ...], ...]) -> set[int]:
    """A short unrhymed phrase that opens a sentence and leads into a longer one, as in 杨柳岸、晓风残月."""
    rhymed = {place + 1 for group in rhymes for place in group}
    triples = zip([0, *ends], ends, ends[1:], strict=False)
    return {end for start, end, after in triples if end not in rhymed and end - start <= 3 < after - end}


def _sized(form: Form) -> Form:
    if len(form.tones) > LONGEST_FORM:
        raise ValueError(f"一体不能超过 {LONGEST_FORM} 字")
    return form
