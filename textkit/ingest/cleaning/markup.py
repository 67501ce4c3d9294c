"""UBB, Markdown and stray HTML in a post. Only known tags go, since `[其一]` and `<渡口>` are text."""

import html
import re
from html.entities import html5

from textkit.ingest.cleaning.characters import clean_characters
from textkit.ingest.cleaning.ledger import Ledger
from textkit.text.spans import Span, Traced

_MEDIA_TAGS = (
    "img|attach|attachimg|upload|flash|swf|media|audio|video|mp3|mp|rm|wma|wmv|qt|dir|sound|music|"
    "iframe|postbg|password|begin|qq"
)
_STYLE_TAGS = (
    "b|i|u|s|em|strong|strike|del|sub|sup|color|backcolor|bgcolor|size|font|face|align|center|left|right|"
    "justify|indent|float|p|h[1-6]|url|email|list|li|table|tr|td|th|code|hide|free|fly|move|glow|shadow|"
    r"ruby|lineheight|spoiler|collapse|replyview|html|index|page|hr|br|quote|\*"
)
_MEDIA = re.compile(
    rf"\[({_MEDIA_TAGS})(?:[= ][^\[\]\n]{{0,300}})?\][^\[\]]{{0,2000}}+\[/\1\]"
    r"|\{:[\w-]{1,20}:\}|\[em:?\d{1,4}:?\]|\[s:\d{1,4}\]|\[CQ:\w+[^\[\]\n]{0,500}\]"
    r"|\[(?:表情|图片|动画表情|语音|视频|自定义表情)\]"
    r"|(?:图片点击可在新窗口打开查看|按此在新窗口浏览图片)|此主题相关图片如下[:：]\S{0,100}",
    re.IGNORECASE,
)
_CHAT_FACE = re.compile(
    r"\[(?:微笑|撇嘴|色|发呆|得意|流泪|害羞|闭嘴|睡|大哭|尴尬|发怒|调皮|[呲龇]牙|惊讶|难过|酷|冷汗|抓狂|吐|"
    r"偷笑|可爱|白眼|傲慢|困|惊恐|流汗|憨笑|奋斗|疑问|嘘|晕|衰|敲打|再见|擦汗|抠鼻|鼓掌|坏笑|鄙视|委屈|"
    r"阴险|亲亲|可怜|笑哭|捂脸|玫瑰|爱心|心碎|拥抱|强|赞|握手|胜利|抱拳|OK|doge|QQ红包|文件|闪照)\]"
)
_TAG = re.compile(rf"\[(/?)({_STYLE_TAGS}|{_MEDIA_TAGS})(=[^\[\]\n]{{0,500}})?\]", re.IGNORECASE)
_BREAKING_TAGS = {"hr", "br", "page", "*", "/tr", "/p", "/li"}

_ENTITY = re.compile(r"&(?:#\d{2,7}|#[xX][0-9a-fA-F]{2,6}|[a-zA-Z]{2,8}\d{0,2});")
_STRAY_BREAK = re.compile(r"<br ?/?>\n?", re.IGNORECASE)

_FRONT_MATTER = re.compile(r"\A---\n(?:[A-Za-z_]+:.*\n(?:[ -] .*\n)*)+---\n")
_LINK = re.compile(r"\[([^\[\]\n]{0,300})\](\((?:https?://|\.{0,2}/\w|#\w)[^()\n]{0,1000}\))")
_IMAGE = re.compile(r"!\[[^\[\]\n]{0,300}\]\([^()\n]{1,1000}\)")
_MARKDOWN_SIGN = re.compile(r"^#{1,6} +\S|^\*\*[^*\s][^*\n]{0,300}\*\*|^```", re.MULTILINE)
_LINE_MARK = re.compile(
    r"^(?:#{1,6} +|(?:> ?)+|[-*+] +(?![-*+])|```.*|(?:-{3,}|\*{3,}|={3,}) *$)", re.MULTILINE
)
_EMPHASIS = re.compile(
    r"(?<![*_~`])(\*{1,3}|__|(?<!\w)_(?=[^\W\x00-\x7f])|~~|`)([^*_~`\s][^*_~`\n]{0,1000}+)\1(?![*_~`])"
)
_FOOTNOTE = re.compile(r"^\[\^\w{1,20}\]:.*|\[\^\w{1,20}\]", re.MULTILINE)
_COMMENT = re.compile(r"<!--[^<>]{0,2000}-->")


def strip_ubb(text: Traced, ledger: Ledger) -> Traced:
    text = ledger.drop("media", _MEDIA, text)
    closed = {match[2].lower() for match in _TAG.finditer(text.text) if match[1]}

    def replace(match: re.Match[str]) -> str:
        name = match[2].lower()
        stands_alone = "list" in closed if name == "*" else name in _BREAKING_TAGS
        # A bare [B] or a[i] that nothing closes is an option or an index.
        if not (stands_alone or name in closed or match[3]):
            return match[0]
        ledger.add("ubb")
        tag = match[1] + name
        return "\n" if tag in _BREAKING_TAGS else " " if tag == "/td" else ""

    return text.sub(_TAG, replace)


def strip_chat_faces(text: Traced, ledger: Ledger) -> Traced:
    """For chat logs only: in a play, [微笑] is a stage direction."""
    return ledger.drop("media", _CHAT_FACE, text)


def _character(code: re.Match[str]) -> str:
    return html.unescape(code[0]) if "#" in code[0] else html5.get(code[0][1:], code[0])


def unescape(text: Traced) -> Traced:
    return text.sub(_ENTITY, _character)


def mend_stray_html(text: Traced, ledger: Ledger) -> Traced:
    """A GBK forum stores 𠮷 as `&#134071;`, and its text view lets such codes and `<br>` through."""
    strays = sum(_character(code) != code[0] for code in _ENTITY.finditer(text.text))
    strays += len(_STRAY_BREAK.findall(text.text))
    ledger.add("html", strays)
    return clean_characters(unescape(text.sub(_STRAY_BREAK, "\n")), ledger) if strays else text


def is_markdown(text: str) -> bool:
    return any(sign.search(text) for sign in (_MARKDOWN_SIGN, _FRONT_MATTER, _IMAGE, _LINK))


def _around(match: re.Match[str], group: int) -> tuple[Span, Span]:
    return Span(match.start(), match.start(group)), Span(match.end(group), match.end())


def strip_markdown(text: Traced, ledger: Ledger) -> Traced:
    text = ledger.drop("media", _IMAGE, text)
    text = ledger.drop("aside", _FOOTNOTE, text)
    for marks in (_FRONT_MATTER, _COMMENT, _LINE_MARK):
        text = ledger.drop("markdown", marks, text)
    for pattern, kept in ((_LINK, 1), (_EMPHASIS, 2)):
        spans = [span for match in pattern.finditer(text.text) for span in _around(match, kept)]
        text = ledger.cut("markdown", spans, text)
    return text
