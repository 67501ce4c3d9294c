"""The passages that a text itself says are someone else's.

Quotation marks alone prove nothing, since a story's characters speak and write letters. It takes a source,
which `citing` knows the words for; this module finds where the passage begins and ends. Every pattern reads
text that has been through `fold_name`.
"""

import re
from collections.abc import Iterable, Iterator

from textkit.referee.post.vocabulary import NUMBER, round_number
from textkit.referee.signs.citing import COPY, CREDITED_AFTER, NEAR, TAKEN, WELL_KNOWN, WORK, WROTE, cites
from textkit.text.fold import fold_name
from textkit.text.han import han_count
from textkit.text.sentences import lines
from textkit.text.spans import Span, merged

_PAIRS = {"“": "”", "「": "」", "『": "』", '"': '"', "‘": "’"}
_RUNS_ON = re.compile("以下|下文|如下|下面|全文")
_RESUMES = re.compile(
    rf"\W*(?:(?:引[文用]|摘[录抄]|抄录?)(?:完|毕|结束|到此)|以上|[读抄看](?:完|罢|到这)|{TAKEN})"
)
_LEAD_END = re.compile(
    r":[ \n]*|,? *(?=[“「『])| +(?=\")|[-—─]{2,4}[ \n]*|(?<=如下|写道|原文|.[》)])。?\n+|(?<=写道),"
)
_OPENS_BLOCK = re.compile(r"^[【\[(]?引[用文](?:开始\W*|[】\])] *\n?)", re.MULTILINE)
_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_FOOTNOTE = r"[①-⑳]|\[[0-9]{1,2}\]"
# Each closes a passage: ——某某《某书》, （摘自某处）.
_CREDIT = re.compile(
    rf"(?:[-—─]{{1,4}} ?|\()(?:{TAKEN}[^\n()]{{1,40}}|[\w·]{{0,12}}[ ,:]?{WORK}[^\n()。]{{0,8}})\)?。?$"
    rf"|^[-—─]{{2,4}} ?{WELL_KNOWN}$"
    rf"|(?:以上|上面|上文|这[一几两]?段){NEAR}{{0,10}}(?:{TAKEN}|{WORK}[里中]的){NEAR}{{0,40}}",
    re.MULTILINE,
)
_WHOLE = re.compile(
    rf"^\W*(?:(?:[附备]?注|声明|说明|p\.?s)\W+)?(?:(?:本文|全文|此文|正文|以上\w{{0,2}})[系是为均]?(?:{TAKEN}|{COPY}|摘编)"
    r"|(?:转|转载|摘|摘录|节选)自)|[【\[(]转[载帖贴]?[】\])]",
    re.MULTILINE,
)
_PARAGRAPH = re.compile(rf"(?:第({NUMBER})|(?:最后一|末))段\w{{0,4}}?(?:{TAKEN}|{COPY})")
_HALF = re.compile(rf"(?:([前上])半|[后下]半|大半|大部分)\w{{0,6}}?(?:{TAKEN}|{COPY})")
_LOOK_BEHIND = 70
_VERSE_LINE = 24
_NOTE = 24
_DEEPEST = 4  # marks within marks; any more, and the first was never closed


