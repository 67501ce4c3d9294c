"""Posts as they arrived, grouped into the hands that wrote them."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from textkit.errors import TextkitError
from textkit.guessing.naming import required_player
from textkit.guessing.several_posts import Pasted, posts_in
from textkit.ingest.document import Document
from textkit.ingest.limits import check_size
from textkit.referee.post.known_names import KnownNames
from textkit.referee.post.parser import parse_post
from textkit.referee.post.results import Post
from textkit.referee.rules.kinds import SECTION_OF
from textkit.referee.rules.schema import RuleSet
from textkit.style.results import Notice
from textkit.text.han import HAN
from textkit.text.names import checked_names, name_key

_ATTACKS = ("kill", "lone_kill", "head_kill")
# A 剑帖 is an ally's, and the other roles' posts cannot be answered.
_ANSWERABLE = (None, "杀帖", "刺帖", "孤杀帖", "杀头帖")
_OPENING = 6
_MOST_POSTS = 1000


@dataclass(frozen=True)
class UnsignedPost:
    """A post to guess at, or several pasted together.

    `codename` replaces the one in its header; an empty one says there is none.
    An `earlier` post lends its evidence to its codename, and cannot be answered by the 孤侠.
    `exclude` are players who cannot have written this one, and `writer` is the one whom the 照妖镜 showed.
    """

    text: Document | str
    codename: str | None = None
    label: str | None = None
    earlier: bool = False
    exclude: tuple[str, ...] = ()
    writer: str | None = None


@dataclass(frozen=True)
class Exhibit:
    """A post whose parts have been found. `number` is its place among those of one guess, from 1.

    An `unpublished` one is known to the referee alone, and stays out of forum text.
    """

    post: Post
    number: int
    label: str | None = None
    earlier: bool = False
    exclude: tuple[str, ...] = ()
    writer: str | None = None
    unpublished: bool = False

    @property
    def name(self) -> str:
        return self.label or self.post.codename or f"第 {self.number} 帖"

    @property
    def victim(self) -> str | None:
        return self.post.target if SECTION_OF.get(self.post.kind or "", "kill") in _ATTACKS else None

    def answerable(self, round: int) -> bool:
        is_past = self.earlier or (self.post.round or round) < round
        return not is_past and self.post.kind in _ANSWERABLE


@dataclass(frozen=True)
class PostReader:
    """What helps to tell a post's header from its body."""

    rules: RuleSet
    roster: Sequence[str] = ()
    codenames: Sequence[str] = ()
    suffix: str | None = None

    def split(self, text: Document | str) -> Pasted:
        names = KnownNames(tuple(self.roster), (*self.codenames, *self.rules.codenames), self.suffix)
        pasted = posts_in(text, names, self.roster, self.suffix)
        check_size(len(pasted.posts), _MOST_POSTS, "帖子", "篇")
        return pasted

    def posts(self, text: Document | str, codename: str | None = None) -> tuple[list[Post], int]:
        """Every post in the text, and how many of a thread's long floors were not taken for one."""
        pasted = self.split(text)
        return [post for each in pasted.posts for post in self._parsed(each, codename)], pasted.other_floors

    def _parsed(self, text: Document | str, codename: str | None) -> Iterator[Post]:
        names: dict[str, Any] = {"roster": self.roster, "codenames": self.codenames, "suffix": self.suffix}
        post = parse_post(text, rules=self.rules, codename=codename, **names)
        yield post
        for part in post.set_aside:
            if part.kind == "other_post":
                yield from self._parsed(part.text, codename)

    def exhibits(
        self, posts: Sequence[UnsignedPost], round: int | None
    ) -> tuple[list[Exhibit], list[Notice]]:
        """Those that can be compared, and a notice for each of the rest: one bad post stops no other.

        A post whose header gives a round before `round` is an earlier one.
        """
        found, errors, unread, numbers = [], [], [], count(1)

        def skip(error: TextkitError, label: str | None, number: int) -> None:
            errors.append(
                TextkitError(error.code, (f"{label}：" if label else "") + error.message, error.hint)
            )
            unread.append(Notice("post_skipped", f"没有猜“{label or f'第 {number} 帖'}”：{error.message}"))

        for given in posts:
            excluded = checked_names(given.exclude, "要排除的马甲")
            writer = (
                required_player(given.writer, self.roster, self.suffix, "照出的") if given.writer else None
            )
            try:
                parsed, floors = self.posts(given.text, given.codename)
            except TextkitError as error:
                skip(error, given.label, next(numbers))
                continue
            if writer and len({post.codename for post in parsed}) > 1:
                message = f"写了照出的作者是{writer}，可是那一段里有 {len(parsed)} 篇帖。"
                raise TextkitError("bad_usage", message, "请把照出的那一篇单独放。")
            if floors:
                unread.append(Notice("floors_skipped", f"另有 {floors} 楼没有帖头，没有当作要猜的帖。"))
            for place, post in enumerate(parsed, 1):
                label = f"{given.label}（{place}）" if given.label and len(parsed) > 1 else given.label
                earlier, number = (
                    given.earlier or bool(round and post.round and post.round < round),
                    next(numbers),
                )
                try:
                    found.append(Exhibit(comparable(post), number, label, earlier, excluded, writer))
                except TextkitError as error:
                    skip(error, label, number)
        if not found:
            raise errors[0]
        return found, unread


