"""Reading a line as a header, and telling one from a sentence that only has a header's words."""

import re
from dataclasses import replace
from itertools import groupby

from textkit.referee.post import vocabulary as words
from textkit.referee.post.header import Header, Rank, Strength, bare_title
from textkit.referee.post.known_names import KnownNames
from textkit.referee.post.margins import talk_weight
from textkit.referee.post.tokens import ACTS, Token, Word, tokenise
from textkit.referee.post.vocabulary import KILLER_ROLES
from textkit.referee.rules.kinds import CHECK_IN, IDENTIFY, IOU, RESCUE
from textkit.text.fold import fold_name
from textkit.text.han import han_count

_ACCUSED_LABEL = re.compile(r"被?指认(?:对象|人|者)? ?: ?(\w{1,7}$)?")


def take_accusation(tokens: list[Token], text: str, folded: str, header: Header) -> list[Token]:
    """An accusation names another post. That one's kind, round, codename and title are not this one's."""
    kept: list[Token] = []
    citing = False
    for token in tokens:
        if token.word is Word.ACCUSE:
            citing = True
        elif token.word is Word.RESCUED or (token.word is Word.GAP and header.accused):
            citing = False
        elif token.word is Word.ACCUSED or (citing and token.word in (Word.PLAYER, Word.WRITER)):
            header.accused = header.accused or token.value
            header.strength = max(header.strength, Strength.STRONG if citing or token.sure else Strength.WEAK)
            if not citing:
                start = _citation_start(kept, token, folded)
                kept = [earlier if earlier.start < start else _cited(earlier) for earlier in kept]
            citing = True
        kept.append(_cited(token) if citing else token)
    label = _ACCUSED_LABEL.match(folded)
    if label and label[1] and not header.accused:
        header.accused, header.strength = text[label.start(1) :], Strength.WEAK
    return kept if header.accused or label else tokens


def _citation_start(earlier: list[Token], accused: Token, folded: str) -> int:
    """The start of the clause that first speaks of a kill."""
    kills = (t for t in earlier if t.word is Word.VICTIM or (t.word is Word.KIND and t.value != IDENTIFY))
    first = next(kills, accused)
    return max(folded.rfind(mark, 0, first.start) for mark in ", ;。:")


def _cited(token: Token) -> Token:
    """The victim of the post that is named is the player to be revived, and so is kept."""
    return token if token.word in (Word.GAP, Word.VICTIM) else Token(Word.SPARE, token.start, token.end)


def take_unlisted_codename(
    tokens: list[Token], text: str, folded: str, known: KnownNames, header: Header
) -> list[Token]:
    """A short word after a role or before a verb is the codename."""
    if any(token.word is Word.CODENAME for token in tokens):
        return tokens
    names_target = any(token.word in ACTS for token in tokens)
    edge = Token(Word.GAP, 0, 0)
    solid = [edge, *(token for token in tokens if folded[token.start : token.end].strip(" :·")), edge]
    for before, token, after in zip(solid, solid[1:], solid[2:], strict=False):
        word = folded[token.start : token.end]
        introduced = known.loose and words.INTRODUCTION.search(folded[max(token.start - 3, 0) : token.start])
        in_phrase = before.word is Word.FILLER and before.end == token.start and not introduced
        if token.word is not Word.TEXT or not 2 <= len(word) <= 4 or in_phrase or talk_weight(word):
            continue
        if before.word is Word.ROLE and after.word is not Word.FILLER:
            likely = ":" in folded[before.end : token.start] or (len(word) == 2 and not known.knows_codenames)
            found = names_target or (before.value in KILLER_ROLES and likely)
        elif known.loose:
            following = (t for t in tokens if t.start >= token.end and t.word not in (Word.GAP, Word.FILLER))
            act = next(following, edge)
            # In 磨坊(杀某某) the word before the bracket is a title.
            leads = act.word in ACTS and act.sure and "(" not in folded[token.end : act.start]
            found = leads or (bool(introduced) and names_target)
        else:
            found = (
                after.word in ACTS and after.sure and (after.start == token.end or not known.knows_codenames)
            )
        if found:
            header.codename, header.codename_rank = text[token.start : token.end], Rank.GUESSED
            return [replace(other, word=Word.SPARE) if other is token else other for other in tokens]
    return tokens


_LONGEST_HEADER = 160
_ALWAYS_READ = 30  # A longer line is read only if it has a word that headers use.
_NO_ROOM = -1
_SENTENCE_END = re.compile(r"[!?…][”」\"]?$|[:,][“「\"].{5,}[”」\"]")
_SPEECH = re.compile(r"[“「][^”」]*[,。!?…]")
_NOT_A_TITLE = words.pattern(
    r"第.{1,3}[届季期场]|[0-9]届|^风云.{0,4}$|群杀|论坛|帖|^[0-9①-⑳\W]+$|附件"
    r"|^(?:(?:修改|定|终)[稿版]|p\.?s|[备附]?注|附言?|又及|说明)$"
)


