"""What the readers of packed formats share: opening a zip within the limits, refusals, and Word's fields."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from textkit.errors import TextkitError
from textkit.ingest.limits import MAX_UNPACKED_BYTES, check_bytes

if TYPE_CHECKING:
    from zipfile import ZipFile

ZIP_MARK = b"PK\x03\x04"
OLE_MARK = b"\xd0\xcf\x11\xe0"


def damaged(what: str) -> TextkitError:
    hint = "请让对方重发，或用原来的软件打开后另存一份。"
    return TextkitError("damaged", f"{what}已损坏，或没有传完整。", hint)


def encrypted() -> TextkitError:
    return TextkitError("encrypted", "这个文件加了密码。", "请去掉密码后另存一份，或把文字复制出来。")


def unsupported(what: str, hint: str = "请把文字复制出来直接粘贴，或另存为 txt、docx。") -> TextkitError:
    return TextkitError("unsupported_format", f"这是{what}，读不了里面的文字。", hint)


@contextmanager
def refusing_damage(what: str) -> Iterator[None]:
    """Libraries meet a broken file with errors of every type, and none of them documents which."""
    try:
        yield
    except (TextkitError, MemoryError):
        raise
    except Exception as error:
        raise damaged(what) from error


def open_zip(data: bytes) -> "ZipFile":
    from zipfile import ZipFile

    with refusing_damage("文件"):
        archive = ZipFile(io.BytesIO(data))
    if any(member.flag_bits & 1 for member in archive.infolist()):
        raise encrypted()
    # zipfile never unpacks more than the size that a member declares.
    check_bytes(sum(member.file_size for member in archive.infolist()), MAX_UNPACKED_BYTES, "文件解压后")
    return archive


# 拼音指南 and 带圈字符 keep their Han character inside the field's code, and have no result.
_OVERSTRIKE = re.compile(r"\\o(?:\\a[a-z])? ?\((?:\\s ?\\(?:up|do) ?\d+\([^()]*\)|[○□△◇])[,;，]([^()]*)\)")


def shown_by_code(code: str) -> str:
    return "".join(_OVERSTRIKE.findall(code))
