"""What the worker calls. Whoever holds the device is the referee."""

import traceback
from contextlib import closing
from pathlib import Path
from urllib.parse import parse_qsl

from jinja2 import FileSystemBytecodeCache

from textkit.errors import TextkitError
from textkit.ingest.limits import check_bytes
from textkit.operations.folder import DataFolder
from textkit.report.html import environment
from textkit.web.answers import Reply, refusal
from textkit.web.caller import Caller
from textkit.web.routes import find
from textkit.web.uploads import LARGEST_REQUEST_BYTES
from textkit.web.validation import parsed


def use_compiled_templates(folder: str) -> None:
    environment().bytecode_cache = FileSystemBytecodeCache(folder)


def answer(data: str, address: str, body: str | None) -> tuple[int, str, bytes]:
    """The status, media type and content. The folder is closed again, so its files are whole to be stored."""
    try:
        with closing(DataFolder(Path(data))) as folder:
            reply = _reply(folder, address, body)
    except TextkitError as error:
        reply = refusal(error)
    except MemoryError:
        reply = refusal(TextkitError("too_large", "这台设备的内存不够。", "请少给一些文字，或者用安装版。"))
    except Exception as error:
        traceback.print_exc()
        hint = f"请把这句话和刚才做的事告诉维护者：{type(error).__name__}。"
        reply = refusal(TextkitError("internal", "程序内部出了错。", hint))
    return reply.status, reply.media_type, reply.body


def _reply(folder: DataFolder, address: str, body: str | None) -> Reply:
    path, _, query = address.partition("?")
    route, values = find("POST" if body else "GET", path)
    content = (body or "").encode()
    check_bytes(len(content), LARGEST_REQUEST_BYTES, "请求")
    sent = parsed(content) if body else dict(parse_qsl(query, keep_blank_values=True))
    return route.answer(Caller(folder, True, values), sent)
