"""Which rounds are open. Only what was recorded of a round moves the game: never a post that merely came."""

from dataclasses import dataclass

from textkit.errors import TextkitError
from textkit.game.rounds.results import RoundState
from textkit.game.store.state import State


@dataclass(frozen=True)
class Progress:
    """`latest` is the last round to have opened; 0 is the check-in. None is `open` once the schedule ends."""

    latest: int
    open: tuple[int, ...]

    @property
    def current(self) -> int:
        """The round whose posts are being taken or played."""
        return max(self.latest, 1) if self.open else self.latest + 1

    def state_of(self, round: int) -> RoundState:
        return "open" if round in self.open else "ahead" if round > self.latest else "closed"


def progress(state: State) -> Progress:
    """A round opens when it is opened or published, or when the one before it closes.

    It closes when it is closed, or when its vote is recorded. Two overlap at most, unless one is reopened.
    """
    top = max(_begun(state), default=0)
    latest = max(top, 1)
    while is_finished(state, latest):
        latest += 1
    if top == 0 and latest == 1 and _is_idle(state, 1) and state.round_facts(0).closed is not True:
        return Progress(0, (0,))
    open = {round for round, facts in state.rounds.items() if facts.closed is False and 0 < round < latest}
    if latest == top and top > 1 and not is_finished(state, top - 1):
        # A game may be taken up in the middle, or its first vote left unrecorded.
        passed_over = state.round_facts(top).opened or _has_exits(state, top)
        if not (passed_over and _is_idle(state, top - 1)):
            open.add(top - 1)
    if latest > max(top, 1) and state.plan(latest - 1) and not state.plan(latest):
        return Progress(latest - 1, tuple(sorted(open)))
    return Progress(latest, tuple(sorted({*open, latest})))


def published_rounds(state: State) -> set[int]:
    on_forum = {kept.round for kept in state.posts.values() if kept.live and not state.needs_publishing(kept)}
    return on_forum | {round for round, facts in state.rounds.items() if facts.published}


def voted_out(state: State, round: int) -> list[str]:
    return [alias for alias, exit in state.gone.items() if (exit.round, exit.cause) == (round, "voted")]


def tied_players(state: State, round: int) -> list[str]:
    """Everyone in the recorded tie, whatever has become of them."""
    return [row[0] for row in state.db.execute("SELECT alias FROM ties WHERE round = ? ORDER BY 1", [round])]


def open_tie(state: State, round: int) -> tuple[tuple[str, ...], int]:
    """Who is still tied, and for how many seats."""
    if not (seats := state.round_facts(round).open_seats):
        return (), 0
    tied = tied_players(state, round)
    left = tuple(alias for alias in tied if alias not in voted_out(state, round))
    seats -= len(tied) - len(left)
    return (left, seats) if seats > 0 else ((), 0)


def vote_is_done(state: State, round: int) -> bool:
    recorded = state.round_facts(round).counted or bool(voted_out(state, round))
    return recorded and not open_tie(state, round)[1]


def is_finished(state: State, round: int) -> bool:
    closed = state.round_facts(round).closed
    return vote_is_done(state, round) if closed is None else closed


def is_under_way(state: State, round: int) -> bool:
    """Whether play has reached a round, and not merely left the one before."""
    return round in _begun(state) or _has_exits(state, round) or state.round_facts(round).counted


def round_unclear(what: str, first: int, second: int) -> TextkitError:
    return TextkitError("round_unclear", f"分不清{what}是第 {first} 轮还是第 {second} 轮的。", "请指明轮次。")


def _begun(state: State) -> set[int]:
    return published_rounds(state) | {round for round, facts in state.rounds.items() if facts.opened}


def _has_exits(state: State, round: int) -> bool:
    return any(exit.round == round for exit in state.gone.values())


def _is_idle(state: State, round: int) -> bool:
    return not is_under_way(state, round)
