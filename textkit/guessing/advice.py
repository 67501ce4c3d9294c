"""The 孤侠's choice: answer a kill post tonight, or keep the use for a later round."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from statistics import NormalDist
from typing import Literal

from textkit.errors import TextkitError
from textkit.referee.rules.schema import RuleSet

# The log-odds of a night's best guess, given the last night's: intercept, slope and spread.
# As `python -m tools.build_style` prints them.
_NEXT_NIGHT = (1.36, 0.73, 1.04)
# Set, not fitted: the 孤侠 may be out by the next round, and a killer left alive kills again.
_WORTH_A_ROUND_LATER = 0.85
_LOG_ODDS_STEP, _LOG_ODDS_LIMIT = 0.05, 8.0
_SCENARIOS = [NormalDist().inv_cdf((number + 0.5) / 21) for number in range(21)]
# No comparison of style is surer than this, whatever the model says.
SUREST = 0.99
_MOST_ROUNDS = 99
_FARTHEST_LOOK = 8


@dataclass(frozen=True)
class Turn:
    """Where the 孤侠 stands. The defaults are the rules': two uses, in rounds 1 to 4."""

    round: int
    uses_left: int = 2
    last_round: int = 4

    def __post_init__(self) -> None:
        limits = (("轮次", self.round, 1), ("剩余次数", self.uses_left, 0), ("最后一轮", self.last_round, 1))
        for name, value, least in limits:
            if not isinstance(value, int) or not least <= value <= _MOST_ROUNDS:
                hint = f"请写 {least} 到 {_MOST_ROUNDS} 的整数。"
                raise TextkitError("bad_value", f"{name}不能是 {value}。", hint)


@dataclass(frozen=True)
class Option:
    """Naming `accused` for a post. `hand` is its place in `Guesses.hands`, and `target` who would revive."""

    hand: int
    post: str
    target: str | None
    accused: str
    chance: float


@dataclass(frozen=True)
class Advice:
    """`options` are best first. `worth_waiting` is the chance below which a use is better kept."""

    action: Literal["accuse", "wait", "cannot"]
    summary: str
    reasons: tuple[str, ...]
    options: tuple[Option, ...]
    worth_waiting: float
    turn: Turn


def turn_under(rules: RuleSet, round: int, uses_left: int | None = None) -> Turn:
    rule = rules.identify
    uses, last_round = (rule and rule.uses) or Turn.uses_left, (rule and rule.last_round) or Turn.last_round
    return Turn(round, uses if uses_left is None else uses_left, last_round)


def advise(options: Sequence[Option], turn: Turn, rules: RuleSet, *, allies_excluded: bool) -> Advice:
    """Among options that are as sure as can be, the order given holds."""
    ranked = tuple(sorted(options, key=lambda option: -min(option.chance, SUREST)))
    if obstacle := _obstacle(ranked, turn):
        return Advice("cannot", obstacle, (), (), 0.0, turn)
    best, later = ranked[0], turn.last_round - turn.round
    bar = worth_waiting(best.chance, later, turn.uses_left)
    stake = f"{best.post}是{best.accused}写的，猜中的机会约 {min(best.chance, SUREST):.0%}"
    left = f"还剩 {turn.uses_left} 次，" + (f"本轮之后还有 {later} 轮可用" if later else "本轮是最后一轮")
    if best.chance < bar:
        reason = f"{left}。以后各代号的帖多了，会更好猜：把这一次留到以后，估计相当于 {bar:.0%} 的把握。"
        summary = f"建议本轮不指认。最有把握的也只是：{stake}。"
        return Advice("wait", summary, (reason, *_caveats(rules, allies_excluded)), ranked, bar, turn)
    why = f"留到以后估计只相当于 {bar:.0%} 的把握，不如现在用" if bar else "留着也用不完"
    reasons = (f"{left}，{why}。", _outcome(best), *_requirements(rules), *_caveats(rules, allies_excluded))
    return Advice("accuse", f"建议指认：{stake}。", reasons, ranked, bar, turn)


def _obstacle(options: Sequence[Option], turn: Turn) -> str | None:
    if turn.round > turn.last_round:
        return f"孤侠只能在前 {turn.last_round} 轮指认，现在是第 {turn.round} 轮。"
    if not turn.uses_left:
        return "指认的次数已经用完。"
    return None if options else "本轮没有可以指认的帖：只有当轮的杀帖、刺帖和孤杀帖可以，而且要有文字可比。"


def _outcome(option: Option) -> str:
    return (
        f"猜中则{option.accused}出局，{option.target or '被帖者'}复活；猜错只用掉一次，规则没有写别的处罚。"
    )


def _requirements(rules: RuleSet) -> list[str]:
    rule = rules.identify
    if not (rule and rule.deadline):
        return []
    day = {0: "当天", 1: "次日"}.get(rule.deadline.days_after, f"{rule.deadline.days_after} 天后的")
    return [f"指认还魂帖要写明被指认的人，在{day} {rule.deadline.due:%H:%M} 前交给裁判。"]


def _caveats(rules: RuleSet, allies_excluded: bool) -> Iterator[str]:
    if not allies_excluded:
        yield "还没有排除任何人：排除自己和剑侠，会猜得更准。"
    if not rules.identify:
        yield "这套规则没有写孤侠，这里借用 54 人局（grand54）的规则。"
    yield "这里只看文风，按每轮至多指认一次来算；票型、发言和被帖者值不值得救，请自己掂量。"


def worth_waiting(chance: float, later_rounds: int, uses: int) -> float:
    """How many more right guesses the later rounds are expected to give if this use is kept."""
    if uses > later_rounds:
        return 0.0
    # So far ahead, the discount has left nothing that would change the answer.
    beyond = max(later_rounds - _FARTHEST_LOOK, 0)
    later_rounds, uses = later_rounds - beyond, min(uses, later_rounds - beyond)
    bounded = min(max(chance, 1 - SUREST), SUREST)
    tonight = _step(math.log(bounded / (1 - bounded)))
    return _expected(tonight, later_rounds, uses) - _expected(tonight, later_rounds, uses - 1)


def _step(log_odds: float) -> int:
    return round(min(max(log_odds, -_LOG_ODDS_LIMIT), _LOG_ODDS_LIMIT) / _LOG_ODDS_STEP)


@cache
def _expected(last_night: int, rounds: int, uses: int) -> float:
    """Right guesses in the coming rounds under the best play, by backward induction."""
    if not rounds or not uses:
        return 0.0
    intercept, slope, spread = _NEXT_NIGHT
    total = 0.0
    for scenario in _SCENARIOS:
        night = _step(intercept + slope * last_night * _LOG_ODDS_STEP + spread * scenario)
        chance = 1 / (1 + math.exp(-night * _LOG_ODDS_STEP))
        total += max(chance + _expected(night, rounds - 1, uses - 1), _expected(night, rounds - 1, uses))
    return _WORTH_A_ROUND_LATER * total / len(_SCENARIOS)
