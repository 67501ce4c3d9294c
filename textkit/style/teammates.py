"""Whether a post is more like its sender or like one of their teammates."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from textkit.style.examiner import Examiner
from textkit.style.notices import listed, notices
from textkit.style.results import Notice
from textkit.style.scoring.odds import log_mean_exp

Verdict = Literal["sender", "teammate", "unsure"]

# Most posts are their senders' own and a suspicion does harm, so it needs more than its opposite.
_FOR_TEAMMATE, _FOR_SENDER = math.log(10), math.log(3)
_LARGEST_RATIO = 1000
_CAUTION = "文风只是迹象，不能单凭它判罚。"


@dataclass(frozen=True)
class TeamSign:
    """`ratio` is how many times likelier the post is from `teammate`, the likeliest, than from its sender.

    `teammate` is None when there was nothing to compare. The sign is for the referee alone.
    """

    verdict: Verdict
    teammate: str | None
    ratio: float
    summary: str
    notices: tuple[Notice, ...]


def verdict_of(sender: float, teammates: Sequence[float]) -> Verdict:
    """From log-ratios. The team counts by its mean, since one of many resembles any post by chance."""
    lead = log_mean_exp(np.array(teammates)) - sender
    if lead >= _FOR_TEAMMATE and max(teammates) > 0:
        return "teammate"
    return "sender" if sender - max(teammates) >= _FOR_SENDER else "unsure"


def sender_or_teammate(
    examiner: Examiner, posts: Sequence[str], sender: str, teammates: Iterable[str]
) -> TeamSign:
    """The examiner should hold all the players, for they show what is usual, and not the posts."""
    team = list(dict.fromkeys([sender, *teammates]))
    examiner.check_aliases(team, "要比对的")
    case = examiner.examine(posts)
    ratios = case.log_ratios
    told = tuple(notices(case, team, [alias for alias in team if alias not in examiner.known]))
    mates = [alias for alias in team[1:] if alias in ratios]
    if sender not in ratios or not mates:
        lacking = "队友" if sender in ratios else f"发帖人{sender}"
        why = f"{lacking}没有可用的已知文字" if case.post else "帖子没有剩下可比的文字"
        return TeamSign("unsure", None, 1.0, f"无从比较：{why}。", told)
    best = max(mates, key=ratios.__getitem__)
    verdict = verdict_of(ratios[sender], [ratios[alias] for alias in mates])
    limit = math.log(_LARGEST_RATIO)
    findings: dict[Verdict, str] = {
        "sender": f"文风更像发帖人{sender}本人，不像队友{listed(mates)}",
        "teammate": f"文风更像队友{best}，不太像发帖人{sender}",
        "unsure": f"看不出文风更像发帖人{sender}还是更像队友",
    }
    ratio = math.exp(min(max(ratios[best] - ratios[sender], -limit), limit))
    return TeamSign(verdict, best, ratio, f"{findings[verdict]}。{_CAUTION}", told)
