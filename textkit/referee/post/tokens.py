"""One line cut into the words of a header, left to right, so that a name may hold a keyword."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto

from textkit.referee.post import vocabulary as words
from textkit.referee.post.known_names import FoundName, KnownNames
from textkit.referee.rules.kinds import SPELLINGS

_LONGEST_TITLE = 40
_TITLE_END = words.pattern(r" {2,}|\t|[ ,;|(【\[]+(?:代号|帖杀|被杀|目标|作者|正文|字数|文/|杀手|第.轮)")
_NO_NAME = (words.SURE_KILL, words.CHANGE_VERB, words.TITLE_LABEL, words.CODENAME_LABEL, words.ROUND)


class Word(Enum):
    GAP = auto()
    TEXT = auto()
    FILLER = auto()
    SPARE = auto()  # a field that changes nothing, such as a claimed count
    KIND = auto()
    BARE_KIND = auto()
    ROUND = auto()
    ROLE = auto()
    CODENAME = auto()
    PLAYER = auto()
    WRITER = auto()
    VICTIM = auto()
    RESCUED = auto()
    ACCUSE = auto()
    ACCUSED = auto()
    TITLE = auto()


ACTS = (Word.VICTIM, Word.RESCUED)
_HEADER_WORDS = (Word.KIND, Word.ROUND, Word.ROLE, Word.CODENAME)
_EVERYDAY_VERBS = (words.KILL_VERB, words.RESCUE_VERB)


@dataclass(frozen=True)
class Token:
    """`sure`: no ordinary sentence would hold it. A name's token takes in the verb or label before it."""

    word: Word
    start: int
    end: int
    value: str = ""
    sure: bool = False


def tokenise(text: str, folded: str, known: KnownNames) -> list[Token]:
    return _Scanner(text, folded, known).run()


