"""The names that follow 票：, up to where the talk begins."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from textkit.text.fold import fold_name
from textkit.text.names import AliasFinder, near_name

# Patterns here read text that has been through `fold_name`, so their punctuation is half-width.
_FILLER = re.compile(r"\d[.、)]|[①-⒛❶-➓㈠-㈩]|(?:另外?|还有|再|第二)一?票[给投是]?|还有|以及|[和与及]|[\W_]")
_LEAD_IN = re.compile(r"那?(?:还是|仍是|就是?|[给把将由从])")
_ASIDE = re.compile(r"\([^()]{0,200}\)")
_TAIL = re.compile(r"(?:[各一两二12]{1,2}票|[吧了啦呀啊哦呗哈]{1,2})(?![^\W_])")
_WORD = re.compile(r"[^\W_]{1,30}")
_LETTERS = re.compile(r"[a-z]{1,2}(?![a-z\d(])")
_SWAP = re.compile(r"[ ,]{0,4}(?:[改换][为成投]|[-=]{0,4}>|→)")
_VERBS = frozenset("代替帮托跟信保")
_CLAUSE_MARKS = frozenset(",;.。!?…")
_SENTENCE_END = re.compile(r"[。!?]\W*$")


@dataclass(frozen=True)
class WrittenName:
    """`alias` is the player whom `written` names exactly, if any. `runs_on`: it may open a remark."""

    written: str
    alias: str | None
    suffixed: bool
    runs_on: bool = False


@dataclass(frozen=True)
class NameList:
    """`dropped` are the names before a 改为. `rest` is what follows the list, folded."""

    names: tuple[WrittenName, ...]
    dropped: tuple[WrittenName, ...]
    rest: str

    @property
    def is_all(self) -> bool:
        """Whether the text was names and nothing else."""
        return bool(self.names) and not self.rest and all(name.alias or name.suffixed for name in self.names)


class NameReader:
    def __init__(self, players: Sequence[str], suffix: str) -> None:
        self._players = players
        self._suffix = suffix
        self.finder = AliasFinder([player + suffix for player in players], suffix)
        self.folded_suffix = fold_name(suffix)
        ending = re.escape(self.folded_suffix)
        self._ending = re.compile(rf"[ _]?{ending}" if suffix else "(?!)")
        self._suffixed_word = re.compile(rf"[^\W_]{{1,30}}? ?{ending}" if suffix else "(?!)")

    def read(self, text: str, *, below: bool = False) -> NameList:
        """What directly follows 票： is meant as a name. On a line `below` it, even the first may be talk."""
        folded = fold_name(text)
        names: list[WrittenName] = []
        dropped: list[WrittenName] = []
        position, new_clause = self._after_lead_in(folded), False
        new_sentence: tuple[int, int] | None = None
        while position < len(text):
            first = not names and not below
            if found := self._name_at(folded, position, first=first, new_clause=new_clause):
                alias, suffixed, end = found
                runs_on = bool(names) and not self._ends_at(folded, end)
                if names and _SENTENCE_END.search(folded, max(position - 4, 0), position):
                    new_sentence = len(names), position
                names.append(WrittenName(text[position:end], alias, suffixed, runs_on))
                position, new_clause = end, False
                if swap := _SWAP.match(folded, end):
                    names, dropped, position = [], dropped + names, swap.end()
                elif tail := _TAIL.match(folded, end):
                    position = tail.end()
            elif filler := self._filler_at(folded, position, first=not names):
                new_clause = new_clause or filler[0] in _CLAUSE_MARKS
                position = filler.end()
            else:
                break
        if new_sentence and position < len(text) and not dropped:
            # In 票：甲FY。乙FY，你小心 the second name is being spoken to.
            names, position = names[: new_sentence[0]], new_sentence[1]
        return NameList(tuple(names), tuple(dropped), folded[position:])

    def _after_lead_in(self, folded: str) -> int:
        words = _LEAD_IN.match(folded)
        if words and self.finder.at(folded, words.end()) and not self.finder.at(folded, 0):
            return words.end()
        return 0

    def _filler_at(self, folded: str, start: int, *, first: bool) -> re.Match[str] | None:
        aside = _ASIDE.match(folded, start)
        if aside and not first and not self._is_name(aside[0][1:-1]):
            return aside
        return _FILLER.match(folded, start)

    def _is_name(self, folded: str) -> bool:
        found = self._name_at(folded, 0, first=False, new_clause=False)
        return found is not None and found[2] == len(folded)

    def _name_at(
        self, folded: str, start: int, *, first: bool, new_clause: bool
    ) -> tuple[str | None, bool, int] | None:
        """The player named, whether the suffix is there, and where the name ends."""
        if hit := self.finder.at(folded, start):
            alias, end = hit[0], hit[1].end
            if ending := self._ending.match(folded, end):
                if (extra := _LETTERS.match(folded, ending.end())) and not self.finder.at(
                    folded, ending.end()
                ):
                    return None, True, extra.end()
                # In 票：甲FY，乙FY先放一放 the second name opens a remark.
                remark = new_clause and not first and not self._ends_at(folded, ending.end())
                return None if remark else (alias, True, ending.end())
            if self._ends_at(folded, end):
                return alias, False, end
        filler = _FILLER.match(folded, start)
        if filler and not (first and filler[0].isalpha()):
            return None
        return self._wrong_name_at(folded, start, first=first)

    def _wrong_name_at(self, folded: str, start: int, *, first: bool) -> tuple[None, bool, int] | None:
        if word := self._suffixed_word.match(folded, start):
            # 小心乙FY is talk about a player, not a misspelling of one.
            named = self.finder.find(word[0])
            talk = any(span.start > 1 or word[0][0] in _VERBS for _, span in named)
            if first or (self._ends_at(folded, word.end()) and not talk):
                return None, True, word.end()
        elif (word := _WORD.match(folded, start)) and (
            first or (not self.finder.find(word[0]) and near_name(word[0], self._players, self._suffix))
        ):
            return None, False, word.end()
        return None

    def _ends_at(self, folded: str, end: int) -> bool:
        return end == len(folded) or bool(
            _FILLER.match(folded, end)
            or _TAIL.match(folded, end)
            or _SWAP.match(folded, end)
            or self.finder.at(folded, end)
        )
