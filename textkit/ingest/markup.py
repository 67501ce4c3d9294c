"""UBB, Markdown and stray HTML in a post. Only known tags go, since `[其一]` and `<渡口>` are text."""

import html
import re

from textkit.ingest.ledger import Ledger
from textkit.text.spans import Span, Traced

_MEDIA_TAGS = (
    "img|attach|attachimg|upload|flash|swf|media|audio|video|mp3|mp|rm|wma|wmv|qt|dir|sound|music|"
    "iframe|postbg|password|begin|qq"
)
_STYLE_TAGS = (
    "b|i|u|s|em|strong|strike|del|sub|sup|color|backcolor|bgcolor|size|font|face|align|center|left|right|"
    "justify|indent|float|p|h[1-6]|url|email|list|li|table|tr|td|th|code|hide|free|fly|move|glow|shadow|"
    r"spoiler|collapse|replyview|html|index|page|hr|br|quote|\*"
)
_MEDIA = re.compile(
    rf"\[({_MEDIA_TAGS})(?:[= ][^\[\]\n]{{0,300}})?\][^\[\]]{{0,2000}}+\[/\1\]"
    r"|\{:[\w-]{1,20}:\}|\[em:?\d{1,4}:?\]|\[s:\d{1,4}\]|\[CQ:\w+[^\[\]\n]{0,500}\]"
    r"|\[(?:表情|图片|动画表情|语音|视频|自定义表情)\]"
    r"|(?:图片点击可在新窗口打开查看|按此在新窗口浏览图片)|此主题相关图片如下[:：]\S{0,100}",
    re.IGNORECASE,
)
_TAG = re.compile(rf"\[(/?)({_STYLE_TAGS}|{_MEDIA_TAGS})(=[^\[\]\n]{{0,500}})?\]", re.IGNORECASE)
_BREAKING_TAGS = {"hr", "br", "page", "*", "/tr", "/p", "/li"}

_ENTITY = re.compile(r"&(?:#\d{2,7}|#[xX][0-9a-fA-F]{2,6}|[a-zA-Z]{2,8}\d{0,2});")
_STRAY_BREAK = re.compile(r"<br ?/?>\n?", re.IGNORECASE)

_FRONT_MATTER = re.compile(r"\A---\n(?:[A-Za-z_]+:.*\n(?:[ -] .*\n)*+)+---\n")
_LINK = re.compile(r"\[([^\[\]\n]{0,300})\](\((?:https?://|[./#])[^()\n]{0,1000}\))")
_IMAGE = re.compile(r"!\[[^\[\]\n]{0,300}\]\([^()\n]{1,1000}\)")
_MARKDOWN_SIGN = re.compile(r"^#{1,6} +\S|^\*\*[^*\s][^*\n]{0,300}\*\*|^```", re.MULTILINE)
_LINE_MARK = re.compile(
    r"^(?:#{1,6} +|(?:> ?)+|[-*+] +(?![-*+])|```.*|(?:-{3,}|\*{3,}|={3,}) *$)", re.MULTILINE
)
_EMPHASIS = re.compile(r"(?<![*_~`])(\*{1,3}|__|~~|`)([^*_~`\s][^*_~`\n]{0,1000}+)\1(?![*_~`])")
_COMMENT = re.compile(r"<!--[^<>]{0,2000}-->")


def strip_ubb(text: Traced, ledger: Ledger) -> Traced:
    text = ledger.drop("media", _MEDIA, text)
    closed = {match[2].lower() for match in _TAG.finditer(text.text) if match[1]}

    def replace(match: re.Match[str]) -> str:
        name = match[2].lower()
        # An unclosed [B] or a[i] is an option or an index, unless it has a setting.
        if len(name) == 1 and name != "*" and name not in closed and not match[3]:
            return match[0]
        if name == "*" and "list" not in closed:
            return match[0]
        ledger.add("ubb")
        tag = match[1] + name
        return "\n" if tag in _BREAKING_TAGS else " " if tag == "/td" else ""

    return text.sub(_TAG, replace)


def unescape(text: Traced) -> Traced:
    return text.sub(_ENTITY, lambda match: html.unescape(match[0]))


def mend_stray_html(text: Traced, ledger: Ledger) -> Traced:
    """A GBK forum stores 𠮷 as `&#134071;`, and its text view lets such codes and `<br>` through."""
    codes = sum(html.unescape(code) != code for code in _ENTITY.findall(text.text))
    ledger.add("html", codes + len(_STRAY_BREAK.findall(text.text)))
    return unescape(text.sub(_STRAY_BREAK, "\n"))


def is_markdown(text: str) -> bool:
    return any(sign.search(text) for sign in (_MARKDOWN_SIGN, _FRONT_MATTER, _IMAGE, _LINK))


def _around(match: re.Match[str], group: int) -> tuple[Span, Span]:
    return Span(match.start(), match.start(group)), Span(match.end(group), match.end())


def strip_markdown(text: Traced, ledger: Ledger) -> Traced:
    text = ledger.drop("media", _IMAGE, text)
    for marks in (_FRONT_MATTER, _COMMENT, _LINE_MARK):
        text = ledger.drop("markdown", marks, text)
    for pattern, kept in ((_LINK, 1), (_EMPHASIS, 2)):
        spans = [span for match in pattern.finditer(text.text) for span in _around(match, kept)]
        text = ledger.cut("markdown", spans, text)
    return text
