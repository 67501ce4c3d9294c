"""A suspect's score split by feature, which is all that the evidence may know of the scorers."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from textkit.style.examination import Examination
from textkit.style.features.sample import Sample
from textkit.style.features.views import Floats, Ints, locate


@dataclass(frozen=True, eq=False)
class Contributions:
    """What each of `keys`, and each option of a choice, adds to a suspect's log-odds against the average.

    The post's own keys come first, then frequent ones that it lacks. `total` also holds what no feature
    accounts for, such as the amounts of text.
    """

    total: float
    keys: Ints
    parts: Floats
    wording: Floats
    forms: Floats


def contributions(case: Examination, alias: str) -> Contributions:
    """The case must have a post, and the suspect known text."""
    profiles, post = case.profiles, case.post
    assert post is not None
    players = len(profiles.players)
    who = [player.alias for player in profiles.players].index(alias)
    reading = case.readings[who]
    # The suspect less the average player; a lone suspect's scores are against a stranger already.
    contrast = np.full(players, -1 / players if players > 1 else 0, np.float32)
    contrast[who] += 1
    contrast *= profiles.trust[who]
    weights = reading.fusion.score_weights(reading.panel.setting(post)) * contrast[:, None]
    keys, parts = reading.panel.parts(post, weights)
    wording, forms = weights[:, -1] @ reading.panel.wording(post), contrast @ reading.panel.forms(post)
    return Contributions(float(contrast @ reading.merits), keys, parts, wording, forms)


def known_counts(samples: Sequence[Sample], keys: Ints) -> Floats:
    """A row for each key and a column for each sample."""
    table = np.zeros((len(keys), len(samples)), np.float32)
    for number, sample in enumerate(samples):
        found, columns = locate(keys, sample.keys)
        table[found, number] = sample.counts[columns]
    return table


def usual_rates(case: Examination, keys: Ints) -> Floats:
    """For each Han character of the training writers' text."""
    return case.readings[0].panel.usual_rates(keys)
