"""Would posting this text give its sender away? No rule forbids it, so the referee is told and decides."""

import re
from collections.abc import Iterator

from textkit.referee.checks.case import Case
from textkit.referee.post.results import SetAside
from textkit.referee.rules import wording
from textkit.referee.rules.kinds import CHECK_IN
from textkit.referee.rules.load import customary_codenames
from textkit.referee.ruling import Finding
from textkit.referee.signs.mentions import bare_closing, mentions, signatures
from textkit.text.fold import fold_name
from textkit.text.names import match_name, name_key, same_person, suffix_pattern
from textkit.text.spans import Span, merged

_PERSONAL = re.compile(r"\w@\w|(?:qq|微信|电话|手机)号?码? ?:|来自(?!我的)\w{2,8}的|发件人 ?:")
_SIGNED_DATE = re.compile(r"^\W*(?![0-9]|.?[写作记草改]?于)\w{2,6}[写作记]于", re.MULTILINE)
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
    labels = dict.fromkeys(part.label for part in parts if part.kind == "byline" or _is_signed(case, part))
    if case.kind == CHECK_IN or not labels:
        return None
    return f"正文以外（{'、'.join(labels)}）像是写着出帖者，代发时不要带上。"


def _is_signed(case: Case, part: SetAside) -> bool:
    """A header names players as a matter of course. In any other aside a name may be the sender's."""
    facts, aside = case.facts, part.text
    is_header = part.kind in ("header", "title")
    people = _team(case) if is_header or facts.author else facts.roster
    names = [name for name, _ in mentions(aside, people, facts)]
    names += (span.of(aside) for span in signatures(aside, facts))
    if any(_is_insider(case, name) for name in names):
        return True
    folded = fold_name(aside)
    if _PERSONAL.search(folded) or (part.kind == "sign_off" and _SIGNED_DATE.search(folded)):
        return True
    stated = tuple(name_key(name, facts.suffix) for name in (*case.post.targets, case.post.accused) if name)
    suffixed = (folded[: ending.start()] for ending in suffix_pattern(facts.suffix).finditer(folded))
    return not is_header and any(not before.endswith(stated) for before in suffixed)


def _signatures(case: Case) -> list[Span]:
    post, facts = case.post, case.facts
    closing = (
        bare_closing(post.body) if post.genre == "prose" and not (facts.author or facts.roster) else None
    )
    codenames = [*filter(None, [post.codename]), *customary_codenames()]
    suspected = [closing] if closing and not match_name(closing.of(post.body), codenames, "") else []
    return merged([*signatures(post.body, facts), *suspected])


def _team(case: Case) -> list[str]:
    """The sender, and those known to be on the sender's side."""
    facts = case.facts
    is_killer = any(same_person(facts.author, name, facts.suffix) for name in facts.killers)
    kills = case.section_key in ("kill", "head_kill") and facts.author is None
    return [*filter(None, [facts.author]), *facts.teammates, *(facts.killers if is_killer or kills else ())]


def _is_insider(case: Case, name: str) -> bool:
    """A stated target is named as a matter of course."""
    return "target" in case.post.guessed or not same_person(name, case.post.target, case.facts.suffix)


def _insiders(case: Case, text: str) -> list[tuple[str, Span]]:
    """Where the rules ask for a list of aliases with a killer among them, a mention is no slip."""
    facts = case.facts
    if case.lists_aliases:
        return []
    found = []
    for name, span in mentions(text, _team(case), facts):
        if same_person(name, facts.author, facts.suffix):
            found.append((f"出帖者的马甲“{name}”", span))
        elif _is_insider(case, name):
            found.append((f"同伴的马甲“{name}”", span))
    return found


def _in_context(body: str, span: Span) -> str:
    before, after = body[max(span.start - _CONTEXT, 0) : span.start], body[span.end : span.end + _CONTEXT]
    return " ".join(f"…{before}【{span.of(body)}】{after}{'…' if after else ''}".split())
