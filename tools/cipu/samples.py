"""The 词 of the corpora, each with its tune's name, its tones and its rhymes."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice, pairwise
from operator import itemgetter
from pathlib import Path
from typing import Literal

from textkit.prosody.books.rhymes import LEVEL, OBLIQUE, rhymes_of
from textkit.prosody.books.tones import EITHER, LIKELY_LEVEL, LIKELY_OBLIQUE, UNKNOWN, tones_in_context
from textkit.prosody.verse import LOST, Verse
from textkit.text.fold import fold
from textkit.text.han import HAN_CLASS, HAN_RUN
from tools.poetry_corpus import EARLY_CI, SONG_CI, poems

# "later" is the training file, which is no package: its poems are counted, and never quoted or named.
Source = Literal["early", "song", "nalan", "later"]
LATER_CI = "prosody/ci_later.train.jsonl"
# The volumes of 词 that close 全唐诗 lie within this file, at these records.
_TANG_CI, _TANG_RECORDS = r"quantangshi/poet\.tang\.49000", (50, 921)
LONGEST = 240
_NALAN = r"nalanxingde/.+"
_INTACT = re.compile(f"(?:[{HAN_CLASS}{LOST}]{{1,10}}[，。、；？！]+)+")
# 全宋词 has a kana, a phonetic sign or the like for many a rare character.
_STAND_IN = re.compile("[\u0370-\u04ff\u2460-\u25ff\u3040-\u312f\u3220-\u3229\ue000-\uf8ff]")
_PLAIN = str.maketrans({LIKELY_LEVEL: LEVEL, LIKELY_OBLIQUE: OBLIQUE, UNKNOWN: EITHER})
# Poets rhymed across these parts of 词林正韵, which must not be mistaken for a change of rhyme.
_MERGED = {5: 3, 11: 6, 13: 6, 14: 7, 18: 17, 19: 17, 10: 9}


@dataclass(frozen=True, eq=False)
class Sample:
    """`tones` are 平, 仄 or EITHER. `rhymed` are the indices of the rhyme characters; `echoed` adds the line
    ends that sound like a rhyme beside them, though the editor did not mark them.
    """

    title: str
    author: str
    source: Source
    verse: Verse
    tones: str
    rhymed: frozenset[int]
    echoed: frozenset[int]

    @property
    def quotable(self) -> bool:
        return self.source != "later"

    def cut(self, start: int, end: int) -> "Sample":
        rhymed, echoed = (
            frozenset(i - start for i in s if start <= i < end) for s in (self.rhymed, self.echoed)
        )
        verse = self.verse.cut(start, end)
        return replace(self, verse=verse, tones=self.tones[start:end], rhymed=rhymed, echoed=echoed)


@cache
def loose_sounds(character: str) -> frozenset[int]:
    parts = rhymes_of(character).parts.values()
    return frozenset(_MERGED.get(part, part) for some in parts for part in some)


@cache
def _exact_sounds(character: str) -> frozenset[tuple[str, int]]:
    return frozenset((tone, part) for tone, parts in rhymes_of(character).parts.items() for part in parts)


def _rhymes(text: str, verse: Verse, source: Source) -> tuple[frozenset[int], frozenset[int]]:
    """全宋词 and the later 词 put 。 at every rhyme. The others stop by sense, so sound finds the rest."""
    last = [end - 1 for end in verse.ends]
    stops = {index for index in last if text[verse.offsets[index] + 1] in "。？！"}
    echoes = set()
    for number, index in enumerate(last):
        for gap in (-2, -1, 1, 2):
            other = last[number + gap] if 0 <= number + gap < len(last) else None
            if other is not None and (other in stops or abs(gap) == 1):
                alike = _exact_sounds(verse.characters[index]) & _exact_sounds(verse.characters[other])
                echoes |= {index} if alike else set()
    return frozenset(stops if source in ("song", "later") else stops | echoes), frozenset(stops | echoes)


def _tones(verse: Verse, rhymed: frozenset[int]) -> str:
    """A rare reading that rhymes, where the usual one does not, is the one meant: 不 for 否."""
    tones = list(tones_in_context(verse.characters, verse.ends).translate(_PLAIN))
    sounds = Counter(sound for index in rhymed for sound in _exact_sounds(verse.characters[index]))
    for index in rhymed:
        rhyming = {sound[0] for sound in _exact_sounds(verse.characters[index]) if sounds[sound] > 1}
        if len(rhyming) == 1 and tones[index] != EITHER:
            (tones[index],) = rhyming
    return "".join(tones)


def _texts(data: Path) -> Iterator[tuple[str, str, Source, str]]:
    """Title, author, source and text, the oldest and best edited first."""
    for poem in poems(EARLY_CI):
        yield poem["rhythmic"], poem["author"], "early", poem["text"]
    for poem in islice(poems(_TANG_CI), *_TANG_RECORDS):
        yield HAN_RUN.findall(poem["title"])[0], poem["author"], "early", poem["text"]
    for poem in poems(SONG_CI):
        yield poem["rhythmic"], poem["author"], "song", poem["text"]
    for poem in poems(_NALAN):
        # Only his 词 have a tune before a dot. Most sentences lack their stops.
        tune, dot, _ = poem["title"].partition("·")
        sentences = (sentence.strip().rstrip("。？！") + "。" for sentence in poem["para"])
        if dot:
            yield tune, poem["author"], "nalan", "".join(sentences)
    for poem in map(json.loads, (data / LATER_CI).read_text(encoding="utf-8").splitlines()):
        yield poem["tune"], poem["author"], "later", poem["simplified"]


def read_samples(data: Path) -> list[Sample]:
    """A poem that several books print, with variant readings, counts once: whole, if one has lost a line."""
    samples: list[Sample] = []
    seen: dict[str, int] = {}
    for title, author, source, written in _texts(data):
        text = _STAND_IN.sub(LOST, written)
        verse = Verse.parse(text)
        if not (_INTACT.fullmatch(text) and 16 <= len(verse) <= LONGEST and text.count(LOST) < 4):
            continue
        folded = fold(verse.characters)
        lines = {folded[start:end] for start, end in pairwise((0, *verse.ends))}
        echoes = Counter(seen[line] for line in lines if line in seen)
        number, shared = max(echoes.items(), key=itemgetter(1), default=(0, 0))
        if 2 * shared < len(lines):
            number = len(samples)
        elif source == "later" or not len(samples[number].verse) + 2 < len(verse) < 1.5 * len(
            samples[number].verse
        ):
            continue
        seen |= dict.fromkeys(lines, number)
        rhymed, echoed = _rhymes(text, verse, source)
        sample = Sample(title, fold(author), source, verse, _tones(verse, rhymed), rhymed, echoed)
        samples[number : number + 1] = [sample]
    return samples
