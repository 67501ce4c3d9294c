"""What a post is compared with: the library, the game's earlier posts, and a complaint's sources."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from textkit.game.state import KeptPost, State
from textkit.reuse.results import Match, Reuse, Source
from textkit.text.han import han_count

if TYPE_CHECKING:
    from textkit.reuse.library import Library

_FOUND_BEFORE = "（此前查到）"


@dataclass(frozen=True)
class Evidence:
    """The texts from outside the game."""

    library: "Library | None" = None
    against: Sequence[Source] = ()


def source_id(kept: KeptPost) -> str:
    return f"本局第{kept.number}号帖"


def library_id(state: State, kept: KeptPost) -> str:
    """What the post is called in a library, once it has been put there."""
    return f"game-{state.uid}-{kept.number}"


def as_source(state: State, kept: KeptPost, author: str | None) -> Source:
    what = kept.label if kept.is_check_in else f"第 {kept.round} 轮{kept.kind}"
    title = " ".join(filter(None, [state.title or "本局", what, kept.post.title]))
    return Source(source_id(kept), author, kept.post.body, title, kept.received)


def came_before(first: KeptPost, second: KeptPost) -> bool:
    """By the clock where both times are known and differ, else by the order in which they were entered."""
    if first.received and second.received and first.received != second.received:
        return first.received < second.received
    return first.number < second.number


def find_reuse(state: State, kept: KeptPost, evidence: Evidence) -> Reuse | None:
    from textkit.reuse.search import search

    if not han_count(kept.post.body):
        return None
    drafts = state.drafts(kept)
    # A post is its drafts written again, so they are no old text of its own; what they had copied still is.
    judged_before = [*drafts, *([kept] if kept.history else [])]
    in_game = set(map(source_id, state.posts.values()))
    matches = (m for old in judged_before if old.ruling.reuse for m in old.ruling.reuse.matches)
    sources = [
        *_earlier_posts(state, kept, drafts),
        *evidence.against,
        *_found_before((m for m in matches if m.source_id not in in_game), kept, evidence),
        *_condemned(state, drafts),
    ]
    names = (
        [kept.sender, kept.sender + state.suffix, *state.accounts_of(kept.sender)] if kept.sender else None
    )
    archived = [library_id(state, other) for other in state.posts.values()]
    return search(
        kept.post.body,
        library=evidence.library,
        sources=sources,
        author=names,
        date=kept.received,
        exclude=archived,
    )


def _earlier_posts(state: State, kept: KeptPost, drafts: list[KeptPost]) -> Iterator[Source]:
    own = {kept.number, *(draft.number for draft in drafts)}
    edited = {row["id"] for row in state.db.execute("SELECT id FROM floors WHERE edited")}
    for other in state.posts.values():
        if other.number in own or other.status == "withdrawn" or not came_before(other, kept):
            continue
        source = as_source(state, other, other.sender or other.writer)
        if other.floor in edited and other.sender != kept.sender:
            # Its words may be younger than its time, so who copied whom is for the referee to say.
            source = replace(source, author=None, title=f"{source.title}（发出后编辑过）")
        # The search takes the same text with the same time for the post itself.
        yield replace(source, date=None) if other.received == kept.received else source


def _found_before(matches: Iterable[Match], kept: KeptPost, evidence: Evidence) -> Iterator[Source]:
    """Passages found on an earlier look count again, even when their source is not at hand this time."""
    at_hand = {source.id for source in evidence.against}
    by_source: dict[str, list[Match]] = {}
    for match in matches:
        if not match.struck and match.source_id not in at_hand:
            by_source.setdefault(match.source_id.removesuffix(_FOUND_BEFORE), []).append(match)
    for name, found in by_source.items():
        first, text = found[0], "\n".join(dict.fromkeys(match.source_text for match in found))
        author = kept.sender if first.own else first.author
        yield Source(name + _FOUND_BEFORE, author, text, first.title, first.date, first.link)


def _condemned(state: State, drafts: list[KeptPost]) -> Iterator[Source]:
    """A draft that the referee ruled old or stolen on evidence of their own counts whole."""
    for draft in drafts:
        unproven = {f.rule for f in draft.ruling.findings if f.status in ("pass", "not_checked")}
        for rule, author in (("old_post", draft.sender), ("plagiarism", "他人")):
            if rule in draft.decision.failed and rule in unproven:
                yield as_source(state, draft, author)
