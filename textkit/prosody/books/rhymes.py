"""The rhyme books: the 106 groups of 平水韵, the 19 of 词林正韵, and which of them a character is in."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache

from textkit.resources import CORPORA

_UPPER_LEVEL = "东冬江支微鱼虞齐佳灰真文元寒删"
_LOWER_LEVEL = "先萧肴豪歌麻阳庚青蒸尤侵覃盐咸"
_VOLUMES = {
    "上平": _UPPER_LEVEL,
    "下平": _LOWER_LEVEL,
    "上声": "董肿讲纸尾语麌荠蟹贿轸吻阮旱潸铣筱巧皓哿马养梗迥有寝感俭豏",
    "去声": "送宋绛寘未御遇霁泰卦队震问愿翰谏霰啸效号个祃漾敬径宥沁勘艳陷",
    "入声": "屋沃觉质物月曷黠屑药陌锡职缉合叶洽",
}
GROUPS = "".join(_VOLUMES.values())
LEVEL_GROUPS = _UPPER_LEVEL + _LOWER_LEVEL
TONE_OF = {g: "平" if "平" in volume else volume[0] for volume, groups in _VOLUMES.items() for g in groups}

# A group that stands in two of these is split in halves.
_CILIN = (
    "东冬董肿送宋",
    "江阳讲养绛漾",
    "支微齐灰纸尾荠贿寘未霁泰队",
    "鱼虞语麌御遇",
    "佳灰蟹贿泰卦队",
    "真文元轸吻阮震问愿",
    "元寒删先阮旱潸铣愿翰谏霰",
    "萧肴豪筱巧皓啸效号",
    "歌哿个",
    "佳麻马卦祃",
    "庚青蒸梗迥敬径",
    "尤有宥",
    "侵寝沁",
    "覃盐咸感俭豏勘艳陷",
    "屋沃",
    "觉药",
    "质陌锡职缉",
    "物月曷黠屑叶",
    "合洽",
)
PARTS_OF = {g: tuple(part for part, members in enumerate(_CILIN, 1) if g in members) for g in GROUPS}

_LEVEL_NEIGHBOURS = (
    "东冬",
    "江阳",
    "支微齐",
    "鱼虞",
    "佳灰",
    "真文元",
    "元寒删先",
    "萧肴豪",
    "歌麻",
    "庚青蒸",
    "覃盐咸",
)


def are_neighbours(one: str, other: str) -> bool:
    """邻韵, which a first line may borrow. No list is customary for 仄 rhymes, so 词林正韵 decides those."""
    if one in LEVEL_GROUPS or other in LEVEL_GROUPS:
        return any(one in family and other in family for family in _LEVEL_NEIGHBOURS)
    return any(one in part and other in part for part in _CILIN)


def numeral(number: int) -> str:
    """From 1 to 99."""
    tens, units = divmod(number, 10)
    digits = ("", *"一二三四五六七八九")
    return f"{digits[tens] if tens > 1 else ''}{'十' if tens else ''}{digits[units]}"


GROUP_NAMES = {
    group: f"{volume}{numeral(number)}{group}"
    for volume, groups in _VOLUMES.items()
    for number, group in enumerate(groups, 1)
}


def part_name(part: int) -> str:
    return f"第{numeral(part)}部"


LEVEL, OBLIQUE = "平", "仄"
OPPOSITE = {LEVEL: OBLIQUE, OBLIQUE: LEVEL}


@dataclass(frozen=True)
class RhymeEntry:
    """A reading: the written form it belongs to, its group in 平水韵 and its part in 词林正韵."""

    source: str
    group: str
    part: int

    @property
    def is_entering(self) -> bool:
        return TONE_OF[self.group] == "入"


@dataclass(frozen=True)
class Rhymes:
    """A character's groups and parts under 平 and under 仄, in the books' order."""

    groups: dict[str, str]
    parts: dict[str, tuple[int, ...]]


RhymeBook = Callable[[str], Rhymes]


@cache
def rhyme_table() -> dict[str, str]:
    """Rows are parsed only when they are asked for."""
    rows = (CORPORA / "rhymes.tsv").read_text(encoding="utf-8").splitlines()
    return {row[0]: row[2:] for row in rows[1:]}


def entries(character: str) -> list[RhymeEntry]:
    return [RhymeEntry(word[0], word[1], int(word[2:])) for word in rhyme_table().get(character, "").split()]


def tone_of(group: str) -> str:
    return LEVEL if group in LEVEL_GROUPS else OBLIQUE


@lru_cache(maxsize=16384)
def rhymes_of(character: str) -> Rhymes:
    found = entries(character)
    by_tone = {tone: [entry for entry in found if tone_of(entry.group) == tone] for tone in OPPOSITE}
    return Rhymes(
        {tone: "".join(dict.fromkeys(entry.group for entry in some)) for tone, some in by_tone.items()},
        {tone: tuple(sorted({entry.part for entry in some})) for tone, some in by_tone.items()},
    )
