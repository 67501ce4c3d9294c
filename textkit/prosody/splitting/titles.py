"""What a title says of its poem: a tune, a regulated form, a style, 回文, or that there are several."""

import re
from dataclasses import dataclass

from textkit.prosody.ci.cipu import Cipu, name_key
from textkit.prosody.other_verse import qu_shapes
from textkit.prosody.results import Style
from textkit.text.han import HAN_RUN
from textkit.text.labels import strip_book_note

_CLAIM = re.compile("[五七]言?排律|[五七]言(?:律诗|绝句)|[五七][律绝]|排律|^律诗|^绝句|律诗$|绝句$")
_LEAD_IN = re.compile("^(?:调寄|词牌名?|寄调|倚|填|[单双]调)")
_SEVERAL = re.compile("([二两三四五六七八九十])[首阕则章]$")
_TAIL = re.compile("(?:[一二两三四五六七八九十]+[首阕则章]|其[一二三四五六七八九十]+|词)$")
_PALINDROME = re.compile("回文|廻文")
MODE = re.compile("[南北]?(?:正宫|[中南仙]吕[宫调]?|黄钟[宫调]?|[大小]石调?|(?:双|越|商|商角|般涉)调)")
_STYLES: dict[Style, re.Pattern[str]] = {
    "古风": re.compile(
        "(?:[五七杂]言|拟|仿)?(?:古风|古体|歌行|新?乐府$)|[五七]古$|[五七杂]言古诗|杂言诗?$|.{1,8}(?:古风|古体诗?)$"
    ),
    "曲": re.compile("(?:散曲|元曲|[南北]曲|套数|套曲|散套|曲牌)"),
    "对联": re.compile(
        "(?:[对楹春挽寿长喜贺婚门上]联|对子)(?:[一二两三四五六七八九十][副则])?$|[题挽贺赠].{1,8}联$"
    ),
}
CONTINUATION = re.compile(
    r"(?:[其之第]?[一二三四五六七八九十]+首?|又|前调|同调|[上下][阕阙片]|[正顺倒逆反回][读文]诗?)?"
)


@dataclass(frozen=True)
class Heading:
    """`tune` is a name as written. If `firm`, it was given as a tune; a title may be one by chance.

    `qu` is a tune of 曲 that the title names. Many are tunes of 词 too, so only a mode makes it a `style`.
    """

    tune: str | None = None
    firm: bool = False
    claim: str | None = None
    palindrome: bool = False
    poems: int = 1
    style: Style | None = None
    qu: str | None = None


NO_HEADING = Heading()


def read_title(title: str, cipu: Cipu) -> Heading:
    words = HAN_RUN.findall(name_key(strip_book_note(title)))
    claim = next((found[0] for word in words if len(word) < 9 and (found := _CLAIM.search(word))), None)
    several = next((found[1] for word in words if (found := _SEVERAL.search(word))), "一")
    tune = None if claim else _tune(words, cipu)
    qu, style = (None, None) if claim else _qu_and_style(words, tune)
    return Heading(
        tune=None if style else tune,
        style=style,
        qu=qu,
        claim=claim,
        palindrome=any(map(_PALINDROME.search, words)),
        poems="一二三四五六七八九十".index(several.replace("两", "二")) + 1,
    )


def _qu_and_style(words: list[str], tune: str | None) -> tuple[str | None, Style | None]:
    """What follows a tune is its subject: 浣溪沙·春联 is a 词. 双调 is a mode, or a 词 of two stanzas."""
    if not words:
        return None, None
    mode = MODE.match(words[0])
    names = [word for word in (words[0][mode.end() :] if mode else words[0], *words[1:2]) if word]
    starts = (name[:size] for name in names for size in range(6, 2, -1) if mode or size >= len(name))
    qu = next((start for start in starts if start in qu_shapes()), None)
    if mode and (mode[0] != "双调" or not tune) and (qu or (mode[0] == words[0] and not tune)):
        return qu, "曲"
    if tune and tune in words[0]:
        return qu if qu and qu in words[0] else None, None
    plain = [_TAIL.sub("", word) for word in words]
    return qu, next((style for style, named in _STYLES.items() if any(map(named.match, plain))), None)


def named_tune(name: str, cipu: Cipu) -> Heading:
    """A tune given outright, perhaps as 《蝶恋花》 or 凤栖梧・蝶恋花; or a form given in its place."""
    words = HAN_RUN.findall(name_key(strip_book_note(name)))
    if len(words) == 1 and _CLAIM.fullmatch(words[0]):
        return Heading(claim=words[0])
    if (titled := read_title(name, cipu)).style or (titled.qu and not titled.tune):
        return Heading(style=titled.style or "曲", qu=titled.qu)
    known = next((word for word in words if word in cipu.tunes), None)
    return Heading(
        tune=known or "".join(filter(str.isprintable, name)).strip("《》 ")[:20] or "？", firm=True
    )


def _tune(words: list[str], cipu: Cipu) -> str | None:
    """A word that is a tune's name; or a first word that begins with one, as 浣溪沙初到 does."""
    for word in words:
        for name in (word, _TAIL.sub("", word), _TAIL.sub("", _LEAD_IN.sub("", word))):
            if name in cipu.tunes:
                return name
    first = _LEAD_IN.sub("", words[0]) if words else ""
    return next(
        (first[:size] for size in range(min(len(first), 8), 2, -1) if first[:size] in cipu.tunes), None
    )


def meets_claim(claim: str, form: str | None) -> bool:
    """律诗 covers 排律 and 小律, and 七律 does not."""
    if form is None or form[0] not in "五七" or form[-1] not in "律绝":
        return False
    if claim[0] in "五七" and claim[0] != form[0]:
        return False
    if "排" in claim:
        return "排" in form
    return form[-1] == "绝" if "绝" in claim else form[1] == "律" or (claim == "律诗" and form[-1] == "律")
