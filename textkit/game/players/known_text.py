"""Each player's known text: their check-ins and floors, less what is not their own."""

from textkit.game.store.state import State


def known_text(state: State) -> dict[str, list[str]]:
    """Each player's check-ins, then their other floors."""
    from textkit.style.borrowing import without_repeats

    known: dict[str, list[str]] = {alias: [] for alias in sorted(state.roster)}
    edited_away = {row[0] for row in state.db.execute("SELECT id FROM floors WHERE edited_into")}
    for kept in reversed(state.posts.values()):
        if kept.live and kept.is_check_in and kept.sender and kept.floor not in edited_away:
            known[kept.sender] += [] if "plagiarism" in kept.decision.failed else [kept.parts.body]
    for alias, text in chat(state):
        known[alias].append(text)
    return {alias: without_repeats(texts) for alias, texts in known.items()}


def chat(state: State) -> list[tuple[str, str]]:
    """The players' floors other than check-ins, each with its writer."""
    from textkit.style.borrowing import KnownPassages

    posts = [kept for kept in state.posts.values() if kept.live]
    # Players paste kill posts into the discussion without marking them as quotes.
    quotable = KnownPassages({"": [kept.parts.body for kept in posts if not kept.is_check_in]})
    check_in_floors = {kept.floor for kept in posts}
    rows = state.db.execute(
        "SELECT id, alias, text FROM floors WHERE alias IS NOT NULL AND edited_into IS NULL ORDER BY id"
    )
    return [(alias, quotable.remove(text)[0]) for id, alias, text in rows if id not in check_in_floors]
