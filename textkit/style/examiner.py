"""The players and their known texts, against which posts are weighed."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np

from textkit.errors import TextkitError, nearest
from textkit.ingest.limits import MAX_TEXT_CHARACTERS, check_post_size, check_size
from textkit.style.borrowing import KnownPassages, unmarked
from textkit.style.evidence.explainer import Explainer
from textkit.style.examination import Examination, Omissions
from textkit.style.features.cleaning import Cleaner
from textkit.style.features.genre import level_of, tracks_of
from textkit.style.features.sample import Sample
from textkit.style.features.views import Level
from textkit.style.profiles import FEWEST_KNOWN_HAN, Writers, usable
from textkit.style.recalibration import Recalibration
from textkit.style.regulars import MOST_REGULAR_HAN, MOST_REGULARS, Regulars
from textkit.style.results import Track
from textkit.text.han import HAN, han_count

MOST_PLAYERS = 200
# One line of 诗 is a quotation; in modern Chinese so short a match is a turn of phrase.
_SHORTEST_SHARED: dict[Track, int] = {"prose": 8, "free_verse": 7, "classical": 5}


def strings(values: object, what: str) -> list[str]:
    """A lone string counts as a list of one, not as its characters."""
    if isinstance(values, str):
        return [values]
    listed = list(values) if isinstance(values, Iterable) else [values]
    if not all(isinstance(value, str) for value in listed):
        raise TextkitError("bad_type", f"{what}必须是文字。", "请传入字符串或字符串的列表。")
    return list(map(str, listed))


def _checked(known: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    if not isinstance(known, Mapping):
        raise TextkitError("bad_type", "已知文字的格式不对。", "请按 {马甲: [文字, ...]} 给出。")
    check_size(len(known), MOST_PLAYERS, "玩家人数", "人")
    if not all(alias.strip() for alias in strings(list(known), "马甲")):
        raise TextkitError("bad_alias", "有一位玩家的马甲是空的。", "请给每位玩家写上马甲。")
    texts = {alias: list(dict.fromkeys(strings(own, f"{alias} 的已知文字"))) for alias, own in known.items()}
    check_size(sum(len(text) for own in texts.values() for text in own), MAX_TEXT_CHARACTERS, "已知文字")
    return texts


def _checked_regulars(regulars: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    """No message names a regular."""
    if not isinstance(regulars, Mapping):
        raise TextkitError("bad_type", "常客的文字格式不对。", "请按 {名字: [文字, ...]} 给出。")
    check_size(len(regulars), MOST_REGULARS, "常客人数", "人")
    texts = {name: list(dict.fromkeys(strings(own, "常客的文字"))) for name, own in regulars.items()}
    check_size(sum(len(text) for own in texts.values() for text in own), MAX_TEXT_CHARACTERS, "常客的文字")
    return texts


class Examiner:
    """Safe to share among threads."""

    def __init__(
        self,
        known: Mapping[str, Sequence[str]],
        ignore: Iterable[str] = (),
        *,
        regulars: Mapping[str, Sequence[str]] | None = None,
        hunches: Mapping[str, str] | None = None,
        recalibration: Recalibration | None = None,
    ) -> None:
        self._recalibration = recalibration
        texts = _checked(known)
        self.aliases = tuple(texts)
        self._clean = Cleaner(texts, strings(ignore, "要略去的词"))
        self._marked = {alias: [self._clean(text).marked for text in own] for alias, own in texts.items()}
        cleaned = {alias: list(map(unmarked, own)) for alias, own in self._marked.items()}
        self.known = usable(cleaned)
        if not self.known:
            hint = f"请给至少一位玩家提供 {FEWEST_KNOWN_HAN} 个汉字以上的文字，如报到帖。"
            raise TextkitError("no_known_text", "没有哪位玩家有可供比对的已知文字。", hint)
        self._passages = KnownPassages(cleaned)
        self._usual_tracks = Counter(
            max(own, key=lambda text: text.han).tracks[0] for own in self.known.values()
        )
        self._explainers: dict[Track, Explainer] = {}
        self._players = Writers(self.known)

        archive = _checked_regulars({} if regulars is None else regulars)
        hunches = self._checked_hunches({} if hunches is None else hunches, archive)
        # A text that stands on both sides would count twice, and anyone can post an old one again.
        present = {text for own in texts.values() for text in own}
        old = {name: [self._clean(t).text for t in own if t not in present] for name, own in archive.items()}
        self._old_passages = KnownPassages(old)
        people = Writers(usable(old), MOST_REGULAR_HAN)
        self._regulars = Regulars(self.aliases, self._players, people, hunches) if people.known else None

    def _checked_hunches(self, hunches: Mapping[str, str], archive: Collection[str]) -> Mapping[str, str]:
        if not isinstance(hunches, Mapping):
            raise TextkitError("bad_type", "对常客的猜测格式不对。", "请按 {马甲: 常客的名字} 给出。")
        self.check_aliases(strings(list(hunches), "马甲"), "猜作常客的")
        for alias, name in zip(hunches, strings(list(hunches.values()), "常客的名字"), strict=True):
            if name not in archive:
                message = f"存档里没有你猜“{alias}”是的那位常客。"
                raise TextkitError("unknown_regular", message, "请按存档时用的名字来写。")
        return hunches

    def check_aliases(self, aliases: Iterable[str], role: str) -> None:
        for alias in aliases:
            if alias not in self.aliases:
                near = nearest(alias, self.aliases)
                hint = f"是不是“{near}”？" if near else "请核对马甲的写法。"
                raise TextkitError("unknown_player", f"{role}“{alias}”不在玩家之中。", hint)

    def candidates(self, exclude: Iterable[str]) -> list[str]:
        excluded = strings(exclude, "要排除的马甲")
        self.check_aliases(excluded, "要排除的")
        if remaining := [alias for alias in self.aliases if alias not in excluded]:
            return remaining
        raise TextkitError("no_candidates", "所有玩家都被排除了。", "请至少留下一位。")

    def examine(self, posts: Sequence[str]) -> Examination:
        """The posts are by one hand."""
        given = strings(posts, "帖子")
        texts = list(dict.fromkeys(given))
        check_post_size("".join(texts))
        if not any(text.strip() for text in texts):
            raise TextkitError("empty", "帖子是空的。", "请给出帖子的正文。")
        if not any(HAN.search(text) for text in texts):
            raise TextkitError("not_chinese", "帖子里没有汉字，无法比较文风。", "文风比对只适用于中文。")
        cleaned = [self._clean(text) for text in texts]
        track = self._track([each.text for each in cleaned])
        trimmed = [self._passages.remove(each.marked, _SHORTEST_SHARED[track]) for each in cleaned]
        shared = sum((taken for _, taken in trimmed), Counter[str]())
        trimmed = [self._old_passages.remove(text, _SHORTEST_SHARED[track]) for text, _ in trimmed]
        quotes, names = sum(each.quotes for each in cleaned), sum(each.names for each in cleaned)
        removed = Omissions(quotes, names, shared, sum(taken.total() for _, taken in trimmed))
        profiles = self._players.profiles(track)
        own = [unmarked(text) for text, _ in trimmed if HAN.search(text)]
        left = {text: rest for text, (rest, _) in zip(texts, trimmed, strict=True)}
        quotable = [left.pop(text, "") for text in given], self._explainer_for(track)
        if not own:
            return Examination(profiles, None, Level.MARKS, removed, {}, *quotable)
        post = Sample.of(own, track)
        level = min(level_of([text], track) for text in own)
        logs = profiles.log_ratios(post, level)
        ratios = dict(zip(self.known, logs.tolist(), strict=True))
        if self._regulars:
            ratios = self._regulars.log_ratios(logs, post, level, track)
        if self._recalibration:
            logs = self._recalibration.apply(np.array(list(ratios.values())))
            ratios = dict(zip(ratios, logs.tolist(), strict=True))
        return Examination(profiles, post, level, removed, ratios, *quotable)

    def _track(self, texts: Sequence[str]) -> Track:
        """The genre of most of the text. A close call goes to the genre that more players have."""
        votes: Counter[Track] = Counter()
        for text in texts:
            tracks = tracks_of(text)
            if tracks[0] == "prose" and level_of([text], "prose") < Level.MARKS:
                tracks.append("free_verse")  # Its line ends may have been hidden too.
            votes[max(tracks, key=self._usual_tracks.__getitem__)] += han_count(text)
        return votes.most_common(1)[0][0]

    def _explainer_for(self, track: Track) -> Explainer:
        """On each player's texts in the genre, or on all of them for one who has none."""
        if track not in self._explainers:
            quotable = {}
            for alias, own in self.known.items():
                suited = {text.text for text in own if track in text.tracks} or {text.text for text in own}
                quotable[alias] = [text for text in self._marked[alias] if unmarked(text) in suited]
            self._explainers[track] = Explainer(quotable, track)
        return self._explainers[track]
