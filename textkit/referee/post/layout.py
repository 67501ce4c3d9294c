"""Working inwards from the top and the foot of a post, until what is left is its body."""

import re
from dataclasses import replace
from itertools import pairwise, takewhile

from textkit.referee.post import margins
from textkit.referee.post import vocabulary as words
from textkit.referee.post.header import Header, Rank
from textkit.referee.post.header_line import header_prefix, read_header
from textkit.referee.post.line_reader import REACH, LineReader, Margin
from textkit.referee.post.lines import PostLine, body_of, size_of
from textkit.referee.post.messages import mark_messages, split_part_marks
from textkit.referee.post.spoken import spoken_headers
from textkit.referee.post.titles import is_centred, title_rank
from textkit.referee.rules.kinds import IOU
from textkit.text.genre import clause_lengths
from textkit.text.labels import is_footnote, label_of

_FIELD_NAMES = (
    words.CODENAME_LABEL,
    words.SURE_KILL,
    words.LIKELY_KILL,
    words.SURE_RESCUE,
    words.pattern(words.label("轮次 轮数 杀手 刺客 指认 指认对象 被指认者")),
)
# Alone on a line these are better left to the search for the title and the writer.
_COLUMN_NAMES = (*_FIELD_NAMES, words.TITLE_LABEL, words.WRITER_LABEL, words.OTHER_LABEL)
_CELL = re.compile(r"[^\t|\s:：](?:[^\t|]*[^\t|\s:：])?")
_LONGEST_VALUE = 14


def filled_forms(lines: list[PostLine]) -> dict[PostLine, str]:
    """For both lines of each such pair, the same fields as one line."""
    forms: dict[PostLine, str] = {}
    worded = [line for line in lines if re.search(r"\w", line.folded)]
    for above, below in pairwise(worded):
        names, values = _CELL.findall(above.folded), _CELL.findall(below.text)
        if len(names) == 1:
            is_value = len(below.text) <= _LONGEST_VALUE and not re.search("[:。,]", below.folded)
            is_form = above.folded.endswith(":") and is_value and _is_name(names[0], _FIELD_NAMES)
        else:
            is_form = bool(names) and all(_is_name(name, _COLUMN_NAMES) for name in names)
        if is_form and len(names) == len(values):
            forms[above] = forms[below] = "  ".join(map("：".join, zip(names, values, strict=True)))
    return forms


def _is_name(cell: str, names: tuple[re.Pattern[str], ...]) -> bool:
    return any(name.fullmatch(f"{cell}:") for name in names)


_AFTER_SENTENCE = re.compile(r"(?<=[。!?…”」])(?![。!?…”」])")
_CLOSING_WORD = words.pattern("帖|[杀救完终字]|代号|目标|end")
_LONGEST_EXCUSE = 200  # for the text that a 白条 owes


def lay_out(lines: list[PostLine], reader: LineReader, *, in_game: bool, is_chat: bool) -> list[PostLine]:
    """The lines again, with those that are not body marked. The title is still among the body."""
    for line, fields in filled_forms(lines[:REACH] + lines[REACH:][-REACH:]).items():
        reader.read_as(line, read_header(fields, reader.known))
    if reader.known.loose and not _names_both(lines, reader):
        for line, header in spoken_headers(lines, reader.known).items():
            reader.read_as(line, header)
    # A header may share a line with the first paragraph, and a sign-off with the last.
    lines = [piece for line in lines[:REACH] for piece in _split_header(line, reader)] + lines[REACH:]
    lines = lines[:-5] + [piece for line in lines[-5:] for piece in _split_closing(line, reader)]
    lines = split_part_marks(lines)
    _free_titles_like_kinds(lines, reader)
    reader.survey(lines, in_game=in_game or is_chat)
    mark_messages(lines, reader, is_chat=is_chat)
    _mark_head(body_of(lines), reader)
    _mark_earlier_mail(body_of(lines))
    _mark_foot(body_of(lines), reader)
    _mark_middle(lines, reader)
    _mark_lone_codename(lines, reader)
    return lines


def _names_both(lines: list[PostLine], reader: LineReader) -> bool:
    headers = [reader.header(line) for line in (*lines[:REACH], *lines[-2:]) if reader.is_strong_header(line)]
    return any(header.codename for header in headers) and any(header.targets for header in headers)


def mark_under_title(lines: list[PostLine], reader: LineReader) -> None:
    """Once the title is set aside, a byline or an aside under it comes to the top."""
    for line in body_of(lines)[:-1]:
        subtitle = Margin("title" if margins.is_dedication(line.folded) else None)
        if not (reader.margin(line) or reader.signature(line) or subtitle).mark(line):
            break


