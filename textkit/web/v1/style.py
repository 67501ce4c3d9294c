"""Who wrote it."""

from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import Field

from textkit.guessing.guess import Guesses, UnsignedPost, guess, same_hand
from textkit.style.results import SameHand
from textkit.web import inputs
from textkit.web.answers import answer
from textkit.web.inputs import MAX_ITEMS, Body, Name, Names, Number, Rules, Text, Texts
from textkit.web.schemas import returns
from textkit.web.worker import in_worker

router = APIRouter()


class EntryText(Body):
    """One post. Posts of one codename are pooled; an `earlier` one cannot be answered by the 孤侠."""

    text: Text
    codename: Name | None = None
    label: Name | None = None
    earlier: bool = False
    exclude: Names = []

    def entry(self) -> UnsignedPost:
        return UnsignedPost(
            inputs.readable(self.text), self.codename, self.label, self.earlier, tuple(self.exclude)
        )


class WhoRequest(Body):
    """One post as `text`, or several as `entries`. The players' texts are `known`, or come in `threads`."""

    text: Text | None = None
    entries: Annotated[list[EntryText], Field(max_length=MAX_ITEMS)] = []
    known: dict[Name, Texts] = {}
    threads: Texts = []
    suffix: Name | None = None
    exclude: Names = []
    ignore: Names = []
    joint: bool = True
    shared: Names = []
    round: Number | None = None
    uses_left: Number | None = None
    rules: Rules = "standard"

    def run(self) -> Guesses:
        alone = [] if self.text is None else [EntryText(text=self.text)]
        return guess(
            [post.entry() for post in (*alone, *self.entries)],
            {alias: list(map(_known_text, texts)) for alias, texts in self.known.items()},
            threads=list(map(inputs.readable, self.threads)),
            rules=inputs.rule_set(self.rules),
            **self.given("exclude", "ignore", "joint", "shared", "round", "uses_left", "suffix"),
        )


def _known_text(text: Text) -> str:
    """A player may have written nothing yet."""
    return inputs.document(text).text if inputs.raw(text).strip() else ""


class SameHandRequest(Body):
    first: Text
    second: Text
    ignore: Names = []
    rules: Rules = "standard"

    def run(self) -> SameHand:
        first, second = inputs.readable(self.first), inputs.readable(self.second)
        return same_hand(first, second, ignore=self.ignore, rules=inputs.rule_set(self.rules))


@router.post("/who", responses=returns(Guesses))
async def who(request: WhoRequest) -> Response:
    """Rank the players for each post, as `fengyun who` does."""
    return answer(await in_worker(request.run))


@router.post("/same-hand", responses=returns(SameHand))
async def compare_hands(request: SameHandRequest) -> Response:
    """Whether two posts are by one writer, as `fengyun who --same-hand` tells it."""
    return answer(await in_worker(request.run))
