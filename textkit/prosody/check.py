"""The metre of a text, which may hold several poems with titles, prefaces and notes."""

from collections.abc import Iterator
from dataclasses import replace
from types import UnionType

from textkit.errors import TextkitError
from textkit.ingest.cleaning.characters import without_radicals
from textkit.ingest.document import Document
from textkit.prosody.books.mandarin import modern_rhymes, modern_tones
from textkit.prosody.books.rhymes import entries
from textkit.prosody.ci.cipu import induced_cipu
from textkit.prosody.ci.cipu_file import CipuSource, load_cipu
from textkit.prosody.other_verse import is_couplet, qu_of_shape
from textkit.prosody.poem import Scanner
from textkit.prosody.results import Mark, Metre, Poem, Style
from textkit.prosody.scansion import Note, Scansion
from textkit.prosody.settings import DEFAULT_SETTINGS, MetreSettings
from textkit.prosody.shi.old_style import examine_old_style
from textkit.prosody.splitting.passages import Passage, cut_section, heading_for
from textkit.prosody.splitting.sections import sections
from textkit.prosody.splitting.titles import NO_HEADING, Heading, named_tune, read_title
from textkit.prosody.stand_ins import with_stand_ins
from textkit.prosody.verse import Verse
from textkit.text.fold import fold
from textkit.text.han import HAN
from textkit.text.labels import strip_book_note

# Faults that 新韵 may explain although their own character is not 入声.
_INDIRECT = ("出韵", "孤平", "失对", "失粘")


def passages_of(text: str, title: str | None, heading: Heading, scanner: Scanner) -> list[Passage]:
    """In order. Those that are no poem have no `scansion`."""
    heading = heading_for(title, heading, scanner)
    passages: list[Passage] = []
    for section in sections(text, scanner.cipu):
        for passage in cut_section(section, heading, scanner):
            passages.append(replace(passage, title=title) if title and not passage.title else passage)
            heading = passage.heading if passage.scansion else heading
    return [passage if _is_poem(passage, passages) else Passage(passage.verse) for passage in passages]


def _is_poem(passage: Passage, passages: list[Passage]) -> bool:
    """What fits no form is still a poem if it is cut like one, or is all there is under a poem's title."""
    if passage.scansion is None or passage.scansion.form:
        return passage.scansion is not None
    if passage.verse.usual_length in (5, 7) or _is_named(passage, passages):
        return True
    siblings = [other for other in passages if other.title == passage.title and other.scansion]
    checked = [other for other in siblings if other.scansion and other.scansion.form]
    if checked:
        return passage.verse.offsets[0] > checked[0].verse.offsets[0] and _rhymes(passage.verse)
    announced = (
        passage.heading.claim
        or passage.heading.firm
        or (passage.heading.tune and passage.verse.has_short_lines)
    )
    longest = passage is max(siblings, key=lambda other: len(other.verse))
    even = passage.verse.usual_length is not None and passage.verse.is_classical
    return bool(announced and longest) or even or _rhymes(passage.verse)


def _is_named(passage: Passage, passages: list[Passage]) -> bool:
    """By its title; or by its shape alone, if it is not a motto beside a poem that was checked."""
    if passage.heading.style:
        return True
    other = passage.scansion and passage.scansion.style in ("曲", "对联")
    checked = any(p.scansion and p.scansion.form and p.title == passage.title for p in passages)
    return bool(other and not checked and (passage.verse.has_short_lines or len(passages) == 1))


def _misfit(passages: list[Passage]) -> float:
    """How much of a text has the wrong shape. Wrong tones say nothing of what a sign stands for."""
    found = 0.0
    for passage in passages:
        scansion = passage.scansion
        if scansion and scansion.form:
            found += sum(note.kind in ("字数", "句读", "别体") for note in scansion.notes)
            # A 七绝 with one line cut in two has the shape of 渔歌子.
            found += 0.5 * (scansion.genre == "ci" and not passage.heading.tune)
        else:
            found += 3 if scansion and len(set(scansion.verse.lengths)) == 1 else 6
    return found


def _rhymes(verse: Verse) -> bool:
    """Short lines in the classical language, a third of which echo one of the two before."""
    sounds = [{entry.part for entry in entries(verse.characters[end - 1])} for end in verse.ends]
    echoes = sum(any(sound & other for other in sounds[max(0, n - 2) : n]) for n, sound in enumerate(sounds))
    return verse.has_short_lines and verse.is_classical and len(sounds) >= 4 and 3 * echoes >= len(sounds)


def distinct_poems(passages: list[Passage], scanner: Scanner) -> Iterator[tuple[Scansion, str | None]]:
    """With their titles. A poem written out again, backwards or not, counts once."""
    first: dict[str, tuple[Scansion, str | None]] = {}
    for passage in passages:
        if scansion := passage.scansion:
            key = fold(scansion.verse.characters) if len(passages) > 1 else ""
            if key in first:
                first[key][0].notes.append(Note(None, "remark", "重出", "这一首写了不止一遍，只算一遍。"))
            elif key[::-1] in first:
                first[key[::-1]][0].palindrome = True
            else:
                scansion.palindrome |= passage.heading.palindrome
                first[key] = scansion, passage.title
    for scansion, title in first.values():
        if scansion.palindrome:
            scansion.notes.append(_reverse_reading(scansion, scanner))
        if scansion.style == "古风":
            examine_old_style(scansion)
        if _is_clean_in_mandarin(scansion):
            message = "按今音（新韵）读则不出律；规则要求的是平水韵和词林正韵，入声字算仄声。"
            scansion.notes.append(Note(None, "remark", "新韵", message, "请按旧韵修改。"))
        yield scansion, (strip_book_note(title) or None) if title else None


