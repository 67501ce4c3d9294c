"""The metre of a post's poems under a rule set's settings, and against its allowance."""

from textkit.ingest.document import Document
from textkit.ingest.reader import as_document
from textkit.prosody.books.rhymes import OPPOSITE
from textkit.prosody.check import MOST_CHARACTERS, check_metre
from textkit.prosody.ci.cipu_file import CipuSource
from textkit.prosody.results import Metre, Poem, in_original
from textkit.prosody.verse import LOST
from textkit.referee.post.parser import parse_post
from textkit.referee.post.results import Post
from textkit.referee.rules.load import RulesLike, load_rules
from textkit.referee.rules.schema import MetreRule, RuleSet
from textkit.referee.ruling import Status


def scan_post(
    text: Document | str, *, rules: RulesLike = "poetry", tune: str | None = None, cipu: CipuSource = None
) -> Metre:
    """Of a whole post, or of bare poems. Offsets are into the string pasted, or a file's text."""
    rule_set, document = load_rules(rules), as_document(text)
    if len(document.text) <= MOST_CHARACTERS:
        post = parse_post(document, rules=rule_set)
        # Bare poems keep their prefaces and notes, so that the result can say what it left out.
        if document.floors or any(part.kind in ("header", "sign_off") for part in post.set_aside):
            return scan_body(post, rule_set, tune=tune, cipu=cipu)
    whole = document._traced
    return in_original(check_metre(whole.text, tune=tune, settings=rule_set.metre, cipu=cipu), whole)


def scan_body(post: Post, rules: RuleSet, *, tune: str | None = None, cipu: CipuSource = None) -> Metre:
    # A post rebuilt from a stored body has no titles within it.
    poems = post._traced_poems if post._traced_poems.text else post._traced_body
    metre = check_metre(poems.text, tune=tune, title=post.title, settings=rules.metre, cipu=cipu)
    return in_original(metre, poems)


def metre_rule(rules: RuleSet) -> MetreRule:
    """The allowance for poems checked on their own: a kill post's, or the usual one if the rules set none."""
    return rules.kill.metre or MetreRule()


def allowance_said(rule: MetreRule) -> str:
    return f"{'每帖' if rule.per == 'post' else '每首'}允许 {rule.allowed_faults} 处"


def counted_faults(metre: Metre, rule: MetreRule) -> int:
    return _under(rule, [len(poem.faults) for poem in metre.poems])


def _under(rule: MetreRule, faults: list[int]) -> int:
    return sum(faults) if rule.per == "post" else max(faults, default=0)


def unseen_places(poem: Poem) -> int:
    """Those with a fixed tone that hold only a stand-in, which could hide a fault."""
    places = (place for line in poem.lines for place in zip(line.text, line.pattern, strict=True))
    return sum(character == LOST and tone in OPPOSITE for character, tone in places) if poem.stand_ins else 0


def metre_status(metre: Metre, rule: MetreRule) -> Status:
    """古风 is the referee's call, unless its title claims a regulated form."""
    pretends = any(poem.false_claim and poem.form is None for poem in metre.poems)
    if pretends or counted_faults(metre, rule) > rule.allowed_faults:
        return "fail"
    at_worst = _under(rule, [len(poem.faults) + unseen_places(poem) for poem in metre.poems])
    return "review" if metre.form is None or at_worst > rule.allowed_faults else "pass"
