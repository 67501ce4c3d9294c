"""What the bot says of a game. A whole group reads it, so it asks only for what has been published."""

import unicodedata
from pathlib import Path

from textkit.errors import TextkitError
from textkit.operations.game import Game
from textkit.referee.post.vocabulary import ROUND, round_number
from textkit.report.game.forum import forum_text, standing_text
from textkit.report.game.words import round_name


def game_reply(path: Path | None, asked: str) -> str:
    """Where the game stands or, if `asked` names a round, that round's rulings."""
    if path is None:
        raise TextkitError("no_game", "机器人没有接上对局。", "请管理员设置 FENGYUN_GAME。")
    round = _round_in(asked)
    try:
        game = Game(path)
        status = game.status(published_only=True)
        if round is None:
            return standing_text(status)
        if round not in status.published_rounds:
            return f"{round_name(round)}还没有公布。"
        return forum_text(game.night(round))
    except TextkitError as error:
        # Its message would show the group a path.
        raise TextkitError(error.code, "现在读不了对局。", "请稍后再试，或请管理员检查游戏文件。") from error


def _round_in(asked: str) -> int | None:
    written = "".join(unicodedata.normalize("NFKC", asked).split())
    if not written:
        return None
    if written in ("报到", "報到", "0"):
        return 0
    named = ROUND.fullmatch(f"第{written.removeprefix('第').rstrip('轮輪')}轮")
    if named and (round := round_number(named)):
        return round
    raise TextkitError("bad_usage", "看不懂是哪一轮。", "请写成“对局 2”或“对局 报到”。")