def comparable(post: Post) -> Post:
    if not post.body.strip():
        raise TextkitError("empty", "帖子没有正文。", "请给出帖子的正文；标题和帖头不算。")
    if not HAN.search(post.body):
        raise TextkitError("not_chinese", "帖子的正文里没有汉字，无法比较文风。", "文风比对只适用于中文。")
    return post


def names_in(posts: Iterable[Post]) -> list[str]:
    """A name of one character is far more often just a word."""
    return [name for post in posts for name in (post.codename, post.target) if name and len(name) > 1]


def public_names(posts: Sequence[Post]) -> tuple[str, ...]:
    """By round and title, or by their opening words where those do not tell the posts apart."""
    rounds = [f"第 {post.round} 轮" if post.round else "" for post in posts]
    titles = [f"《{post.title}》" if post.title and post.title != "无题" else "" for post in posts]
    names = [round + title for round, title in zip(rounds, titles, strict=True)]
    return tuple(
        name if name and names.count(name) == 1 else f"{name}“{''.join(post.body.split())[:_OPENING]}…”一帖"
        for name, post in zip(names, posts, strict=True)
    )


def grouped(posts: Sequence[Exhibit], shared: Collection[str]) -> list[list[Exhibit]]:
    """A group for each codename, tonight's posts first. A post under none or a `shared` one is alone."""
    groups: dict[str | int, list[Exhibit]] = {}
    for each in sorted(posts, key=lambda each: each.earlier):
        key = codename_key(each.post.codename)
        groups.setdefault(key if key and key not in shared else each.number, []).append(each)
    return list(groups.values())


def codename_key(codename: str | None) -> str:
    return name_key(codename or "", "")


def shared_keys(shared: Iterable[str], posts: Sequence[Exhibit]) -> set[str]:
    in_use = {codename_key(each.post.codename): each.post.codename for each in posts if each.post.codename}
    names = checked_names(shared, "代写的代号")
    for name in names:
        if codename_key(name) not in in_use:
            hint = f"这些帖的代号是：{'、'.join(in_use.values())}。" if in_use else "这些帖都没有写代号。"
            raise TextkitError("unknown_codename", f"没有哪一帖的代号是“{name}”。", hint)
    return set(map(codename_key, names))


def with_reveals(
    posts: Sequence[Exhibit], revealed: Mapping[str, str], aliases: Collection[str], suffix: str | None
) -> tuple[list[Exhibit], dict[str, str]]:
    """The posts with their writers, and the holder of each codename named.

    A codename's earlier posts are its holder's. Tonight's may be a survivor's, if the holder has gone out.
    """
    writers, holders = dict[int, str](), dict[str, str]()
    for name, written in revealed.items():
        writer = required_player(written, aliases, suffix, "照出的")
        under = [each for each in posts if codename_key(each.post.codename) == codename_key(name) != ""]
        labelled = [each for each in posts if each.label == name]
        if not under and not labelled:
            hint = (
                f"这些帖是：{'、'.join(dict.fromkeys(each.post.codename or each.name for each in posts))}。"
            )
            raise TextkitError("unknown_codename", f"没有哪一帖的代号或名字是“{name}”。", hint)
        holders |= {name: writer} if under else {}
        writers |= (
            {each.number: writer for each in under if each.earlier} if under else {labelled[0].number: writer}
        )
    return [replace(each, writer=writers.get(each.number, each.writer)) for each in posts], holders
