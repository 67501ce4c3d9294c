"""Posts as they arrived, grouped into the hands that wrote them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from textkit.errors import TextkitError
from textkit.ingest.document import Document
from textkit.referee.post.parser import parse_post
from textkit.referee.post.results import Post
from textkit.referee.rules.kinds import SECTION_OF
from textkit.referee.rules.schema import RuleSet
from textkit.style.results import Notice
from textkit.text.han import HAN
from textkit.text.names import checked_names, match_name, name_key, near_name

_ATTACKS = ("kill", "lone_kill", "head_kill")
# A 剑帖 is an ally's, and the other roles' posts cannot be answered.
_ANSWERABLE = (None, "杀帖", "刺帖", "孤杀帖", "杀头帖")
_OPENING = 6


@dataclass(frozen=True)
class UnsignedPost:
    """A post to guess at. `codename` replaces the one in its header; an empty one says there is none.

    An `earlier` post lends its evidence to its codename, and cannot be answered by the 孤侠.
    `exclude` are players who cannot have written this one.
    """

    text: Document | str
    codename: str | None = None
    label: str | None = None
    earlier: bool = False
    exclude: tuple[str, ...] = ()


@dataclass(frozen=True)
class Exhibit:
    """A post whose parts have been found. `number` is its place among those of one guess, from 1."""

    post: Post
    number: int
    label: str | None = None
    earlier: bool = False
    exclude: tuple[str, ...] = ()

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

    def parse(self, text: Document | str, codename: str | None = None) -> Post:
        return parse_post(
            text,
            rules=self.rules,
            roster=self.roster,
            codenames=self.codenames,
            codename=codename,
            suffix=self.suffix,
        )

    def exhibits(self, posts: Sequence[UnsignedPost]) -> tuple[list[Exhibit], list[Notice]]:
        """Those that can be compared, and a notice for each of the rest: one bad post stops no other."""
        found, errors, skipped = [], [], []
        for number, given in enumerate(posts, 1):
            try:
                post = comparable(self.parse(given.text, given.codename))
            except TextkitError as error:
                about = f"{given.label}：" if given.label else ""
                errors.append(TextkitError(error.code, about + error.message, error.hint))
                called = given.label or f"第 {number} 帖"
                skipped.append(Notice("post_skipped", f"没有猜“{called}”：{error.message}"))
            else:
                excluded = checked_names(given.exclude, "要排除的马甲")
                found.append(Exhibit(post, number, given.label, given.earlier, excluded))
        if not found:
            raise errors[0]
        return found, skipped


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


def player_named(written: str, aliases: Collection[str], suffix: str | None = None) -> str | None:
    """The alias as the known texts spell it."""
    if written in aliases:
        return written
    bare = match_name(written, aliases, suffix)
    return next((alias for alias in aliases if bare and match_name(alias, aliases, suffix) == bare), None)


def players_named(names: Iterable[str], aliases: Collection[str], suffix: str | None = None) -> set[str]:
    found = set()
    for name in checked_names(names, "要排除的马甲"):
        if (alias := player_named(name, aliases, suffix)) is None:
            hint = f"是不是“{near}”？" if (near := near_name(name, aliases, suffix)) else "请核对马甲的写法。"
            raise TextkitError("unknown_player", f"要排除的“{name}”不在玩家之中。", hint)
        found.add(alias)
    return found
