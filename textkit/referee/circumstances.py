"""What the referee knows about a post besides its text."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime


@dataclass(frozen=True, kw_only=True)
class Circumstances:
    author: str | None = None
    make_up: bool = False
    # The rules that the post it replaces had failed; None if that is not known.
    failed_before: Sequence[str] | None = None
    earlier_uses: int = 0
    roster: Sequence[str] = ()
    out: Sequence[str] = ()
    suffix: str | None = None
    codenames: Sequence[str] = ()
    # The codenames that this sender may write under; None if that is not known.
    own_codenames: Sequence[str] | None = None
    killers: Sequence[str] = ()
    real_names: Sequence[str] = ()
    received: datetime | None = None
    # The date of the evening on which the round's posts are due.
    night: date | None = None
    # A last moment that replaces the rule set's deadlines, as for a repost after a complaint.
    due: datetime | None = None
