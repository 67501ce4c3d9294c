"""Counting votes takes time in line with the thread, however its floors are written."""

import random
from collections.abc import Callable
from datetime import datetime, timedelta

from benchmarks.measure import Figure, cpu_seconds, report
from textkit.referee.votes.tally import tally

PLAYERS = [f"{family}{given}" for family in "赵钱孙李周吴" for given in "松竹梅兰菊荷桂柳桃"]
OPENS = datetime(2024, 11, 8, 21, 10)


def thread(texts: list[str]) -> str:
    floors = (
        f"--  作者：{PLAYERS[place % len(PLAYERS)]}FY\n"
        f"--  发布时间：{OPENS + timedelta(seconds=place):%Y/%m/%d %H:%M:%S}\n--  \n{text}\n"
        for place, text in enumerate(["投票帖", *texts])
    )
    return "\n".join(["以文本方式查看主题\n", *floors])


def changes(floors: int) -> str:
    chance = random.Random(0)
    return thread(["改票：{}FY {}FY".format(*chance.sample(PLAYERS, 2)) for _ in range(floors)])


def one_long_floor(piece: str) -> Callable[[int], str]:
    return lambda size: thread([f"票：赵松FY{piece * size * 10}完"])


def seconds(text: str) -> float:
    return cpu_seconds(lambda: tally(text, alive=PLAYERS, seats=3, votes_each=2), repeats=3)


def main() -> None:
    figures = [Figure("CPU seconds for 200 floors and 54 players", seconds(changes(200)), at_most=0.5)]
    shapes = {
        "floors": changes,
        "marks in a line": one_long_floor("票：赵松FY"),
        "wrong names": one_long_floor(" 赵宋FY"),
        "lines of punctuation": one_long_floor("……\n"),
        "open brackets": one_long_floor("（ "),
    }
    for name, make in shapes.items():
        growth = seconds(make(2000)) / seconds(make(200))
        figures.append(Figure(f"time at ten times the {name}", growth, at_most=20))
    report(figures)


if __name__ == "__main__":
    main()
