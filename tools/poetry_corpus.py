"""Tang and Song poems from the pinned chinese-poetry package."""

import json
import re
import tarfile
from collections.abc import Iterator
from typing import Any

from tools.packages import Package

CHINESE_POETRY = Package(
    "npm", "chinese-poetry", "2.0.1", "25b549e46919c3a0569db6b68ddc96956b04a484ea4518ad2bbd4f137e307e86"
)
SHI = r"quantangshi/poet\.(tang|song)\.\d+"
SONG_CI = r"songci/ci\.song\.\d+"
EARLY_CI = r"wudaishici/(huajianji/huajianji-\w-juan|nantang/poetrys)"


def poems(files: str) -> Iterator[dict[str, Any]]:
    """The records of the files whose names match, in the archive's order, each with its `text`."""
    wanted = re.compile(rf"package/dist/(?:{files})\.json")
    with tarfile.open(CHINESE_POETRY.archive(), "r|gz") as archive:
        for member in archive:
            if wanted.fullmatch(member.name) and (file := archive.extractfile(member)):
                for record in json.load(file):
                    yield record | {"text": "".join(record.get("para") or record["paragraphs"])}
