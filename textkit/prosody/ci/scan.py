"""A 词 put into words."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from textkit.prosody.books.rhymes import GROUP_NAMES, LEVEL, OBLIQUE, OPPOSITE, PARTS_OF, part_name, rhymes_of
from textkit.prosody.books.tones import EITHER, RARELY
from textkit.prosody.ci import evidence
from textkit.prosody.ci import fit as kinds
from textkit.prosody.ci.cipu import Cipu
from textkit.prosody.ci.fit import SURE_OF_LENGTH, CiFit, Words, fit_aligned, is_guess, rhyming
from textkit.prosody.ci.forms import FIRM, Form, notation, only_sure
from textkit.prosody.scansion import UNCHECKED, Note, Scansion, rare_reading, tone_mend, tone_said
from textkit.prosody.verse import LOST, Verse

# Beside a form with this many poems, a length that one poem has is worth the referee's eye.
USUAL_FORM = 10
THIN, OVERRULE = "少例", "词谱"
_ASK_A_BOOK = "请对照词谱书；"


def scan_ci(words: Words, fit: CiFit, cipu: Cipu) -> Scansion:
    form, verse = fit.form, words.verse
    if not words.punctuated and not fit.alignment.gaps:
        verse = replace(verse, ends=tuple(sorted({*form.ends, *verse.ends})))
    firm = fit.wanted.translate(FIRM)
    wanted = firm
    if fit.alignment.gaps:
        at = dict(zip(fit.alignment.indices, firm, strict=True))
        wanted = "".join(at.get(index, UNCHECKED) for index in range(len(verse)))
    groups = form.rhymes if fit.wanted is form.tones else [rhyming(form, firm, g) for g in form.rhymes]
    part_at = {place: part for group, part in zip(groups, fit.parts, strict=True) for place in group}
    rhymes = {
        index + 1: _parts_said(verse.characters[index], firm[place], part)
        for place, part in part_at.items()
        if (index := fit.alignment.indices[place]) is not None
    }
    notes = [*_flaws(words.verse, fit, firm, part_at), *_remarks(verse, fit)]
    if fit.alignment.gaps or form.samples == 1:
        notes += _lengths(verse, fit, cipu.forms_of(form.tune))
    if is_guess(fit):
        return _only_near(verse, words.codes, fit, notes)
    broken = [(n.at, n.kind) for n in notes if n.severity == "fault" and n.at is not None]
    if broken and form.samples:
        notes.append(_how_to_overrule(replace(form, tones=fit.wanted)))
    parts = "、".join(part_name(part) for part in dict.fromkeys(fit.parts) if part)
    return Scansion(
        verse,
        "".join(map(_READ_AS.get, zip(words.codes, wanted, strict=True), words.codes)),
        wanted,
        notes,
        genre="ci",
        form=form.tune,
        pattern=f"{len(form.tones)} 字{_rhyme_scheme(form)}体，{form.source}",
        rhyme=f"词林正韵{parts}" if parts else None,
        rhymes=rhymes,
        broken=broken,
        recount=lambda tones, book: fit_aligned(Words(verse, tones, book), form, fit.alignment).faults,
    )


def _only_near(verse: Verse, codes: str, fit: CiFit, notes: list[Note]) -> Scansion:
    """Books hold forms that the corpus lacks, so the referee is shown the differences and decides."""
    form = fit.form
    reason = (
        f"全篇 {len(verse)} 字，最接近《{form.tune}》的 {len(form.tones)} 字体，但句式有出入，"
        "也可能是词谱未收的一体；不同之处列为存疑，请对照词谱书。"
    )
    doubts = [note._replace(severity="doubt") if note.severity == "fault" else note for note in notes]
    return Scansion(verse, codes, UNCHECKED * len(verse), doubts, genre="ci", reason=reason)


# A two-tone character is shown as it must be read to fit.
_READ_AS = {(code, tone): tone for tone in OPPOSITE for code in (EITHER, RARELY[tone])}


def _rhyme_scheme(form: Form) -> str:
    tones = [
        {form.tones[place].translate(FIRM) for place in group} & OPPOSITE.keys() for group in form.rhymes
    ]
    if len(tones) != 1:
        return "换韵" if tones else "无韵"
    return f"{''.join(tones[0])}韵" if len(tones[0]) < 2 else "平仄通叶"


def _parts_said(character: str, tone: str, part: int | None) -> str:
    parts = rhymes_of(character).parts
    found = parts.get(tone) or sorted({*parts[LEVEL], *parts[OBLIQUE]})
    return part_name(part) if part and part in found else "、".join(map(part_name, found)) or "不详"


def _flaws(verse: Verse, fit: CiFit, firm: str, part_at: dict[int, int | None]) -> Iterator[Note]:
    for place, kind in fit.flaws:
        index, tone = fit.alignment.indices[place], firm[place]
        assert index is not None
        character = verse.characters[index]
        if kind == kinds.RARE:
            yield rare_reading(verse, index, tone)
        elif kind in (kinds.TONE, kinds.THIN_TONE, kinds.ADRIFT):
            yield _off_tone(index, character, tone, kind, evidence.Place(fit.form, fit.wanted, place))
        elif kind == kinds.SWAPPED:
            message = "与前一字平仄互换，成“平仄平仄”；律句可以这样拗，此调是否也可以，不能断定。"
            yield Note(index, "doubt", kind, message, f"{_ASK_A_BOOK}把这两个字改成先平后仄最稳妥。")
        elif kind == kinds.RARE_LINE:
            message = "不合通常的平仄，但前人偶有这样写的。"
            shown = evidence.Place(fit.form, fit.wanted, place).precedent
            yield Note(index, "doubt", kind, message, "请对照词谱书。", whole_line=True, evidence=shown)
        elif kind in (kinds.NO_REPEAT, kinds.THIN_REPEAT):
            yield _no_repeat(index, kind, evidence.Place(fit.form, fit.wanted, place))
        else:
            yield _off_rhyme(
                index, character, part_at[place], kind, evidence.Place(fit.form, fit.wanted, place)
            )


def _off_tone(index: int, character: str, tone: str, kind: str, place: evidence.Place) -> Note:
    said, safest = tone_said(character, tone), f"换一个{tone}声字最稳妥。"
    if kind == kinds.ADRIFT:
        message = f"{said}，照此体应{tone}；但这一句的字数或断句与此体不同，不能断定。"
        return Note(index, "doubt", kind, message, _ASK_A_BOOK + safest)
    if kind == kinds.THIN_TONE:
        message = f"{said}，此处多用{tone}，但不足以断定。"
        return Note(index, "doubt", THIN, message, _ASK_A_BOOK + safest, evidence=place.tone_count)
    shown = partial(place.with_example, place.tone_count)
    return Note(index, "fault", kind, f"{said}，此处应{tone}。", tone_mend(character, tone), evidence=shown)


def _no_repeat(index: int, kind: str, place: evidence.Place) -> Note:
    mend = "改成与上一个韵脚相同的字。"
    if kind == kinds.THIN_REPEAT:
        message = "处多叠用上一个韵脚字，但不足以断定。"
        return Note(index, "doubt", THIN, message, f"{_ASK_A_BOOK}或{mend}", evidence=place.repeat_count)
    shown = partial(place.with_example, place.repeat_count)
    return Note(index, "fault", kind, "处应叠用上一个韵脚字。", mend, evidence=shown)


def _off_rhyme(index: int, character: str, part: int | None, kind: str, place: evidence.Place) -> Note:
    rhyme, tone = part_name(part) if part else "同一部", place.tone
    mend = f"换一个{rhyme}的{f'{tone}声' * (tone in OPPOSITE)}字。"
    if tone in OPPOSITE and not rhymes_of(character).parts[tone]:
        said = f"{tone_said(character, tone)}，此处{'多' if kind == kinds.THIN_RHYME else '应'}押{tone}声韵"
    else:
        said = f"属{_parts_said(character, tone, None)}，这一组韵脚押的是{rhyme}"
        halved = (g for g in rhymes_of(character).groups.get(tone, "") if part in PARTS_OF[g])
        if group := next(halved, None):
            said += f"（平水韵的{GROUP_NAMES[group]}在词林正韵里分属这两部）"
    if kind == kinds.THIN_RHYME:
        message = f"{said}；此处也许可以不押韵。"
        return Note(index, "doubt", THIN, message, f"{_ASK_A_BOOK}或{mend}", evidence=place.rhyme_count)
    return Note(
        index, "fault", kind, f"{said}。", mend, evidence=partial(place.with_example, place.rhyme_count)
    )


def _lengths(verse: Verse, fit: CiFit, forms: Sequence[Form]) -> Iterator[Note]:
    """One note a character, each for its whole line: nothing tells which of the line's it is."""
    form, gaps = fit.form, fit.alignment.gaps
    if not gaps and forms[0].samples >= USUAL_FORM and _is_lone_length(form, forms):
        usual = f"{len(forms[0].tones)} 字体有 {forms[0].samples} 首"
        message = f"全篇 {len(form.tones)} 字，这样的写法只见一首，而 {usual}；也可能是多写或漏写了字。"
        yield Note(None, "doubt", "别体", message, "请对照词谱书。")
    for number, (start, kind) in enumerate(gaps):
        size = gaps.count((start, kind))
        written = verse.lengths[bisect_right(verse.ends, start)]
        due = written - size if kind == kinds.EXTRA else written + size
        which = f"（其中第 {gaps[: number + 1].count((start, kind))} 个）" if size > 1 else ""
        message = f"有 {written} 字，此体应为 {due} 字，{kind[0]}了 {size} 字{which}。"
        mend = f"{'删去' if kind == kinds.EXTRA else '补上'} {size} 字。"
        if 0 < form.samples < SURE_OF_LENGTH:
            message += f"此体只有 {form.samples} 首可据，不能断定。"
        elif other := _with_such_a_line(verse, start, forms):
            message += f"但此调的 {len(other.tones)} 字体（{other.source}）这一句正是 {written} 字。"
        else:
            at = next(
                p for p, index in enumerate(fit.alignment.indices) if index is not None and index >= start
            )
            place = evidence.Place(form, form.tones, at)
            shown = partial(place.with_example, place.length_count, whole_line=True)
            yield Note(start, "fault", "字数", message, mend, whole_line=True, evidence=shown)
            continue
        yield Note(start, "doubt", "字数", message, mend, whole_line=True)


def _is_lone_length(form: Form, forms: Sequence[Form]) -> bool:
    return not any(other is not form and len(other.tones) == len(form.tones) for other in forms)


def _with_such_a_line(verse: Verse, start: int, forms: Sequence[Form]) -> Form | None:
    """Poets mix the forms of a tune. A line is in the same place if the lines on both sides are alike."""
    number, lengths = bisect_right(verse.ends, start), [0, *verse.lengths, 0]
    for form in (form for form in forms if form.samples >= SURE_OF_LENGTH):
        sizes = [0, *(end - begin for begin, end in pairwise((0, *form.ends))), 0]
        for at in {number, number + len(sizes) - len(lengths)}:
            if at >= 0 and sizes[at : at + 3] == lengths[number : number + 3]:
                return form
    return None


def _how_to_overrule(form: Form) -> Note:
    message = "内置词谱由历代词作归纳而成，不是某一本词谱书；以书为准的裁判可以直接改判，或用自备词谱再查。"
    mend = f"把这一行照书改好，就是自备词谱：{form.tune}：{notation(only_sure(form))}"
    return Note(None, "remark", OVERRULE, message, mend)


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
