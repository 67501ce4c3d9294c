"""Second thoughts on a post: correcting its facts, withdrawing it, new evidence, and the referee's word."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Unpack

from textkit.errors import TextkitError
from textkit.game import values
from textkit.game.posts.records import record_of
from textkit.game.posts.resubmission import wording
from textkit.game.results import ACTION_LABELS, PostRecord
from textkit.game.rulings.changes import settle
from textkit.game.rulings.evidence import OutsideTexts, is_struck_as, passages
from textkit.game.rulings.judging import checks_said, parsed
from textkit.game.rulings.rework import Act
from textkit.game.store.facts import Overrule
from textkit.game.store.file import GameFile
from textkit.game.store.kept_post import KeptPost
from textkit.game.store.state import State, writing
from textkit.ingest.document import Document
from textkit.referee.circumstances import governing_section
from textkit.referee.post.overrides import OverrideArguments, Overrides
from textkit.referee.rules.kinds import CHECK_IN
from textkit.referee.rules.wording import LABELS
from textkit.reuse.results import Source
from textkit.text.names import checked_names

if TYPE_CHECKING:
    from textkit.reuse.library.library import Library

_VERDICTS = {"pass": "通过", "fail": "不通过"}
_OVERRIDES = {
    "kind": "帖类",
    "round": "轮次",
    "codename": "代号",
    "target": "对象",
    "accused": "被指认者",
    "title": "标题",
    "genre": "体裁",
    "body_lines": "正文范围",
}
FACT_LABELS = {
    "sender": "出帖者",
    "received": "收到的时间",
    "replaces": "取代的帖",
    "separate": "另外一篇",
    "make_up": "补交",
    "complained": "举报后的时限",
} | _OVERRIDES


def edit(
    game: GameFile,
    number: int,
    *,
    sender: str | None = None,
    received: values.Moment | None = None,
    text: Document | str | None = None,
    replaces: int | None = None,
    separate: bool | None = None,
    make_up: bool | None = None,
    complained: values.Moment | None = None,
    clear: Iterable[str] = (),
    reason: str = "",
    library: "Library | None" = None,
    **overrides: Unpack[OverrideArguments],
) -> PostRecord:
    """Change what is given of a post's facts, and forget those named in `clear`. An overrule stays."""
    cleared = {
        values.one_of(name, FACT_LABELS, "要清除的项目") for name in checked_names(clear, "要清除的项目")
    }
    given, why = Overrides.of(**overrides).arguments(), values.remark(reason, "理由")
    if replaces is not None and separate:
        raise TextkitError("bad_value", "一篇帖不能既是补交，又是另外一篇。", "请只留一个选项。")
    with writing(game) as state:
        kept = _live(state, number)
        before, old_text = stated_facts(kept), kept.text
        _forget(kept, cleared)
        if text is not None or given or cleared & _OVERRIDES.keys():
            read_again(state, kept, text, given, cleared)
        if sender is not None:
            set_sender(state, kept, sender)
        if received is not None:
            kept.change(received=values.moment(received, "收到"))
        if replaces is not None:
            kept.change(replaces=_earlier(state, kept, replaces), separate=False)
        if separate is not None:
            kept.change(separate=bool(separate), replaces=None if separate else kept.facts.replaces)
        if make_up is not None:
            kept.change(make_up=bool(make_up))
        if complained is not None:
            kept.change(due=repost_due(state, kept.kind, kept.round, values.moment(complained, "举报")))
        if kept.parts.kind == CHECK_IN and kept.sender is None:
            raise TextkitError("bad_value", "报到帖要有马甲。", "请写明是谁的。")
        edits = [*differences(before, stated_facts(kept)), *(["改了帖文"] if kept.text != old_text else [])]
        if not edits:
            return record_of(state, kept)
        detail = "；".join(edits) + (f"（{why}）" if why else "")
        if kept.text != old_text:
            detail += f"\n原文：\n{old_text}"
        kept.change(given=False)
        outside = OutsideTexts(library) if library is not None else None
        record = _done(state, kept, Act("edited", detail, outside))
        if replaces is not None and record.replaces is None:
            message = f"第 {replaces} 号帖的出帖者、轮次或帖类和这一篇不一样。"
            raise TextkitError("bad_value", message, "请核对编号，或先更正那一篇。")
        return record


