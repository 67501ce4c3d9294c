"""Putting what the game knows before the referee's checks, and turning their ruling into a verdict."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Unpack

from textkit.game import values
from textkit.game.results import Action, Decision
from textkit.game.store.kept_post import KeptPost
from textkit.game.store.state import State
from textkit.ingest.document import Document
from textkit.ingest.reader import as_document
from textkit.referee.checks.case import Case
from textkit.referee.circumstances import Circumstances, deadlines_for, governing_section
from textkit.referee.judge import document_notes, rule_on
from textkit.referee.post.overrides import OverrideArguments
from textkit.referee.post.parser import parse_post
from textkit.referee.post.results import Post
from textkit.referee.rules.kinds import IOU, SECTION_OF
from textkit.referee.rules.roles import is_killer, roles_in, team_of
from textkit.referee.rules.schedule import is_rationed, kind_meant, places
from textkit.referee.rules.schema import Penalty, RuleSet
from textkit.referee.rules.wording import LABELS
from textkit.referee.ruling import Ruling
from textkit.reuse.results import Reuse

_HEAVIEST_FIRST: tuple[Penalty, ...] = ("out", "void", "redo", "unstated")
_SAMPLE = "这是旧帖的补交，只供比对文风，不杀人。"
_IOU_UNPAID = "白条没有按时补上，被帖者复活。"


def parsed(state: State, text: Document | str, **overrides: Unpack[OverrideArguments]) -> Post:
    return parse_post(
        text,
        rules=state.rules,
        roster=state.roster,
        codenames=state.codenames,
        suffix=state.suffix,
        **overrides,
    )


def ruling_on(state: State, kept: KeptPost, facts: Circumstances, reuse: Reuse | None) -> Ruling:
    notes = [] if kept.floor or kept.facts.pinned else document_notes(as_document(kept.source))
    notes += ["连着的两楼当作一篇。"] if kept.facts.joined else []
    notes += [_SAMPLE] if kept.sample else []
    return rule_on(kept.post, _rules_for(state, kept), facts, reuse=reuse, notes=notes)


def _rules_for(state: State, kept: KeptPost) -> RuleSet:
    """A style sample needs no target, and a 白条's text that comes late only undoes the kill."""
    key, section = governing_section(state.rules, kept.kind, kept.round)
    if kept.sample:
        section = replace(section, target=None)
    elif section.deadline and any(draft.kind == IOU for draft in state.drafts(kept)):
        section = replace(section, deadline=replace(section.deadline, penalty="void", remedy=_IOU_UNPAID))
    else:
        return state.rules
    return replace(state.rules, **{key: section})  # type: ignore[arg-type]


def verdict(state: State, kept: KeptPost, facts: Circumstances, action: Action) -> Decision:
    """The referee's word if there is one, with the penalty that the rules now give it; else the checks'."""
    if (word := kept.facts.overrule) is None:
        failed = [finding for finding in kept.ruling.findings if finding.status == "fail"]
        penalty, remedy = _heaviest((finding.penalty or "unstated", finding.remedy) for finding in failed)
        rules = tuple(finding.rule for finding in failed)
        return Decision(action, values.now(), kept.ruling.status, kept.ruling.summary, rules, penalty, remedy)
    penalty, remedy = _heaviest(_consequence(state, kept, facts, rule) for rule in word.failed)
    grounds = f"：{'、'.join(LABELS.get(rule, rule) for rule in word.failed)}" if word.failed else ""
    return Decision(
        action=action,
        at=values.now(),
        status=word.status,
        summary=f"裁判认定{'通过' if word.status == 'pass' else '不通过'}{grounds}。",
        failed=word.failed,
        penalty=penalty,
        remedy=remedy,
        reason=word.reason,
        announced=word.announced,
        overruled=True,
    )


def checks_said(kept: KeptPost) -> tuple[str, ...]:
    """What an overrule is given over: this text, and these doubts."""
    return kept.body_key, *(f"{rule}:{status}" for rule, status in sorted(kept.derived.doubted.items()))


def overrule_is_outdated(kept: KeptPost) -> bool:
    """A pass needs no second look because a doubt has gone."""
    if (word := kept.facts.overrule) is None:
        return False
    now = checks_said(kept)
    return not set(now) <= set(word.over) if word.status == "pass" else now != word.over


def _heaviest(consequences: Iterable[tuple[Penalty, str]]) -> tuple[Penalty | None, str]:
    return min(consequences, key=lambda pair: _HEAVIEST_FIRST.index(pair[0]), default=(None, ""))