def read_header(text: str, known: KnownNames) -> Header:
    header = Header()
    folded = fold_name(text[:_LONGEST_HEADER])
    if len(text) > _LONGEST_HEADER or (len(text) > _ALWAYS_READ and not words.HINT.search(folded)):
        return header
    tokens = take_accusation(tokenise(text, folded, known), text, folded, header)
    tokens = take_unlisted_codename(tokens, text, folded, known, header)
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
    header.has_role = _has_role(tokens, folded)
    _note_correction(header, folded)
    _weigh(header, folded)
    return header


def header_prefix(text: str, known: KnownNames) -> int:
    """Where the body begins in a line that opens with a header; 0 if it does not."""
    folded = fold_name(text[:_LONGEST_HEADER])
    if not words.HINT.search(folded, 0, _ALWAYS_READ):
        return 0
    cuts, unknown = [], 0
    for token in tokenise(text[:_LONGEST_HEADER], folded, known):
        piece = folded[token.start : token.end]
        unknown += len(piece) * (token.word is Word.TEXT)
        if unknown > 8:
            break
        if token.word is Word.GAP and (stop := re.match(r"[^“「\"]*[。!:】\]) ]", piece)):
            cuts.append(token.start + stop.end())
        elif token.word in (Word.TITLE, Word.SPARE) and not folded.startswith(",", token.end):
            cuts.append(token.end)
    for cut in reversed(cuts[:12]):
        header = read_header(text[:cut].strip(), known)
        if header.strength is Strength.STRONG and header.fits and not header.spare and text[cut:].strip():
            return cut
    label = words.BODY_LABEL.match(folded.lstrip("【["))
    return label.end() + len(folded) - len(folded.lstrip("【[")) if label else 0


def _has_role(tokens: list[Token], folded: str) -> bool:
    """Whether a role is given as the writer's. One that merely ends the line, as 医生 may, is a title."""
    solid = [token for token in tokens if token.word is not Word.GAP]
    return any(
        token.word is Word.ROLE
        and (
            any(later.word in (Word.CODENAME, *ACTS) for later in solid[index:])
            or words.OTHER_LABEL.search(folded[: token.start])
        )
        for index, token in enumerate(solid)
    )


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
        if kinds.intersection(ACTS) or any(token.sure for token in group):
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
                labelled = header.role and folded[: token.start].rstrip().endswith(f"{header.role}:")
                header.codename_rank = Rank.MARKED if labelled or _signs(group) else Rank.PLAIN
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
        header.strength = max(header.strength, _strength(token, folded))


def _strength(token: Token, folded: str) -> Strength:
    if token.word in (Word.TEXT, Word.FILLER):
        return Strength.NONE
    if token.word is Word.BARE_KIND:
        marked = token.sure or folded.startswith(("】", "]"), token.end)
        return Strength.STRONG if marked or token.value not in (RESCUE, IOU) else Strength.WEAK
    return Strength.STRONG if token.sure and token.word not in (Word.PLAYER, Word.TITLE) else Strength.WEAK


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
    is_greeting = "。" in folded and talk_weight(candidate)
    is_talk = "。" in folded or talk_weight(folded) > 1 or words.INTRODUCTION.match(candidate)
    if is_greeting or (in_sentence and is_talk):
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
    if sum(map(bool, (signed, acts, placed))) > 1:
        header.strength = Strength.STRONG
    if header.accused and header.strength is Strength.STRONG and IDENTIFY not in header.kinds:
        header.kinds.append(IDENTIFY)
    if header.strength and not _SPEECH.match(folded):
        header.fits = header.spare <= _room(header, folded)


def _room(header: Header, folded: str) -> int:
    """How many Han characters of other words a header line may hold. A sentence has the least room."""
    talk = talk_weight(folded)
    acts = bool(header.targets or header.accused)
    is_sentence = "。" in folded or (bool(_SENTENCE_END.search(folded)) and not re.search(r"[】\]]", folded))
    if talk > 1 or (header.corrects and (acts or header.players) and (talk or not is_sentence)):
        return 50
    if header.strength is Strength.WEAK:
        titled = header.title_rank is Rank.MARKED
        if titled and re.search("标题|题目", folded):
            return 10
        return _NO_ROOM if is_sentence else 4 if titled else 0
    several = sum(map(bool, (header.kinds, header.round, header.codename, acts or header.players))) > 1
    if is_sentence:
        return 16 if several or (talk and acts) else 8 if header.kinds == [CHECK_IN] or acts else 2
    return 40 if several else 24