def declared_quotations(body: str, asides: Iterable[str] = ()) -> list[Span]:
    """`asides` are the notes around the body, which may credit the whole of it or a paragraph."""
    folded, notes = fold_name(body), fold_name("\n".join(asides))
    if _WHOLE.search(notes):
        return merged([Span(0, len(body))])
    paragraphs = lines(folded)
    # A note may have been read as the body's last line, and is then no paragraph to be counted.
    if len(paragraphs) > 1 and any(
        note.search(paragraphs[-1].of(folded)[:_NOTE]) for note in (_PARAGRAPH, _HALF)
    ):
        notes += f"\n{paragraphs.pop().of(folded)}"
    numbers = (round_number(found) if found[1] else len(paragraphs) for found in _PARAGRAPH.finditer(notes))
    noted = [paragraphs[number - 1] for number in numbers if number and number <= len(paragraphs)]
    if paragraphs and (half := _HALF.search(notes)):
        end = paragraphs[-1].end
        noted.append(Span(0, end // 2) if half[1] else Span(end // 2, end))
    if paragraphs and any(_CREDIT.match(note) for note in notes.split("\n")):
        noted.append(_before(folded, len(folded)))
    return merged(
        [
            *_introduced(folded),
            *_credited(folded),
            *_credited_after(folded, notes),
            *_in_blocks(folded),
            *noted,
        ]
    )


def is_open_ended(body: str, passage: Span) -> bool:
    """Whether nothing shows where it stops: it has no closing mark, and no credit follows it."""
    text, rest = (
        fold_name(passage.of(body)).rstrip("。"),
        fold_name(body[passage.end : passage.end + _LOOK_BEHIND]),
    )
    is_marked = _PAIRS.get(text[:1]) == text[-1:]
    # What someone merely "said" may be retold, and run on into the writer's own last words.
    is_retold = re.search(r"[说讲][道过到]?[:：]\s*$", body[max(passage.start - 8, 0) : passage.start])
    is_last = not rest.strip() and not is_retold
    return not (is_marked or _CREDIT.match(rest.lstrip()) or _RESUMES.match(rest) or is_last)


def _introduced(folded: str) -> Iterator[Span]:
    done = 0
    for end in _LEAD_END.finditer(folded):
        context = folded[max(end.start() - _LOOK_BEHIND, done) : end.start()]
        lead = re.split(r"[。!?\n]", context)[-1]
        if end.start() < done or not lead or not cites(lead, context):
            continue
        if folded[end.end() : end.end() + 1] in _PAIRS:
            span = _in_marks(folded, end.end())
        elif "\n" not in end[0] and not re.search(f"{WROTE}|{COPY}|{TAKEN}|^据|歌词|[一这]段", lead):
            # What someone "said", with no marks to show how far it runs, is seldom more than a sentence.
            span = Span(end.end(), end.end() + len(re.split(r"[。!?\n]", folded[end.end() :], maxsplit=1)[0]))
        elif end[0].strip("。\n") or _RUNS_ON.search(lead) or lead.endswith("写道"):
            span = _unmarked(folded, end.end(), runs_on=bool(_RUNS_ON.search(lead)))
        else:
            continue
        done = span.end
        yield span


def _in_blocks(folded: str) -> Iterator[Span]:
    done = 0
    for mark in _OPENS_BLOCK.finditer(folded):
        if mark.start() >= done:
            span = _unmarked(folded, mark.end(), runs_on="开始" in mark[0])
            done = span.end
            yield span


def _in_marks(folded: str, start: int) -> Span:
    """To the closing mark. A paragraph that opens with the mark again goes on with the same quotation."""
    opening, closing = folded[start], _PAIRS[folded[start]]
    depth = 1
    for mark in re.compile(f"(\n *)?([{opening}{closing}])( *\n\\s*{opening})?").finditer(folded, start + 1):
        if mark[2] == opening and mark[1]:
            continue
        if mark[2] != closing:
            depth += 1
        elif not mark[3] or depth > 1:
            depth -= 1
        if not depth:
            return Span(start, mark.end(2))
        if depth > _DEEPEST:
            break
    return _unmarked(folded, start, runs_on=False)


def _unmarked(folded: str, start: int, *, runs_on: bool) -> Span:
    """One paragraph or stanza; after 以下 or 如下, all up to where the writer takes over again."""
    following = _LINE.finditer(folded, start)
    if (first := next(following, None)) is None:
        return Span(start, start)
    is_verse = han_count(first[0]) <= _VERSE_LINE and folded[start - 1] in "\n "
    end = first.end()
    for line in following:
        in_stanza = (
            is_verse and han_count(line[0]) <= _VERSE_LINE and folded.count("\n", end, line.start()) == 1
        )
        if not (in_stanza or (runs_on and not is_verse)) or _RESUMES.match(line[0]):
            break
        end = line.end()
    return Span(start, end)


def _credited(folded: str) -> Iterator[Span]:
    for credit in _CREDIT.finditer(folded):
        passage = _before(folded, credit.start())
        is_marked = folded[passage.start : passage.start + 1] in _PAIRS
        on_own_line = not folded[: credit.start()].rpartition("\n")[2].strip()
        # A dash in a sentence may lead to any book that the writer has in mind.
        if is_marked or on_own_line or re.search(TAKEN, credit[0]):
            whole = re.match("以上(?!一?[段句])|上文", credit[0]) and on_own_line and not is_marked
            yield Span(0, passage.end) if whole else passage


def _credited_after(folded: str, notes: str) -> Iterator[Span]:
    """Passages in marks whose source follows them, in words or in a footnote."""
    sourced: set[str] = set()
    if re.search(_FOOTNOTE, folded):
        note = rf"(?<![”」』])({_FOOTNOTE})[^\n①-⑳]{{0,20}}(?:{WORK}|{TAKEN}|{WELL_KNOWN})"
        sourced.update(re.findall(note, f"{folded}\n{notes}"))
    for closing in re.finditer(rf"[”」』]。?(?=({_FOOTNOTE})?)", folded):
        if closing[1] in sourced or re.compile(CREDITED_AFTER).match(folded, closing.end()):
            yield _before(folded, closing.end())


def _before(folded: str, end: int) -> Span:
    """The quotation that closes here, or else the paragraph."""
    end = len(folded[:end].rstrip(" \n"))
    last = len(folded[:end].rstrip("。"))
    for opening, closing in _PAIRS.items():
        if folded.endswith(closing, 0, last) and (start := folded.rfind(opening, 0, last - 1)) >= 0:
            return Span(start, end)
    return Span(folded.rfind("\n", 0, end) + 1, end)
