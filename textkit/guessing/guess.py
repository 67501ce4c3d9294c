"""Who wrote tonight's posts, from the texts as a player has them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from textkit.errors import TextkitError
from textkit.guessing.advice import turn_under
from textkit.guessing.hands import PostReader, UnsignedPost, comparable, names_in, with_reveals
from textkit.guessing.known_text import KnownLike, gathered, one_or_more
from textkit.guessing.naming import checked_pairs
from textkit.guessing.results import Guesses, Hand
from textkit.ingest.document import Document, ThreadLike
from textkit.referee.rules.load import RulesLike, load_rules
from textkit.style.results import SameHand
from textkit.text.names import checked_names

if TYPE_CHECKING:
    from textkit.reuse.library.library import Library

__all__ = ["Guesses", "Hand", "UnsignedPost", "guess", "same_hand"]

PostLike = UnsignedPost | Document | str

_ONE_HAND = "合看"


def guess(
    posts: PostLike | Sequence[PostLike],
    known: KnownLike | None = None,
    *,
    threads: Iterable[ThreadLike] = (),
    exclude: Iterable[str] = (),
    out: Iterable[str] = (),
    revealed: Mapping[str, str] | None = None,
    library: "Library | None" = None,
    hunches: Mapping[str, str] | None = None,
    ignore: Iterable[str] = (),
    joint: bool = True,
    shared: Iterable[str] = (),
    one_hand: bool = False,
    round: int | None = None,
    uses_left: int | None = None,
    rules: RulesLike = "standard",
    suffix: str | None = None,
) -> Guesses:
    """Rank the players as the writer of each post, and in a given `round` advise the 孤侠.

    One text may hold several posts. `known` maps each alias to its texts, and the floors of saved `threads`
    add to them. Those who are `out` and those whom the player can `exclude` are not ranked, but forum text
    heeds only the first. `revealed` gives the writer whom the 照妖镜 showed for a codename or a post's label.
    A `library` lends its regulars' old texts, and `hunches` say which regular an alias is thought to be.

    Posts under one codename are pooled, and with `joint` different codenames are different players. Neither
    holds for a `shared` codename, which survivors write for. With `one_hand` all the posts are pooled.
    `ignore` has codenames and other words that are not style. Nobody wrote a post that kills them.
    """
    from textkit.guessing.ranking import Setting, rank

    given = [post if isinstance(post, UnsignedPost) else UnsignedPost(post) for post in one_or_more(posts)]
    orphaned = checked_names(shared, "代写的代号")
    if not given:
        raise TextkitError("no_posts", "没有要猜的帖子。", "请给出至少一篇帖子。")
    if uses_left is not None and round is None:
        raise TextkitError("bad_request", "给了孤侠还能指认几次，却没有给轮次。", "请写明现在是第几轮。")
    if one_hand and orphaned:
        raise TextkitError("bad_usage", "这些帖既然是一个人写的，就不会有代写的代号。", "请去掉其中一项。")
    rule_set, ignored = load_rules(rules), checked_names(ignore, "要略去的词")
    turn = None if round is None else turn_under(rule_set, round, uses_left)
    texts, left_out = gathered({} if known is None else known, threads, suffix)
    exhibits, unread = PostReader(rule_set, list(texts), ignored, suffix).exhibits(given, round)
    exhibits, holders = with_reveals(exhibits, checked_pairs(revealed, "照出的作者"), list(texts), suffix)
    if one_hand:
        ignored += tuple(names_in(each.post for each in exhibits))
        exhibits = [replace(each, post=replace(each.post, codename=_ONE_HAND)) for each in exhibits]
        holders = dict(zip([_ONE_HAND], holders.values(), strict=False))
    setting = Setting(
        rules=rule_set,
        suffix=suffix,
        out=checked_names(out, "已出局的人"),
        exclude=checked_names(exclude, "要排除的马甲"),
        ignore=ignored,
        shared=orphaned,
        joint=joint,
        holders=holders,
        library=library,
        hunches=checked_pairs(hunches, "对常客的猜想"),
        turn=turn,
    )
    found = rank(exhibits, texts, setting)
    skipped = sum(notice.code == "post_skipped" for notice in unread)
    return replace(found, skipped=skipped, notices=(*unread, *left_out, *found.notices))


def same_hand(
    first: Document | str,
    second: Document | str,
    *,
    ignore: Iterable[str] = (),
    rules: RulesLike = "standard",
) -> SameHand:
    """Whether two posts are by one writer, judged on their bodies."""
    from textkit.style.same_hand import same_hand as compare

    reader = PostReader(load_rules(rules), codenames=checked_names(ignore, "要略去的词"))
    posts = [comparable(post) for text in (first, second) for post in reader.posts(text)[0]]
    if len(posts) != 2:
        raise TextkitError("bad_usage", f"要正好两篇帖才能比，这里面有 {len(posts)} 篇。", "请每边只放一篇。")
    return compare(posts[0].body, posts[1].body, ignore=[*reader.codenames, *names_in(posts)])
