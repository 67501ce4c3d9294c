"""The roles, as referees write them in a roster."""

import re
from functools import lru_cache
from typing import Literal

from textkit.text.fold import fold_name

Role = Literal[
    "杀手", "杀头", "刺客", "孤杀", "杀托", "剑侠", "孤侠", "游侠", "豪杰", "工兵", "猎手",
    "幸运草", "凤凰", "医生", "墙头草", "贴弹", "票弹", "炸弹", "照妖镜", "罂粟", "鞭炮",
]  # fmt: skip

# Where two could begin at one place, the more particular comes first.
_SPELLINGS: dict[Role, str] = {
    "孤杀": "孤杀手?",
    "杀头": "杀头",
    "杀托": "杀托",
    "杀手": "杀手|联合杀|^杀$",
    "刺客": "刺客|独立?刺|^刺$",
    "孤侠": "孤侠",
    "剑侠": "剑侠|联合剑|^剑$",
    "游侠": "游侠|虾米|平民",
    "豪杰": "豪杰",
    "工兵": "工兵",
    "猎手": "猎[手人]",
    "墙头草": "墙头草",
    "幸运草": "(?:幸运|仙|白|黑)草",
    "凤凰": "凤凰",
    "医生": "医生",
    "贴弹": "[贴帖][弹蛋]",
    "票弹": "票[弹蛋]",
    "炸弹": "[炸明暗飞闷散][弹蛋]",
    "照妖镜": "(?:照妖|中立|白|黑)镜",
    "罂粟": "罂[粟素]",
    "鞭炮": "鞭炮",
}
_ROLES = list(_SPELLINGS)
_ANY = re.compile("|".join(f"({pattern})" for pattern in _SPELLINGS.values()))


@lru_cache(maxsize=512)
def roles_in(written: str | None) -> frozenset[Role]:
    """Several for a player whose role changes, as in 工兵转游侠. Empty if none is recognised."""
    found = _ANY.finditer(fold_name(written or "").strip())
    return frozenset(_ROLES[(match.lastindex or 1) - 1] for match in found)


def is_killer(written: str | None) -> bool:
    return bool(roles_in(written) & {"杀手", "杀头"})


def team_of(written: str | None) -> Literal["killers", "swordsmen"] | None:
    """The players who write for one another once one of them is out."""
    roles = roles_in(written)
    if roles & {"杀手", "杀头", "刺客"}:
        return "killers"
    return "swordsmen" if "剑侠" in roles else None
