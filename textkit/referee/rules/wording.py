"""Each rule in a Chinese sentence, for findings and for showing a rule set."""

from collections.abc import Iterator
from datetime import time

from textkit.referee.rules.schema import (
    CodenameRule,
    DeadlineRule,
    GenreRule,
    LanguageRule,
    LengthRule,
    MetreRule,
    NamesRule,
    Penalty,
    PlagiarismRule,
    PostRules,
    Rule,
    ShareRule,
    TargetRule,
)
from textkit.text.genre import Genre

LABELS = {
    "kind": "帖类",
    "length": "字数",
    "plagiarism": "抄袭",
    "old_post": "旧帖",
    "quotation": "引用",
    "metre": "格律",
    "language": "外语与数字",
    "genre": "体裁",
    "codename": "代号",
    "target": "被帖者",
    "accused": "指认对象",
    "names": "马甲名单",
    "killer": "名单中的杀手",
    "real_name": "真身",
    "anonymity": "代发",
    "deadline": "时限",
    "swap": "换帖",
    "sender": "出帖资格",
    "schedule": "进程",
}
_PENALTIES: dict[Penalty, str] = {
    "out": "出帖者出局。",
    "redo": "请另交一篇。",
    "void": "本帖无效。",
    "unstated": "规则没有规定处罚，建议退回，请作者改好再交。",
}
_OUR_SHARE = 50
_FIXED = {
    "accused": "须写明被指认的人",
    "killer": "名单里至少有一个杀手",
    "real_name": "只能写马甲，不得出现真身 ID",
    "swap": "不得与别人交换杀帖",
}


def clock(moment: time) -> str:
    return f"{moment:%H:%M:%S}" if moment.second else f"{moment:%H:%M}"


def statement(name: str, rule: Rule | None) -> str:
    """What the rule of this name demands."""
    match rule:
        case _ if name in _FIXED:
            return _FIXED[name]
        case LengthRule():
            usual, make_up = _lengths(rule, make_up=False), _lengths(rule, make_up=True)
            return usual + (f"；补交的{make_up}" if make_up != usual else "")
        case ShareRule():
            return "；".join(_shares(rule))
        case MetreRule():
            each = "每帖" if rule.per == "post" else "每首"
            return f"诗依平水韵，词依词林正韵，{each}允许 {rule.allowed_faults} 处出律"
        case LanguageRule():
            return "不得是外语帖，也不得是报表、统计、总结、股票之类的数字帖"
        case GenreRule():
            return f"不得是{'、'.join(rule.forbidden)}" if rule.forbidden else "体裁不限"
        case CodenameRule():
            only = f"，且只限{'、'.join(rule.only)}" if rule.only else ""
            return ("须写明代号" if rule.required else "可以不写代号，写了就要写对") + only
        case TargetRule(rescue_wording=True):
            return "须写明“救某某”"
        case TargetRule():
            return "须写明被帖者，一帖一人" if rule.required else "可以不写被帖者，写了只能是一人"
        case NamesRule():
            which = f"第 {rule.only_round} 轮的帖" if rule.only_round else "帖"
            return f"{which}里须{'恰好' if rule.exact else ''}出现 {rule.count} 个马甲"
        case DeadlineRule():
            day = {0: "当天", 1: "次日"}.get(rule.days_after, f"{rule.days_after} 天后")
            late = f"；迟交最晚到其后一天 {clock(rule.late_until)}" if rule.late_allowed else ""
            return f"{day} {clock(rule.due)} 前交{late}"
    return ""


def is_stated(rule: ShareRule) -> bool:
    """False for the figures that the presets supply where a rule text forbids copying but gives none."""
    return rule.review_above is None or rule.fail_above != _OUR_SHARE


def working_figures(rule: Rule | None) -> str:
    """What is not the rule but our way of applying it: for the referee, and never for the forum."""
    if not isinstance(rule, ShareRule) or rule.review_above is None:
        return ""
    if is_stated(rule):
        return f"（超过 {rule.review_above}% 交裁判复核）"
    return f"（规则没有给比例；本工具取超过 {rule.review_above}% 交裁判复核，超过 {rule.fail_above}% 不通过）"


def use_statement(rules: PostRules) -> str:
    limits = (
        (rules.last_round, "限前 {} 轮"),
        (rules.uses, "一局限 {} 次"),
        (rules.kill_from_round, "第 {} 轮起按杀帖处理"),
    )
    return "，".join(words.format(number) for number, words in limits if number is not None)


def remedy(
    rule: Rule, rules: PostRules, *, repeat: bool = False, genre: Genre | None = None, due: str | None = None
) -> str:
    """What follows from breaking a rule, with {length}, {due} and {hours} filled in."""
    text = rule.repeat_remedy if repeat else rule.remedy
    text = text or _PENALTIES[rule.repeat_penalty if repeat else rule.penalty]
    if due is None:
        due = f"次日 {clock(rules.deadline.late_until)}" if rules.deadline else "裁判指定的时限"
    blanks = {
        "{length}": rules.length.limit(genre, make_up=True) if rules.length else "规定",
        "{due}": due,
        "{hours}": rules.metre.repost_hours if rules.metre and rules.metre.repost_hours else "规定的",
    }
    for blank, value in blanks.items():
        text = text.replace(blank, str(value))
    return text


def _lengths(rule: LengthRule, *, make_up: bool) -> str:
    prose, verse, poem = (rule.limit(genre, make_up) for genre in ("prose", "free_verse", "shi"))
    if prose == verse == poem:
        return f"不少于 {prose} 字"
    return f"诗词不少于 {poem} 字，现代诗 {verse} 字，其他 {prose} 字"


def _shares(rule: ShareRule) -> Iterator[str]:
    what = "他人的文字" if isinstance(rule, PlagiarismRule) else "本人的旧作"
    if isinstance(rule, PlagiarismRule) and rule.prose_quote_limit is not None:
        yield f"文章的引用不得超过 {rule.prose_quote_limit}%"
    yield f"{what}不得超过 {rule.fail_above}%" if is_stated(rule) else f"不得搬用{what}"
