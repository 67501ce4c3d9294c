"""Would posting this text give its sender away? No rule forbids it, so the referee is told and decides."""

from collections.abc import Iterator

from textkit.referee.checks.case import Case
from textkit.referee.rules import wording
from textkit.referee.rules.kinds import CHECK_IN
from textkit.referee.rules.load import customary_codenames
from textkit.referee.ruling import Finding
from textkit.referee.signs.mentions import bare_closing, mentions, signatures
from textkit.text.names import match_name, same_person
from textkit.text.spans import Span, merged

_CONTEXT = 10
_PLACES_SHOWN = 5
_ADVICE = "若是署名，代发前请删去；若只是文中的人物或字眼，照发即可。"


def check_anonymity(case: Case) -> Iterator[Finding]:
    if case.kind == CHECK_IN:
        return
    title, body = case.post.title or "", case.post.body
    signed = _signatures(case)
    in_title, in_body = _insiders(case, title), _insiders(case, body)
    said = [f"标题里有{who}" for who, _ in in_title] + [f"正文里有{who}" for who, _ in in_body]
    said += ["正文里像是有署名或自报家门"] if signed else []
    if not said:
        return
    spans = merged([*signed, *(span for _, span in in_body)])
    # What was found with the help of a secret is itself one: even that there is such a finding.
    knows_secrets = case.facts.author or in_title or in_body
    yield Finding(
        rule="anonymity",
        label=wording.LABELS["anonymity"],
        status="review",
        message="；".join(dict.fromkeys(said)),
        public_message="" if knows_secrets else "有一处须裁判先过目",
        remedy="请裁判看过再代发。",
        spans=tuple(case.in_original(spans)),
        details=(*(_in_context(body, span) for span in spans[:_PLACES_SHOWN]), _ADVICE),
    )


def signed_outside_body(case: Case) -> str | None:
    """A note for a referee who would paste the whole message."""
    parts = (part for part in case.post.set_aside if part.kind not in ("quote", "reply", "other_post"))
    labels = dict.fromkeys(
        part.label for part in parts if part.kind == "byline" or _is_signed(case, part.text)
    )
    if case.kind == CHECK_IN or not labels:
        return None
    return f"正文以外（{'、'.join(labels)}）像是写着出帖者，代发时不要带上。"


def _is_signed(case: Case, aside: str) -> bool:
    facts = case.facts
    names = [name for name, _ in mentions(aside, _sender(case), facts)]
    names += (span.of(aside) for span in signatures(aside, facts))
    return any(_is_insider(case, name) for name in names)


def _signatures(case: Case) -> list[Span]:
    post, facts = case.post, case.facts
    closing = (
        bare_closing(post.body) if post.genre == "prose" and not (facts.author or facts.roster) else None
    )
    codenames = [*filter(None, [post.codename]), *customary_codenames()]
    suspected = [closing] if closing and not match_name(closing.of(post.body), codenames, "") else []
    return merged([*signatures(post.body, facts), *suspected])


def _sender(case: Case) -> list[str]:
    return [case.facts.author] if case.facts.author else []


def _is_insider(case: Case, name: str) -> bool:
    """A stated target is named as a matter of course."""
    return "target" in case.post.guessed or not same_person(name, case.post.target, case.facts.suffix)


def _insiders(case: Case, text: str) -> list[tuple[str, Span]]:
    """Where the rules ask for a list of aliases with a killer among them, a mention is no slip."""
    facts = case.facts
    if case.lists_aliases:
        return []
    is_killer = any(same_person(facts.author, name, facts.suffix) for name in facts.killers)
    kills = case.section_key in ("kill", "head_kill") and facts.author is None
    team = [*_sender(case), *facts.teammates, *(facts.killers if is_killer or kills else ())]
    found = []
    for name, span in mentions(text, team, facts):
        if same_person(name, facts.author, facts.suffix):
            found.append((f"出帖者的马甲“{name}”", span))
        elif _is_insider(case, name):
            found.append((f"同伴的马甲“{name}”", span))
    return found


def _in_context(body: str, span: Span) -> str:
    before, after = body[max(span.start - _CONTEXT, 0) : span.start], body[span.end : span.end + _CONTEXT]
    return " ".join(f"…{before}【{span.of(body)}】{after}{'…' if after else ''}".split())
