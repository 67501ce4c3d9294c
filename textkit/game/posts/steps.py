"""What a verdict leaves the referee to do. Roles are not played out, so an exit is only ever suggested."""

from collections.abc import Iterator

from textkit.game.results import CAUSE_LABELS, Step
from textkit.game.rulings.implied_exits import (
    aimed_at,
    attacks,
    forfeits,
    groundless_exits,
    kills,
    saves,
    swapped_with,
)
from textkit.game.rulings.judging import overrule_is_outdated
from textkit.game.store.kept_post import KeptPost
from textkit.game.store.state import State
from textkit.referee.rules.kinds import SECTION_OF
from textkit.text.names import match_name


def steps_for(state: State, kept: KeptPost) -> Iterator[Step]:
    round, number = kept.round, kept.number
    yield from _on_former_exits(state, kept)
    if not kept.stands:
        return
    if overrule_is_outdated(kept):
        yield Step("confirm_overrule", f"{kept.label}改判之后又有变动，请确认或取消改判。", round, number)
    if kept.status == "review":
        yield Step("review", f"请看过{kept.label}的证据后认定通过与否。", round, number)
    elif not kept.is_check_in:
        yield from _on_sender(state, kept)
        yield from _on_target(state, kept)


def _on_former_exits(state: State, kept: KeptPost) -> Iterator[Step]:
    own = (kept, *state.drafts(kept))
    recorded = any(state.gone.get(exit.alias) == exit for post in own for exit in post.derived.ever_implied)
    if not recorded or kept.derived.replaced_by:
        return
    for exit, post in groundless_exits(state).items():
        if post in own:
            why = "已经改动" if post.stands else "已被取代" if post.live else "已经撤回"
            what = f"{exit.alias}记为第 {exit.round} 轮{CAUSE_LABELS[exit.cause or '']}出局"
            text = f"{what}，但{post.label}{why}；若是因它出局的，请让其复活。"
            yield Step("revive", text, exit.round, kept.number, (exit.alias,))


def _on_sender(state: State, kept: KeptPost) -> Iterator[Step]:
    round, number, sender = kept.round, kept.number, tuple(filter(None, [kept.sender]))
    if kept.status != "fail" or state.keeper != "referee":
        return
    if forfeits(state, kept):
        if kept.sender not in state.gone:
            text = f"按规则{kept.sender or '出帖者'}应出局；认定后请记为判罚出局。"
            yield Step("out", text, round, number, sender, "penalty")
        if (other := swapped_with(state, kept)) and other not in state.gone:
            text = f"这个代号是{other}的，换帖的两人都应出局；认定后请记为判罚出局。"
            yield Step("out", text, round, number, (other,), "penalty")
    elif kept.decision.penalty == "unstated" and not kept.from_forum and kept.sender not in state.gone:
        target = state.target_of(kept)
        gone = target in state.gone_before(round)
        advice = f"{target}已经出局，请让出帖者另选对象" if gone else "请退回，让出帖者改好再交"
        yield Step("return_post", f"{kept.label}没有通过：{advice}。", round, number, sender)


def _on_target(state: State, kept: KeptPost) -> Iterator[Step]:
    round, number = kept.round, kept.number
    is_hero = SECTION_OF[kept.kind] == "hero" and saves(kept)
    if (target := kept.sender if is_hero and kept.sender else aimed_at(state, kept)) is None:
        return
    exit = state.gone.get(target)
    if kills(kept):
        # One who has been killed and brought back in this round stays alive.
        if exit is None and not any((e.alias, e.round) == (target, round) for e in state.exits):
            yield Step("out", f"若此帖生效，请把{target}记为帖杀出局。", round, number, (target,), "killed")
    elif attacks(kept):
        struck = any(kills(k) and (k.round, state.target_of(k)) == (round, target) for k in state.standing())
        if exit and (exit.cause, exit.round) == ("killed", round) and not struck:
            text = f"{target}本轮记为帖杀，但那篇帖无效；请让其复活。"
            yield Step("revive", text, round, number, (target,))
    elif saves(kept) and kept.status == "pass" and exit and exit.round == round:
        yield Step("revive", f"若救人生效，请让{target}复活。", round, number, (target,))


def on_naming(state: State, kept: KeptPost) -> Iterator[str]:
    """Whether the 孤侠 has named the right writer."""
    if SECTION_OF[kept.kind] != "identify" or kept.status != "pass" or not kept.stands:
        return
    accused, victim = match_name(kept.parts.accused or "", state.roster, state.suffix), state.target_of(kept)
    for other in state.standing():
        in_round = other.round == kept.round and attacks(other)
        if in_round and accused and other.sender == accused and victim in (None, state.target_of(other)):
            yield f"{other.label}正是{accused}交的；请核对指认的是不是这一篇。"
            return
    if accused and kept.sender:
        yield f"本轮记下的帖里，{f'帖{victim}的' if victim else ''}没有{accused}交的。"
