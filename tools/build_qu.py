"""Build corpora/qu.tsv: the names of the tunes of 曲, and the usual shapes of their 小令."""

import re
from collections import Counter, defaultdict

from textkit.prosody.ci.cipu import name_key
from textkit.prosody.splitting.titles import MODE
from textkit.text.han import HAN_RUN
from tools.packages import ROOT
from tools.poetry_corpus import poems

HEADER = "# A tune of 曲, then the lengths of the lines of each usual shape. See SOURCES.md."
LEAST_USES, FEWEST_LINES = 2, 5
# What follows a tune in a suite, and is no tune.
_NOT_TUNES = re.compile("[幺么前同又]|[一二三四五六七八九十]*煞?$|.*[尾文]声?$")


def main() -> None:
    records = [(HAN_RUN.findall(name_key(poem["title"])), poem["text"]) for poem in poems("yuanqu/yuanqu")]
    # A play's title ends in the tune. A 小令's runs the tune into its subject, after the mode.
    uses = Counter(words[-1] for words, _ in records if 0 < len(words) <= 3)
    names = {
        name
        for name, times in uses.items()
        if times >= LEAST_USES and 3 <= len(name) <= 6 and not _NOT_TUNES.match(name)
    }
    names -= {name for name in names for size in (3, 4) if len(name) > size + 1 and name[:size] in names}
    shapes: defaultdict[str, Counter[tuple[int, ...]]] = defaultdict(Counter)
    for words, text in records:
        if len(words) > 1 and MODE.fullmatch(words[0]):
            name = max((name for name in names if words[1].startswith(name)), key=len, default="")
            shapes[name][tuple(map(len, HAN_RUN.findall(text)))] += 1
    rows = [
        "\t".join([name, *(" ".join(map(str, shape)) for shape in sorted(usual))])
        for name in sorted(names)
        for usual in [[s for s, n in shapes[name].items() if n >= LEAST_USES and len(s) >= FEWEST_LINES]]
    ]
    (ROOT / "corpora/qu.tsv").write_text("\n".join([HEADER, *rows, ""]), encoding="utf-8", newline="\n")
    print(f"{len(rows)} tunes")


if __name__ == "__main__":
    main()
