"""What one line says about a post, and whether the line is a header or only a sentence that mentions one."""

import re
from dataclasses import dataclass, field, replace
from enum import IntEnum
from itertools import groupby

from textkit.referee.kinds import CHECK_IN, IDENTIFY, IOU, RESCUE
from textkit.referee.parts import vocabulary as words
from textkit.referee.parts.cast import Cast
from textkit.referee.parts.margins import talk_weight
from textkit.referee.parts.tokens import Token, Word, tokenise
from textkit.text.fold import fold_name
from textkit.text.han import han_count

LONGEST_HEADER = 160
_ALWAYS_READ = 30  # A longer line is read only if it has a word that headers use.
_ACTS = (Word.VICTIM, Word.RESCUED)
_SENTENCE_END = re.compile(r"[!?…][”」\"]?$|[:,][“「\"].{5,}[”」\"]")
_SPEECH = re.compile(r"[“「][^”」]*[,。!?…]")
_NOT_A_TITLE = words.pattern(
    r"第.{1,3}[届季期场]|[0-9]届|^风云.{0,4}$|群杀|论坛|帖|^[0-9①-⑳\W]+$|附件|^(?:修改|定|终)[稿版]$"
)
_TITLE_WRAPPING = re.compile(r"[《〈【「『“\"\[<]+([^《〈【「『“\"\[<]*?)[》〉】」』”\"\]>]+")


class Rank(IntEnum):
    """How plainly a text is marked as the title, or a word as the codename."""

    NONE = 0
    GUESSED = 1
    PLAIN = 2
    MARKED = 3


class Evidence(IntEnum):
    NONE = 0
    WEAK = 1  # a header only in a post that has a strong one too
    STRONG = 2


@dataclass
class Header:
    """`players` are named with no verb or label; `spare` counts the Han characters of no field."""

    kinds: list[str] = field(default_factory=list)
    role: str | None = None
    round: int | None = None
    codename: str | None = None
    codename_rank: Rank = Rank.NONE
    victims: list[str] = field(default_factory=list)
    rescued: list[str] = field(default_factory=list)
    accused: str | None = None
    players: list[str] = field(default_factory=list)
    writer: str | None = None
    title: str | None = None
    title_rank: Rank = Rank.NONE
    says_rescue: bool = False
    corrects: bool = False
    evidence: Evidence = Evidence.NONE
    spare: int = 0
    fits: bool = False

    @property
    def targets(self) -> list[str]:
        return self.rescued or self.victims

    @property
    def only_title(self) -> bool:
        return bool(self.title) and not (self.kinds or self.round or self.codename or self.targets)


def bare_title(text: str) -> str:
    text = text.strip().rstrip("。，,；;")
    wrapped = _TITLE_WRAPPING.fullmatch(text)
    return (wrapped[1] if wrapped else text).strip()


def read_header(text: str, cast: Cast) -> Header:
    """`.fits` says that the line is nothing more than a header, with a title or a few words of talk."""
    header = Header()
    folded = fold_name(text[:LONGEST_HEADER])
    if len(text) > LONGEST_HEADER or (len(text) > _ALWAYS_READ and not words.HINT.search(folded)):
        return header
    tokens = _without_citation(tokenise(text, folded, cast), folded, header)
    tokens = _with_unlisted_codename(tokens, text, folded, cast, header)
    groups = _groups(tokens)
    signed = any(_is_field(group) and _signs(group) for group in groups)
    free: list[list[Token]] = [[]]
    for group in groups:
        is_lone_codename = [token.word for token in group] == [Word.CODENAME] and not group[0].sure
        is_title = (is_lone_codename and (signed or header.codename)) or _is_plain_phrase(group, folded)
        if _is_field(group) and not is_title:
            _take(group, folded, header)
            free.append([])
        else:
            free[-1] += group
            header.spare += han_count(folded[group[0].start : group[-1].end])
    for run in filter(None, free):
        _offer_title(text, folded, run[0].start, run[-1].end, header)
    _note_correction(header, folded)
    _weigh(header, folded)
    return header


def header_prefix(text: str, cast: Cast) -> int:
    """Where the body begins in a line that opens with a header; 0 if it does not."""
    folded = fold_name(text[:LONGEST_HEADER])
    if not words.HINT.search(folded, 0, _ALWAYS_READ):
        return 0
    cuts, unknown = [], 0
    for token in tokenise(text[:LONGEST_HEADER], folded, cast):
        piece = folded[token.start : token.end]
        unknown += len(piece) * (token.word is Word.TEXT)
        if unknown > 8:
            break
        if token.word is Word.GAP and (stop := re.match(r"[^“「\"]*[。!:】\]) ]", piece)):
            cuts.append(token.start + stop.end())
        elif token.word in (Word.TITLE, Word.SPARE) and not folded.startswith(",", token.end):
            cuts.append(token.end)
    for cut in reversed(cuts[:12]):
        header = read_header(text[:cut].strip(), cast)
        if header.evidence is Evidence.STRONG and header.fits and not header.spare and text[cut:].strip():
            return cut
    label = words.BODY_LABEL.match(folded.lstrip("【["))
    return label.end() + len(folded) - len(folded.lstrip("【[")) if label else 0


