"""`parse_post`: a post as it arrived, to its parts."""

from collections.abc import Iterable
from itertools import dropwhile, groupby
from typing import Unpack

from textkit.ingest.document import Document
from textkit.ingest.limits import check_post_size
from textkit.ingest.reader import as_document
from textkit.referee.post.body import FoundBody, find_body
from textkit.referee.post.fields import WITHOUT_TARGET, Fields, settle
from textkit.referee.post.known_names import KnownNames
from textkit.referee.post.lines import LABELS, PostLine, body_of
from textkit.referee.post.overrides import OverrideArguments, Overrides, checked_text
from textkit.referee.post.results import Post, SetAside
from textkit.referee.post.vocabulary import PLAIN_VERB, SPOKEN_VERB
from textkit.referee.rules.load import RulesLike, load_rules
from textkit.referee.rules.schema import RuleSet
from textkit.text.names import checked_names, match_name, strip_suffix
from textkit.text.spans import Span, Traced

_HEADER_LINES = 6


def parse_post(
    text: Document | str,
    *,
    rules: RulesLike = "standard",
    roster: Iterable[str] = (),
    codenames: Iterable[str] = (),
    suffix: str | None = None,
    **overrides: Unpack[OverrideArguments],
) -> Post:
    """Find a post's kind, round, codename, target, title, body and genre.

    The keywords `kind`, `round`, `codename`, `target`, `accused`, `title` and `genre` each replace that
    guess; an empty codename, target or title says there is none. `body_lines` are the first and last line
    of the body, counted from 1 in `Document.text`.
    """
    given, document = Overrides.of(**overrides), as_document(text)
    roster = checked_names(roster, "玩家名单")
    rule_set = load_rules(rules)
    codenames = checked_names(codenames, "代号表") + rule_set.codenames
    suffix = checked_text(suffix, "马甲后缀")

    def player(written: str) -> str:
        return match_name(written, roster, suffix) or strip_suffix(written, suffix)

    def read(*, loose: bool) -> tuple[FoundBody, Fields]:
        known = KnownNames(roster, codenames, suffix, loose=loose)
        body = find_body(document, known, given, rule_set)
        return body, settle(body.headers, body_of(body.lines), known, given.kind)

    body, fields = read(loose=False)
    if _may_hide_header(body, fields):
        loose_body, loose_fields = read(loose=True)
        is_title = loose_fields.codename == body.title and not _needs_codename(rule_set)
        if _adds_to(fields, loose_fields) and not is_title:
            body, fields = loose_body, loose_fields
    if given.codename is not None:
        fields.codename = match_name(given.codename, codenames, "") or given.codename or None
        fields.doubts.pop("codename", None)
    if given.target is not None:
        fields.targets = (player(given.target),) if given.target else ()
        fields.earlier_target = None
        fields.doubts.pop("target", None)
    if given.accused is not None:
        fields.accused = player(given.accused) or None

    confirmed = tuple(name for name in ("codename", "target", "accused", "title") if getattr(given, name))
    source = document._traced
    pieces = [source.cut(span.start, span.end) for span in _spans(body_of(body.lines), document.text)]
    poems = (
        source.cut(span.start, span.end) for span in _spans(_with_inner_titles(body.lines), document.text)
    )
    traced = Traced.joined(pieces, "\n")
    check_post_size(traced.text)
    return Post(
        kind=fields.kind,
        round=given.round or fields.round,
        codename=fields.codename,
        target=next(iter(fields.targets), None),
        title=body.title,
        body=traced.text,
        genre=body.genre,
        targets=fields.targets,
        accused=fields.accused,
        says_rescue=fields.says_rescue,
        earlier_target=fields.earlier_target,
        rival_genre=body.rival_genre,
        body_spans=tuple(piece.original(0, len(piece.text)) for piece in pieces),
        set_aside=_set_aside(document, body),
        doubts=(*fields.doubts.values(), *body.doubts),
        confirmed=confirmed,
        guessed=tuple(sorted(fields.guessed.difference(confirmed))),
        _traced_body=traced,
        _traced_poems=Traced.joined(poems, "\n\n\n"),
    )


def _may_hide_header(body: FoundBody, fields: Fields) -> bool:
    if fields.kind in WITHOUT_TARGET or (fields.codename and _stated_targets(fields)):
        return False
    edges = (*body.lines[:_HEADER_LINES], *body.lines[-2:])
    short = "\n".join(line.folded for line in edges if line.han < 50)
    return bool(fields.targets or PLAIN_VERB.search(short) or SPOKEN_VERB.search(short))


def _stated_targets(fields: Fields) -> tuple[str, ...]:
    return () if "target" in fields.guessed else fields.targets


def _adds_to(first: Fields, second: Fields) -> bool:
    """Whether the second reading finds what the first lacks, and takes back nothing that it was sure of."""
    keeps = _stated_targets(first) in ((), second.targets) and first.codename in (None, second.codename)
    finds = (first.codename, _stated_targets(first)) != (second.codename, _stated_targets(second))
    return keeps and finds and bool(second.targets)


def _needs_codename(rules: RuleSet) -> bool:
    return rules.kill.codename is not None and rules.kill.codename.required


def _with_inner_titles(lines: list[PostLine]) -> list[PostLine]:
    return [line for line in dropwhile(lambda line: line.aside, lines) if line.aside in (None, "title")]


def _spans(lines: list[PostLine], text: str) -> list[Span]:
    """Lines with only space between them are one span, so that stanzas and indents are kept."""
    spans: list[Span] = []
    for line in lines:
        if spans and not text[spans[-1].end : line.start].strip():
            spans[-1] = Span(spans[-1].start, line.end)
        else:
            spans.append(Span(line.start, line.end))
    return spans


def _set_aside(document: Document, body: FoundBody) -> tuple[SetAside, ...]:
    parts = [
        (kind, "\n".join(line.text for line in lines))
        for kind, lines in groupby(body.lines, lambda line: line.aside)
        if kind
    ]
    parts += [("quote", quote) for quote in body.quotes]
    if body.replies:
        parts.append(("reply", "\n".join(body.replies)))
    if document.subject:
        parts.insert(0, ("header", document.subject))
    return tuple(SetAside(kind, LABELS[kind], text) for kind, text in parts)
