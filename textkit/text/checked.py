"""Making sure that what a caller passed as text is text."""

import re

from textkit.errors import TextkitError

_SURROGATE = re.compile("[\ud800-\udfff]")


def require_text(value: object) -> str:
    if not isinstance(value, str):
        message = f"要的是文字，收到的却是 {type(value).__name__}。"
        raise TextkitError("bad_type", message, "文件请先用 read 读入，它的 .text 就是文字。")
    if half := _SURROGATE.search(value):
        message = f"第 {half.start() + 1} 个字符只有一半，文字可能在生僻字或表情中间被截断了。"
        raise TextkitError("bad_text", message, "请重新复制一遍。")
    return value