class _Scanner:
    def __init__(self, text: str, folded: str, known: KnownNames) -> None:
        self.text, self.folded, self.known = text, folded, known
        self.tokens: list[Token] = []

    def run(self) -> list[Token]:
        at = 0
        while at < len(self.folded):
            for token in self._next(at):
                self._add(token)
            at = self.tokens[-1].end
        return self.tokens

    def _add(self, token: Token) -> None:
        last = self.tokens[-1] if self.tokens else None
        if last and last.word is token.word and token.word in (Word.TEXT, Word.GAP):
            self.tokens[-1] = replace(last, end=token.end)
        else:
            self.tokens.append(token)

    def _next(self, at: int) -> list[Token]:
        if player := self.known.listed_player(self.folded, at):
            codename = self.known.codenames.at(self.folded, at)
            if player.suffixed or not codename or codename[1].end < player.end:
                return [self._player(player)]
        if token := self._labelled(at) or self._keyword(at):
            return [token]
        if tokens := self._verb(at):
            return tokens
        return [self._unlisted_player(at) or self._plain(at)]

    def _labelled(self, at: int) -> Token | None:
        if match := words.QUOTED_TITLE.match(self.folded, at):
            return Token(Word.TITLE, at, match.end(), self.text[slice(*match.span(match.lastindex or 0))])
        if match := words.TITLE_LABEL.match(self.folded, at):
            return self._title(match) if self._at_word_start() else None
        if (match := words.CODENAME_LABEL.match(self.folded, at)) and (
            name := self.known.codename(self.text, self.folded, match.end())
        ):
            alone = self._at_word_start() and (match[0] != "代号" or name.start > match.end())
            return Token(Word.CODENAME, at, name.end, name.text, sure=name.vouched or alone)
        if (match := words.WRITER_LABEL.match(self.folded, at)) and self._at_word_start():
            return self._writer(match)
        for spare in (words.SPARE_FIELD, words.BODY_LABEL, words.OTHER_LABEL):
            if (match := spare.match(self.folded, at)) and self._at_word_start():
                return Token(Word.SPARE, at, match.end())
        return None

    def _title(self, label: re.Match[str]) -> Token | None:
        start = len(self.folded) - len(self.folded[label.end() :].lstrip(" :"))
        if quoted := words.QUOTED_TITLE.match(self.folded, start):
            end = quoted.end()
        elif words.KIND.search(self.folded, start, start + 8):  # a message's subject, and no title
            return Token(Word.SPARE, label.start(), label.end())
        elif stop := _TITLE_END.search(self.folded, start):
            end = stop.start()
        else:
            end = len(self.folded)
        if end - start > _LONGEST_TITLE:  # the body goes on in the same line
            end = start + len(re.split("[ 。]", self.folded[start:end], maxsplit=1)[0])
        if end - start > _LONGEST_TITLE:
            return None
        return Token(Word.TITLE, label.start(), end, self.text[start:end], sure=label[0][-1] not in "是叫为")

    def _writer(self, label: re.Match[str]) -> Token | None:
        codename = self.known.codename(self.text, self.folded, label.end())
        name = self.known.player(self.text, self.folded, label.end(), sure=True)
        signs_kill = label[0].startswith(("出", "交")) and not (name and name.vouched)
        if codename and not (name and name.suffixed) and (codename.vouched or signs_kill):
            return Token(Word.CODENAME, label.start(), codename.end, codename.text, sure=True)
        return Token(Word.WRITER, label.start(), name.end, name.text) if name else None

    def _keyword(self, at: int) -> Token | None:
        if match := words.ROUND.match(self.folded, at):
            return Token(Word.ROUND, at, match.end(), str(words.round_number(match) or ""))
        if (match := words.KIND.match(self.folded, at)) and not words.SURE_KILL.match(self.folded, at):
            kind = SPELLINGS[match[0].replace("贴", "帖").replace(" ", "")]
            return Token(Word.KIND, at, match.end(), kind, sure=True)
        if hit := self.known.codenames.at(self.folded, at):
            return Token(Word.CODENAME, at, hit[1].end, hit[0])
        if match := words.ROLE.match(self.folded, at):
            return Token(Word.ROLE, at, match.end(), match[0])
        if match := words.BARE_KIND.match(self.folded, at):
            if match[0] == "指认还魂" and self.known.player(self.text, self.folded, match.end(), sure=False):
                return None
            made_up = match[0] == "白条" and re.search("补[上交]?(?:第?.轮的?)?$", self.folded[:at])
            owed = match[0] == "白条" and re.search("先[打出交写发]个?$", self.folded[:at]) is not None
            kind = "凤凰帖" if made_up else words.BARE_KINDS[match[0]]
            return Token(Word.BARE_KIND, at, match.end(), kind, sure=owed)
        if match := words.ACCUSE.match(self.folded, at):
            return Token(Word.ACCUSE, at, match.end())
        return None

    def _verb(self, at: int) -> list[Token]:
        if (denial := words.DENIAL.match(self.folded, at)) and (
            name := self.known.player(self.text, self.folded, denial.end(), sure=False)
        ):
            return [Token(Word.SPARE, at, name.end)]
        after_signature = self._after(Word.CODENAME) or self._after(Word.KIND)
        verbs = (
            (words.SURE_KILL, Word.VICTIM, True, True),
            (words.SURE_RESCUE, Word.RESCUED, True, False),
            (words.LIKELY_KILL, Word.VICTIM, True, False),
            (words.CHANGE_VERB, Word.VICTIM, False, False),
            (words.RESCUE_VERB, Word.RESCUED, after_signature, False),
            (words.KILL_VERB, Word.VICTIM, self._after(Word.CODENAME), False),
        )
        for verb, word, takes_any, sure in verbs:
            if not (match := verb.match(self.folded, at)) or self._other_verb_follows(match):
                continue
            declared = self._is_declared(match)
            takes_any = declared if self.known.loose and verb in _EVERYDAY_VERBS else takes_any or declared
            name = self.known.player(self.text, self.folded, match.end(), sure=takes_any)
            if name and (name.vouched or len(name.text) > 1 or not declared):
                plain = declared or name.suffixed or (name.vouched and self._stands_alone(at, name.end))
                first = Token(word, at, name.end, name.text, sure or plain)
                return [first, *self._more_names(first)]
        return []

    def _is_declared(self, verb: re.Match[str]) -> bool:
        """As in 【杀帖】某某杀某某: a plain verb, in a line that has already shown itself a header."""
        shown = any(token.word in _HEADER_WORDS for token in self.tokens)
        return self.known.loose and shown and bool(words.PLAIN_VERB.fullmatch(verb[0]))

    def _stands_alone(self, start: int, end: int) -> bool:
        neighbours = self.folded[max(start - 1, 0) : start] + self.folded[end : end + 1]
        return not re.search(r"\w", neighbours) and not re.search("[。!?…]", self.folded)

    def _other_verb_follows(self, verb: re.Match[str]) -> bool:
        """As in 改救某某 or 出帖救某某, where the second verb is the one that counts."""
        start = len(self.folded) - len(self.folded[verb.end() :].lstrip(" :"))
        if self.known.players.at(self.folded, start):
            return False
        if any(other.match(self.folded, start) for other in _NO_NAME):
            return True
        signer = self.known.codenames.at(self.folded, start)
        if signer and words.KILL_VERB.match(self.folded, signer[1].end):  # 【杀】彩带杀某某
            return True
        is_short = len(verb[0]) <= 2 and verb[0].startswith(("帖", "贴"))
        if is_short and (words.ROLE.match(self.folded, start) or self.known.codenames.at(self.folded, start)):
            return True
        return verb[0] in ("改", "换", "帖", "贴", "还是", "那就") and any(
            other.match(self.folded, start) for other in (words.KILL_VERB, words.RESCUE_VERB)
        )

    def _more_names(self, first: Token) -> list[Token]:
        more: list[Token] = []
        end = first.end
        while joiner := words.NAME_JOINER.match(self.folded, end):
            name = self.known.listed_player(self.folded, joiner.end())
            if joiner[0].strip() not in ("", ","):
                name = self.known.player(self.text, self.folded, joiner.end(), sure=joiner[0] == "、")
            elif name and not re.match(r"\W|$", self.folded[name.end :]):
                name = None
            if not name or words.KILL_VERB.match(self.folded, joiner.end()):
                break
            more.append(replace(first, start=end, end=name.end, value=name.text))
            end = name.end
        return more

    def _unlisted_player(self, at: int) -> Token | None:
        """The suffix shows that the text before it was a name."""
        suffix = self.known.suffix.match(self.folded, at)
        if not suffix or not self.tokens or self.tokens[-1].word is not Word.TEXT:
            return None
        start = self.tokens.pop().start
        return self._player(FoundName(self.text[start:at], start, suffix.end(), True, True))

    def _player(self, name: FoundName) -> Token:
        for after, word in (
            (words.STRUCK, Word.VICTIM),
            (words.SAVED, Word.RESCUED),
            (words.WROTE, Word.ACCUSED),
        ):
            if after.match(self.folded, name.end):
                return Token(word, name.start, name.end, name.text, name.suffixed)
        return Token(Word.PLAYER, name.start, name.end, name.text, name.suffixed)

    def _plain(self, at: int) -> Token:
        if words.GAP.match(self.folded, at):
            return Token(Word.GAP, at, at + 1)
        filler = words.FILLER.match(self.folded, at) or words.SURE_KILL.match(self.folded, at)
        return Token(Word.FILLER, at, filler.end()) if filler else Token(Word.TEXT, at, at + 1)

    def _at_word_start(self) -> bool:
        before = next((token for token in reversed(self.tokens) if token.word is not Word.FILLER), None)
        return before is None or before.word is not Word.TEXT

    def _after(self, word: Word) -> bool:
        """Whether that word came last, but for spaces."""
        return any(
            token.word is word and not self.folded[token.end : self.tokens[-1].end].strip()
            for token in self.tokens[-2:]
        )