def mark_signature(lines: list[PostLine]) -> None:
    """In a copied forum page, a last line that is not written as the paragraphs are is the poster's motto."""
    message = [line for line in lines if line.message == 0]
    prose = body_of(message[:-1])
    if len(prose) < 2 or (last := message[-1]).aside or last.han > 40:
        return
    if size_of(prose) < 20 * len(prose) or not all(line.ended for line in prose):
        return
    unindented = not last.indent and all(line.indent for line in prose)
    if not last.ended or (unindented and last.gap_before):
        Margin("furniture", guessed=True).mark(last)


def headers_of(lines: list[PostLine], reader: LineReader) -> list[Header]:
    """In the order written, and then any round that the talk mentions."""
    headers: list[Header] = []
    first_named: int | None = None
    for line in lines:
        if line.aside not in ("header", "byline"):
            continue
        header = reader.header(line)
        if header.targets and first_named is None:
            first_named = line.message
        elif header.targets and first_named != line.message:  # a later message replaces the target
            rank = Rank.MARKED if header.title_rank is Rank.MARKED else Rank.NONE
            header = replace(header, corrects=True, title_rank=rank)
        headers.append(header)
    mentions = (words.ROUND.search(line.folded) for line in lines if line.aside == "talk")
    return headers + [Header(round=words.round_number(mention)) for mention in mentions if mention]


def _free_titles_like_kinds(lines: list[PostLine], reader: LineReader) -> None:
    """Under a header that names a victim, a bare 报到 or 白条 above a full text is its title."""
    names_victim = False
    for index, line in enumerate(lines[:REACH]):
        if names_victim and line.folded in words.BARE_KINDS and not re.search("[帖贴]", line.folded):
            excuse = _LONGEST_EXCUSE if words.BARE_KINDS[line.folded] == IOU else 0
            if size_of(lines[index + 1 :]) > excuse:
                reader.read_as(line, Header())
        names_victim |= reader.is_strong_header(line) and bool(reader.header(line).victims)


def _split_header(line: PostLine, reader: LineReader) -> list[PostLine]:
    if reader.header(line).fits and ("。" not in line.folded or margins.talk_weight(line.folded)):
        return [line]
    cut = header_prefix(line.text, reader.known)
    return line.split(cut) if 0 < cut < len(line.text) else [line]


def _split_closing(line: PostLine, reader: LineReader) -> list[PostLine]:
    header = reader.header(line)
    if header.fits and (not header.spare or margins.talk_weight(line.folded) > 1):
        return [line]
    for cut in _AFTER_SENTENCE.finditer(line.folded, max(len(line.text) - 60, 1), len(line.text) - 1):
        if cut.start() == len(line.text) - 1 or not _CLOSING_WORD.search(line.folded, cut.start()):
            break
        text, tail = line.split(cut.start())
        closes = margins.is_end_mark(tail.folded) or margins.is_claimed_count(tail.folded)
        is_header = reader.is_strong_header(tail) and not reader.header(tail).spare
        if is_header or (closes and margins.is_bracketed(tail.folded)):
            return [text, tail]
    return [line]


def _mark_head(lines: list[PostLine], reader: LineReader) -> None:
    opening = _opening_length(lines, reader)
    for index, line in enumerate(lines):
        preamble = Margin("talk", guessed=True) if index < opening else Margin()
        if not (reader.margin(line) or preamble).mark(line):
            break


def _opening_length(lines: list[PostLine], reader: LineReader) -> int:
    """How many lines come before the last header or title at the top, and so are not the body yet."""
    margin_lines = {line for line in lines[:REACH] + lines[-REACH:] if reader.margin(line)}
    total = size_of([line for line in lines if line not in margin_lines])
    length = 0
    unknown: list[PostLine] = []
    for index, line in enumerate(lines[:REACH]):
        if not _could_be_preamble(unknown, total):
            break
        header = reader.header(line)
        is_field = reader.in_game and header.fits and not header.spare and (header.writer or header.targets)
        if is_field or reader.is_strong_header(line):
            length = index
            continue
        are_remarks = len(unknown) <= 2 and all(_is_remark(other, reader) for other in unknown)
        if reader.in_game and are_remarks and _announces_text(lines, index, reader):
            length = index
        if line not in margin_lines:
            unknown.append(line)
    return length


def _is_remark(line: PostLine, reader: LineReader) -> bool:
    lengths = clause_lengths(line.text)
    is_verse = set(lengths) in ({5}, {7}) and (reader.is_verse or len(lengths) > 1)
    return line.ended and not is_verse


