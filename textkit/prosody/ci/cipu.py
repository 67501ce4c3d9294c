"""A 词谱: tunes, their names and their forms."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from textkit.prosody.ci.forms import Form, Variant, parse_form
from textkit.resources import CORPORA
from textkit.text.fold import fold

TABLES = CORPORA / "cipu"
_VARIANT = re.compile(r"(\d+)([:?])(\S+)")
_SPELLINGS = str.maketrans("翦沈馀幺镫毬", "剪沉余么灯球")


def name_key(name: str) -> str:
    return fold(name).translate(_SPELLINGS)


@dataclass(frozen=True)
class Cipu:
    """`tunes` gives the tunes that a name may mean, by its `name_key`: 乌夜啼 is two."""

    tunes: Mapping[str, Sequence[str]]
    forms_of: Callable[[str], Sequence[Form]]
    forms_of_length: Callable[[int], Sequence[Form]]

    def named(self, name: str) -> list[Form]:
        return [form for tune in self.tunes.get(name_key(name), ()) for form in self.forms_of(tune)]

    def with_forms(self, forms: Sequence[Form], names: Mapping[str, Iterable[str]]) -> "Cipu":
        """A referee's book in front of this one, which still serves for the tunes that the book lacks."""
        own: dict[str, list[str]] = {}
        for tune, aliases in names.items():
            for key in dict.fromkeys(map(name_key, (tune, *aliases))):
                own.setdefault(key, []).append(tune)
        # A tune of this book gives way to the referee's of the same name, or failing that of an alias.
        successors = {self.tunes[key][0]: own[key] for key in own if key in self.tunes}
        successors |= {
            tune: own[key]
            for tunes in self.tunes.values()
            for tune in tunes
            if (key := name_key(tune)) in own
        }
        inherited = {
            key: list(dict.fromkeys(new for tune in tunes for new in successors.get(tune, [tune])))
            for key, tunes in self.tunes.items()
        }

        @cache
        def forms_of(tune: str) -> Sequence[Form]:
            return [form for form in forms if form.tune == tune] or self.forms_of(tune)

        @cache
        def forms_of_length(length: int) -> Sequence[Form]:
            kept = (form for form in self.forms_of_length(length) if form.tune not in successors)
            return [*(form for form in forms if len(form.tones) == length), *kept]

        return Cipu(inherited | own, forms_of, forms_of_length)


@cache
def tune_names() -> dict[str, list[str]]:
    rows = (TABLES / "names.tsv").read_text(encoding="utf-8").splitlines()
    return {name: tunes for name, *tunes in map(str.split, rows[1:])}


@cache
def _rows() -> tuple[dict[str, list[str]], dict[int, list[str]]]:
    by_tune: dict[str, list[str]] = {}
    by_length: dict[int, list[str]] = {}
    for row in (TABLES / "forms.tsv").read_text(encoding="utf-8").splitlines()[1:]:
        tune, length, _ = row.split("\t", 2)
        by_tune.setdefault(tune, []).append(row)
        by_length.setdefault(int(length), []).append(row)
    return by_tune, by_length


@cache
def _form(row: str) -> Form:
    tune, _, number, samples, author, notation, variants = row.split("\t")
    count = "一首" if samples == "1" else f"{'等' * bool(author)} {samples} 首"
    form = parse_form(tune, f"据{author or '历代词作'}{count}归纳", notation)
    lines = tuple(Variant(int(at), tones, mark == "?") for at, mark, tones in _VARIANT.findall(variants))
    return replace(form, variants=lines, samples=int(samples), number=int(number))


@cache
def induced_cipu() -> Cipu:
    """The one induced from the corpus. Its rows are read when first needed, and parsed one by one."""
    return Cipu(
        tune_names(),
        lambda tune: list(map(_form, _rows()[0].get(tune, ()))),
        cache(lambda length: list(map(_form, _rows()[1].get(length, ())))),
    )
