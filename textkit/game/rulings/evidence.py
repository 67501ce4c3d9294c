"""What a post is compared with: the game's earlier posts, and texts from outside."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from textkit.errors import TextkitError
from textkit.game.posts.resubmission import wording
from textkit.game.store.facts import FoundText
from textkit.game.store.kept_post import KeptPost
from textkit.game.store.state import State
from textkit.game.store.stored_json import digest
from textkit.reuse.ownership import author_key, author_keys
from textkit.reuse.results import Match, Reuse, Rewrite, Source
from textkit.text.han import HAN

if TYPE_CHECKING:
    from textkit.reuse.library.library import Library

FOUND_BEFORE = "（此前查到）"


@dataclass(frozen=True)
class OutsideTexts:
    """The texts from outside the game that are at hand."""

    library: "Library | None" = None
    against: Sequence[Source] = ()

    def __bool__(self) -> bool:
        return self.library is not None or bool(self.against)

    def holds(self, found: FoundText) -> bool:
        if any(source.id == found.id and found.text in source.text for source in self.against):
            return True
        filed = None if self.library is None else filed_as(self.library, found.id)
        return filed is not None and filed.title == found.title


def filed_as(library: "Library", id: str) -> Source | None:
    try:
        return library.get(id)
    except TextkitError as error:
        if error.code != "no_such_text":
            raise
        return None


NOTHING_AT_HAND = OutsideTexts()


def source_id(kept: KeptPost) -> str:
    return f"本局第{kept.number}号帖"


def library_id(state: State, kept: KeptPost) -> str:
    """What the post is called in a library, once it has been put there."""
    return f"game-{state.uid}-{kept.number}"


def as_source(state: State, kept: KeptPost, author: str | None) -> Source:
    what = kept.label if kept.is_check_in else f"第 {kept.round} 轮{kept.kind}"
    title = " ".join(filter(None, [state.title or "本局", what, kept.parts.title]))
    return Source(source_id(kept), author, kept.parts.body, title, kept.received)


def passages(reuse: Reuse | None) -> tuple[Match | Rewrite, ...]:
    return (*reuse.matches, *reuse.rewrites) if reuse else ()


def link(state: State) -> dict[int, set[int]]:
    """For each post, the others that share a passage with it, directly or through a third.

    Only these can bear on its ruling, so a change of sender, time or standing needs no search of the rest.
    """
    posts = [kept for kept in state.posts.values() if HAN.search(kept.parts.body)]
    new = [kept for kept in posts if kept.derived.links_key != kept.body_key]
    if new and len(posts) > 1:
        from textkit.reuse.index.collection import Shelf
        from textkit.reuse.search import search

        # Under one author, so that a sentence in several posts is not passed over as a stock phrase: whether
        # it is one depends on which of them came first.
        shelf = Shelf(Source(str(kept.number), "本局", kept.parts.body) for kept in posts)
        # A passage is credited to one source only. Taking the new posts in turn leaves no two groups apart.
        for place, kept in enumerate(new):
            later = [str(other.number) for other in new[place:]]
            reuse = search(kept.parts.body, sources=shelf, exclude=later, classics=False)
            numbers = {int(found.source_id) for found in passages(reuse)}
            kept.derived.links = tuple(sorted({*kept.derived.links, *numbers}))
    for kept in new:
        kept.derived.links_key = kept.body_key
    groups = {number: {number} for number in state.posts}
    for kept in state.posts.values():
        for other in kept.derived.links:
            joined = groups[kept.number] | groups[state.post(other).number]
            groups.update(dict.fromkeys(joined, joined))
    return groups


class Comparison:
    """One post's search, set up from the facts. It need only be run again when its `key` changes."""

    def __init__(self, state: State, kept: KeptPost, linked: Iterable[KeptPost]) -> None:
        self._state, self._kept = state, kept
        self._drafts = state.drafts(kept)
        # A post is its drafts written again, so they are no old text of its own; what they copied still is.
        earlier = (self._earlier(other) for other in linked if other not in self._drafts)
        self._in_game = [*earlier, *self._condemned()]
        self._names = [kept.sender, *state.accounts_of(kept.sender)] if kept.sender else None
        found = (f for post in (kept, *self._drafts) for f in post.facts.found)
        self._found = list(dict.fromkeys(found))
        players = [*state.roster, *state.accounts]
        # An alias from an earlier game is surely another's once both it and the sender are tied to a person.
        is_tied = bool(kept.sender and state.accounts_of(kept.sender))
        linked_authors = (f for f in self._found if f.known_as and (is_tied or self._is_among(f, players)))
        self._others = [*players, *filter(None, (f.author for f in linked_authors))]

    @property
    def key(self) -> str:
        sources = [*self._in_game, *self._found_before(NOTHING_AT_HAND)]
        known = [source.author in self._others for source in sources]
        standing = (self._names, self._kept.received, known) if sources else bool(self._names)
        return digest(self._kept.parts.body, standing, [(source, source.text) for source in sources])

    def run(self, outside: OutsideTexts) -> Reuse | None:
        """What is found outside the game becomes a fact of the post."""
        if not HAN.search(self._kept.parts.body):
            return None
        before = list(self._found_before(outside))
        reuse = self._search(outside, [*self._in_game, *before])
        if outside:
            # An earlier post may take the credit for a passage, and be withdrawn later.
            alone, kept = self._search(outside, []) if self._in_game or before else reuse, self._kept
            compared = max(kept.facts.compared, alone.searched)
            kept.change(found=found_texts(kept, passages(alone), self._linked_in(outside)), compared=compared)
        return reuse

    def _search(self, outside: OutsideTexts, sources: list[Source]) -> Reuse:
        from textkit.reuse.search import search

        state, kept = self._state, self._kept
        return search(
            kept.parts.body,
            library=outside.library,
            sources=[*outside.against, *sources],
            author=self._names,
            suffix=state.suffix,
            players=self._others,
            date=kept.received,
            exclude=[library_id(state, other) for other in state.posts.values()],
        )

    def _earlier(self, other: KeptPost) -> Source:
        kept, source = self._kept, as_source(self._state, other, other.sender or other.writer)
        edited = self._state.db.execute("SELECT 1 FROM floors WHERE id = ? AND edited", [other.floor])
        if edited.fetchone() and other.sender != kept.sender:
            # Its words may be younger than its time, so who copied whom is for the referee to say.
            source = replace(source, author=None, title=f"{source.title}（发出后编辑过）")
        # The search passes over a text with a later time, and takes one with the same for the post itself.
        not_before = other.received and kept.received and other.received >= kept.received
        return replace(source, date=None) if not_before else source

    def _found_before(self, outside: OutsideTexts) -> Iterator[Source]:
        sender = self._kept.sender
        for found in self._found:
            if not outside.holds(found):
                author = sender if self._is_among(found, self._names) else found.author
                yield Source(found.id + FOUND_BEFORE, author, found.text, found.title, found.date, found.link)

    def _is_among(self, found: FoundText, names: Iterable[str] | None) -> bool:
        suffix = self._state.suffix
        return bool(found.known_as and author_keys(found.known_as, suffix) & author_keys(names, suffix))

    def _linked_in(self, outside: OutsideTexts) -> Callable[[Match | Rewrite], tuple[str, ...]]:
        suffix, groups = (
            self._state.suffix,
            outside.library.aliases().groups if outside.library is not None else (),
        )
        names = {key: group for group in groups if len(group) > 1 for key in author_keys(group, suffix)}
        return lambda passage: names.get(author_key(passage.author or "", suffix), ())

    def _condemned(self) -> Iterator[Source]:
        """A draft that the referee ruled old or stolen on evidence of their own counts whole."""
        for draft in self._drafts:
            for rule, author in (("old_post", draft.sender), ("plagiarism", "他人")):
                if rule in draft.decision.failed and rule not in draft.derived.doubted:
                    yield replace(as_source(self._state, draft, author), date=None)


