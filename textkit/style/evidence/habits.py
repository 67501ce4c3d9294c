"""The habits that may be quoted, and where a writer's texts show them."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from os.path import commonprefix
from typing import Literal, NamedTuple

from textkit.style.features.choices import FORM_CHOICES, WORD_CHOICES
from textkit.style.features.sample import is_traditional, simplified
from textkit.text.han import HAN_CLASS, han_count
from textkit.text.spans import Span

Form = Literal["word", "opener", "closer", "mark", "choice"]

_HAN = f"[{HAN_CLASS}]"
MARKS = {
    "分号": re.compile("[；;](?<![A-Za-z0-9].)"),
    "顿号": re.compile("、(?<!、、)(?!、)"),
    "括号": re.compile("[（(]"),
    "叹号": re.compile("[！!]+"),
    "省略号": re.compile(r"[…⋯]+|。{2,}|\.{3,}"),
    "破折号": re.compile("[—―]+"),
    "波浪号": re.compile(r"[～~]+(?!\d)"),
    "斜线": re.compile(f"[/／](?={_HAN})"),
}
# Inside a quotation a stop ends what was said, and the sentence may run on: “走吧。”他说。
_SENTENCE_START = re.compile(rf"(?:\A|[。！？!?\n])[^\S\n]*[“「‘]?(?={_HAN})")
_SENTENCE_END = re.compile(r"[。！？!?…～~\n]|\Z")
# A clause that opens a sentence by speaking of the speaking, as 说句良心话 does, cannot be a name or a topic.
_PET_PHRASE = re.compile(
    f"(?:[说讲][句起来到白实真]|[要话]说|不是我|不瞒|[依照要][我俺]|[我俺][跟和][你您]|[你您][别还猜]){_HAN}{{1,5}}(?=[，,])"
)
_OPTIONS = {
    label: (choice, place)
    for choice in (*WORD_CHOICES, *FORM_CHOICES)
    if choice.kind != "wording"
    for place, label in enumerate(choice.options)
}
# The first option of a choice is what schools teach, and nobody is known by it.
UNUSUAL_OPTIONS = tuple(label for label, (_, place) in _OPTIONS.items() if place)
SYNONYMS = {
    word: group
    for group in (
        re.findall("选用“(.+?)”", "".join(choice.options))
        for choice in WORD_CHOICES
        if choice.kind == "wording"
    )
    for word in group
}


class Habit(NamedTuple):
    """`text` is a word, the name of a mark, or the label of one way to write something."""

    form: Form
    text: str

    @property
    def kind(self) -> str:
        if self.form == "choice":
            return _OPTIONS[self.text][0].kind
        if self.form == "word":
            return "phrase" if len(self.text) > 2 else "function_word"
        return "punctuation" if self.form == "mark" else "sentence_edge"

    @property
    def label(self) -> str:
        word = "“{}”字" if len(self.text) == 1 else "说法“{}”" if self.kind == "phrase" else "用词“{}”"
        return {"word": word, "opener": "用“{}”起句", "closer": "用“{}”收句"}.get(self.form, "{}").format(
            self.text
        )

    @property
    def short_label(self) -> str:
        """What sets it apart from its alternatives."""
        if self.form != "choice":
            return f"“{self.text}”"
        shared = commonprefix(_OPTIONS[self.text][0].options).removesuffix("“")  # noqa: RUF071 (not paths)
        return re.sub("（如.*", "", self.text.removeprefix(shared))

    def alternatives(self) -> list["Habit"]:
        """Other ways to write the same thing."""
        if self.form == "choice":
            return [Habit("choice", other) for other in _OPTIONS[self.text][0].options if other != self.text]
        synonyms = SYNONYMS.get(self.text, ()) if self.form == "word" else ()
        return [
            Habit("word", other) for other in synonyms if self.text not in other and other not in self.text
        ]


class Writing:
    """One writer's texts, or the posts of one hand. A word is counted as a search for it would count it."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.typed = "\n".join(texts)
        self.texts = texts
        self._starts = [0, *accumulate(len(text) + 1 for text in texts)][:-1]
        self._places: dict[Habit, list[Span]] = {}
        self._options: dict[re.Pattern[str], list[re.Match[str]]] = {}

    @cached_property
    def folded(self) -> str:
        return "\n".join(map(simplified, self.texts))

    @cached_property
    def sizes(self) -> list[int]:
        """In Han characters, for each text."""
        return list(map(han_count, self.texts))

    @cached_property
    def han(self) -> int:
        return sum(self.sizes)

    def text_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1

    def may_repeat(self, habit: Habit) -> bool:
        """A quick test, which lets most of a table be passed over."""
        return habit.form in ("mark", "choice") or self.folded.count(habit.text) > 1

    def pet_phrases(self) -> list[Habit]:
        found = (m[0] for m in _PET_PHRASE.finditer(self.folded) if m.start() in self._sentence_starts)
        return [Habit("word", phrase) for phrase in dict.fromkeys(found)]

    def count(self, habit: Habit) -> int:
        return self.folded.count(habit.text) if habit.form == "word" else len(self.places(habit))

    def by_text(self, habit: Habit) -> Counter[int]:
        return Counter(self.text_at(span.start) for span in self.places(habit))

    def places(self, habit: Habit) -> list[Span]:
        if habit not in self._places:
            self._places[habit] = list(self._search(habit))
        return self._places[habit]

    def _search(self, habit: Habit) -> Iterator[Span]:
        if habit.form == "mark":
            yield from (Span(*match.span()) for match in MARKS[habit.text].finditer(self.folded))
        elif habit.form == "choice":
            choice, place = _OPTIONS[habit.text]
            if choice.pattern not in self._options:
                text = self._as_keyed if choice.kind == "mark_form" else self.folded
                self._options[choice.pattern] = list(choice.pattern.finditer(text))
            yield from (Span(*m.span()) for m in self._options[choice.pattern] if m.lastindex == place + 1)
        elif habit.form == "word":
            end = 0
            while (start := self.folded.find(habit.text, end)) >= 0:
                yield Span(start, end := start + len(habit.text))
        elif habit.form == "opener":
            yield from (s for s in self.places(Habit("word", habit.text)) if s.start in self._sentence_starts)
        else:
            yield from (
                s for s in self.places(Habit("word", habit.text)) if _SENTENCE_END.match(self.folded, s.end)
            )

    @cached_property
    def _sentence_starts(self) -> set[int]:
        return {match.end() for match in _SENTENCE_START.finditer(self.folded)}

    @cached_property
    def _as_keyed(self) -> str:
        """A switch of script brings other marks with it, so those of a traditional text show no habit."""
        return "\n".join("\0" * len(text) if is_traditional(text) else text for text in self.texts)