def set_sender(state: State, kept: KeptPost, sender: str) -> None:
    if not kept.is_check_in:
        state.require_referee("记出帖者", "知道了作者，请用揭晓。")
    kept.sender = state.player(sender)
    if kept.writer != kept.sender:
        kept.writer = None


def read_again(
    state: State,
    kept: KeptPost,
    text: Document | str | None,
    given: OverrideArguments,
    cleared: Iterable[str],
) -> None:
    old = _pinned_overrides(state, kept) if kept.facts.pinned else kept.facts.overrides
    # Line numbers mean nothing in another text.
    dropped = {*cleared, *(["body_lines"] if text is not None else [])}
    arguments = {name: value for name, value in old.arguments().items() if name not in dropped} | dict(given)
    overrides = Overrides(**arguments)  # type: ignore[arg-type]
    if overrides.round and not overrides.kind and kept.is_check_in:
        raise TextkitError("bad_value", "报到帖没有轮次。", "若它其实是杀帖，请连帖类一起改。")
    kept.set_parts(parsed(state, kept.source if text is None else text, **overrides.arguments()))
    kept.change(overrides=overrides, pinned=False)
    if text is not None:
        kept.set_text(text)


def _pinned_overrides(state: State, kept: KeptPost) -> Overrides:
    """Those that make the text read as the parts that came with it."""
    fresh = parsed(state, kept.source)
    differing = {
        name: getattr(kept.parts, name) or (None if name in ("kind", "genre") else "")
        for name in ("kind", "codename", "target", "accused", "title", "genre")
        if getattr(kept.parts, name) != getattr(fresh, name)
    }
    return Overrides(round=kept.round or None, **differing)  # type: ignore[arg-type]


def stated_facts(kept: KeptPost) -> dict[str, object]:
    facts = kept.facts
    stated = {name: getattr(facts, name) for name in ("received", "replaces", "separate", "make_up")}
    return {"sender": kept.sender, "complained": facts.due} | stated | vars(facts.overrides)


def differences(before: dict[str, object], after: dict[str, object]) -> Iterator[str]:
    def spoken(value: object) -> str:
        if isinstance(value, datetime):
            return f"{value:%Y-%m-%d %H:%M:%S}"
        return (
            "未指定" if value is None else "是" if value is True else "否" if value is False else str(value)
        )

    for name, label in FACT_LABELS.items():
        if before[name] != after[name]:
            yield f"{label}：{spoken(before[name]) or '无'} → {spoken(after[name]) or '无'}"


def repost_due(state: State, kind: str, round: int, complained: datetime | None) -> datetime | None:
    if complained is None:
        return None
    rule = governing_section(state.rules, kind, round)[1].metre
    if rule is None or rule.repost_hours is None:
        raise TextkitError("bad_value", "这套规则没有从举报算起的时限。", "请去掉举报的时间。")
    return complained + timedelta(hours=rule.repost_hours)


def _forget(kept: KeptPost, cleared: set[str]) -> None:
    if "sender" in cleared:
        kept.sender = None
    kept.change(**dict.fromkeys(cleared & {"received", "replaces", "make_up"}))
    if "separate" in cleared:
        kept.change(separate=False)
    if "complained" in cleared:
        kept.change(due=None)


def _earlier(state: State, kept: KeptPost, number: int) -> int:
    if _live(state, number).number >= kept.number:
        message = f"第 {number} 号帖不比{kept.label}先记下。"
        raise TextkitError("bad_value", message, "若是两篇的先后记反了，请更正收到的时间。")
    return number


