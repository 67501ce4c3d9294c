"""What the terminal and the page both say of a text's metre."""

from collections.abc import Sequence

from textkit.prosody.results import Character, Mark, Metre, Poem


def heading(poem: Poem) -> str:
    name = poem.form or poem.style or "未核对"
    return "　".join(filter(None, (name, poem.pattern, poem.rhyme, f"{poem.han} 字")))


def summary(metre: Metre) -> str:
    if not metre.poems:
        return metre.reason or ""
    checked = sum(poem.form is not None for poem in metre.poems)
    parts = [f"共 {len(metre.poems)} 首 {metre.han} 字"]
    if checked:
        parts.append(f"出律 {len(metre.faults)} 处")
    if metre.doubts:
        parts.append(f"存疑 {len(metre.doubts)} 处")
    if checked < len(metre.poems):
        parts.append(f"{len(metre.poems) - checked} 首未核对")
    return "，".join(parts)


def signed(poem: Poem) -> list[tuple[str, Mark]]:
    kinds = (("×", poem.faults), ("？", poem.doubts), ("△", poem.remarks))
    return [(sign, mark) for sign, marks in kinds for mark in marks]


def loose_remarks(metre: Metre) -> Sequence[Mark]:
    """Those that belong to no poem."""
    return metre.remarks[sum(len(poem.remarks) for poem in metre.poems) :]


def usage_said(character: Character) -> str | None:
    if character.level_uses is None:
        return None
    return f"唐宋律诗中须读平声的 {character.level_uses} 例，须读仄声的 {character.oblique_uses} 例"
