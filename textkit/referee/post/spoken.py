"""Headers that are whole sentences, such as 彩带把某某杀了, read as the labelled form would be.

They are tried only on a post's second reading, when the first has found no codename or no target.
"""

import re
from collections.abc import Iterator
from functools import cache

from textkit.referee.post import vocabulary as words
from textkit.referee.post.header import Header, Rank
from textkit.referee.post.header_line import read_header
from textkit.referee.post.known_names import KnownNames
from textkit.referee.post.lines import PostLine
from textkit.text.fold import fold_name

_LONGEST = 40
_LINES_AT_TOP = 4
_MOST_JOINED = 3
_INTRODUCTION = r"(?P<introduced>[我俺咱]就?[是叫乃]|这里?是|本人|在下)?"
_SIGNER = r"(?P<signer>\w{2,4}?)"
_VICTIM = r"(?P<victim>[\w·•]{2,14}?)"
_CHATTER = (
    r"(?:\W|[我俺咱]们?|今[晚夜天]|[这本]一?轮|[要想来的就先]|决定|打算|选择|奉命|在此|来了|特来|前来|正式)*"
)
_KILL = r"(?:[刺剑击猎暗点秒帖贴]?杀[死掉]?|干掉|带走|[刺刀砍斩灭秒]掉?|→|-{1,2}>|=>|目标)"
_LEAD = r"(?:了|的?人?是)?\W*"
_TAIL = r"[了吧啦]?\W*(?:(?:麻烦|请|谢谢|辛苦)\w{0,6}\W*)?"
_GREETING = r"\W*(?:(?:大家|各位|[勺哨]子|裁判)[你您]?好?\W+)?"


@cache
def _forms() -> list[re.Pattern[str]]:
    signer = f"{_INTRODUCTION}\\W*{_SIGNER}(?P<between>{_CHATTER})"
    forms = (
        f"{signer}{_KILL}{_LEAD}{_VICTIM}",
        f"{signer}[把将对向给]{_VICTIM}(?:给?{_KILL}|[出发下]\\W*(?:[帖贴手刀]|(?<= )))",
        f"{signer}(?<=\\W){_VICTIM}\\W*你?(?:受死|接招|接[帖贴]|[纳拿]命来|死定)",
        f"{_VICTIM}被{_SIGNER}所?{_KILL}",
        f"{_CHATTER}{_KILL}{_LEAD}{_VICTIM}(?P<between>\\W+)(?:by\\W*)?{_SIGNER}",
        # With no verb, the name may be a signature, and is passed on as a mere name.
        f"{_SIGNER}(?P<between>\\W+)(?P<player>\\w{{2,14}})",
    )
    return [re.compile(f"{_GREETING}{form}{_TAIL}") for form in forms]


def spoken_headers(lines: list[PostLine], known: KnownNames) -> dict[PostLine, Header]:
    """The first sentence at the top or foot that names both sides. It may take up several short lines."""
    for group in _candidates(lines):
        if header := _read("，".join(line.text for line in group), known, is_joined=len(group) > 1):
            return dict.fromkeys(group, header)
    return {}


def _candidates(lines: list[PostLine]) -> Iterator[list[PostLine]]:
    top = lines[:_LINES_AT_TOP]
    groups = [[line] for line in (*top, *lines[_LINES_AT_TOP:][-2:])]
    for size in range(2, _MOST_JOINED + 1):
        groups += (top[start : start + size] for start in range(len(top) - size + 1))
    return (group for group in groups if sum(len(line.text) for line in group) <= _LONGEST)


def _read(text: str, known: KnownNames, *, is_joined: bool) -> Header | None:
    folded, fields = fold_name(text), []
    for field in (words.QUOTED_TITLE, words.KIND, words.ROUND, words.ROLE):
        for start, end in (match.span() for match in field.finditer(folded)):
            fields.append(text[start:end])
            folded = folded[:start] + " " * (end - start) + folded[end:]
    is_declared = any(not field.startswith("《") for field in fields)
    for form in _forms():
        if not (found := form.fullmatch(folded)):
            continue
        parts = found.groupdict()
        name = "player" if "player" in parts else "victim"
        signer, player = (text[found.start(part) : found.end(part)] for part in ("signer", name))
        is_listed = _is_all(known.codenames.at(parts["signer"], 0), parts["signer"])
        is_player = bool(known.suffix.search(parts[name])) or _is_all(
            known.players.at(parts[name], 0), player
        )
        # A word set apart from the verb may as well be the title.
        is_apart = is_joined or bool(re.search(r"\W", (parts.get("between") or "").strip()))
        is_signer = is_listed or parts.get("introduced") or (not is_apart and (is_player or is_declared))
        # 美酒斩愁肠 is a title: after so loose a verb, or none, it takes a player to make a header.
        needs_player = name == "player" or not words.PLAIN_VERB.search(fold_name(text))
        if not is_signer or _is_keyword(parts["signer"]) or (needs_player and not is_player):
            continue
        if name == "player" and not (is_listed and is_declared):
            continue
        said = player if name == "player" else f"被杀者：{player}"
        header = read_header("  ".join([*fields, f"代号：{signer}", said]), known)
        if not is_listed:
            header.codename_rank = Rank.GUESSED
        return header if header.fits and header.codename and (header.victims or header.players) else None
    return None


def _is_all(hit: tuple[str, object] | None, written: str) -> bool:
    return hit is not None and len(hit[0]) == len(written)


def _is_keyword(word: str) -> bool:
    """Whether it is only such words as 我要 or 今晚, or a label."""
    return bool(re.fullmatch(_CHATTER, word) or re.search("代号|[帖贴杀]|[我你他她不]", word))
