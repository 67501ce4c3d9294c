"""What attribution returns."""

from dataclasses import dataclass, field
from typing import Literal

from textkit.text.spans import Span

Track = Literal["prose", "free_verse", "classical"]
TRACK_LABELS: dict[Track, str] = {"prose": "文章", "free_verse": "现代诗", "classical": "诗词"}
# How a habit is spread: on both sides and on few others, or more or less often than among the others.
Pattern = Literal["shared", "both_often", "both_seldom", "post_more", "known_more"]


@dataclass(frozen=True)
class Notice:
    """Something the reader must know before trusting an answer. `code` is stable."""

    code: str
    message: str


@dataclass(frozen=True)
class Example:
    """A sentence as its writer typed it, split around the habit that it shows. 〔〕 marks what was left out.

    `post` is the place of the one it is from among the posts that were pooled, and None for known text.
    """

    before: str
    habit: str
    after: str
    post: int | None = None


@dataclass(frozen=True)
class Clue:
    """One habit, counted on both sides. Rates are in 1,000 Han characters.

    `weight` is the log-odds that this habit alone gives the suspect; layout weighs nothing. `post_counts`
    splits `post_count` among the pooled posts, and `known_texts` is how many of the suspect's texts show it.
    `others` is how many of the `compared` other players do. `usual_rate` is the rate that both sides were
    held against. `instead` is the form that the suspect prefers to the post's.
    """

    kind: str
    label: str
    weight: float
    pattern: Pattern
    post_count: int
    known_count: int
    post_rate: float
    known_rate: float
    others: int
    compared: int
    usual_rate: float
    post_example: Example | None = None
    known_example: Example | None = None
    instead: str | None = None
    instead_count: int = 0
    post_counts: tuple[int, ...] = ()
    known_texts: int = 0
    _places: tuple[Span, ...] = field(default=(), repr=False, compare=False)


@dataclass(frozen=True)
class Share:
    """The weight of one family's clues; for "baseline", all of the log-odds that no clue accounts for."""

    family: str
    label: str
    weight: float


@dataclass(frozen=True)
class Evidence:
    """The case for and against one suspect.

    `weight` is their whole log-odds against the average player. `shares` add up to it. The clues are
    habits that a reader can check, and there may be none. `_post` is the text that their `_places` are in.
    """

    author: str
    known_han: int
    weight: float
    shares: tuple[Share, ...]
    supporting: tuple[Clue, ...]
    opposing: tuple[Clue, ...]
    layout: tuple[Clue, ...]
    _post: str = field(default="", repr=False, compare=False)


@dataclass(frozen=True)
class Suspect:
    """`known_han` is 0 for a player with no usable text, whose probability is a share of the doubt."""

    author: str
    probability: float
    known_han: int


@dataclass(frozen=True)
class Attribution:
    """Who wrote a post. The probabilities in `ranking` and `none_of_these` add up to 1.

    `shortlist` is the fewest aliases that hold the writer nine times in ten, if the writer is a player.
    `unknown` are the players with no usable text. `han` counts what was left of the post to judge by.
    `evidence` is for the leading suspect and a close rival.
    """

    ranking: tuple[Suspect, ...]
    none_of_these: float
    shortlist: tuple[str, ...]
    unknown: tuple[str, ...]
    genre: Track
    han: int
    notices: tuple[Notice, ...]
    evidence: tuple[Evidence, ...]


@dataclass(frozen=True)
class SameHand:
    """Whether two posts are by one writer. `probability` starts from even odds."""

    verdict: Literal["same", "different", "unsure"]
    probability: float
    summary: str
    han: tuple[int, int]
    notices: tuple[Notice, ...]
    supporting: tuple[Clue, ...]
    opposing: tuple[Clue, ...]
