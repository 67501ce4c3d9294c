"""Putting what the game knows before the referee's checks, and turning their ruling into a decision."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from textkit.game import values
from textkit.game.results import Action, Decision
from textkit.game.store.state import KeptPost, State, still_out
from textkit.ingest.document import Document
from textkit.referee.checks.case import Case
from textkit.referee.circumstances import Circumstances, deadlines_for, governing_section
from textkit.referee.judge import rule_on
from textkit.referee.post.parser import parse_post
from textkit.referee.post.results import Post
from textkit.referee.rules.kinds import SECTION_OF
from textkit.referee.rules.schema import Penalty
from textkit.referee.ruling import Ruling
from textkit.reuse.results import Match, Reuse, Source, traced_back
from textkit.text.fold import fold_name
from textkit.text.han import han_count
from textkit.text.spans import Span

if TYPE_CHECKING:
    from textkit.reuse.library.library import Library

_FOUND_BEFORE = "（此前查到）"


@dataclass(frozen=True)
class OutsideTexts:
    """The texts from outside the game."""

    library: "Library | None" = None
    against: Sequence[Source] = ()


def source_id(kept: KeptPost) -> str:
    return f"本局第{kept.number}号帖"


def library_id(state: State, kept: KeptPost) -> str:
    """What the post is called in a library, once it has been put there."""
    return f"game-{state.uid}-{kept.number}"


def as_source(state: State, kept: KeptPost, author: str | None) -> Source:
    what = kept.label if kept.is_check_in else f"第 {kept.round} 轮{kept.kind}"
    title = " ".join(filter(None, [state.title or "本局", what, kept.post.title]))
    return Source(source_id(kept), author, kept.post.body, title, kept.received)


def came_before(first: KeptPost, second: KeptPost) -> bool:
    """By the clock where both times are known and differ, else by the order in which they were entered."""
    if first.received and second.received and first.received != second.received:
        return first.received < second.received
    return first.number < second.number


def find_reuse(state: State, kept: KeptPost, evidence: OutsideTexts) -> Reuse | None:
    from textkit.reuse.search import search

    if not han_count(kept.post.body):
        return None
    drafts = state.drafts(kept)
    # A post is its drafts written again, so they are no old text of its own; what they had copied still is.
    judged_before = [*drafts, *([kept] if kept.history else [])]
    in_game = set(map(source_id, state.posts.values()))
    matches = (m for old in judged_before if old.ruling.reuse for m in old.ruling.reuse.matches)
    sources = [
        *_earlier_posts(state, kept, drafts),
        *evidence.against,
        *_found_before((m for m in matches if m.source_id not in in_game), kept, evidence),
        *_condemned(state, drafts),
    ]
    names = (
        [kept.sender, kept.sender + state.suffix, *state.accounts_of(kept.sender)] if kept.sender else None
    )
    archived = [library_id(state, other) for other in state.posts.values()]
    return search(
        kept.post.body,
        library=evidence.library,
        sources=sources,
        author=names,
        date=kept.received,
        exclude=archived,
    )


def _earlier_posts(state: State, kept: KeptPost, drafts: list[KeptPost]) -> Iterator[Source]:
    own = {kept.number, *(draft.number for draft in drafts)}
    edited = {row["id"] for row in state.db.execute("SELECT id FROM floors WHERE edited")}
    for other in state.posts.values():
        if other.number in own or other.status == "withdrawn" or not came_before(other, kept):
            continue
        source = as_source(state, other, other.sender or other.writer)
        if other.floor in edited and other.sender != kept.sender:
            # Its words may be younger than its time, so who copied whom is for the referee to say.
            source = replace(source, author=None, title=f"{source.title}（发出后编辑过）")
        # The search takes the same text with the same time for the post itself.
        yield replace(source, date=None) if other.received == kept.received else source


def _found_before(matches: Iterable[Match], kept: KeptPost, evidence: OutsideTexts) -> Iterator[Source]:
    """Passages found on an earlier look count again, even when their source is not at hand this time."""
    at_hand = {source.id for source in evidence.against}
    by_source: dict[str, list[Match]] = {}
    for match in matches:
        if not match.struck and match.source_id not in at_hand:
            by_source.setdefault(match.source_id.removesuffix(_FOUND_BEFORE), []).append(match)
    for name, found in by_source.items():
        first, text = found[0], "\n".join(dict.fromkeys(match.source_text for match in found))
        author = kept.sender if first.own else first.author
        yield Source(name + _FOUND_BEFORE, author, text, first.title, first.date, first.link)


def _condemned(state: State, drafts: list[KeptPost]) -> Iterator[Source]:
    """A draft that the referee ruled old or stolen on evidence of their own counts whole."""
    for draft in drafts:
        unproven = {f.rule for f in draft.ruling.findings if f.status in ("pass", "not_checked")}
        for rule, author in (("old_post", draft.sender), ("plagiarism", "他人")):
            if rule in draft.decision.failed and rule in unproven:
                yield as_source(state, draft, author)


SAVING_SECTIONS = ("identify", "rescue", "doctor")
_HEAVIEST_FIRST: tuple[Penalty, ...] = ("out", "void", "redo", "unstated")
_KILLER = re.compile("(?:联合)?杀[手头]?")


def parsed(state: State, text: Document | str, **parts: Any) -> Post:
    return parse_post(
        text, rules=state.rules, roster=state.roster, codenames=state.codenames, suffix=state.suffix, **parts
    )


def ruling_on(
    state: State,
    kept: KeptPost,
    evidence: OutsideTexts,
    notes: Iterable[str] = (),
    struck: Collection[Span] = (),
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
