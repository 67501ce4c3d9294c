"""What players may know: no sender, no time or order of arrival, and nothing that is not published."""

from collections.abc import Iterable
from dataclasses import replace

from textkit.game.publishing.masking import Mask
from textkit.game.results import Announcement, Exit
from textkit.game.rounds.progress import is_finished, progress
from textkit.game.rulings.implied_exits import forfeits
from textkit.game.store.kept_post import KeptPost
from textkit.game.store.state import State
from textkit.referee.post.results import Post
from textkit.referee.privacy import heading
from textkit.referee.rules.kinds import SECTION_OF
from textkit.referee.ruling import Finding, public_findings, summary_of, verdict_of
from textkit.text.spans import Span, Traced

_KIND_ORDER = {kind: place for place, kind in enumerate(SECTION_OF)}
_VOIDED = "原帖是旧帖，已判无效，被帖者复活；这一篇是补交的，只供比对文风，不杀人。"


def in_public_order(posts: Iterable[KeptPost]) -> list[KeptPost]:
    def place(kept: KeptPost) -> tuple[int, int, str, str]:
        name = kept.sender if kept.is_check_in else kept.ruling.public.codename
        return kept.round, _KIND_ORDER[kept.kind], name or "", kept.parts.body

    return sorted(posts, key=place)


def is_announced(state: State, kept: KeptPost) -> bool:
    """One that its sender had no right to send is passed over: its codename would point at who is out."""
    unentitled = {"sender", "schedule"}.intersection(kept.decision.failed) and not forfeits(state, kept)
    return kept.stands and (not unentitled or text_is_public(state, kept))


def announcement(state: State, kept: KeptPost, *, with_shares: bool = False) -> Announcement:
    """The post's ruling as it now stands, fit to be published."""
    decision, names = kept.decision, kept.ruling.public
    findings = public_findings(kept.ruling.findings)
    status, summary, overruled = verdict_of(findings), summary_of(findings), None
    if _may_come_again(state, kept):
        names = replace(names, target=None)
        findings = [f for f in findings if f.rule not in ("target", "accused") or f.status != "pass"]
    # To say that the referee passed a post with no fault in sight would tell that it names one of its side.
    needless = (decision.status, status) == ("pass", "pass") and not decision.announced
    if decision.overruled and not needless:
        findings = [f for f in findings if f.status == "pass" and f.rule not in decision.failed]
        reason = f"理由：{decision.reason.rstrip('。')}。" if decision.announced else ""
        reason = reason if kept.is_check_in or not reason else Mask(state).anonymous(reason, names.target)
        status, summary = "pass" if decision.status == "pass" else "fail", decision.summary
        overruled = summary + reason + decision.remedy
        # The title of an old post leads to its author.
        names = names if status == "pass" else replace(names, title=None)
    title = f"{kept.sender}　{kept.kind}" if kept.is_check_in else heading(kept.kind, kept.round, names)
    return Announcement(
        heading=title + (f"　（{_VOIDED.rstrip('。')}）" if kept.sample else ""),
        kind=kept.kind,
        round=kept.round,
        alias=kept.sender if kept.is_check_in else None,
        codename=None if kept.is_check_in else names.codename,
        target=None if kept.sample or kept.is_check_in else names.target,
        han=kept.ruling.counts.han,
        make_up=kept.ruling.make_up,
        status=status,
        summary=summary + (_VOIDED if kept.sample else ""),
        findings=tuple(_public_finding(finding, with_shares) for finding in findings),
        overruled=overruled,
        sender=None,
        sample=kept.sample,
    )


def _may_come_again(state: State, kept: KeptPost) -> bool:
    """Whether it was turned back without going up, so that its target is still a secret."""
    final = {"plagiarism", "old_post"}.intersection(kept.decision.failed)
    return kept.status == "fail" and not (text_is_public(state, kept) or final)


def _public_finding(finding: Finding, with_shares: bool) -> Finding:
    is_share = finding.rule in ("plagiarism", "old_post")
    if is_share and finding.status == "pass":
        # A small match would send readers to the check-ins for it, and the number of texts searched would
        # tell how many posts came before this one.
        finding = replace(finding, public_message="在对照过的文字里，相同的没有超过限度", evidence=())
    shown = finding.rule in ("length", "metre") or (is_share and (with_shares or finding.status != "pass"))
    measured = finding.measured if shown else None
    return replace(finding, message=finding.public_message, measured=measured, spans=(), details=())