def found_texts(
    kept: KeptPost, outside: Iterable[Match | Rewrite], known_as: Callable[[Match | Rewrite], tuple[str, ...]]
) -> tuple[FoundText, ...]:
    """Those that the post has, with these passages added. The classics are always at hand."""
    by_source: dict[str, list[Match | Rewrite]] = {}
    for passage in outside:
        if not (isinstance(passage, Match) and passage.classic):
            by_source.setdefault(passage.source_id, []).append(passage)
    found = {(old.id, old.title): old for old in kept.facts.found}
    for name, (first, *others) in by_source.items():
        text = "\n".join(dict.fromkeys(passage.source_text for passage in (first, *others)))
        if (old := found.get((name, first.title))) and old.text not in text:
            text = old.text if text in old.text else f"{old.text}\n{text}"
        details = first.author, first.title, first.date, first.link
        found[name, first.title] = FoundText(name, text, *details, known_as(first))
    return tuple(found.values())


def with_strikes(reuse: Reuse, struck: Sequence[str]) -> Reuse:
    """A passage is known by its words, since its number and its edges may differ in the next search."""
    return reuse.strike(
        passage.number for passage in passages(reuse) if any(is_struck_as(passage, old) for old in struck)
    )


def is_struck_as(passage: Match | Rewrite, struck: str) -> bool:
    words = wording(passage.text)
    shorter, longer = sorted((words, struck), key=len)
    return shorter in longer and 10 * len(shorter) >= 9 * len(words)
