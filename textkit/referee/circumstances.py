"""What the referee knows about a post besides its text, and so when it is due."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from textkit.errors import TextkitError
from textkit.referee.rules.kinds import SECTION_OF
from textkit.referee.rules.schema import PostRules, RuleSet
from textkit.text.names import checked_names
from textkit.text.times import CHINA, china_time

_LISTS = {
    "roster": "玩家名单",
    "out": "出局名单",
    "codenames": "代号表",
    "killers": "杀手名单",
    "teammates": "同伴名单",
    "real_names": "真身名单",
}
_TYPES = {"author": str, "suffix": str, "received": datetime, "night": date, "due": datetime}


@dataclass(frozen=True, kw_only=True)
class Circumstances:
    author: str | None = None
    make_up: bool = False
    # The rules that the post it replaces had failed; None if that is not known.
    failed_before: Sequence[str] | None = None
    earlier_uses: int = 0
    roster: Sequence[str] = ()
    out: Sequence[str] = ()
    suffix: str | None = None
    codenames: Sequence[str] = ()
    # The codenames that this sender may write under; None if that is not known.
    own_codenames: Sequence[str] | None = None
    killers: Sequence[str] = ()
    # Those on the sender's side, where a game knows them.
    teammates: Sequence[str] = ()
    real_names: Sequence[str] = ()
    received: datetime | None = None
    # The date of the evening on which the round's posts are due.
    night: date | None = None
    # A last moment that replaces the rule set's deadlines, as for a repost after a complaint.
    due: datetime | None = None
    # The sender's role, and the codenames of teammates who are still in the game.
    role: str | None = None
    teammates_codenames: Sequence[str] = ()
    # The posts due in this round, if not the rule set's, and whether they leave no room for this one.
    due_posts: Sequence[str] | None = None
    beyond_schedule: bool = False
    # The post that this one replaces put its sender out, by the rules.
    forfeited: bool = False

    def __post_init__(self) -> None:
        for name, label in _LISTS.items():
            object.__setattr__(self, name, checked_names(getattr(self, name), label))
        for name, wanted in _TYPES.items():
            if not isinstance(value := getattr(self, name), wanted | None):
                message = f"{name} 应是 {wanted.__name__}，收到的却是 {type(value).__name__}。"
                raise TextkitError("bad_type", message, "不知道的话可以不填。")
        object.__setattr__(self, "author", (self.author or "").strip() or None)
        if not all(1900 < moment.year < 9000 for moment in (self.received, self.night, self.due) if moment):
            raise TextkitError("bad_time", "时间的年份不对。", "请写成 2026-03-09 20:15:00 这样。")


@dataclass(frozen=True)
class Deadlines:
    """Both are last valid seconds. A post between the two is late, and held to the make-up length."""

    due: datetime
    late_until: datetime | None = None

    @property
    def last(self) -> datetime:
        return self.late_until or self.due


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
