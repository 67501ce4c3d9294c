"""Why a suspect scored as they did. Every scorer is a sum over features, so the weights here are its own."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from textkit.style.case import Case
from textkit.style.choices import FORMS, WORDING, Habits
from textkit.style.examples import example
from textkit.style.labels import FAMILY_LABELS, FAMILY_VIEWS, NAMEABLE, describe
from textkit.style.layout import layout_clues
from textkit.style.results import Clue, Evidence, Example, Share
from textkit.style.sample import Sample
from textkit.style.views import Floats, Ints, View, locate, views_of
from textkit.text.spans import Span

_MOST_SUPPORTING, _MOST_OPPOSING = 8, 5
_MOST_OF_A_KIND = 3
_LEAST_WEIGHT = 0.005
# Only so many of the heaviest features each way are looked at.
_CONSIDERED = 40
# Views whose features are plain strings, the one that best names a string first.
_LITERAL = (
    *(View.FUNCTION_WORD, View.CONTENT_WORD, View.WORD_PAIR),
    *(View.CHARACTER, View.CHARACTER_PAIR, View.CHARACTER_TRIPLE),
)


def _namesakes(post: Sample) -> Ints:
    """For each feature, the one that speaks for it: the word 忽然 for the character pair 忽然, and so on."""
    views, namesakes = views_of(post.keys), np.arange(len(post.keys))
    speakers: dict[str, int] = {}
    for view in _LITERAL:
        columns = np.flatnonzero(views == view)
        pairs = zip(post.surfaces(columns), columns.tolist(), strict=True)
        namesakes[columns] = [speakers.setdefault(surface, column) for surface, column in pairs]
    return namesakes


def _varied(clues: Iterable[Clue], most: int) -> tuple[Clue, ...]:
    """The heaviest, with no one kind crowding out the others."""
    seen: Counter[str] = Counter()

    def has_room(clue: Clue) -> bool:
        seen[clue.kind] += 1
        return seen[clue.kind] <= _MOST_OF_A_KIND

    return tuple(islice(filter(has_room, sorted(clues, key=lambda clue: -abs(clue.weight))), most))


class Explainer:
    def __init__(self, case: Case, post: Sample) -> None:
        self._case, self._post = case, post
        self._samples = [player.sample for player in case.roster.players]
        self._han = np.array([sample.han for sample in self._samples])
        self._namesakes = _namesakes(post)

    def explain(self, alias: str) -> Evidence:
        roster, post = self._case.roster, self._post
        who = [player.alias for player in roster.players].index(alias)
        reading = self._case.readings[who]
        # The suspect less the average player; a lone suspect's scores are against a stranger already.
        contrast = np.full(len(self._han), -1 / len(self._han) if len(self._han) > 1 else 0, np.float32)
        contrast[who] += 1
        contrast *= roster.trust[who]
        weights = reading.fusion.score_weights(reading.panel.setting(post)) * contrast[:, None]
        keys, parts = reading.panel.parts(post, weights)
        wording, forms = weights[:, -1] @ reading.panel.wording(post), contrast @ reading.panel.forms(post)

        total = float(contrast @ reading.merits)
        by_view = np.bincount(views_of(keys), parts, minlength=len(View) + 1)
        shares = {family: float(by_view[list(views)].sum()) for family, views in FAMILY_VIEWS.items()}
        shares["choices"] = float(wording.sum() + forms.sum())
        shares["baseline"] = total - sum(shares.values())
        clues = [
            *self._feature_clues(who, keys, parts),
            *self._choice_clues(who, WORDING, wording, np.stack([s.wording for s in (*self._samples, post)])),
            *self._choice_clues(who, FORMS, forms, np.stack([s.forms for s in (*self._samples, post)])),
        ]
        others = [sample for number, sample in enumerate(self._samples) if number != who]
        return Evidence(
            author=alias,
            known_han=self._samples[who].han,
            weight=total,
            shares=tuple(Share(family, FAMILY_LABELS[family], weight) for family, weight in shares.items()),
            supporting=_varied((clue for clue in clues if clue.weight > 0), _MOST_SUPPORTING),
            opposing=_varied((clue for clue in clues if clue.weight < 0), _MOST_OPPOSING),
            layout=tuple(layout_clues(post, self._samples[who], others)),
        )

    def _among_others(self, who: int, counts: Floats) -> tuple[int, float]:
        """How many other players show a habit, and how often in 1,000 Han characters."""
        rate = 1000 * (counts.sum() - counts[who]) / max(self._han.sum() - self._han[who], 1)
        return int(np.count_nonzero(counts)) - bool(counts[who]), float(rate)

    def _feature_clues(self, who: int, keys: Ints, parts: Floats) -> Iterator[Clue]:
        """`keys` are the post's features, followed by frequent ones that it lacks."""
        post, suspect, panel = self._post, self._samples[who], self._case.readings[who].panel
        speakers = np.concatenate([self._namesakes, np.arange(len(post.keys), len(keys))])
        weights = np.bincount(speakers, parts, minlength=len(keys)) * np.isin(views_of(keys), NAMEABLE)
        order = np.argsort(weights)
        heaviest = np.union1d(order[:_CONSIDERED], order[-_CONSIDERED:])
        heaviest = heaviest[np.abs(weights[heaviest]) >= _LEAST_WEIGHT]
        table, strangers = panel.counts(keys[heaviest]), panel.usual_rates(keys[heaviest])
        for column, counts, stranger_rate in zip(heaviest.tolist(), table, strangers.tolist(), strict=True):
            in_post, in_known = int(post.counts[column]) if column < len(post.keys) else 0, int(counts[who])
            others, rate = self._among_others(who, counts) if len(counts) > 1 else (0, 1000 * stranger_rate)
            agree = (1000 * in_post / post.han > rate) == (1000 * in_known / suspect.han > rate)
            # A weight that comes through correlated features would not match the counts shown beside it.
            if agree != (weights[column] > 0) or (agree and not (in_post and in_known)):
                continue
            key = keys[column : column + 1]
            (surface, ours), (other_surface, theirs) = _occurrence(post, key), _occurrence(suspect, key)
            named = describe(int(key[0]), surface or other_surface, self._case.roster.track)
            if named and (ours or theirs):
                yield Clue(*named, float(weights[column]), in_post, in_known, others, rate, ours, theirs)

    def _choice_clues(self, who: int, habits: Habits, weights: Floats, counts: Floats) -> Iterator[Clue]:
        """`counts` has a row for each player, and last the post's."""
        for column in np.flatnonzero(np.abs(weights) >= _LEAST_WEIGHT).tolist():
            choice, option = habits.options[column]
            theirs = counts[who, column - option :][: len(choice.options)]
            shown = option if weights[column] > 0 else int(theirs.argmax())
            if not theirs[shown] or (weights[column] < 0 and shown == option):
                continue
            examples = []
            for sample, taken in ((self._post, option), (self._samples[who], shown)):
                match = choice.first(taken, sample.folded)
                examples.append(example(sample.typed, Span(*match.span())) if match else None)
            label = choice.options[option] + ("" if shown == option else "，而此人惯用另一种")
            both = int(counts[-1, column]), int(theirs[option])
            others, rate = self._among_others(who, counts[:-1, column])
            yield Clue(
                choice.kind, label, float(weights[column]), *both, others, rate, examples[0], examples[1]
            )


def _occurrence(sample: Sample, key: Ints) -> tuple[str, Example | None]:
    for column in locate(key, sample.keys)[1].tolist():
        span = sample.first_place(column)
        return span.of(sample.folded), example(sample.typed, span)
    return "", None
