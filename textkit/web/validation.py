"""What is wrong with a request's JSON, in Chinese. No message quotes the value, which may be a post."""

import json
from collections.abc import Mapping
from typing import Any

from textkit.errors import TextkitError

_WANTED = {
    "string": "文字",
    "int": "整数",
    "bool": " true 或 false",
    "list": "列表",
    "dict": " JSON 对象",
    "model": " JSON 对象",
}
_SEE_SCHEMA = "各项的写法见 /openapi.json。"


def parsed(body: bytes) -> object:
    try:
        return json.loads(body.decode("utf-8-sig")) if body else None
    except (ValueError, RecursionError) as error:
        hint = "GBK 的文字请先转成 UTF-8，再编成 JSON。"
        raise TextkitError("bad_json", "请求的内容不是 UTF-8 的 JSON。", hint) from error


def explained(problem: Mapping[str, Any]) -> TextkitError:
    kind, limits = problem["type"], problem.get("ctx", {})
    # A step in brackets names a branch of a union.
    steps = [str(step)[:40] for step in problem["loc"] if not str(step).startswith("[")]
    key = f"“{'.'.join(steps)}”" if steps else "请求的内容"
    match kind:
        case "string_unicode":
            message = f"{key}里有半个字符（孤立的代理码），文字可能在生僻字或表情中间被截断了。"
            return TextkitError("bad_text", message, "请重新复制一遍。")
        case "string_too_long" | "too_long":
            return TextkitError(
                "too_large", f"{key}的长度超过了 {limits['max_length']:,}。", "请缩短后再试。"
            )
        case "missing":
            message = f"缺少{key}。"
        case "extra_forbidden":
            message = f"不认识{key}这一项。"
        case "literal_error":
            message = f"{key}只能是 {limits['expected'].replace(' or ', ', ')} 之一。"
        case "greater_than_equal":
            message = f"{key}不能小于 {limits['ge']}。"
        case "less_than_equal":
            message = f"{key}不能大于 {limits['le']}。"
        case "too_short":
            message = f"{key}至少要有 {limits['min_length']} 项。"
        case _:
            wanted = _WANTED.get(kind.partition("_")[0])
            message = f"{key}应当是{wanted}。" if wanted else f"{key}的写法不对。"
    return TextkitError("bad_request", message, _SEE_SCHEMA)
