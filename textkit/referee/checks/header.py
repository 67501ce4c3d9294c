"""Does the post say what it must: its kind, codename, target and accused?"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from textkit.referee.checks.case import Case
from textkit.referee.post.vocabulary import HINT
from textkit.referee.rules.kinds import SECTION_OF
from textkit.referee.rules.load import customary_codenames
from textkit.referee.rules.schema import CodenameRule, TargetRule
from textkit.referee.rules.wording import use_statement
from textkit.referee.ruling import Finding, Status
from textkit.text.fold import fold_name
from textkit.text.names import (
    DEFAULT_SUFFIX,
    find_aliases,
    match_name,
    near_name,
    same_person,
    suffix_pattern,
)

# Other names for a kill post, which need no table of their own in a rule set.
_PLAIN_KILLS = ("kill", "lone_kill", "head_kill")
_AROUND_BODY = ("header", "title", "byline", "talk", "sign_off")
_LONGEST_HEADER = 30
_UNSETTLED = "所写的名字有待核实"


def check_kind(case: Case) -> Iterator[Finding]:
    section, round, own_key = case.section, case.post.round, SECTION_OF[case.kind]
    if case.rules.section(own_key) is None and own_key not in (*_PLAIN_KILLS, "check_in"):
        held = "，这里按杀帖检查" if case.section_key == "kill" else ""
        yield case.finding("kind", "review", f"这套规则里没有{case.kind}{held}")
    elif section.last_round is not None and round and round > section.last_round:
        yield _spent(case, f"已是第 {round} 轮", round, section.last_round)
    elif section.uses is not None and case.facts.earlier_uses >= section.uses:
        yield _spent(
            case, f"此前已经用过 {case.facts.earlier_uses} 次", case.facts.earlier_uses + 1, section.uses
        )


def _spent(case: Case, message: str, measured: int, limit: int) -> Finding:
    basis = f"{case.kind}{use_statement(case.section)}"
    return case.finding(
        "kind",
        "fail",
        message,
        measured=measured,
        limit=limit,
        basis=basis,
        consequence=("void", "已不能再出这种帖，本帖无效。"),
    )


class _Answer(NamedTuple):
    """`public` repeats no name: what stands in a header may be the sender's own."""

    status: Status
    message: str
    public: str


def _header_finding(case: Case, name: str, answer: _Answer, *, named: int | None = None) -> Finding:
    limit = None if named is None else 1
    return case.finding(
        name, answer.status, answer.message, public=answer.public, measured=named, limit=limit
    )


def _missing(required: bool, what: str, form: str) -> _Answer:
    if not required:
        return _Answer("not_checked", what, what)
    said = f"{what}。在帖的第一行这样写就认得出：{form}"
    return _Answer("fail", said, said)


def _unread(case: Case, field: str) -> _Answer | None:
    """Where such a name stands at the top or the foot, the fault may be ours, and not the writer's."""
    post, facts = case.post, case.facts
    first, *rest = post.body.split("\n")
    edges = [part.text for part in post.set_aside if part.kind in _AROUND_BODY]
    edges += (line for line in (first, *rest[-1:]) if len(line.strip()) <= _LONGEST_HEADER)
    text = "\n".join(edges)
    if field == "codename":
        names = find_aliases(text, facts.codenames or case.rules.codenames or customary_codenames(), "")
        # Codenames are everyday words, so one counts only beside some other word of a header.
        is_there = bool(names and HINT.search(fold_name(text)))
    else:
        others = [name for name in facts.roster if not same_person(name, facts.author, facts.suffix)]
        suffixed = not facts.author and suffix_pattern(facts.suffix).search(fold_name(text))
        is_there = bool(suffixed or find_aliases(text, others, facts.suffix))
    if not is_there:
        return None
    said = f"帖里像是写了，但没有认出来，请看原文后指定。这样写就认得出：{_form(case)}"
    return _Answer("review", said, "所写的有待核实")


def _form(case: Case) -> str:
    """A header that is sure to be read, with blanks for the names."""
    suffix = DEFAULT_SUFFIX if case.facts.suffix is None else case.facts.suffix
    section = case.section
    parts = (
        f"【{case.kind}】",
        "代号：某某　" if section.codename else "",
        f"指认：某某{suffix}　" if section.accused else "",
        f"{'救' if case.saves else '杀'}：某某{suffix}" if section.target else "",
    )
    return "".join(parts).strip()


def check_codename(case: Case) -> Iterator[Finding]:
    rule, codename = case.section.codename, case.post.codename
    if rule is None:
        return
    if codename is None:
        unread = _unread(case, "codename") if rule.required else None
        missing = _missing(rule.required, "没有找到代号", _form(case))
        yield _header_finding(case, "codename", unread or missing)
        return
    status, message = _codename_verdict(case, rule, codename)
    public = "已写明" if status == "pass" else "所写的代号不对" if status == "fail" else "所写的代号有待核实"
    yield _header_finding(case, "codename", _Answer(status, message, public))


