"""Who wrote a poem, and how well known they are."""

import re
from functools import cache

from textkit.text.han import HAN_RUN
from tools.cipu.samples import Sample

# Those whom schoolbooks and printed 词谱 quote most. Model-written.
_MASTERS = """
苏轼 李清照 辛弃疾 柳永 秦观 周邦彦 姜夔 晏殊 晏几道 欧阳修 陆游 李煜 温庭筠 韦庄 冯延巳 白居易 李白 贺铸 张先
黄庭坚 吴文英 史达祖 张炎 蒋捷 王沂孙 周密 纳兰性德 张孝祥 朱敦儒 晁补之 刘克庄 范成大 叶梦得 张元干 陈亮 刘过
"""
_RANKS = {name: rank for rank, name in enumerate(_MASTERS.split())}
_NAMES = {"后主煜": "李煜", "嗣主璟": "李璟", "明皇帝": "唐玄宗", "昭宗皇帝": "唐昭宗"}


def poet(sample: Sample) -> str:
    return _name(sample.author)


@cache
def _name(author: str) -> str:
    """全宋词 numbers namesakes, and drops the rare characters of a name."""
    name = re.sub(r"\d", "", _NAMES.get(author, author))
    return name if len(name) > 1 and HAN_RUN.fullmatch(name) else "前人"


def rank(sample: Sample) -> int:
    name = poet(sample)
    return _RANKS.get(name, len(_RANKS) + (name in ("前人", "无名氏")))


def is_model(sample: Sample) -> bool:
    """Books make their forms from the first poems of a tune and from the masters', oddities included."""
    return sample.source == "early" or (sample.quotable and poet(sample) in _RANKS)
