"""How far one hand's odds go. Every door words this, so that none accuses where another would not."""

from typing import Literal

from textkit.style.results import Attribution
from textkit.style.scoring.caution import SURE

Confidence = Literal[
    "sure", "likely", "close", "leaning", "only_candidate", "unclear", "stranger", "textless", "no_text"
]

LIKELY = 0.5
_LEANING, _NECK_AND_NECK = 0.25, 0.35
# A lead is this many times the runner-up's chance, or an even share.
_LEAD = 1.5


def confidence_in(found: Attribution) -> Confidence:
    best, *rest = found.ranking
    if not found.han:
        return "no_text"
    if found.none_of_these > best.probability:
        return "stranger"
    if not rest:
        return "only_candidate"
    if not best.known_han:
        return "textless"
    if round(best.probability, 2) >= SURE:
        return "sure"
    if best.probability >= max(LIKELY, _LEAD * rest[0].probability):
        return "likely"
    if rest[0].probability >= _NECK_AND_NECK:
        return "close"
    stands_out = best.probability >= min(max(_LEANING, _LEAD / len(found.ranking)), LIKELY)
    return "leaning" if stands_out else "unclear"


def singles_out(confidence: Confidence) -> bool:
    """If not, no name is put forward and no case is made."""
    return confidence in ("sure", "likely", "close", "leaning", "only_candidate")
