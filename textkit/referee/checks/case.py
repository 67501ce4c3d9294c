"""Everything a check may look at, and the making of a finding."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from textkit.prosody.results import Metre
from textkit.referee.circumstances import Circumstances, Deadlines
from textkit.referee.post.results import Post
from textkit.referee.rules import wording
from textkit.referee.rules.kinds import SECTION_OF
from textkit.referee.rules.load import PRESETS
from textkit.referee.rules.schema import Penalty, PostRules, Rule, RuleSet
from textkit.referee.ruling import Finding, Status
from textkit.reuse.results import Reuse
from textkit.text.counts import Counts
from textkit.text.spans import Span


def spoken_time(moment: datetime) -> str:
    return f"{moment.month} 月 {moment.day} 日 {wording.clock(moment.time())}"


@dataclass(frozen=True, kw_only=True)
class Case:
    post: Post
    kind: str
    counts: Counts
    rules: RuleSet
    section_key: str
    section: PostRules
    facts: Circumstances
    make_up: bool
    deadlines: Deadlines | None
    reuse: Reuse | None
    metre: Metre | None
    # Last night's, where the post came in the morning and nobody said which night it is for.
    rival_deadlines: Deadlines | None = None

    @property
    def saves(self) -> bool:
        """Whether the post's target is someone it saves."""
        return SECTION_OF[self.kind] in ("identify", "rescue", "doctor")

    @property
    def lists_aliases(self) -> bool:
        """Whether this post must hold a list of aliases."""
        rule, round = self.section.names, self.post.round
        return rule is not None and not (rule.only_round and round and round != rule.only_round)

    def in_original(self, body_spans: Iterable[Span]) -> list[Span]:
        return [self.post._traced_body.original(span.start, span.end) for span in body_spans]

    def consequence(self, name: str, rule: Rule | None) -> tuple[Penalty, str]:
        """The penalty and remedy for breaking a rule, heavier where a make-up breaks it again."""
        rule = rule or Rule()
        last = self.deadlines and (self.deadlines.late_until or (self.facts.due and self.deadlines.due))
        due = f" {spoken_time(last)}" if last and not self.rival_deadlines else None
        first, again = (
            wording.remedy(rule, self.section, repeat=repeat, genre=self.post.genre, due=due)
            for repeat in (False, True)
        )
        if not self.make_up or (rule.repeat_penalty == "unstated" and not rule.repeat_remedy):
            return rule.penalty, first
        if name == "length" or name in (self.facts.failed_before or ()):
            return rule.repeat_penalty, again
        if self.facts.make_up and self.facts.failed_before is None:
            return rule.penalty, f"若上一帖也是因此退回的：{again}否则：{first}"
        return rule.penalty, first

    def _lender(self, key: str) -> str | None:
        """A preset that the referee chose to extend is theirs, and not borrowed."""
        lender = self.rules.lender(f"{self.section_key}.{key}")
        return None if lender == self.rules.extends and self.rules.name not in PRESETS else lender

    def finding(
        self,
        name: str,
        status: Status,
        message: str,
        *,
        public: str | None = None,
        measured: float | None = None,
        limit: float | None = None,
        spans: Iterable[Span] = (),
        evidence: Iterable[str] = (),
        details: Iterable[str] = (),
        key: str | None = None,
        basis: str | None = None,
        consequence: tuple[Penalty, str] | None = None,
    ) -> Finding:
        """A `message` that holds any word of the post needs a `public` one that holds none.

        `key` is the rule's dotted key within the section, where that is not its name.
        """
        key = key or name
        rule: Rule | None = getattr(self.section, key.partition(".")[0], None)
        penalty, remedy = consequence or self.consequence(name, rule)
        remedies = {"fail": remedy, "review": f"请裁判认定。若不合规：{remedy}"}
        return Finding(
            rule=name,
            label="被救者" if name == "target" and self.saves else wording.LABELS[name],
            status=status,
            message=message,
            public_message=message if public is None else public,
            measured=measured,
            limit=limit,
            basis=wording.statement(name, rule) if basis is None else basis,
            borrowed_from=self._lender(key),
            penalty=penalty if status == "fail" else None,
            remedy=remedies.get(status, ""),
            spans=tuple(spans),
            evidence=tuple(evidence),
            details=tuple(details),
        )
