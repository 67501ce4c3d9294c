"""The fields that one header line gives: kind, round, codename, names and title."""

import re
from dataclasses import dataclass, field
from enum import IntEnum

_TITLE_WRAPPING = re.compile(r"[《〈【「『“\"\[<]+([^《〈【「『“\"\[<]*?)[》〉】」』”\"\]>]+")

_GENRE = "(?:(?:短篇|[小微])?小[说說]|散文[诗詩]?|[随隨][笔筆]|[现現]代[诗詩]|原[创創]|首[发發])"
_TITLE_TRIMMINGS = re.compile(
    rf"^(?:[【\[（(]{_GENRE}[】\]）)]|{_GENRE}[:：]|[◆◇★☆■□●○※]+)|(?:[【\[（(]{_GENRE}[】\]）)]|[◆◇★☆■□●○※]+)$"
)


class Rank(IntEnum):
    """How plainly a text is marked as the title, or a word as the codename."""

    NONE = 0
    GUESSED = 1
    PLAIN = 2
    MARKED = 3


class Strength(IntEnum):
    """How sure it is that a line is a header at all."""

    NONE = 0
    WEAK = 1  # a header only in a post that has a strong one too
    STRONG = 2


@dataclass
class Header:
    """`players` are named with no verb or label; `spare` counts the Han characters of no field.

    `has_role`: `role` is surely the writer's.
    `fits`: the line is nothing more than a header, with a title or a few words of talk.
    """

    kinds: list[str] = field(default_factory=list)
    role: str | None = None
    has_role: bool = False
    round: int | None = None
    codename: str | None = None
    codename_rank: Rank = Rank.NONE
    victims: list[str] = field(default_factory=list)
    rescued: list[str] = field(default_factory=list)
    accused: str | None = None
    players: list[str] = field(default_factory=list)
    writer: str | None = None
    title: str | None = None
    title_rank: Rank = Rank.NONE
    says_rescue: bool = False
    corrects: bool = False
    strength: Strength = Strength.NONE
    spare: int = 0
    fits: bool = False

    @property
    def targets(self) -> list[str]:
        return self.rescued or self.victims

    @property
    def only_title(self) -> bool:
        return bool(self.title) and not (self.kinds or self.round or self.codename or self.targets)


def bare_title(text: str) -> str:
    text = text.strip().rstrip("。，,；;")
    text = _TITLE_TRIMMINGS.sub("", text).strip() or text
    wrapped = _TITLE_WRAPPING.fullmatch(text)
    return (wrapped[1] if wrapped else text).strip()
