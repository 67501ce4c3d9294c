"""Build corpora/rhymes.tsv: each character's groups in 平水韵 and 词林正韵, in every script."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable

from textkit.prosody.books.rhymes import GROUPS, LEVEL_GROUPS, PARTS_OF
from textkit.text.fold import fold
from textkit.text.han import is_han
from tools import rhyme_sources
from tools.packages import ROOT
from tools.rhyme_corrections import (
    EXTRA_PARTS,
    FALSE_SOURCES,
    MISSING_READINGS,
    SAME_WORD,
    UNSIMPLIFIED_READINGS,
)
from tools.rhyme_sources import Table

HEADER = (
    "# Character, then its readings: the form it is a reading of, its group in 平水韵, its part in 词林正韵."
    " See SOURCES.md."
)


def both_ways(tables: Iterable[Table]) -> Table:
    links: Table = defaultdict(set)
    for table in tables:
        for character, variants in table.items():
            for variant in variants - {character}:
                links[character].add(variant)
                links[variant].add(character)
    return dict(links)


class Books:
    def __init__(self) -> None:
        self.pingshui = rhyme_sources.pingshui()
        self.second = rhyme_sources.second_pingshui()
        self.guangyun = rhyme_sources.guangyun()
        self.cilin = rhyme_sources.cilin()
        self.sources = rhyme_sources.opencc_table("STCharacters")
        regional = [rhyme_sources.opencc_table(name) for name in ("TWVariants", "HKVariants")]
        self.glyphs = both_ways([rhyme_sources.unihan("kZVariant"), *regional])
        japanese = rhyme_sources.opencc_table("JPShinjitaiCharacters")
        self.variants = both_ways([rhyme_sources.unihan("kSemanticVariant", "kTraditionalVariant"), japanese])

    def characters(self) -> list[str]:
        tables = (self.pingshui, self.second, self.guangyun, self.sources, self.glyphs, self.variants)
        compatible = {chr(code) for code in (*range(0xF900, 0xFA6E), *range(0x2F800, 0x2FA1E))}
        return sorted(filter(is_han, compatible.union(*tables, SAME_WORD, MISSING_READINGS)))

    def _in_pingshui(self, characters: Iterable[str]) -> set[str]:
        return {group for character in characters for group in self.pingshui.get(character, ())}

    def _witnesses(self, character: str) -> list[set[str]]:
        """What the other books and the character's variants say, the most trusted first."""
        simplified = fold(character)
        twin = {simplified} if self.sources.get(simplified) == {character} else set()
        return [
            self._in_pingshui(self.glyphs.get(character, set()) | twin),
            {group for group, _ in self.guangyun.get(character, ())},
            self.second.get(character, set()),
            self._in_pingshui(self.variants.get(character, ())),
        ]

    def own_groups(self, character: str) -> set[str]:
        """Of one written form. A gap is filled with what two witnesses agree on, or else with the best."""
        groups = self.pingshui.get(character)
        if groups is None:
            witnesses = self._witnesses(character)
            votes = Counter(group for witness in witnesses for group in witness)
            groups = {group for group in votes if votes[group] > 1} or next(filter(None, witnesses), set())
        return groups | set(MISSING_READINGS.get(character, ""))

    def parts(self, character: str, group: str) -> set[int]:
        """In 词林正韵. Where nothing tells which half of a split group a character is in, it is in both."""
        possible = set(PARTS_OF[group])
        forms = {character, *self.glyphs.get(character, ()), *self.variants.get(character, ())}
        by_rhyme = (
            {half for form in tried for found, half in self.guangyun.get(form, ()) if found == group}
            for tried in ({character}, forms)
        )
        listed = {
            part for part, level in self.cilin.get(fold(character), ()) if level == (group in LEVEL_GROUPS)
        }
        # 廣韻 does not divide 佳 and 卦 quite as 词林正韵 does.
        evidence: Iterable[Iterable[int | None]] = (
            (listed, *by_rhyme) if group in "佳卦" else (*by_rhyme, listed)
        )
        parts = next((found for halves in evidence if (found := possible.intersection(halves))), possible)
        return parts | {
            part for part, words in EXTRA_PARTS.get(group, {}).items() if fold(character) in words
        }

    def forms(self, character: str) -> list[str]:
        """The written forms whose readings a character takes."""
        if character in SAME_WORD:
            return list(SAME_WORD[character])
        character = unicodedata.normalize("NFC", character)
        forms = sorted(self.sources.get(character, {character}) - (FALSE_SOURCES - {character}))
        known = [form for form in forms if self.own_groups(form)]
        if not known and (simplified := fold(character)) != character:
            return self.forms(simplified)
        return known or [character]

    def readings(self, character: str) -> list[str]:
        """A group that several forms share is given once, under the character itself if it is one."""
        form_of: dict[tuple[str, int], str] = {}
        for form in sorted(self.forms(character), key=lambda form: form != character):
            for group in self.own_groups(form) - set(UNSIMPLIFIED_READINGS.get(character, "")):
                for part in self.parts(form, group):
                    form_of.setdefault((group, part), form)
        ordered = sorted(form_of, key=lambda reading: (GROUPS.index(reading[0]), reading[1]))
        return [f"{form_of[group, part]}{group}{part}" for group, part in ordered]


def main() -> None:
    books = Books()
    rows = [f"{c}\t{' '.join(readings)}" for c in books.characters() if (readings := books.readings(c))]
    (ROOT / "corpora/rhymes.tsv").write_text("\n".join([HEADER, *rows, ""]), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
