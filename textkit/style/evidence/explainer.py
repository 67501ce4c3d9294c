"""The habits that a hand shares with a suspect, and those that part them.

A clue has to survive a reply on the forum, so it is no topic word, it rests on no single use, and the
suspect shows it in more than one text.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from textkit.style.evidence.habits import Habit, Writing
from textkit.style.evidence.norms import PET_PHRASE, Norm, Tally, norms
from textkit.style.evidence.quotations import quotation
from textkit.style.results import Clue, Evidence, Example, Pattern, Share, Track
from textkit.text.han import HAN_CLASS
from textkit.text.spans import Span

_MOST_SUPPORTING, _MOST_OPPOSING = 6, 4
# Once may be an accident. So may twice in one breath, as in “啊啊”.
_HABITUAL, _APART = 2, 12
# One who has written little but a check-in post cannot show a habit in two texts.
_ONE_TEXT_SHARE = 0.75
# In multiples of the usual rate: what each side shows of a shared habit, and what their writer should again.
_OFTEN, _EXPECTED_AGAIN = 2.0, 2.5
# In log-odds. To go without a habit tells less than to have one.
_LEAST_FOR, _LEAST_AGAINST = 0.5, 1.5
# A habit is missed where it should have come this many times.
_MISSED = 3.0
# The usual rate counts for this many Han characters beside the other players' own.
_TABLE_HAN = 3000
_FEW = 0.35
_FRESH_SHARE = 0.75

_LAYOUTS = {
    "段首用全角空格缩进": re.compile(r"^\u3000+\S", re.M),
    "段首用半角空格或制表符缩进": re.compile(r"^(?:[ \xa0]{2,}|\t+)\S", re.M),
    "段与段之间空行": re.compile(r"\n[^\S\n]*\n(?=\s*\S)"),
    "标点后面加空格": re.compile(rf"[，。！？,.!?] [{HAN_CLASS}]"),
}
_FAMILIES = {
    "grammar": ("虚词和说法", ("function_word", "phrase", "sentence_edge")),
    "punctuation": ("标点", ("punctuation",)),
    "choices": ("写法的取舍", ("de", "spelling", "mark_form")),
}


@dataclass(frozen=True)
class _Finding:
    habit: Habit
    pattern: Pattern
    weight: float
    usual_rate: float


class Explainer:
    """For any number of hands and suspects among the same players. Texts come cleaned."""

    def __init__(self, known: Mapping[str, Sequence[str]], track: Track) -> None:
        self._known = {alias: Writing(texts) for alias, texts in known.items()}
        self._track: Track = track
        self._habits: dict[str, list[Habit]] = {}
        self._counts: dict[Habit | str, dict[str, int]] = {}

    def explain(self, posts: Sequence[str], weights: Mapping[str, float]) -> list[Evidence]:
        """A case for each suspect in `weights`, which has their log-odds against the average player."""
        post = Writing(posts)
        repeated = [habit for habit in self._possible(post) if _repeats(post, habit)]
        return [self._case(post, repeated, alias, weight) for alias, weight in weights.items()]

    def _possible(self, writing: Writing) -> Iterator[Habit]:
        table = norms(self._track)
        return filter(writing.may_repeat, [*table, *(h for h in writing.pet_phrases() if h not in table)])

    def _norm(self, habit: Habit) -> Norm:
        return norms(self._track).get(habit, PET_PHRASE)

    def _case(self, post: Writing, repeated: list[Habit], alias: str, weight: float) -> Evidence:
        known, habits = self._known[alias], self._habits_of(alias)
        shared = (self._shared(habit, post, alias) for habit in repeated if habit in habits)
        one_sided = [
            *(self._one_sided(habit, post, alias) for habit in repeated if not known.count(habit)),
            *(self._one_sided(habit, post, alias) for habit in habits if not post.count(habit)),
        ]
        supporting, opposing = (
            tuple(self._clue(each, post, alias) for each in _distinct(findings, post, known)[:most])
            for findings, most in ((shared, _MOST_SUPPORTING), (one_sided, _MOST_OPPOSING))
        )
        return Evidence(
            author=alias,
            known_han=known.han,
            weight=weight,
            shares=tuple(_shares((*supporting, *opposing), weight)),
            supporting=supporting,
            opposing=opposing,
            layout=tuple(self._layout(post, alias)),
            _post=post.typed,
        )

    def _habits_of(self, alias: str) -> list[Habit]:
        if alias not in self._habits:
            known = self._known[alias]
            self._habits[alias] = [habit for habit in self._possible(known) if _recurs(known, habit)]
        return self._habits[alias]

    def _shared(self, habit: Habit, post: Writing, alias: str) -> _Finding | None:
        ours, theirs = _tally(post, habit), _tally(self._known[alias], habit)

        def stands_out(norm: Norm) -> bool:
            often = min(ours.rate, theirs.rate) >= _OFTEN * norm.rate
            return often and norm.own_rate(ours, theirs) >= _EXPECTED_AGAIN * norm.rate

        # The table is asked first, since counting in every player's text is the dear part.
        norm = self._norm(habit)
        if not stands_out(norm):
            return None
        # What is common on this forum is no habit of one member, however rare elsewhere.
        norm = norm._replace(rate=max(norm.rate, self._rate_here(habit, alias)))
        if not stands_out(norm) or (weight := norm.weight(ours, theirs)) < _LEAST_FOR:
            return None
        is_rare = self._others_with(habit, alias) <= _FEW * (len(self._known) - 1)
        return _Finding(habit, "shared" if is_rare else "both_often", weight, norm.rate)

    def _one_sided(self, habit: Habit, post: Writing, alias: str) -> _Finding | None:
        ours, theirs, norm = _tally(post, habit), _tally(self._known[alias], habit), self._norm(habit)
        user, other = (ours, theirs) if ours.times else (theirs, ours)
        weight = norm.weight(ours, theirs)
        is_missed = norm.own_rate(user) * other.han / 1000 >= _MISSED and weight <= -_LEAST_AGAINST
        # One who spells it another way has had the chance, however short their text.
        is_contradicted = habit.form == "choice" and ours.times and _instead(habit, self._known[alias])
        if weight >= 0 or not (is_missed or is_contradicted):
            return None
        return _Finding(habit, "post_more" if ours.times else "known_more", weight, norm.rate)

    def _in_known(self, habit: Habit | str) -> dict[str, int]:
        """A string names a way of laying text out."""
        if habit not in self._counts:
            self._counts[habit] = {
                alias: len(_LAYOUTS[habit].findall(own.typed)) if isinstance(habit, str) else own.count(habit)
                for alias, own in self._known.items()
            }
        return self._counts[habit]

    def _others_with(self, habit: Habit | str, alias: str) -> int:
        return sum(count > 0 for other, count in self._in_known(habit).items() if other != alias)

    def _rate_here(self, habit: Habit, alias: str) -> float:
        times = sum(count for other, count in self._in_known(habit).items() if other != alias)
        han = sum(own.han for other, own in self._known.items() if other != alias)
        return (1000 * times + self._norm(habit).rate * _TABLE_HAN) / (han + _TABLE_HAN)

    def _counted(self, habit: Habit | str, ours: Tally, alias: str, pattern: Pattern) -> Clue:
        theirs = Tally(self._in_known(habit)[alias], self._known[alias].han)
        kind, label = ("layout", habit) if isinstance(habit, str) else (habit.kind, habit.label)
        return Clue(
            kind=kind,
            label=label,
            weight=0.0,
            pattern=pattern,
            post_count=ours.times,
            known_count=theirs.times,
            post_rate=ours.rate,
            known_rate=theirs.rate,
            others=self._others_with(habit, alias),
            compared=len(self._known) - 1,
            usual_rate=0.0,
        )

    def _clue(self, finding: _Finding, post: Writing, alias: str) -> Clue:
        habit, known = finding.habit, self._known[alias]
        instead = _instead(habit, known) if finding.pattern == "post_more" else None
        by_post = post.by_text(habit)
        return replace(
            self._counted(habit, _tally(post, habit), alias, finding.pattern),
            weight=finding.weight,
            usual_rate=finding.usual_rate,
            post_counts=tuple(by_post[place] for place in range(len(post.sizes))),
            known_texts=len(known.by_text(habit)),
            post_example=_example(post, habit, numbered=True),
            known_example=_example(known, instead or habit),
            instead=instead.short_label if instead else None,
            instead_count=known.count(instead) if instead else 0,
            _places=tuple(post.places(habit)),
        )

    def _layout(self, post: Writing, alias: str) -> Iterator[Clue]:
        """Reported and never weighed, since a referee's repost changes indents and blank lines."""
        for label, form in _LAYOUTS.items():
            by_post = tuple(len(form.findall(text)) for text in post.texts)
            ours, theirs = Tally(sum(by_post), post.han), self._in_known(label)[alias]
            is_universal = theirs and self._others_with(label, alias) == len(self._known) - 1 > 0
            if max(ours.times, theirs) >= _HABITUAL and not is_universal:
                pattern: Pattern = "known_more" if not ours.times else "shared" if theirs else "post_more"
                yield replace(self._counted(label, ours, alias, pattern), post_counts=by_post)


