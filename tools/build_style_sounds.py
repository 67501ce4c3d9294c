"""Build models/style/sounds.npz: the tone and rhyme of each character's commonest reading, from pypinyin.

Importing pypinyin costs a tenth of a cold attribution, and a new release must not shift a fitted model.
"""

import numpy as np
from pypinyin import Style, pinyin

from textkit.style.features.streams import SOUNDS

FIRST, LAST = 0x3400, 0x9FFF


def rhyme_of(final: str) -> str:
    """Without the medial, so that an, ian and uan rhyme."""
    return final[1:] if final[:1] in ("i", "u", "v") and final[1:2] in ("a", "e", "o") else final


def main() -> None:
    tones, rhymes = [0] * (LAST + 2), [""] * (LAST + 2)
    for code in range(FIRST, LAST + 1):
        for (reading,) in pinyin(chr(code), style=Style.FINALS_TONE3, errors="ignore"):
            tones[code] = int(reading[-1]) if reading[-1:].isdigit() else 0
            rhymes[code] = rhyme_of(reading.rstrip("1234"))
    numbered = np.unique(rhymes, return_inverse=True)[1]
    SOUNDS.parent.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(SOUNDS, tones=np.array(tones, np.uint8), rhymes=numbered.astype(np.uint8))


if __name__ == "__main__":
    main()
