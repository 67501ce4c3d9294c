"""The wording that every report of a guess shares."""

from collections.abc import Iterator
from dataclasses import dataclass

from textkit.game.advice import Advice
from textkit.game.guessing import Guesses, Hand
from textkit.style.results import TRACK_LABELS, Attribution, Clue, Evidence, Example

NONE_OF_THESE = "都不是"
CAUTION = "文风只是线索：藏文风、模仿和代写都能骗过它。概率没有在真实对局上验证过。"
LAYOUT_CAUTION = "排版（转贴时常被改动，不计分）"
JOINT = "已按“不同代号是不同的人”联合排名。"
SIDES, PAIR = ("本帖", "此人"), ("前一帖", "后一帖")
_SURE, _LIKELY, _LEANING = 0.8, 0.5, 0.25
_MOST_NAMED = 8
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


def named(aliases: tuple[str, ...]) -> str:
    more = f" 等 {len(aliases)} 人" if len(aliases) > _MOST_NAMED else ""
    return "、".join(aliases[:_MOST_NAMED]) + more


def heading(hand: Hand, name: str | None = None) -> str:
    return (name or hand.name) + (f"《{hand.title}》" if hand.title and hand.title != "无题" else "")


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
    if best.probability >= _LEANING and best.probability >= 1.5 / len(found.ranking):
        return f"拿不准：{lead}略占先，其次是{second.author}（{percent(second.probability)}）。"
    return f"看不出是谁：排第一的{best.author}也只有 {percent(best.probability)}。"


def shortlist_line(found: Attribution) -> str:
    return f"作者若在名单里，十次有九次在这 {len(found.shortlist)} 人之中：{named(found.shortlist)}"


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
    others = [f"{one.post}指{one.accused} {percent(one.chance)}" for one in advice.options[1:4]]
    return f"其次：{'；'.join(others)}。" if others else ""


def contenders(found: Attribution) -> list[Evidence]:
    """The cases worth reading: the leader's, and those of close rivals."""
    chance = {suspect.author: suspect.probability for suspect in found.ranking}
    bar = _RIVAL_SHARE * chance[found.evidence[0].author] if found.evidence else 0
    return [case for case in found.evidence if chance[case.author] >= bar]


def counts(clue: Clue, sides: tuple[str, str] = SIDES, *, crowd: bool = True) -> str:
    both = zip(sides, (clue.post_count, clue.known_count), strict=True)
    own = "，".join(f"{side} {count} 处" if count else f"{side}没有" for side, count in both)
    if not crowd:
        return own
    return f"{own}；" + (f"另有 {clue.others} 人也有" if clue.others else "别人都没有")


def quoted(example: Example) -> str:
    return f"{example.before}【{example.habit}】{example.after}"


def examples(clue: Clue, sides: tuple[str, str] = SIDES) -> list[tuple[str, Example]]:
    both = zip(sides, (clue.post_example, clue.known_example), strict=True)
    return [(side, example) for side, example in both if example]
