"""A kept post as the referee sees it, with what its ruling implies for the game."""

from collections.abc import Iterator

from textkit.game.judging import SAVING_SECTIONS
from textkit.game.results import PostRecord
from textkit.game.state import KeptPost, State
from textkit.referee.kinds import SECTION_OF
from textkit.referee.names import match_name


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
        yield "请看过证据后认定通过与否（overrule）。"
    elif kept.status == "fail":
        if kept.decision.penalty == "out" and kept.sender not in gone:
            yield f"按规则{kept.sender or '出帖者'}应出局；认定后请记为判罚出局（out）。"
        if section not in SAVING_SECTIONS and exit and (exit.cause, exit.round) == ("killed", kept.round):
            yield f"{target}本轮记为帖杀；若没有别的帖杀中，可让其复活（revive）。"
    elif section == "identify":
        yield from _on_naming(state, kept, target)
    elif target and section in SAVING_SECTIONS:
        if exit:
            yield f"若救人生效，请让{target}复活（revive）。"
    elif target and section != "chase" and exit is None:
        yield f"若此帖生效，请把{target}记为帖杀出局（out）。"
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
