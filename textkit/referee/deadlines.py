"""When a post is due, and which part of the rule set governs it."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from textkit.referee.circumstances import Circumstances
from textkit.referee.kinds import SECTION_OF
from textkit.referee.rules.schema import PostRules, RuleSet
from textkit.text.times import CHINA, china_time


@dataclass(frozen=True)
class Deadlines:
    """Both are last valid seconds. A post between the two is late, and held to the make-up length."""

    due: datetime
    late_until: datetime | None = None


def governing_section(rules: RuleSet, kind: str, round: int | None) -> tuple[str, PostRules]:
    """A kind that the rule set does not know is held to the rules of a kill post, unless it is no attack."""
    key = SECTION_OF[kind]
    section = rules.section(key)
    if section is None:
        return (key, PostRules()) if key in ("check_in", "chase") else ("kill", rules.kill)
    if section.kill_from_round and round and round >= section.kill_from_round:
        return "kill", rules.kill
    return key, section


def deadlines_for(
    rules: RuleSet, kind: str, round: int | None, circumstances: Circumstances
) -> Deadlines | None:
    if circumstances.due:
        return Deadlines(china_time(circumstances.due))
    rule = governing_section(rules, kind, round)[1].deadline
    if rule is None or circumstances.night is None:
        return None
    day = circumstances.night + timedelta(days=rule.days_after)
    late_until = datetime.combine(day + timedelta(days=1), rule.late_until, CHINA)
    return Deadlines(datetime.combine(day, rule.due, CHINA), late_until if rule.late_allowed else None)
