"""The players and their known texts, against which posts are weighed."""

import threading
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from textkit.errors import TextkitError, nearest
from textkit.ingest.limits import MAX_TEXT_CHARACTERS, check_post_size, check_size
from textkit.style.borrowing import KnownPassages, unmarked
from textkit.style.evidence.explainer import Explainer
from textkit.style.examination import Examination, Omissions
from textkit.style.features.cleaning import Cleaner
from textkit.style.features.genre import level_of, tracks_of
from textkit.style.features.sample import Sample
from textkit.style.features.views import Level
from textkit.style.profiles import GenreProfiles, KnownText
from textkit.style.recalibration import Recalibration
from textkit.style.results import Track
from textkit.style.scoring.calibration import KNOWN_RANGE
from textkit.text.han import HAN, han_count

MOST_PLAYERS = 200
FEWEST_KNOWN_HAN = KNOWN_RANGE[0]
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


class Examiner:
    """Safe to share among threads."""

    def __init__(
        self,
        known: Mapping[str, Sequence[str]],
        ignore: Iterable[str] = (),
        *,
        recalibration: Recalibration | None = None,
    ) -> None:
        self._recalibration = recalibration
        texts = _checked(known)
        self.aliases = tuple(texts)
        self._clean = Cleaner(texts, strings(ignore, "要略去的词"))
        self._marked = {alias: [self._clean(text).marked for text in own] for alias, own in texts.items()}
        cleaned = {alias: list(map(unmarked, own)) for alias, own in self._marked.items()}
        sized = {
            alias: [KnownText(text, han, tracks_of(text)) for text in own if (han := han_count(text))]
            for alias, own in cleaned.items()
        }
        self.known = {a: own for a, own in sized.items() if sum(text.han for text in own) >= FEWEST_KNOWN_HAN}
        if not self.known:
            hint = f"请给至少一位玩家提供 {FEWEST_KNOWN_HAN} 个汉字以上的文字，如报到帖。"
            raise TextkitError("no_known_text", "没有哪位玩家有可供比对的已知文字。", hint)
        self._passages = KnownPassages(cleaned)
        self._usual_tracks = Counter(
            max(own, key=lambda text: text.han).tracks[0] for own in self.known.values()
        )
        self._profiles: dict[Track, GenreProfiles] = {}
        self._explainers: dict[Track, Explainer] = {}
        self._building = threading.Lock()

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
        removed = Omissions(sum(each.quotes for each in cleaned), sum(each.names for each in cleaned), shared)
        profiles, own = self._profiles_for(track), [unmarked(text) for text, _ in trimmed if HAN.search(text)]
        left = {text: rest for text, (rest, _) in zip(texts, trimmed, strict=True)}
        quotable = [left.pop(text, "") for text in given], self._explainer_for(track)
        if not own:
            return Examination(profiles, None, Level.MARKS, removed, [], {}, *quotable)
        post = Sample.of(own, track)
        level = min(level_of([text], track) for text in own)
        readings = profiles.read(post, level)
        logs = profiles.log_ratios(readings).astype(float)
        if self._recalibration:
            logs = self._recalibration.apply(logs)
        ratios = dict(zip(self.known, logs.tolist(), strict=True))
        return Examination(profiles, post, level, removed, readings, ratios, *quotable)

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

    def _profiles_for(self, track: Track) -> GenreProfiles:
        with self._building:
            if track not in self._profiles:
                self._profiles[track] = GenreProfiles(self.known, track)
            return self._profiles[track]
