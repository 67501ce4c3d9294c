"""From one hand's odds to the answer that a reader gets."""

from collections.abc import Sequence
from statistics import fmean

from textkit.style.examination import Examination
from textkit.style.notices import notices
from textkit.style.results import Attribution, Evidence, Suspect
from textkit.style.scoring.odds import Doubles

_EXPLAINED = 2
# Nobody needs the case against one so far behind the leader.
_RIVAL_SHARE = 0.03


def conclude(
    case: Examination, aliases: Sequence[str], candidates: Sequence[str], odds: Doubles
) -> Attribution:
    """`odds` has a probability for each alias, and last for none of them."""
    known_han = {player.alias: player.sample.han for player in case.profiles.players}
    suspects = [
        Suspect(alias, probability, known_han.get(alias, 0))
        for alias, probability in zip(aliases, odds[:-1].tolist(), strict=True)
        if alias in candidates
    ]
    ranking = sorted(suspects, key=lambda suspect: -suspect.probability)
    unknown = tuple(alias for alias in candidates if alias not in known_han)
    readable = [suspect for suspect in ranking if suspect.known_han][:_EXPLAINED]
    leaders = [one.author for one in readable if one.probability >= _RIVAL_SHARE * readable[0].probability]
    listed = case.profiles.caution.shortlist_size([suspect.probability for suspect in ranking])
    return Attribution(
        ranking=tuple(ranking),
        none_of_these=float(odds[-1]),
        shortlist=tuple(suspect.author for suspect in ranking[:listed]),
        unknown=unknown,
        genre=case.profiles.track,
        han=case.post.han if case.post else 0,
        notices=tuple(notices(case, candidates, unknown)),
        evidence=tuple(_evidence(case, leaders)) if case.post else (),
    )


def _evidence(case: Examination, suspects: Sequence[str]) -> list[Evidence]:
    ratios = case.log_ratios
    # A lone player's ratio is against a stranger already.
    average = fmean(ratios.values()) if len(ratios) > 1 else 0.0
    return case.explainer.explain(case.texts, {alias: ratios[alias] - average for alias in suspects})
