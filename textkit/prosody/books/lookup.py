"""What the rhyme books say of some characters."""

from textkit.errors import TextkitError
from textkit.ingest.cleaning.characters import without_radicals
from textkit.prosody.books.mandarin import pinyin_of
from textkit.prosody.books.rhymes import GROUP_NAMES, TONE_OF, entries, part_name
from textkit.prosody.books.tones import EITHER, book_tones, usage_of
from textkit.prosody.results import Character, Lookup, RhymeReading
from textkit.text.han import han_only

MOST_CHARACTERS = 200


def look_up(characters: str) -> Lookup:
    """Each different Han character of a string, in order."""
    wanted = dict.fromkeys(han_only(without_radicals(characters))) if isinstance(characters, str) else {}
    if not wanted:
        raise TextkitError("no_characters", "没有可查的汉字。", "请给出一个或几个汉字，例如“看”。")
    if len(wanted) > MOST_CHARACTERS:
        raise TextkitError("too_many_characters", f"一次最多查 {MOST_CHARACTERS} 个字。", "请分几次查。")
    return Lookup(tuple(map(_character, wanted)))


def _character(character: str) -> Character:
    found = entries(character)
    readings = tuple(
        RhymeReading(
            source=next(entry.source for entry in found if entry.group == group),
            tone=TONE_OF[group],
            pingshui=GROUP_NAMES[group],
            cilin=tuple(part_name(entry.part) for entry in found if entry.group == group),
        )
        for group in dict.fromkeys(entry.group for entry in found)
    )
    usage = usage_of(character)
    uses = (usage.level, usage.oblique) if book_tones(character) == EITHER and usage.total else ()
    return Character(character, pinyin_of(character), readings, *uses)
