"""The passages that a text itself says are someone else's.

Quotation marks alone prove nothing, since a story's characters speak and write letters. It takes a source:
a work, a writer who "wrote", or a word such as 摘自. Every pattern reads text that has been through
`fold_name`.
"""

import re
from collections.abc import Iterable, Iterator

from textkit.referee.post.vocabulary import NUMBER, round_number
from textkit.text.fold import fold_name
from textkit.text.han import han_count
from textkit.text.sentences import lines
from textkit.text.spans import Span, merged

_PAIRS = {"“": "”", "「": "」", "『": "』", '"': '"', "‘": "’"}
_NEAR = r"[^。!?\n“”「」]"
_WORK = r"《[^《》\n]{1,30}》"
_TAKEN = r"(?:摘|摘录|摘抄|引|引用|转|转载|转帖|转贴|抄|抄录|录|选|节选|出)[自于]"
_COPY = r"(?:摘录|摘抄|抄录|转录|转载|转帖|转贴|节选|节录|照录|照抄|引用|引述|转引|摘引|原文|引文)"
_PASSAGE = r"(?:这样|这么|如下)?的?(?:一|两|几)(?:[大小]?段|句|节)"
_WROTE = r"写[道到过]|写下过?|写的是?|是?这[样么](?:写|描写|形容|记述)的?|记载|记述|记道"
_SAID = r"说[道过到]?|讲[道过到]?|[云曰]|有[云言]|唱[道到]|提到|谈到|指出"

# Each is matched against the words that lead up to a colon or an opening mark.
_NAMES_SOURCE = re.compile(
    rf"(?:在{_NEAR}{{0,12}}{_WORK}{_NEAR}{{0,16}}(?:{_WROTE}|{_SAID})"
    rf"|{_WORK}(?:一[书文诗])?(?:[里中上]面?|的?(?:开头|开篇|结尾))?,?[就也曾便还是]{{0,2}}(?:{_WROTE}|{_SAID})"
    rf"|{_WORK}{_NEAR}{{0,12}}(?:有|的){_PASSAGE}{_NEAR}{{0,16}}"
    rf"|(?:正如|诚如|恰如|借用|套用){_NEAR}{{1,24}}(?:所[说言写云]|[说写]过?的|的话){_NEAR}{{0,4}}"
    rf"|(?:作家|诗人|作者|哲学家|学者|古人|前人|先贤){_NEAR}{{0,8}}(?:说过|[云曰]|有[云言])"
    rf"|(?:书|文章?|小说|散文)[里中上],?(?:{_WROTE}|{_SAID}|有{_PASSAGE}){_NEAR}{{0,6}}"
    rf"|{_TAKEN}{_NEAR}{{0,12}}{_WORK}{_NEAR}{{0,12}}"
    rf"|{_COPY}(?:{_NEAR}{{0,24}}(?:如下|[于在][下此后]|{_PASSAGE}{_NEAR}{{0,8}}|的话|{_WORK}{_NEAR}{{0,8}})|是?这样的|是)?"
    rf"|(?:以下|下面|下文){_NEAR}{{0,12}}(?:{_TAKEN}|{_COPY}|{_WORK}){_NEAR}{{0,30}}"
    rf"|[抄摘引录]{_NEAR}{{0,2}}(?:[在于](?:下面|这里|此)|如下))[,。 ]*$"
)
_SOMEONE_WROTE = re.compile(
    rf"(?:写[道到]|写过(?:{_PASSAGE}{_NEAR}{{0,8}}|[^。\n]{{0,8}}{_WORK})?|曾经?写下{_NEAR}{{0,10}}|是?这[样么](?:写|描写)的?|(?:文章|散文|小说|文字)"
    rf"{_NEAR}{{0,8}}{_PASSAGE}{_NEAR}{{0,8}})[, ]*$"
)
# What a story's people write is the story's own.
_PRIVATE_PAPER = re.compile(
    "信[里中上纸的末尾是]|[来回封写家的]信|日记|[纸字便]条|便[签笺]|遗[书嘱言]|留言|短信|微信|邮件|作文|黑板|[纸墙碑]上|"
    "本子|卡片|明信片|背面|扉页|提笔|[拿抓]起笔|检讨|告示|电报|情书|家书|手心"
)
_PRONOUN = re.compile(r"(?:[他她我你]们?)[又就便还也才在曾经接着最后这样么是]{0,5}写")
_OF_BOOKS = re.compile(f"{_WORK}|作家|诗人|作者|读[到过]|[那这一]本书|文章|散文|小说")
_RUNS_ON = re.compile("以下|下文|如下|下面|全文")
_RESUMES = re.compile(
    rf"\W*(?:(?:引[文用]|摘[录抄]|抄录?)(?:完|毕|结束|到此)|以上|[读抄看](?:完|罢|到这)|{_TAKEN})"
)
_LEAD_END = re.compile(r":[ \n]*|,? *(?=[“「『])|(?<=如下)。?\n+|(?<=[》)])。?\n+")
# Each closes a passage: ——某某《某书》, （摘自某处）.
_CREDIT = re.compile(
    rf"(?:[-—─]{{1,4}} ?|\()(?:{_TAKEN}[^\n()]{{1,40}}|[\w·]{{0,12}}[ ,:]?{_WORK}[^\n()。]{{0,8}})\)?。?$"
    rf"|(?:以上|上面|上文|这[一几两]?段){_NEAR}{{0,10}}(?:{_TAKEN}|{_WORK}[里中]的){_NEAR}{{0,40}}",
    re.MULTILINE,
)
_WHOLE = re.compile(
    rf"^\W*(?:(?:[附备]?注|声明|说明|p\.?s)\W+)?(?:(?:本文|全文|此文|正文|以上\w{{0,2}})[系是为均]?(?:{_TAKEN}|{_COPY}|摘编)"
    r"|(?:转|转载|摘|摘录|节选)自)|[【\[(]转[载帖贴]?[】\])]",
    re.MULTILINE,
)
_PARAGRAPH = re.compile(rf"(?:第({NUMBER})|(?:最后一|末))段\w{{0,4}}?(?:{_TAKEN}|{_COPY})")
_LOOK_BEHIND = 70
_VERSE_LINE = 24


