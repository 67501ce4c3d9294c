"""Messages as the page shows them."""

import re

# A game's advice names its command in brackets after the words for it: 请先导入名单（roster）。
_COMMAND = re.compile(r"(?<=[\u4e00-\u9fff])（[a-z-]{3,}(?: [^（）]*)?）")


def without_commands(message: str) -> str:
    return _COMMAND.sub("", message)
