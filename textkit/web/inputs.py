"""What requests share: a text or a file, a rule set, sources. None of them is ever a path."""

import base64
from collections.abc import Iterator
from datetime import date, datetime
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Discriminator, Field, Tag

from textkit.errors import TextkitError
from textkit.ingest.decoding import decode
from textkit.ingest.document import Document
from textkit.ingest.reader import as_document, read
from textkit.referee.rules.load import PRESETS, parse_rules, preset
from textkit.referee.rules.schema import RuleSet
from textkit.reuse.records import Skipped
from textkit.reuse.results import Source
from textkit.text.times import parse_date, parse_moment
from textkit.web.guard import MAX_REQUEST_BYTES

MAX_ITEMS = 1000
Name = Annotated[str, Field(max_length=2000)]
Names = Annotated[list[Name], Field(max_length=MAX_ITEMS)]
Number = Annotated[int, Field(ge=0, le=10**9)]
Numbers = Annotated[list[Number], Field(max_length=MAX_ITEMS)]
Time = Annotated[
    Name, Field(description="China time, unless it has an offset.", examples=["2026-03-09 20:15"])
]
Day = Annotated[Name, Field(examples=["2026-03-09"])]


class Body(BaseModel):
    # Pydantic looks for lone surrogates only in strings that have a limit.
    model_config = ConfigDict(extra="forbid", strict=True, str_max_length=max(MAX_REQUEST_BYTES.values()))

    def given(self, *names: str) -> dict[str, Any]:
        """These fields as keyword arguments."""
        return {name: getattr(self, name) for name in names}


class File(Body):
    """A file's bytes, in any format and encoding that the commands read. `name` only labels it."""

    base64: str
    name: Name = "文件"

    def content(self) -> bytes:
        try:
            return base64.b64decode("".join(self.base64.split()), validate=True)
        except ValueError as error:
            raise TextkitError(
                "bad_request", "文件的内容不是 base64。", "请用标准的 base64 编码。"
            ) from error


def _object_or_string(value: object) -> str:
    return "[object]" if isinstance(value, dict | Body) else "[string]"


Text = Annotated[
    Annotated[str, Tag("[string]")] | Annotated[File, Tag("[object]")], Discriminator(_object_or_string)
]
Texts = Annotated[list[Text], Field(max_length=MAX_ITEMS)]


def readable(text: Text) -> Document | str:
    return read(text.content()) if isinstance(text, File) else text


def document(text: Text) -> Document:
    return as_document(readable(text))


def raw(text: Text) -> bytes:
    return text.content() if isinstance(text, File) else text.encode()


def decoded(text: Text) -> str:
    return decode(text.content()) if isinstance(text, File) else text


class RuleFile(Body):
    """A referee's own rule set. `name` serves where the TOML gives none."""

    toml: Text
    name: Name = "custom"


Rules = Annotated[
    Annotated[Name, Field(examples=list(PRESETS)), Tag("[string]")] | Annotated[RuleFile, Tag("[object]")],
    Discriminator(_object_or_string),
]


def rule_set(rules: Rules) -> RuleSet:
    return parse_rules(decoded(rules.toml), rules.name) if isinstance(rules, RuleFile) else preset(rules)


def moment(written: str | None, what: str) -> datetime | None:
    return parse_moment(written, where=what) if written else None


def day(written: str | None, what: str) -> date | None:
    return parse_date(written, where=what) if written else None


class SourceText(Body):
    """A text that a post may have copied. A file that is a table gives a source for each row."""

    text: Text
    id: Name | None = None
    author: Name | None = None
    title: Name | None = None
    date: Day | None = None
    link: Name | None = None

    def sources(self) -> Iterator[Source | Skipped]:
        from textkit.reuse.sources.loading import sources_from_bytes

        details = self.model_dump(exclude={"text"}, exclude_none=True)
        if isinstance(self.text, str):
            yield Source(text=self.text, **details)
            return
        for item in sources_from_bytes(self.text.content(), self.text.name, author=self.author):
            yield Source(**vars(item) | details) if isinstance(item, Source) else item


SourceTexts = Annotated[list[SourceText], Field(max_length=MAX_ITEMS)]


def sources_in(texts: SourceTexts) -> list[Source]:
    """A result has no place to say that a source was unreadable, so one that is stops the request."""
    items = [item for text in texts for item in text.sources()]
    for item in items:
        if isinstance(item, Skipped):
            raise TextkitError(item.code, f"{item.name}：{item.message}", "请去掉这份来源，或改好再试。")
    return [item for item in items if isinstance(item, Source)]


class Parts(Body):
    """A post, and the referee's word in place of what is guessed of it."""

    text: Text
    kind: Name | None = None
    round: Number | None = None
    codename: Name | None = None
    target: Name | None = None
    accused: Name | None = None
    title: Name | None = None
    genre: Name | None = None
    body_lines: Annotated[list[Number], Field(min_length=2, max_length=2)] | None = None

    def overrides(self) -> dict[str, Any]:
        return self.given(*Parts.model_fields.keys() - {"text"})
