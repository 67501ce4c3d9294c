"""From a name as the player typed it to the alias as the known texts spell it."""

from collections.abc import Collection, Iterable, Mapping

from textkit.errors import TextkitError
from textkit.text.names import match_name, near_name


def player_named(written: str, aliases: Collection[str], suffix: str | None = None) -> str | None:
    if written in aliases:
        return written
    bare = match_name(written, aliases, suffix)
    return next((alias for alias in aliases if bare and match_name(alias, aliases, suffix) == bare), None)


def required_player(name: str, aliases: Collection[str], suffix: str | None, role: str) -> str:
    if (alias := player_named(name, aliases, suffix)) is None:
        hint = f"是不是“{near}”？" if (near := near_name(name, aliases, suffix)) else "请核对马甲的写法。"
        raise TextkitError("unknown_player", f"{role}“{name}”不在玩家之中。", hint)
    return alias


def players_named(
    names: Iterable[str], aliases: Collection[str], suffix: str | None = None, role: str = "要排除的"
) -> set[str]:
    return {required_player(name, aliases, suffix, role) for name in names}


def checked_pairs(pairs: Mapping[str, str] | None, what: str) -> dict[str, str]:
    given = {} if pairs is None else pairs
    if not isinstance(given, Mapping) or not all(
        isinstance(each, str) for pair in given.items() for each in pair
    ):
        raise TextkitError("bad_type", f"{what}应当是名字对名字的对照表。", "请传入字典。")
    return {key.strip(): value.strip() for key, value in given.items()}
