"""Finding each player's check-in among their floors of the check-in thread, and listing them all."""

from collections.abc import Collection, Mapping
from datetime import timedelta

from textkit.game.players.floors import KeptFloor, kept_floors
from textkit.game.posts.resubmission import resembles
from textkit.game.results import CheckInRow, CheckIns
from textkit.game.rounds.progress import progress
from textkit.game.rulings.judging import parsed
from textkit.game.store.facts import PostFacts
from textkit.game.store.file import GameFile
from textkit.game.store.kept_post import KeptPost
from textkit.game.store.state import State, reading
from textkit.referee.post.overrides import Overrides
from textkit.referee.post.results import Post
from textkit.referee.rules.kinds import CHECK_IN
from textkit.text.han import han_count

# Where a rule set has no length for check-ins, a floor this long is taken to be more than chat.
USUAL_LENGTH = 300
SAME_SITTING = timedelta(minutes=10)
_ONLY_CHAT = "更早的一楼才是报到帖"


def next_check_ins(state: State, again: Collection[int]) -> list[KeptPost]:
    """Add each player's first floor that is wanted as a check-in and is not one yet, to be ruled on."""
    floors = {floor.id: floor for floor in kept_floors(state, checking_in=True)}
    used = {kept.floor: kept for kept in state.posts.values()}
    by_player: dict[str, list[KeptFloor]] = {}
    for floor in floors.values():
        if floor.alias and not floor.edited_into:
            by_player.setdefault(floor.alias, []).append(floor)
    standing, taken = state.check_ins(), []
    for alias, own in by_player.items():
        if all(floor.time for floor in own):
            own.sort(key=lambda floor: (floor.time, floor.id))
        longest = max(reversed(own), key=lambda floor: han_count(floor.text))
        for floor in own:
            old = used.get(floor.id)
            if old and (old.live or floor.id not in again):
                continue
            if text := _as_check_in(state, floor, standing.get(alias), floors, floor is longest):
                _make_way(standing.get(alias), floor)
                taken.append(_restored(old, alias) if old else _added(state, floor, text))
                break
    return taken


def _as_check_in(
    state: State,
    floor: KeptFloor,
    standing: KeptPost | None,
    floors: Mapping[int, KeptFloor],
    is_longest: bool,
) -> str | None:
    """Players also chat in the thread, hold a floor for later, and post again when told to."""
    current = floors.get(standing.floor or 0) if standing else None
    if current and _latest(current, floors) is floor:
        return floor.text
    if standing and standing.status == "pass":
        return None
    post = parsed(state, floor.text, kind=CHECK_IN)
    han, limit = han_count(post.body), _limit(state, post)
    if standing is None:
        return floor.text if is_longest or 3 * han >= limit else None
    if han < limit and current and _continues(state, standing, current, floor):
        return f"{standing.text}\n{floor.text}"
    if _doubts(standing) == {"length"} and not (_is_earlier(floor, standing) and standing.facts.overrule):
        wanted = han > standing.ruling.counts.han or (han >= limit and not standing.derived.make_up)
    else:
        wanted = han >= limit and not _is_earlier(floor, standing)
    return floor.text if wanted else None


def _latest(floor: KeptFloor, floors: Mapping[int, KeptFloor]) -> KeptFloor:
    while (later := floors.get(floor.edited_into or 0)) and later.id > floor.id:
        floor = later
    return floor


def _is_earlier(floor: KeptFloor, kept: KeptPost) -> bool:
    return bool(floor.time and kept.received and floor.time < kept.received)


def _make_way(standing: KeptPost | None, floor: KeptFloor) -> None:
    """Pages may be imported last first, and then a word of chat has stood in for the check-in."""
    if standing and _is_earlier(floor, standing):
        standing.change(withdrawn=_ONLY_CHAT)


def _added(state: State, floor: KeptFloor, text: str) -> KeptPost:
    facts = PostFacts(
        received=floor.time,
        from_forum=True,
        overrides=Overrides(kind=CHECK_IN),
        presumed_round=0,
        joined=text != floor.text,
    )
    kept = state.add_post(text, parsed(state, text, kind=CHECK_IN), facts)
    kept.sender, kept.floor = floor.alias, floor.id
    return kept


def _restored(kept: KeptPost, alias: str) -> KeptPost:
    kept.sender = alias
    kept.change(withdrawn=None)
    return kept


def _limit(state: State, post: Post) -> int:
    rule = state.rules.check_in.length if state.rules.check_in else None
    return rule.limit(post.genre, make_up=False) if rule else USUAL_LENGTH


def _doubts(kept: KeptPost) -> set[str]:
    return set(kept.decision.failed or kept.derived.doubted)


def _continues(state: State, standing: KeptPost, before: KeptFloor, floor: KeptFloor) -> bool:
    """Whether a floor is the second half of a check-in that was too short without it."""
    if floor.follows != before.id:
        return False
    at_once = not (floor.time and before.time) or floor.time - before.time <= SAME_SITTING
    substantial = 10 * han_count(floor.text) >= _limit(state, standing.parts)
    return (
        at_once and _doubts(standing) == {"length"} and substantial and not resembles(before.text, floor.text)
    )


def without_check_in(state: State) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Those who are missing, and those who are only unseen until the whole thread is read or play begins."""
    names = tuple(sorted(set(state.roster) - set(state.check_ins())))
    return ((), names) if state.round_facts(0).unread and not progress(state).latest else (names, ())


def check_in_table(game: GameFile) -> CheckIns:
    with reading(game) as state:
        return check_ins_of(state)


def check_ins_of(state: State) -> CheckIns:
    rows = (
        CheckInRow(
            alias=alias,
            number=kept.number,
            time=kept.received,
            han=kept.ruling.counts.han,
            make_up=kept.ruling.make_up,
            status=kept.status,
            summary=kept.decision.summary,
            problems=tuple(_problems(kept)),
        )
        for alias, kept in state.check_ins().items()
    )
    missing, unseen = without_check_in(state)
    return CheckIns(tuple(rows), missing, None, unseen)


def _problems(kept: KeptPost) -> list[str]:
    decision = kept.decision
    if decision.overruled:
        found = [f"{decision.summary}{decision.reason}"]
    else:
        found = [f"{f.label}：{f.message}" for f in kept.ruling.findings if f.status in ("fail", "review")]
    return [*found, decision.remedy] if decision.remedy else found
