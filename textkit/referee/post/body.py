"""The body of a post, with its title and genre, and the headers found around it."""

from dataclasses import dataclass, field, replace
from itertools import pairwise

from textkit.ingest.document import Document
from textkit.ingest.limits import check_post_size
from textkit.referee.circumstances import governing_section
from textkit.referee.post import margins
from textkit.referee.post.fields import own_headers, stated_kind
from textkit.referee.post.header import Header, Rank, Strength, bare_title
from textkit.referee.post.header_line import read_header
from textkit.referee.post.known_names import KnownNames
from textkit.referee.post.layout import headers_of, lay_out, mark_signature, mark_under_title
from textkit.referee.post.line_reader import LineReader, Margin
from textkit.referee.post.lines import (
    PostLine,
    body_of,
    floor_lines,
    lines_of,
    senders_floors,
    size_of,
    text_of,
)
from textkit.referee.post.overrides import Overrides
from textkit.referee.post.prefaces import mark_frame, mark_labelled, restore_frame, split_from_poem
from textkit.referee.post.titles import same_title, split_byline, take_title
from textkit.referee.post.verse import call_genre, mark_non_verse, split_leading_title
from textkit.referee.rules.kinds import IOU, KILL
from textkit.referee.rules.schema import PostRules, RuleSet
from textkit.text.fold import fold_name
from textkit.text.genre import CLASSICAL, GENRE_LABELS, Genre, GenreCall
from textkit.text.labels import strip_book_note

# Under a 白条, anything shorter is an excuse.
_SHORTEST_POST = 40
# A post of more paragraphs than this is no poem typed into its preface.
_FEW_LINES = 3


@dataclass
class FoundBody:
    """`lines` are all the sender's lines, each marked as body or set aside."""

    lines: list[PostLine]
    headers: list[Header]
    title: str | None = None
    genre: Genre | None = None
    rival_genre: Genre | None = None
    quotes: tuple[str, ...] = ()
    replies: tuple[str, ...] = ()
    doubts: list[str] = field(default_factory=list)


def find_body(document: Document, known: KnownNames, given: Overrides, rules: RuleSet) -> FoundBody:
    title, picked = given.title, given.picked_lines(document.text)
    floors = senders_floors(document)
    check_post_size("".join(floor.text for floor in floors) if floors else document.text)
    lines = floor_lines(document.text, floors) if floors else lines_of(document.text)
    subject = _subject_header(document, known)
    reader = LineReader(known)
    lines = lay_out(
        lines, reader, in_game=subject.strength is Strength.STRONG, is_chat=document.layout == "qq"
    )
    body = FoundBody(lines, [subject, *headers_of(lines, reader)])
    starts = {floor.start for floor in floors}
    body.replies = tuple(floor.text for floor in document.floors if floor.text and floor.start not in starts)
    body.quotes = tuple(quote for floor in floors for quote in floor.quotes) if floors else document.quotes

    _find_title(body, reader, title)
    if document.layout in ("discuz", "dvbbs") and document.format != "html":
        mark_signature(body.lines)
    if stated_kind(body.headers) == IOU and size_of(body_of(body.lines)) < _SHORTEST_POST:
        for line in body_of(body.lines):
            Margin("talk", guessed=True).mark(line)
    if picked:
        _pick(body, document.text, picked, keep_title=title is not None)
    section = governing_section(rules, given.kind or stated_kind(body.headers) or KILL, None)[1]
    if section.metre and not picked and len(body_of(body.lines)) <= _FEW_LINES:
        body.lines = [
            part for line in body.lines for part in ([line] if line.aside else split_from_poem(line))
        ]
    if kept := body_of(body.lines):
        call = call_genre(kept, body.title) if picked else _read_genre(kept, body.title, given.genre, section)
        body.genre = given.genre or call.genre
        if not given.genre and call.genre and call.rival:
            body.rival_genre = call.rival
            guess, rival = GENRE_LABELS[call.genre], GENRE_LABELS[call.rival]
            doubt = "规则没有说它算诗词还是" if call.genre in ("qu", "couplet") else "也可能是"
            body.doubts.append(f"体裁按{guess}处理，但{doubt}{rival}；两者的字数要求可能不同，请确认。")
    if not picked:
        body.doubts += _layout_doubts(body.lines)
    return body


