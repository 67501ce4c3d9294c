"""Bringing every ruling into line with the facts.

The posts are gone through in order of arrival. Reading, searching and ruling are each skipped where all that
they depend on is as it was, so the result is that of entering the facts afresh, at the cost of what changed.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from textkit.game import values
from textkit.game.results import Action, Decision
from textkit.game.rounds.dates import date_by_first_post
from textkit.game.rulings.evidence import NOTHING_AT_HAND, Comparison, OutsideTexts, link, with_strikes
from textkit.game.rulings.implied_exits import implied_exits
from textkit.game.rulings.judging import circumstances, parsed, ruling_on, verdict
from textkit.game.rulings.placing import in_order, place
from textkit.game.store.kept_post import KeptPost
from textkit.game.store.state import State
from textkit.game.store.stored_json import digest
from textkit.referee.circumstances import Circumstances
from textkit.referee.signs.mentions import letters
from textkit.text.names import name_key

_NAME_LISTS = (
    "roster",
    "out",
    "codenames",
    "own_codenames",
    "killers",
    "teammates",
    "teammates_codenames",
    "real_names",
)


@dataclass(frozen=True)
class Act:
    """What the referee did to a post. With `outside` texts it is searched afresh, even if there are none."""

    action: Action
    detail: str = ""
    outside: OutsideTexts | None = None


class _Names:
    """Most of a game's names do not occur in a given post, and then cannot bear on its reading or ruling."""

    def __init__(self, state: State) -> None:
        names = {*state.roster, *state.codenames, *state.accounts}
        self._keys = {name: letters(name_key(name, state.suffix)) for name in names}

    def within(self, kept: KeptPost) -> set[str]:
        source = kept.source
        around = "" if isinstance(source, str) else repr(source)
        text = letters(f"{kept.text}{around}{kept.facts.overrides.arguments()}{kept.sender}")
        characters = {"", *text}
        return {name for name, key in self._keys.items() if key[:1] in characters and key in text}


def rework(state: State, acts: Mapping[int, Act], *, trust_rulings: bool = False) -> None:
    """`trust_rulings` takes the stored rulings as they are, until something that they depend on changes."""
    state.reload()
    live, names = [kept for kept in state.posts.values() if kept.live], _Names(state)
    rules = digest(state.rules, state.suffix)
    named = {kept.number: names.within(kept) for kept in live}
    for kept in live:
        _read(state, kept, named[kept.number], rules)
        kept.derived.replaced_by = None
    groups = link(state)
    date_by_first_post(state, live)
    earlier: dict[int, KeptPost] = {}
    standing: list[KeptPost] = []
    for kept in in_order(state, live):
        if replaced := place(state, kept, standing):
            replaced.derived.replaced_by = kept.number
            standing.remove(replaced)
        linked = [earlier[number] for number in sorted(groups[kept.number]) if number in earlier]
        others = len(earlier) - len(state.drafts(kept))
        case = _Case(
            state, kept, circumstances(state, kept, standing), Comparison(state, kept, linked), others
        )
        if trust_rulings:
            case.trust(named[kept.number], rules)
        elif not kept.facts.given:
            case.rule(named[kept.number], rules, acts.get(kept.number))
        elif kept.status == "withdrawn":
            given = next(step for step in reversed(kept.history) if step.status != "withdrawn")
            kept.decide(replace(given, action="restored", at=values.now()))
        kept.derived.ever_implied = tuple(
            dict.fromkeys((*kept.derived.ever_implied, *implied_exits(state, kept)))
        )
        earlier[kept.number] = kept
        standing.append(kept)
    for kept in state.posts.values():
        if not kept.live:
            _set_aside(kept)
        kept.save()


def _read(state: State, kept: KeptPost, named: set[str], rules: str) -> None:
    lists = [(sorted(named.intersection(names)), bool(names)) for names in (state.roster, state.codenames)]
    key = digest(kept.text, kept.facts.overrides, lists, rules)
    if key != kept.derived.parts_key and not kept.facts.pinned and kept.history:
        kept.set_parts(parsed(state, kept.source, **kept.facts.overrides.arguments()))
    kept.derived.parts_key = key


def _set_aside(kept: KeptPost) -> None:
    kept.derived.replaces = kept.derived.replaced_by = None
    if kept.status != "withdrawn":
        reason = kept.facts.withdrawn or ""
        kept.decide(Decision("withdrawn", values.now(), "withdrawn", "已撤回。", reason=reason))


@dataclass(frozen=True)
class _Case:
    """`others` is how many of the game's posts came before, drafts aside."""

    state: State
    kept: KeptPost
    facts: Circumstances
    comparison: Comparison
    others: int

    def trust(self, named: Collection[str], rules: str) -> None:
        self.kept.derived.search_key = self.comparison.key
        self.kept.derived.ruling_key = self._key(named, rules)

    def rule(self, named: Collection[str], rules: str, act: Act | None) -> None:
        kept, derived = self.kept, self.kept.derived
        outside = act.outside if act else None
        searches = outside is not None or derived.search_key != self.comparison.key
        rules_again = searches or derived.ruling_key != self._key(named, rules)
        if rules_again:
            if searches or kept.reuse is None:
                kept.set_reuse(self.comparison.run(NOTHING_AT_HAND if outside is None else outside))
            if reuse := kept.reuse:
                # The posts that it shares nothing with were looked through too, when it was linked.
                searched = max(
                    kept.facts.compared + self.others, int(any(p.source_text for p in reuse.matches))
                )
                reuse = replace(with_strikes(reuse, self._struck()), searched=searched)
            kept.set_ruling(ruling_on(self.state, kept, self.facts, reuse))
            self.trust(named, rules)
        if rules_again or act:
            decision = verdict(self.state, kept, self.facts, act.action if act else "reruled")
            if act or replace(decision, action="ruled", at=kept.decision.at) != _plain(kept.decision):
                kept.decide(replace(decision, detail=act.detail if act else ""))

    def _struck(self) -> Sequence[str]:
        return [words for post in (self.kept, *self.state.drafts(self.kept)) for words in post.facts.struck]

    def _key(self, named: Collection[str], rules: str) -> str:
        kept, facts = self.kept, dict(vars(self.facts))
        # The message on a wrong name suggests the nearest of them all.
        if not kept.derived.doubted.keys() & {"codename", "target", "accused"}:
            for field in _NAME_LISTS:
                if names := facts[field]:
                    # With nobody out, the checks are as they are with only others out.
                    facts[field] = [name for name in names if name in named], field != "out"
                elif field == "out":
                    facts[field] = [], False
        placed = kept.kind, kept.round, kept.sample, bool(kept.derived.replaces), bool(self.others)
        return digest(facts, placed, kept.derived.parts_key, kept.derived.search_key, self._struck(), rules)


def _plain(decision: Decision) -> Decision:
    return replace(decision, action="ruled", detail="")
