"""For each line of a form, a classical line that keeps it, by the best-known poet who wrote one."""

import numpy as np

from textkit.prosody.ci.forms import FIRM
from textkit.prosody.scansion import FREE
from textkit.prosody.verse import LOST
from textkit.text.fold import fold
from tools.cipu.lines import Pattern, Pool
from tools.cipu.poets import poet, rank


def example(pool: Pool, pattern: Pattern, codes: str, rhymed: bool) -> str:
    """As 作者:句, or nothing if no line that may be quoted has every tone of `codes`."""
    wanted = codes.translate(FIRM)
    signs = np.array([0 if tone == FREE else 1 if tone == "平" else -1 for tone in wanted])
    agreement = pool.signs * signs
    # A two-tone character would show the reader nothing.
    unclear = ((agreement == 0) & (signs != 0)).sum(axis=1).tolist()
    options = (
        (unclear[row] > 0, rank(sample), unclear[row], row)
        for row in np.flatnonzero(pattern.rows & (agreement >= 0).all(axis=1)).tolist()
        for sample, start in [pool.sources[row]]
        if sample.quotable and LOST not in sample.verse.characters
        if not rhymed or start + len(codes) - 1 in sample.rhymed
    )
    best = min(options, default=None)
    if best is None:
        return ""
    sample, start = pool.sources[best[-1]]
    line = sample.verse.characters[start : start + len(codes)]
    return f"{poet(sample)}:{fold(line)}"
