"""Is such a post due in this round, and may its sender send it?"""

from collections.abc import Iterator

from textkit.referee.checks.case import Case
from textkit.referee.rules.kinds import SECTION_OF
from textkit.referee.rules.schedule import kind_meant, may_send
from textkit.referee.ruling import Finding
from textkit.text.names import match_name

# Which of the reasons it is would narrow down the sender.
_NOT_ENTITLED = "出帖者本轮不能出这种帖"
_VOID = "本帖无效。"


def check_schedule(case: Case) -> Iterator[Finding]:
    """Nothing is reported of a post that is in order, since roles are not always known."""
    if SECTION_OF[case.kind] in ("check_in", "chase"):
        return
    kind = kind_meant(case.rules.schedule, case.kind, case.facts.role, case.post.round)
    yield from _sender(case, kind)
    yield from _round(case, kind)
    yield from _swap(case)


def _sender(case: Case, kind: str) -> Iterator[Finding]:
    facts = case.facts
    if facts.author and match_name(facts.author, facts.out, facts.suffix):
        message = f"{facts.author}在这一轮之前已经出局"
    elif may_send(case.rules.schedule, kind, facts.role, case.post.round) is False:
        message = f"{facts.author}的身份是{facts.role}，本轮不能出{kind}"
    elif facts.forfeited:
        message = "前一篇按规则应判出帖者出局，再交一篇不能抵消；算不算，由裁判决定"
        yield case.finding("sender", "review", message, public="有待裁判核实")
        return
    else:
        return
    basis = "只有在场、有出帖权的玩家才能出帖"
    yield case.finding(
        "sender", "fail", message, public=_NOT_ENTITLED, basis=basis, consequence=("void", _VOID)
    )


def _round(case: Case, kind: str) -> Iterator[Finding]:
    schedule, round, due = case.rules.schedule, case.post.round, case.facts.due_posts
    if not round:
        return
    if due is None and round <= len(schedule.rounds):
        due = schedule.rounds[round - 1].posts
    bound = any(row.kind == kind and row.only_when_due for row in schedule.posters)
    basis, public = "每轮出哪些帖，依游戏进程；裁判可以调整进程", f"第 {round} 轮的进程里没有这一帖"
    if bound and due is not None and kind not in due:
        message = f"第 {round} 轮的进程里没有{kind}"
        yield case.finding(
            "schedule", "fail", message, public=public, basis=basis, consequence=("void", _VOID)
        )
    elif case.facts.beyond_schedule:
        message = f"第 {round} 轮应出{'、'.join(due)}，这一篇是多出来的" if due else f"第 {round} 轮不出帖"
        yield case.finding(
            "schedule", "review", message, public=public, basis=basis, consequence=("void", _VOID)
        )


def _swap(case: Case) -> Iterator[Finding]:
    codename = case.post.codename
    if case.section.swap and codename and match_name(codename, case.facts.teammates_codenames, ""):
        message = f"“{codename}”是一位还在场的同伴的代号；若不是笔误，就是换帖"
        yield case.finding("swap", "review", message, public="有待裁判核实")
