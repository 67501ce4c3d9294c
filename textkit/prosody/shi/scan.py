"""A 诗 scanned and put into words."""

from collections.abc import Iterator

from textkit.prosody.books.rhymes import GROUP_NAMES, LEVEL, OBLIQUE, OPPOSITE, rhymes_of
from textkit.prosody.books.tones import tones_in_context
from textkit.prosody.scansion import Note, Scansion, Severity, rare_reading, tone_mend, tone_said
from textkit.prosody.settings import MetreSettings
from textkit.prosody.shi.fit import FAULT, RARE, SPECIAL_OBLIQUE_FIRST, ShiFit, counted_kinds, fit_shi
from textkit.prosody.verse import LOST, Verse

MOST_LINES = 400
_WIDTH_NAMES = {5: "五", 7: "七"}
# Sentence and mend. {third} is the number of place 3 within the line.
_LICENCES = {
    "孤平": ("是仄声，句中成了“仄平仄仄平”，犯孤平。", "把它换成平声字，或把本句第{third}字换成平声字来救。"),
    "三平尾": ("是平声，句末连着三个平声，犯三平尾。", "换一个仄声字。"),
    "大拗": ("应平而仄，是大拗，下一句没有救。", "把它换成平声字，或把下一句第{third}字换成平声字来救。"),
    "拗救": ("应平而仄，是大拗，下一句第{third}字已用平声来救。", "换一个平声字即是正格。"),
    "特拗": ("与前一字平仄互换，成“平平仄平仄”，是常见的特拗。", "把这两个字改成先平后仄即是正格。"),
    SPECIAL_OBLIQUE_FIRST: (
        "与前一字平仄互换，成“仄平仄平仄”；特拗的首字用仄，各家看法不一。",
        "把倒数第五字换成平声字即无争议。",
    ),
    "孤平自救": ("是仄声，本句第{third}字已用平声来救，不犯孤平。", "换一个平声字即是正格。"),
    "小拗": ("是仄声，成“仄仄平仄”，是可救可不救的小拗。", "换一个平声字即是正格。"),
    "首句仄收": ("是仄声而不入韵，仄韵诗的首句可以如此。", ""),
    "三仄尾": ("是仄声，句末连着三个仄声，唐诗里常见。", "换一个平声字即是正格。"),
}


def form_name(width: int, lines: int) -> str | None:
    if width not in _WIDTH_NAMES or lines % 2 or not 4 <= lines <= MOST_LINES:
        return None
    return _WIDTH_NAMES[width] + {4: "绝", 6: "言小律", 8: "律"}.get(lines, "言排律")


def scan_shi(verse: Verse, settings: MetreSettings) -> Scansion:
    """Of a verse whose lines have a `form_name`, however many its faults."""
    width, counted = verse.ends[0], counted_kinds(settings)
    codes = tones_in_context(verse.characters, verse.ends)
    fit = fit_shi(verse.characters, codes, width, counted, rhymes_of)
    wanted = "".join([line.pattern for line in fit.lines])
    notes = [
        _note(verse, fit, wanted, index, kind, "fault" if kind in counted else "remark")
        for index, kind in dict.fromkeys(fit.flaws)
    ]
    notes += _matters_of_taste(verse, fit)
    rhyming = verse.ends[:1] * fit.first_rhymes + verse.ends[1::2]
    opening = "首句入韵" if fit.first_rhymes else "首句不入韵"
    return Scansion(
        verse,
        "".join([line.tones for line in fit.lines]),
        wanted,
        notes,
        genre="shi",
        form=form_name(width, len(verse.ends)),
        pattern=f"{wanted[1]}起{opening}{'，押仄韵' * (fit.rhyme_tone == OBLIQUE)}",
        rhyme=f"平水韵{GROUP_NAMES[fit.group]}" if fit.group else None,
        rhymes={end: _groups_said(verse.characters[end - 1], fit) for end in rhyming},
        broken=[flaw for flaw in fit.flaws if flaw[1] in counted],
        recount=lambda tones, book: fit_shi(verse.characters, tones, width, counted, book).cost // FAULT,
    )


