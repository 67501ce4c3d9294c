"""What the referee says in place of a guess, checked."""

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


def checked_text(value: object, what: str) -> str | None:
    if value is None:
        return None
    if not isinstance(value, str) or len(value) > _LONGEST_VALUE or not "".join(value.split()).isprintable():
        raise TextkitError(
            "bad_override", f"{what}应当是不超过 {_LONGEST_VALUE} 字的文字。", "请检查后重填。"
        )
    return " ".join(value.split())


def checked_kind(value: object) -> str | None:
    written = checked_text(value, "帖子的种类")
    return canonical_kind(written) if written else None


def checked_round(value: object) -> int | None:
    if value is None:
        return None
    if not isinstance(value, int) or isinstance(value, bool) or not 1 <= value <= _LAST_ROUND:
        raise TextkitError("bad_override", f"轮次应当是 1 到 {_LAST_ROUND} 的整数。", "例如第二轮写 2。")
    return value


def checked_genre(value: object) -> Genre | None:
    written = checked_text(value, "体裁")
    if written and written.lower() not in _GENRES:
        choices = "、".join(f"{genre}（{label}）" for genre, label in GENRE_LABELS.items())
        raise TextkitError("unknown_genre", f"没有“{written}”这种体裁。", f"可用的有：{choices}。")
    return _GENRES[written.lower()] if written else None


def checked_lines(value: object, text: str) -> range | None:
    """The numbers of the lines that the referee picked as the body."""
    if value is None:
        return None
    total = text.count("\n") + 1
    hint = f"请给出起止两个行号，都在 1 到 {total} 之间，小的在前。"
    if not isinstance(value, tuple | list) or [type(number) for number in value] != [int, int]:
        raise TextkitError("bad_body_lines", "正文范围应当是两个行号。", hint)
    first, last = value
    if not 1 <= first <= last <= total:
        raise TextkitError(
            "bad_body_lines", f"正文范围不对：全文只有 {total} 行，起始行也不能晚于结束行。", hint
        )
    return range(first, last + 1)
