"""What a forum's library lends a guess: its regulars' old texts, and the correction to its odds.

The regulars are numbered here, so that nothing further on has a name to let slip.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING

from pydantic import TypeAdapter, ValidationError

from textkit.errors import TextkitError
from textkit.guessing.naming import required_player
from textkit.reuse.ownership import author_key
from textkit.style.borrowing import KnownPassages, unmarked
from textkit.style.recalibration import Recalibration
from textkit.style.regulars import MOST_REGULAR_HAN, MOST_REGULARS
from textkit.style.results import Notice

if TYPE_CHECKING:
    from textkit.reuse.library.library import Library
    from textkit.reuse.records import Person

FEWEST_REGULAR_HAN = 100
# Chat is plentiful, and would otherwise crowd out the posts that a kill post is most like.
_MOST_CHAT_HAN = 3000
_NOTE = "style.recalibration"
_BETWEEN_TEXTS = "\n\x1e\n"


@dataclass(frozen=True)
class Lent:
    """`names` are to be cut from what is quoted, since players call one another by them."""

    regulars: dict[str, list[str]] = field(default_factory=dict)
    hunches: dict[str, str] = field(default_factory=dict)
    recalibration: Recalibration | None = None
    notices: tuple[Notice, ...] = ()
    names: tuple[str, ...] = ()


def lent_by(
    library: "Library | None",
    hunches: Mapping[str, str],
    known: Mapping[str, Sequence[str]],
    posts: Sequence[str],
    suffix: str | None,
) -> Lent:
    if library is None:
        if hunches:
            raise TextkitError("bad_usage", "说了某个马甲是哪位常客，却没有给文库。", "请同时对照文库。")
        return Lent()
    people = library.people(suffix=suffix)
    guessed = people_guessed(hunches, people, list(known), suffix)
    others = (person for person in people if person.han >= FEWEST_REGULAR_HAN)
    latest_first = sorted(others, key=lambda person: person.last_date or "", reverse=True)
    chosen = list(dict.fromkeys([*guessed.values(), *latest_first]))
    # This game's own texts may be in the library too, and would give the answer away and not the style.
    in_play = KnownPassages({"": [*posts, *(text for own in known.values() for text in own)]})
    numbers = {person: f"常客{number}" for number, person in enumerate(chosen[:MOST_REGULARS], 1)}
    texts = {number: old_texts(library, person.names, in_play, suffix) for person, number in numbers.items()}
    regulars = {number: own for number, own in texts.items() if own}
    usable = {alias: numbers[person] for alias, person in guessed.items() if numbers[person] in regulars}
    recalibration = kept_recalibration(library)
    notices = _notices(len(regulars), len(chosen), list(usable), [a for a in guessed if a not in usable])
    corrected = [Notice("recalibrated", "概率已按这个论坛往届的对局校正。")] if recalibration else []
    names = tuple(name for person in numbers for name in person.names if len(name) > 1)
    return Lent(regulars, usable, recalibration, (*notices, *corrected), names)


def hunches_in(library: "Library | None", hunches: Mapping[str, str], suffix: str | None) -> set[str]:
    """The aliases whose regular the library has."""
    people = library.people(suffix=suffix) if library is not None and hunches else ()
    keys = {author_key(name, suffix) for person in people for name in person.names}
    return {alias for alias, name in hunches.items() if author_key(name, suffix) in keys}


def people_guessed(
    hunches: Mapping[str, str], people: Sequence["Person"], aliases: Sequence[str], suffix: str | None
) -> dict[str, "Person"]:
    """The regular whom each alias is thought to be. No name is suggested for one that is not found."""
    by_name = {author_key(name, suffix): person for person in people for name in person.names}
    guessed: dict[str, Person] = {}
    for written, name in hunches.items():
        alias = required_player(written, aliases, suffix, "猜想里的")
        if (person := by_name.get(author_key(name, suffix))) is None:
            message = f"文库里没有你猜{alias}是的那位常客。"
            raise TextkitError("unknown_regular", message, "请照文库里作者的名字写。")
        if twin := next((other for other, own in guessed.items() if own == person and other != alias), None):
            raise TextkitError("bad_value", f"{twin}和{alias}不能是同一位常客。", "请去掉其中一个猜想。")
        guessed[alias] = person
    return guessed


def old_texts(
    library: "Library", names: Sequence[str], in_play: KnownPassages, suffix: str | None
) -> list[str]:
    chat = library.texts(names, kind="chat", suffix=suffix, most_han=_MOST_CHAT_HAN)
    room = MOST_REGULAR_HAN - (_MOST_CHAT_HAN if chat else 0)
    posts = library.texts(names, kind="post", suffix=suffix, most_han=room)
    # A game files each player's chat as one text, and the model tells chat by its short messages.
    messages = "\n\n".join(source.text for source in chat)[: _MOST_CHAT_HAN * 4 // 3].split("\n\n")
    texts = [*(source.text[: 2 * room] for source in posts), *messages]
    # One search for them all, since a search costs as much for a line of chat as for a page.
    rest, _ = in_play.remove(_BETWEEN_TEXTS.join(texts))
    return [text for text in unmarked(rest).split(_BETWEEN_TEXTS) if any(map(str.isalpha, text))]


def _notices(used: int, people: int, hunched: Sequence[str], wasted: Sequence[str]) -> Iterator[Notice]:
    if used:
        latest = "最近出现的" if people > MOST_REGULARS else ""
        yield Notice("regulars", f"已参考文库里{latest} {used} 位常客的旧作；结果里不会有他们的名字和文字。")
    else:
        yield Notice("no_regulars", "文库里没有写明作者、又不属于本局的旧作，所以没有常客可以参考。")
    if hunched:
        yield Notice("hunches", f"已计入你对{'、'.join(hunched)}是哪位常客的猜想。")
        yield Notice("hunched", "概率里计入了对某些马甲是哪位常客的猜想，不全是文风。")
    if wasted:
        yield Notice("hunches", f"你对{'、'.join(wasted)}的猜想没有用上：那位常客没有本局以外的旧作。")


@cache
def _stored() -> TypeAdapter[Recalibration]:
    return TypeAdapter(Recalibration)


def kept_recalibration(library: "Library") -> Recalibration | None:
    note = library.note(_NOTE)
    try:
        return None if note is None else _stored().validate_json(note)
    except ValidationError as error:
        raise TextkitError("bad_recalibration", "文库里存的概率校正读不出来。", "请重新回测一次。") from error


def keep_recalibration(library: "Library", recalibration: Recalibration | None) -> None:
    library.keep_note(_NOTE, _stored().dump_json(recalibration).decode() if recalibration else None)
