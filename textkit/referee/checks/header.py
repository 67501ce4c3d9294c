"""Does the post say what it must: its kind, codename, target and accused?"""

from collections.abc import Iterator, Sequence

from textkit.referee.checks.case import Case
from textkit.referee.rules.kinds import SECTION_OF
from textkit.referee.rules.schema import CodenameRule, TargetRule
from textkit.referee.rules.wording import use_statement
from textkit.referee.ruling import Finding, Status
from textkit.text.names import match_name, near_name

# Other names for a kill post, which need no table of their own in a rule set.
_PLAIN_KILLS = ("kill", "lone_kill", "head_kill")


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


def check_codename(case: Case) -> Iterator[Finding]:
    rule, codename = case.section.codename, case.post.codename
    if rule is None:
        return
    if codename is None:
        yield case.finding("codename", "fail" if rule.required else "not_checked", "没有找到代号")
        return
    status, message = _codename_verdict(case, rule, codename)
    # A wrong codename may be the sender's own alias, and a right one need not be repeated.
    public = "已写明" if status == "pass" else "所写的代号不对" if status == "fail" else "所写的代号有待核实"
    yield case.finding("codename", status, message, public=public)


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
    return "pass", codename


def check_target(case: Case) -> Iterator[Finding]:
    if rule := case.section.target:
        status, message = _target_verdict(case, rule)
        named = len(case.post.targets) or int(case.post.target is not None)
        yield case.finding("target", status, message, measured=named, limit=1)


def _target_verdict(case: Case, rule: TargetRule) -> tuple[Status, str]:
    post = case.post
    if len(post.targets) > 1:
        return "fail", f"写了 {len(post.targets)} 个人：{'、'.join(post.targets)}"
    if rule.rescue_wording and not (post.target and post.says_rescue):
        return "fail", "没有找到“救某某”"
    if post.target is None:
        return "fail" if rule.required else "not_checked", "没有找到名字"
    status, message = _player_verdict(case, post.target)
    if status == "pass" and post.earlier_target:
        return "review", f"先写的是{post.earlier_target}，后来改成{post.target}，请向出帖者确认"
    return status, message


def check_accused(case: Case) -> Iterator[Finding]:
    if case.section.accused:
        accused = case.post.accused
        status, message = _player_verdict(case, accused) if accused else ("fail", "没有写指认的是谁")
        yield case.finding("accused", status, message)


def _player_verdict(case: Case, name: str) -> tuple[Status, str]:
    facts = case.facts
    # Those who are saved may already be marked out, pending this very post.
    if match_name(name, facts.out, facts.suffix):
        status: Status = (
            "review" if (case.saves or case.section_key == "hero") and name == case.post.target else "fail"
        )
        return status, f"{name}已经出局"
    if facts.roster and not match_name(name, facts.roster, facts.suffix):
        return "fail", f"在场的玩家里没有“{name}”{_suggestion(name, facts.roster, facts.suffix)}"
    return "pass", name


def _suggestion(name: str, choices: Sequence[str], suffix: str | None) -> str:
    return f"，最接近的是“{close}”" if (close := near_name(name, choices, suffix)) else ""
