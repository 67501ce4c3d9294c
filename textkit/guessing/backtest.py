"""A back-test on posts as a forum keeps them, with their headers."""

from collections.abc import Iterable, Mapping, Sequence

from textkit.errors import TextkitError
from textkit.guessing.hands import PostReader, names_in, player_named
from textkit.guessing.known_text import KnownLike, gathered
from textkit.ingest.document import Document
from textkit.referee.rules.load import RulesLike, load_rules
from textkit.style.backtest import Backtest, backtest
from textkit.text.names import checked_names


def evaluate(
    labelled: Mapping[str, Sequence[Document | str]],
    known: KnownLike | None = None,
    *,
    ignore: Iterable[str] = (),
    rules: RulesLike = "standard",
) -> Backtest:
    """Only bodies count, since a codename in a header would give the writer away."""
    rule_set, ignored = load_rules(rules), checked_names(ignore, "要略去的词")
    aliases = list(known or labelled)
    bodies: dict[str, list[str]] = {}
    names = set(ignored)
    for writer, texts in labelled.items():
        try:
            posts = list(map(PostReader(rule_set, aliases, ignored).parse, texts))
        except TextkitError as error:
            raise TextkitError(error.code, f"{writer}：{error.message}", error.hint) from error
        bodies.setdefault(player_named(writer, aliases) or writer, []).extend(post.body for post in posts)
        names.update(names_in(posts))
    return backtest(bodies, None if known is None else gathered(known, ()), sorted(names))
