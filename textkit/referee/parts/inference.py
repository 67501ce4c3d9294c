"""What a header's words mean only in each other's company: an accusation, and a codename that no list has."""

import re
from dataclasses import replace

from textkit.referee.kinds import IDENTIFY
from textkit.referee.parts.cast import Cast
from textkit.referee.parts.header import Evidence, Header, Rank
from textkit.referee.parts.margins import talk_weight
from textkit.referee.parts.tokens import ACTS, Token, Word
from textkit.referee.parts.vocabulary import KILLER_ROLES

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
            header.evidence = max(header.evidence, Evidence.STRONG if citing or token.sure else Evidence.WEAK)
            if not citing:
                start = _citation_start(kept, token, folded)
                kept = [earlier if earlier.start < start else _cited(earlier) for earlier in kept]
            citing = True
        kept.append(_cited(token) if citing else token)
    label = _ACCUSED_LABEL.match(folded)
    if label and label[1] and not header.accused:
        header.accused, header.evidence = text[label.start(1) :], Evidence.WEAK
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
    tokens: list[Token], text: str, folded: str, cast: Cast, header: Header
) -> list[Token]:
    """A short word after a role or before a verb is the codename."""
    if any(token.word is Word.CODENAME for token in tokens):
        return tokens
    names_target = any(token.word in ACTS for token in tokens)
    edge = Token(Word.GAP, 0, 0)
    solid = [edge, *(token for token in tokens if folded[token.start : token.end].strip(" :·")), edge]
    for before, token, after in zip(solid, solid[1:], solid[2:], strict=False):
        word = folded[token.start : token.end]
        in_phrase = before.word is Word.FILLER and before.end == token.start
        if token.word is not Word.TEXT or not 2 <= len(word) <= 4 or in_phrase or talk_weight(word):
            continue
        if before.word is Word.ROLE and after.word is not Word.FILLER:
            likely = ":" in folded[before.end : token.start] or (len(word) == 2 and not cast.knows_codenames)
            found = names_target or (before.value in KILLER_ROLES and likely)
        else:
            found = (
                after.word in ACTS and after.sure and (after.start == token.end or not cast.knows_codenames)
            )
        if found:
            header.codename, header.codename_rank = text[token.start : token.end], Rank.GUESSED
            return [replace(other, word=Word.SPARE) if other is token else other for other in tokens]
    return tokens
