"""Any result that may be published, as text for the forum."""

from typing import TYPE_CHECKING, get_args

from textkit.errors import TextkitError
from textkit.referee.ruling import Ruling
from textkit.report.forum import Markup
from textkit.report.ruling import forum as ruling_forum

if TYPE_CHECKING:
    from textkit.game.results import Night, Texts, VoteCount
    from textkit.guessing.guess import Guesses
    from textkit.referee.votes.results import Tally
    from textkit.style.results import SameHand


def forum_text(
    result: "Ruling | Tally | VoteCount | Night | Texts | Guesses | SameHand",
    markup: Markup = "plain",
    *,
    sender: str | None = None,
) -> str:
    """Fit to paste in public: `markup` is "plain" or "ubb". A ruling names its `sender` only if given one."""
    if markup not in get_args(Markup):
        raise TextkitError("bad_usage", f"论坛文字不能是“{markup}”格式。", "请写 plain 或 ubb。")
    if isinstance(result, Ruling):
        return ruling_forum.forum_text(result, markup, sender=sender)

    # Each kind loads its own report, so that a ruling never waits for the style models.
    from textkit.game.results import Night, Texts, VoteCount
    from textkit.referee.votes.results import Tally
    from textkit.report.game import forum as game_forum
    from textkit.report.votes import forum as votes

    if isinstance(result, Tally | VoteCount):
        return votes.forum_text(result.tally if isinstance(result, VoteCount) else result, markup)
    if isinstance(result, Night):
        return game_forum.forum_text(result, markup)
    if isinstance(result, Texts):
        return game_forum.posts_text(result, markup)

    from textkit.guessing.guess import Guesses
    from textkit.report.style import forum as style_forum
    from textkit.style.results import SameHand

    if isinstance(result, Guesses):
        return style_forum.forum_text(result, markup)
    if isinstance(result, SameHand):
        return style_forum.same_hand_text(result, markup)
    raise TextkitError(
        "bad_usage", "这种结果没有可以公开的文字。", "能公开的有裁定、计票、一轮的裁定和帖子、文风猜测。"
    )
