"""A text's metre against a rule set's allowance."""

from textkit.prosody.results import Metre
from textkit.referee.rules.schema import MetreRule
from textkit.referee.ruling import Status


def counted_faults(metre: Metre, rule: MetreRule) -> int:
    faults = [len(poem.faults) for poem in metre.poems]
    return sum(faults) if rule.per == "post" else max(faults, default=0)


def metre_status(metre: Metre, rule: MetreRule) -> Status:
    """古风 is the referee's call, unless its title claims a regulated form."""
    pretends = any(poem.false_claim and poem.form is None for poem in metre.poems)
    if pretends or counted_faults(metre, rule) > rule.allowed_faults:
        return "fail"
    return "review" if metre.form is None else "pass"
