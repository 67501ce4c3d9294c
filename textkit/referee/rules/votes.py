"""The `[votes]` table of a rule set."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class VoteRules:
    closing_second_counts: bool = False
    proxy_cutoff_minutes: int = 10
    overtime_minutes: int = 10
    tie: Literal["overtime", "first_to_reach", "last_to_reach"] = "overtime"
    overtime_tie: Literal["first_to_reach", "last_to_reach", "all_out"] = "first_to_reach"
