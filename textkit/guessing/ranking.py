"""Ranking the players for a night's posts, by their style and by what the game has shown of them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from textkit.errors import TextkitError
from textkit.guessing.advice import Option, Turn, advise
from textkit.guessing.confidence import confidence_in
from textkit.guessing.hands import (
    Exhibit,
    codename_key,
    grouped,
    names_in,
    public_names,
    shared_keys,
)
from textkit.guessing.known_text import Known
from textkit.guessing.naming import player_named, players_named
from textkit.guessing.regulars import lent_by
from textkit.guessing.results import Guesses, Hand
from textkit.referee.rules.schema import RuleSet
from textkit.style.borrowing import separated
from textkit.style.conclusion import conclude
from textkit.style.examination import Examination
from textkit.style.examiner import Examiner
from textkit.style.results import Notice
from textkit.style.scoring.odds import Doubles, jointly

if TYPE_CHECKING:
    from textkit.reuse.library.library import Library

# Two hands that each point this strongly at one player are worth a warning.
_CONTESTED = 0.6


@dataclass(frozen=True, kw_only=True)
class Setting:
    """What is known beside the texts. Everybody knows who is `out`; only the player, whom to `exclude`.

    `holders` has the player whom the 照妖镜 showed behind a codename, where no post given says so itself.
    Only the referee knows yet who is `secretly_out`.
    """

    rules: RuleSet
    suffix: str | None = None
    out: Collection[str] = ()
    secretly_out: Collection[str] = ()
    exclude: Collection[str] = ()
    ignore: Collection[str] = ()
    shared: Collection[str] = ()
    joint: bool = True
    holders: Mapping[str, str] = field(default_factory=dict)
    library: "Library | None" = None
    hunches: Mapping[str, str] = field(default_factory=dict)
    turn: Turn | None = None


class _Weighed(NamedTuple):
    posts: list[Exhibit]
    case: Examination
    candidates: list[str]
    revealed: str | None
    is_distinct: bool


def rank(exhibits: Sequence[Exhibit], known: Known, setting: Setting) -> Guesses:
    """`guess`, for posts that have been parsed. A post's `writer` is spelt as in `known`."""
    night = Night(exhibits, known, setting)
    out = players_named(setting.out, list(known), setting.suffix, "已出局的")
    excluded = players_named(setting.exclude, list(known), setting.suffix)
    own = night.guesses(out.union(setting.secretly_out), excluded, private=True)
    secret = excluded.union(*(night.excluded_from(each) for each in exhibits))
    unpublished = sum(each.unpublished for each in exhibits)
    if not (secret or unpublished or setting.secretly_out):
        return own
    public = night.guesses(out, set(), private=False)
    notices = [*(_about_exclusions(public, excluded, secret) if secret else ()), *own.notices]
    if unpublished:
        notices.insert(0, Notice("unpublished", f"有 {unpublished} 篇帖还没有公布，论坛文字里没有它们。"))
    return replace(own, notices=tuple(notices), _public=public)


