"""Why a suspect scored as they did. Every scorer is a sum over features, so the score splits by feature."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from textkit.style.evidence.choice_clues import choice_clues
from textkit.style.evidence.feature_clues import MOST_OF_A_KIND, FeatureClues
from textkit.style.evidence.labels import FAMILY_LABELS, FAMILY_VIEWS
from textkit.style.evidence.sides import Sides
from textkit.style.examination import Examination
from textkit.style.features.choices import FORMS, WORDING
from textkit.style.features.sample import Sample
from textkit.style.features.views import View, views_of
from textkit.style.results import Clue, Evidence, Pattern, Share
from textkit.text.han import HAN_CLASS

_HABITS = {
    "段首用全角空格缩进": re.compile(r"^\u3000+\S", re.M),
    "段首用半角空格或制表符缩进": re.compile(r"^(?:[ \xa0]{2,}|\t+)\S", re.M),
    "段与段之间空行": re.compile(r"\S[^\S\n]*\n[^\S\n]*\n(?=\s*\S)"),
    "标点后面加空格": re.compile(rf"[，。！？,.!?] [{HAN_CLASS}]"),
}
# Once may be an accident of pasting.
_HABITUAL = 2
# The players' texts are asked about for every post.
_COUNTED: WeakKeyDictionary[Sample, list[int]] = WeakKeyDictionary()


def _counts(sample: Sample) -> list[int]:
    if (counts := _COUNTED.get(sample)) is None:
        counts = _COUNTED[sample] = [len(form.findall(sample.typed)) for form in _HABITS.values()]
    return counts


def layout_clues(sides: Sides) -> Iterator[Clue]:
    for label, in_post, *in_known in zip(_HABITS, *map(_counts, (sides.post, *sides.players)), strict=True):
        count = sides.count(in_post, in_known)
        universal = count.known and count.others == len(in_known) - 1 > 0
        if max(count.post, count.known) >= _HABITUAL and not universal:
            one_sided: Pattern = "post_more" if count.post else "known_more"
            pattern = "shared" if count.post and count.known else one_sided
            yield sides.clue(("layout", label), 0.0, pattern, count, ((), ()))


_MOST_SUPPORTING, _MOST_OPPOSING = 10, 5
# A clue this light beside the heaviest is noise, whatever its kind.
_LEAST_SHARE = 0.04


class Explainer:
    def __init__(self, case: Examination, post: Sample) -> None:
        self._case, self._post = case, post
        self._samples = [player.sample for player in case.profiles.players]
        self._feature_clues = FeatureClues(post, case.profiles.track)

    def explain(self, alias: str) -> Evidence:
        profiles, post, samples = self._case.profiles, self._post, self._samples
        who = [player.alias for player in profiles.players].index(alias)
        reading, sides = self._case.readings[who], Sides(post, samples, who)
        # The suspect less the average player; a lone suspect's scores are against a stranger already.
        contrast = np.full(len(samples), -1 / len(samples) if len(samples) > 1 else 0, np.float32)
        contrast[who] += 1
        contrast *= profiles.trust[who]
        weights = reading.fusion.score_weights(reading.panel.setting(post)) * contrast[:, None]
        keys, parts = reading.panel.parts(post, weights)
        wording, forms = weights[:, -1] @ reading.panel.wording(post), contrast @ reading.panel.forms(post)

        total = float(contrast @ reading.merits)
        by_view = np.bincount(views_of(keys), parts, minlength=len(View) + 1)
        shares = {family: float(by_view[list(views)].sum()) for family, views in FAMILY_VIEWS.items()}
        shares["choices"] = float(wording.sum() + forms.sum())
        shares["baseline"] = total - sum(shares.values())
        clues = _without_repeats(
            [
                *choice_clues(sides, WORDING, wording, np.stack([s.wording for s in (*samples, post)])),
                *choice_clues(sides, FORMS, forms, np.stack([s.forms for s in (*samples, post)])),
                *self._feature_clues(sides, reading.panel, keys, parts),
            ]
        )
        supporting = _varied((clue for clue in clues if clue.weight > 0), _MOST_SUPPORTING)
        opposing = _varied((clue for clue in clues if clue.weight < 0), _MOST_OPPOSING)
        return Evidence(
            author=alias,
            known_han=samples[who].han,
            weight=total,
            shares=tuple(Share(family, FAMILY_LABELS[family], weight) for family, weight in shares.items()),
            supporting=tuple(map(sides.illustrated, supporting)),
            opposing=tuple(map(sides.illustrated, opposing)),
            layout=tuple(layout_clues(sides)),
            _post=post.typed,
        )


def _without_repeats(clues: Iterable[Clue]) -> list[Clue]:
    """Clues that point the same way from the same places in the post are one, under the first one's name."""
    merged: dict[object, Clue] = {}
    for clue in clues:
        key = (
            tuple(span.start for span in clue._places) or clue.label,
            clue.weight > 0,
            clue.kind == "rhythm",
        )
        first = merged.get(key)
        merged[key] = replace(first, weight=first.weight + clue.weight) if first else clue
    return list(merged.values())


def _varied(clues: Iterable[Clue], most: int) -> tuple[Clue, ...]:
    """The heaviest of every kind, and of the rest as many as there is room for; heaviest first."""
    ranked = sorted(clues, key=lambda clue: -abs(clue.weight))
    seen: Counter[str] = Counter()
    turns = []
    for place, clue in enumerate(ranked):
        seen[clue.kind] += 1
        if seen[clue.kind] <= MOST_OF_A_KIND and abs(clue.weight) >= _LEAST_SHARE * abs(ranked[0].weight):
            turns.append((seen[clue.kind] > 1, place))
    return tuple(ranked[place] for place in sorted(place for _, place in sorted(turns)[:most]))