def _without_citation(tokens: list[Token], folded: str, header: Header) -> list[Token]:
    """An accusation names another post. That one's kind, round, codename and title are not this one's."""
    if not any(token.word in (Word.ACCUSE, Word.ACCUSED) for token in tokens):
        return tokens
    kept: list[Token] = []
    citing = False
    for token in tokens:
        if token.word is Word.ACCUSE:
            citing = True
        elif token.word is Word.RESCUED or (token.word is Word.GAP and header.accused):
            citing = False
        elif token.word is Word.ACCUSED or (citing and token.word in (Word.PLAYER, Word.WRITER)):
            header.accused = header.accused or token.value
            header.evidence = max(header.evidence, Evidence.STRONG if citing or token.sure else Evidence.WEAK)
            if not citing:
                kill = (
                    t for t in kept if t.word is Word.VICTIM or (t.word is Word.KIND and t.value != IDENTIFY)
                )
                clause = max(folded.rfind(mark, 0, next(kill, token).start) for mark in ", ;。:")
                kept = [t if t.start < clause or t.word is Word.VICTIM else _spare(t) for t in kept]
            citing = True
        keeps = not citing or token.word in (Word.GAP, Word.VICTIM)
        kept.append(token if keeps else _spare(token))
    unlisted = re.fullmatch(r"被?指认(?:对象|人|者)? ?: ?(\w{1,7})", folded)
    if unlisted and not header.accused:
        header.accused, header.evidence = unlisted[1], Evidence.WEAK
    return kept if header.accused or re.search("指认.{0,2}:", folded) else tokens


def _spare(token: Token) -> Token:
    return token if token.word is Word.GAP else Token(Word.SPARE, token.start, token.end)


def _with_unlisted_codename(
    tokens: list[Token], text: str, folded: str, cast: Cast, header: Header
) -> list[Token]:
    """A short word between a role and a verb is the codename, though no list has it."""
    if any(token.word is Word.CODENAME for token in tokens):
        return tokens
    names_target = any(token.word in _ACTS for token in tokens)
    solid = [token for token in tokens if folded[token.start : token.end].strip(" :·")]
    for before, token, after in zip([None, *solid], solid, [*solid[1:], None], strict=False):
        size = token.end - token.start
        if token.word is not Word.TEXT or not 2 <= size <= 4 or talk_weight(folded[token.start : token.end]):
            continue
        if any(side and side.word is Word.FILLER and side.end == token.start for side in (before,)):
            continue
        acts = after is not None and after.word in _ACTS
        if before and before.word is Word.ROLE and (after is None or after.word is not Word.FILLER):
            labelled = ":" in folded[before.end : token.start]
            killer = before.value in words.KILLER_ROLES
            found = names_target or (killer and (labelled or (size == 2 and not cast.knows_codenames)))
        else:
            found = acts and after is not None and (after.start == token.end or not cast.knows_codenames)
            found = found and after is not None and after.sure
        if found:
            header.codename, header.codename_rank = text[token.start : token.end], Rank.GUESSED
            return [replace(other, word=Word.SPARE) if other is token else other for other in tokens]
    return tokens


def _groups(tokens: list[Token]) -> list[list[Token]]:
    """The stretches between gaps. Words that trail a field, as a title may, are a stretch of their own."""
    groups: list[list[Token]] = []
    for is_gap, run in groupby(tokens, lambda token: token.word is Word.GAP):
        group = list(run)
        if is_gap:
            continue
        cut = max((i + 1 for i, token in enumerate(group) if token.sure), default=len(group))
        trails = any(token.word is Word.TEXT for token in group[cut:])
        groups += [group[:cut], group[cut:]] if trails else [group]
    return groups


def _is_field(group: list[Token]) -> bool:
    kinds = {token.word for token in group}
    if any(token.sure and token.word is not Word.PLAYER for token in group):
        return True
    if Word.TEXT in kinds:
        if kinds.intersection(_ACTS) or any(token.sure for token in group):
            return sum(token.end - token.start for token in group if token.word is Word.TEXT) <= 4
        return Word.ROUND in kinds and Word.FILLER in kinds and group[-1].word is Word.FILLER
    return kinds != {Word.ACCUSE}


def _is_plain_phrase(group: list[Token], folded: str) -> bool:
    """Everyday words that close the line after a bracket or a colon."""
    start, end = group[0].start, group[-1].end
    closes = end == len(folded) and folded[:start].rstrip().endswith(("】", "]", ":"))
    return closes and all(t.word is Word.FILLER for t in group) and not words.JARGON.search(folded, start)


def _signs(group: list[Token]) -> bool:
    """Whether a codename stands with a label, role or verb, and not alone, where it could be the title."""
    return any(token.word is Word.CODENAME and (token.sure or len(group) > 1) for token in group)


