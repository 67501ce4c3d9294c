"""A guess for the terminal."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.text import Text

from textkit.game.guessing.results import GuessNotes, TeamCheck
from textkit.guessing.advice import Advice
from textkit.guessing.guess import Guesses, Hand
from textkit.report.style import team, words
from textkit.report.terminal import indented, literal
from textkit.style.results import Attribution, Clue, Evidence, SameHand

_BAR = 24
# In a batch, and for a rival, only the head of a case is shown.
_BRIEF = (3, 1)


def terminal(guesses: Guesses, *, detail: bool = False) -> RenderableType:
    """With `detail`, every player and every clue."""
    notices = words.SharedNotices.of(guesses)
    lines: list[RenderableType] = []
    for hand in guesses.hands:
        lines += [*_hand(hand, notices.own(hand), detail=detail, brief=len(guesses.hands) > 1), ""]
    if len(guesses.hands) > 1:
        lines += [literal("一览", "bold cyan"), *map(_overview, guesses.hands), ""]
    if guesses.advice:
        lines += [*_advice(guesses.advice), ""]
    closing = (literal(line, "yellow") for line in (*notices.common, *notices.private))
    return Group(*lines, *closing, literal(words.CAUTION, "dim"))


def _overview(hand: Hand) -> RenderableType:
    return indented(f"{hand.name}：{words.verdict(hand)}")


def _hand(hand: Hand, notices: Sequence[str], *, detail: bool, brief: bool) -> Iterator[RenderableType]:
    found = hand.attribution
    yield Text.assemble(
        literal(f"━━ {words.heading(hand)}", "bold cyan"), literal(f"　{words.facts(hand)}", "dim")
    )
    yield literal(words.verdict(hand), "bold")
    yield from _chart(found, len(found.ranking) if detail else words.charted(found))
    yield from map(indented, words.remarks(hand))
    yield from (indented(f"注意：{message}", style="yellow") for message in notices)
    cases = found.evidence if detail else words.contenders(hand)[: 1 if brief else 2]
    for place, case in enumerate(cases):
        yield from _case(case, words.sides_of(hand), short=not detail and (brief or place > 0))


def _chart(found: Attribution, most: int) -> Iterator[RenderableType]:
    rows = [(one.author, one.probability, "" if one.known_han else "没有文字可比") for one in found.ranking]
    if rest := rows[most:]:
        rows[most:] = [(f"其余 {len(rest)} 人", sum(chance for _, chance, _ in rest), "")]
    rows.append((words.NONE_OF_THESE, found.none_of_these, ""))
    width = max(cell_len(name) for name, _, _ in rows)
    for place, (name, chance, remark) in enumerate(rows):
        share = words.percent(chance)
        # The bar comes last: Chinese consoles draw its block twice as wide as others do.
        figures = f"{name}{' ' * (width + 7 - cell_len(name) - cell_len(share))}{share} "
        is_player = place < most
        bar = literal("█" * round(chance * _BAR), "cyan" if is_player else "dim")
        yield indented(Text.assemble(literal(figures), bar, literal(remark and f" {remark}", "dim")))


def _case(case: Evidence, sides: words.Sides, *, short: bool) -> Iterator[RenderableType]:
    supporting, opposing = _BRIEF if short else (None, None)
    yield from _clues(
        f"像{case.author}的地方（已知 {case.known_han} 字）", case.supporting[:supporting], "＋", sides
    )
    if not case.supporting:
        yield indented(f"{case.author}：{words.NO_HABITS}", style="dim")
    yield from _clues(f"不像{case.author}的地方", case.opposing[:opposing], "－", sides)
    if case.layout and not short:
        yield indented(words.LAYOUT_CAUTION, style="bold")
        yield from (indented(f"· {words.line(clue, sides)}", 4) for clue in case.layout)


def _clues(title: str, clues: Sequence[Clue], sign: str, sides: words.Sides) -> Iterator[RenderableType]:
    colour = "green" if sign == "＋" else "red"
    if clues:
        yield indented(title, style="bold")
    for clue in clues:
        counts = words.counts(clue, sides)
        yield indented(Text.assemble(literal(f"{sign} {clue.label}", colour), literal(f"：{counts}")), 4)
        for side, shown in words.examples(clue, sides):
            before, habit = literal(f"{side}：{shown.before}", "dim"), literal(f"【{shown.habit}】", colour)
            yield indented(Text.assemble(before, habit, literal(shown.after, "dim")), 7)


def _advice(advice: Advice) -> Iterator[RenderableType]:
    yield literal(f"孤侠（第 {advice.turn.round} 轮）", "bold cyan")
    yield indented(advice.summary, style="bold")
    yield from map(indented, advice.reasons)
    if others := words.other_options(advice):
        yield indented(others)


def team_terminal(check: TeamCheck) -> RenderableType:
    lines: list[RenderableType] = [literal(team.summary(check), "bold")]
    for post in check.posts:
        style = "yellow" if post.verdict == "teammate" else ""
        lines.append(indented(f"{team.heading(post)}：{post.summary}", style=style))
        lines += (indented(notice.message, 4, "dim") for notice in post.notices)
    return Group(
        *lines, *(indented(note, style="dim") for note in check.notes), literal(team.SECRET, "yellow")
    )


def notes_terminal(notes: GuessNotes) -> RenderableType:
    return literal("\n".join(team.note_lines(notes)) or "没有记着排除的人、代写的代号或对常客的猜想。")


def same_hand_terminal(result: SameHand) -> RenderableType:
    lists = words.pair_lists(result)
    return Group(
        literal(result.summary, "bold"),
        *(indented(f"注意：{notice.message}", style="yellow") for notice in result.notices),
        *(
            line
            for title, own, alike in lists
            for line in _clues(title, own, "＋" if alike else "－", words.PAIR)
        ),
        literal(words.CAUTION, "dim"),
    )
