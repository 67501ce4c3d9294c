"""The form that a text fits best: among a tune's forms, or among all tunes."""

from collections.abc import Iterable, Sequence
from itertools import count
from math import inf

from textkit.prosody.ci.cipu import Cipu
from textkit.prosody.ci.fit import MOST_GAPS, CiFit, Words, fit_exactly
from textkit.prosody.ci.forms import Form
from textkit.prosody.ci.gaps import could_align, fit_with_gaps

# How far from a form a text may be, in faults a character, to be taken for it with no title to go by.
# Tones at random cost about 0.4.
RECOGNISABLE = 0.12
# And how far from a form that few poems attest, before it is more likely one that the corpus lacks.
PLAUSIBLE = 0.25
WELL_ATTESTED = 5
# Among a tune's forms, a rare one only loses ties. Among tunes, an obscure one must save more than a fault.
AMONG_FORMS, AMONG_TUNES = 0.7, 2


def _best(
    words: Words, exact: Sequence[Form], near: Iterable[Form], limit: float, caution: float
) -> tuple[CiFit | None, float]:
    """The fit that ranks lowest below `limit`, and its rank: its cost, and more for having few poems."""
    best = None
    for least, _, form in sorted(zip(words.least_costs(exact, caution), count(), exact)):
        if least >= limit:
            break
        if (fit := fit_exactly(words, form)).cost + caution * form.rarity < limit:
            best, limit = fit, fit.cost + caution * form.rarity
    # A text with just the lines of a form has lost no character, however many its faults.
    shaped = best and not best.alignment.misphrased and best.cost <= MOST_GAPS
    if words.punctuated and limit > 1 and not shaped:
        for form in near:
            to_beat = limit - caution * form.rarity
            if max(1, abs(len(form.tones) - len(words.codes))) < to_beat and could_align(words, form):
                gapped = fit_with_gaps(words, form, to_beat)
                if gapped and gapped.cost < to_beat:
                    best, limit = gapped, gapped.cost + caution * form.rarity
    return best, limit


def fit_named(words: Words, forms: Sequence[Form]) -> CiFit | None:
    """However many its faults, so long as the text has the tune's shape."""
    length = len(words.codes)
    exact = [form for form in forms if len(form.tones) == length]
    near = (form for form in forms if abs(len(form.tones) - length) <= MOST_GAPS)
    fit, _ = _best(words, exact, near, inf, AMONG_FORMS)
    if fit is None or is_recognisable(words, fit):
        return fit
    lines = len(fit.form.ends)
    shaped = 2 * len(fit.alignment.misphrased) <= lines and 3 * len(fit.alignment.gaps) <= lines
    trusted = not 0 < fit.form.samples < WELL_ATTESTED or fit.cost <= PLAUSIBLE * length
    return fit if shaped and trusted else None


def fit_any(words: Words, cipu: Cipu, *, gaps: bool) -> CiFit | None:
    """With `gaps`, the text may lack a character or have one too many."""
    length = len(words.codes)
    limit = RECOGNISABLE * length + AMONG_TUNES
    fit, limit = _best(words, cipu.forms_of_length(length), (), limit, AMONG_TUNES)
    if gaps and (fit is None or fit.alignment.misphrased):
        near = (form for gap in (1, -1) for form in cipu.forms_of_length(length + gap))
        fit = _best(words, (), near, limit, AMONG_TUNES)[0] or fit
    if fit is None or not is_recognisable(words, fit):
        return None
    # The count must be the same as if the title had named the tune.
    return (fit_named(words, cipu.forms_of(fit.form.tune)) or fit) if fit.cost else fit


def is_recognisable(words: Words, fit: CiFit) -> bool:
    """A wrong shape tells against a form more than wrong tones do; so does having no shape to show."""
    distance = fit.cost + len(fit.alignment.gaps) + 0.5 * len(fit.alignment.misphrased)
    return distance <= RECOGNISABLE * len(words.codes) * (1 if words.punctuated else 0.5)
