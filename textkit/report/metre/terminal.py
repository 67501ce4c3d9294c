"""The metre of a text: each poem in a grid, with its 平仄 and rhymes under it and its marks explained."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from textkit.prosody.results import Lookup, Mark, Metre, Poem, ScannedLine
from textkit.referee.metre import allowance_said, metre_status
from textkit.referee.rules.schema import MetreRule
from textkit.report.marks import STATUS_MARKS
from textkit.report.metre.words import heading, loose_remarks, signed, summary, usage_said
from textkit.report.terminal import STATUS_STYLES, indented, literal

_LEGEND = "Ｘ 出律　？ 存疑，不计　＾ 附注，不计　中：可平可仄　两：两读"
_STYLES = {"×": "bold red", "？": "yellow", "△": "cyan"}
# Terminals differ on how wide × and △ are, so the grid has full-width stand-ins.
_FULL_WIDTH = str.maketrans("×△", "Ｘ＾")
_WIDE_SPACE = "　"
# Characters of one grid row; with its label, that fits 80 columns.
_ROW_WIDTH = 30


def _rows_of(poem: Poem) -> list[list[ScannedLine]]:
    """A couplet to a row for 诗; for 词, a sentence up to its rhyme."""
    rows: list[list[ScannedLine]] = [[]]
    for line in poem.lines:
        if sum(len(other.text) + 1 for other in rows[-1]) + len(line.text) > _ROW_WIDTH:
            rows.append([])
        rows[-1].append(line)
        if line.rhyme if poem.genre == "ci" and poem.form else len(rows[-1]) == 2:
            rows.append([])
    return [row for row in rows if row]


def _grid(poem: Poem) -> Iterator[Text]:
    first = 1
    for row in _rows_of(poem):
        signs = _WIDE_SPACE.join(line.signs for line in row)
        characters = _WIDE_SPACE.join(line.text for line in row)
        yield Text.assemble(
            (f"{first:>4}  ", "dim"),
            *((c, _STYLES.get(sign, "bold")) for c, sign in zip(characters, signs, strict=True)),
        )
        rhymes = "，".join(f"{line.text[-1]}：{line.rhyme}" for line in row if line.rhyme)
        yield Text.assemble(
            ("字声  ", "dim"), _WIDE_SPACE.join(line.tones for line in row), (f"　{rhymes}".rstrip(), "cyan")
        )
        if poem.form:
            yield literal(f"格律  {_WIDE_SPACE.join(line.pattern for line in row)}", "dim")
        if signs.strip():
            marks = ((sign.translate(_FULL_WIDTH), _STYLES.get(sign, "")) for sign in signs.rstrip())
            yield Text.assemble(" " * 6, *marks)
        first += len(row)


def _explained(sign: str, mark: Mark) -> Iterator[RenderableType]:
    yield indented(Text.assemble((f"{sign} {mark.kind}　", _STYLES[sign]), literal(mark.message)))
    if mark.mend and (sign != "△" or mark.line is None):
        yield indented(f"改法：{mark.mend}", 4, "dim")
    if mark.kind == "词谱":
        yield indented("存成文件，用 --cipu 文件 再查。", 4, "dim")


def render_poem(poem: Poem) -> RenderableType:
    title = [literal(poem.title, "bold")] if poem.title else []
    reason = [indented(poem.reason)] if poem.reason else []
    marks = (part for sign, mark in signed(poem) for part in _explained(sign, mark))
    return Group(*title, literal(heading(poem), "bold"), *map(indented, _grid(poem)), *reason, *marks)


def render_metre(metre: Metre, rule: MetreRule | None = None) -> RenderableType:
    """With a `rule`, the last line is a verdict and says what was allowed."""
    poems = (part for poem in metre.poems for part in (render_poem(poem), ""))
    loose = (part for mark in loose_remarks(metre) for part in _explained("△", mark))
    legend = [literal(_LEGEND, "dim")] if metre.poems else []
    return Group(*poems, *loose, *legend, _verdict(metre, rule) if rule else literal(summary(metre)))


def _verdict(metre: Metre, rule: MetreRule) -> Text:
    status, allowance = metre_status(metre, rule), f"（{allowance_said(rule)}）" if metre.form else ""
    return literal(f"{STATUS_MARKS[status]} {summary(metre)}{allowance}", STATUS_STYLES[status])


def render_lookup(lookup: Lookup) -> RenderableType:
    parts: list[RenderableType] = []
    for character in lookup.characters:
        parts.append(Text.assemble((character.character, "bold"), _WIDE_SPACE, "、".join(character.pinyin)))
        for reading in character.readings:
            source = f"（{reading.source}）" if reading.source != character.character else ""
            tone = "平" if reading.tone == "平" else "仄"
            parts.append(
                indented(f"{tone}　平水韵{reading.pingshui}　词林正韵{'、'.join(reading.cilin)}{source}")
            )
        if not character.readings:
            parts.append(indented("韵书里查不到这个字。"))
        if usage := usage_said(character):
            parts.append(indented(usage, style="dim"))
    return Group(*parts)
