"""What a rule file may say. A field's name is its TOML key; docs/rules.md and docs/votes.md explain each."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from datetime import time
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from textkit.prosody.settings import MetreSettings
from textkit.referee.rules.roles import Role
from textkit.text.genre import CLASSICAL, Genre

FORMAT = 1


@dataclass(frozen=True)
class UpTo:
    """A whole number from 0. It speaks to pydantic without importing it, which a preset never needs."""

    largest: int

    def __get_pydantic_core_schema__(self, source: object, handler: object) -> dict[str, object]:
        return {"type": "int", "ge": 0, "le": self.largest}


Count = Annotated[int, UpTo(1_000_000)]
Percent = Annotated[int, UpTo(100)]
Days = Annotated[int, UpTo(30)]
Hours = Annotated[int, UpTo(720)]
Minutes = Annotated[int, UpTo(1440)]
TieRule = Literal["struck_votes", "first_to_reach", "first_vote", "last_to_reach", "overtime", "all_out"]


@dataclass(frozen=True, kw_only=True)
class VoteRules:
    """`tie` and `overtime_tie` are tried in order; a tie that outlasts them is the referee's to decide."""

    closes: time = time(21)
    closing_second_counts: bool = False
    strict_form: bool = True
    proxy_cutoff_minutes: Minutes = 10
    tie: tuple[TieRule, ...] = ("struck_votes", "overtime")
    overtime_minutes: Minutes = 10
    overtime_one_vote: bool = True
    overtime_changes: Count | None = None
    overtime_tie: tuple[TieRule, ...] = ("first_to_reach",)
    overtime_no_votes: str = ""

    def describe(self) -> list[tuple[str, str, str]]:
        """Each rule as the key that chiefly states it, a heading and a sentence."""
        form = "须写成“票：某某”" if self.strict_form else "名字须写对"
        second = "这一秒的票还算" if self.closing_second_counts else "到这一秒就不算了"
        rows = [
            ("strict_form", "格式", f"{form}，带后缀；改票另跟一帖，写“改票：某某”；编辑过的回复作废。"),
            ("closes", "截止", f"{self.closes:%H:%M:%S}，{second}；不投票的判自杀。"),
            (
                "proxy_cutoff_minutes",
                "托票",
                f"只能私下交给裁判，截止前 {self.proxy_cutoff_minutes} 分钟内不受理。",
            ),
            ("tie", "平票", self._in_turn(self.tie)),
        ]
        if "overtime" in self.tie:
            rows.append(("overtime_one_vote", "加时", self.overtime_terms()))
            rows.append(("overtime_tie", "加时再平票", self._in_turn(self.overtime_tie)))
        return rows

    def overtime_terms(self) -> str:
        one = "每人一票，" if self.overtime_one_vote else ""
        changes = "" if self.overtime_changes is None else f"改票只认前 {self.overtime_changes} 次，"
        return f"{one}{changes}被帖者算全票，不投不算自杀。{self.overtime_no_votes}"

    def _in_turn(self, steps: tuple[TieRule, ...]) -> str:
        labels: dict[TieRule, str] = {
            "struck_votes": "先加上本轮被帖者的票（半票，平时不计）",
            "first_to_reach": "先到先出",
            "first_vote": "首票在先者出局",
            "last_to_reach": "后到先出",
            "overtime": f"加时 {self.overtime_minutes} 分钟",
            "all_out": "平票者同出",
        }
        return ("；仍分不出则".join(labels[step] for step in steps) or "由裁判决定") + "。"


Penalty = Literal["out", "redo", "void", "unstated"]
ForbiddenGenre = Literal["说明文", "议论文", "口水文"]

# Sections that take from `kill` whatever they do not say themselves.
LIKE_KILL = ("lone_kill", "head_kill", "identify", "hero", "rescue", "doctor")
SECTIONS = ("check_in", "kill", *LIKE_KILL, "iou", "chase")


@dataclass(frozen=True, kw_only=True)
class Rule:
    """What follows when a rule is broken, and when the post that replaces it breaks it again."""

    enabled: bool = True
    penalty: Penalty = "unstated"
    remedy: str = ""
    repeat_penalty: Penalty = "unstated"
    repeat_remedy: str = ""


@dataclass(frozen=True, kw_only=True)
class LengthRule(Rule):
    min: Count
    min_free_verse: Count | None = None
    min_poem: Count | None = None
    make_up: Count | None = None
    make_up_free_verse: Count | None = None
    make_up_poem: Count | None = None

    def key_for(self, genre: Genre | None, make_up: bool) -> str:
        """The most specific limit that is set. A make-up is never let off with less than the usual."""
        ending = "_poem" if genre in CLASSICAL else "_free_verse" if genre == "free_verse" else ""
        usual = f"min{ending}" if getattr(self, f"min{ending}") is not None else "min"
        keys = [f"make_up{ending}", "make_up"] if make_up else []
        key = next((key for key in keys if getattr(self, key) is not None), usual)
        return key if getattr(self, key) >= getattr(self, usual) else usual

    def limit(self, genre: Genre | None, make_up: bool) -> int:
        return int(getattr(self, self.key_for(genre, make_up)))


