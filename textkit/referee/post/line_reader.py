"""Whether a line near the top or foot of a post is a header, a byline, a note, talk or body."""

import re
from typing import NamedTuple

from textkit.referee.post import margins
from textkit.referee.post.header import Header, Rank, Strength
from textkit.referee.post.header_line import read_header
from textkit.referee.post.known_names import KnownNames
from textkit.referee.post.lines import PostLine, messages_of, size_of, text_of
from textkit.referee.post.vocabulary import TITLE_LABEL
from textkit.text.genre import detect_genre, is_classical_line
from textkit.text.labels import label_of

# How many lines from either end a header, a note or an end mark is looked for.
REACH = 14


class Margin(NamedTuple):
    """`aside` is a key of `lines.LABELS`, or None for body."""

    aside: str | None = None
    guessed: bool = False

    def __bool__(self) -> bool:
        return self.aside is not None

    def mark(self, line: PostLine) -> bool:
        line.aside, line.guessed = self
        return bool(self)


def _core(lines: list[PostLine]) -> list[PostLine]:
    """From the first full paragraph to the last, where that is most of the text."""
    full = [index for index, line in enumerate(lines) if line.ended and line.han >= 25]
    core = lines[full[0] : full[-1] + 1] if full else []
    return core if size_of(core) > 0.5 * size_of(lines) else lines


class LineReader:
    """Reads each line as a header once, and remembers what the post as a whole is like.

    Only in what is plainly a game post, `in_game`, is a doubtful line taken for talk or for a header.
    """

    def __init__(self, known: KnownNames) -> None:
        self.known = known
        self.in_game = False
        self.is_verse = False
        self._headers: dict[PostLine, Header] = {}

    def survey(self, lines: list[PostLine], *, in_game: bool) -> None:
        edges = {*lines[:REACH], *lines[-REACH:]}
        self.in_game = in_game or any(
            self.is_strong_header(line) or margins.talk_weight(line.folded) > 2 for line in edges
        )
        # Headers and small talk have short lines too, and must not make prose look like verse.
        rest = [line for line in lines if line not in edges or not self.header(line).fits]
        longest = max(messages_of(rest), key=size_of, default=[])
        self.is_verse = detect_genre(text_of(_core(longest if size_of(longest) >= 30 else rest))) != "prose"

    def header(self, line: PostLine) -> Header:
        if line not in self._headers:
            self._headers[line] = read_header(line.text, self.known)
        return self._headers[line]

    def read_as(self, line: PostLine, header: Header) -> None:
        """For a line whose meaning comes from the lines around it."""
        self._headers[line] = header

    def is_strong_header(self, line: PostLine) -> bool:
        return self.header(line).fits and self.header(line).strength is Strength.STRONG

    def margin(self, line: PostLine, *, at_foot: bool = False) -> Margin:
        header, folded = self.header(line), line.folded
        if at_foot and (
            margins.is_end_mark(folded) or margins.is_dateline(folded) or margins.is_contact(folded)
        ):
            return Margin("sign_off")
        if margins.is_furniture(folded) or margins.is_divider(folded):
            return Margin("furniture")
        if self.is_strong_header(line) or (header.fits and self._is_weak_header(line)):
            return Margin("header", guessed=header.spare > 12 and "。" in folded and not header.corrects)
        if header.writer and not header.spare:
            return Margin("byline")
        if margins.is_claimed_count(folded):
            return Margin("count")
        if label_of(folded) == "note" and (self.in_game or len(folded) < 200):
            return Margin("note")
        return self._talk(line, at_foot)

    def signature(self, line: PostLine) -> Margin:
        """A line that is only a codename or a player's name, or a bow."""
        if len(line.text) > 30:
            return Margin()
        name = margins.signature_in(line.folded)
        header = read_header(name, self.known)
        is_name = header.fits and (header.codename or header.players) and not line.ended
        stands_apart = self.in_game and (line.gap_before or not self.is_verse)
        if is_name and (stands_apart or name != line.folded):
            self.read_as(line, header)
            return Margin("header" if header.codename else "byline")
        return Margin("sign_off" if self.in_game and margins.is_bow(line.folded) else None)

    def _is_weak_header(self, line: PostLine) -> bool:
        header = self.header(line)
        if header.only_title:
            return bool(TITLE_LABEL.search(line.folded) or re.search("标题|题目", line.folded))
        says = header.kinds or header.round or header.targets or header.accused or header.corrects
        # A codename on its own may be the title.
        signs = header.codename and (header.codename_rank is not Rank.PLAIN or not line.folded.isalnum())
        is_label = not (header.players or header.writer) and re.search("[:】]", line.folded)
        return self.in_game and bool(says or (signs and not line.folded.startswith("【")) or is_label)

    def _talk(self, line: PostLine, at_foot: bool) -> Margin:
        folded, weight = line.folded, margins.talk_weight(line.folded)
        if weight > 2:
            return Margin("talk")
        if not self.in_game or margins.is_section_mark(folded) or "题记" in folded:
            return Margin()
        if margins.is_bracketed(folded) and (weight or not (self.is_verse or margins.is_narration(folded))):
            return Margin("talk", guessed=not weight)
        if weight > 1:
            in_poem = self.is_verse and not line.gap_before and is_classical_line(line.text)
            is_talk = line.han <= 30 and not in_poem
        else:
            is_phrase = weight and line.han <= 12 and not folded.endswith(("。", "…", "?"))
            # At the top, one word such as 勺子 or 晚安 may be the title.
            greets = re.search("好$|[~!:,]|在吗|谢", folded)
            is_talk = bool(is_phrase and not self.is_verse and (at_foot or greets))
        return Margin("talk", guessed=True) if is_talk else Margin()
