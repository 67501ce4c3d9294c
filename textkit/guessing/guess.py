"""Who wrote tonight's posts, by their style and by what the game's rules say about them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from textkit.errors import TextkitError
from textkit.guessing.advice import Advice, Option, Turn, advise
from textkit.guessing.hands import (
    Entry,
    Parsed,
    codename_key,
    grouped,
    names_in,
    parsed,
    player_named,
    players_named,
    shared_keys,
)
from textkit.guessing.known_text import known_from_path, known_from_thread, without_pasted
from textkit.ingest.document import Document
from textkit.referee.rules.load import RulesLike, load_rules
from textkit.referee.rules.schema import RuleSet
from textkit.style.results import Attribution, Notice, SameHand, Suspect
from textkit.text.han import HAN
from textkit.text.names import checked_names

if TYPE_CHECKING:
    from textkit.style.examination import Examination
    from textkit.style.examiner import Examiner

__all__ = ["Entry", "Guesses", "Hand", "guess", "known_from_path", "known_from_thread", "same_hand"]

# Two hands that each point this strongly at one player are worth a warning.
_CONTESTED = 0.6


@dataclass(frozen=True)
class Hand:
    """The posts of one writer: a codename's, or a single one. `label` is the caller's, or one made up.

    `kind`, `title` and `target` are those of its first post of tonight. `excluded` holds everyone ruled out,
    the victims included. `alone` is the leading suspect before the joint ranking, and None outside it.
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
    posts: list[Parsed]
    case: "Examination"
    candidates: list[str]


def guess(
    known: Mapping[str, Sequence[str]],
    entries: Sequence[Entry],
    *,
    exclude: Iterable[str] = (),
    ignore: Iterable[str] = (),
    joint: bool = True,
    shared: Iterable[str] = (),
    turn: Turn | None = None,
    rules: RulesLike = "standard",
) -> Guesses:
    """Rank the players for each hand, and with a `turn` advise the 孤侠.

    Posts under one codename are pooled, and with `joint` different codenames are different players. Neither
    holds for a `shared` codename, which survivors write for. `ignore` has codenames and other words that are
    not style. Nobody is taken for the writer of a post that kills them.
    """
    from textkit.style.examiner import Examiner

    if not entries:
        raise TextkitError("no_posts", "没有要猜的帖子。", "请给出至少一篇帖子。")
    rule_set, ignored = load_rules(rules), checked_names(ignore, "要略去的词")
    posts, skipped = _readable(entries, rule_set, list(known), ignored)
    orphaned = shared_keys(shared, posts)
    texts, pasters = without_pasted(known, (each.post.body for each in posts))
    try:
        examiner = Examiner(texts, [*ignored, *names_in(posts)])
    except TextkitError as error:
        if error.code != "no_known_text" or not pasters:
            raise
        raise TextkitError(error.code, "已知文字就是要猜的帖子本身。", error.hint) from error
    excluded = players_named(exclude, examiner.aliases)
    players = examiner.candidates(excluded)
    weighed = [_weigh(examiner, group, excluded) for group in grouped(posts, orphaned)]
    named = (codename_key(one.posts[0].post.codename) not in ("", *orphaned) for one in weighed)
    distinct = [place for place, is_named in enumerate(named) if is_named]
    is_joint = joint and len(distinct) > 1
    hands = tuple(_hands(examiner.aliases, weighed, distinct if is_joint else []))
    notices = (*skipped, *_about_pasters(pasters), *_about_conflicts(hands, len(players)))
    advice = None
    if turn:
        advice = advise(list(_options(hands, weighed, turn)), turn, rule_set, allies_excluded=bool(excluded))
    return Guesses(tuple(players), hands, is_joint, len(skipped), notices, advice)


def same_hand(
    first: Document | str,
    second: Document | str,
    *,
    ignore: Iterable[str] = (),
    rules: RulesLike = "standard",
) -> SameHand:
    """Whether two posts are by one writer, judged on their bodies."""
    from textkit.style.same_hand import same_hand as compare

    rule_set, ignored = load_rules(rules), checked_names(ignore, "要略去的词")
    posts = [
        _usable(parsed(Entry(text), n, rule_set, (), ignored)) for n, text in enumerate((first, second), 1)
    ]
    return compare(posts[0].post.body, posts[1].post.body, ignore=[*ignored, *names_in(posts)])


def _readable(
    entries: Sequence[Entry], rules: RuleSet, roster: Sequence[str], codenames: Sequence[str]
) -> tuple[list[Parsed], list[Notice]]:
    """One bad post does not stop the others."""
    posts, errors, skipped = [], [], []
    for number, entry in enumerate(entries, 1):
        try:
            posts.append(_usable(parsed(entry, number, rules, roster, codenames)))
        except TextkitError as error:
            about = f"{entry.label}：" if entry.label else ""
            errors.append(TextkitError(error.code, about + error.message, error.hint))
            skipped.append(
                Notice("post_skipped", f"没有猜“{entry.label or f'第 {number} 帖'}”：{error.message}")
            )
    if not posts:
        raise errors[0]
    return posts, skipped


def _usable(each: Parsed) -> Parsed:
    if not each.post.body.strip():
        raise TextkitError("empty", "帖子没有正文。", "请给出帖子的正文；标题和帖头不算。")
    if not HAN.search(each.post.body):
        raise TextkitError("not_chinese", "帖子的正文里没有汉字，无法比较文风。", "文风比对只适用于中文。")
    return each


def _weigh(examiner: "Examiner", posts: list[Parsed], excluded: set[str]) -> _Weighed:
    aliases = examiner.aliases
    # Those who are out tonight were alive to write an earlier night's post.
    out = set() if posts[0].entry.earlier else set(excluded)
    out |= players_named([name for each in posts for name in each.entry.exclude], aliases)
    candidates = examiner.candidates(out)
    victims = {player_named(each.victim, aliases) for each in posts if each.victim}
    living = [alias for alias in candidates if alias not in victims]
    return _Weighed(posts, examiner.examine([each.post.body for each in posts]), living or candidates)


def _hands(aliases: Sequence[str], weighed: Sequence[_Weighed], distinct: list[int]) -> Iterator[Hand]:
    """The hands at the `distinct` places are different players."""
    import numpy as np

    from textkit.style.lineup import conclude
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
            earlier=first.entry.earlier,
            kind=first.post.kind,
            title=first.post.title,
            target=first.victim,
            excluded=tuple(alias for alias in aliases if alias not in one.candidates),
            alone=replace(leader, probability=unranked[leader.author]) if place in distinct else None,
            attribution=attribution,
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
