"""A guess as a table for Excel."""

from collections.abc import Iterator

from textkit.guessing.guess import Guesses, Hand
from textkit.report.style import words
from textkit.report.table import Cell, csv_bytes

_COLUMNS = ("帖子", "代号", "名次", "玩家", "概率", "九成名单", "已知字数", "像的地方", "不像的地方", "提醒")


def csv(guesses: Guesses) -> bytes:
    """A row for each hand and player, so that Excel can sort, filter and pivot it."""
    rows = [dict(zip(_COLUMNS, row, strict=True)) for hand in guesses.hands for row in _rows(hand)]
    return csv_bytes(_COLUMNS, rows)


def _rows(hand: Hand) -> Iterator[tuple[Cell, ...]]:
    found = hand.attribution
    credits = words.sides_of(hand)
    cases = {case.author: (case.supporting, case.opposing) for case in found.evidence}
    for place, one in enumerate(found.ranking, 1):
        sides = ("\n".join(words.line(c, credits) for c in own) for own in cases.get(one.author, ((), ())))
        listed = "是" if one.author in found.shortlist else "否"
        remark = "" if one.known_han else "没有文字可比，不等于清白"
        chance = round(one.probability, 4)
        yield hand.label, hand.codename, place, one.author, chance, listed, one.known_han, *sides, remark
    notices = "\n".join(notice.message for notice in found.notices)
    nobody = f"（{words.NONE_OF_THESE}）"
    yield hand.label, hand.codename, None, nobody, round(found.none_of_these, 4), *[None] * 4, notices
