"""A text lined up with a form where a line has lost or gained characters."""

from bisect import bisect_right
from itertools import pairwise

from textkit.prosody.ci.fit import (
    EXTRA,
    MISSING,
    MOST_GAPS,
    PHRASING_COST,
    Alignment,
    CiFit,
    Words,
    fit_aligned,
)
from textkit.prosody.ci.forms import Form

_SURPLUSES = (0, -1, 1, -2, 2)


def could_align(words: Words, form: Form) -> bool:
    """Most line ends must agree, counted from the start, from the end or from a gap between."""
    _, _, _, stops = form.masks
    shift = len(form.tones) - len(words.codes)
    for _ in range(abs(shift)):
        stops |= stops >> 1 if shift > 0 else stops << 1
    return 4 * (words.ends & ~stops).bit_count() <= len(words.verse.ends)


def fit_with_gaps(words: Words, form: Form, to_beat: float) -> CiFit | None:
    """None if the text is best read with no gap at all, or its gaps alone cost too much."""
    spans = list(pairwise((0, *words.verse.ends)))
    _, _, ends, stops = form.masks
    size = len(form.tones)
    # For each place of the form that the lines so far can end at: the cost, and each line's surplus.
    reached: dict[int, tuple[float, tuple[int, ...]]] = {0: (0, ())}
    for start, end in spans:
        following: dict[int, tuple[float, tuple[int, ...]]] = {}
        pauses = _pauses(words, start, end)
        for place, (cost, surpluses) in reached.items():
            spare = MOST_GAPS - sum(map(abs, surpluses))
            for surplus in _SURPLUSES:
                after = place + end - start - surplus
                if not place < after <= size:
                    continue
                on_stop = stops >> after & 1
                # What is still out of step must be made up by later gaps.
                behind = abs(len(words.codes) - end - size + after)
                if (on_stop or not surplus) and abs(surplus) + behind <= spare:
                    passed = (ends & ~(-1 << after)) >> place + 1
                    misphrased = (not on_stop) + max(0, passed.bit_count() - pauses)
                    total = cost + abs(surplus) + PHRASING_COST * misphrased
                    if total < following.get(after, (to_beat - behind,))[0]:
                        following[after] = total, (*surpluses, surplus)
        if not following:
            return None
        reached = following
    _, surpluses = reached.get(size, (0, ()))
    if not any(surpluses):
        return None
    fit = fit_aligned(words, form, _laid_out(words, form, spans, surpluses))
    return _placed(words, fit) if _cost_outside_gaps(words, fit) < to_beat else None


def _pauses(words: Words, start: int, end: int) -> int:
    return ((words.stops & ~(-1 << end)) >> start + 1).bit_count()


def _laid_out(
    words: Words, form: Form, spans: list[tuple[int, int]], surpluses: tuple[int, ...]
) -> Alignment:
    """Each gap stands at the start of its line, until `_placed` finds it a better place."""
    indices: list[int | None] = []
    gaps = []
    misphrased = []
    for (start, end), surplus in zip(spans, surpluses, strict=True):
        indices += [*[None] * -surplus, *range(start + max(surplus, 0), end)]
        gaps += [(start, EXTRA if surplus > 0 else MISSING)] * abs(surplus)
        if len(indices) not in form.ends and len(indices) not in form.pauses:
            misphrased.append(end - 1)
    return Alignment(indices, gaps, misphrased)


def _cost_outside_gaps(words: Words, fit: CiFit) -> float:
    """No moving of the gaps can cost less than this."""
    ends, indices = words.verse.ends, fit.alignment.indices
    lines = {bisect_right(ends, start) for start, _ in fit.alignment.gaps}
    return fit.cost - sum(bisect_right(ends, indices[place] or 0) in lines for place, _ in fit.flaws)


def _placed(words: Words, best: CiFit) -> CiFit:
    """With each gap moved to where in its line it leaves the least wrong."""
    form, alignment = best.form, best.alignment
    for start, kind in dict.fromkeys(alignment.gaps):
        size = alignment.gaps.count((start, kind))
        end = next(end for end in words.verse.ends if end > start)
        extra = size if kind == EXTRA else 0
        indices = list(best.alignment.indices)
        last = indices.index(end - 1) + 1
        for at in range(start + 1, end - extra + 1):
            line = [*range(start, at), *[None] * (size - extra), *range(at + extra, end)]
            indices[last - len(line) : last] = line
            fit = fit_aligned(words, form, alignment._replace(indices=tuple(indices)))
            best = fit if fit.cost < best.cost else best
    return best
