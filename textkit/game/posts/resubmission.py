"""Which earlier post a new one takes the place of, and whether that makes it a make-up."""

from collections.abc import Sequence

from textkit.errors import TextkitError
from textkit.game.store.kept_post import KeptPost
from textkit.game.store.state import State
from textkit.referee.post.results import Post
from textkit.referee.rules.kinds import IOU, SECTION_OF
from textkit.text.fold import fold
from textkit.text.han import han_only
from textkit.text.names import name_key

_SHINGLE = 5


def wording(text: str) -> str:
    """Equal for two copies of a text that differ in script, punctuation or layout."""
    return han_only(fold(text)) or "".join(text.split())


def resembles(first: str, second: str) -> bool:
    """Whether at least half of the shorter text is in the longer."""
    shorter, longer = sorted(
        (
            {text[i : i + _SHINGLE] for i in range(len(text) - _SHINGLE + 1)}
            for text in map(wording, (first, second))
        ),
        key=len,
    )
    return bool(shorter) and 2 * len(shorter & longer) >= len(shorter)


def owes_make_up(replaced: KeptPost | None) -> bool:
    """A post that was merely returned, as for being short, may be sent again at the usual length."""
    return replaced is not None and (replaced.derived.make_up or replaced.decision.penalty in ("redo", "out"))


def named_predecessor(state: State, number: int, sender: str | None) -> KeptPost:
    replaced = state.post(number)
    if successor := replaced.derived.replaced_by:
        message = f"{replaced.label}已经被第 {successor} 号帖取代。"
        raise TextkitError("bad_value", message, f"要再换，请写第 {successor} 号。")
    if replaced.status == "withdrawn":
        raise TextkitError("bad_value", f"{replaced.label}已经撤回。", "请当作新帖来交。")
    if sender and replaced.sender not in (None, sender):
        message = f"第 {number} 号帖是{replaced.sender}交的，不是{sender}。"
        raise TextkitError("bad_value", message, "请核对编号；若是记错了出帖者，先更正那一篇。")
    return replaced


def likely_predecessor(
    standing: Sequence[KeptPost], post: Post, sender: str | None, round: int
) -> KeptPost | None:
    """A survivor may send two posts in a round, so the sender alone does not settle it."""
    for earlier in reversed(standing):
        if earlier.round != round:
            continue
        by_codename = post.codename is not None and _same(post.codename, earlier.parts.codename)
        one_hand = earlier.sender == sender if earlier.sender and sender else by_codename
        if one_hand and _fits(earlier, post):
            return earlier
    return None


def _fits(earlier: KeptPost, post: Post) -> bool:
    if earlier.is_check_in:
        return True
    if post.kind and earlier.kind != IOU and SECTION_OF[post.kind] != SECTION_OF[earlier.kind]:
        return False
    old, alike = earlier.parts, resembles(earlier.parts.body, post.body)
    one_codename = not (old.codename and post.codename) or _same(old.codename, post.codename)
    if (earlier.status == "fail" and not earlier.from_forum) or earlier.kind == IOU:
        return one_codename or alike or "codename" in earlier.decision.failed
    return one_codename and (alike or not post.target or _same(old.target, post.target))


def _same(first: str | None, second: str | None) -> bool:
    return name_key(first or "", "") == name_key(second or "", "")