def _could_be_preamble(unknown: list[PostLine], total: int) -> bool:
    size = size_of(unknown)
    sentences = sum(line.ended and line.han > 15 for line in unknown)
    return size <= min(200, total / 5) or (size <= min(80, total / 2) and sentences <= 1)


def _announces_text(lines: list[PostLine], index: int, reader: LineReader) -> bool:
    """Whether a line is so plainly the title that the sentence before it must be a remark."""
    line, header = lines[index], reader.header(lines[index])
    if margins.is_section_mark(line.folded) or size_of(lines[:index]) > 80:
        return False
    if reader.is_verse and not margins.talk_weight(lines[index - 1].folded):  # the next poem of a set
        return False
    after_talk = any(margins.talk_weight(earlier.folded) for earlier in lines[:index])
    is_phrase = line.gap_before and line.folded.isalpha() and line.han <= 10 and not reader.is_verse
    return (header.fits and header.only_title) or is_centred(line, lines) or (after_talk and is_phrase)


def _mark_earlier_mail(lines: list[PostLine]) -> None:
    """Below the post it is the mail being answered. Above it, the post is what was forwarded."""
    size = 0
    for index, line in enumerate(lines):
        if size > 40 and margins.is_earlier_mail(line.folded):
            for quoted in lines[index:]:
                quoted.aside = "quote"
            return
        size += line.han


def _mark_foot(lines: list[PostLine], reader: LineReader) -> None:
    closing = _closing_start(lines, reader)
    cited = {character for line in lines for character in line.text[1:]}
    for index in range(len(lines) - 1, 0, -1):
        line = lines[index]
        is_note = index >= closing or (is_footnote(line.folded) and line.text[0] in cited)
        note = Margin("note", guessed=line.han > 12) if is_note else Margin()
        if not (reader.margin(line, at_foot=True) or reader.signature(line) or note).mark(line):
            break


def _closing_start(lines: list[PostLine], reader: LineReader) -> int:
    """After an end mark, a note or a closing header, a little more text is not body either."""
    half = size_of(lines) / 2
    for index in range(max(len(lines) - REACH, 1), len(lines)):
        following = lines[index + 1 :]
        room = _room_after(lines[index], following, reader)
        if room and size_of(following) <= min(room, half):
            return index
    return len(lines)


def _room_after(line: PostLine, following: list[PostLine], reader: LineReader) -> int:
    """How many Han characters may follow a line that closes the post; 0 if it does not close it."""
    folded = line.folded
    if margins.is_page_number(folded):
        return 0
    if margins.is_end_mark(folded):
        return 300
    if label_of(folded) == "note":
        is_list = all(is_footnote(item.folded) or item.folded[0].isdigit() for item in following)
        return 300 if is_list else 30 if reader.in_game else 0
    if reader.is_strong_header(line) or margins.is_furniture(folded) or margins.is_claimed_count(folded):
        return 40
    if reader.in_game and margins.is_bow(folded):
        return 20
    if label_of(folded) == "afterword" and margins.talk_weight(folded) > 1:
        return 40
    if margins.is_divider(folded) and any(margins.is_contact(other.folded) for other in following[:6]):
        return 60
    is_motto = len(following) <= 2 and not any(other.ended for other in following) and not reader.is_verse
    return 30 if reader.in_game and margins.is_divider(folded) and is_motto else 0


def _mark_middle(lines: list[PostLine], reader: LineReader) -> None:
    """Within the body only an unmistakable line is set aside. A second full header begins another post."""
    body = body_of(lines)
    opening = takewhile(lambda line: line.aside, lines)
    named = [reader.header(line).targets for line in opening if line.aside == "header"]
    for line in body[1:]:
        if reader.in_game and margins.is_furniture(line.folded):
            line.aside = "furniture"
        elif words.HINT.search(line.folded) and reader.is_strong_header(line):
            header = reader.header(line)
            differs = any(named) and header.targets and header.targets not in named
            if differs and (header.kinds or header.codename) and not header.corrects:
                for other in lines[lines.index(line) :]:
                    Margin("other_post").mark(other)
                return
            if header.corrects or (not line.ended and header.spare <= 12):
                line.aside = "header"


def _mark_lone_codename(lines: list[PostLine], reader: LineReader) -> None:
    """A codename on a line of its own is the title only if nothing else could be, or another is given."""
    if not reader.in_game or any(header.codename for header in headers_of(lines, reader)):
        return
    opening, body = list(takewhile(lambda line: line.aside, lines)), body_of(lines)
    if body[2:] and title_rank(body[1:], in_game=True) >= Rank.PLAIN:
        opening.append(body[0])
    for line in opening:
        if reader.header(line).codename and reader.header(line).fits:
            Margin("header").mark(line)
