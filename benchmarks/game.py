"""A 28-player game's cost at ten times the usual size: `python -m benchmarks.game`."""

import random
import tempfile
from datetime import datetime, timedelta
from pathlib import Path

from benchmarks.measure import Figure, cpu_seconds, report
from textkit.game.players.roster import import_roster
from textkit.game.players.threads import import_check_ins, import_discussion
from textkit.game.posts.submissions import submit
from textkit.game.settings import create_game

PLAYERS = 28
CHECK_IN_FLOORS = 60
DISCUSSION_FLOORS = 1_000
POSTS = 15
_CHARACTERS = [bytes([row, cell]).decode("gb2312") for row in range(0xB0, 0xD7) for cell in range(0xA1, 0xFF)]
_chance = random.Random(0)


def _prose(han: int) -> str:
    return (
        "，".join("".join(_chance.choices(_CHARACTERS, k=_chance.randint(4, 16))) for _ in range(han // 10))
        + "。"
    )


def _thread(players: list[str], floors: int, han: int) -> str:
    times = (datetime(2026, 3, 6) + timedelta(minutes=minute) for minute in range(floors))
    return "\n".join(
        f"--  作者：{players[place % len(players)]}FY\n--  发布时间：{time}\n--  \n{_prose(han)}\n"
        for place, time in enumerate(times)
    )


def _costs(path: Path, scale: int) -> tuple[float, float, float]:
    game, players = create_game(path), [f"玩家{number}号" for number in range(PLAYERS)]
    import_roster(game, "\n".join(players).encode())
    check_ins = _thread(players, CHECK_IN_FLOORS * scale, 400)
    talk = _thread(players, DISCUSSION_FLOORS * scale, 60)

    def send() -> None:
        submit(game, _prose(900), sender=players[0], separate=True)

    imports = (
        cpu_seconds(lambda: import_check_ins(game, check_ins)),
        cpu_seconds(lambda: import_discussion(game, talk)),
    )
    for _ in range(POSTS * scale):
        send()
    return *imports, cpu_seconds(send, repeats=3)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        # The first run loads the tables.
        _, usual, large = (_costs(Path(folder, f"{n}.fy"), scale) for n, scale in enumerate((1, 1, 10)))
    tasks = (
        f"check-in thread of {CHECK_IN_FLOORS} floors",
        f"discussion of {DISCUSSION_FLOORS} floors",
        f"one post after {POSTS} others",
    )
    figures = []
    for task, seconds, at_ten_times in zip(tasks, usual, large, strict=True):
        figures += [
            Figure(f"{task}, CPU seconds", seconds, at_most=2),
            Figure(f"{task}, relative cost of ten times as many", at_ten_times / seconds, at_most=15),
        ]
    report(figures)


if __name__ == "__main__":
    main()
