"""Which line, if any, is the title."""

import re
from itertools import takewhile
from statistics import median

from textkit.referee.post import margins
from textkit.referee.post.header import Header, Rank, bare_title
from textkit.referee.post.line_reader import LineReader
from textkit.referee.post.lines import PostLine, body_of, size_of, text_of
from textkit.referee.post.tokens import Word, tokenise
from textkit.text.fold import fold_name
from textkit.text.genre import clause_lengths, detect_genre

_LONGEST_TITLE = 24
_LONGEST_TUNE = 240
_WRAPPED = re.compile(r"《.+》|〈.+〉|【[^【]+】|<.+>|\[[^\[]+\]|『.+』|#+ .+")
_FORM = re.compile(r"[五七][绝律古]|古风|排律|[一二两三四五六七八九十][首阕]|并序|调寄|\w[·•・]\w")
_EPIGRAPH = re.compile(r"[-—─]{1,4}.{0,20}")


def is_centred(line: PostLine, lines: list[PostLine]) -> bool:
    usual = median(other.indent for other in lines[:40])
    return line.indent >= max(usual + 4, 6) and _could_be_title(line) and not line.ended


def same_title(one: str, other: str) -> bool:
    return re.sub(r"\W", "", fold_name(one)) == re.sub(r"\W", "", fold_name(other))


def title_rank(body: list[PostLine], *, in_game: bool, followed_by_byline: bool = False) -> Rank:
    """How plainly the first line of what is left is a title."""
    first, rest = body[0], body[1:]
    if not rest or not _could_be_title(first):
        return Rank.NONE
    if _WRAPPED.fullmatch(first.folded) or re.fullmatch(r"《.+》 ?\(.{1,8}\)", first.folded):
        return Rank.MARKED
    if first.folded.endswith((",", "。", ":", ";", "、", "”", "」", "—")) and not _is_quoted_word(first):
        return Rank.NONE
    if followed_by_byline or is_centred(first, body):
        return Rank.MARKED
    if any(re.fullmatch(r"\W{1,4}题记\W?", line.folded) for line in rest[:1]):
        return Rank.NONE
    genre = detect_genre(text_of(rest))
    set_off = _is_set_off(first, rest)
    if genre in ("shi", "ci"):
        return Rank.PLAIN if _heads_poem(first, rest) or (set_off and not first.ended) else Rank.NONE
    if genre == "prose":
        is_wrapped = (
            not rest[0].ended and len(first.text) > 8 and 0.6 < len(rest[0].text) / len(first.text) < 2
        )
        is_phrase = not first.ended and not is_wrapped and ("," not in first.folded or first.han <= 14)
        return Rank.PLAIN if is_phrase or (set_off and first.han <= 12 and in_game) else Rank.NONE
    if set_off or (margins.is_section_mark(rest[0].folded) and not first.ended) or _names_tune(first, rest):
        return Rank.PLAIN
    is_short = first.han <= median(line.han for line in rest) / 2 and not first.ended
    return Rank.GUESSED if in_game and is_short else Rank.NONE


def _could_be_title(line: PostLine) -> bool:
    folded = line.folded
    if margins.is_section_mark(folded) or margins.is_dateline(folded) or _EPIGRAPH.fullmatch(folded):
        return False
    is_numbered = re.match(r"\(?[一1]\)|[一1][、.,] ?\w|题记|第[一1][章节]", folded)
    fits = line.han <= _LONGEST_TITLE and len(folded) <= 2 * _LONGEST_TITLE
    return fits and not is_numbered and bool(re.search(r"\w", folded))


def _is_quoted_word(line: PostLine) -> bool:
    return bool(re.fullmatch(r"[“「]\w{1,10}[”」]", line.folded))


def _is_set_off(first: PostLine, rest: list[PostLine]) -> bool:
    """By a blank line or an indent that the other lines do not have."""
    others = rest[1:]
    spaced = sum(line.gap_before for line in others) > 0.6 * len(others)
    indented = all(line.indent >= first.indent + 2 for line in rest[:6])
    return bool(others) and ((rest[0].gap_before and not spaced) or indented)


def _heads_poem(first: PostLine, rest: list[PostLine]) -> bool:
    if first.ended:
        return False
    punctuated = sum(bool(re.search("[,。]", line.folded)) for line in rest) > len(rest) / 2
    if _FORM.search(first.folded) or (punctuated and "," not in first.folded):
        return True
    lengths = {length for line in rest for length in clause_lengths(line.text)}
    if len(lengths) == 1:  # 诗 without stops has an even number of lines
        return (
            set(clause_lengths(first.text)) != lengths
            or len(clause_lengths(text_of([first, *rest]))) % 2 == 1
        )
    from textkit.prosody.poem import tune_in_title

    return tune_in_title(first.text) is not None


