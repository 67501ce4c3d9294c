"""Who wrote tonight's posts, by their style and by what the game's rules say about them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from textkit.errors import TextkitError
from textkit.guessing.advice import Advice, Option, Turn, advise, turn_under
from textkit.guessing.hands import (
    Exhibit,
    PostReader,
    UnsignedPost,
    codename_key,
    comparable,
    grouped,
    names_in,
    player_named,
    players_named,
    public_names,
    shared_keys,
)
from textkit.guessing.known_text import Known, KnownLike, gathered, one_or_more
from textkit.ingest.document import Document
from textkit.referee.rules.load import RulesLike, load_rules
from textkit.referee.rules.schema import RuleSet
from textkit.style.results import Attribution, Notice, SameHand, Suspect
from textkit.text.names import checked_names

if TYPE_CHECKING:
    from textkit.style.examination import Examination
    from textkit.style.examiner import Examiner

__all__ = ["Guesses", "Hand", "UnsignedPost", "guess", "rank", "same_hand"]

PostLike = UnsignedPost | Document | str

# Two hands that each point this strongly at one player are worth a warning.
_CONTESTED = 0.6
_ONE_HAND = "合看"


@dataclass(frozen=True)
class Hand:
    """The posts of one writer: a codename's, or a single one. `label` is the caller's, or one made up.

    `kind`, `title` and `target` are those of its first post of tonight. `excluded` holds everyone ruled out,
    the victims included. `alone` is the leading suspect before the joint ranking, and None outside it.
    `sources` names each post as the forum knows it, in the order of a clue's `post_counts`.
    """

    codename: str | None
    label: str
    posts: int
    earlier: bool
    kind: str | None
    title: str | None
    target: str | None
    excluded: tuple[str, ...]
    alone: Suspect | None
    attribution: Attribution
    sources: tuple[str, ...]

    @property
    def name(self) -> str:
        return self.codename or self.label


@dataclass(frozen=True)
class Guesses:
    """`players` are those left after the exclusions. `skipped` counts the posts that could not be read."""

    players: tuple[str, ...]
    hands: tuple[Hand, ...]
    joint: bool
    skipped: int
    notices: tuple[Notice, ...]
    advice: Advice | None


@dataclass(frozen=True)
class _Weighed:
    posts: list[Exhibit]
    case: "Examination"
    candidates: list[str]


def guess(
    posts: PostLike | Sequence[PostLike],
    known: KnownLike | None = None,
    *,
    threads: Iterable[Document | str] = (),
    exclude: Iterable[str] = (),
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

    `known` maps each alias to its texts, and the floors of saved `threads` add to them. Posts under one
    codename are pooled, and with `joint` different codenames are different players. Neither holds for a
    `shared` codename, which survivors write for. With `one_hand` all the posts are pooled. `ignore` has
    codenames and other words that are not style. Nobody is taken for the writer of a post that kills them.
    """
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
    texts = gathered({} if known is None else known, threads, suffix)
    exhibits, skipped = PostReader(rule_set, list(texts), ignored, suffix).exhibits(given)
    if one_hand:
        ignored += tuple(names_in(each.post for each in exhibits))
        exhibits = [replace(each, post=replace(each.post, codename=_ONE_HAND)) for each in exhibits]
    found = rank(
        exhibits,
        texts,
        exclude=exclude,
        ignore=ignored,
        joint=joint,
        shared=orphaned,
        turn=turn,
        rules=rule_set,
        suffix=suffix,
    )
    return replace(found, skipped=len(skipped), notices=(*skipped, *found.notices))


def rank(
    exhibits: Sequence[Exhibit],
    known: Known,
    *,
    exclude: Iterable[str],
    ignore: Iterable[str],
    joint: bool,
    shared: Iterable[str],
    turn: Turn | None,
    rules: RuleSet,
    suffix: str | None,
) -> Guesses:
    """`guess`, for posts that have been parsed."""
    from textkit.style.borrowing import separated
    from textkit.style.examiner import Examiner

    orphaned = shared_keys(shared, exhibits)
    apart = separated(known, [each.post.body for each in exhibits])
    bodies = {each.number: body for each, body in zip(exhibits, apart.posts, strict=True)}
    lost = {each.number: taken for each, taken in zip(exhibits, apart.shared, strict=True)}
    suffixed = [alias + suffix for alias in known] if suffix else []
    try:
        examiner = Examiner(apart.known, [*ignore, *suffixed, *names_in(each.post for each in exhibits)])
    except TextkitError as error:
        if error.code != "no_known_text" or not apart.pasters:
            raise
        raise TextkitError(error.code, "已知文字就是要猜的帖子本身。", error.hint) from error
    excluded = players_named(exclude, examiner.aliases, suffix)
    players = examiner.candidates(excluded)
    weighed = []
    for group in grouped(exhibits, orphaned):
        case = examiner.examine([bodies[each.number] for each in group])
        taken = sum((lost[each.number] for each in group), case.removed.shared)
        case = replace(case, removed=replace(case.removed, shared=taken))
        weighed.append(_Weighed(group, case, _candidates(examiner, group, excluded, suffix)))
    named = (codename_key(one.posts[0].post.codename) not in ("", *orphaned) for one in weighed)
    distinct = [place for place, is_named in enumerate(named) if is_named]
    is_joint = joint and len(distinct) > 1
    hands = tuple(_hands(examiner.aliases, weighed, distinct if is_joint else []))
    notices = (*_about_pasters(apart.pasters), *_about_conflicts(hands, len(players)))
    advice = None
    if turn:
        advice = advise(list(_options(hands, weighed, turn)), turn, rules, allies_excluded=bool(excluded))
    return Guesses(tuple(players), hands, is_joint, 0, notices, advice)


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
    posts = [comparable(reader.parse(text)) for text in (first, second)]
    return compare(posts[0].body, posts[1].body, ignore=[*reader.codenames, *names_in(posts)])


