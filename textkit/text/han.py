"""Which characters are Han, and which are invisible."""

import re

# Ranges, not unicodedata: Python 3.11 does not know the newest extensions.
HAN_CLASS = "\u3005\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003fffd"
# Format characters, variation selectors, tags, and the blank fillers that are not category Cf.
INVISIBLE_CLASS = (
    "\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f"
    "\u200b-\u200f\u202a-\u202e\u2060-\u206f\u2800\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff9-\ufffc"
    "\U0001d173-\U0001d17a\U000e0000-\U000e0fff"
)
# What holds the place of a character that could not be typed or stored: boxes, and private-use characters.
STAND_IN_CLASS = "□■▢◻〓\ufffd\ue000-\uf8ff\U000f0000-\U0010fffd"

HAN = re.compile(f"[{HAN_CLASS}]")
HAN_RUN = re.compile(f"[{HAN_CLASS}]+")
INVISIBLE = re.compile(f"[{INVISIBLE_CLASS}]+")


def is_han(character: str) -> bool:
    return HAN.fullmatch(character) is not None


def han_only(text: str) -> str:
    return "".join(HAN_RUN.findall(text))


def han_count(text: str) -> int:
    return sum(map(len, HAN_RUN.findall(text)))


def han_offsets(text: str) -> list[int]:
    """Where each character of `han_only(text)` stands in `text`."""
    return [offset for run in HAN_RUN.finditer(text) for offset in range(*run.span())]