def withdraw(game: GameFile, number: int, reason: str) -> PostRecord:
    """For a post entered by mistake: it counts for nothing more, and the one it replaced stands again."""
    with writing(game) as state:
        kept = _live(state, number)
        kept.change(withdrawn=_reason(reason))
        return _done(state, kept, Act("withdrawn", kept.facts.withdrawn or ""))


def restore_post(game: GameFile, number: int) -> PostRecord:
    with writing(game) as state:
        kept = state.post(number)
        if kept.live:
            raise TextkitError("bad_value", f"{kept.label}没有撤回。", "请核对编号。")
        kept.change(withdrawn=None)
        return _done(state, kept, Act("restored"))


def recheck(
    game: GameFile,
    number: int,
    *,
    library: "Library | None" = None,
    against: Iterable[Source] = (),
    strike: Iterable[int] = (),
    unstrike: Iterable[int] = (),
) -> PostRecord:
    """Search again, as when a complaint brings a source. Passages are numbered as in the last ruling."""
    outside, strike, unstrike = OutsideTexts(library, tuple(against)), list(strike), list(unstrike)
    with writing(game) as state:
        kept = _live(state, number)
        if strike or unstrike:
            if (reuse := kept.ruling.reuse) is None:
                raise TextkitError("no_such_passage", "这篇帖没有可剔除的段落。", "请去掉段号。")
            reuse.strike([*strike, *unstrike])
            found = {passage.number: passage for passage in passages(reuse)}
            kept.change(struck=(*kept.facts.struck, *(wording(found[n].text) for n in strike)))
            for post in (kept, *state.drafts(kept)):
                left = (w for w in post.facts.struck if not any(is_struck_as(found[n], w) for n in unstrike))
                post.change(struck=tuple(dict.fromkeys(left)))
        kept.change(given=False)
        return _done(state, kept, Act("rechecked", outside=outside))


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
        # The grounds are published, and that a post names a killer is a secret.
        doubted = [name for name in kept.derived.doubted if name != "anonymity"]
        failed = [] if passes else doubted if rule is None else [values.one_of(rule, LABELS, "违反的规则")]
        word = Overrule(
            "pass" if passes else "fail", tuple(failed), _reason(reason), bool(announce), checks_said(kept)
        )
        kept.change(overrule=word)
        return _done(state, kept, Act("overruled"))


def keep_overrule(game: GameFile, number: int) -> PostRecord:
    """Confirm an overrule under which the checks have changed."""
    with writing(game) as state:
        kept, word = _overruled(state, number)
        kept.change(overrule=replace(word, over=checks_said(kept)))
        return _done(state, kept, Act("overruled"))


def drop_overrule(game: GameFile, number: int) -> PostRecord:
    with writing(game) as state:
        kept, _ = _overruled(state, number)
        kept.change(overrule=None)
        return _done(state, kept, Act("cleared"))


def _done(state: State, kept: KeptPost, act: Act) -> PostRecord:
    said = act.detail.partition("\n")[0]
    event = f"{ACTION_LABELS[act.action]}{kept.label}" + (f"：{said}" if said else "")
    return record_of(state, kept, settle(state, event, {kept.number: act}))


def _overruled(state: State, number: int) -> tuple[KeptPost, Overrule]:
    kept = _live(state, number)
    if kept.facts.overrule is None:
        raise TextkitError("bad_value", f"{kept.label}没有改判过。", "请核对编号。")
    return kept, kept.facts.overrule


def _live(state: State, number: int) -> KeptPost:
    kept = state.post(number)
    if not kept.live:
        raise TextkitError("bad_value", f"{kept.label}已经撤回。", "若还要用它，请先恢复。")
    return kept


def _reason(reason: str) -> str:
    if written := values.remark(reason, "理由"):
        return written
    raise TextkitError("bad_value", "请写明理由。", "理由会留在这篇帖的记录里。")