def declared_quotations(body: str, asides: Iterable[str] = ()) -> list[Span]:
    """`asides` are the notes around the body, which may credit the whole of it or a paragraph."""
    folded, notes = fold_name(body), fold_name("\n".join(asides))
    if _WHOLE.search(notes):
        return merged([Span(0, len(body))])
    paragraphs = lines(folded)
    numbers = (round_number(found) if found[1] else len(paragraphs) for found in _PARAGRAPH.finditer(notes))
    noted = [paragraphs[number - 1] for number in numbers if number and number <= len(paragraphs)]
    if paragraphs and any(_CREDIT.match(note) for note in notes.split("\n")):
        noted.append(_before(folded, len(folded)))
    return merged([*_introduced(folded), *_credited(folded), *noted])


def is_open_ended(body: str, passage: Span) -> bool:
    """Whether nothing shows where it stops: it has no closing mark, and no credit follows it."""
    text, rest = (
        fold_name(passage.of(body)).rstrip("。"),
        fold_name(body[passage.end : passage.end + _LOOK_BEHIND]),
    )
    is_marked = _PAIRS.get(text[:1]) == text[-1:]
    return not (is_marked or _CREDIT.match(rest.lstrip()) or _RESUMES.match(rest) or not rest.strip())


def _introduced(folded: str) -> Iterator[Span]:
    done = 0
    for end in _LEAD_END.finditer(folded):
        context = folded[max(end.start() - _LOOK_BEHIND, done) : end.start()]
        lead = re.split(r"[。!?\n]", context)[-1]
        if end.start() < done or not _cites(lead, context):
            continue
        if folded[end.end() : end.end() + 1] in _PAIRS:
            span = _in_marks(folded, end.end())
        elif ":" in end[0] and "\n" not in end[0] and not re.search(f"{_WROTE}|{_COPY}|{_TAKEN}", lead):
            # What someone "said", with no marks to show how far it runs, is seldom more than a sentence.
            span = Span(end.end(), end.end() + len(re.split(r"[。!?\n]", folded[end.end() :], maxsplit=1)[0]))
        elif ":" in end[0] or _RUNS_ON.search(lead):
            span = _unmarked(folded, end.end(), runs_on=bool(_RUNS_ON.search(lead)))
        else:
            continue
        done = span.end
        yield span


def _cites(lead: str, context: str) -> bool:
    if _PRIVATE_PAPER.search(context) and not re.search(_WORK, lead):
        return False
    if _NAMES_SOURCE.search(lead):
        return True
    return bool(_SOMEONE_WROTE.search(lead) and (not _PRONOUN.search(lead) or _OF_BOOKS.search(context)))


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
    return _unmarked(folded, start, runs_on=False)


def _unmarked(folded: str, start: int, *, runs_on: bool) -> Span:
    """One paragraph or stanza; after 以下 or 如下, all up to where the writer takes over again."""
    rest = folded[start:]
    first, *following = lines(rest) or [Span(0, 0)]
    is_verse = han_count(first.of(rest)) <= _VERSE_LINE and folded[start - 1] in "\n "
    end = first.end
    for line in following:
        in_stanza = (
            is_verse and han_count(line.of(rest)) <= _VERSE_LINE and rest.count("\n", end, line.start) == 1
        )
        if not (in_stanza or (runs_on and not is_verse)) or _RESUMES.match(line.of(rest)):
            break
        end = line.end
    return Span(start, start + end)


def _credited(folded: str) -> Iterator[Span]:
    for credit in _CREDIT.finditer(folded):
        passage = _before(folded, credit.start())
        is_marked = folded[passage.start : passage.start + 1] in _PAIRS
        on_own_line = not folded[: credit.start()].rpartition("\n")[2].strip()
        # A dash in a sentence may lead to any book that the writer has in mind.
        if is_marked or on_own_line or re.search(_TAKEN, credit[0]):
            whole = re.match("以上(?!一?[段句])|上文", credit[0]) and on_own_line and not is_marked
            yield Span(0, passage.end) if whole else passage


def _before(folded: str, end: int) -> Span:
    """The quotation that closes here, or else the paragraph."""
    end = len(folded[:end].rstrip(" \n"))
    last = len(folded[:end].rstrip("。"))
    for opening, closing in _PAIRS.items():
        if folded.endswith(closing, 0, last) and (start := folded.rfind(opening, 0, last - 1)) >= 0:
            return Span(start, end)
    return Span(folded.rfind("\n", 0, end) + 1, end)