def _reverse_reading(scansion: Scansion, scanner: Scanner) -> Note:
    verse = scansion.verse
    ends = (*(len(verse) - end for end in reversed(verse.ends[:-1])), len(verse))
    reverse = scanner.scan(Verse(verse.characters[::-1], verse.offsets, ends), NO_HEADING)
    outcome = (
        f"合{reverse.form}，{f'有 {reverse.faults} 处出律' if reverse.faults else '不出律'}"
        if reverse.form
        else "不成格律"
    )
    return Note(None, "remark", "回文", f"回文只核对顺读，字数只算一遍；倒读{outcome}，不计入。")


def _is_clean_in_mandarin(scansion: Scansion) -> bool:
    """pypinyin is slow to load, so it is asked only when 入声 and rhyme could explain several faults."""
    if scansion.recount is None or len(scansion.broken) < 2:
        return False
    characters = scansion.verse.characters
    for index, kind in scansion.broken:
        if kind not in _INDIRECT and not any(entry.is_entering for entry in entries(characters[index])):
            return False
    return scansion.recount(modern_tones(characters), modern_rhymes) == 0


def left_out(passages: list[Passage]) -> Iterator[Mark]:
    """A remark on each passage that was taken for no poem, so that the referee can see it was."""
    for verse in (passage.verse for passage in passages if passage.scansion is None):
        opening = verse.characters[:8] + "…" * (len(verse) > 8)
        message = f"“{opening}”（{len(verse)} 字）不像诗词，当作序或注，没有核对，也不计字数。"
        yield Mark(
            verse.offsets[0], verse.offsets[-1] + 1, "未核对", message, "若它是一首词，请在它上面写明词牌。"
        )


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
    text, tune, title = (without_radicals(words) if words else "" for words in (text, tune, title))
    if not HAN.search(text):
        return Metre(None, "文中没有汉字，没有可核对的诗词。")
    if len(text) > MOST_CHARACTERS:
        return Metre(None, f"全文超过 {MOST_CHARACTERS} 字，没有核对；请把诗词分开来查。")
    heading = named_tune(tune, scanner.cipu) if tune.strip() else NO_HEADING
    passages = with_stand_ins(text, lambda read: passages_of(read, title or None, heading, scanner), _misfit)
    poems = tuple(scansion.poem(own_title) for scansion, own_title in distinct_poems(passages, scanner))
    if not poems:
        return Metre(None, "这不像诗词：不是齐整的五七言，也不合任何已收的词牌，没有核对格律。")
    reason = _reason(poems)
    return Metre(
        form=None if reason else "、".join(dict.fromkeys(poem.form for poem in poems if poem.form)),
        reason=reason,
        han=sum(poem.han for poem in poems),
        faults=tuple(mark for poem in poems for mark in poem.faults),
        doubts=tuple(mark for poem in poems for mark in poem.doubts),
        remarks=(*(mark for poem in poems for mark in poem.remarks), *left_out(passages)),
        poems=poems,
    )


def style_of(text: str, title: str | None = None) -> Style | None:
    """曲 or 对联 if that is what all the verse of a text is, or 古风 if its title says so.

    Most texts show at a glance that they are none, and never open the 词谱.
    """
    cipu = induced_cipu()
    found = sections(text, cipu)
    titles = filter(None, (title, *(section.title for section in found)))
    headings = [read_title(each, cipu) for each in titles]
    if any(heading.style == "古风" for heading in headings):
        return "古风" if all(heading.style == "古风" for heading in headings) else None
    verses = (Verse.joined(row.verse for row in section.rows) for section in found)
    named = any(heading.style or heading.qu for heading in headings) or any(each.couplet for each in found)
    if not (named or any(qu_of_shape(verse) or is_couplet(verse) for verse in verses)):
        return None
    passages = passages_of(text, title, NO_HEADING, Scanner(DEFAULT_SETTINGS, cipu))
    styles = {passage.scansion.style for passage in passages if passage.scansion}
    return styles.pop() if styles in ({"曲"}, {"对联"}) else None


def _require(value: object, kind: type | UnionType, name: str) -> None:
    if not isinstance(value, kind):
        message = f"{name} 不能是 {type(value).__name__} 类型的值。"
        raise TextkitError("bad_type", message, "请对照文档检查参数。")


def _reason(poems: tuple[Poem, ...]) -> str | None:
    if len(poems) == 1:
        return poems[0].reason
    return "".join(f"第 {n} 首：{poem.reason}" for n, poem in enumerate(poems, 1) if poem.reason) or None