def _tally(writing: Writing, habit: Habit) -> Tally:
    return Tally(writing.count(habit), writing.han)


def _repeats(writing: Writing, habit: Habit) -> bool:
    places = writing.places(habit)
    if len(places) < _HABITUAL:
        return False
    first, last = places[0].start, places[-1].start
    return last - first >= _APART or writing.text_at(first) != writing.text_at(last)


def _recurs(known: Writing, habit: Habit) -> bool:
    if not _repeats(known, habit):
        return False
    return len(known.by_text(habit)) > 1 or max(known.sizes) >= _ONE_TEXT_SHARE * known.han


def _instead(habit: Habit, known: Writing) -> Habit | None:
    return max((each for each in habit.alternatives() if _recurs(known, each)), key=known.count, default=None)


def _example(writing: Writing, habit: Habit, *, numbered: bool = False) -> Example | None:
    if (found := quotation(writing.typed, writing.places(habit))) is None:
        return None
    span, example = found
    return replace(example, post=writing.text_at(span.start)) if numbered else example


def _distinct(findings: Iterable[_Finding | None], post: Writing, known: Writing) -> list[_Finding]:
    """Heaviest first. “其实” and “用其实起句” are one habit, so the lighter goes."""
    kept: list[_Finding] = []
    taken: dict[Writing, set[int]] = {post: set(), known: set()}
    for finding in sorted(filter(None, findings), key=lambda each: -abs(each.weight)):
        side = known if finding.pattern == "known_more" else post
        places = side.places(finding.habit)
        fresh = [span for span in places if taken[side].isdisjoint(_offsets(span))]
        if len(fresh) >= max(_HABITUAL, len(places) * _FRESH_SHARE):
            kept.append(finding)
            taken[side].update(offset for span in places for offset in _offsets(span))
    return kept


def _offsets(span: Span) -> range:
    return range(span.start, span.end)


def _shares(clues: Sequence[Clue], weight: float) -> Iterator[Share]:
    for family, (label, kinds) in _FAMILIES.items():
        yield Share(family, label, sum((clue.weight for clue in clues if clue.kind in kinds), 0.0))
    yield Share("baseline", "其余", weight - sum(clue.weight for clue in clues))
