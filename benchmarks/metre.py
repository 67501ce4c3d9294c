"""Metre: speed beside pingshui-rhyme, the cost of loading the tables, and how much of the corpus they cover.

    pip install ".[tables]" && python -m benchmarks.metre

The poems come from the pinned corpus package. No timed poem has been seen before, by either checker.
"""

import random
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from statistics import median

from pingshui_rhyme import PoemStructureChecker

from benchmarks.measure import Figure, cpu_seconds, report
from textkit.prosody.books.rhymes import rhyme_table
from textkit.prosody.check import check_metre
from textkit.text.han import is_han
from tools.build_readings import REGULATED
from tools.poetry_corpus import SONG_CI, poems

TANG_SHI, SONG_SHI = r"quantangshi/poet\.tang\.\d+", r"quantangshi/poet\.song\.\d+"
ROUNDS, POEMS_A_ROUND = 7, 500
# In a fresh process: every table, and the first 诗 and untitled 词.
LOADING = """
import sys, time
from textkit.prosody.check import check_metre
began = time.process_time()
for poem in sys.argv[1:]:
    check_metre(poem)
print(time.process_time() - began)
"""


def coverage(texts: Sequence[str]) -> float:
    uses = {character: n for character, n in Counter("".join(texts)).items() if is_han(character)}
    return sum(n for character, n in uses.items() if character in rhyme_table()) / sum(uses.values())


def _each(check: Callable[[str], object], texts: Sequence[str]) -> None:
    for text in texts:
        check(text)


def speed(shi: Sequence[str], ci: Sequence[str]) -> Iterator[Figure]:
    peer = PoemStructureChecker()

    def peer_verdict(text: str) -> object:
        return peer.check_poem_rhyming(text), peer.check_poem_pingze_meter(text)

    # The three take turns, so that other load on the machine falls on them alike.
    # The first round loads the tables, which is measured apart.
    runs = ((peer_verdict, shi), (check_metre, shi), (check_metre, ci))
    rounds = [
        [cpu_seconds(partial(_each, check, texts[number::ROUNDS])) for check, texts in runs]
        for number in range(ROUNDS)
    ][1:]
    theirs, ours, tunes = (
        sum(seconds) / (len(rounds) * POEMS_A_ROUND) for seconds in zip(*rounds, strict=True)
    )
    yield Figure("pingshui-rhyme, 律诗 per CPU second", 1 / theirs)
    yield Figure("check_metre, 律诗 per CPU second", 1 / ours)
    yield Figure("our rate over theirs", theirs / ours, at_least=0.2)
    yield Figure("finding a tune and checking the 词, in 律诗", tunes / ours, at_most=5)


def loading(shi: Sequence[str], ci: Sequence[str]) -> Iterator[Figure]:
    """The slowest are poems that call for the remark on 新韵, which imports pypinyin."""
    commands = ([sys.executable, "-c", LOADING, *pair] for pair in zip(shi[:15], ci[:15], strict=True))
    seconds = [float(subprocess.check_output(command)) for command in commands]
    yield Figure("loading the tables and first poems, median CPU seconds", median(seconds), at_most=0.25)
    yield Figure("the same, slowest of 15", max(seconds))


def main() -> None:
    corpora = {
        name: [poem["text"] for poem in poems(files)]
        for name, files in (("全唐诗", TANG_SHI), ("宋诗", SONG_SHI), ("全宋词", SONG_CI))
    }
    rng, size = random.Random(0), ROUNDS * POEMS_A_ROUND
    shi = rng.sample([text for text in dict.fromkeys(corpora["全唐诗"]) if REGULATED.fullmatch(text)], size)
    ci = rng.sample(list(dict.fromkeys(corpora["全宋词"])), size)
    covered = [Figure(f"{name} covered, %", 100 * coverage(t), at_least=99.9) for name, t in corpora.items()]
    del corpora
    report([*covered, *loading(shi, ci), *speed(shi, ci)])


if __name__ == "__main__":
    main()
