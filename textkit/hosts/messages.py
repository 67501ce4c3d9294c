"""What a chat message asks for: its command, its options, and which text is the post."""

import re
from collections.abc import Collection

from textkit.text.han import han_count

CHINESE_NAMES = {
    "count": "字数",
    "check": "验帖",
    "metre": "格律",
    "compare": "对照",
    "who": "文风",
    "game": "对局",
}
_OTHER_SPELLINGS = {
    "字數": "count",
    "验贴": "check",
    "驗帖": "check",
    "對照": "compare",
    "文風": "who",
    "對局": "game",
}
_COMMAND_OF = {
    word: name for name in CHINESE_NAMES for word in (name, CHINESE_NAMES[name])
} | _OTHER_SPELLINGS
_WORDS = "|".join(word if not word.isascii() else f"{word}(?![A-Za-z])" for word in _COMMAND_OF)
# A phone sometimes sends a mention as plain text.
_MENTIONS = r"\s*(?:@\S{1,40}\s+){0,20}"
_OPTION = re.compile(r"\s*(规则|帖类|补交|词牌)[=＝](\S+)")
_SHORTEST_POEM, _LONGEST_REMARK = 20, 100


def command_in(message: str, starts: Collection[str]) -> tuple[str, str] | None:
    """The command and the rest. Without a slash it needs a space after it, or 字数不够吧 would be one."""
    for start in sorted(starts, key=len, reverse=True):
        mark = "[/／]" if start == "/" else re.escape(start)
        if found := re.match(rf"{_MENTIONS}{mark}({_WORDS})(?:[:：,，]?\s*)", message):
            after = message[found.end(1) :]
            if start or not after or after[0].isspace():
                return _COMMAND_OF[found[1]], message[found.end() :]
    return None


def options_in(message: str) -> tuple[dict[str, str], str]:
    """Those that the message opens with, and the rest."""
    options = {}
    while option := _OPTION.match(message):
        options[option[1]], message = option[2], message[option.end() :]
    return options, message


def options_anywhere(remark: str) -> dict[str, str]:
    return dict(_OPTION.findall(remark))


def is_remark(own: str, quoted: str) -> bool:
    """Whether a reply only speaks of the message that it answers, or brings a text of its own."""
    length = han_count(_OPTION.sub("", own))
    if length < _SHORTEST_POEM:
        return True
    clauses = [len(clause) for clause in re.findall(r"\w+", own)]
    is_verse = own.strip().count("\n") > 1 or len(set(clauses[-4:])) == 1 < len(clauses)
    return length < min(_LONGEST_REMARK, han_count(quoted)) and not is_verse
