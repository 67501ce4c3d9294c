"""Who wrote it."""

from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import Field

from textkit.errors import TextkitError
from textkit.guessing.advice import turn_under
from textkit.guessing.guess import Entry, Guesses, guess, same_hand
from textkit.guessing.known_text import Known, known_from_thread, merged
from textkit.style.results import SameHand
from textkit.text.names import strip_suffix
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

    def entry(self) -> Entry:
        return Entry(inputs.readable(self.text), self.codename, self.label, self.earlier, tuple(self.exclude))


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
        if self.uses_left is not None and self.round is None:
            raise TextkitError("bad_request", "给了孤侠还能指认几次，却没有给轮次。", "请写明现在是第几轮。")
        rules = inputs.rule_set(self.rules)
        alone = [] if self.text is None else [EntryText(text=self.text)]
        return guess(
            self._known(),
            [post.entry() for post in (*alone, *self.entries)],
            exclude=[strip_suffix(name, self.suffix) for name in self.exclude],
            turn=None if self.round is None else turn_under(rules, self.round, self.uses_left),
            rules=rules,
            **self.given("ignore", "joint", "shared"),
        )

    def _known(self) -> Known:
        given = {alias: list(map(_known_text, texts)) for alias, texts in self.known.items()}
        threads = (known_from_thread(inputs.readable(thread), self.suffix) for thread in self.threads)
        return merged(given, *threads, suffix=self.suffix)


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
