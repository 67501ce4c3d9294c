"""Small vote threads made on the spot."""

from datetime import datetime, timedelta

from textkit import Document, Floor, tally
from textkit.text.times import CHINA

CLOSES = datetime(2024, 11, 9, 21, tzinfo=CHINA)
PLAYERS = ("东篱", "南浦", "西楼", "北窗", "听松", "听松客", "扫雪", "煮茶", "看云", "和风")


def thread(*replies):
    """Floor 1 is the referee's. A reply is (alias, text), and perhaps a dict of other fields."""
    floors = []
    for number, (alias, text, *more) in enumerate([("勺子", "格式：票：某某FY"), *replies], 1):
        fields = {"time": CLOSES - timedelta(hours=5) + timedelta(seconds=number), "edited": False}
        fields |= {"number": number, "alias": alias, "text": text, "quotes": (), "start": 0, "end": 0}
        floors.append(Floor(**fields | (more[0] if more else {})))
    return Document("投票楼", layout="discuz", floors=tuple(floors))


def count(*replies, **settings):
    return tally(thread(*replies), **{"alive": PLAYERS, "closes": CLOSES} | settings)


def ballots(*votes):
    """Replies in good form from lines such as "东篱 南浦 西楼": the voter, then whom they vote for."""
    lines = [vote.split() for vote in votes]
    return [(f"{voter}FY", "票：" + " ".join(f"{name}FY" for name in names)) for voter, *names in lines]


def scored(result):
    return {alias: votes for alias, votes in result.votes.items() if votes}