def _consequence(state: State, kept: KeptPost, facts: Circumstances, rule: str) -> tuple[Penalty, str]:
    """What the rule set lays down if this post is held to have broken a rule."""
    if rule in ("sender", "schedule"):
        return "void", "本帖无效。"
    key, section = governing_section(_rules_for(state, kept), kept.kind, kept.round)
    case = Case(
        post=kept.post,
        kind=kept.kind,
        counts=kept.ruling.counts,
        rules=state.rules,
        section_key=key,
        section=section,
        facts=facts,
        make_up=kept.ruling.make_up,
        deadlines=deadlines_for(state.rules, kept.kind, kept.round, facts),
        reuse=None,
        metre=None,
    )
    return case.consequence(rule, getattr(section, rule, None))


def circumstances(state: State, kept: KeptPost, before: Sequence[KeptPost]) -> Circumstances:
    """`before` are the posts that stood when this one came, less any that it replaces.

    Whoever goes out in a round lives until it ends: two posts may name one victim, and a post may save them.
    """
    drafts, out, plan = state.drafts(kept), state.gone_before(kept.round), state.plan(kept.round)
    failed = [rule for draft in drafts for rule in draft.decision.failed]
    team = [] if kept.is_check_in else teammates(state, kept.sender)
    absent = {*out, *(e.alias for e in state.gone.values() if (e.round, e.cause) == (kept.round, "penalty"))}
    return Circumstances(
        author=kept.sender,
        make_up=kept.derived.make_up,
        failed_before=None if kept.derived.make_up and not drafts else failed,
        earlier_uses=_earlier_uses(kept, before),
        roster=[alias for alias in state.roster if alias not in out],
        out=sorted(out),
        suffix=state.suffix,
        codenames=tuple(state.codenames),
        own_codenames=None if kept.is_check_in else _own_codenames(state, kept, absent),
        killers=[alias for alias, role in state.roles.items() if is_killer(role)],
        teammates=team,
        real_names=tuple(state.accounts),
        # The forum shows when the referee put a post up, which says nothing of when it arrived.
        received=None if kept.from_forum else kept.received,
        night=state.night(kept.round),
        due=kept.derived.due,
        role=None if kept.is_check_in else state.roles.get(kept.sender or ""),
        teammates_codenames=[n for n, holder in state.codenames.items() if holder in set(team) - absent],
        due_posts=plan.posts if plan else None,
        beyond_schedule=_is_beyond_schedule(state, kept, before),
        forfeited=not (kept.is_check_in or kept.from_forum) and _has_forfeited(drafts),
    )


def _has_forfeited(drafts: Sequence[KeptPost]) -> bool:
    """A draft put its sender out, and the referee has let no later one pass."""
    for draft in drafts:
        if draft.status == "pass" or draft.decision.penalty == "out":
            return draft.status != "pass"
    return False


def teammates(state: State, alias: str | None) -> list[str]:
    team = team_of(state.roles.get(alias or ""))
    return [other for other, role in state.roles.items() if team and other != alias and team_of(role) == team]


def as_scheduled(state: State, kept: KeptPost) -> tuple[str, bool]:
    """The kind of due post that it is, and whether its sender's role is known."""
    role = state.roles.get(kept.sender or "")
    return kind_meant(state.rules.schedule, kept.kind, role, kept.round), bool(roles_in(role))


def _is_beyond_schedule(state: State, kept: KeptPost, before: Sequence[KeptPost]) -> bool:
    plan = state.binding_plan(kept.round)
    if plan is None or kept.from_forum or not is_rationed(as_scheduled(state, kept)[0]):
        return False
    come = [as_scheduled(state, k) for k in before if k.round == kept.round and k.status != "fail"]
    without, with_it = (places(plan.posts, posts) for posts in (come, [*come, as_scheduled(state, kept)]))
    return with_it.count(None) > without.count(None)


def _earlier_uses(kept: KeptPost, before: Sequence[KeptPost]) -> int:
    def user(post: KeptPost) -> str | None:
        return post.sender or post.parts.codename

    same = (k for k in before if SECTION_OF[k.kind] == SECTION_OF[kept.kind] and k.status != "fail")
    return sum(user(kept) is not None and user(other) == user(kept) for other in same)


def _own_codenames(state: State, kept: KeptPost, absent: set[str]) -> list[str] | None:
    """The sender's, and those of teammates who are out, for whom survivors write."""
    if kept.sender is None or not any(state.codenames.values()):
        return None
    role = state.roles[kept.sender]

    def may_write_for(other: str | None) -> bool:
        return not (roles_in(role) and roles_in(other)) or team_of(other) == (team_of(role) or "")

    own = state.codenames_of(kept.sender) or state.codenames_of(None)
    holders = {alias for alias in absent if may_write_for(state.roles[alias])}
    return [*own, *(name for name, holder in state.codenames.items() if holder in holders)]
