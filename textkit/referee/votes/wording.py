"""What a floor says: whose vote it is, whether it is a change, and the names on it. No rule is applied."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from textkit.referee.votes.name_list import NameList, NameReader, WrittenName
from textkit.text.fold import fold_name

Intent = Literal["vote", "change", "proxy", "talk"]

# All of these read folded text.
_MARK = re.compile(r"(?:(?P<change>改一?)|第[一二三123])?投?票(?:[一二三123]|为|成)?[】\]]? {0,3}[:∶︰﹕]")
_LOOSE_MARK = re.compile(
    r"\W{0,5}(?:我|那|就|还是){0,3}(改票|改投|换票|改|投票|跟票|票[杀人选]|票|投)[给为成]?"
)
_CLAUSE_START = re.compile(r".*[,;.。!?…~]")
# These read the words around a mark, in which @ stands for another player.
_PROXY = re.compile(
    r"托(?:我|$)|@.{0,6}[让叫请要]我"  # 托票, 某某让我票
    r"|[替代帮](?:[他她你人]|.{0,2}@)?(?:\W?|[投带补][一两]?)$"  # 替她票
    r"|@的?$|^\W*@\W*$"  # 某某票
)
_NO_PROXY = re.compile(r"拜托|[跟随同信听]着?[@你他她]|[是像杀虾]托")
_PROXY_HEADING = re.compile(
    r"(?:(?:托我|[替代帮][他她@]).{0,6}[投票]|托我|^\W*[替代帮]@|[受应]@.{0,2}托|^\W*[托代]票)\W{0,3}$"
)
_PROXY_ASIDE = re.compile(r"\((?:[替代帮][他她@]|@的?托|[代托](?=[投票]))[^()]{0,4}[投票][^()]{0,3}\)")
_REPORT = re.compile(
    r"(?:[计唱统得废平半原撤退弃]"  # 计票
    r"|[不别没][要会想有能]?"  # 我不票
    r"|[你他她谁]们?[都也就还先的要]{0,2}"  # 你也票
    r"|[写说][的是成]{0,2}[\"“「]"  # 要写成“票
    r"|@\W{0,2}[得有共]?[\d一两二三四五六七八九十]{1,2} ?"  # 某某 3票, a running count
    r"|(?:本来|原本|差点|本想)[是想要打算准备]{0,3}"
    r"|(?:为什么|为啥|干[吗嘛]|凭什么|有人)[都也就还要]{0,2}"
    r"|(?:格式[是为:]|例如|比如|如果|要是|上一?轮|昨[天晚])\W{0,2}\S{0,3})$"
)
_CHANGE_HEADING = re.compile(r"\W*我?改票\W*")
_QUOTATION = re.compile(r">|引用.{0,30}:")
_NO_BALLOT_LINE = re.compile(r"^(?:—|[-─–]{2})|\?$")  # a signature, or a question
_WITHDRAWAL = re.compile(r"^\W{0,5}我?(?:撤票|撤回|退票|弃票|弃权)", re.MULTILINE)
_VOTING_WORD = re.compile("[票投选]")
_CONTEXT_LENGTH = 60


@dataclass(frozen=True)
class Wording:
    """`in_form` is whether it says 票： or 改票：. `mentioned` are players named after its list.

    `given` is set for a ballot that came as data, with no words around it.
    """

    intent: Intent
    names: tuple[WrittenName, ...] = ()
    dropped: tuple[WrittenName, ...] = ()
    mentioned: tuple[str, ...] = ()
    in_form: bool = True
    given: bool = False


@dataclass(frozen=True)
class FloorWording:
    """`own` is the poster's vote, if there is one; the flags tell what else the floor holds.

    `hints` is set where it holds no vote, yet speaks of voting and names another player.
    """

    own: Wording | None
    for_another: bool = False
    reports: bool = False
    withdraws: bool = False
    hints: bool = False


def read_floor(text: str, voter: str, reader: NameReader) -> FloorWording:
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    found = list(_marked(lines, voter, reader))
    own = [wording for wording in found if wording.intent in ("vote", "change")]
    if not found:
        own = _unmarked(lines, reader)
    intents = {wording.intent for wording in found}
    folded = fold_name("\n".join(lines))
    return FloorWording(
        own=_joined(own) if own else None,
        for_another="proxy" in intents,
        reports="talk" in intents,
        withdraws=bool(_WITHDRAWAL.search(folded)),
        hints=not own and _hints(folded, voter, reader),
    )


def _hints(folded: str, voter: str, reader: NameReader) -> bool:
    return bool(_VOTING_WORD.search(folded)) and any(a != voter for a, _ in reader.finder.find(folded))


def _marked(lines: list[str], voter: str, reader: NameReader) -> Iterator[Wording]:
    """Each 票：, with the names after it and on the lines of bare names below it."""
    intent: Intent | None = None
    heading = ""
    for line in lines:
        folded = fold_name(line)
        marks = list(_MARK.finditer(folded))
        if intent and not marks and _continues(folded, voter, listed := reader.read(line, below=True)):
            yield _wording(intent, listed, reader)
            continue
        edges = [mark.start() for mark in marks] + [len(line)]
        intent, lead = None, folded[: edges[0]]
        for mark, end in zip(marks, edges[1:], strict=True):
            listed = reader.read(line[mark.end() : end])
            # Nobody sends a proxy against themselves, so a target named before the mark is being spoken to.
            no_principals = {voter, *(name.alias for name in listed.names)}
            before = _masked(lead, no_principals, reader)
            after = _masked(folded[mark.end() : end], {voter}, reader)
            change = bool(mark["change"]) or any(map(_CHANGE_HEADING.fullmatch, (heading, before)))
            quoted = _QUOTATION.match(folded, 0, edges[0])
            intent = "talk" if quoted else _intent(heading, before, after, change=change)
            yield _wording(intent, listed, reader)
            lead = listed.rest
        heading = "" if marks else _masked(lead, {voter}, reader)


def _continues(folded: str, voter: str, listed: NameList) -> bool:
    """Whether a line below a 票： carries on its list."""
    signs_off = [name.alias for name in listed.names] == [voter]
    return listed.is_all and not signs_off and not _NO_BALLOT_LINE.search(folded)


def _masked(words: str, plain: Container[str | None], reader: NameReader) -> str:
    """The last of the words, with @ for each player, whose alias may hold any telling word.

    Those in `plain`, and one who is only greeted, become 某.
    """
    words = words[-_CONTEXT_LENGTH:].replace("@", "#")
    for alias, span in reversed(reader.finder.find(words)):
        rest = words[span.end :].removeprefix(reader.folded_suffix)
        greeted = words[: span.start] == "#" and not rest.strip(" ,:")
        words = words[: span.start].removesuffix("#") + ("某" if alias in plain or greeted else "@") + rest
    return words


def _intent(line_above: str, before: str, after: str, *, change: bool) -> Intent:
    clause = _NO_PROXY.sub("_", _CLAUSE_START.sub("", before))
    headed = any(_PROXY_HEADING.search(_NO_PROXY.sub("_", words)) for words in (line_above, before))
    if headed or _PROXY.search(clause) or _PROXY_ASIDE.search(after):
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
