"""Working inwards from the top and the foot of a post, until what is left is its body."""

import re
from dataclasses import replace
from itertools import groupby, takewhile

from textkit.referee.parts import margins
from textkit.referee.parts import vocabulary as words
from textkit.referee.parts.cast import Cast
from textkit.referee.parts.header import LONGEST_HEADER, Evidence, Header, Rank, header_prefix, read_header
from textkit.referee.parts.lines import Line, body_of, text_of
from textkit.referee.parts.titles import is_centred, title_rank
from textkit.text.genre import detect_genre, is_classical_line

# How many lines from either end a header, a note or an end mark is looked for.
_REACH = 14
_TAIL_START = re.compile(r"(?<=[。！？!?…”」])(?![。！？!?…”」])")


def _messages(lines: list[Line]) -> list[list[Line]]:
    return [list(message) for _, message in groupby(lines, lambda line: line.message)]


def _size(lines: list[Line]) -> int:
    return sum(line.han for line in lines)


class Layout:
    """Marks the lines that are not body."""

    def __init__(self, lines: list[Line], cast: Cast, *, in_game: bool, is_chat: bool) -> None:
        self.lines, self._cast, self._is_chat = lines, cast, is_chat
        self._read: dict[Line, Header] = {}
        self._split_ends()
        edges = self.lines[:_REACH] + self.lines[-_REACH:]
        # Only in what is plainly a game post is a doubtful line taken for talk or for a header.
        shows = any(self._is_strong_header(line) or margins.talk_weight(line.folded) > 2 for line in edges)
        self.in_game = in_game or is_chat or shows
        self._is_verse = self._looks_like_verse(edges)
        self._mark_messages()
        self._mark_head()
        self._mark_foot()
        self._mark_middle()
        self._mark_lone_codename()

    def headers(self) -> list[Header]:
        """In the order written. A target named in a later message replaces the first."""
        headers, mentions = [], []
        named_in = None
        for line in self.lines:
            if line.aside == "talk" and (mention := words.ROUND.search(line.folded)):
                mentions.append(Header(round=words.round_number(mention)))
            if line.aside not in ("header", "byline"):
                continue
            header = self.header(line)
            if header.targets and named_in is None:
                named_in = line.message
            elif header.targets and named_in != line.message:
                rank = Rank.MARKED if header.title_rank is Rank.MARKED else Rank.NONE
                header = replace(header, corrects=True, title_rank=rank)
            headers.append(header)
        return headers + mentions

    def mark_opening(self) -> None:
        """Once the title is set aside, the lines under it may prove not to be body."""
        for line in body_of(self.lines)[:-1]:
            line.aside = self._margin(line) or self._signature(line)
            if line.aside is None:
                break

    def header(self, line: Line) -> Header:
        if line not in self._read:
            self._read[line] = read_header(line.text, self._cast)
        return self._read[line]

    def _is_strong_header(self, line: Line) -> bool:
        return self.header(line).fits and self.header(line).evidence is Evidence.STRONG

    def _looks_like_verse(self, edges: list[Line]) -> bool:
        """Headers and small talk have short lines too, so they are left out of the count."""
        lines = [line for line in self.lines if line not in edges or not self.header(line).fits]
        longest = max(_messages(lines), key=_size, default=[])
        return detect_genre(text_of(longest if _size(longest) >= 30 else lines)) != "prose"

    def _split_ends(self) -> None:
        """A header may share a line with the first paragraph, and a sign-off with the last."""
        head = [piece for line in self.lines[:_REACH] for piece in self._split_header(line)]
        self.lines[:_REACH] = head
        tail = [piece for line in self.lines[-5:] for piece in self._split_tail(line)]
        self.lines[-5:] = tail

    def _split_header(self, line: Line) -> list[Line]:
        if self.header(line).fits and ("。" not in line.folded or margins.talk_weight(line.folded)):
            return [line]
        cut = header_prefix(line.text, self._cast)
        return line.split(cut) if 0 < cut < len(line.text) else [line]

    def _split_tail(self, line: Line) -> list[Line]:
        if self.header(line).fits and (not self.header(line).spare or margins.talk_weight(line.folded) > 1):
            return [line]
        for cut in _TAIL_START.finditer(line.text, max(len(line.text) - 60, 1), len(line.text) - 1):
            pieces = line.split(cut.start())
            tail = pieces[1]
            if not re.search("[帖贴杀救完终字]|代号|目标|end", tail.folded):
                continue
            closes = margins.is_end_mark(tail.folded) or margins.is_claimed_count(tail.folded)
            if (closes and margins.is_bracketed(tail.folded)) or (
                self._is_strong_header(tail) and not self.header(tail).spare
            ):
                return pieces
        return [line]

    def _margin(self, line: Line) -> str | None:
        """What a line is, if it stands at either end and is not body."""
        header, folded = self.header(line), line.folded
        if margins.is_furniture(folded) or margins.is_divider(folded):
            return "furniture"
        if header.fits and (header.evidence is Evidence.STRONG or self._is_weak_header(line)):
            return "header"
        if header.writer and not header.spare or re.match(r"\(?作者 ?:.*提交人", folded):
            return "byline"
        if margins.is_claimed_count(folded):
            return "count"
        if margins.is_note(folded) and (self.in_game or len(folded) < 200):
            return "note"
        return "talk" if self._is_talk(line) else None

    def _is_weak_header(self, line: Line) -> bool:
        header = self.header(line)
        if header.only_title:
            return bool(words.TITLE_LABEL.search(line.folded) or re.search("标题|题目", line.folded))
        says = header.kinds or header.round or header.targets or header.accused or header.corrects
        signs = header.codename and (header.codename_rank is not Rank.PLAIN or header.codename != line.text)
        is_label = not (header.codename or header.players or header.writer) and re.search(
            "[:】]", line.folded
        )
        return self.in_game and bool(says or signs or is_label)

    def _is_talk(self, line: Line) -> bool:
        weight = margins.talk_weight(line.folded)
        if weight > 2 or not self.in_game:
            return weight > 2
        if margins.is_section_mark(line.folded) or "题记" in line.folded:
            return False
        if margins.is_bracketed(line.folded) and (weight or not self._is_verse):
            line.guessed = not weight
            return True
        if self._is_verse:
            return weight > 1 and (line.gap_before or not is_classical_line(line.text)) and line.han <= 30
        # A single word such as 勺子 or 晚安 may be the title.
        is_phrase = line.han <= 12 and not line.folded.endswith(("。", "…", "?"))
        may_be_title = line in self.lines[:_REACH][:-1] and not re.search("好$|[~!:,]|在吗|谢", line.folded)
        line.guessed = line.han <= 30 if weight > 1 else weight == 1 and is_phrase and not may_be_title
        return line.guessed

    def _mark_messages(self) -> None:
        """The sender's other messages or floors continue the post, correct its header, or are talk."""
        messages = _messages(self.lines)
        if len(messages) < 2:
            return
        sizes = [_size(message) for message in messages]
        main = sizes.index(max(sizes)) if self._is_chat else 0
        answered = False
        for index, (message, size) in enumerate(zip(messages, sizes, strict=True)):
            first = message[0]
            answered |= index > main and first.answered
            if index == main or (size > 60 and (self._is_chat or not answered)):
                continue
            if len(message) == 1 and (margin := self._margin(first)):
                first.aside = margin
            elif any(self.header(line).fits and self.header(line).evidence for line in message[:_REACH]):
                continue
            elif self._is_small_talk(message, size, answered) and not self._is_title_of(
                messages, index, main
            ):
                for line in message:
                    line.aside, line.guessed = "talk" if self._is_chat else "reply", size > 12

    def _is_small_talk(self, message: list[Line], size: int, answered: bool) -> bool:
        weight = max(margins.talk_weight(line.folded) for line in message)
        if answered and not self._is_chat:
            return not re.match(r"\W?(?:续|接上|接前)", message[0].folded)
        if self._is_verse:
            return len(message) == 1 and (weight > 0 or (answered and not is_classical_line(message[0].text)))
        finished = message[-1].folded.endswith(("。", "”", "…", "」"))
        return (size <= 30 and not finished) or (answered and weight > 0)

    def _is_title_of(self, messages: list[list[Line]], index: int, main: int) -> bool:
        """A few words sent just before the text, and after the header."""
        line = messages[index][0]
        after_header = index > 0 and messages[index - 1][-1].aside == "header"
        return index < main and after_header and line.han <= 10 and not margins.talk_weight(line.folded)

    def _mark_head(self) -> None:
        lines = body_of(self.lines)
        last = self._last_opening_line(lines)
        for index, line in enumerate(lines):
            line.aside = self._margin(line)
            if line.aside is None and index >= last:
                break
            if line.aside is None:
                line.aside, line.guessed = "talk", True

    def _last_opening_line(self, lines: list[Line]) -> int:
        """A header or a title shows that a few short lines before it were not the body yet."""
        rest = sum(line.han for line in lines if len(line.text) > LONGEST_HEADER or not self._margin(line))
        last, unknown = 0, []
        for index, line in enumerate(lines[:_REACH]):
            header = self.header(line)
            after_talk = any(margins.talk_weight(earlier.folded) for earlier in lines[:index])
            is_phrase = line.gap_before and line.folded.isalpha() and line.han <= 10 and not self._is_verse
            titled = (
                (header.fits and header.only_title) or is_centred(line, lines) or (after_talk and is_phrase)
            )
            titled = titled and not margins.is_section_mark(line.folded)
            before = sum(earlier.han for earlier in unknown)
            if (
                before > min(80, rest - before)
                or sum(other.ended and other.han > 15 for other in unknown) > 1
            ):
                break
            is_field = header.fits and not header.spare and (header.writer or header.targets)
            if self._is_strong_header(line) or (self.in_game and is_field):
                last = index
            elif titled and self.in_game and len(unknown) <= 2:
                if all(earlier.ended and not is_classical_line(earlier.text) for earlier in unknown):
                    last = index
                unknown.append(line)
            elif not self._margin(line):
                unknown.append(line)
        return last

    def _mark_foot(self) -> None:
        self._mark_earlier_mail()
        lines = body_of(self.lines)
        closing = self._first_closing_line(lines)
        for index in range(len(lines) - 1, 0, -1):
            line = lines[index]
            closes = margins.is_end_mark(line.folded) or margins.is_dateline(line.folded)
            line.aside = "sign_off" if closes else self._margin(line) or self._sign_off(line)
            if line.aside is None and index < closing:
                break
            if line.aside is None:
                line.aside, line.guessed = "note", line.han > 12

    def _mark_earlier_mail(self) -> None:
        """Below the post it is the mail being answered. Above it, the post is what was forwarded."""
        size = 0
        for index, line in enumerate(lines := body_of(self.lines)):
            if size > 40 and margins.is_earlier_mail(line.folded):
                for quoted in lines[index:]:
                    quoted.aside = "quote"
                return
            size += line.han

    def _first_closing_line(self, lines: list[Line]) -> int:
        """After an end mark, a note or a closing header, a little more text is not body either."""
        total, closing = _size(lines), len(lines)
        for index in range(len(lines) - 1, max(len(lines) - _REACH, 0), -1):
            following = lines[index + 1 :]
            if (room := self._room_after(lines[index], following)) and _size(following) <= min(
                room, total / 2
            ):
                closing = index
        return closing

    def _room_after(self, line: Line, following: list[Line]) -> int:
        """How many Han characters may follow a line that closes the post; 0 if it does not close it."""
        folded = line.folded
        if margins.is_end_mark(folded):
            return 300
        if margins.is_note(folded):
            is_list = all(
                margins.is_footnote(other.folded) or other.folded[0].isdigit() for other in following
            )
            return 300 if is_list else 30 * self.in_game
        if self._is_strong_header(line) or margins.is_furniture(folded) or margins.is_claimed_count(folded):
            return 40
        if margins.is_afterword(folded) and margins.talk_weight(folded) > 1:
            return 40
        is_signature = len(following) <= 2 and not any(other.ended for other in following)
        return 30 * (self.in_game and margins.is_divider(folded) and is_signature and not self._is_verse)

    def _sign_off(self, line: Line) -> str | None:
        if margins.is_footnote(line.folded) and any(
            line.text[0] in other.text[1:] for other in self.lines[:200] if other is not line
        ):
            return "note"
        return self._signature(line)

    def _signature(self, line: Line) -> str | None:
        """A line that is only a codename or a player's name."""
        if len(line.text) > 30:
            return None
        name = margins.signature_in(line.folded)
        header = read_header(name, self._cast)
        stands_apart = line.gap_before or name != line.folded or not self._is_verse
        if header.fits and (header.codename or header.players) and stands_apart and not line.ended:
            if not self.in_game and name == line.folded:
                return None
            self._read[line] = header
            return "header" if header.codename else "byline"
        bows = (
            re.search("[敬拜谨]上$|^(?:此致|敬礼|此致 ?敬礼|顺[祝颂].{2,4})!?$", line.folded) and self.in_game
        )
        return "sign_off" if bows else None

    def _mark_lone_codename(self) -> None:
        """A codename alone among the header lines is the title only if another codename is given."""
        if any(header.codename for header in self.headers()):
            return
        opening = list(takewhile(lambda line: line.aside, self.lines))
        body = body_of(self.lines)
        if self.in_game and body[2:] and title_rank(body[1:], in_game=True) >= Rank.PLAIN:
            opening.append(body[0])
        for line in opening:
            if self.header(line).codename and self.header(line).fits:
                line.aside, line.guessed = "header", False

    def _mark_middle(self) -> None:
        """Within the body only an unmistakable line is set aside. A second full header begins another post."""
        named = [self.header(line).targets for line in self.lines if line.aside == "header"]
        another = False
        for line in body_of(self.lines)[1:]:
            if another:
                line.aside = "other_post"
            elif margins.is_furniture(line.folded) and self.in_game:
                line.aside = "furniture"
            elif words.HINT.search(line.folded) and self._is_strong_header(line):
                header = self.header(line)
                differs = any(named) and header.targets and header.targets not in named
                another = bool(differs and (header.kinds or header.codename) and not header.corrects)
                if another:
                    line.aside = "other_post"
                elif header.corrects or (not line.ended and header.spare <= 12):
                    line.aside = "header"