def _read_genre(
    kept: list[PostLine], title: str | None, given: Genre | None, section: PostRules
) -> GenreCall:
    """Also sets aside the lines that do not count in that genre."""
    rule = section.length
    by_genre = rule is not None and (rule.min_poem, rule.min_free_verse) != (None, None)
    if rule and by_genre and given != "prose":
        mark_frame(kept, title, rule)
    call = call_genre(body_of(kept), title)
    genre = given or call.genre
    if genre == "free_verse" and by_genre:
        mark_labelled(body_of(kept))
    elif genre in CLASSICAL:
        mark_non_verse(body_of(kept), is_shi=genre == "shi")
        call = call_genre(body_of(kept), title)
        if not (by_genre or section.metre) and restore_frame(kept):
            return GenreCall("prose")
    return call


def _subject_header(document: Document, known: KnownNames) -> Header:
    """A thread's subject is its title if it is nothing else. A mail's subject may be anything."""
    subject = (document.subject or "").strip()
    header = read_header(subject, known)
    if header.strength is Strength.STRONG or header.title_rank is Rank.MARKED:
        return header
    if document.format == "eml" or document.layout is None or margins.talk_weight(fold_name(subject)) > 1:
        return replace(header, title=None, title_rank=Rank.NONE) if header.fits else Header()
    title = header.title if header.strength or subject[:1] in "[【" else bare_title(subject)
    return replace(header, title=title, title_rank=Rank.PLAIN if title else Rank.NONE)


def _find_title(body: FoundBody, reader: LineReader, given: str | None) -> None:
    if kept := body_of(body.lines):
        index = body.lines.index(kept[0])
        body.lines[index : index + 1] = split_byline(kept, body.headers, reader)
    if given != "" and (kept := body_of(body.lines)):
        index = body.lines.index(kept[0])
        body.lines[index : index + 1] = split_leading_title(kept)
    headers = own_headers(body.headers, stated_kind(body.headers))
    body.title = take_title(body.lines, headers, reader, given)
    if body.title and given is None:
        body.title = strip_book_note(body.title) or None
    mark_under_title(body.lines, reader)
    body.headers[1:] = headers_of(body.lines, reader)


def _pick(body: FoundBody, text: str, picked: range, *, keep_title: bool) -> None:
    chosen = [line for line in lines_of(text) if line.number in picked]
    check_post_size(text_of(chosen))
    outside = [line for line in body.lines if line.number not in picked]
    for line in outside:
        line.aside = line.aside or "unpicked"
    title_is_body = any(line.aside == "title" and line.number in picked for line in body.lines)
    if (
        title_is_body
        and not keep_title
        and not any(same_title(h.title or "", body.title or "") for h in body.headers)
    ):
        body.title = None
    body.lines = sorted(outside + chosen, key=lambda line: line.start)


def _layout_doubts(lines: list[PostLine]) -> list[str]:
    """By line number only: what was set aside may name the sender."""
    doubts = []
    if guessed := [line for line in lines if line.aside and line.han and (line.guessed or line.han > 50)]:
        numbers = list(dict.fromkeys(str(line.number) for line in guessed))
        listed = "、".join(numbers[:8]) + (" 等" if len(numbers) > 8 else " ")
        size = sum(line.han for line in guessed)
        doubts.append(f"第 {listed}行（共 {size} 字）看起来不是正文，没有计入；如果是正文，请指定正文范围。")
    if late := next((b for a, b in pairwise(body_of(lines)) if b.answered and a.message != b.message), None):
        doubts.append(f"第 {late.number} 行起是隔了别人的话才发来的，已计入正文，请确认。")
    if other := next((line for line in lines if line.aside == "other_post"), None):
        doubts.append(f"从第 {other.number} 行起像是另一篇帖子，没有计入；请分开检查。")
    return doubts
