"""The wording that every report of a guess shares."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeVar

from textkit.guessing.advice import Advice
from textkit.guessing.guess import Guesses, Hand
from textkit.style.results import TRACK_LABELS, Attribution, Clue, Evidence, Example, SameHand

Value = TypeVar("Value")

NONE_OF_THESE = "都不是"
CAUTION = "文风只是线索：藏文风、模仿和代写都能骗过它。概率没有在真实对局上验证过。"
LAYOUT_CAUTION = "排版（转贴时常被改动，不计分）"
JOINT = "已按“不同代号是不同的人”联合排名。"
# In a comparison of two posts, the first stands as the known text.
SIDES, PAIR = ("本帖", "此人"), ("第二帖", "第一帖")
_SURE, _LIKELY, _LEANING = 0.8, 0.5, 0.25
_MOST_BARS = 8
_FEWEST_BARS, _WORTH_A_BAR = 3, 0.02
_NECK_AND_NECK = 0.35
_PAIR_CLUES = 5
_MOVED = 0.1
# A suspect this far behind the leader is not worth a case.
_RIVAL_SHARE = 0.2


@dataclass(frozen=True)
class SharedNotices:
    """What holds for every hand is said once."""

    common: tuple[str, ...]

    @classmethod
    def of(cls, guesses: Guesses) -> "SharedNotices":
        each = [[notice.message for notice in hand.attribution.notices] for hand in guesses.hands]
        everywhere = [message for message in each[0] if len(each) > 1 and all(message in own for own in each)]
        joint = [JOINT] if guesses.joint else []
        return cls((*joint, *(notice.message for notice in guesses.notices), *everywhere))

    def own(self, hand: Hand) -> list[str]:
        return [notice.message for notice in hand.attribution.notices if notice.message not in self.common]


def percent(probability: float) -> str:
    """Never 0% or 100%, which no comparison of style can show."""
    return "＞99%" if probability > 0.99 else "＜1%" if probability < 0.005 else f"{probability:.0%}"


def heading(hand: Hand, called: str | None = None) -> str:
    return (called or hand.name) + (f"《{hand.title}》" if hand.title and hand.title != "无题" else "")


def facts(hand: Hand) -> str:
    found = hand.attribution
    parts = [
        "往轮的帖，已排除的人也在候选之列" if hand.earlier else "",
        f"{hand.posts} 帖合看" if hand.posts > 1 else "",
        f"{TRACK_LABELS[found.genre]} {found.han} 字",
        f"被帖者{hand.target}" if hand.target else "",
    ]
    return "，".join(filter(None, parts))


def verdict(found: Attribution) -> str:
    best = found.ranking[0]
    lead = f"{best.author}（{percent(best.probability)}）"
    if not found.han:
        return "无从判断。"
    if found.none_of_these > best.probability:
        return f"不像名单里的任何人；勉强最接近的是{lead}。"
    if len(found.ranking) == 1:
        return f"候选的只有{lead}。"
    if not best.known_han:
        return "不像有文字可比的人，作者可能在没有文字的玩家之中。"
    if best.probability >= _SURE:
        return f"很可能是{lead}。"
    second = found.ranking[1]
    if best.probability >= _LIKELY and best.probability >= 1.5 * second.probability:
        return f"较像{lead}，但还不能认定。"
    if second.probability >= _NECK_AND_NECK:
        return f"拿不准：{lead}和{second.author}（{percent(second.probability)}）难分。"
    if best.probability >= _LEANING and best.probability >= 1.5 / len(found.ranking):
        return f"拿不准：{lead}略占先，其次是{second.author}（{percent(second.probability)}）。"
    return f"看不出是谁：排第一的{best.author}也只有 {percent(best.probability)}。"


def shortlist_line(found: Attribution) -> str:
    return f"作者若在名单里，十次有九次在这 {len(found.shortlist)} 人之中：{'、'.join(found.shortlist)}"


def remarks(hand: Hand) -> Iterator[str]:
    found = hand.attribution
    if len(found.shortlist) > 1 and found.han:
        yield shortlist_line(found)
    if alone := hand.alone:
        now = next(one.probability for one in found.ranking if one.author == alone.author)
        if abs(now - alone.probability) >= _MOVED:
            why = "别的代号也像此人" if now < alone.probability else "其他人更像别的代号"
            before = f"单看这个代号，{alone.author}是 {percent(alone.probability)}"
            yield f"{before}；{why}，所以是 {percent(now)}。"


def other_options(advice: Advice) -> str:
    others = [f"{one.post}指认{one.accused}（{percent(one.chance)}）" for one in advice.options[1:4]]
    return f"其次：{'；'.join(others)}。" if others else ""


def charted(found: Attribution) -> int:
    """How many suspects a chart shows by name. A single one left over is not folded into "the rest"."""
    count = max(sum(one.probability >= _WORTH_A_BAR for one in found.ranking[:_MOST_BARS]), _FEWEST_BARS)
    return len(found.ranking) if count + 1 >= len(found.ranking) else count


def contenders(found: Attribution) -> list[Evidence]:
    """The cases worth reading: the leader's, and those of close rivals."""
    chance = {suspect.author: suspect.probability for suspect in found.ranking}
    bar = _RIVAL_SHARE * chance[found.evidence[0].author] if found.evidence else 0
    return [case for case in found.evidence if chance[case.author] >= bar]


