"""Taking names out of what goes to players. Nothing here looks at who the sender is, so nothing tells."""

from collections.abc import Iterable
from dataclasses import replace

from textkit.game.results import Announcement
from textkit.game.store.state import State
from textkit.referee.circumstances import Circumstances
from textkit.referee.ruling import Finding
from textkit.referee.signs.mentions import letters, mentions, real_names_in, signatures
from textkit.referee.votes.results import FloorRuling, Tally
from textkit.text.names import name_key
from textkit.text.spans import Span, segments

# Words in its place would count as the writer's own, in a study of style.
_BLANK = "□□"


class Mask:
    def __init__(self, state: State) -> None:
        self._facts = Circumstances(
            roster=state.roster,
            codenames=tuple(state.codenames),
            real_names=tuple(state.accounts),
            suffix=state.suffix,
        )
        allowed = {name_key(name, "") for name in (*state.roster, *state.codenames)}
        self._accounts = [name for name in state.accounts if name_key(name, "") not in allowed]
        self._keys = [letters(name) for name in self._accounts]

    def real_names(self, text: str) -> str:
        plain = letters(text) if self._keys else ""
        if not any(key in plain for key in self._keys):
            return text
        # `mentions` also finds a name that is spaced out.
        found = (*real_names_in(text, self._facts), *mentions(text, self._accounts, self._facts))
        return _blanked(text, (span for _, span in found))

    def unsigned(self, text: str) -> str:
        """As it may go on the forum: players stay in it as characters, but none signs it."""
        text = self.real_names(text)
        return _blanked(text, signatures(text, self._facts))

    def anonymous(self, text: str, but: str | None) -> str:
        """Every alias goes, `but` the target's: to mask the sender's alone would point at it."""
        text, players = self.real_names(text), [alias for alias in self._facts.roster if alias != but]
        named = (span for _, span in mentions(text, players, self._facts))
        return _blanked(text, (*signatures(text, self._facts), *named))

    def announcement(self, told: Announcement) -> Announcement:
        """An account may have been registered after a ruling was published."""
        return replace(
            told,
            heading=self.real_names(told.heading),
            codename=told.codename and self.real_names(told.codename),
            findings=tuple(map(self._finding, told.findings)),
            overruled=told.overruled and self.real_names(told.overruled),
        )

    def tally(self, counted: Tally) -> Tally:
        """Players vote from their real accounts by mistake, and call each other by them."""

        def floors(rulings: Iterable[FloorRuling]) -> tuple[FloorRuling, ...]:
            return tuple(
                replace(r, voter=self.real_names(r.voter), reason=self.real_names(r.reason)) for r in rulings
            )

        return replace(
            counted,
            floors=floors(counted.floors),
            proxies=floors(counted.proxies),
            doubts=tuple(map(self.real_names, counted.doubts)),
            notes=tuple(map(self.real_names, counted.notes)),
        )

    def _finding(self, finding: Finding) -> Finding:
        message = self.real_names(finding.public_message)
        evidence = tuple(map(self.real_names, finding.evidence))
        return replace(finding, message=message, public_message=message, evidence=evidence)


def _blanked(text: str, spans: Iterable[Span]) -> str:
    return "".join(_BLANK if secret else piece for piece, secret in segments(text, spans))
