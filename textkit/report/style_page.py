"""A guess as HTML: a whole page, or the part that the local page shows."""

from dataclasses import dataclass

from textkit.game.guessing import Guesses
from textkit.report import style_words as words
from textkit.report.html import render
from textkit.style.results import SameHand

# A cell's shade is a class, since the local page allows no inline style.
_SHADES = (0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8)


@dataclass(frozen=True)
class _Cell:
    text: str
    shade: int
    leads: bool


def _cell(chance: float | None, *, leads: bool = False) -> _Cell:
    if chance is None:
        return _Cell("／", 0, False)
    text = "·" if chance < 0.005 else words.percent(chance)
    return _Cell(text, sum(chance >= step for step in _SHADES), leads)


def _heat_map(guesses: Guesses) -> list[tuple[str, list[_Cell]]]:
    """A row for each player, since there are many and a phone is narrow. Leaders run down the diagonal."""
    found = [hand.attribution for hand in guesses.hands]
    columns = [{one.author: one.probability for one in each.ranking} for each in found]
    leaders = [each.ranking[0].author for each in found]
    everyone = dict.fromkeys(alias for column in columns for alias in column)
    rest = sorted(everyone, key=lambda alias: -max(column.get(alias, 0) for column in columns))
    rows = [
        (
            alias,
            [
                _cell(own.get(alias), leads=alias == first)
                for own, first in zip(columns, leaders, strict=True)
            ],
        )
        for alias in dict.fromkeys([*leaders, *rest])
    ]
    return [*rows, (words.NONE_OF_THESE, [_cell(each.none_of_these) for each in found])]


def _guesses(template: str, guesses: Guesses) -> str:
    notices = words.SharedNotices.of(guesses)
    return render(template, guesses=guesses, heat_map=_heat_map(guesses), notices=notices, words=words)


def html(guesses: Guesses) -> str:
    return _guesses("style.html", guesses)


def fragment(guesses: Guesses) -> str:
    """Needs base.css and style.css."""
    return _guesses("style_guesses.html", guesses)


def same_hand_html(result: SameHand) -> str:
    return render("style_pair_page.html", result=result, words=words)


def same_hand_fragment(result: SameHand) -> str:
    return render("style_pair.html", result=result, words=words)
