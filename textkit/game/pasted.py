"""Posts that were pasted into a player's known text, as happens when a thread discusses them."""

from collections.abc import Iterable, Mapping, Sequence

from textkit.text.fold import fold
from textkit.text.han import han_only
from textkit.text.sentences import sentences
from textkit.text.spans import Span, Traced

# A post that copied so much would be thrown out for it, so the copy is the other text.
_PASTED_SHARE = 0.5


def without_pasted(
    known: Mapping[str, Sequence[str]], posts: Iterable[str]
) -> tuple[dict[str, list[str]], list[str]]:
    """The known texts less the posts, and the players who had any.

    Left in, a post would be removed as a shared passage and leave nothing to judge by.
    """
    wordings = [set(_sentences(post).values()) for post in posts]
    kept, pasters = {}, []
    for alias, texts in known.items():
        own = [_sentences(text) for text in texts]
        said = {wording for text in own for wording in text.values()}
        pasted = {
            wording
            for post in wordings
            if sum(map(len, post & said)) > _PASTED_SHARE * sum(map(len, post))
            for wording in post
        }
        kept[alias] = [_without(text, spans, pasted) for text, spans in zip(texts, own, strict=True)]
        if pasted:
            pasters.append(alias)
    return kept, pasters


def _sentences(text: str) -> dict[Span, str]:
    folded = fold(text)
    return {span: han_only(span.of(folded)) for span in sentences(text)}


def _without(text: str, wordings: Mapping[Span, str], pasted: set[str]) -> str:
    spans = [span for span, wording in wordings.items() if wording in pasted]
    return Traced.of(text).without(spans).text if spans else text
