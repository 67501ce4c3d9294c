"""Sentences worth searching the web for: found in no source, unusual, and spread over the post."""

from textkit.reuse.reading import Reading
from textkit.reuse.surprise import Surprise
from textkit.text.sentences import sentences

WANTED = 3
# Search engines cut a query off at about 38 characters.
SHORTEST, LONGEST = 10, 26


def search_hints(post: Reading, surprise: Surprise, copied: set[int]) -> tuple[str, ...]:
    best: dict[int, tuple[float, str]] = {}
    for sentence in sentences(post.text):
        start, end = post.offsets.searchsorted([sentence.start, sentence.end]).tolist()
        if end - start > LONGEST:
            whole_clauses = post.clause_start(start + LONGEST)
            end = whole_clauses if whole_clauses - start >= SHORTEST else start + LONGEST
        if end - start < SHORTEST // 2:
            continue
        first, last = post.span(start, end)
        if copied.isdisjoint(range(first, last)) and last - first <= 2 * LONGEST:
            oddness = surprise.between(start, end) / max(end - start, SHORTEST + 4)
            part = start * WANTED // len(post)
            best[part] = max(best.get(part, (0.0, "")), (oddness, post.text[first:last]))
    return tuple(dict.fromkeys(hint for _, hint in best.values()))
