"""What a title says of its poem: a tune, a regulated form, 回文, or that there are several."""

import re
from dataclasses import dataclass

from textkit.prosody.ci.cipu import Cipu, name_key
from textkit.text.han import HAN_RUN

_CLAIM = re.compile("[五七]言?排律|[五七]言(?:律诗|绝句)|[五七][律绝]|排律|^律诗|^绝句|律诗$|绝句$")
_LEAD_IN = re.compile("^(?:调寄|词牌名?|寄调|倚|填)")
_SEVERAL = re.compile("([二两三四五六七八九十])[首阕则章]$")
_TAIL = re.compile("(?:[一二两三四五六七八九十]+[首阕则章]|其[一二三四五六七八九十]+|词)$")
_PALINDROME = re.compile("回文|廻文")
CONTINUATION = re.compile(
    r"(?:[其之第]?[一二三四五六七八九十]+首?|又|前调|同调|[上下][阕阙片]|[正顺倒逆反回][读文]诗?)?"
)


@dataclass(frozen=True)
class Heading:
    """`tune` is a name as written. If `firm`, it was given as a tune; a title may be one by chance."""

    tune: str | None = None
    firm: bool = False
    claim: str | None = None
    palindrome: bool = False
    poems: int = 1


NO_HEADING = Heading()


def read_title(title: str, cipu: Cipu) -> Heading:
    words = HAN_RUN.findall(name_key(title))
    claim = next((found[0] for word in words if len(word) < 9 and (found := _CLAIM.search(word))), None)
    several = next((found[1] for word in words if (found := _SEVERAL.search(word))), "一")
    return Heading(
        tune=None if claim else _tune(words, cipu),
        claim=claim,
        palindrome=any(map(_PALINDROME.search, words)),
        poems="一二三四五六七八九十".index(several.replace("两", "二")) + 1,
    )


def named_tune(name: str, cipu: Cipu) -> Heading:
    """A tune given outright, perhaps as 《蝶恋花》 or 凤栖梧・蝶恋花; or a form given in its place."""
    words = HAN_RUN.findall(name_key(name))
    if len(words) == 1 and _CLAIM.fullmatch(words[0]):
        return Heading(claim=words[0])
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
