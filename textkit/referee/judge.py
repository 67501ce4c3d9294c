"""Ruling on a post."""

import os
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from typing import TYPE_CHECKING, Unpack

from textkit.errors import TextkitError
from textkit.ingest.document import Document, removed_line
from textkit.ingest.reader import as_document
from textkit.prosody.results import Metre
from textkit.referee.checks.anonymity import check_anonymity, signed_outside_body
from textkit.referee.checks.case import Case, spoken_time
from textkit.referee.checks.content import check_genre, check_language
from textkit.referee.checks.header import check_accused, check_codename, check_kind, check_target
from textkit.referee.checks.length import check_length
from textkit.referee.checks.metre import check_metre_rule
from textkit.referee.checks.people import check_names, check_real_names
from textkit.referee.checks.quotation import check_quotation
from textkit.referee.checks.schedule import check_schedule
from textkit.referee.checks.shares import check_shares, percent
from textkit.referee.checks.timing import check_deadline, is_late, possible_deadlines
from textkit.referee.circumstances import Circumstances, governing_section
from textkit.referee.post.overrides import OverrideArguments
from textkit.referee.post.parser import parse_post
from textkit.referee.post.results import Post
from textkit.referee.privacy import heading, public_names, released
from textkit.referee.rules.kinds import KILL
from textkit.referee.rules.load import RulesLike, load_rules, own_title
from textkit.referee.rules.schema import PostRules, RuleSet
from textkit.referee.ruling import Ruling, summary_of, verdict_of
from textkit.reuse.results import Reuse, Source, traced_back
from textkit.reuse.search import search
from textkit.text.counts import count
from textkit.text.genre import CLASSICAL
from textkit.text.han import han_count

if TYPE_CHECKING:
    from textkit.reuse.index.collection import Shelf
    from textkit.reuse.library.library import Library

Cipu = str | os.PathLike[str] | Document | None

CHECKS = (
    check_kind,
    check_schedule,
    check_length,
    check_shares,
    check_quotation,
    check_metre_rule,
    check_language,
    check_genre,
    check_codename,
    check_target,
    check_accused,
    check_names,
    check_real_names,
    check_deadline,
    check_anonymity,
)


def judge(
    text: Document | str,
    *,
    rules: RulesLike = "standard",
    make_up: bool = False,
    author: str | None = None,
    library: "Library | None" = None,
    roster: Sequence[str] = (),
    codenames: Sequence[str] = (),
    against: "Iterable[Source] | Shelf" = (),
    stored: bool = False,
    exclude: Iterable[str] = (),
    strike: Iterable[int] = (),
    killers: Sequence[str] = (),
    real_names: Sequence[str] = (),
    received: datetime | None = None,
    night: date | None = None,
    cipu: Cipu = None,
    suffix: str | None = None,
    **overrides: Unpack[OverrideArguments],
) -> Ruling:
    """Hold a post against a rule set.

    It is compared with the built-in classics, `library` and `against`; `stored` says that it is itself among
    them, `exclude` gives the ids of sources to leave out, and `strike` numbers the passages not to count.
    `roster` lists the living players. `received` is when it arrived, and `night` the date on which it was
    due. The other keywords override what is read from the post, as in `parse_post`.
    """
    rule_set, document = load_rules(rules), as_document(text)
    facts = Circumstances(
        author=author,
        make_up=bool(make_up),
        roster=roster,
        codenames=codenames,
        killers=killers,
        real_names=real_names,
        suffix=suffix,
        received=received,
        night=night,
    )
    notes = document_notes(document)
    # Two voices may be a sender and the referee.
    if len({floor.alias for floor in document.floors}) > 2:
        notes.append("这是几个人发的一座楼，只验了其中一篇。要验整个报到楼，请新开一局，再导入它。")
    post = parse_post(
        document, rules=rule_set, roster=facts.roster, codenames=facts.codenames, suffix=suffix, **overrides
    )
    reuse = None
    if han_count(post.body):
        reuse = search(
            post.body,
            library=library,
            sources=against,
            author=facts.author,
            suffix=facts.suffix,
            players=facts.roster,
            date=received,
            exclude=exclude,
            stored=stored,
        ).strike(strike)
    elif strike:
        raise TextkitError("no_such_passage", "没有正文，也就没有可剔除的段落。", "请确认贴入了整篇帖子。")
    return rule_on(post, rule_set, facts, reuse=reuse, cipu=cipu, notes=notes)


def rule_on(
    post: Post,
    rules: RuleSet,
    circumstances: Circumstances,
    *,
    reuse: Reuse | None = None,
    cipu: Cipu = None,
    notes: Iterable[str] = (),
) -> Ruling:
    """`reuse` is the result of searching `post.body`."""
    kind = post.kind or KILL
    key, section = governing_section(rules, kind, post.round)
    deadlines, rival_deadlines = possible_deadlines(rules, kind, post.round, circumstances)
    case = Case(
        post=post,
        kind=kind,
        counts=count(post.body),
        rules=rules,
        section_key=key,
        section=section,
        facts=circumstances,
        make_up=circumstances.make_up or is_late(circumstances, deadlines),
        deadlines=deadlines,
        rival_deadlines=rival_deadlines,
        reuse=traced_back(reuse, post._traced_body) if reuse else None,
        metre=_metre(post, rules, section, cipu),
    )
    found = [finding for check in CHECKS for finding in check(case)]
    public = public_names(case, found)
    findings = tuple(released(finding, public, circumstances) for finding in found)
    return Ruling(
        status=verdict_of(findings),
        heading=heading(kind, post.round, public),
        summary=summary_of(findings),
        rules=rules.name,
        kind=kind,
        make_up=case.make_up,
        counts=case.counts,
        findings=findings,
        notes=(*_case_notes(case), *post.doubts, *notes),
        post=post,
        reuse=case.reuse,
        metre=case.metre,
        public=public,
        rules_title=own_title(rules),
    )


def document_notes(document: Document) -> list[str]:
    removed = removed_line(document.removed)
    return [*document.notes, *([f"{removed}。"] if removed else [])]


def _metre(post: Post, rules: RuleSet, section: PostRules, cipu: Cipu) -> Metre | None:
    if section.metre is None or post.genre not in CLASSICAL:
        return None
    from textkit.referee.metre import scan_body

    return scan_body(post, rules, cipu=cipu)


def _case_notes(case: Case) -> Iterator[str]:
    if case.post.kind is None:
        yield f"帖里没有写是什么帖，按{KILL}检查。"
    if (
        case.facts.received
        and case.deadlines
        and not (case.facts.night or case.facts.due or case.rival_deadlines)
    ):
        yield f"没有给出本轮交帖的日期，时限按 {spoken_time(case.deadlines.due)} 算。"
    if signed := signed_outside_body(case):
        yield signed
    if case.section.note:
        yield case.section.note
    if reuse := case.reuse:
        unruled = (
            (reuse.others_han, case.section.plagiarism, "已有文字"),
            (reuse.own_han, case.section.old_post, "本人旧作"),
        )
        for han, rule, whose in unruled:
            if han and rule is None:
                yield f"有 {percent(han, reuse.han)} 与{whose}相同，这套规则对此没有限制。"
