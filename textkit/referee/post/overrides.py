"""What the referee says about a post in place of what would be read from it."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Self, TypedDict, Unpack, cast

from textkit.errors import TextkitError
from textkit.referee.rules.kinds import canonical_kind
from textkit.text.genre import GENRE_LABELS, Genre

_LAST_ROUND = 99
_LONGEST_VALUE = 200
_GENRES: dict[str, Genre] = {
    **{genre: genre for genre in GENRE_LABELS},
    **{label: genre for genre, label in GENRE_LABELS.items()},
    "散文": "prose",
    "小说": "prose",
    "新诗": "free_verse",
    "free-verse": "free_verse",
}
_TEXT_LABELS = {"codename": "代号", "target": "对象", "accused": "被指认者", "title": "标题"}


class OverrideArguments(TypedDict, total=False):
    """`Overrides` as keyword arguments. A kind or a genre may be spelt as people do: 报道贴, 散文."""

    kind: str | None
    round: int | None
    codename: str | None
    target: str | None
    accused: str | None
    title: str | None
    genre: str | None
    body_lines: tuple[int, int] | None


@dataclass(frozen=True, kw_only=True)
class Overrides:
    """None leaves a part to be read from the post; an empty codename, target or title says there is none.

    `body_lines` are the first and last line of the body, counted from 1 in `Document.text`.
    """

    kind: str | None = None
    round: int | None = None
    codename: str | None = None
    target: str | None = None
    accused: str | None = None
    title: str | None = None
    genre: Genre | None = None
    body_lines: tuple[int, int] | None = None

    def __post_init__(self) -> None:
        kind = checked_text(self.kind, "帖子的种类")
        checked = {
            "kind": canonical_kind(kind) if kind else None,
            "round": _checked_round(self.round),
            **{name: checked_text(getattr(self, name), label) for name, label in _TEXT_LABELS.items()},
            "genre": _checked_genre(self.genre),
            "body_lines": _checked_lines(self.body_lines),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)

    @classmethod
    def of(cls, **arguments: Unpack[OverrideArguments]) -> Self:
        """From keyword arguments, where the genre is any string. An unknown keyword is a TypeError."""
        return cls(**arguments)  # type: ignore[arg-type]

    def arguments(self) -> OverrideArguments:
        """Those that are set, to pass on as keywords."""
        values: Mapping[str, object] = {field.name: getattr(self, field.name) for field in fields(self)}
        return cast("OverrideArguments", {name: value for name, value in values.items() if value is not None})

    def picked_lines(self, text: str) -> range | None:
        """The numbers of the lines of `text` that are to be the body."""
        if self.body_lines is None:
            return None
        (first, last), total = self.body_lines, text.count("\n") + 1
        if last > total:
            hint = f"请给出起止两个行号，都在 1 到 {total} 之间，小的在前。"
            raise TextkitError("bad_body_lines", f"正文范围不对：全文只有 {total} 行。", hint)
        return range(first, last + 1)


def checked_text(value: object, what: str) -> str | None:
    if value is None:
        return None
    if not isinstance(value, str) or len(value) > _LONGEST_VALUE or not "".join(value.split()).isprintable():
        raise TextkitError(
            "bad_override", f"{what}应当是不超过 {_LONGEST_VALUE} 字的文字。", "请检查后重填。"
        )
    return " ".join(value.split())


def _checked_round(value: object) -> int | None:
    if value is None:
        return None
    if not isinstance(value, int) or isinstance(value, bool) or not 1 <= value <= _LAST_ROUND:
        raise TextkitError("bad_override", f"轮次应当是 1 到 {_LAST_ROUND} 的整数。", "例如第二轮写 2。")
    return value


def _checked_genre(value: object) -> Genre | None:
    written = checked_text(value, "体裁")
    if written and written.lower() not in _GENRES:
        choices = "、".join(f"{genre}（{label}）" for genre, label in GENRE_LABELS.items())
        raise TextkitError("unknown_genre", f"没有“{written}”这种体裁。", f"可用的有：{choices}。")
    return _GENRES[written.lower()] if written else None


def _checked_lines(value: object) -> tuple[int, int] | None:
    if value is None:
        return None
    hint = "请给出起止两个行号，从 1 数起，小的在前。"
    if not isinstance(value, tuple | list) or [type(number) for number in value] != [int, int]:
        raise TextkitError("bad_body_lines", "正文范围应当是两个行号。", hint)
    first, last = value
    if not 1 <= first <= last:
        raise TextkitError("bad_body_lines", "正文范围不对：起始行不能小于 1，也不能晚于结束行。", hint)
    return first, last


NO_OVERRIDES = Overrides()