def public_rulings(state: State) -> list[tuple[KeptPost, Announcement]]:
    """What was seen on the forum as it is ruled now, and the rest as it was last published."""
    mask, told = Mask(state), []
    for kept in in_public_order(kept for kept in state.posts.values() if kept.live and state.is_public(kept)):
        successor = kept.derived.replaced_by
        if state.needs_publishing(kept):
            told.append((kept, state.published[kept.number].announcement))
        elif successor is None or not state.is_public(state.post(successor)):
            told.append((kept, announcement(state, kept)))
    return [(kept, mask.announcement(said)) for kept, said in told]


def public_posts(state: State) -> list[tuple[KeptPost, Post]]:
    """The anonymous posts whose text players have seen, as they saw them."""
    shown = ((kept, told) for kept, told in public_rulings(state) if text_is_public(state, kept))
    return [(kept, public_parts(state, kept, told)) for kept, told in shown if not kept.is_check_in]


def text_is_public(state: State, kept: KeptPost) -> bool:
    """A post that never passed may never have been put up, and neither was a text that was edited since."""
    publication = state.published.get(kept.number)
    return kept.from_forum or bool(publication and publication.shown and publication.body == kept.body_key)


def public_parts(state: State, kept: KeptPost, told: Announcement) -> Post:
    """The body and what was announced, without whatever else its sender wrote around them."""
    mask, parts = Mask(state), kept.parts
    body = mask.real_names(parts.body) if kept.is_check_in else mask.anonymous(parts.body, told.target)
    title, accused = kept.ruling.public.title, kept.ruling.public.accused
    return Post(
        kind=told.kind,
        round=told.round or None,
        codename=told.codename,
        target=told.target,
        title=title if title and f"《{title}》" in told.heading else None,
        body=body,
        genre=parts.genre,
        targets=(told.target,) if told.target else (),
        accused=accused if any(finding.message == accused for finding in told.findings) else None,
        says_rescue=parts.says_rescue,
        body_spans=(Span(0, len(body)),),
        confirmed=("codename", "target", "accused", "title"),
        _traced_body=Traced.of(body),
    )


def unpublished(state: State) -> dict[int, list[int]]:
    """For each round, the posts that publishing it would add, change or take away."""
    pending: dict[int, list[int]] = {}
    for kept in state.posts.values():
        old = state.published.get(kept.number)
        due = is_announced(state, kept) and state.needs_publishing(kept)
        new = announcement(state, kept) if due else None
        if (old and (old.announcement, old.body)) != (new and (new, kept.body_key)):
            for round in {told.round for told in (old and old.announcement, new) if told}:
                pending.setdefault(round, []).append(kept.number)
    return pending


def public_exits(state: State, *, only_early: bool = False) -> list[Exit]:
    """The exits, less those that would tell of an unpublished post. A round that has ended hides none.

    With `only_early`, they are held back only if their round is still to come while another is being played.
    """
    if state.keeper != "referee":
        return state.exits
    now, untold = progress(state), _untold_exits(state)

    def is_secret(exit: Exit) -> bool:
        ahead = exit.round > max(now.latest, 1)
        if only_early:
            return ahead and now.latest > 0 and exit in untold
        return (ahead and exit.cause == "killed") or (exit in untold and not is_finished(state, exit.round))

    exits: list[Exit] = []
    hidden: dict[str, bool] = {}
    for exit in state.exits:
        if exit.cause:
            hidden[exit.alias] = is_secret(exit)
        # A return is as public as the exit that it undoes.
        if not hidden.get(exit.alias):
            exits.append(exit)
    return exits


def _untold_exits(state: State) -> set[Exit]:
    """Those that a post has called for, of which players have heard nothing."""
    implied: set[Exit] = set()
    told: set[Exit] = set()
    for kept in state.posts.values():
        implied.update(kept.derived.ever_implied)
        if kept.from_forum:
            told.update(kept.derived.ever_implied)
        elif publication := state.published.get(kept.number):
            said = publication.announcement
            for exit in kept.derived.ever_implied:
                killed = said.target == exit.alias or said.sample
                if exit.round == said.round and (killed if exit.cause == "killed" else said.status == "fail"):
                    told.add(exit)
    return implied - told
