"""What a floor says: whose vote it is, whether it is a change, and the names on it. No rule is applied."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from textkit.referee.votes.name_list import Name, NameList, NameReader
from textkit.text.fold import fold_name

Intent = Literal["vote", "change", "proxy", "talk"]

# All of these read folded text.
_MARK = re.compile(r"(?:(?P<change>改)|第[一二三123])?投?票(?:[一二三123]|为|成)?[】\]]? {0,3}[:∶︰﹕]")
_LOOSE_MARK = re.compile(r"\W{0,5}(?:我|那|就|还是){0,3}(改票|改投|换票|改|投票|跟票|票杀|票|投)[给为成]?")
_CLAUSE_START = re.compile(r".*[,;.。!?…~]")
_PROXY = re.compile(r"托|[替代帮](?:[他她你@]|$)|@.{0,6}[让叫请要]我|@\W{0,2}的?$")
_NO_PROXY = re.compile(r"拜托|[跟随同信听]着?@|[是像]托|[杀虾]托")
_PROXY_HEADING = re.compile(r"(?:托我|[替代帮][他她@]).{0,6}[投票]\W{0,3}$|^\W*[托代]票\W*$")
_REPORT = re.compile(
    r"(?:[计唱统得废平半原撤退弃]|[不别没][要会想有能]?|[你他她谁]们?[都也就还先的要]{0,2}|[写说][的是成]{0,2}[\"“「])$"
    r"|格式|例如|比如|如果|要是|上一?轮|昨[天晚]"
)
_WITHDRAWAL = re.compile(r"^\W*我?(?:撤票|撤回|退票|弃票|弃权)", re.MULTILINE)
_LEAD_LENGTH = 60


@dataclass(frozen=True)
class Wording:
    """`in_form` is whether it says 票： or 改票：. `mentioned` are players named after its list."""

    intent: Intent
    names: tuple[Name, ...] = ()
    dropped: tuple[Name, ...] = ()
    mentioned: tuple[str, ...] = ()
    in_form: bool = True


@dataclass(frozen=True)
class Reading:
    """`own` is the poster's vote, if there is one; the flags tell what else the floor holds."""

    own: Wording | None
    for_another: bool
    reports: bool
    withdraws: bool


def read_floor(text: str, voter: str, reader: NameReader) -> Reading:
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    found = list(_marked(lines, voter, reader))
    own = [wording for wording in found if wording.intent in ("vote", "change")]
    if not found:
        own = _unmarked(lines, reader)
    intents = {wording.intent for wording in found}
    return Reading(
        own=_joined(own) if own else None,
        for_another="proxy" in intents,
        reports="talk" in intents,
        withdraws=bool(_WITHDRAWAL.search(fold_name("\n".join(lines)))),
    )


def _marked(lines: list[str], voter: str, reader: NameReader) -> Iterator[Wording]:
    """Each 票：, with the names after it and on the lines of bare names below it."""
    intent: Intent | None = None
    heading = ""
    for line in lines:
        folded = fold_name(line)
        marks = list(_MARK.finditer(folded))
        if intent and not marks and (listed := reader.read(line)).is_all:
            yield _wording(intent, listed, reader)
            continue
        edges = [mark.start() for mark in marks] + [len(line)]
        intent, lead = None, folded[: edges[0]]
        for mark, end in zip(marks, edges[1:], strict=True):
            intent = _intent(_masked(lead, voter, reader), heading, change=bool(mark["change"]))
            listed = reader.read(line[mark.end() : end])
            yield _wording(intent, listed, reader)
            lead = listed.rest
        heading = "" if marks else _masked(lead, voter, reader)


def _masked(lead: str, voter: str, reader: NameReader) -> str:
    """The last of a lead-in, with @ for each other player, whose alias may hold any telling word."""
    lead = lead[-_LEAD_LENGTH:].replace("@", "")
    for alias, span in reversed(reader.finder.find(lead)):
        rest = lead[span.end :].removeprefix(reader.folded_suffix)
        lead = lead[: span.start] + ("我" if alias == voter else "@") + rest
    return lead.strip()


def _intent(lead: str, line_above: str, *, change: bool) -> Intent:
    clause = _CLAUSE_START.sub("", lead)
    if _PROXY_HEADING.search(line_above) or _PROXY.search(_NO_PROXY.sub("", clause)):
        return "proxy"
    if _REPORT.search(clause):
        return "talk"
    return "change" if change else "vote"


def _unmarked(lines: list[str], reader: NameReader) -> list[Wording]:
    """Votes out of form: 票 without its colon, 改投, or a floor that is only names."""
    found = []
    for line in lines:
        if mark := _LOOSE_MARK.match(fold_name(line)):
            listed = reader.read(line[mark.end() :])
            if listed.is_all:
                found.append(_wording("change" if mark[1][0] in "改换" else "vote", listed, reader))
    if not found and (listed := reader.read(" ".join(lines))).is_all:
        found.append(_wording("vote", listed, reader))
    return [replace(wording, in_form=False) for wording in found]


def _wording(intent: Intent, listed: NameList, reader: NameReader) -> Wording:
    mentioned = tuple(alias for alias, _ in reader.finder.find(listed.rest))
    return Wording(intent, listed.names, listed.dropped, mentioned)


def _joined(parts: list[Wording]) -> Wording:
    """Several lines as one vote. What stands before a 改票 is the vote being changed."""
    start = next((place for place, part in enumerate(parts) if part.intent == "change"), 0)
    parts = parts[start:]
    return replace(
        parts[0],
        names=tuple(name for part in parts for name in part.names),
        dropped=tuple(name for part in parts for name in part.dropped),
        mentioned=tuple(alias for part in parts for alias in part.mentioned),
    )