class Night:
    """The posts weighed against the players, once, for any number of sets of exclusions."""

    def __init__(self, exhibits: Sequence[Exhibit], known: Known, setting: Setting) -> None:
        self._setting = setting
        self._shared = shared_keys(setting.shared, exhibits)
        shown = (
            (each.post.codename, each.writer) for each in sorted(exhibits, key=lambda e: e.post.round or 0)
        )
        holders = (*setting.holders.items(), *shown)
        self._holders = {codename_key(name): writer for name, writer in holders if name and writer}
        # An earlier post whose writer is known is no riddle any more, but the best sample there is of them.
        solved = [each for each in exhibits if each.earlier and each.writer]
        self._exhibits = [each for each in exhibits if each not in solved]
        if not self._exhibits:
            raise TextkitError("no_posts", "这些帖的作者都已经照出来了。", "请加上要猜的帖。")
        texts = {
            a: [*(each.post.body for each in solved if each.writer == a), *own] for a, own in known.items()
        }
        bodies = [each.post.body for each in self._exhibits]
        apart = separated(texts, bodies)
        numbers = [each.number for each in self._exhibits]
        self._bodies = dict(zip(numbers, apart.posts, strict=True))
        self._lost = dict(zip(numbers, apart.shared, strict=True))
        lent = lent_by(setting.library, setting.hunches, texts, bodies, setting.suffix)
        suffixed = [alias + setting.suffix for alias in known] if setting.suffix else []
        ignore = [*setting.ignore, *suffixed, *lent.names, *names_in(each.post for each in exhibits)]
        try:
            self.examiner = Examiner(
                apart.known,
                ignore,
                regulars=lent.regulars,
                hunches=lent.hunches,
                recalibration=lent.recalibration,
            )
        except TextkitError as error:
            if error.code != "no_known_text" or not apart.pasters:
                raise
            raise TextkitError(error.code, "已知文字就是要猜的帖子本身。", error.hint) from error
        self._notices = (*_about_pasters(apart.pasters), *lent.notices)
        self._cases: dict[tuple[int, ...], Examination] = {}

    def excluded_from(self, post: Exhibit) -> set[str]:
        return players_named(post.exclude, self.examiner.aliases, self._setting.suffix)

    def guesses(self, out: set[str], excluded: set[str], *, private: bool) -> Guesses:
        """Only a `private` one heeds each post's own exclusions, has the unpublished posts, or advises."""
        players = self.examiner.candidates(out | excluded)
        # Once its holder is out, a codename is written for by whoever survives.
        orphaned = self._shared | {key for key, holder in self._holders.items() if holder in out}
        weighed = []
        for posts in grouped([each for each in self._exhibits if private or not each.unpublished], orphaned):
            # Those who are out tonight were alive to write an earlier night's post.
            ruled_out = excluded | (set() if posts[0].earlier else out)
            ruled_out = ruled_out.union(*(self.excluded_from(each) for each in posts if private))
            weighed.append(self._weighed(posts, ruled_out, orphaned))
        distinct = [place for place, one in enumerate(weighed) if one.is_distinct]
        is_joint = self._setting.joint and len(distinct) > 1
        hands = tuple(_hands(self.examiner.aliases, weighed, distinct if is_joint else [])) if weighed else ()
        advice = None
        if private and (turn := self._setting.turn):
            advice = advise(
                sorted(
                    _options(hands, weighed, turn),
                    key=lambda one: (not hands[one.hand].revealed, -one.chance),
                ),
                turn,
                self._setting.rules,
                allies_excluded=bool(excluded),
            )
        notices = (*self._notices, *_about_conflicts(hands, len(players)))
        return Guesses(tuple(players), hands, is_joint, 0, notices, advice)

    def _weighed(self, posts: list[Exhibit], ruled_out: set[str], orphaned: set[str]) -> _Weighed:
        key = codename_key(posts[0].post.codename)
        is_named = bool(key) and key not in orphaned
        if revealed := posts[0].writer or (self._holders.get(key) if is_named else None):
            return _Weighed(posts, self._case(posts), [revealed], revealed, False)
        aliases, suffix = self.examiner.aliases, self._setting.suffix
        unlikely = {player_named(each.victim, aliases, suffix) for each in posts if each.victim}
        if is_named and self._setting.joint:
            unlikely |= {holder for other, holder in self._holders.items() if other not in self._shared}
        candidates = self.examiner.candidates(ruled_out)
        likely = [alias for alias in candidates if alias not in unlikely] or candidates
        return _Weighed(posts, self._case(posts), likely, None, is_named)

    def _case(self, posts: list[Exhibit]) -> Examination:
        numbers = tuple(each.number for each in posts)
        if numbers not in self._cases:
            case = self.examiner.examine([self._bodies[number] for number in numbers])
            taken = sum((self._lost[number] for number in numbers), case.removed.shared)
            self._cases[numbers] = replace(case, removed=replace(case.removed, shared=taken))
        return self._cases[numbers]


def _odds_alone(one: _Weighed, aliases: Sequence[str]) -> Doubles:
    if writer := one.posts[0].writer:
        return np.array([*(alias == writer for alias in aliases), False], float)
    return one.case.chances(aliases, one.candidates)


def _hands(aliases: Sequence[str], weighed: Sequence[_Weighed], distinct: list[int]) -> Iterator[Hand]:
    """The hands at the `distinct` places are different players."""
    alone = np.stack([_odds_alone(one, aliases) for one in weighed])
    odds = alone.copy()
    if distinct:
        odds[distinct] = jointly(alone[distinct])
    for place, (one, before, after) in enumerate(zip(weighed, alone, odds, strict=True)):
        first, attribution = one.posts[0], conclude(one.case, aliases, one.candidates, after)
        if one.revealed:
            notices = tuple(notice for notice in attribution.notices if notice.code != "one_candidate")
            attribution = replace(attribution, notices=notices)
        unranked = dict(zip(aliases, before[:-1].tolist(), strict=True))
        leader = max(attribution.ranking, key=lambda each: unranked[each.author])
        titles = {each.post.title for each in one.posts if each.earlier == first.earlier}
        yield Hand(
            codename=first.post.codename,
            label=first.name,
            posts=len(one.posts),
            earlier=first.earlier,
            kind=first.post.kind,
            title=first.post.title if len(titles) == 1 else None,
            target=first.victim,
            excluded=tuple(alias for alias in aliases if alias not in one.candidates),
            alone=replace(leader, probability=unranked[leader.author]) if place in distinct else None,
            attribution=attribution,
            sources=public_names([each.post for each in one.posts]),
            revealed=one.revealed,
            confidence=confidence_in(attribution),
            _numbers=tuple(each.number for each in one.posts),
        )


def _about_exclusions(public: Guesses, excluded: set[str], secret: set[str]) -> Iterator[Notice]:
    who = f"已排除{'、'.join(sorted(excluded))}。" if excluded else ""
    yield Notice("excluded", f"{who}贴到论坛的文字不计你的排除，免得别人从缺了谁看出你的同伴；截图则会泄露。")
    if named := [f"{hand.name}排第一的是{hand.accused}" for hand in public.hands if hand.accused in secret]:
        yield Notice(
            "forum_names_excluded", f"所以论坛文字里，{'，'.join(named)}，正是你排除的人；贴之前请想好。"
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
        if post and (hand.attribution.han or hand.revealed):
            best = hand.attribution.ranking[0]
            name = f"{hand.codename}的{post.post.kind or '帖'}" if hand.codename else hand.label
            yield Option(place, name, post.victim, best.author, best.probability)
