"""Putting what the game knows before the referee's checks, and turning their ruling into a decision."""

import re
from collections.abc import Collection, Iterable
from typing import Any

from textkit.game import values
from textkit.game.evidence import Evidence, find_reuse
from textkit.game.results import Action, Decision
from textkit.game.state import KeptPost, State, still_out
from textkit.ingest.document import Document
from textkit.referee.checks.case import Case
from textkit.referee.circumstances import Circumstances
from textkit.referee.deadlines import deadlines_for, governing_section
from textkit.referee.judge import rule_on
from textkit.referee.kinds import SECTION_OF
from textkit.referee.parts.parser import parse_post
from textkit.referee.post import Post
from textkit.referee.rules.schema import Penalty
from textkit.referee.ruling import Ruling
from textkit.reuse.results import traced_back
from textkit.text.fold import fold_name
from textkit.text.spans import Span

SAVING_SECTIONS = ("identify", "rescue", "doctor")
_HEAVIEST_FIRST: tuple[Penalty, ...] = ("out", "void", "redo", "unstated")
_KILLER = re.compile("(?:联合)?杀[手头]?")


def parsed(state: State, text: Document | str, **parts: Any) -> Post:
    return parse_post(
        text, rules=state.rules, roster=state.roster, codenames=state.codenames, suffix=state.suffix, **parts
    )


def ruling_on(
    state: State, kept: KeptPost, evidence: Evidence, notes: Iterable[str] = (), struck: Collection[Span] = ()
) -> Ruling:
    """`struck` are the places of passages that the referee has said not to count."""
    reuse = find_reuse(state, kept, evidence)
    if reuse and struck:
        placed = traced_back(reuse, kept.post._traced_body).matches
        reuse = reuse.strike(match.number for match in placed if Span(match.start, match.end) in struck)
    return rule_on(kept.post, state.rules, circumstances(state, kept), reuse=reuse, notes=notes)


def decision_of(ruling: Ruling, action: Action) -> Decision:
    failed = [finding for finding in ruling.findings if finding.status == "fail"]
    penalty, remedy = heaviest((finding.penalty or "unstated", finding.remedy) for finding in failed)
    rules = tuple(finding.rule for finding in failed)
    return Decision(action, values.now(), ruling.status, ruling.summary, rules, penalty, remedy)


def heaviest(consequences: Iterable[tuple[Penalty, str]]) -> tuple[Penalty | None, str]:
    return min(consequences, key=lambda pair: _HEAVIEST_FIRST.index(pair[0]), default=(None, ""))


def consequence(state: State, kept: KeptPost, rule: str) -> tuple[Penalty, str]:
    """What the rule set lays down if this post is held to have broken a rule."""
    key, section = governing_section(state.rules, kept.kind, kept.round)
    facts = circumstances(state, kept)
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


def circumstances(state: State, kept: KeptPost) -> Circumstances:
    drafts, out = state.drafts(kept), _out(state, kept)
    failed = [rule for draft in drafts for rule in draft.decision.failed]
    return Circumstances(
        author=kept.sender,
        make_up=kept.make_up,
        failed_before=None if kept.make_up and not drafts else failed,
        earlier_uses=_earlier_uses(state, kept),
        roster=[alias for alias in state.roster if alias not in out],
        out=out,
        suffix=state.suffix,
        codenames=tuple(state.codenames),
        own_codenames=_own_codenames(state, kept),
        killers=[alias for alias, role in state.roles.items() if _KILLER.fullmatch(fold_name(role or ""))],
        real_names=tuple(state.accounts),
        # The forum shows when the referee put a post up, which says nothing of when it arrived.
        received=None if kept.from_forum else kept.received,
        night=state.night(kept.round),
        due=kept.due,
    )


def _out(state: State, kept: KeptPost) -> list[str]:
    """Those killed this round live until it ends: two posts may name one victim, and a post may save them."""
    if SECTION_OF[kept.kind] in SAVING_SECTIONS or kept.from_forum:
        return state.gone_before(kept.round)
    known = still_out(state.exits[: kept.exits_seen]).values()
    this_round = [
        e.alias for e in known if e.round == kept.round and e.cause != "killed" and e.alias in state.gone
    ]
    return list(dict.fromkeys([*state.gone_before(kept.round), *this_round]))


def _earlier_uses(state: State, kept: KeptPost) -> int:
    def user(post: KeptPost) -> str | None:
        return post.sender or post.post.codename

    drafts = {draft.number for draft in state.drafts(kept)}
    counted = (k for k in state.standing() if k.number < kept.number and k.number not in drafts)
    same = (k for k in counted if SECTION_OF[k.kind] == SECTION_OF[kept.kind] and k.status != "fail")
    return sum(user(kept) is not None and user(other) == user(kept) for other in same)


def _own_codenames(state: State, kept: KeptPost) -> list[str] | None:
    """The sender's, and those of teammates who are out, for whom survivors write."""
    if kept.sender is None or not any(state.codenames.values()):
        return None
    side = _side(state.roles[kept.sender])
    teammates = [alias for alias in state.gone if not side or _side(state.roles[alias]) in (side, None)]
    own = state.codenames_of(kept.sender) or state.codenames_of(None)
    return [*own, *(name for alias in teammates for name in state.codenames_of(alias))]


def _side(role: str | None) -> str | None:
    role = fold_name(role or "")
    return "black" if re.search("[杀刺]", role) else "white" if "侠" in role or "剑" in role else None