def _names_tune(first: PostLine, rest: list[PostLine]) -> bool:
    """A 词 in modern words and without stops looks like free verse, but for the tune above it."""
    if first.ended or size_of(rest) > _LONGEST_TUNE or any(line.han > 11 for line in rest):
        return False
    from textkit.prosody.poem import fits_tune, tune_in_title

    return bool(tune_in_title(first.text) and fits_tune(text_of(rest)))


def split_byline(body: list[PostLine], headers: list[Header], reader: LineReader) -> list[PostLine]:
    """The first line, with a writer's name that is all of it, or follows the title, set aside."""
    line = body[0]
    if len(body) < 2 or line.ended or not _could_be_title(line):
        return [line]
    tokens = [t for t in tokenise(line.text, line.folded, reader.known) if t.word is not Word.GAP]
    name, targets = tokens[-1], {target for header in headers for target in header.targets}
    is_list = sum(token.word is Word.PLAYER for token in tokens) > 1 or reader.header(body[1]).players
    is_player = name.word is Word.PLAYER and name.value not in targets and not is_list
    if len(tokens) == 1 and is_player and name.sure:
        line.aside = "byline"
    gap = re.search(r"[\W_]+$", line.folded[: name.start])
    if len(tokens) == 1 or not (name.word is Word.WRITER or (is_player and gap)):
        return [line]
    title, byline = line.split(tokens[-2].end + line.folded.startswith(("》", "】"), tokens[-2].end))
    byline.aside = "byline"
    reader.read_as(byline, Header(writer=name.value))
    return [title, byline]


def take_title(
    lines: list[PostLine], headers: list[Header], reader: LineReader, given: str | None
) -> str | None:
    """The title, from a header or from a line of its own, which is then set aside."""
    title, rank = _from_headers(headers)
    if given is not None:
        title, rank = given or None, Rank.MARKED
    if given == "":
        return None
    if above := _above_header(lines):
        if rank < Rank.PLAIN and _own_rank(lines, reader.in_game) < Rank.PLAIN:
            title, rank = _line_title(above, reader), Rank.PLAIN
        if title and same_title(_line_title(above, reader), title):
            above.aside, above.guessed = "title", False
    body = body_of(lines)
    if len(body) < 2:
        return title
    own = _own_rank(lines, reader.in_game)
    repeats = (
        title is not None and same_title(body[0].text, title) and not body[0].folded.endswith(("。", ","))
    )
    if repeats:
        body[0].aside = "title"
    elif given is None and own and (rank < Rank.PLAIN or own > rank):
        body[0].aside, body[0].guessed = "title", own is Rank.GUESSED
        title = _line_title(body[0], reader)
    # A page shows the title as the post's subject, and the writer has put it at the top as well.
    if body[0].aside and body[2:] and body[1].text == body[0].text and not reader.is_verse:
        body[1].aside = "title"
    return title


def _above_header(lines: list[PostLine]) -> PostLine | None:
    """A short line before the last header line was taken for talk, but may be the title."""
    opening = takewhile(lambda line: line.aside, lines)
    for line in reversed([line for line in opening if line.aside == "talk" and line.guessed]):
        is_phrase = not re.search("[,。:]", line.folded) and margins.talk_weight(line.folded) < 2
        if (
            _could_be_title(line)
            and not margins.is_bracketed(line.folded)
            and (is_phrase or "《" in line.text)
        ):
            return line
    return None


def _own_rank(lines: list[PostLine], in_game: bool) -> Rank:
    if not (body := body_of(lines)):
        return Rank.NONE
    following = lines[lines.index(body[0]) + 1 :][:1]
    signed = any(line.aside in ("byline", "header") for line in following)
    return title_rank(body, in_game=in_game, followed_by_byline=signed)


def _line_title(line: PostLine, reader: LineReader) -> str:
    header = reader.header(line)
    if header.title and line.folded.startswith("《") and header.fits:
        return header.title
    return bare_title(line.text.lstrip("# "))


def _from_headers(headers: list[Header]) -> tuple[str | None, Rank]:
    title, rank = None, Rank.NONE
    for header in headers:
        if header.title_rank > rank or (header.title_rank is Rank.MARKED and header.corrects):
            title, rank = header.title, header.title_rank
    return title, rank
