"""What stands behind a place of an induced form: how many poems keep it, and a classical line that does.

Each table is opened when it is first needed, so a poem without a fault never loads the examples.
"""

from bisect import bisect_right
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from textkit.prosody.ci.cipu import TABLES
from textkit.prosody.ci.forms import FIRM, Form


@cache
def _rows_by_tune(name: str) -> dict[str, str]:
    rows = (TABLES / name).read_text(encoding="utf-8").splitlines()[1:]
    return dict(row.split("\t", 1) for row in rows)


def _counts(word: str) -> tuple[int, int]:
    """Written as the poems that agree, and after a slash all those counted if they are more."""
    agreeing, _, total = word.partition("/")
    return int(agreeing), int(total or agreeing)


class Place(NamedTuple):
    """`wanted` is the form's tones with the variant lines chosen. A referee's form has nothing to show."""

    form: Form
    wanted: str
    at: int

    @property
    def tone(self) -> str:
        return self.wanted[self.at].translate(FIRM)

    def _line(self) -> tuple[int, int]:
        """Where the line starts, and its number among the form's lines, which the variants follow."""
        form = self.form
        variants = form.variants if self.wanted != form.tones else ()
        for number, (start, tones, _) in enumerate(variants, len(form.ends)):
            if start <= self.at < start + len(tones) and self.wanted.startswith(tones, start):
                return start, number
        number = bisect_right(form.ends, self.at)
        return form.ends[number - 1] if number else 0, number

    def _entry(self, table: str, number: int) -> str:
        """A tune's row has its distinct entries, then for each form the entry of each line."""
        entries, *forms = _rows_by_tune(table)[self.form.tune].split("\t")
        return entries.split("|")[int(forms[self.form.number].split()[number])]

    def _count(self, field: int, what: str) -> str:
        if not self.form.samples:
            return ""
        start, number = self._line()
        words = self._entry("counts.tsv", number).split(";")[field].split(",")
        word = words[self.at - start] if self.at - start < len(words) else ""
        if not word:
            return ""
        agreeing, total = _counts(word)
        return f"同调 {total} 首中 {agreeing} 首此处{what}。"

    def tone_count(self) -> str:
        return self._count(0, f"用{self.tone}")

    def rhyme_count(self) -> str:
        return self._count(1, "押韵")

    def repeat_count(self) -> str:
        return self._count(2, "叠韵")

    def length_count(self) -> str:
        return f"此体有 {self.form.samples} 首。" if self.form.samples else ""

    def precedent(self) -> str:
        return self.with_example(str, whole_line=True)

    def with_example(self, count: Callable[[], str], *, whole_line: bool = False) -> str:
        if not self.form.samples:
            return ""
        start, number = self._line()
        author, _, line = self._entry("examples.tsv", number).partition(":")
        if not line:
            return count()
        there = "" if whole_line else f"，此处是“{line[self.at - start]}”"
        return f"{count()}{author}这一句作「{line}」{there}。"
