"""A game's cost at ten times the usual size, and that of a correction: `python -m benchmarks.game`."""

import random
import tempfile
from collections.abc import Callable
from datetime import date, datetime, timedelta
from itertools import islice
from pathlib import Path

from benchmarks.measure import Figure, cpu_seconds, report
from textkit import Game
from textkit.game.players.roster import import_roster
from textkit.game.players.threads import import_check_ins, import_discussion
from textkit.game.posts.submissions import submit
from textkit.game.results import RosterRow
from textkit.game.settings import create_game

PLAYERS = 28
CHECK_IN_FLOORS = 60
DISCUSSION_FLOORS = 1_000
POSTS = 15
FIRST_NIGHT = date(2026, 3, 8)
_ROLE_OF = {
    "刺帖": "刺客",
    "剑帖": "剑侠",
    "孤杀帖": "孤杀",
    "猎手帖": "猎手",
    "工兵帖": "工兵",
    "豪杰帖": "豪杰",
}
_CHARACTERS = [bytes([row, cell]).decode("gb2312") for row in range(0xB0, 0xD7) for cell in range(0xA1, 0xFF)]
_chance = random.Random(0)


def _prose(han: int) -> str:
    return (
        "，".join("".join(_chance.choices(_CHARACTERS, k=_chance.randint(4, 16))) for _ in range(han // 10))
        + "。"
    )


def _thread(players: list[str], floors: int, han: int, day: int = 6) -> str:
    times = (datetime(2026, 3, day) + timedelta(minutes=minute) for minute in range(floors))
    return "\n".join(
        f"--  作者：{players[place % len(players)]}FY\n--  发布时间：{time}\n--  \n{_prose(han)}\n"
        for place, time in enumerate(times)
    )


def _costs(path: Path, scale: int) -> tuple[float, float, float]:
    game, players = create_game(path), [f"玩家{number}号" for number in range(PLAYERS)]
    import_roster(game, "\n".join(players).encode())
    check_ins = _thread(players, CHECK_IN_FLOORS * scale, 400)
    talk = _thread(players, DISCUSSION_FLOORS * scale, 60, day=8)

    def send() -> None:
        submit(game, _prose(900), sender=players[0], separate=True, round=2)

    imports = (
        cpu_seconds(lambda: import_check_ins(game, check_ins)),
        cpu_seconds(lambda: import_discussion(game, talk)),
    )
    for _ in range(POSTS * scale):
        send()
    return *imports, cpu_seconds(send, repeats=3)


def _grand_game(path: Path) -> Game:
    """54 players with roles and real accounts, and every post and exit of seven rounds."""
    game = Game.new(path, rules="grand54", first_night=FIRST_NIGHT)
    players = [f"玩家{number}号" for number in range(54)]
    senders = (
        [("杀手", "杀帖")] * 2 + [(role, kind) for kind, role in _ROLE_OF.items()] + [("豪杰", "豪杰帖")]
    )
    roles = [role for role, _ in senders] + ["游侠"] * (54 - len(senders))
    game.roster(
        [
            RosterRow(p, roles[n], [f"代号{n}甲"] * (n < len(senders)), [f"真身{n}号"])
            for n, p in enumerate(players)
        ]
    )
    game.check_in(_thread(players, 54, 400))
    game.import_thread(_thread(players, DISCUSSION_FLOORS, 60, day=8))
    victims = iter(players[len(senders) :])
    for planned in game.schedule().rounds:
        round, free = planned.round, dict(enumerate(kind for _, kind in senders))
        for kind in planned.posts:
            del free[sender := next(n for n in free if free[n] == kind)]
            text = (
                f"【第{round}轮{kind}】代号：代号{sender}甲 杀：{players[-1 - len(free)]}FY\n\n{_prose(900)}"
            )
            game.submit(text, sender=players[sender], received=_evening(round))
        game.publish(round)
        game.record_vote(islice(victims, planned.seats + 1), round=round)
    return game


def _evening(round: int) -> str:
    return f"{FIRST_NIGHT + timedelta(days=round - 1)} 19:00"


def _corrections(path: Path) -> list[Figure]:
    """Each is made to the earliest fact of its kind, on which the most depends."""
    game = _grand_game(path)
    check_in, first = game.posts(0)[0], game.posts(2)[0]
    new = (f"【第7轮杀帖】代号：代号0甲 杀：玩家53号FY\n\n{_prose(900)}" for _ in range(5))
    spare = Game.restore(path.with_suffix(".spare"), game.backup())
    five = cpu_seconds(
        lambda: [spare.submit(text, sender="玩家0号", received=_evening(7), separate=True) for text in new]
    )
    gone = game.status().exits[0].alias
    edits: dict[str, Callable[[], object]] = {
        "a sender": lambda: game.edit(first.number, sender="玩家1号"),
        "a time": lambda: game.edit(first.number, received=_evening(3)),
        "a round": lambda: game.edit(first.number, round=3),
        "a check-in's text": lambda: game.edit(check_in.number, text=_prose(400)),
        "a withdrawal": lambda: game.withdraw(check_in.number, "记错了"),
        "an exit": lambda: game.edit_exit(gone, round=6),
        "a name mapping": lambda: game.read_as("玩家2号", "玩家3号"),
        "a real account": lambda: game.player("玩家0号", accounts=["另一个真身"]),
        "the first date": lambda: game.configure(night=FIRST_NIGHT + timedelta(days=1)),
    }
    figures = [Figure("five posts in a 54-player game of seven rounds, CPU seconds", five, at_most=5)]
    for fact, edit in edits.items():
        figures.append(
            Figure(f"correcting {fact}, relative to those five", cpu_seconds(edit) / five, at_most=1)
        )
    return figures


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        # The first run loads the tables.
        _, usual, large = (_costs(Path(folder, f"{n}.fy"), scale) for n, scale in enumerate((1, 1, 10)))
        corrections = _corrections(Path(folder, "grand.fy"))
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
    report([*figures, *corrections])


if __name__ == "__main__":
    main()
