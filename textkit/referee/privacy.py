"""The one gate between a ruling and the public.

No check puts a word of the post into its public message. This module adds back the names that are known
to be public, and takes out any evidence that could name someone.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from textkit.referee.checks.case import Case
from textkit.referee.circumstances import Circumstances
from textkit.referee.rules.load import customary_codenames
from textkit.referee.ruling import Finding, PublicNames
from textkit.referee.signs.mentions import could_name, real_names_in, signatures
from textkit.text.names import match_name, same_person
from textkit.text.spans import Span, segments

HIDDEN = "（已隐去）"
# A single character shows where the metre breaks. Anything longer may be a signature read as verse.
_QUOTED = re.compile(r"“[^“”]{2,}”")
_TITLE = re.compile(r"《[^《》]*》")


def public_names(case: Case, findings: Sequence[Finding]) -> PublicNames:
    status = {finding.rule: finding.status for finding in findings}
    return PublicNames(
        # A codename that the checks doubt may be a teammate's.
        codename=_codename(case) if status.get("codename") == "pass" else None,
        # Of two names, or of an earlier and a later one, either may be a signature.
        target=None if case.post.targets[1:] or case.post.earlier_target else _player(case, "target"),
        # In such a post "作者：某某" may accuse or may sign, so it takes the sender's name to tell.
        accused=_player(case, "accused") if case.facts.author or "accused" in case.post.confirmed else None,
        title=_title(case),
    )


def heading(kind: str, round: int | None, names: PublicNames) -> str:
    parts = (
        f"第 {round} 轮{kind}" if round else kind,
        names.codename and f"代号{names.codename}",
        names.title and f"《{names.title}》",
    )
    return "　".join(filter(None, parts))


def released(finding: Finding, names: PublicNames, facts: Circumstances) -> Finding:
    """The finding with its public name put in. Evidence that is not fit to publish becomes a detail."""
    message, evidence = finding.public_message, finding.evidence
    if finding.rule in ("codename", "target", "accused") and (name := getattr(names, finding.rule)):
        message = name if finding.status == "pass" else f"{name}，{message}"
    if finding.rule == "metre":
        message, *lines = (_TITLE.sub("此调", _QUOTED.sub("", line)) for line in (message, *evidence))
        return replace(finding, public_message=message, evidence=tuple(lines))
    people = [*_secret(facts), *facts.roster, *facts.out]
    unfit = tuple(line for line in evidence if could_name(line, people, facts.suffix))
    fit = tuple(line for line in evidence if line not in unfit)
    return replace(finding, public_message=message, evidence=fit, details=(*unfit, *finding.details))


def without_real_names(text: str, facts: Circumstances) -> str:
    return _masked(text, (span for _, span in real_names_in(text, facts)))


def without_signatures(text: str, facts: Circumstances) -> str:
    """A mere mention of the sender stays: to mask that name alone would point at it."""
    return _masked(text, signatures(text, facts))


def _masked(text: str, spans: Iterable[Span]) -> str:
    return "".join(HIDDEN if secret else piece for piece, secret in segments(text, spans))


def _secret(facts: Circumstances) -> list[str]:
    return [*filter(None, [facts.author]), *facts.killers, *facts.teammates, *facts.real_names]


def _codename(case: Case) -> str | None:
    written, facts = case.post.codename, case.facts
    if written is None or any(same_person(written, name, facts.suffix) for name in _secret(facts)):
        return None
    listed = match_name(written, facts.codenames or case.rules.codenames or customary_codenames(), "")
    is_alias = could_name(written, [*facts.roster, *facts.out], facts.suffix)
    return listed or (written if _vouched(case, "codename", written) and not is_alias else None)


def _player(case: Case, field: str) -> str | None:
    written: str | None = getattr(case.post, field)
    post, facts = case.post, case.facts
    if written is None:
        return None
    listed = match_name(written, [*facts.roster, *facts.out], facts.suffix)
    if listed and field in post.confirmed:
        return listed
    if same_person(written, facts.author, facts.suffix):
        return written if field in post.confirmed else None
    if facts.roster or facts.out:
        return listed if facts.author or field not in post.guessed else None
    return written if _vouched(case, field, written) else None


def _vouched(case: Case, field: str, written: str) -> bool:
    """For a word on no list: the referee typed it, or the post labels it and its sender is known."""
    post, facts = case.post, case.facts
    stated = facts.author is not None and field not in post.guessed
    return (field in post.confirmed or stated) and not could_name(written, _secret(facts), facts.suffix)


def _title(case: Case) -> str | None:
    """A byline can be taken for a title, and the title of an old post leads to its author."""
    title, facts = case.post.title, case.facts
    maybe_old = case.reuse is not None and any(not (p.struck or p.classic) for p in case.reuse.passages)
    if not title or "title" not in case.post.confirmed or maybe_old:
        return None
    return None if could_name(title, [*_secret(facts), *facts.roster, *facts.out], facts.suffix) else title
