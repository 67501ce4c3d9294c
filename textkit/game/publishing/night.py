"""What may be published of a game's posts: no sender, no time of arrival, not even the order of arrival."""

from collections.abc import Iterable
from dataclasses import replace

from textkit.game import values
from textkit.game.players.check_ins import missing_check_ins
from textkit.game.results import Announcement, Night, Sender
from textkit.game.store.file import GameFile
from textkit.game.store.state import KeptPost, State, reading
from textkit.referee.rules.kinds import SECTION_OF
from textkit.referee.ruling import Finding
from textkit.text.names import find_aliases, match_name

_KIND_ORDER = {kind: place for place, kind in enumerate(SECTION_OF)}


def night(game: GameFile, round: int | None = None, *, reveal: bool = False) -> Night:
    """The rulings that stand in a round, by default the last that has posts. `reveal` adds the senders."""
    with reading(game) as state:
        standing = state.standing()
        round = (
            max((k.round for k in standing), default=0) if round is None else values.round_number(round, 0)
        )
        posts = in_public_order(state, (kept for kept in standing if kept.round == round))
        return Night(
            title=state.title,
            round=round,
            night=state.night(round),
            posts=tuple(announcement(state, kept, reveal=bool(reveal)) for kept in posts),
            missing=() if round else missing_check_ins(state),
            exits=tuple(sorted((e for e in state.gone.values() if e.round == round), key=lambda e: e.alias)),
            reveals_senders=bool(reveal),
        )


def in_public_order(state: State, posts: Iterable[KeptPost]) -> list[KeptPost]:
    def place(kept: KeptPost) -> tuple[int, int, str, str]:
        name = kept.sender if kept.is_check_in else public_codename(state, kept)
        return kept.round, _KIND_ORDER[kept.kind], name or "", kept.post.body

    return sorted(posts, key=place)


def announcement(state: State, kept: KeptPost, *, reveal: bool = False) -> Announcement:
    decision, findings, overruled = kept.decision, kept.ruling.findings, None
    if decision.action == "overruled":
        findings = tuple(f for f in findings if f.status == "pass" and f.rule not in decision.failed)
        reason = f"理由：{decision.reason.rstrip('。')}。" if decision.announced else ""
        overruled = decision.summary + reason + decision.remedy
    return Announcement(
        heading=f"{kept.sender}　{kept.kind}" if kept.is_check_in else kept.ruling.heading,
        kind=kept.kind,
        round=kept.round,
        alias=kept.sender if kept.is_check_in else None,
        codename=public_codename(state, kept),
        target=public_player(state, kept.post.target),
        han=kept.ruling.counts.han,
        make_up=kept.ruling.make_up,
        status=kept.status,
        summary=decision.summary,
        findings=tuple(_public_finding(finding, reveal) for finding in findings),
        overruled=overruled,
        sender=Sender(kept.number, kept.sender or kept.writer, kept.received) if reveal else None,
    )


def public_codename(state: State, kept: KeptPost) -> str | None:
    """What stands in a codename's place may be the sender's own name, or a teammate's codename."""
    codename = kept.post.codename
    doubted = any(f.rule == "codename" and f.status != "pass" for f in kept.ruling.findings)
    if codename is None or (doubted and kept.status != "pass" and not kept.from_forum):
        return None
    listed = match_name(codename, state.codenames, "")
    return listed or (None if names_someone(state, codename) else codename)


def public_player(state: State, written: str | None) -> str | None:
    return match_name(written, state.roster, state.suffix) if written else None


def names_someone(state: State, text: str) -> bool:
    return bool(find_aliases(text, [*state.roster, *state.accounts], state.suffix))


def _public_finding(finding: Finding, with_shares: bool) -> Finding:
    is_share = finding.rule in ("plagiarism", "old_post")
    if is_share and finding.status == "pass":
        # A small match would send readers to the check-ins for it, and the number of texts searched would
        # tell how many posts came before this one.
        message = f"在对照过的文字里，相同的不超过 {finding.limit or 0:.0%}"
        finding = replace(finding, public_message=message, evidence=())
    shown = finding.rule in ("length", "metre") or (is_share and (with_shares or finding.status != "pass"))
    return replace(
        finding, message=finding.public_message, measured=finding.measured if shown else None, spans=()
    )
