"""Features in words that a player can read."""

from textkit.style.features.streams import LENGTH_BANDS
from textkit.style.features.views import VALUE_BITS, VALUE_MASK, View
from textkit.style.features.words import uniform_marks
from textkit.style.results import Track

FAMILY_LABELS = {
    "vocabulary": "用字用词",
    "grammar": "虚词和句式",
    "punctuation": "标点",
    "rhythm": "节奏",
    "choices": "写法的取舍",
    "baseline": "其余",
}
FAMILY_VIEWS = {
    "vocabulary": (
        *(View.CHARACTER, View.CHARACTER_PAIR, View.CHARACTER_TRIPLE, View.CONTENT_WORD, View.WORD_PAIR),
        View.DICTION,
    ),
    "grammar": (
        *(View.FUNCTION_WORD, View.ROLE_PAIR, View.ROLE_TRIPLE, View.TAG_PAIR, View.WORD_AND_ROLE),
        *(
            View.CHARACTERS_AT_PAUSE,
            View.ROLES_AT_PAUSE,
            View.FUNCTION_PAIR,
            View.OPENING_WORD,
            View.CLOSING_WORD,
        ),
    ),
    "punctuation": (View.MARK, View.MARK_RUN, View.MARK_SEQUENCE, View.MARK_AND_LENGTH, View.MARK_AND_WORD),
    "rhythm": (View.TONES, View.CLAUSE_PATTERN, View.CADENCE, View.NESTING, *LENGTH_BANDS),
}

_WORDS = {
    View.CHARACTER: ("word", "“{}”字"),
    View.CONTENT_WORD: ("word", "用词“{}”"),
    View.FUNCTION_WORD: ("function_word", "虚词“{}”"),
    View.WORD_PAIR: ("phrase", "说法“{}”"),
    View.OPENING_WORD: ("sentence_edge", "用“{}”起句"),
    View.CLOSING_WORD: ("sentence_edge", "用“{}”收句"),
}
_MARK_NAMES = {
    "，": "逗号",
    "。": "句号",
    "？": "问号",
    "！": "叹号",
    "：": "冒号",
    "；": "分号",
    "、": "顿号",
    "（": "括号",
    "…": "省略号",
    "—": "破折号",
    '"': "引号",
    "'": "单引号",
    "《": "书名号",
    "～": "波浪号",
    " ": "空格断句",
}
_UNITS = {View.CLAUSE_LENGTH: "分句", View.SENTENCE_LENGTH: "句子", View.PARAGRAPH_LENGTH: "段落"}
NAMEABLE = (*_WORDS, View.MARK, View.MARK_RUN, *_UNITS)


def describe_string(view: View, text: str) -> tuple[str, str]:
    """The kind and label of a word or phrase."""
    kind, label = _WORDS[view]
    if len(text) == 1 and view in (View.CONTENT_WORD, View.FUNCTION_WORD):
        # A search for the character finds it inside longer words too, which are not counted.
        label = "单用的“{}”"
    return "de" if view == View.FUNCTION_WORD and text in ("的", "地", "得") else kind, label.format(text)


def describe(key: int, surface: str, track: Track) -> tuple[str, str] | None:
    """A feature's kind and label, given the text of one occurrence; None if it has no telling name."""
    view, value = View(key >> VALUE_BITS), key & VALUE_MASK
    if view in _WORDS:
        return describe_string(view, surface)
    if view == View.MARK:
        return ("punctuation", _MARK_NAMES[chr(value)]) if chr(value) in _MARK_NAMES else None
    if view == View.MARK_RUN:
        names = [{**_MARK_NAMES, "\n": "换行"}.get(mark, "") for mark in uniform_marks(surface)]
        if names == ["换行"]:
            return "punctuation", "行末不加标点"
        return ("punctuation", f"{'、'.join(names)}连用") if len(names) > 1 and all(names) else None
    low, *higher = LENGTH_BANDS[view][value:]
    size = (
        f"{low} 字以上"
        if not higher
        else f"{low} 字"
        if higher[0] == low + 1
        else f"{low}～{higher[0] - 1} 字"
    )
    unit = "诗行" if view == View.PARAGRAPH_LENGTH and track == "free_verse" else _UNITS[view]
    return "rhythm", f"{size}的{unit}"
