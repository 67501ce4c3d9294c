"""The posts kept in a game, and second thoughts on them. Nothing is erased: each step is recorded."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from textkit.errors import TextkitError
from textkit.game import values
from textkit.game.posts.judging import (
    SAVING_SECTIONS,
    OutsideTexts,
    as_source,
    came_before,
    consequence,
    decision_of,
    heaviest,
    ruling_on,
)
from textkit.game.results import Decision, PostRecord
from textkit.game.store.file import GameFile
from textkit.game.store.state import KeptPost, State, reading, writing
from textkit.referee.rules.kinds import SECTION_OF
from textkit.referee.rules.wording import LABELS
from textkit.reuse.results import Source
from textkit.text.han import han_count
from textkit.text.names import match_name
from textkit.text.spans import Span


def record_of(state: State, kept: KeptPost) -> PostRecord:
    replaced_by = state.successors().get(kept.number)
    stands = replaced_by is None and kept.status != "withdrawn" and not kept.is_check_in
    return PostRecord(
        number=kept.number,
        kind=kept.kind,
        round=kept.round,
        sender=kept.sender,
        received=kept.received,
        from_forum=kept.from_forum,
        replaces=kept.replaces,
        replaced_by=replaced_by,
        status=kept.status,
        ruling=kept.ruling,
        history=tuple(kept.history),
        text=kept.text,
        suggestions=tuple(_suggestions(state, kept)) if stands else (),
    )


def _suggestions(state: State, kept: KeptPost) -> Iterator[str]:
    section, gone = SECTION_OF[kept.kind], state.gone
    target = match_name(kept.post.target or "", state.roster, state.suffix)
    exit = gone.get(target or "")
    if kept.status == "review":
        yield "请看过证据后认定通过与否。"
    elif kept.status == "fail":
        if kept.decision.penalty == "out" and kept.sender not in gone:
            yield f"按规则{kept.sender or '出帖者'}应出局；认定后请记为判罚出局。"
        if section not in SAVING_SECTIONS and exit and (exit.cause, exit.round) == ("killed", kept.round):
            yield f"{target}本轮记为帖杀；若没有别的帖杀中，可让其复活。"
    elif section == "identify":
        yield from _on_naming(state, kept, target)
    elif target and section in SAVING_SECTIONS:
        if exit:
            yield f"若救人生效，请让{target}复活。"
    elif target and section != "chase" and exit is None:
        yield f"若此帖生效，请把{target}记为帖杀出局。"
    elif exit and exit.round < kept.round:
        yield f"{target}已在第 {exit.round} 轮出局，请让出帖者另选对象。"


def _on_naming(state: State, kept: KeptPost, victim: str | None) -> Iterator[str]:
    accused = match_name(kept.post.accused or "", state.roster, state.suffix)
    for other in state.standing():
        attacks = other.round == kept.round and SECTION_OF[other.kind] not in SAVING_SECTIONS
        if attacks and accused and other.sender == accused and victim in (None, other.post.target):
            yield f"{other.label}正是{accused}交的；请核对指认的是不是这一篇。"
            return
    if accused and kept.sender:
        yield f"本轮记下的帖里，{f'帖{victim}的' if victim else ''}没有{accused}交的。"


if TYPE_CHECKING:
    from textkit.reuse.library.library import Library

_VERDICTS = {"pass": "通过", "fail": "不通过"}


def list_posts(game: GameFile, round: int | None = None) -> tuple[PostRecord, ...]:
    """Of one round, where 0 is the check-in; or of all rounds but that."""
    wanted = range(1, values.MAX_ROUND + 1) if round is None else [values.round_number(round, 0)]
    with reading(game) as state:
        return tuple(record_of(state, kept) for kept in state.posts.values() if kept.round in wanted)


def get_post(game: GameFile, number: int) -> PostRecord:
    with reading(game) as state:
        return record_of(state, state.post(number))


def overrule(
    game: GameFile,
    number: int,
    status: str,
    reason: str,
    *,
    rule: str | None = None,
    announce: bool = False,
) -> PostRecord:
    """Put the referee's word above the checks. The reason is published only if `announce` is set.

    `status` is "pass" or "fail". A fail is for breaking `rule`, or else for whatever was in
    doubt; the rule set gives the penalty.
    """
    passes = values.one_of(status, _VERDICTS, "改判的结论") == "pass"
    if passes and rule is not None:
        raise TextkitError("bad_value", "判通过，就不必写违反了哪一条。", "请去掉那一项，或改为不通过。")
    with writing(game) as state:
        state.require_referee("改判")
        kept = _live(state, number)
        doubted = [finding.rule for finding in kept.ruling.findings if finding.status in ("fail", "review")]
        failed = [] if passes else doubted if rule is None else [values.one_of(rule, LABELS, "违反的规则")]
        penalty, remedy = heaviest(consequence(state, kept, name) for name in failed)
        grounds = f"：{'、'.join(LABELS[name] for name in failed)}" if failed else ""
        decision = Decision(
            action="overruled",
            at=values.now(),
            status="pass" if passes else "fail",
            summary=f"裁判认定{'通过' if passes else '不通过'}{grounds}。",
            failed=tuple(failed),
            penalty=penalty,
            remedy=remedy,
            reason=_reason(reason),
            announced=bool(announce),
        )
        state.add_decision(kept, decision)
        return record_of(state, kept)


def withdraw(game: GameFile, number: int, reason: str) -> PostRecord:
    """For a post entered by mistake: it counts for nothing more, and the one it replaced stands again."""
    with writing(game) as state:
        kept = _live(state, number)
        if successor := state.successors().get(number):
            message = f"{kept.label}已经被第 {successor} 号帖取代。"
            raise TextkitError("bad_value", message, f"要撤回它，请先撤回第 {successor} 号。")
        state.add_decision(
            kept, Decision("withdrawn", values.now(), "withdrawn", "已撤回。", reason=_reason(reason))
        )
        return record_of(state, kept)


def recheck(
    game: GameFile,
    number: int,
    *,
    library: "Library | None" = None,
    against: Iterable[Source] = (),
    strike: Iterable[int] = (),
) -> PostRecord:
    """Rule again, as when a complaint brings a source. `strike` numbers passages of the last ruling."""
    evidence = OutsideTexts(library, tuple(against))
    with writing(game) as state:
        kept = _live(state, number)
        _rule_again(state, kept, evidence, list(strike))
        return record_of(state, kept)


def recheck_later_copies(state: State, new: KeptPost, evidence: OutsideTexts) -> Iterator[str]:
    """Posts may be entered out of order: one that came after `new` has not been compared with it yet."""
    later = [k for k in state.standing() if k is not new and came_before(new, k) and han_count(k.post.body)]
    if not later or not han_count(new.post.body):
        return
    from textkit.reuse.index.collection import Shelf
    from textkit.reuse.search import search

    shelf = Shelf([as_source(state, new, None)])
    for kept in later:
        if not search(kept.post.body, sources=shelf).matches:
            continue
        if kept.decision.action == "overruled":
            yield f"{kept.label}比这篇晚，又有相同的段落；它改判过，所以没有重查。"
        else:
            _rule_again(state, kept, evidence, [])
            yield f"{kept.label}比{new.label}晚，又有相同的段落，已重查：{kept.decision.summary}"


def _rule_again(state: State, kept: KeptPost, evidence: OutsideTexts, strike: list[int]) -> None:
    reuse = kept.ruling.reuse
    if strike and reuse is None:
        raise TextkitError("no_such_passage", "这篇帖没有正文，也就没有可剔除的段落。", "请去掉段号。")
    struck = {Span(m.start, m.end) for m in reuse.strike(strike).matches if m.struck} if reuse else set()
    ruling = ruling_on(state, kept, evidence, struck=struck)
    state.add_decision(kept, decision_of(ruling, "rechecked"), ruling)


def _live(state: State, number: int) -> KeptPost:
    kept = state.post(number)
    if kept.status == "withdrawn":
        raise TextkitError("bad_value", f"{kept.label}已经撤回。", "若还要用它，请重新交一次。")
    return kept


def _reason(reason: str) -> str:
    if written := values.remark(reason, "理由"):
        return written
    raise TextkitError("bad_value", "请写明理由。", "理由会留在这篇帖的记录里。")