def _take(group: list[Token], folded: str, header: Header) -> None:
    for token in group:
        match token.word:
            case Word.KIND | Word.BARE_KIND:
                header.kinds.append(token.value)
            case Word.ROUND:
                header.round = header.round or int(token.value or 0) or None
            case Word.ROLE:
                header.role = header.role or token.value
            case Word.CODENAME if not header.codename:
                header.codename = token.value
                header.codename_rank = Rank.MARKED if _signs(group) else Rank.PLAIN
            case Word.VICTIM:
                header.victims.append(token.value)
            case Word.RESCUED:
                header.rescued.append(token.value)
                header.says_rescue |= "救" in folded[token.start : token.end]
            case Word.PLAYER:
                header.players.append(token.value)
            case Word.WRITER:
                header.writer = header.writer or token.value
            case Word.TITLE if header.title_rank < Rank.MARKED and bare_title(token.value):
                header.title, header.title_rank = bare_title(token.value), Rank.MARKED
            case Word.TEXT:
                header.spare += han_count(folded[token.start : token.end])
        header.evidence = max(header.evidence, _evidence(token, folded))


def _evidence(token: Token, folded: str) -> Evidence:
    if token.word in (Word.TEXT, Word.FILLER):
        return Evidence.NONE
    if token.word is Word.BARE_KIND:
        bracketed = folded[token.end : token.end + 1] in ("】", "]")
        return (
            Evidence.STRONG if token.value not in (RESCUE, IOU) or bracketed or token.sure else Evidence.WEAK
        )
    return Evidence.STRONG if token.sure and token.word not in (Word.PLAYER, Word.TITLE) else Evidence.WEAK


def _offer_title(text: str, folded: str, start: int, end: int, header: Header) -> None:
    """Words of no field may be the title, unless they are talk or the name of the game."""
    tag = re.match(r"[^】\]]{1,12}[】\]]\W*(?=\w)", folded[start:end])
    if tag and folded[:start].endswith(("【", "[")):
        start += tag.end()
    end += len(re.split(r"[^?!…]", folded[end:], maxsplit=1)[0])
    for opening, closing in ("()", "“”"):
        if folded.count(opening, start, end) > folded.count(closing, start, end):
            end = end + 1 if folded.startswith(closing, end) else folded.rindex(opening, start, end)
    candidate = folded[start:end]
    if _NOT_A_TITLE.search(candidate) or talk_weight(candidate) > 1 or "。" in folded[start : end + 1]:
        return
    before = folded[:start].rstrip()
    in_sentence = before.endswith(",") or folded.startswith(",", end)
    if in_sentence and ("。" in folded or talk_weight(folded) > 1):
        return
    introduced = not before or before.endswith((":", "】", "]", "—", "-", "|", "·", ")"))
    rank = Rank.PLAIN if introduced and not in_sentence else Rank.GUESSED
    if rank > header.title_rank and bare_title(text[start:end]):
        header.title, header.title_rank = bare_title(text[start:end]), rank


def _note_correction(header: Header, folded: str) -> None:
    """The 改 or 换 of a title or a name corrects nothing, and the words around a correction are no title."""
    is_title = header.title_rank >= Rank.PLAIN and not folded.startswith(fold_name(header.title or ""))
    title = header.title if is_title or header.kinds or "(" in folded else None
    for name in filter(None, (title, header.codename, *header.targets, *header.players)):
        folded = folded.replace(fold_name(name), "")
    header.corrects = bool(words.CORRECTION.search(folded))
    if header.corrects and header.title_rank < Rank.MARKED:
        header.title, header.title_rank = None, Rank.NONE


def _weigh(header: Header, folded: str) -> None:
    acts = bool(header.targets or header.accused)
    signed = header.codename_rank >= Rank.PLAIN
    placed = header.round or header.role or header.kinds
    if (signed and (acts or placed)) or (acts and placed):
        header.evidence = Evidence.STRONG
    if header.accused and header.evidence is Evidence.STRONG and IDENTIFY not in header.kinds:
        header.kinds.append(IDENTIFY)
    if header.evidence and not _SPEECH.match(folded):
        header.fits = header.spare <= _room(header, folded)


def _room(header: Header, folded: str) -> int:
    """How many Han characters of other words a header line may hold. A sentence has less room than a label."""
    talk = talk_weight(folded)
    acts = bool(header.targets or header.accused)
    is_sentence = "。" in folded or (bool(_SENTENCE_END.search(folded)) and not re.search(r"[】\]]", folded))
    if talk > 1 or (header.corrects and (acts or header.players) and (talk or not is_sentence)):
        return 50
    if header.evidence is Evidence.WEAK:
        if header.title_rank is Rank.MARKED and re.search("标题|题目", folded):
            return 10
        return 4 if header.title_rank is Rank.MARKED and not is_sentence else -is_sentence
    several = sum(map(bool, (header.kinds, header.round, header.codename, acts or header.players))) > 1
    if is_sentence:
        return 16 if several or (talk and acts) else 8 if header.kinds == [CHECK_IN] or acts else 2
    return 40 if several else 24
