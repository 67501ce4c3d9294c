"""Who wrote a post, by its style."""

from collections.abc import Iterable, Mapping, Sequence

from textkit.style.evidence.explainer import Explainer
from textkit.style.examination import Examination
from textkit.style.examiner import Examiner
from textkit.style.notices import notices
from textkit.style.recalibration import Recalibration
from textkit.style.results import Attribution, Suspect
from textkit.style.scoring.odds import Doubles, chances, shortlist_size

_EXPLAINED = 2
# Evidence costs more than the score, and nobody needs the case against one so far behind the leader.
_RIVAL_SHARE = 0.03


class Lineup:
    """The players of one game, with what each is known to have written.

    `known` maps each alias to its texts; a player with none stays a suspect, listed as unknown. `ignore`
    holds codenames and other words that are not style. Build it once and ask about many posts, from any
    thread.
    """

    def __init__(
        self,
        known: Mapping[str, Sequence[str]],
        ignore: Iterable[str] = (),
        *,
        recalibration: Recalibration | None = None,
    ) -> None:
        self._examiner = Examiner(known, ignore, recalibration=recalibration)

    def attribute(self, *posts: str, exclude: Iterable[str] = ()) -> Attribution:
        """Rank the players as the writer of the posts, which are all by one hand."""
        candidates = self._examiner.candidates(exclude)
        case = self._examiner.examine(posts)
        aliases = self._examiner.aliases
        return conclude(case, aliases, candidates, chances(case.log_ratios, aliases, candidates))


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
    shortlist = ranking[: shortlist_size([suspect.probability for suspect in ranking])]
    return Attribution(
        ranking=tuple(ranking),
        none_of_these=float(odds[-1]),
        shortlist=tuple(suspect.author for suspect in shortlist),
        unknown=unknown,
        genre=case.profiles.track,
        han=case.post.han if case.post else 0,
        notices=tuple(notices(case, candidates, unknown)),
        evidence=tuple(map(Explainer(case, case.post).explain, leaders)) if case.post else (),
    )
