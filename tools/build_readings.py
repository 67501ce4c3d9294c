"""Build models/readings.tsv: how often regulated verse demands each tone of a two-tone character.

A 律诗 whose one-tone characters all fit a pattern shows how its poet read the others.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from textkit.prosody.books.rhymes import LEVEL, OBLIQUE, OPPOSITE, rhymes_of
from textkit.prosody.books.tones import ATTESTED_SHARE, EITHER, ENOUGH_FOR_WORD, RARE_SHARE, book_tones
from textkit.text.fold import fold
from textkit.text.han import HAN_CLASS
from tools.packages import ROOT
from tools.poetry_corpus import SHI, poems

HEADER = (
    "# Character, its uses as 平/仄, its uses after each character, its uses before each character."
    " See MODEL_CARD.md."
)
REGULATED = re.compile("|".join(rf"(?:[{HAN_CLASS}]{{{n}}}，[{HAN_CLASS}]{{{n}}}。){{4}}" for n in (5, 7)))


def fixed_places(lines: list[str], opening: str) -> Iterator[tuple[str, int, str]]:
    """Line, index and tone of each place that no 拗 may change. Place 4 of an odd line is not one."""
    for number, line in enumerate(lines):
        second = opening if (number + 1) // 2 % 2 == 0 else OPPOSITE[opening]
        last = len(line) - 1
        yield line, last - 3, second
        if last == 6:
            yield line, 1, OPPOSITE[second]
        if number % 2:
            yield line, last - 1, OPPOSITE[second]
            yield line, last, LEVEL
        elif number:
            yield line, last, OBLIQUE


def demanded_tones(text: str) -> list[tuple[str, int, str]]:
    lines = re.split("[，。]", text)[:-1]
    if not set.intersection(*(set(rhymes_of(line[-1]).groups[LEVEL]) for line in lines[1::2])):
        return []
    for opening in OPPOSITE:
        places = list(fixed_places(lines, opening))
        if all(book_tones(line[index]) in (tone, EITHER) for line, index, tone in places):
            return places
    return []


def is_telling(word: Counter[str], overall: Counter[str]) -> bool:
    """Whether a word's counts could change what the character's own would say."""
    rare = min(OPPOSITE, key=overall.__getitem__)
    if overall[rare] <= RARE_SHARE * overall.total():
        return word[rare] >= max(2, ATTESTED_SHARE * word.total())
    return word.total() >= ENOUGH_FOR_WORD or min(word[LEVEL], word[OBLIQUE]) >= 2 or word[rare] >= 2


def main() -> None:
    Uses = defaultdict[str, Counter[str]]
    overall: Uses = defaultdict(Counter)
    before: defaultdict[str, Uses] = defaultdict(lambda: defaultdict(Counter))
    after: defaultdict[str, Uses] = defaultdict(lambda: defaultdict(Counter))
    texts = {poem["text"] for poem in poems(SHI) if REGULATED.fullmatch(poem["text"])}
    clean = [places for places in map(demanded_tones, texts) if places]
    for line, index, tone in (place for places in clean for place in places):
        folded = fold(line)
        # Line ends would teach readings that are used for rhyming only, such as 不 for 否.
        if index < len(line) - 1 and EITHER in book_tones(line[index] + folded[index]):
            overall[folded[index]][tone] += 1
            before[folded[index]][folded[index - 1]][tone] += 1
            after[folded[index]][folded[index + 1]][tone] += 1

    def counts(uses: Counter[str]) -> str:
        return f"{uses[LEVEL]}/{uses[OBLIQUE]}"

    def words(character: str, uses: Uses) -> str:
        return " ".join(c + counts(uses[c]) for c in sorted(uses) if is_telling(uses[c], overall[character]))

    rows = [
        f"{c}\t{counts(overall[c])}\t{words(c, before[c])}\t{words(c, after[c])}" for c in sorted(overall)
    ]
    (ROOT / "models/readings.tsv").write_text("\n".join([HEADER, *rows, ""]), encoding="utf-8", newline="\n")
    print(f"{len(clean)} clean poems, {len(rows)} characters")


if __name__ == "__main__":
    main()
