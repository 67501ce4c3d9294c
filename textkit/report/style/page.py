"""A guess as HTML: a whole page, or the part that the local page shows."""

from dataclasses import dataclass
from itertools import groupby

from textkit.guessing.guess import Guesses
from textkit.report.html import render
from textkit.report.style import words
from textkit.style.evidence.quotations import shown
from textkit.style.results import Evidence, SameHand

# A cell's shade is a class, since the local page allows no inline style.
_SHADES = (0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8)
_FEWEST_ROWS, _WORTH_A_ROW = 14, 0.05


@dataclass(frozen=True)
class _Cell:
    text: str
    shade: int
    leads: bool


def _cell(chance: float | None, *, leads: bool = False) -> _Cell:
    if chance is None:
        return _Cell("／", 0, False)
    text = "·" if chance < 0.005 else "99+" if chance > 0.99 else f"{100 * chance:.0f}"
    return _Cell(text, sum(chance >= step for step in _SHADES), leads)


def _heat_map(guesses: Guesses) -> list[tuple[str, list[_Cell]]]:
    """A row for each player, since there are many and a phone is narrow. Leaders run down the diagonal."""
    found = [hand.attribution for hand in guesses.hands]
    columns = [{one.author: one.probability for one in each.ranking} for each in found]
    leaders = [each.ranking[0].author for each in found]
    everyone = dict.fromkeys(alias for column in columns for alias in column)
    highest = {alias: max(column.get(alias, 0) for column in columns) for alias in everyone}
    order = list(dict.fromkeys([*leaders, *sorted(highest, key=lambda alias: -highest[alias])]))
    notable = sum(alias in leaders or highest[alias] >= _WORTH_A_ROW for alias in order)
    named = max(notable, _FEWEST_ROWS) if len(order) > max(notable, _FEWEST_ROWS) + 1 else len(order)
    hands = [(own, hand.accused or hand.revealed) for own, hand in zip(columns, guesses.hands, strict=True)]
    rows = [(a, [_cell(own.get(a), leads=a == leader) for own, leader in hands]) for a in order[:named]]
    if rest := order[named:]:
        rows.append((f"其余 {len(rest)} 人", [_cell(sum(own.get(a, 0) for a in rest)) for own in columns]))
    return [*rows, (words.NONE_OF_THESE, [_cell(each.none_of_these) for each in found])]


@dataclass(frozen=True)
class _Piece:
    text: str
    tone: str = ""
    title: str = ""


def _marked(case: Evidence, sides: words.Sides) -> list[_Piece]:
    """The post in pieces. Where habits overlap the shorter shows."""
    places = [(span, clue) for clue in (*case.supporting, *case.opposing) for span in clue._places]
    marks = [("", "")] * len(case._post)
    for span, clue in sorted(places, key=lambda place: place[0].start - place[0].end):
        mark = "for" if clue.weight > 0 else "against", words.line(clue, sides)
        marks[span.start : span.end] = [mark] * (span.end - span.start)
    runs = groupby(zip(case._post, marks, strict=True), key=lambda pair: pair[1])
    return [_Piece(shown("".join(character for character, _ in run)), *mark) for mark, run in runs]


def _guesses(template: str, guesses: Guesses) -> str:
    notices = words.SharedNotices.of(guesses)
    return render(
        template,
        guesses=guesses,
        heat_map=_heat_map(guesses),
        notices=notices,
        words=words,
        marked=_marked,
    )


def html(guesses: Guesses) -> str:
    return _guesses("style.html", guesses)


def fragment(guesses: Guesses) -> str:
    """Needs base.css and style.css."""
    return _guesses("style_guesses.html", guesses)


def same_hand_html(result: SameHand) -> str:
    return render("style_pair_page.html", result=result, words=words)


def same_hand_fragment(result: SameHand) -> str:
    return render("style_pair.html", result=result, words=words)
