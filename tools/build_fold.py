"""Build corpora/fold.tsv from OpenCC, which the `tables` extra pins."""

import unicodedata

from opencc import OpenCC

from textkit.text.han import is_han
from tools.packages import ROOT

HEADER = "# Traditional or variant character, simplified character. From OpenCC; see SOURCES.md."


def in_gb2312(character: str) -> bool:
    return bool(character.encode("gb2312", "ignore"))


def main() -> None:
    standard, regional = OpenCC("t2s"), [OpenCC("tw2s"), OpenCC("hk2s")]

    def step(character: str) -> str:
        folded: str = standard.convert(unicodedata.normalize("NFC", character))
        # The regional tables would also rewrite good simplified characters (么 to 幺).
        for converter in regional:
            if not in_gb2312(folded):
                folded = converter.convert(folded)
        return folded

    rows = []
    for character in filter(is_han, map(chr, range(0x3000, 0x40000))):
        folded = step(step(character))
        if folded != character and is_han(folded) and step(folded) == folded:
            rows.append(f"{character}\t{folded}")
    (ROOT / "corpora/fold.tsv").write_text("\n".join([HEADER, *rows, ""]), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
