"""The wording that every report of a guess shares."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from textkit.guessing.advice import Advice
from textkit.guessing.confidence import LIKELY, Confidence
from textkit.guessing.results import PRIVATE_NOTICES, Guesses, Hand
from textkit.style.results import TRACK_LABELS, Attribution, Clue, Evidence, Example, SameHand

Value = TypeVar("Value")

NONE_OF_THESE = "都不是"
CAUTION = "文风只是线索：藏文风、模仿和代写都能骗过它。概率没有在真实对局上验证过。"
LAYOUT_CAUTION = "排版（转贴时常被改动，不计分）"
JOINT = "已按“不同代号是不同的人”联合排名。"
NO_HABITS = "没有找到两边都反复出现的习惯可以引用；概率来自许多细小的特征。"
_VERDICTS: dict[Confidence, str] = {
    "sure": "很可能是{first}。",
    "likely": "较像{first}，但还不能认定。",
    "close": "拿不准：{first}和{second}难分。",
    "leaning": "拿不准：{first}略占先，其次是{second}。",
    "only_candidate": "候选的只有{first}。",
    "unclear": "看不出是谁：排第一的也只有 {chance}。",
    "stranger": "不像名单里的任何人：最接近的也只有 {chance}。",
    "textless": "不像有文字可比的人，作者可能在没有文字的玩家之中。",
    "no_text": "无从判断。",
}
_MOST_BARS = 8
_FEWEST_BARS, _WORTH_A_BAR = 3, 0.02
_PAIR_CLUES = 5
_ABOUT_PLAYERS = (
    "short_known",
    "other_register",
    "unknown_players",
    "identical_known",
    "known_punctuation_hidden",
)
_MOVED = 0.1
# A suspect this far behind the leader is not worth a case.
_RIVAL_SHARE = 0.2


class Sides(NamedTuple):
    """What a clue's counts and quotations are credited to."""

    posts: tuple[str, ...]
    known: str


# In a comparison of two posts, the first stands as the known text.
PAIR = Sides(("第二帖",), "第一帖")


def sides_of(hand: Hand, known: str = "此人") -> Sides:
    return Sides(hand.sources if hand.posts > 1 else ("本帖",), known)


@dataclass(frozen=True)
class SharedNotices:
    """What holds for every hand, or speaks of the players and not of a post, is said once.

    The `private` ones are for the player alone.
    """

    common: tuple[str, ...]
    private: tuple[str, ...]

    @classmethod
    def of(cls, guesses: Guesses) -> "SharedNotices":
        said = Counter(notice for hand in guesses.hands for notice in hand.attribution.notices)
        repeated = (
            notice.message
            for notice, times in said.items()
            if times > 1 and (times == len(guesses.hands) or notice.code in _ABOUT_PLAYERS)
        )
        public = (notice.message for notice in guesses.notices if notice.code not in PRIVATE_NOTICES)
        private = (notice.message for notice in guesses.notices if notice.code in PRIVATE_NOTICES)
        return cls((*([JOINT] if guesses.joint else []), *public, *repeated), tuple(private))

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
        "往轮的帖，已出局的人也在候选之列" if hand.earlier else "",
        f"{hand.posts} 帖合看" if hand.posts > 1 else "",
        f"{TRACK_LABELS[found.genre]} {found.han} 字",
        f"被帖者{hand.target}" if hand.target else "",
    ]
    return "，".join(filter(None, parts))


def verdict(hand: Hand) -> str:
    found = hand.attribution
    if not hand.revealed:
        first, *rest = (f"{one.author}（{percent(one.probability)}）" for one in found.ranking[:2])
        chance = percent(found.ranking[0].probability)
        return _VERDICTS[hand.confidence].format(first=first, second="".join(rest), chance=chance)
    if found.ranking[0].probability == 1:
        return f"已照出是{hand.revealed}写的。"
    doubt = "；但这次的文风不像，可能换了人写" if found.none_of_these > LIKELY else ""
    return f"这个代号已照出是{hand.revealed}{doubt}。"


def shortlist_line(found: Attribution) -> str:
    return f"作者若在名单里，十次有九次在这 {len(found.shortlist)} 人之中：{'、'.join(found.shortlist)}"


def remarks(hand: Hand) -> Iterator[str]:
    found = hand.attribution
    if len(found.shortlist) > 1 and found.han and found.none_of_these < LIKELY:
        yield shortlist_line(found)
    if hand.accused and (alone := hand.alone):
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


def contenders(hand: Hand) -> list[Evidence]:
    """The cases worth reading: the leader's, and those of close rivals."""
    found = hand.attribution
    if not hand.accused:
        return []
    chance = {suspect.author: suspect.probability for suspect in found.ranking}
    bar = _RIVAL_SHARE * chance[found.evidence[0].author] if found.evidence else 0
    return [case for case in found.evidence if chance[case.author] >= bar]


def counts(clue: Clue, sides: Sides) -> str:
    """With rates, since the texts differ in length. That nobody else has a habit is never claimed: among
    hundreds of habits, any suspect has some that the others happen not to have shown.
    """
    spread = f"（分在 {clue.known_texts} 篇里）" if clue.known_texts > 1 else ""
    ours = "、".join(map(_times, sides.posts, clue.post_counts))
    if not clue.post_count and len(sides.posts) > 1:
        ours = f"这 {len(sides.posts)} 帖里没有"
    own = "，".join(_in_order(sides, ours, _times(sides.known, clue.known_count) + spread))
    if clue.instead:
        return f"{own}；{sides.known}用的是{clue.instead}（{clue.instead_count} 处）"
    if clue.kind == "layout":
        return own
    rates = " 对 ".join(map(_rate, _in_order(sides, clue.post_rate, clue.known_rate)))
    others = f"；其余 {clue.compared} 人里 {clue.others} 人也用过" if clue.others and clue.weight > 0 else ""
    return f"{own}；合每千字 {rates}，一般人{_usual(clue.usual_rate)}{others}"


def _times(side: str, count: int) -> str:
    return f"{side} {count} 处" if count else f"{side}没有"


def _in_order(sides: Sides, of_post: Value, of_known: Value) -> tuple[Value, Value]:
    return (of_known, of_post) if sides == PAIR else (of_post, of_known)


def _usual(rate: float) -> str:
    return "不到 0.1" if rate < 0.1 else f"约 {_rate(rate)}"


def _rate(rate: float) -> str:
    return f"{rate:.0f}" if rate >= 10 or not rate else f"{rate:.1f}"


def line(clue: Clue, sides: Sides) -> str:
    return f"{clue.label}：{counts(clue, sides)}"


def pair_lists(result: SameHand) -> list[tuple[str, tuple[Clue, ...], bool]]:
    """Each list's title, its clues, and whether they speak for one hand. The side that prevails is first."""
    lists = [
        ("相同的习惯", result.supporting[:_PAIR_CLUES], True),
        ("不同的习惯", result.opposing[:_PAIR_CLUES], False),
    ]
    return lists if result.probability >= 0.5 else lists[::-1]


def quoted(example: Example) -> str:
    return f"{example.before}【{example.habit}】{example.after}"


def examples(clue: Clue, sides: Sides) -> list[tuple[str, Example]]:
    both = filter(None, _in_order(sides, clue.post_example, clue.known_example))
    return [(sides.known if each.post is None else sides.posts[each.post], each) for each in both]