@dataclass(frozen=True, kw_only=True)
class ShareRule(Rule):
    fail_above: Percent
    review_above: Percent | None = None


@dataclass(frozen=True, kw_only=True)
class PlagiarismRule(ShareRule):
    prose_quote_limit: Percent | None = None


@dataclass(frozen=True, kw_only=True)
class MetreRule(Rule):
    allowed_faults: Count = 1
    per: Literal["post", "poem"] = "post"
    repost_hours: Hours | None = None


@dataclass(frozen=True, kw_only=True)
class LanguageRule(Rule):
    review_above: Percent = 20
    fail_above: Percent = 50


@dataclass(frozen=True, kw_only=True)
class GenreRule(Rule):
    forbidden: tuple[ForbiddenGenre, ...] = ()


@dataclass(frozen=True, kw_only=True)
class CodenameRule(Rule):
    required: bool = True
    only: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class TargetRule(Rule):
    required: bool = True
    rescue_wording: bool = False


@dataclass(frozen=True, kw_only=True)
class NamesRule(Rule):
    count: Count
    exact: bool = False
    only_round: Count | None = None


@dataclass(frozen=True, kw_only=True)
class DeadlineRule(Rule):
    due: time
    days_after: Days = 0
    late_allowed: bool = False
    late_until: time = time(10)


@dataclass(frozen=True, kw_only=True)
class PostRules:
    """The rules for one kind of post; None where there is no such rule."""

    note: str = ""
    last_round: Count | None = None
    uses: Count | None = None
    kill_from_round: Count | None = None
    length: LengthRule | None = None
    plagiarism: PlagiarismRule | None = None
    old_post: ShareRule | None = None
    metre: MetreRule | None = None
    language: LanguageRule | None = None
    genre: GenreRule | None = None
    codename: CodenameRule | None = None
    target: TargetRule | None = None
    accused: Rule | None = None
    names: NamesRule | None = None
    real_name: Rule | None = None
    deadline: DeadlineRule | None = None
    swap: Rule | None = None


DueKind = Literal[
    "杀帖", "刺帖", "杀刺帖", "剑帖", "孤杀帖", "杀头帖", "猎手帖", "工兵帖",
    "豪杰帖", "凤凰帖", "墙头草帖", "医帖",
]  # fmt: skip
PosterKind = Literal[DueKind, "指认还魂帖", "仙草帖", "白条"]


@dataclass(frozen=True, kw_only=True)
class RoundPlan:
    """`posts` holds a kind for each post that is due. `seats` players are voted out."""

    posts: tuple[DueKind, ...] = ()
    votes_each: Count = 1
    seats: Count = 1


@dataclass(frozen=True, kw_only=True)
class Posters:
    """The roles that may send a kind of post. Several may be given for one kind."""

    kind: PosterKind
    roles: tuple[Role, ...]
    from_round: Count = 1
    only_when_due: bool = False


@dataclass(frozen=True, kw_only=True)
class Schedule:
    """`rounds` run from the first, and are meant for a game of so many `players`."""

    players: Count | None = None
    rounds: tuple[RoundPlan, ...] = ()
    posters: tuple[Posters, ...] = ()


@dataclass(frozen=True, kw_only=True)
class RuleSet:
    format: Count = FORMAT
    name: str
    title: str = ""
    extends: str | None = None
    codenames: tuple[str, ...] = ()
    count_basis: Literal["han_then_review", "han", "word_style"] = "han_then_review"
    review_band: Percent = 2
    check_in: PostRules | None = None
    kill: PostRules = PostRules()
    lone_kill: PostRules | None = None
    head_kill: PostRules | None = None
    identify: PostRules | None = None
    hero: PostRules | None = None
    rescue: PostRules | None = None
    doctor: PostRules | None = None
    iou: PostRules | None = None
    chase: PostRules | None = None
    metre: MetreSettings = field(default_factory=MetreSettings)
    votes: VoteRules = field(default_factory=VoteRules)
    schedule: Schedule = Schedule()
    # The TOML it was read from, and for each dotted key the rule set that states it.
    _source: str = field(default="", repr=False, compare=False)
    _stated_by: Mapping[str, str] = field(default_factory=dict, repr=False, compare=False)

    @property
    def source(self) -> str:
        return self._source

    def section(self, name: str) -> PostRules | None:
        rules: PostRules | None = getattr(self, name)
        return rules

    def lender(self, key: str) -> str | None:
        """The rule set that a dotted key, or a whole table, is borrowed from; None if this one states it."""
        owners = [owner for path, owner in self._stated_by.items() if f"{path}.".startswith(f"{key}.")]
        return owners[0] if owners and self.name not in owners else None


def is_table(hint: object) -> bool:
    return isinstance(hint, type) and is_dataclass(hint)


@cache
def keys_of(table: type) -> dict[str, Any]:
    """The keys that a table may have, each with the type of its value."""
    hints = get_type_hints(table, include_extras=True)
    return {f.name: _without_none(hints[f.name]) for f in fields(table) if not f.name.startswith("_")}


def _without_none(hint: Any) -> Any:
    optional = get_origin(hint) in (Union, UnionType)
    return next(arg for arg in get_args(hint) if arg is not NoneType) if optional else hint
