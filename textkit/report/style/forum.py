"""A guess as text to paste on the forum or in a chat."""

from collections.abc import Iterator, Sequence

from textkit.guessing.results import Guesses, Hand
from textkit.report.forum import Markup, inert, styled
from textkit.report.style import words
from textkit.style.results import Clue, SameHand

_SUSPECTS = 3
_SUPPORTING, _OPPOSING = 4, 2


def forum_text(guesses: Guesses, markup: Markup = "plain") -> str:
    """Nothing that only the player knows: no exclusion, no advice, and no label, which may be a sender's."""
    guesses = guesses.public
    if not guesses.hands:
        return "【文风】这些帖还没有公布。"
    notices = words.SharedNotices.of(guesses)
    blocks = [
        "\n".join(_hand(hand, hand.codename or _uncoded(hand, number), notices.own(hand), markup))
        for number, hand in enumerate(guesses.hands, 1)
    ]
    closing = [*notices.common, words.CAUTION]
    return "\n\n".join([*blocks, "\n".join(styled(line, markup, colour="gray") for line in closing)])


def _uncoded(hand: Hand, number: int) -> str:
    """The forum's readers do not know in which order the posts were pasted, but they know each victim."""
    return f"第 {number} 帖" + (f"（被帖者{hand.target}）" if hand.target in hand.excluded else "")


def _hand(hand: Hand, name: str, notices: Sequence[str], markup: Markup) -> Iterator[str]:
    found = hand.attribution
    yield styled(
        f"【文风】{'往轮的' * hand.earlier}{words.heading(hand, name)}：{words.verdict(hand)}",
        markup,
        bold=True,
    )
    if hand.accused:
        leaders = [f"{one.author} {words.percent(one.probability)}" for one in found.ranking[:_SUSPECTS]]
        yield inert("　".join([*leaders, f"{words.NONE_OF_THESE} {words.percent(found.none_of_these)}"]))
        yield from map(inert, words.remarks(hand))
    for case in words.contenders(hand)[:1]:
        sides = words.sides_of(hand, case.author)
        yield from _clues(f"像{case.author}的地方：", case.supporting[:_SUPPORTING], sides, markup)
        if not case.supporting:
            yield words.NO_HABITS
        yield from _clues("不像的地方：", case.opposing[:_OPPOSING], sides, markup)
    yield from (inert(f"注意：{message}") for message in notices)


def _clues(title: str, clues: Sequence[Clue], sides: words.Sides, markup: Markup) -> Iterator[str]:
    if clues:
        yield styled(title, markup, bold=True)
    for number, clue in enumerate(clues, 1):
        yield inert(f"{number}. {words.line(clue, sides)}")
        yield from (
            inert(f"　　{side}：{words.quoted(shown)}") for side, shown in words.examples(clue, sides)
        )


def same_hand_text(result: SameHand, markup: Markup = "plain") -> str:
    lines = [
        styled(f"【是否同一人】{result.summary}", markup, bold=True),
        *(
            line
            for title, own, _ in words.pair_lists(result)
            for line in _clues(f"{title}：", own, words.PAIR, markup)
        ),
        *(inert(f"注意：{notice.message}") for notice in result.notices),
        styled(words.CAUTION, markup, colour="gray"),
    ]
    return "\n".join(lines)
