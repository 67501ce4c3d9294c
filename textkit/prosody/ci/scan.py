"""A 词 put into words."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace

from textkit.prosody.books.rhymes import LEVEL, OBLIQUE, OPPOSITE, part_name, rhymes_of
from textkit.prosody.books.tones import EITHER, RARELY
from textkit.prosody.ci.fit import EXTRA, NO_REPEAT, OFF_RHYME, RARE, THIN_TONE, CiFit, Words, fit_aligned
from textkit.prosody.ci.forms import THIN, Form
from textkit.prosody.scansion import UNCHECKED, Note, Scansion, rare_reading, tone_mend, tone_said
from textkit.prosody.verse import LOST, Verse

_FIRM = str.maketrans(THIN)


def scan_ci(words: Words, fit: CiFit) -> Scansion:
    form, verse = fit.form, words.verse
    if not words.punctuated and not fit.alignment.gaps:
        verse = replace(verse, ends=tuple(sorted({*form.ends, *verse.ends})))
    firm = fit.wanted.translate(_FIRM)
    wanted = firm
    if fit.alignment.gaps:
        at = dict(zip(fit.alignment.indices, firm, strict=True))
        wanted = "".join(at.get(index, UNCHECKED) for index in range(len(verse)))
    part_at = {place: part for group, part in zip(form.rhymes, fit.parts, strict=True) for place in group}
    rhymes = {
        index + 1: _parts_said(verse.characters[index], firm[place], part)
        for place, part in part_at.items()
        if (index := fit.alignment.indices[place]) is not None
    }
    notes = [*_flaws(words.verse, fit, firm, part_at), *_gaps(verse, fit), *_remarks(verse, fit)]
    parts = "、".join(part_name(part) for part in dict.fromkeys(fit.parts) if part)
    return Scansion(
        verse,
        "".join([_READ_AS.get(pair, pair[0]) for pair in zip(words.codes, wanted, strict=True)]),
        wanted,
        notes,
        genre="ci",
        form=form.tune,
        pattern=f"{len(form.tones)} 字{_rhyme_scheme(form)}体，{form.source}",
        rhyme=f"词林正韵{parts}" if parts else None,
        rhymes=rhymes,
        broken=[(n.at, n.kind) for n in notes if n.severity == "fault" and n.at is not None],
        recount=lambda tones, book: fit_aligned(Words(verse, tones, book), form, fit.alignment).faults,
    )


# A two-tone character is shown as it must be read to fit.
_READ_AS = {(code, tone): tone for tone in OPPOSITE for code in (EITHER, RARELY[tone])}


def _rhyme_scheme(form: Form) -> str:
    tones = [{form.tones[place] for place in group} & OPPOSITE.keys() for group in form.rhymes]
    if len(tones) != 1:
        return "换韵" if tones else "无韵"
    return f"{''.join(tones[0])}韵" if len(tones[0]) < 2 else "平仄通叶"


def _parts_said(character: str, tone: str, part: int | None) -> str:
    parts = rhymes_of(character).parts
    found = parts.get(tone) or sorted({*parts[LEVEL], *parts[OBLIQUE]})
    return part_name(part) if part and part in found else "、".join(map(part_name, found)) or "不详"


def _evidence(fit: CiFit, place: int, tone: str) -> str:
    """The counts are those of the usual line, not of a variant."""
    form = fit.form
    in_variant = any(fit.wanted[i : i + len(v)] == v and i <= place < i + len(v) for i, v in form.variants)
    support = None if in_variant else form.support(place)
    return f"（同调 {support[1]} 首中 {support[0]} 首此处用{tone}）" if support else ""


def _flaws(verse: Verse, fit: CiFit, firm: str, part_at: dict[int, int | None]) -> Iterator[Note]:
    for place, kind in fit.flaws:
        index, tone = fit.alignment.indices[place], firm[place]
        assert index is not None
        character = verse.characters[index]
        if kind == RARE:
            yield rare_reading(verse, index, tone)
        elif kind == THIN_TONE:
            message = (
                f"{tone_said(character, tone)}，此处似应{tone}{_evidence(fit, place, tone)}，例子不足以断定。"
            )
            yield Note(index, "doubt", kind, message, f"请对照词谱书；换一个{tone}声字最稳妥。")
        elif kind == NO_REPEAT:
            yield Note(index, "fault", kind, "处应叠用上一个韵脚字。", "改成与上一个韵脚相同的字。")
        elif kind == OFF_RHYME:
            yield _off_rhyme(index, character, tone, part_at[place])
        else:
            message = f"{tone_said(character, tone)}，此处应{tone}{_evidence(fit, place, tone)}。"
            yield Note(index, "fault", kind, message, tone_mend(character, tone))


def _off_rhyme(index: int, character: str, tone: str, part: int | None) -> Note:
    rhyme = part_name(part) if part else "同一部"
    mend = f"换一个{rhyme}的{f'{tone}声' * (tone in OPPOSITE)}字。"
    if tone in OPPOSITE and not rhymes_of(character).parts[tone]:
        return Note(index, "fault", OFF_RHYME, f"{tone_said(character, tone)}，此处应押{tone}声韵。", mend)
    return Note(
        index, "fault", OFF_RHYME, f"属{_parts_said(character, tone, None)}，这一组韵脚押的是{rhyme}。", mend
    )


def _gaps(verse: Verse, fit: CiFit) -> Iterator[Note]:
    """One note a character, each for its whole line: nothing tells which of the line's it is."""
    gaps = fit.alignment.gaps
    for number, (start, kind) in enumerate(gaps):
        size = gaps.count((start, kind))
        written = verse.lengths[bisect_right(verse.ends, start)]
        due = written - size if kind == EXTRA else written + size
        which = f"（其中第 {gaps[: number + 1].count((start, kind))} 个）" if size > 1 else ""
        message = f"有 {written} 字，此体应为 {due} 字，{kind[0]}了 {size} 字{which}。"
        mend = f"{'删去' if kind == EXTRA else '补上'} {size} 字。"
        if fit.form.samples == 1:
            yield Note(
                start, "doubt", "字数", f"{message}此体只有一首可据，不能断定。", mend, whole_line=True
            )
        else:
            yield Note(start, "fault", "字数", message, mend, whole_line=True)


def _remarks(verse: Verse, fit: CiFit) -> Iterator[Note]:
    for index in fit.alignment.misphrased:
        if index + 1 in verse.ends:
            yield Note(index, "remark", "句读", "之后，此体不断句；句读不同不算出律。")
        else:
            yield Note(index, "remark", "句读", "之后，此体要断句；句读不同不算出律。")
    for group in fit.form.rhymes:
        indices = [at for place in group if (at := fit.alignment.indices[place]) is not None]
        rhymes = [verse.characters[index] for index in indices]
        for number, character in enumerate(rhymes):
            # Repeating the rhyme just before is 叠韵, which many tunes allow without asking for it.
            if character in rhymes[:number] and character not in (rhymes[number - 1], LOST):
                yield Note(indices[number], "remark", "重韵", "前面已经用作韵脚；词里不算出律。")
