"""The points of metre on which the books disagree. A rule set's `[metre]` table fills these by name."""

from dataclasses import dataclass
from typing import Literal

Weight = Literal["fault", "remark"]


@dataclass(frozen=True)
class MetreSettings:
    """Each item is either counted as one 出律 or only remarked on."""

    broken_junction: Weight = "fault"  # 失对, 失粘
    repeated_rhyme: Weight = "fault"  # 重韵
    rescued_major: Weight = "remark"  # 大拗 that the next line rescues
    special: Weight = "remark"  # 特拗: 平平仄平仄
    special_oblique_first: Weight = "remark"  # 仄平仄平仄
    rescued_lone_level: Weight = "remark"  # 孤平自救: 仄平平仄平
    minor: Weight = "remark"  # 小拗: 仄仄仄平仄
    three_oblique: Weight = "remark"  # 三仄尾


DEFAULT_SETTINGS = MetreSettings()
