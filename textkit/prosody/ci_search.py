"""The form that a text fits best: among a named tune's, or among all."""

from collections.abc import Iterable, Sequence
from math import inf

from textkit.prosody.ci import CiFit, Words, fit_exactly
from textkit.prosody.ci_align import MOST_GAPS, could_align, fit_with_gaps
from textkit.prosody.cipu import Cipu
from textkit.prosody.forms import Form

# How far from a form a text may be, in faults a character, to be taken for it with no title to go by.
# Tones at random cost about 0.4.
RECOGNISABLE = 0.12
# And how far from a form that few poems attest, before it is more likely one that the corpus lacks.
PLAUSIBLE = 0.25
WELL_ATTESTED = 5


def _rarity(form: Form) -> float:
    """What a form pays for having few poems: enough to lose ties, and never a whole fault."""
    return 0.7 / (1 + form.samples) ** 0.5 if form.samples else 0


def _rank(fit: CiFit) -> float:
    return fit.cost + _rarity(fit.form)


def _best(words: Words, exact: Iterable[Form], near: Iterable[Form], limit: float) -> CiFit | None:
    best = None
    for least, _, form in sorted((words.least_cost(f) + _rarity(f), n, f) for n, f in enumerate(exact)):
        if least >= limit:
            break
        if _rank(fit := fit_exactly(words, form)) < limit:
            best, limit = fit, _rank(fit)
    if words.punctuated and limit > 1:
        for form in near:
            least = max(1, abs(len(form.tones) - len(words.codes))) + _rarity(form)
            if least < limit and could_align(words, form):
                gapped = fit_with_gaps(words, form, limit - _rarity(form))
                if gapped and _rank(gapped) < limit:
                    best, limit = gapped, _rank(gapped)
    return best


def fit_named(words: Words, forms: Sequence[Form]) -> CiFit | None:
    """However many its faults, so long as the text has the tune's shape."""
    length = len(words.codes)
    exact = (form for form in forms if len(form.tones) == length)
    fit = _best(words, exact, (form for form in forms if abs(len(form.tones) - length) <= MOST_GAPS), inf)
    if fit is None or is_recognisable(words, fit):
        return fit
    lines = len(fit.form.ends)
    shaped = 2 * len(fit.alignment.misphrased) <= lines and 3 * len(fit.alignment.gaps) <= lines
    trusted = not 0 < fit.form.samples < WELL_ATTESTED or fit.cost <= PLAUSIBLE * length
    return fit if shaped and trusted else None


def fit_any(words: Words, cipu: Cipu, *, gaps: bool) -> CiFit | None:
    """With `gaps`, the text may lack a character or have one too many."""
    length = len(words.codes)
    limit = RECOGNISABLE * length + 1
    fit = _best(words, cipu.forms_of_length(length), (), limit)
    if gaps and (fit is None or fit.alignment.misphrased):
        near = (form for gap in (1, -1) for form in cipu.forms_of_length(length + gap))
        fit = _best(words, (), near, _rank(fit) if fit else limit) or fit
    return fit if fit and is_recognisable(words, fit) else None


def is_recognisable(words: Words, fit: CiFit) -> bool:
    """A wrong shape tells against a form more than wrong tones do; so does having no shape to show."""
    distance = fit.cost + len(fit.alignment.gaps) + 0.5 * len(fit.alignment.misphrased)
    return distance <= RECOGNISABLE * len(words.codes) * (1 if words.punctuated else 0.5)
