"""Is too much of the post other people's text, or the writer's own old text?

Shares are compared as integers. Where a source may be either, the verdict is tried both ways, and it
stands only if both give the same penalty.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from textkit.referee.checks.case import Case
from textkit.referee.rules import wording
from textkit.referee.rules.schema import Penalty, ShareRule
from textkit.referee.ruling import Finding, Status
from textkit.reuse.results import Match, Passage, Reuse, Rewrite, source_name
from textkit.text.genre import CLASSICAL
from textkit.text.spans import Span

SOURCES_NAMED = 3
# The edges of a reworded passage cannot be seen, so it is taken to be up to so many times what was found.
REWRITE_REACH = 2
LOOSE = 0.6  # the similarity below which a match is rewording, and convicts nobody
_WHOSE = {"plagiarism": "他人文字", "old_post": "本人旧作"}

Consequence = tuple[Penalty, str]


@dataclass(frozen=True)
class _Share:
    """The passages that fall under one rule."""

    name: str
    rule: ShareRule | None
    total: int
    matches: Sequence[Match]
    rewrites: Sequence[Rewrite]
    struck: Sequence[Passage]
    quote_limit: int | None = None

    @property
    def live(self) -> list[Passage]:
        return [*self.matches, *self.rewrites]

    @property
    def han(self) -> int:
        return _han(self.matches)

    @property
    def limit(self) -> int:
        return min(
            100 if self.quote_limit is None else self.quote_limit, self.rule.fail_above if self.rule else 100
        )

    @property
    def limit_is_stated(self) -> bool:
        return self.limit == self.quote_limit or (self.rule is not None and wording.is_stated(self.rule))

    def over(self, han: int, percent: int | None) -> bool:
        return percent is not None and han * 100 > percent * self.total

    def status_at(self, han: int) -> Status:
        if self.over(han, self.limit):
            return "fail"
        return "review" if self.rule and self.over(han, self.rule.review_above) else "pass"

    def too_close(self, band: int) -> bool:
        """Near the limit, where the edges of an inexact match could tip it either way."""
        verbatim = _han(match for match in self.matches if match.verbatim)
        certain = verbatim == self.han or self.over(verbatim, self.limit)
        return not certain and abs(self.han * 100 - self.limit * self.total) <= band * self.total


@dataclass(frozen=True)
class _Verdict:
    """`remarks` are for the referee alone."""

    status: Status
    consequence: Consequence
    remarks: tuple[str, ...] = ()

    def for_review(self, remark: str, consequence: Consequence | None = None) -> "_Verdict":
        return _Verdict("review", consequence or self.consequence, (*self.remarks, remark))


def percent(han: int, total: int, limit: int | None = None) -> str:
    """With as many decimals as it takes not to look equal to a limit that it is not equal to."""
    value = 100 * han / total
    digits = next((d for d in (1, 2, 3) if round(value, d) != limit or value == limit), 4)
    return f"{value:.{digits}f}%"


def check_shares(case: Case) -> Iterator[Finding]:
    reuse = case.reuse
    if reuse is None or not reuse.han:
        why = "没有可对照的文本" if case.counts.han else "没有正文"
        yield from (case.finding(name, "not_checked", why) for name in _WHOSE if getattr(case.section, name))
        return
    others, own = _share(case, reuse, "plagiarism"), _share(case, reuse, "old_post")
    if others.rule:
        yield _finding(case, reuse, others, _plagiarism(case, others, own))
    if own.rule and not _compared(reuse):
        yield case.finding("old_post", "not_checked", "没有可对照的文本")
    elif own.rule and case.facts.author is None:
        yield case.finding("old_post", "not_checked", "没有给出作者，分不出哪些是本人旧作")
    elif own.rule:
        yield _finding(case, reuse, own, _old_post(case, others, own))


def _share(case: Case, reuse: Reuse, name: str) -> _Share:
    own, rule = name == "old_post", case.section.plagiarism
    return _Share(
        name,
        case.section.old_post if own else rule,
        reuse.han,
        matches=[match for match in reuse.matches if match.own == own and not match.struck],
        rewrites=[rewrite for rewrite in reuse.rewrites if rewrite.own == own and not rewrite.struck],
        struck=[passage for passage in reuse.passages if passage.own == own and passage.struck],
        quote_limit=rule.prose_quote_limit if rule and not own and case.post.genre == "prose" else None,
    )


def _han(passages: Iterable[Passage]) -> int:
    return sum(passage.han for passage in passages)


def _compared(reuse: Reuse) -> int:
    """The post's own file or entry is no text to have been compared with."""
    return reuse.searched - sum(text.reason != "later" for text in reuse.left_out)


