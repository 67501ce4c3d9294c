"""A post's parts."""

from dataclasses import dataclass, field

from textkit.text.genre import Genre
from textkit.text.spans import Span, Traced


@dataclass(frozen=True)
class SetAside:
    """Text that is not body: a header, title, byline, quote, note or sign-off. It may name the sender."""

    kind: str
    label: str
    text: str


@dataclass(frozen=True)
class Post:
    """What was found in a post; None where a part is absent.

    `targets` holds everyone the header names as a victim, `target` the one that stands, and `accused` the
    writer that a 指认还魂帖 names, all without the suffix. `earlier_target` is the victim first named, where
    the writer changed it later, and `rival_genre` the other genre in a close call. `body_spans` are where the
    body lies in the text given. `doubts` are guesses that the referee should confirm; they repeat no name.
    `confirmed` names the fields that the referee gave, and `guessed` those that the post gives no label for.
    """

    kind: str | None = None
    round: int | None = None
    codename: str | None = None
    target: str | None = None
    title: str | None = None
    body: str = ""
    genre: Genre | None = None
    targets: tuple[str, ...] = ()
    accused: str | None = None
    says_rescue: bool = False
    earlier_target: str | None = None
    rival_genre: Genre | None = None
    body_spans: tuple[Span, ...] = ()
    set_aside: tuple[SetAside, ...] = ()
    doubts: tuple[str, ...] = ()
    confirmed: tuple[str, ...] = ()
    guessed: tuple[str, ...] = ()
    _traced_body: Traced = field(default=Traced("", ()), repr=False, compare=False)
    # The body with the titles within a set, which tell the metre check where each poem begins.
    _traced_poems: Traced = field(default=Traced("", ()), repr=False, compare=False)