def name(clue: Clue) -> str:
    """The label, with which way the habit leans where the counts alone do not say."""
    if not clue.post_count and not clue.known_count:
        return clue.label
    return clue.label + {"both_often": "（两边都偏多）", "both_seldom": "（两边都偏少）"}.get(
        clue.pattern, ""
    )


def counts(clue: Clue, sides: tuple[str, str] = SIDES) -> str:
    """Rates are added for a habit that most writers have, since the texts differ in length."""
    both = _in_order(sides, clue.post_count, clue.known_count)
    own = "，".join(f"{side} {count} 处" if count else f"{side}没有" for side, count in both)
    crowd = "别人" if clue.compared else "一般人"
    if not clue.post_count and not clue.known_count:
        return f"两边都没有；{crowd}平均每千字 {_rate(clue.usual_rate)} 处"
    if clue.instead:
        prefers = "多用" if clue.known_count else "用的是"
        return f"{own}；{sides[1]}{prefers}{clue.instead}（{clue.instead_count} 处）"
    if clue.pattern == "shared" or clue.kind == "layout":
        if clue.compared:
            return f"{own}；其余 {clue.compared} 人" + (f"里 {clue.others} 人有" if clue.others else "都没有")
        if clue.usual_rate < 1 or clue.kind == "layout":
            return own
    rates = " 对 ".join(_rate(rate) for _, rate in _in_order(sides, clue.post_rate, clue.known_rate))
    return f"{own}；合每千字 {rates}，{crowd}平均 {_rate(clue.usual_rate)}"


def _in_order(sides: tuple[str, str], of_post: Value, of_known: Value) -> list[tuple[str, Value]]:
    both = [(sides[0], of_post), (sides[1], of_known)]
    return both[::-1] if sides == PAIR else both


def _rate(rate: float) -> str:
    return f"{rate:.0f}" if rate >= 10 or not rate else f"{rate:.1f}"


def line(clue: Clue, sides: tuple[str, str] = SIDES) -> str:
    return f"{name(clue)}：{counts(clue, sides)}"


def pair_lists(result: SameHand) -> list[tuple[str, tuple[Clue, ...], bool]]:
    """Each list's title, its clues, and whether they speak for one hand. The side that prevails is first."""
    lists = [
        ("相同的习惯", result.supporting[:_PAIR_CLUES], True),
        ("不同的习惯", result.opposing[:_PAIR_CLUES], False),
    ]
    return lists if result.probability >= 0.5 else lists[::-1]


def quoted(example: Example) -> str:
    return f"{example.before}【{example.habit}】{example.after}"


def examples(clue: Clue, sides: tuple[str, str] = SIDES) -> list[tuple[str, Example]]:
    both = _in_order(sides, clue.post_example, clue.known_example)
    return [(side, example) for side, example in both if example]
