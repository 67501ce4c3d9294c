"""Each player's known text: what they posted under their alias, less what is not their own writing."""

from collections.abc import Set

from textkit.game.state import KeptPost, State
from textkit.game.succession import wording
from textkit.text.sentences import sentences
from textkit.text.spans import Traced

# Shorter sentences recur by chance, and as habits of speech they are evidence.
DISTINCTIVE = 12


def known_text(state: State) -> dict[str, list[str]]:
    known: dict[str, list[str]] = {alias: [] for alias in sorted(state.roster)}
    said: dict[str, set[str]] = {alias: set() for alias in state.roster}
    posts = [kept for kept in state.posts.values() if kept.status != "withdrawn"]

    def add(alias: str, text: str, quoted: Set[str] = frozenset()) -> None:
        if fresh := _without_repeats(text, said[alias], quoted):
            known[alias].append(fresh)

    check_ins = [kept for kept in reversed(posts) if kept.is_check_in and kept.sender]
    edited_away = {row[0] for row in state.db.execute("SELECT id FROM floors WHERE edited_into")}
    for kept in check_ins:
        if kept.sender and kept.floor not in edited_away and "plagiarism" not in kept.decision.failed:
            add(kept.sender, kept.post.body)

    # Players paste kill posts into the discussion without marking them as quotes.
    quoted = {key for kept in posts if not kept.is_check_in for key in _keys(kept)}
    check_in_floors = {kept.floor for kept in check_ins}
    for id, alias, text in state.db.execute("SELECT id, alias, text FROM floors ORDER BY id"):
        if id not in check_in_floors and id not in edited_away:
            add(alias, text, quoted)
    return known


def _keys(kept: KeptPost) -> list[str]:
    return [wording(span.of(kept.post.body)) for span in sentences(kept.post.body)]


def _without_repeats(text: str, said: set[str], quoted: Set[str]) -> str:
    keys = {span: wording(span.of(text)) for span in sentences(text)}
    distinctive = {key for key in keys.values() if len(key) >= DISTINCTIVE}
    # Short sentences go too, once a long one shows that there is a quotation.
    unwanted = (distinctive & said) | (quoted if distinctive & quoted else set())
    said |= distinctive
    repeats = [span for span, key in keys.items() if key in unwanted]
    return Traced.of(text).without(repeats).text.strip("\n") if repeats else text
