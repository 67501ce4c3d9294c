"""The kinds of post, how people spell them, and which part of a rule set governs each."""

from textkit.errors import TextkitError, nearest
from textkit.text.fold import fold_name

KILL = "杀帖"
CHECK_IN = "报到帖"
IDENTIFY = "指认还魂帖"
RESCUE = "仙草帖"
IOU = "白条"

SECTION_OF = {
    KILL: "kill",
    "刺帖": "kill",
    "剑帖": "kill",
    "猎手帖": "kill",
    "工兵帖": "kill",
    "凤凰帖": "kill",
    "墙头草帖": "kill",
    "孤杀帖": "lone_kill",
    "杀头帖": "head_kill",
    CHECK_IN: "check_in",
    IDENTIFY: "identify",
    "豪杰帖": "hero",
    RESCUE: "rescue",
    "医帖": "doctor",
    IOU: "iou",
    "追魂帖": "chase",
}

# Simplified and with 帖; fold the text and read 贴 as 帖 before looking a spelling up.
SPELLINGS = {kind: kind for kind in SECTION_OF} | {
    "杀手帖": KILL,
    "刺客帖": "刺帖",
    "剑侠帖": "剑帖",
    "猎帖": "猎手帖",
    "孤帖": "孤杀帖",
    "报道帖": CHECK_IN,
    "指认帖": IDENTIFY,
    "还魂帖": IDENTIFY,
    "反攻帖": IDENTIFY,
    "幸运草帖": RESCUE,
    "医生帖": "医帖",
    "白条帖": IOU,
}


def canonical_kind(written: str) -> str:
    """The kind that a person means by 报道贴, 殺帖 or just 仙草."""
    name = fold_name(str(written)).strip().replace("贴", "帖")
    if kind := SPELLINGS.get(name) or SPELLINGS.get(f"{name}帖"):
        return kind
    guess = f"是不是想写“{close}”？" if (close := nearest(name, SECTION_OF)) else ""
    raise TextkitError(
        "unknown_kind", f"没有“{written}”这种帖。", f"{guess}可用的有：{'、'.join(SECTION_OF)}。"
    )
