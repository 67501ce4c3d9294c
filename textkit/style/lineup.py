"""Who wrote a post, by its style."""

from collections.abc import Iterable, Mapping, Sequence

from textkit.style.conclusion import conclude
from textkit.style.examiner import Examiner
from textkit.style.recalibration import Recalibration
from textkit.style.results import Attribution


class Lineup:
    """The players of one game, with what each is known to have written.

    `known` maps each alias to its texts; a player with none stays a suspect, listed as unknown. `ignore`
    holds codenames and other words that are not style. Build it once and ask about many posts, from any
    thread. Give each post and each chat message as a text of its own.

    `regulars` holds texts from earlier games, by person. Who is who is weighed from the texts; `hunches` maps
    an alias to the regular you take them for. No result names a regular or quotes them. `recalibration` is a
    forum's own correction to the odds.
    """

    def __init__(
        self,
        known: Mapping[str, Sequence[str]],
        ignore: Iterable[str] = (),
        *,
        regulars: Mapping[str, Sequence[str]] | None = None,
        hunches: Mapping[str, str] | None = None,
        recalibration: Recalibration | None = None,
    ) -> None:
        self._examiner = Examiner(
            known, ignore, regulars=regulars, hunches=hunches, recalibration=recalibration
        )

    def attribute(self, *posts: str, exclude: Iterable[str] = ()) -> Attribution:
        """Rank the players as the writer of the posts, which are all by one hand."""
        candidates = self._examiner.candidates(exclude)
        case = self._examiner.examine(posts)
        aliases = self._examiner.aliases
        return conclude(case, aliases, candidates, case.chances(aliases, candidates))
