"""A post's body against sources: measured, or ruled on for copying alone."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from textkit.errors import TextkitError
from textkit.ingest.document import Document
from textkit.ingest.reader import as_document
from textkit.referee.circumstances import Circumstances
from textkit.referee.judge import rule_on
from textkit.referee.post.parser import parse_post
from textkit.referee.rules.load import RulesLike, load_rules
from textkit.referee.ruling import Ruling, summary_of, verdict_of
from textkit.reuse.index.collection import Shelf
from textkit.reuse.library.library import Library
from textkit.reuse.ownership import Names
from textkit.reuse.results import Reuse, Source, traced_back
from textkit.reuse.search import search
from textkit.text.han import HAN
from textkit.text.times import When

Sources = Shelf | Iterable[Source | str] | Source | str
_COPYING_RULES = ("plagiarism", "old_post", "quotation")


def compare_post(
    text: Document | str,
    sources: Sources = (),
    *,
    library: Library | None = None,
    author: Names = None,
    suffix: str | None = None,
    roster: Sequence[str] = (),
    date: When = None,
    exclude: Names = (),
    strike: Iterable[int] = (),
    whole: bool = False,
) -> Reuse:
    """How much of a post is in `sources`, `library` or the built-in classics, and where.

    Offsets are into the paste, or a file's text. `whole` keeps header and sign-off in.
    """
    document = as_document(text)
    searched = document._traced if whole else parse_post(document, roster=roster, suffix=suffix)._traced_body
    reuse = _search(searched.text, sources, library, author, suffix, roster, date, exclude)
    return traced_back(reuse, searched).strike(strike)


def rule_on_copying(
    text: Document | str,
    sources: Sources = (),
    *,
    rules: RulesLike = "standard",
    kind: str | None = None,
    library: Library | None = None,
    author: str | None = None,
    suffix: str | None = None,
    roster: Sequence[str] = (),
    date: When = None,
    exclude: Names = (),
    strike: Iterable[int] = (),
    whole: bool = False,
) -> Ruling:
    """The answer to an accusation. The post may be quoted only in part, so no other rule applies."""
    document, rule_set = as_document(text), load_rules(rules)
    facts = Circumstances(author=author, roster=roster, suffix=suffix)
    lines = (1, document.text.count("\n") + 1) if whole else None
    post = parse_post(document, rules=rule_set, roster=roster, suffix=suffix, kind=kind, body_lines=lines)
    reuse = _search(post.body, sources, library, facts.author, suffix, roster, date, exclude)
    ruling = rule_on(post, rule_set, facts, reuse=reuse.strike(strike))
    findings = tuple(finding for finding in ruling.findings if finding.rule in _COPYING_RULES)
    return replace(ruling, status=verdict_of(findings), summary=summary_of(findings), findings=findings)


def _search(
    body: str,
    sources: Sources,
    library: Library | None,
    author: Names,
    suffix: str | None,
    roster: Sequence[str],
    date: When,
    exclude: Names,
) -> Reuse:
    if not HAN.search(body):
        raise TextkitError("no_body", "帖子里没有找到含汉字的正文。", "请确认选对了文件，或改为比对全文。")
    reuse = search(
        body,
        library=library,
        sources=_shelved(sources),
        author=author,
        suffix=suffix,
        players=roster,
        date=date,
        exclude=exclude,
    )
    if library is None and not (reuse.searched or reuse.matches or reuse.echoes):
        message = "没有一篇读得出的来源，内置的古诗文里也没有查到雷同。"
        raise TextkitError("no_sources", message, "请给出含有汉字的文件或文字。")
    return reuse


def _shelved(sources: Sources) -> Shelf:
    if isinstance(sources, Shelf):
        return sources
    several = sources if isinstance(sources, Iterable) and not isinstance(sources, str) else [sources]
    return Shelf(
        Source(f"来源 {number}", text=as_document(source).text) if isinstance(source, str) else source
        for number, source in enumerate(several, 1)
    )
