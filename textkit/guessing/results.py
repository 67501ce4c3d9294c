"""What a guess returns."""

from dataclasses import dataclass, field

from textkit.guessing.advice import Advice
from textkit.guessing.confidence import Confidence, singles_out
from textkit.style.results import Attribution, Notice, Suspect

# These speak of the player's own files and notes, so they never go to the forum.
PRIVATE_NOTICES = (
    "post_skipped",
    "floors_skipped",
    "thread_unread",
    "not_players",
    "unpublished",
    "post_in_known",
    "excluded",
    "forum_names_excluded",
    "hunches",
    "remembered",
    "not_recorded",
)


@dataclass(frozen=True)
class Hand:
    """The posts of one writer: a codename's, or a single one. `label` is the caller's, or one made up.

    `kind` and `target` are those of its first post of tonight, and so is `title` unless another has its own.
    `excluded` holds everyone ruled out, the victims included.
    `alone` is the leading suspect before the joint ranking, and None outside it.
    `sources` names each post as the forum knows it, in the order of a clue's `post_counts`. `revealed` is
    the player whom the 照妖镜 showed to have written one of these posts, or another under their codename.
    `confidence` says how far the odds go. `_numbers` are its posts' places among those of the guess.
    """

    codename: str | None
    label: str
    posts: int
    earlier: bool
    kind: str | None
    title: str | None
    target: str | None
    excluded: tuple[str, ...]
    alone: Suspect | None
    attribution: Attribution
    sources: tuple[str, ...]
    revealed: str | None
    confidence: Confidence
    _numbers: tuple[int, ...] = field(default=(), repr=False, compare=False)

    @property
    def name(self) -> str:
        return self.codename or self.label

    @property
    def accused(self) -> str | None:
        """Whom the style points at, if anyone."""
        is_open = singles_out(self.confidence) and not self.revealed
        return self.attribution.ranking[0].author if is_open else None


@dataclass(frozen=True)
class Guesses:
    """`players` are those left after the exclusions. `skipped` counts the posts that could not be read."""

    players: tuple[str, ...]
    hands: tuple[Hand, ...]
    joint: bool
    skipped: int
    notices: tuple[Notice, ...]
    advice: Advice | None
    _public: "Guesses | None" = field(default=None, repr=False, compare=False)

    @property
    def public(self) -> "Guesses":
        """The guess of someone who has ruled out only those whom everybody knows to be out.

        Whatever is published comes from this one, since names that are missing would show the player's team.
        """
        return self._public or self