def _candidates(
    examiner: "Examiner", posts: list[Exhibit], excluded: set[str], suffix: str | None
) -> list[str]:
    aliases = examiner.aliases
    # Those who are out tonight were alive to write an earlier night's post.
    out = set() if posts[0].earlier else set(excluded)
    out |= players_named([name for each in posts for name in each.exclude], aliases, suffix)
    candidates = examiner.candidates(out)
    victims = {player_named(each.victim, aliases, suffix) for each in posts if each.victim}
    return [alias for alias in candidates if alias not in victims] or candidates


def _hands(aliases: Sequence[str], weighed: Sequence[_Weighed], distinct: list[int]) -> Iterator[Hand]:
    """The hands at the `distinct` places are different players."""
    import numpy as np

    from textkit.style.conclusion import conclude
    from textkit.style.scoring.odds import chances, jointly

    alone = np.stack([chances(one.case.log_ratios, aliases, one.candidates) for one in weighed])
    odds = alone.copy()
    if distinct:
        odds[distinct] = jointly(alone[distinct])
    for place, (one, before, after) in enumerate(zip(weighed, alone, odds, strict=True)):
        first, attribution = one.posts[0], conclude(one.case, aliases, one.candidates, after)
        unranked = dict(zip(aliases, before[:-1].tolist(), strict=True))
        leader = attribution.ranking[int(np.argmax([unranked[each.author] for each in attribution.ranking]))]
        yield Hand(
            codename=first.post.codename,
            label=first.name,
            posts=len(one.posts),
            earlier=first.earlier,
            kind=first.post.kind,
            title=first.post.title,
            target=first.victim,
            excluded=tuple(alias for alias in aliases if alias not in one.candidates),
            alone=replace(leader, probability=unranked[leader.author]) if place in distinct else None,
            attribution=attribution,
            sources=public_names([each.post for each in one.posts]),
        )


def _about_pasters(pasters: Sequence[str]) -> Iterator[Notice]:
    if pasters:
        found = f"{'、'.join(pasters)}的已知文字里有要猜的帖的大半内容"
        yield Notice("post_in_known", f"{found}，已当作转贴从已知文字里略去；若怀疑是旧帖或抄袭，请查重。")


def _about_conflicts(hands: Sequence[Hand], players: int) -> Iterator[Notice]:
    distinct = [hand for hand in hands if hand.alone]
    claims: dict[str, list[str]] = {}
    for hand in distinct:
        if hand.alone and hand.alone.probability >= _CONTESTED:
            claims.setdefault(hand.alone.author, []).append(hand.name)
    override = "若有代写或换帖，请把那个代号标为代写，或关掉联合排名。"
    for alias, names in claims.items():
        if len(names) > 1:
            message = f"单独看，{'、'.join(names)}都最像{alias}，联合排名只让其中一个是此人。{override}"
            yield Notice("contested_player", message)
    if sum(not hand.earlier for hand in distinct) > players:
        yield Notice("more_hands_than_players", f"代号比候选的玩家还多，不可能各是一人。{override}")


def _options(hands: Sequence[Hand], weighed: Sequence[_Weighed], turn: Turn) -> Iterator[Option]:
    for place, (hand, one) in enumerate(zip(hands, weighed, strict=True)):
        post = next((each for each in one.posts if each.answerable(turn.round)), None)
        if post and hand.attribution.han:
            best = hand.attribution.ranking[0]
            name = f"{hand.codename}的{post.post.kind or '帖'}" if hand.codename else hand.label
            yield Option(place, name, post.victim, best.author, best.probability)
