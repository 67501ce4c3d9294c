"""Where a text names someone whom the game keeps secret: its sender, a teammate or a real account."""

import re
from collections.abc import Iterable, Iterator

from textkit.referee.circumstances import Circumstances
from textkit.text.fold import fold_name
from textkit.text.han import INVISIBLE
from textkit.text.names import find_aliases, name_key, same_person, strip_suffix, suffix_pattern
from textkit.text.spans import Span, Traced, merged

# What people put between the characters of a name, to space it out or to slip it past a search.
_SPACER = re.compile(r"(?<=[^\W\x00-\x7f])(?:[^\w,。!?;:、…“”「」\n]|_){1,3}(?=[^\W\x00-\x7f])")
_NAME = r"[\w·•]{1,8}?"
_SIGNS_BEFORE = re.compile(
    r"(?:[-—─~]{1,4}|(?:作者|署名|落款|执笔|马甲|出帖人|我的(?:id|号|名字)|by) ?[:是叫]?|文 ?[/|:]"
    r"|我(?:就|其实|便)?(?:是|叫|乃)|这里是|本人|在下)[ “「\"(]*$"
)
_SIGNS_AFTER = re.compile(r" ?(?:[敬拜谨]上|顿首|亲笔|留字|[留书记作笔字]|[写作记]于.{1,12})[ 。)]*$")
# Around a player's name, these tell on the writer or the writer's side wherever they stand.
_TELLS_BEFORE = re.compile(r"(?:[本此这]一?篇?[帖贴文](?:是|由|系|出自)|(?:队友|同伴|同伙|搭档)[是叫:]?) ?$")
_TELLS_AFTER = re.compile(" ?(?:到此一游|交[帖贴])")
_PARTICLE = re.compile(r"[哦呀啊啦哟](?!\w)")
_CLOSING = re.compile(rf"(?:(?<=[。!?…”」])|^) *(?:[-—─~]{{1,4}}|\()? *({_NAME})\Z", re.MULTILINE)
# Said to the referee or the table, and by no character in a story.
_OWNING_UP = re.compile(
    r"(?:(?:另外|对了|顺便(?:说|提)(?:一[句下声])?|附带一句|忘了说了?|告诉[你大][们家]|p\.?s|[勺哨]子|裁判)"
    r"[,:. ]*(?:其实)?我(?:就|其实)?(?:是|叫)"
    r"|我的(?:马甲|id)[是叫:]|本文作者[是:]?)(?![个一位在不说想真很从])(\w{2,6})(?!\w)(?![^\n“「]*[”」])"
)
_BARE_CLOSING = re.compile(
    r"[。!?…](?:(?:\s*[-—─]{2,4} ?|\s*\(|\s*\n\s*|\s*by ?)(\w{2,5})(?: [0-9./\-]{4,10})?\)?"
    r"|\s*我叫(\w{2,4})(?:,\w{1,5})?[。!]?)\Z"
)
_LOOK_BEHIND = 12


def real_names_in(text: str, facts: Circumstances) -> list[tuple[str, Span]]:
    """Aliases and codenames are searched too, so that an account name inside one is not counted."""
    allowed = [strip_suffix(name, facts.suffix) for name in (*facts.roster, *facts.out, *facts.codenames)]
    secret = {name_key(name, "") for name in facts.real_names} - {name_key(name, "") for name in allowed}
    found = find_aliases(text, [*facts.real_names, *allowed], "")
    return [(name, span) for name, span in found if name_key(name, "") in secret]


