"""Is too much of the post other people's text, or the writer's own old text?

Shares are compared as integers. A source without an author may be either, so each verdict is tried
both ways.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from textkit.referee.checks.case import Case
from textkit.referee.rules.schema import Penalty, ShareRule
from textkit.referee.ruling import Finding, Status
from textkit.reuse.results import Match, Reuse
from textkit.text.spans import Span

SOURCES_NAMED = 3
_WHOSE = {"plagiarism": "他人文字", "old_post": "本人旧作"}


@dataclass(frozen=True)
class _Share:
    """The passages that count under one rule."""

    name: str
    rule: ShareRule | None
    matches: Sequence[Match]
    total: int
    quote_limit: int | None = None

    @property
    def han(self) -> int:
        return sum(match.han for match in self.matches)

    @property
    def limit(self) -> int:
        return min(
            100 if self.quote_limit is None else self.quote_limit, self.rule.fail_above if self.rule else 100
        )

    def over(self, han: int, percent: int | None) -> bool:
        return percent is not None and han * 100 > percent * self.total

    def status_at(self, han: int) -> Status:
        if self.over(han, self.limit):
            return "fail"
        return "review" if self.rule and self.over(han, self.rule.review_above) else "pass"

    def too_close(self, band: int) -> bool:
        """Near the limit, where the edges of an inexact match could tip it either way."""
        verbatim = sum(match.han for match in self.matches if match.verbatim)
        certain = verbatim == self.han or self.over(verbatim, self.limit)
        return not certain and abs(self.han * 100 - self.limit * self.total) <= band * self.total


def percent(han: int, total: int, limit: int | None = None) -> str:
    """With as many decimals as it takes not to look equal to a limit that it is not equal to."""
    value = 100 * han / total
    digits = next((d for d in (1, 2, 3) if round(value, d) != limit or value == limit), 4)
    return f"{value:.{digits}f}%"


def check_shares(case: Case) -> Iterator[Finding]:
    reuse = case.reuse
    if reuse is None or not _compared(reuse) or not reuse.han:
        why = "没有可对照的文本" if case.counts.han else "没有正文"
        yield from (case.finding(name, "not_checked", why) for name in _WHOSE if getattr(case.section, name))
        return
    live = [match for match in reuse.matches if not match.struck]
    rule = case.section.plagiarism
    quote_limit = rule.prose_quote_limit if rule and case.post.genre == "prose" else None
    others = _Share("plagiarism", rule, [m for m in live if not m.own], reuse.han, quote_limit)
    own = _Share("old_post", case.section.old_post, [m for m in live if m.own], reuse.han)
    if others.rule:
        yield _plagiarism(case, reuse, others, own)
    if own.rule and case.facts.author is None:
        yield case.finding("old_post", "not_checked", "没有给出作者，分不出哪些是本人旧作")
    elif own.rule:
        yield _old_post(case, reuse, others, own)


def _compared(reuse: Reuse) -> int:
    """The post's own file or entry is no text to have been compared with."""
    return reuse.searched - sum(text.reason != "later" for text in reuse.left_out)


def _plagiarism(case: Case, reuse: Reuse, others: _Share, own: _Share) -> Finding:
    status, remark = _first_verdict(case, others)
    consequence = case.consequence("plagiarism", others.rule)
    if others.rule and others.quote_limit is not None and not others.over(others.han, others.rule.fail_above):
        consequence = "unstated", f"规则对引用过多没有规定处罚，建议退回改写。若认定是抄袭：{consequence[1]}"
    unsigned = _unsigned(others)
    if status != "pass" and others.status_at(others.han - sum(unsigned)) != others.status_at(others.han):
        remark += f"；其中 {sum(unsigned)} 字的来源作者不明，也可能是本人旧作"
        if _could_pass(others, own, unsigned):
            status = "review"
        elif others.status_at(others.han - sum(unsigned)) != "fail":
            penalty, as_own = case.consequence("old_post", own.rule)
            consequence = penalty, f"请先查明来源的作者。若是他人：{consequence[1]}若是本人：{as_own}"
    elif status != "pass" and case.facts.author is None:
        remark += "；没有给出作者，来源一律当作他人所写"
    return _finding(case, reuse, others, status, remark, consequence)


def _old_post(case: Case, reuse: Reuse, others: _Share, own: _Share) -> Finding:
    status, remark = _first_verdict(case, own)
    unsigned = sum(_unsigned(others))
    if status == "pass" and own.status_at(own.han + unsigned) != "pass":
        status = "review"
        remark += (
            f"；另有 {unsigned} 字的来源作者不明，若也是本人的，合计 {percent(own.han + unsigned, own.total)}"
        )
    return _finding(case, reuse, own, status, remark, None)


def _first_verdict(case: Case, share: _Share) -> tuple[Status, str]:
    if share.too_close(case.rules.review_band):
        return "review", f"；离上限不到 {case.rules.review_band} 个百分点，又有改写过的段落，起止可能差几个字"
    return share.status_at(share.han), ""


def _unsigned(share: _Share) -> list[int]:
    """The characters taken from each source whose author is unknown."""
    han: Counter[str] = Counter()
    for match in share.matches:
        if match.author is None:
            han[match.source_id] += match.han
    return list(han.values())


def _could_pass(others: _Share, own: _Share, unsigned: Sequence[int]) -> bool:
    """Whether some of the unsigned sources, if they were the writer's, would bring both shares in."""
    amounts = {0}
    for han in unsigned:
        amounts |= {amount + han for amount in amounts}
    others_han, own_han = others.han, own.han
    return any("fail" not in (others.status_at(others_han - n), own.status_at(own_han + n)) for n in amounts)


def _finding(
    case: Case,
    reuse: Reuse,
    share: _Share,
    status: Status,
    remark: str,
    consequence: tuple[Penalty, str] | None,
) -> Finding:
    whose, limit = _WHOSE[share.name], f"上限 {share.limit}%"
    if share.rule and share.rule.review_above is not None and share.rule.review_above < share.limit:
        limit = f"超过 {share.rule.review_above}% 须复核，{limit}"
    if share.matches:
        figure = f"{percent(share.han, share.total, share.limit)}（{share.han}/{share.total} 字）"
        whose = "已有文字" if _unsigned(share) else whose
        message, public = (f"{figure}与{whose}{named}相同，{limit}{remark}" for named in (_titles(share), ""))
    else:
        message = public = f"对照了 {_compared(reuse)} 篇，未发现{whose}{remark}"
    return case.finding(
        share.name,
        status,
        message,
        public=public,
        measured=share.han / share.total,
        limit=share.limit / 100,
        spans=(Span(match.start, match.end) for match in share.matches),
        evidence=map(_excerpt, share.matches) if status != "pass" and _surely_others(case, share) else (),
        consequence=consequence,
    )


def _surely_others(case: Case, share: _Share) -> bool:
    """Pointing at the writer's own old text would let anyone search for its author."""
    return share.name == "plagiarism" and case.facts.author is not None and not _unsigned(share)


def _excerpt(match: Match) -> str:
    text = "".join(match.text.split())
    shown = text if len(text) <= 30 else f"{text[:15]}……{text[-10:]}"
    return f"第 {match.number} 段，{match.han} 字{'，逐字相同' if match.verbatim else ''}：{shown}"


def _titles(share: _Share) -> str:
    titles = list(dict.fromkeys(match.title or match.source_id for match in share.matches))
    more = f"等 {len(titles)} 篇" if len(titles) > SOURCES_NAMED else ""
    return "".join(f"《{title}》" for title in titles[:SOURCES_NAMED]) + more