def _codename_verdict(case: Case, rule: CodenameRule, codename: str) -> tuple[Status, str]:
    facts = case.facts

    def among(names: Sequence[str]) -> bool:
        return match_name(codename, names, "") is not None

    listed = facts.codenames or case.rules.codenames
    if not among(listed) and match_name(
        codename, [*facts.roster, *filter(None, [facts.author])], facts.suffix
    ):
        return "fail", f"“{codename}”是玩家的马甲，不是代号"
    if listed and not among(listed):
        # Games rename their codenames, so a preset's list is no proof.
        status: Status = "fail" if facts.codenames else "review"
        return status, f"代号表里没有“{codename}”{_suggestion(codename, listed, '')}"
    if facts.own_codenames is not None and not among(facts.own_codenames):
        return "fail", f"“{codename}”不是这位出帖者的代号"
    if rule.only and not among(rule.only):
        renamed = not any(match_name(name, listed, "") for name in rule.only)
        return (
            "review" if renamed else "fail",
            f"{case.kind}只限{'、'.join(rule.only)}，这里写的是“{codename}”",
        )
    can_tell = listed or facts.author or facts.roster or among(customary_codenames())
    if "codename" in case.post.guessed and not can_tell and rule.required:
        return "review", f"“{codename}”可能是代号，也可能是出帖者的马甲；请填上出帖者，或确认代号"
    return "pass", codename


def check_target(case: Case) -> Iterator[Finding]:
    if rule := case.section.target:
        named = len(case.post.targets) or int(case.post.target is not None)
        yield _header_finding(case, "target", _target_answer(case, rule), named=named)


def _target_answer(case: Case, rule: TargetRule) -> _Answer:
    post, facts = case.post, case.facts
    if len(post.targets) > 1:
        said = f"写了 {len(post.targets)} 个人"
        if len(post.targets) == 2 and any(same_person(n, facts.author, facts.suffix) for n in post.targets):
            message = f"{said}：{'、'.join(post.targets)}；其中一个是出帖者本人，可能只是署名"
            return _Answer("review", message, _UNSETTLED)
        return _Answer("fail", f"{said}：{'、'.join(post.targets)}", said)
    if rule.rescue_wording and not (post.target and post.says_rescue):
        return _missing(True, "没有找到“救某某”", _form(case))
    if post.target is None:
        unread = _unread(case, "target") if rule.required else None
        return unread or _missing(rule.required, "没有找到名字", _form(case))
    answer = _player_answer(case, "target", post.target)
    if answer.status != "pass":
        return answer
    if post.earlier_target:
        message = f"先写的是{post.earlier_target}，后来改成{post.target}，请向出帖者确认"
        return _Answer("review", message, "对象改过，须向出帖者确认")
    if "target" in post.guessed and facts.author is None and rule.required:
        message = f"帖里没有写明{post.target}是对象，也可能是署名；请填上出帖者，或确认对象"
        return _Answer("review", message, _UNSETTLED)
    return answer


def check_accused(case: Case) -> Iterator[Finding]:
    if case.section.accused:
        accused = case.post.accused
        missing = _missing(True, "没有写指认的是谁", _form(case))
        yield _header_finding(
            case, "accused", _player_answer(case, "accused", accused) if accused else missing
        )


def _player_answer(case: Case, field: str, name: str) -> _Answer:
    facts = case.facts
    may_be_saved = field == "target" and (case.saves or case.section_key == "hero")
    meant = field in case.post.confirmed or (may_be_saved and field not in case.post.guessed)
    if same_person(name, facts.author, facts.suffix) and not meant:
        message = f"{name}就是出帖者，可能是把署名当成了对象；若确是本意，请确认这一项"
        return _Answer("review", message, _UNSETTLED)
    # Those who are saved may already be marked out, pending this very post.
    if match_name(name, facts.out, facts.suffix):
        return _Answer("review" if may_be_saved else "fail", f"{name}已经出局", "此人已经出局")
    if facts.roster and not match_name(name, facts.roster, facts.suffix):
        message = f"在场的玩家里没有“{name}”{_suggestion(name, facts.roster, facts.suffix)}"
        return _Answer("fail", message, "在场的玩家里没有所写的这个人")
    return _Answer("pass", name, "已写明")


def _suggestion(name: str, choices: Sequence[str], suffix: str | None) -> str:
    return f"，最接近的是“{close}”" if (close := near_name(name, choices, suffix)) else ""
