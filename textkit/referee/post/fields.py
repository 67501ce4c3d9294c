"""Settling a post's kind, round, codename and target where several header lines speak of them."""

import re
from dataclasses import dataclass, field

from textkit.referee.post.header import Header, Rank
from textkit.referee.post.known_names import KnownNames
from textkit.referee.post.lines import PostLine
from textkit.referee.post.tokens import Word, tokenise
from textkit.referee.post.vocabulary import KIND_OF_ROLE
from textkit.referee.rules.kinds import CHECK_IN, IDENTIFY, IOU, KILL, RESCUE

WITHOUT_TARGET = (CHECK_IN, "追魂帖")
# A 刺客 or 剑侠 who writes 杀帖 means just that, and a rescue is told by its verb.
_STILL_KILL = (KILL, "刺帖", "剑帖", IDENTIFY, RESCUE)
_RESCUING = (IDENTIFY, RESCUE, "医帖", "豪杰帖")


@dataclass
class Fields:
    """`doubts` are keyed by the field, so that an override can settle them."""

    kind: str | None = None
    round: int | None = None
    codename: str | None = None
    targets: tuple[str, ...] = ()
    earlier_target: str | None = None
    accused: str | None = None
    says_rescue: bool = False
    doubts: dict[str, str] = field(default_factory=dict)
    guessed: set[str] = field(default_factory=set)


def settle(headers: list[Header], body: list[PostLine], known: KnownNames, kind: str | None) -> Fields:
    """`headers` are in the order written. `kind` is the referee's word, if given."""
    fields = Fields(kind=kind or stated_kind(headers) or _implied_kind(headers))
    own = own_headers(headers, fields.kind)
    for header in own:
        if header.round and (header.corrects or not fields.round):
            fields.round = header.round
    if fields.kind == IDENTIFY:
        accused = [header.accused for header in headers] + [header.writer for header in headers]
        fields.accused = next(filter(None, accused), None)
    if fields.kind not in WITHOUT_TARGET:
        _settle_codename(own, fields)
        _settle_targets(headers, fields)
        if not fields.targets:
            _guess_target(headers, body, known, fields)
    fields.says_rescue |= any(header.says_rescue for header in headers)
    if fields.kind is None and fields.targets:
        fields.kind = RESCUE if fields.says_rescue else KILL
    return fields


def stated_kind(headers: list[Header]) -> str | None:
    """杀帖 is also the name of a forum's section and of any kill, so a more exact kind goes first."""
    kinds = [kind for header in headers for kind in header.kinds]
    exact = [kind for kind in (IOU, IDENTIFY) if kind in kinds]
    exact += [kind for kind in kinds if kind not in (KILL, CHECK_IN)]
    roles = (KIND_OF_ROLE[h.role] for h in headers if h.role and (h.has_role or h.role == "孤杀"))
    role = next((kind for kind in roles if kind not in _STILL_KILL), None)
    if not exact and KILL in kinds and role:
        return role
    if CHECK_IN in kinds and any(header.victims and KILL in header.kinds for header in headers):
        exact.append(KILL)
    return next(iter(exact or kinds), None)


def own_headers(headers: list[Header], kind: str | None) -> list[Header]:
    """Without the lines in which a rescue describes the kill that it answers."""
    if kind not in _RESCUING:
        return headers
    return [header for header in headers if kind in header.kinds or not header.kinds or header.rescued]


def _implied_kind(headers: list[Header]) -> str | None:
    role = next((KIND_OF_ROLE[header.role] for header in headers if header.role), None)
    if any(header.accused for header in headers):
        return IDENTIFY
    if any(header.rescued for header in headers):
        saves = any(header.says_rescue for header in headers)
        return role if role in _RESCUING else RESCUE if saves else IDENTIFY
    if any(header.victims or header.codename for header in headers):
        return role or (KILL if any(header.victims for header in headers) else None)
    return None


def _settle_codename(headers: list[Header], fields: Fields) -> None:
    best = Rank.NONE
    for header in headers:
        corrects = header.corrects and header.codename_rank > Rank.GUESSED
        if header.codename and (header.codename_rank > best or corrects):
            fields.codename, best = header.codename, header.codename_rank
    if best is Rank.GUESSED:
        fields.guessed.add("codename")
    others = {h.codename for h in headers if h.codename_rank is Rank.MARKED} - {fields.codename}
    if others and not any(header.corrects for header in headers):
        fields.doubts["codename"] = "帖里出现了不止一个代号，按写得最明白的处理，请确认。"


def _settle_targets(headers: list[Header], fields: Fields) -> None:
    rescues = fields.kind in _RESCUING and any(header.rescued for header in headers)
    for header in headers:
        named = header.rescued if rescues and not header.corrects else header.targets
        if header.corrects and fields.targets and not named:
            named = header.players[-1:]
        if header.corrects:
            named = named[-1:]
        new = tuple(dict.fromkeys(named))
        if not new:
            continue
        if fields.targets and header.corrects:
            if new != fields.targets:
                fields.earlier_target = next(
                    n for n in (fields.earlier_target, *fields.targets) if n not in (None, *new)
                )
                fields.doubts["target"] = "对象后来改过，按后一个处理，请向出帖人确认。"
            fields.targets = new
        else:
            fields.targets = tuple(dict.fromkeys(fields.targets + new))
    if len(fields.targets) > 1:
        fields.doubts["target"] = "帖里写了不止一个对象，请向出帖人确认。"


def _guess_target(headers: list[Header], body: list[PostLine], known: KnownNames, fields: Fields) -> None:
    """With no verb in a header: a name beside the kind or codename, or the one that the body strikes."""
    named = {name for header in headers if header.kinds or header.codename for name in header.players}
    where = "帖头写了名字，但没有写明是对象"
    if fields.kind == IDENTIFY and fields.accused:
        named = {name for header in headers for name in header.players} - {fields.accused}
    elif fields.kind in (IDENTIFY, "杀头帖"):
        named = set()
    if not named:
        named, where = _struck_in(body, known, fields), "帖头没有写对象，是从正文里找到的"
    if len(named) == 1:
        fields.targets = tuple(named)
        fields.guessed.add("target")
        fields.doubts["target"] = f"{where}，请确认。"


def _struck_in(body: list[PostLine], known: KnownNames, fields: Fields) -> set[str]:
    declared = bool(fields.kind or fields.codename)
    wanted = Word.RESCUED if fields.kind in _RESCUING else Word.VICTIM
    struck, suffixed = set(), set()
    for line in body:
        for clause in re.finditer(r"[^,。!?;…]+", line.folded):
            says_kill = re.search("[帖贴]杀", clause[0])
            hinted = says_kill or (declared and (known.suffix.search(clause[0]) or "救" in clause[0]))
            if not hinted or len(clause[0]) > 60:
                continue
            for token in tokenise(line.text[slice(*clause.span())], clause[0], known):
                is_player = known.suffix.search(clause[0]) or known.players.find(clause[0])
                if token.word is wanted and is_player:
                    struck.add(token.value)
                    fields.says_rescue |= wanted is Word.RESCUED and "救" in clause[0]
                elif token.word is Word.PLAYER and token.sure and known.players.find(clause[0]):
                    suffixed.add(token.value)
    return struck or (suffixed if wanted is Word.VICTIM and fields.kind != "杀头帖" else set())