def mentions(text: str, people: Iterable[str], facts: Circumstances) -> list[tuple[str, Span]]:
    """Each mention of one of `people`, with its suffix. One inside another player's name is none."""
    people = list(people)
    keys = {name_key(name, facts.suffix) for name in people}
    everyone = [*people, *facts.roster, *facts.out]
    folded, suffix = fold_name(text), suffix_pattern(facts.suffix)
    found: dict[Span, str] = {}
    for read in (Traced.of(folded), Traced.of(folded).sub(_SPACER, "")):
        for alias, within in find_aliases(read.text, everyone, facts.suffix):
            span = read.original(within.start, within.end)
            ending = suffix.match(folded, span.end)
            # A name of one character is also a word of every other sentence.
            stands_out = len(alias) > 1 or ending or is_signature(folded, span)
            if name_key(alias, facts.suffix) in keys and stands_out:
                found[Span(span.start, ending.end() if ending else span.end)] = alias
    return [(found[span], span) for span in sorted(found)]


def is_signature(folded: str, name: Span) -> bool:
    """Whether the name at this place signs the text, or introduces its writer."""
    before = folded[max(name.start - _LOOK_BEHIND, 0) : name.start].rpartition("\n")[2]
    after = folded[name.end : name.end + 2 * _LOOK_BEHIND].partition("\n")[0]
    if _TELLS_BEFORE.search(before) or _TELLS_AFTER.match(after) or (not name.start and after == ":"):
        return True
    if _SIGNS_BEFORE.search(before):
        return not after[:1].isalnum() or bool(_SIGNS_AFTER.match(after) or _PARTICLE.match(after))
    stands_alone = not before.strip(" (") or before.rstrip(" (")[-1] in "。!?…”」"
    is_last = not folded[name.end : name.end + _LOOK_BEHIND].strip(" )。\n")
    return stands_alone and (is_last or bool(_SIGNS_AFTER.match(after)))


def signatures(text: str, facts: Circumstances) -> list[Span]:
    """The names that sign a text. With the sender known, a character who introduces themselves is none."""
    folded = fold_name(text)
    people = [facts.author] if facts.author else [*facts.roster, *facts.out]
    spans = [span for _, span in mentions(text, people, facts) if is_signature(folded, span)]
    spans += (Span(*found.span(1)) for found in _OWNING_UP.finditer(folded))
    for span in _suffixed(folded, facts):
        is_last = "\n" not in folded[span.end :].strip() and len(folded) - span.end <= 2 * _LOOK_BEHIND
        if is_last or not facts.author:
            spans.append(span)
    codenames = {name_key(name, "") for name in facts.codenames}
    return merged(span for span in spans if name_key(span.of(text), "") not in codenames)


def bare_closing(prose: str) -> Span | None:
    """A word that trails the last sentence. With no list of names it can only be suspected of being one."""
    folded = fold_name(prose)
    found = _BARE_CLOSING.search(folded, max(len(folded) - 2 * _LOOK_BEHIND, 0))
    return Span(*found.span(found.lastindex or 0)) if found else None


def _suffixed(folded: str, facts: Circumstances) -> Iterator[Span]:
    """Signatures of players on no list, whom the suffix gives away."""
    for ending in suffix_pattern(facts.suffix).finditer(folded):
        start = max(ending.start() - 2 * _LOOK_BEHIND, 0)
        closing = _CLOSING.search(folded, start, ending.start())
        starts = [closing.start(1)] if closing else []
        starts += (
            at
            for at in range(ending.start() - 1, max(ending.start() - 9, -1), -1)
            if folded[at : ending.start()].isalnum()
            and (_SIGNS_BEFORE.search(folded, start, at) or _TELLS_BEFORE.search(folded, start, at))
        )
        spans = (Span(at, ending.end()) for at in starts)
        if signed := next((span for span in spans if is_signature(folded, span)), None):
            yield signed


def could_name(text: str, people: Iterable[str], suffix: str | None) -> bool:
    """Errs towards yes: whatever stands between the characters of a name is passed over."""
    plain = letters(text)
    keys = (letters(name_key(name, suffix)) for name in people)
    return any(key and key in plain for key in keys) or any(same_person(text, n, suffix) for n in people)


def letters(text: str) -> str:
    return re.sub(r"[\W_]", "", fold_name(INVISIBLE.sub("", text)))
