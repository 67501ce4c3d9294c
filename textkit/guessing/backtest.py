"""A back-test on posts as a forum keeps them, with their headers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from textkit.errors import TextkitError
from textkit.guessing.hands import PostReader, names_in
from textkit.guessing.known_text import KnownLike, gathered, one_or_more
from textkit.guessing.naming import player_named
from textkit.guessing.regulars import keep_recalibration
from textkit.ingest.document import Document
from textkit.referee.rules.load import RulesLike, load_rules
from textkit.referee.rules.schema import RuleSet
from textkit.style.backtest import Backtest, Labelled, backtest
from textkit.text.names import checked_names

if TYPE_CHECKING:
    from textkit.reuse.library.library import Library


@dataclass(frozen=True)
class RevealedGame:
    """Its posts by their writers, and what each alias was `known` by."""

    labelled: Mapping[str, Sequence[Document | str]]
    known: KnownLike | None = None


def evaluate(
    labelled: Mapping[str, Sequence[Document | str]] | None = None,
    known: KnownLike | None = None,
    *,
    games: Iterable[RevealedGame] = (),
    library: "Library | None" = None,
    ignore: Iterable[str] = (),
    rules: RulesLike = "standard",
) -> Backtest:
    """Guess at the `labelled` posts, and those of other `games`, and say how the guesses did.

    With a `library`, a correction to the odds is fitted too, and kept there if it helps on games left out.
    """
    rule_set, names = load_rules(rules), set(checked_names(ignore, "要略去的词"))
    given = [*([] if labelled is None else [RevealedGame(labelled, known)]), *games]
    read = [_bodies(game, rule_set, names) for game in given]
    ignored = names.union(*(found for _, found in read))
    result = backtest([game for game, _ in read], sorted(ignored), correct=library is not None)
    # Too few posts to tell say nothing against the correction that is there.
    if library is not None and result.correction and result.correction.loss_after is not None:
        keep_recalibration(library, result.correction.recalibration)
    return result


def _bodies(game: RevealedGame, rules: RuleSet, codenames: set[str]) -> tuple[Labelled, list[str]]:
    """And the names in their headers. Only bodies count, since a codename would give the writer away."""
    known = None if game.known is None else gathered(game.known, ()).known
    aliases = list(known or game.labelled)
    reader, bodies, names = PostReader(rules, aliases, sorted(codenames)), dict[str, list[str]](), []
    for writer, texts in game.labelled.items():
        try:
            posts = [post for text in one_or_more(texts) for post in reader.posts(text)[0]]
        except TextkitError as error:
            raise TextkitError(error.code, f"{writer}：{error.message}", error.hint) from error
        bodies.setdefault(player_named(writer, aliases) or writer, []).extend(post.body for post in posts)
        names += names_in(posts)
    return Labelled(bodies, known), names