def _plagiarism(case: Case, others: _Share, own: _Share) -> _Verdict:
    verdict = _on_its_face(case, others)
    unsure = [match for match in others.matches if _may_be_own(case, match)]
    if verdict.status == "pass" or not unsure:
        return verdict
    outcomes = {_outcome(case, others, own, han) for han in _amounts(unsure)}
    if len(outcomes) == 1:
        return verdict
    if_own = _outcome(case, others, own, _han(unsure))
    as_own = _consequence(case, own, own.han + _han(unsure))[1] if if_own[0] != "pass" else "不算违规。"
    if others.status_at(others.han - _han(unsure)) != "pass":
        as_own = _consequence(case, others, others.han - _han(unsure))[1]
    remedy = f"先查明来源是谁写的。若是他人：{verdict.consequence[1]}若是本人：{as_own}"
    remark = f"其中 {_han(unsure)} 字也可能是本人旧作：{_why_unsure(case, unsure)}"
    return verdict.for_review(remark, (verdict.consequence[0], remedy))


def _old_post(case: Case, others: _Share, own: _Share) -> _Verdict:
    verdict = _on_its_face(case, own)
    unsure = _han(passage for passage in others.live if _may_be_own(case, passage))
    if verdict.status == "pass" and own.status_at(own.han + unsure) != "pass":
        together = percent(own.han + unsure, own.total)
        return verdict.for_review(f"另有 {unsure} 字不知是谁写的，若也是本人的，合计 {together}")
    return verdict


def _on_its_face(case: Case, share: _Share) -> _Verdict:
    band = case.rules.review_band
    verdict = _Verdict(share.status_at(share.han), _consequence(case, share, share.han))
    if share.too_close(band):
        return verdict.for_review(f"离上限不到 {band} 个百分点，又有改动过的段落，起止可能差几个字")
    loose = _han(match for match in share.matches if match.similarity < LOOSE and not match.classic)
    if verdict.status == "fail" and share.status_at(share.han - loose) != "fail":
        return verdict.for_review(f"其中 {loose} 字改动很大，更像改写，请看对照后认定")
    if (
        verdict.status == "pass"
        and share.status_at(share.han + REWRITE_REACH * _han(share.rewrites)) != "pass"
    ):
        remark = "改写不计入比例，请看对照后认定"
        if unsure := [rewrite for rewrite in share.rewrites if _may_be_own(case, rewrite)]:
            remark += f"；来源也可能是本人旧作：{_why_unsure(case, unsure)}"
        return verdict.for_review(remark, _consequence(case, share, share.han + _han(share.rewrites)))
    return verdict


def _consequence(case: Case, share: _Share, han: int) -> Consequence:
    penalty, remedy = case.consequence(share.name, share.rule)
    if share.rule and share.quote_limit is not None and not share.over(han, share.rule.fail_above):
        return "unstated", f"规则对引用过多没有规定处罚，建议退回改写。若认定是抄袭：{remedy}"
    return penalty, remedy


def _may_be_own(case: Case, passage: Passage) -> bool:
    """A ruling stored by the first release does not say which passages are unsure."""
    unknown = passage.unsure or passage.author is None or case.facts.author is None
    return unknown and not passage.own and not passage.classic


def _why_unsure(case: Case, passages: Sequence[Passage]) -> str:
    if case.facts.author is None:
        return "没有给出出帖者，填上后重验即可"
    aliases = list(dict.fromkeys(passage.author for passage in passages if passage.author))
    if not aliases:
        return "来源的作者不明，补上后重验即可"
    named = "、".join(aliases[:SOURCES_NAMED])
    return f"{named}可能是往届的马甲，请给出本局名单，或在文库里登记此人和出帖者各自的真身"


def _amounts(unsure: Sequence[Match]) -> set[int]:
    """How many of these characters may be the writer's. A writer's texts, or a text, go together."""
    by_source: Counter[str] = Counter()
    for match in unsure:
        by_source[match.author or match.source_id] += match.han
    amounts = {0}
    for han in by_source.values():
        amounts |= {amount + han for amount in amounts}
    return amounts