def _groups_said(character: str, fit: ShiFit) -> str:
    groups = rhymes_of(character).groups
    if fit.group and fit.group in groups[fit.rhyme_tone]:
        return GROUP_NAMES[fit.group]
    return (
        "、".join(map(GROUP_NAMES.__getitem__, groups[fit.rhyme_tone] or groups[OPPOSITE[fit.rhyme_tone]]))
        or "不详"
    )


def _note(verse: Verse, fit: ShiFit, pattern: str, index: int, kind: str, severity: Severity) -> Note:
    character, wanted, width = verse.characters[index], pattern[index], verse.ends[0]
    if kind == RARE:
        # A rescue in the next line needs 平, whatever that line was read as.
        rescuer = (index - width + 1, "拗救") in fit.flaws
        return rare_reading(
            verse, index, LEVEL if rescuer else fit.lines[index // width].tones[index % width]
        )
    if kind in _LICENCES:
        message, mend = (words.format(third=width - 2) for words in _LICENCES[kind])
        return Note(index, severity, "特拗" if kind == SPECIAL_OBLIQUE_FIRST else kind, message, mend)
    rhyme = GROUP_NAMES[fit.group] if fit.group else f"{fit.rhyme_tone}声韵"
    if kind == "失替":
        message, mend = f"{tone_said(character, wanted)}，此处应{wanted}。", tone_mend(character, wanted)
    elif kind == "句脚" and wanted == fit.rhyme_tone:
        message, mend = f"{tone_said(character, wanted)}，韵脚应{wanted}。", f"换一个{rhyme}的字。"
    elif kind == "句脚":
        message = f"{tone_said(character, wanted)}，不押韵的句子应以{wanted}声收尾。"
        mend = tone_mend(character, wanted)
    elif kind in ("失对", "失粘"):
        relation = "相反" if kind == "失对" else "相同"
        message = f"是{wanted}声，应与上一句同一位置的平仄{relation}，犯{kind}。"
        mend = f"从这一句起改用另一种句式，把各句第二、四{'、六' * (width == 7)}字的平仄反过来。"
    elif kind == "重韵":
        message, mend = "前面已经用作韵脚，犯重韵。", f"换一个{rhyme}的字。"
    elif kind == "首句邻韵":
        message, mend = f"属{_groups_said(character, fit)}，是{rhyme}的邻韵，首句可以借用。", ""
    else:
        message = f"属{_groups_said(character, fit)}，全诗押的是{rhyme}。"
        mend = f"换一个{rhyme}的字{f'，或改以{OPPOSITE[wanted]}声收尾' * (index < width)}。"
    return Note(index, severity, kind, message, mend)


def _matters_of_taste(verse: Verse, fit: ShiFit) -> Iterator[Note]:
    text, width = verse.characters, verse.ends[0]
    if len(verse.ends) <= 8 and len(set(text)) < len(text):
        # Within a line, as in 萧萧 or 花非花, repeating is a figure of speech.
        lines = ((text[:at], text[at : at + width]) for at in verse.ends[:-1])
        again = dict.fromkeys(c for above, line in lines for c in line if c in above and c != LOST)
        if again:
            yield Note(None, "remark", "重字", f"“{'”“'.join(again)}”在不同的句子里重复出现，不算出律。")
    if fit.group is None or fit.rhyme_tone != LEVEL:
        return
    for end in verse.ends[1::2]:
        if rhymes_of(text[end - 4]).groups[LEVEL] == fit.group and text[end - 4] != text[end - 1]:
            yield Note(end - 4, "remark", "挤韵", "与韵脚同韵，读来略显拥挤，不算出律。")
    parts = rhymes_of(text[-1]).parts[LEVEL]
    for end in verse.ends[2::2]:
        if rhymes_of(text[end - 1]).parts[OBLIQUE] == parts:
            yield Note(end - 1, "remark", "撞韵", "不在韵位，却与韵脚韵母相近，不算出律。")
