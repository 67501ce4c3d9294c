"""After the reveal: a game's texts going into a library under their writers, and staying right there."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from textkit.game.players.known_text import chat
from textkit.game.publishing.reveal import require_revealed
from textkit.game.results import Archived
from textkit.game.rulings.evidence import as_source, filed_as, library_id
from textkit.game.rulings.implied_exits import is_void_as_old
from textkit.game.store.file import GameFile
from textkit.game.store.kept_post import KeptPost
from textkit.game.store.state import State, reading
from textkit.reuse.results import Source
from textkit.text.han import han_count
from textkit.text.spans import Span, segments

if TYPE_CHECKING:
    from textkit.reuse.library.library import Library

# What is left of a voided post once its old and its reused passages are cut may be only crumbs.
_WORTH_FILING = 20


def archive(game: GameFile, library: "Library") -> Archived:
    """File the posts and the chat under each writer's real account, where the game has it.

    Whatever was filed before and has since been withdrawn or corrected is taken out.
    """
    require_revealed(game)
    with reading(game) as state:
        texts = {kept: _own_text(state, kept) for kept in state.posts.values() if kept.live}
        posts = [kept for kept, text in texts.items() if han_count(text)]
        honest = [kept for kept in posts if "plagiarism" not in kept.decision.failed]
        signed = {kept: alias for kept in honest if (alias := state.writer_of(kept))}
        sources = [_filed(state, kept, alias, texts[kept]) for kept, alias in signed.items()]
        chats = list(_chats(state))
        ids = [*(library_id(state, kept) for kept in state.posts.values()), *_chat_ids(state).values()]
    wanted = {source.id: (source.author, source.text) for source in (*sources, *chats)}
    stale = [id for id in ids if (old := filed_as(library, id)) and wanted.get(id) != (old.author, old.text)]
    if stale:
        library.remove(stale)
    added, talk = library.add(sources), library.add(chats).added if chats else 0
    for alias in dict.fromkeys(signed.values()):
        # A link marks an account as a real person's. The bare alias may be someone else's in another game.
        if accounts := state.accounts_of(alias):
            library.link_aliases([*accounts, f"{alias}（{state.uid[:6]}）"])
    by_alias = {alias for alias in signed.values() if not state.accounts_of(alias)}
    remarks = (
        (len(posts) - len(honest), "篇判为抄袭，没有入库。"),
        (len(honest) - len(signed), "篇还不知道是谁写的，没有入库；可再揭晓一次来补上。"),
        (len(by_alias), "位作者没有记真身，记在本局的马甲名下。"),
        (len(stale), "篇以前入库的已经撤回或更正，文库里也照改了。"),
    )
    notes = tuple(f"有 {count} {what}" for count, what in remarks if count)
    return Archived(added.added, added.duplicates, notes, len(stale), talk)


def _own_text(state: State, kept: KeptPost) -> str:
    """Of a post voided as old, what was new in it and was not used again in its make-up."""
    body = kept.parts.body
    if kept.stands:
        return body
    if not is_void_as_old(kept) or "old_post" not in kept.derived.doubted:
        return ""
    from textkit.style.borrowing import KnownPassages

    # A ruling's offsets are into the whole text.
    matches = kept.ruling.reuse.matches if kept.ruling.reuse else ()
    old = (Span(at, at + len(m.text)) for m in matches if not m.struck and (at := body.find(m.text)) >= 0)
    fresh = "\n".join(piece for piece, is_old in segments(body, old) if not is_old)
    later = [other.parts.body for other in state.posts.values() if other.live and kept in state.drafts(other)]
    left = KnownPassages({"": later}).remove(fresh)[0].strip()
    return left if han_count(left) >= _WORTH_FILING else ""


def _author(state: State, alias: str) -> str:
    return (*state.accounts_of(alias), alias)[0]


def _filed(state: State, kept: KeptPost, alias: str, text: str) -> Source:
    source = as_source(state, kept, _author(state, alias))
    return replace(source, id=library_id(state, kept), text=text, date=source.date or state.night(kept.round))


def _chat_ids(state: State) -> dict[str, str]:
    rows = state.db.execute("SELECT alias, token FROM players")
    return {alias: f"game-{state.uid}-chat-{token}" for alias, token in rows}


def _chats(state: State) -> Iterator[Source]:
    said: dict[str, list[str]] = {}
    for alias, text in chat(state):
        said.setdefault(alias, []).append(text)
    ids = _chat_ids(state)
    for alias, texts in said.items():
        if han_count(text := "\n\n".join(texts)):
            title = f"{state.title or '本局'} {alias}的发言"
            yield Source(ids[alias], _author(state, alias), text, title, state.night(1), kind="chat")
