"""Word's fields, which docx, doc and RTF all have."""

import re

# 拼音指南 and 带圈字符 keep their Han character inside the field's code, and have no result.
_OVERSTRIKE = re.compile(r"\\o(?:\\a[a-z])? ?\((?:\\s ?\\(?:up|do) ?\d+\([^()]*\)|[○□△◇])[,;，]([^()]*)\)")


def shown_by_code(code: str) -> str:
    return "".join(_OVERSTRIKE.findall(code))
