"""Texts, files, rule sets and sources as a request carries them. None of them is ever a path."""

import base64
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Discriminator, Field, Tag

from textkit.errors import TextkitError
from textkit.ingest.decoding import decode
from textkit.ingest.document import Document
from textkit.ingest.limits import MEGABYTE
from textkit.ingest.reader import read
from textkit.referee.rules.load import PRESETS, parse_rules, preset
from textkit.referee.rules.schema import RuleSet
from textkit.reuse.records import Skipped
from textkit.reuse.results import Source, TextKind

LARGEST_REQUEST_BYTES = 128 * MEGABYTE
Name = Annotated[str, Field(max_length=2000)]
Day = Annotated[Name, Field(examples=["2026-03-09"])]


class Body(BaseModel):
    # Pydantic looks for lone surrogates only in strings that have a limit.
    model_config = ConfigDict(
        extra="forbid", strict=True, str_max_length=LARGEST_REQUEST_BYTES, defer_build=True
    )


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

    def readable(self) -> Document | str:
        """A blank file is a blank text, which some operations allow."""
        content = self.content()
        return read(content) if content.strip() else ""


def shape_of(value: object) -> str:
    """The tag of a union's branch. It is in brackets, so that messages can tell it from a key."""
    if isinstance(value, list):
        return "[list]"
    return "[object]" if isinstance(value, dict | Body) else "[string]"


Text = Annotated[Annotated[str, Tag("[string]")] | Annotated[File, Tag("[object]")], Discriminator(shape_of)]


class RuleFile(Body):
    """A referee's own rule set. `name` serves where the TOML gives none."""

    toml: Text
    name: Name = "custom"

    def rule_set(self) -> RuleSet:
        return parse_rules(
            self.toml if isinstance(self.toml, str) else decode(self.toml.content()), self.name
        )


PresetName = Annotated[Name, Field(examples=list(PRESETS))]


def rule_set(rules: RuleFile | str) -> RuleSet:
    return preset(rules) if isinstance(rules, str) else rules.rule_set()


class SourceText(Body):
    """A text that a post may have copied. A file that is a table or a thread gives one for each row or floor.

    `author`, `date` and `link` are for those that have none of their own.
    """

    text: Text
    id: Name | None = None
    author: Name | None = None
    title: Name | None = None
    date: Day | None = None
    link: Name | None = None
    kind: TextKind = "post"

    def sources(self) -> Iterator[Source | Skipped]:
        from textkit.reuse.sources.loading import sources_from_bytes, with_details

        if isinstance(self.text, str):
            yield Source(**self.model_dump())
            return
        names = self.model_dump(include={"id", "title"}, exclude_none=True)
        items = sources_from_bytes(self.text.content(), self.text.name, author=self.author)
        for item in with_details(items, date=self.date, link=self.link, kind=self.kind):
            yield replace(item, **names) if isinstance(item, Source) else item


def sources_or_skipped(texts: list[SourceText]) -> Iterator[Source | Skipped]:
    return (item for text in texts for item in text.sources())


def sources_in(texts: list[SourceText]) -> list[Source]:
    """A result has no place to say that a source was unreadable, so one that is stops the request."""
    items = list(sources_or_skipped(texts))
    for item in items:
        if isinstance(item, Skipped):
            raise TextkitError(item.code, f"{item.name}：{item.message}", "请去掉这份来源，或改好再试。")
    return [item for item in items if isinstance(item, Source)]
