"""How much is read. Each limit lies far above real use; docs/inputs.md lists them."""

from collections.abc import Iterator
from contextlib import contextmanager

from textkit.errors import TextkitError

MEGABYTE = 1024 * 1024
MAX_FILE_BYTES = 50 * MEGABYTE
MAX_TABLE_BYTES = 500 * MEGABYTE
MAX_UNPACKED_BYTES = 100 * MEGABYTE
MAX_TEXT_CHARACTERS = 5_000_000
MAX_POST_CHARACTERS = 100_000
MAX_FLOORS = 20_000
MAX_PAGE_ELEMENTS = 150_000
MAX_XML_ELEMENTS = 400_000
MAX_SHEET_ELEMENTS = 3_000_000
MAX_NESTING = 1_000
MAX_MAIL_NESTING = 20
MAX_TABLE_ROWS = 1_000_000
MAX_TABLE_COLUMNS = 200
MAX_FOLDER_FILES = 200_000


def check_size(size: int, limit: int, what: str, unit: str = "个字符") -> None:
    if size > limit:
        message = f"{what}超过了 {limit:,} {unit}的上限。"
        raise TextkitError("too_large", message, "请确认没有选错，或分成几份再试。")


def check_bytes(size: int, limit: int, what: str) -> None:
    if size > limit:
        message = f"{what}超过了 {limit // MEGABYTE} MB 的上限。"
        raise TextkitError("too_large", message, "请确认没有选错文件；可以删去图片，或分成几份再试。")


def check_post_size(text: str) -> None:
    check_size(len(text), MAX_POST_CHARACTERS, "帖子")


@contextmanager
def within_memory() -> Iterator[None]:
    """A file within the limits may still be too much for a phone or a small server."""
    try:
        yield
    except MemoryError:
        raise TextkitError("too_large", "内存不够，读不下这个文件。", "请分成几份再试。") from None


def too_deep(what: str, limit: int = MAX_NESTING) -> TextkitError:
    return TextkitError("too_deep", f"{what}的嵌套超过了 {limit} 层的上限。", "请把正文复制出来，直接粘贴。")
