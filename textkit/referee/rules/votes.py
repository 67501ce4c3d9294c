"""The `[votes]` table of a rule set. docs/votes.md explains each key."""

from dataclasses import dataclass
from datetime import time
from typing import Annotated, Literal

Minutes = Annotated[int, 1440]
TieRule = Literal["struck_votes", "first_to_reach", "first_vote", "last_to_reach", "overtime", "all_out"]


@dataclass(frozen=True, kw_only=True)
class VoteRules:
    """`tie` and `overtime_tie` are tried in order; a tie that outlasts them is the referee's to decide."""

    closes: time = time(21)
    closing_second_counts: bool = False
    strict_form: bool = True
    proxy_cutoff_minutes: Minutes = 10
    tie: tuple[TieRule, ...] = ("struck_votes", "overtime")
    overtime_minutes: Minutes = 10
    overtime_one_vote: bool = True
    overtime_changes: int | None = None
    overtime_tie: tuple[TieRule, ...] = ("first_to_reach",)
    overtime_no_votes: str = ""

    def describe(self) -> list[tuple[str, str, str]]:
        """Each rule as the key that chiefly states it, a heading and a sentence."""
        form = "须写成“票：某某”" if self.strict_form else "名字须写对"
        second = "这一秒的票还算" if self.closing_second_counts else "到这一秒就不算了"
        rows = [
            ("strict_form", "格式", f"{form}，带后缀；改票另跟一帖，写“改票：某某”；编辑过的回复作废。"),
            ("closes", "截止", f"{self.closes:%H:%M:%S}，{second}；不投票的判自杀。"),
            (
                "proxy_cutoff_minutes",
                "托票",
                f"只能私下交给裁判，截止前 {self.proxy_cutoff_minutes} 分钟内不受理。",
            ),
            ("tie", "平票", self._in_turn(self.tie)),
        ]
        if "overtime" in self.tie:
            rows.append(("overtime_one_vote", "加时", self.overtime_terms()))
            rows.append(("overtime_tie", "加时再平票", self._in_turn(self.overtime_tie)))
        return rows

    def overtime_terms(self) -> str:
        one = "每人一票，" if self.overtime_one_vote else ""
        changes = "" if self.overtime_changes is None else f"改票只认前 {self.overtime_changes} 次，"
        return f"{one}{changes}被帖者算全票，不投不算自杀。{self.overtime_no_votes}"

    def _in_turn(self, steps: tuple[TieRule, ...]) -> str:
        labels: dict[TieRule, str] = {
            "struck_votes": "先加上本轮被帖者的票（半票，平时不计）",
            "first_to_reach": "先到先出",
            "first_vote": "首票在先者出局",
            "last_to_reach": "后到先出",
            "overtime": f"加时 {self.overtime_minutes} 分钟",
            "all_out": "平票者同出",
        }
        return ("；仍分不出则".join(labels[step] for step in steps) or "由裁判决定") + "。"
