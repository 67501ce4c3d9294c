"""A rule set in words."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, fields

from textkit.referee.rules import wording
from textkit.referee.rules.kinds import SECTION_OF
from textkit.referee.rules.load import PRESETS, preset
from textkit.referee.rules.schema import LIKE_KILL, SECTIONS, PostRules, Rule, RuleSet

_COUNT_BASES = {
    "han_then_review": "按汉字数；只有连标点（Word 式）才够数的，交裁判复核",
    "han": "只按汉字数",
    "word_style": "连标点算（Word 式）；诗词只按汉字数",
}


@dataclass(frozen=True)
class Provision:
    rule: str
    label: str
    statement: str
    remedy: str = ""
    borrowed_from: str | None = None


@dataclass(frozen=True)
class Chapter:
    """The provisions of one table of the rule file."""

    key: str
    title: str
    provisions: tuple[Provision, ...]


@dataclass(frozen=True)
class RulesDescription:
    name: str
    title: str
    extends: str | None
    codenames: tuple[str, ...]
    chapters: tuple[Chapter, ...]
    toml: str


@dataclass(frozen=True)
class PresetEntry:
    name: str
    title: str
    extends: str | None


@dataclass(frozen=True)
class PresetList:
    presets: tuple[PresetEntry, ...]


def list_presets() -> PresetList:
    return PresetList(tuple(PresetEntry(r.name, r.title, r.extends) for r in map(preset, PRESETS)))


def describe(rules: RuleSet) -> RulesDescription:
    counting = (
        Provision("count_basis", "计字", _COUNT_BASES[rules.count_basis]),
        Provision(
            "review_band",
            "复核",
            f"雷同比例离上限不到 {rules.review_band} 个百分点、又不是逐字相同的，交裁判复核",
        ),
    )
    voting = tuple(
        Provision(key, label, statement, borrowed_from=rules.lender(f"votes.{key}"))
        for key, label, statement in rules.votes.describe()
    )
    chapters = (
        *_post_chapters(rules),
        Chapter("counting", "怎么算", counting),
        Chapter("votes", "投票", voting),
        Chapter("schedule", "进程", tuple(_schedule(rules))),
    )
    return RulesDescription(rules.name, rules.title, rules.extends, rules.codenames, chapters, rules.source)


def _schedule(rules: RuleSet) -> Iterator[Provision]:
    for round, plan in enumerate(rules.schedule.rounds, 1):
        posts = "、".join(f"{kind} {count} 篇" for kind, count in Counter(plan.posts).items()) or "不出帖"
        statement = f"{posts}；每人 {plan.votes_each} 票，票出 {plan.seats} 人"
        yield Provision("rounds", f"第 {round} 轮", statement, borrowed_from=rules.lender("schedule.rounds"))
    for row in rules.schedule.posters:
        since = f"第 {row.from_round} 轮起，" if row.from_round > 1 else ""
        bound = "，只限进程里有它的轮次" if row.only_when_due else ""
        yield Provision("posters", row.kind, f"{since}{'、'.join(row.roles)}可以出{bound}")


def _post_chapters(rules: RuleSet) -> Iterator[Chapter]:
    for key in SECTIONS:
        if section := rules.section(key):
            title = "、".join(kind for kind, governed_by in SECTION_OF.items() if governed_by == key)
            shared = rules.kill if key in LIKE_KILL else PostRules()
            title += "（其余同杀帖）" if key in LIKE_KILL else ""
            yield Chapter(key, title, tuple(_provisions(rules, key, section, shared)))


def _provisions(rules: RuleSet, key: str, section: PostRules, shared: PostRules) -> Iterator[Provision]:
    if limits := wording.use_statement(section):
        yield Provision("kind", "次数", limits)
    for name in (field.name for field in fields(section)):
        rule, usual = getattr(section, name), getattr(shared, name)
        if rule is None and isinstance(usual, Rule):
            yield Provision(name, wording.LABELS[name], "不查")
        elif isinstance(rule, Rule) and rule != usual:
            statement = wording.statement(name, rule) + wording.working_figures(rule)
            statement += f"；{wording.statement('killer', rule)}" if name == "names" else ""
            remedy = _remedies(name, rule, section)
            yield Provision(name, wording.LABELS[name], statement, remedy, rules.lender(f"{key}.{name}"))
    if section.note:
        yield Provision("note", "备注", section.note)


def _remedies(name: str, rule: Rule, section: PostRules) -> str:
    """Empty where the rules name no penalty."""
    stated = rule.remedy or rule.penalty != "unstated"
    first = wording.remedy(rule, section, genre="shi" if name == "metre" else None) if stated else ""
    again = rule.repeat_remedy or rule.repeat_penalty != "unstated"
    return first + (f"（补交的帖）{wording.remedy(rule, section, repeat=True)}" if again else "")
