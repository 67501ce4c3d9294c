"""Reading a player's name or a codename at a place in a header, with the help of the game's lists."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from textkit.referee.post import vocabulary as words
from textkit.referee.rules.load import customary_codenames
from textkit.text.names import AliasFinder, match_name, suffix_pattern

_LONGEST_NAME = 12
_NEXT_FIELD = words.pattern("帖杀|代号|被杀|题目|标题|正文|所[出写]|目标")
# 杀了某某 tells a story, and in 换一下 改贴某某 the name comes after the second verb.
_NO_NAME_YET = words.pattern("了|[改换](?:帖|[杀刺救成为])|帖杀|(?:决定|打算)(?:帖|[杀刺救])")
_AFTER_CODENAME = words.pattern(r"帖杀|刺杀|[杀刺救]|帖|被杀|目标|题目|标题|指认|还魂|第.轮")


@dataclass(frozen=True)
class FoundName:
    """`end` is past the suffix. `vouched`: it is on the roster or has the suffix, so it is no mere word."""

    text: str
    start: int
    end: int
    vouched: bool
    suffixed: bool = False


class KnownNames:
    """Each method takes a line as written and as folded, and gives names in the lists' own spelling.

    `loose` is for a second reading, of a post in which the first found no codename or no target. It knows
    the customary codenames, and takes a word for a name on slighter grounds.
    """

    def __init__(
        self, roster: Sequence[str], codenames: Sequence[str], suffix: str | None, *, loose: bool = False
    ) -> None:
        self.loose = loose
        self.players = AliasFinder(roster, suffix)
        customary = (
            [name for name in customary_codenames() if not match_name(name, roster, suffix)] if loose else []
        )
        self.codenames = AliasFinder(codenames or customary, "")
        self.knows_codenames = bool(codenames)
        self.suffix = suffix_pattern(suffix)
        self._suffixed = re.compile(rf"({words.NAME_CHARACTER}{{1,{_LONGEST_NAME}}}?){self.suffix.pattern}")
        self._spaced = re.compile(rf"((?:\w ){{1,5}}\w){self.suffix.pattern}")
        self._word = re.compile(rf"\w{words.NAME_CHARACTER}*")

    def listed_player(self, folded: str, start: int) -> FoundName | None:
        if not (hit := self.players.at(folded, start)):
            return None
        suffix = self.suffix.match(folded, hit[1].end)
        return FoundName(hit[0], start, suffix.end() if suffix else hit[1].end, True, bool(suffix))

    def player(self, text: str, folded: str, start: int, *, sure: bool) -> FoundName | None:
        """The player named after a verb or label. Unless `sure` that one follows, only a vouched name."""
        for _ in range(3):
            start = _past(words.BEFORE_NAME, folded, start)
            if self.players.at(folded, start) or not (lead := words.NAME_LEAD.match(folded, start)):
                break
            start = lead.end()
        listed = self.listed_player(folded, start)
        if listed and (listed.suffixed or words.NAME_JOINER.match(folded, listed.end)):
            return listed
        if not listed and _NO_NAME_YET.match(folded, start):
            return None
        if suffixed := self._suffixed.match(folded, start):
            return self._described(folded, suffixed) or FoundName(
                text[start : suffixed.end(1)], start, suffixed.end(), True, True
            )
        if spaced := self._spaced.match(folded, start):
            hit = self.players.at(spaced[1][::2], 0)
            is_listed = hit and hit[1].end == len(spaced[1][::2])
            name = hit[0] if hit and is_listed else text[start : spaced.end(1) : 2]
            return FoundName(name, start, spaced.end(), True, True)
        end = self._word_end(folded, start, _NEXT_FIELD)
        # One character more than a listed alias is another name, which must not be silently corrected.
        if listed and (end - listed.end != 1 or words.NAME_TAIL.match(folded[listed.end : end])):
            return listed
        if words.NOT_A_NAME.search(folded[start:end]):
            return None
        if sure and 0 < end - start <= (_LONGEST_NAME if folded[start:end].isascii() else 7):
            tail = end - start > 2 and folded[end - 1] in "吧了啦"
            return FoundName(text[start : end - tail], start, end, False)
        return None

    def codename(self, text: str, folded: str, start: int) -> FoundName | None:
        """The codename after its label, listed or not."""
        start = _past(words.BEFORE_NAME, folded, start)
        if (role := words.ROLE.match(folded, start)) and folded[role.end() :].strip():
            after_role = _past(words.BEFORE_NAME, folded, role.end())
            if self.codenames.at(folded, after_role) or not self._opens_field(text, folded, after_role):
                start = after_role
        if hit := self.codenames.at(folded, start):
            end = self._word_end(folded, hit[1].end - 1, _AFTER_CODENAME)
            if end - hit[1].end != 1 or words.FILLER.match(folded, hit[1].end):
                return FoundName(hit[0], start, hit[1].end, True)
        end = self._word_end(folded, start, _AFTER_CODENAME)
        is_name = 0 < end - start <= 8 and not words.NOT_A_NAME.search(folded[start:end])
        return FoundName(text[start:end], start, end, False) if is_name else None

    def _opens_field(self, text: str, folded: str, start: int) -> bool:
        if any(field.match(folded, start) for field in (_NEXT_FIELD, words.LIKELY_KILL, words.ROUND)):
            return True
        verb = words.KILL_VERB.match(folded, start) or words.RESCUE_VERB.match(folded, start)
        return bool(verb and self.player(text, folded, verb.end(), sure=False))

    def _described(self, folded: str, suffixed: re.Match[str]) -> FoundName | None:
        """A listed player after a few words about them, as in 可怜的某某FY."""
        for start in range(suffixed.start() + 2, suffixed.end(1)):
            name = self.listed_player(folded, start)
            if name and name.end == suffixed.end():
                return name
        return None

    def _word_end(self, folded: str, start: int, stop: re.Pattern[str]) -> int:
        if not (word := self._word.match(folded, start)):
            return start
        cut = stop.search(folded, start + 1, word.end())
        return cut.start() if cut else start + len(word[0].rstrip(".-'·•"))


def _past(pattern: re.Pattern[str], text: str, start: int) -> int:
    match = pattern.match(text, start)
    return match.end() if match else start