def _outcome(case: Case, others: _Share, own: _Share, moved: int) -> tuple[Status, Penalty | None]:
    """The post's verdict and penalty, if so many of the others' characters are in fact the writer's."""
    shares = ((others, others.han - moved), (own, own.han + moved))
    if penalties := [_consequence(case, s, han)[0] for s, han in shares if s.status_at(han) == "fail"]:
        return "fail", "out" if "out" in penalties else penalties[0]
    return "review" if any(share.status_at(han) == "review" for share, han in shares) else "pass", None


def _finding(case: Case, reuse: Reuse, share: _Share, verdict: _Verdict) -> Finding:
    status, live = verdict.status, share.live
    stated = f"，上限 {share.limit}%" if share.limit_is_stated else ""
    private = [*_found(case, share, named=True, limit=stated + wording.working_figures(share.rule))]
    public = [*_found(case, share, named=False, limit=stated)]
    if share.struck:
        private.append(f"裁判剔除了 {len(share.struck)} 段，共 {_han(share.struck)} 字，不计入比例")
    if status == "pass":
        # Even a small match would send readers looking for the text, and so for its author.
        public = ["在对照过的文本里，雷同没有超出规则"]
    if not private:
        private = [f"对照了{_looked_through(reuse, share)}，未发现{_WHOSE[share.name]}"]
    if not _compared(reuse) and status == "pass":
        public = [f"对照了{_looked_through(reuse, share)}，雷同没有超出规则"]
        # The classics are where a poem is stolen from. They say next to nothing about prose or a 对联.
        if case.post.genre not in CLASSICAL or case.post.genre == "couplet":
            status, public = "not_checked", ["除了内置的古诗文，没有可对照的文本"]
            private = [*(private if live or share.struck else []), *public]
    excerpts = [] if verdict.status == "pass" else [_excerpt(p) for p in live if _may_publish(case, p)]
    return case.finding(
        share.name,
        status,
        "；".join([*private, *verdict.remarks]),
        public="；".join(public or ["有来历未明的雷同文字"]),
        measured=share.han / share.total if live or status != "not_checked" else None,
        limit=share.limit / 100,
        spans=(Span(passage.start, passage.end) for passage in live),
        evidence=excerpts,
        consequence=verdict.consequence,
    )


def _found(case: Case, share: _Share, *, named: bool, limit: str) -> Iterator[str]:
    """In public only the classics are named: a title leads to its author, who may be the sender."""

    def whose(passages: Sequence[Passage]) -> str:
        if all(passage.classic for passage in passages):
            return _names(passages)
        words = "已有文字" if any(_may_be_own(case, p) for p in passages) else _WHOSE[share.name]
        return words + (_names(passages) if named else "")

    if share.matches:
        figure = f"{percent(share.han, share.total, share.limit)}（{share.han}/{share.total} 字）"
        yield f"{figure}与{whose(share.matches)}相同{limit}"
    if share.rewrites:
        extent = f"约 {_han(share.rewrites)} 字（{_han(share.rewrites) / share.total:.0%}）"
        yield f"{'另有' if share.matches else ''}{extent}与{whose(share.rewrites)}逐句对应，疑为改写"


def _looked_through(reuse: Reuse, share: _Share) -> str:
    texts = [f" {_compared(reuse):,} 篇"] if _compared(reuse) else []
    classics = (
        [f"内置的 {reuse.classics:,} 篇古诗文"] if reuse.classics and share.name == "plagiarism" else []
    )
    return "和".join(texts + classics)


def _may_publish(case: Case, passage: Passage) -> bool:
    """Pointing at the writer's own old text would let anyone search for its author."""
    return not passage.own and not _may_be_own(case, passage)


def _excerpt(passage: Passage) -> str:
    text = "".join(passage.text.split())
    shown = text if len(text) <= 30 else f"{text[:15]}……{text[-10:]}"
    if isinstance(passage, Rewrite):
        return f"第 {passage.number} 段，约 {passage.han} 字，疑为改写：{shown}"
    how = f"，出自{source_name(passage)}" if passage.classic else "，逐字相同" if passage.verbatim else ""
    return f"第 {passage.number} 段，{passage.han} 字{how}：{shown}"


def _names(passages: Sequence[Passage]) -> str:
    names = list(dict.fromkeys(map(source_name, passages)))
    return "".join(names[:SOURCES_NAMED]) + (f"等 {len(names)} 篇" if len(names) > SOURCES_NAMED else "")
