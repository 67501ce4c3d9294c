"""Whether two posts are by one writer."""

import math
from collections.abc import Iterable
from typing import Literal

from textkit.errors import TextkitError
from textkit.style.examination import Examination
from textkit.style.examiner import Examiner, strings
from textkit.style.notices import about_pair
from textkit.style.profiles import FEWEST_KNOWN_HAN
from textkit.style.results import SameHand

Verdict = Literal["same", "different", "unsure"]

# A verdict may cost someone their place in the game, so the doubtful band is wide.
_SURE_PERCENT = 90
# An alias of one character is never struck from the text.
_OTHER = "·"
_CAUTION = "文风只是旁证，不宜单凭它判罚。"
_FINDINGS: dict[Verdict, str] = {
    "same": "两帖很可能出自一人",
    "different": "两帖很可能不是一人所写",
    "unsure": "看不出两帖是否出自一人",
}


def same_hand(first: str, second: str, *, ignore: Iterable[str] = ()) -> SameHand:
    """The probability is the same in either order. In the clues, `second` is the post and `first` the known.

    `ignore` holds aliases, codenames and other words that are not style.
    """
    forward, backward = _cases(first, second, strings(ignore, "要略去的词"))
    if forward.post is None or backward.post is None:
        summary = "略去两帖相同的文字之后没有剩下什么，无从比较文风；请改用查重。"
        return SameHand("unsure", 0.5, summary, (0, 0), tuple(about_pair(forward, backward)), (), ())
    probability = 1 / (1 + math.exp(-(forward.log_ratios[_OTHER] + backward.log_ratios[_OTHER]) / 2))
    percent = min(max(round(100 * probability), 1), 99)
    verdict: Verdict = "same" if percent > 50 else "different"
    if max(percent, 100 - percent) < _SURE_PERCENT:
        verdict = "unsure"
    (evidence,) = forward.explainer.explain(forward.texts, {_OTHER: forward.log_ratios[_OTHER]})
    return SameHand(
        verdict=verdict,
        probability=probability,
        summary=f"{_FINDINGS[verdict]}：按事先五五开计，出自一人的概率约 {percent}%。{_CAUTION}",
        han=(backward.post.han, forward.post.han),
        notices=tuple(about_pair(forward, backward)),
        supporting=evidence.supporting,
        opposing=evidence.opposing,
    )


def _cases(first: str, second: str, ignore: list[str]) -> tuple[Examination, Examination]:
    """Each post in turn stands as the known text."""
    examiners = []
    for name, known in (("第一帖", first), ("第二帖", second)):
        try:
            examiners.append(Examiner({_OTHER: [known]}, ignore))
        except TextkitError as error:
            if error.code != "no_known_text":
                raise
            message = f"{name}可用的汉字不到 {FEWEST_KNOWN_HAN} 个，无法比较文风。"
            raise TextkitError("too_short", message, "请给出两篇中文帖子的全文。") from None
    return examiners[0].examine([second]), examiners[1].examine([first])
