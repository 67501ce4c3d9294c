"""A kept post as the referee is shown it: one verdict, its history, and what follows from it."""

from collections.abc import Iterator
from dataclasses import replace

from textkit.game import values
from textkit.game.results import PostRecord, RulingChange, Step
from textkit.game.rulings.judging import SAVING_SECTIONS, overrule_is_outdated
from textkit.game.rulings.placing import is_void_as_old
from textkit.game.store.file import GameFile
from textkit.game.store.kept_post import KeptPost
from textkit.game.store.state import State, reading
from textkit.referee.circumstances import governing_section
from textkit.referee.rules.kinds import SECTION_OF
from textkit.referee.ruling import Ruling
from textkit.text.names import match_name


def list_posts(game: GameFile, round: int | None = None) -> tuple[PostRecord, ...]:
    """Of one round, where 0 is the check-in; or of all rounds but that."""
    wanted = range(1, values.MAX_ROUND + 1) if round is None else [values.round_number(round, 0)]
    with reading(game) as state:
        return tuple(record_of(state, kept) for kept in state.posts.values() if kept.round in wanted)


def get_post(game: GameFile, number: int) -> PostRecord:
    with reading(game) as state:
        return record_of(state, state.post(number))


def record_of(state: State, kept: KeptPost, changes: tuple[RulingChange, ...] = ()) -> PostRecord:
    steps = tuple(steps_for(state, kept))
    return PostRecord(
        number=kept.number,
        kind=kept.kind,
        round=kept.round,
        sender=kept.sender,
        received=kept.received,
        from_forum=kept.from_forum,
        replaces=kept.derived.replaces,
        replaced_by=kept.derived.replaced_by,
        status=kept.status,
        ruling=_with_metre(state, kept),
        history=tuple(kept.history),
        text=kept.text,
        suggestions=(*(step.text for step in steps), *_on_naming(state, kept)),
        summary=kept.decision.summary,
        remedy=kept.decision.remedy,
        overruled=kept.decision.overruled,
        overrule_outdated=kept.live and overrule_is_outdated(kept),
        sample=kept.sample,
        published=kept.live and state.is_public(kept),
        steps=steps,
        changes=changes,
    )


def _with_metre(state: State, kept: KeptPost) -> Ruling:
    """The scansion is not stored."""
    section = governing_section(state.rules, kept.kind, kept.round)[1]
    if section.metre is None or kept.parts.genre not in ("shi", "ci") or kept.facts.given:
        return kept.ruling
    from textkit.referee.metre import scan_body

    return replace(kept.ruling, metre=scan_body(kept.post, state.rules))


def kills(kept: KeptPost) -> bool:
    """Whether it is an attack that stands and has passed."""
    return _attacks(kept) and kept.stands and kept.status == "pass" and not kept.sample


def _attacks(kept: KeptPost) -> bool:
    return SECTION_OF[kept.kind] not in (*SAVING_SECTIONS, "check_in", "chase")


def steps_for(state: State, kept: KeptPost) -> Iterator[Step]:
    """Roles are not played out, so an exit is only ever suggested."""
    round, number = kept.round, kept.number
    if not kept.stands:
        return
    if overrule_is_outdated(kept):
        yield Step("confirm_overrule", f"{kept.label}改判之后又有变动，请确认或取消改判。", round, number)
    if kept.status == "review":
        yield Step("review", f"请看过{kept.label}的证据后认定通过与否。", round, number)
    elif not kept.is_check_in:
        yield from _on_sender(state, kept)
        yield from _on_target(state, kept)


def _on_sender(state: State, kept: KeptPost) -> Iterator[Step]:
    round, number, sender = kept.round, kept.number, tuple(filter(None, [kept.sender]))
    if kept.status != "fail" or kept.sender in state.gone or state.keeper != "referee":
        return
    if kept.decision.penalty == "out":
        text = f"按规则{kept.sender or '出帖者'}应出局；认定后请记为判罚出局。"
        yield Step("out", text, round, number, sender, "penalty")
    elif kept.decision.penalty == "unstated" and not kept.from_forum:
        target = state.target_of(kept)
        gone = target in state.gone_before(round)
        advice = f"{target}已经出局，请让出帖者另选对象" if gone else "请退回，让出帖者改好再交"
        yield Step("return_post", f"{kept.label}没有通过：{advice}。", round, number, sender)


def _on_target(state: State, kept: KeptPost) -> Iterator[Step]:
    round, number = kept.round, kept.number
    # The victim of a make-up's old post is the one who comes back.
    aimed = next((d for d in state.drafts(kept) if is_void_as_old(d)), kept) if kept.sample else kept
    if (target := state.target_of(aimed)) is None:
        return
    exit = state.gone.get(target)
    saves = SECTION_OF[kept.kind] in ("rescue", "doctor") and kept.status == "pass"
    if kills(kept):
        # One who has been killed and brought back in this round stays alive.
        if exit is None and not any((e.alias, e.round) == (target, round) for e in state.exits):
            yield Step("out", f"若此帖生效，请把{target}记为帖杀出局。", round, number, (target,), "killed")
    elif _attacks(kept):
        struck = any(kills(k) and (k.round, state.target_of(k)) == (round, target) for k in state.standing())
        if exit and (exit.cause, exit.round) == ("killed", round) and not struck:
            text = f"{target}本轮记为帖杀，但那篇帖无效；请让其复活。"
            yield Step("revive", text, round, number, (target,))
    elif saves and exit and exit.round == round:
        yield Step("revive", f"若救人生效，请让{target}复活。", round, number, (target,))


def _on_naming(state: State, kept: KeptPost) -> Iterator[str]:
    """Whether the 孤侠 has named the right writer."""
    if SECTION_OF[kept.kind] != "identify" or kept.status != "pass" or not kept.stands:
        return
    accused, victim = match_name(kept.parts.accused or "", state.roster, state.suffix), state.target_of(kept)
    for other in state.standing():
        attacks = other.round == kept.round and _attacks(other)
        if attacks and accused and other.sender == accused and victim in (None, state.target_of(other)):
            yield f"{other.label}正是{accused}交的；请核对指认的是不是这一篇。"
            return
    if accused and kept.sender:
        yield f"本轮记下的帖里，{f'帖{victim}的' if victim else ''}没有{accused}交的。"
