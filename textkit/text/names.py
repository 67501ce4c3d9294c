"""Whether two names are one person, the roster's spelling of a written name, and mentions in a text.

Wherever a function takes `suffix`, None stands for the usual one and "" for names that have none, such as
codenames and real accounts.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from textkit.errors import TextkitError
from textkit.text.fold import fold_name
from textkit.text.han import INVISIBLE
from textkit.text.spans import Span, Traced

DEFAULT_SUFFIX = "FY"
_JOINERS = "._-·"
# A ruling goes through the whole roster dozens of times.
_remembered = lru_cache(maxsize=2048)


def checked_names(names: Iterable[str], what: str) -> tuple[str, ...]:
    """A caller's list of names, without blanks. `what` names the list in the error."""
    listed = tuple(names) if isinstance(names, Iterable) and not isinstance(names, str | bytes) else None
    if listed is None or not all(isinstance(name, str) for name in listed):
        raise TextkitError("bad_names", f"{what}应当是一组名字。", "请用列表给出，每一项是一个名字。")
    return tuple(name.strip() for name in listed if name.strip())


def has_suffix(name: str, suffix: str | None = None) -> bool:
    """A name that is only the suffix has none."""
    name, ending = _tidy(name), _ending(suffix)
    return bool(ending) and len(name) > len(ending) and fold_name(name).endswith(ending)


def strip_suffix(name: str, suffix: str | None = None) -> str:
    name = _tidy(name)
    return name[: -len(_ending(suffix))].rstrip() if has_suffix(name, suffix) else name


@_remembered
def name_key(name: str, suffix: str | None = None) -> str:
    """The same for every spelling of one person: blind to script, width, case, spaces and the suffix.

    The suffix goes as often as it is there, so that Buffy and BuffyFY have one key. Never show a key.
    """
    key, ending = _key(_tidy(name)), _key(_ending(suffix))
    while ending:
        bare = key.rstrip(_JOINERS).removesuffix(f"({ending})").removesuffix(ending)
        if bare in ("", key):
            break
        key = bare
    return key


def same_person(one: str | None, other: str | None, suffix: str | None = None) -> bool:
    """An unknown or blank name is nobody, and so not the same as another."""
    key = name_key(one or "", suffix)
    return bool(key) and key == name_key(other or "", suffix)


@_remembered
def bare_alias(name: str, suffix: str | None = None) -> str:
    """A name to show or store, without the suffix. A word that merely ends in those letters (Buffy) stays."""
    ending = _tidy(name)[-len(_ending(suffix)) - 1 :]
    is_word = ending.isascii() and ending.isalpha() and ending.islower() and not (suffix or "").islower()
    return _tidy(name) if is_word else strip_suffix(name, suffix)


def suffix_pattern(suffix: str | None = None) -> re.Pattern[str]:
    """Finds the suffix, however it is joined to a name, in text that has been through `fold_name`."""
    ending = re.escape(_ending(suffix)) or "(?!)"
    return re.compile(rf"[ {re.escape(_JOINERS)}]?(?:\({ending}\)|{ending}(?![a-z]))")


def match_name(written: str, roster: Iterable[str], suffix: str | None = None) -> str | None:
    """The roster's spelling without the suffix; None unless the name is exactly one player's."""
    aliases = list(dict.fromkeys(bare_alias(name, suffix) for name in roster))
    bare = strip_suffix(written, suffix)
    if bare in aliases:
        return bare
    # The closer spelling goes first, so that a roster may hold both Buf and Buffy.
    for key in (_key(bare), _key(_tidy(written))):
        if matches := [alias for alias in aliases if _key(alias) == key]:
            return matches[0] if len(matches) == 1 else None
    key = name_key(written, suffix)
    matches = [alias for alias in aliases if name_key(alias, suffix) == key]
    return matches[0] if len(matches) == 1 else None


def near_name(written: str, roster: Iterable[str], suffix: str | None = None) -> str | None:
    """The one alias that a wrong name most resembles. It is a suggestion, never a correction."""
    from rapidfuzz.distance import OSA

    key = _key(strip_suffix(written, suffix))
    aliases = dict.fromkeys(bare_alias(name, suffix) for name in roster)
    scored = sorted((OSA.normalized_distance(key, _key(alias)), alias) for alias in aliases)
    if not scored or scored[0][0] > 0.5 or (len(scored) > 1 and scored[1][0] == scored[0][0]):
        return None
    return scored[0][1]


def find_aliases(text: str, roster: Iterable[str], suffix: str | None = None) -> list[tuple[str, Span]]:
    """Each mention in order, without the suffix. The longest alias wins, and `Al` is not found in `Alice`."""
    visible = Traced.of(text).sub(INVISIBLE, "")
    found = AliasFinder(roster, suffix).find(fold_name(visible.text))
    return [(alias, visible.original(span.start, span.end)) for alias, span in found]


class AliasFinder:
    """Finds a fixed set of names in texts that have been through `fold_name`."""

    def __init__(self, roster: Iterable[str], suffix: str | None = None) -> None:
        self._ending = _ending(suffix)
        self._aliases: dict[str, str] = {}
        lengths: dict[str, set[int]] = {}
        for name in roster:
            alias = bare_alias(name, suffix)
            if folded := fold_name(alias):
                self._aliases.setdefault(folded, alias)
                lengths.setdefault(folded[0], set()).add(len(folded))
        self._lengths = {first: sorted(sizes, reverse=True) for first, sizes in lengths.items()}

    def at(self, folded: str, start: int) -> tuple[str, Span] | None:
        """The longest name that begins at `start`."""
        for length in self._lengths.get(folded[start : start + 1], ()):
            end = start + length
            alias = self._aliases.get(folded[start:end]) if end <= len(folded) else None
            suffixed = bool(self._ending) and folded.startswith(self._ending, end)
            if alias and not _inside_word(folded, start) and (suffixed or not _inside_word(folded, end)):
                return alias, Span(start, end)
        return None

    def find(self, folded: str) -> list[tuple[str, Span]]:
        found: list[tuple[str, Span]] = []
        done = 0
        for start, character in enumerate(folded):
            if start >= done and character in self._lengths and (hit := self.at(folded, start)):
                found.append(hit)
                done = hit[1].end
        return found


def _inside_word(text: str, edge: int) -> bool:
    pair = text[max(edge - 1, 0) : edge + 1]
    return len(pair) == 2 and pair.isascii() and (pair.isalpha() or pair.isdigit())


def _tidy(name: str) -> str:
    return INVISIBLE.sub("", name).strip()


@_remembered
def _key(name: str) -> str:
    return "".join(fold_name(name).split())


@_remembered
def _ending(suffix: str | None) -> str:
    return fold_name(_tidy(DEFAULT_SUFFIX if suffix is None else suffix))
