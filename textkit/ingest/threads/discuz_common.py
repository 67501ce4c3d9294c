"""What Discuz's views have in common: their times, labels, comments and counts of replies."""

import re
from collections.abc import Sequence

from textkit.ingest.document import Aside, Extent
from textkit.ingest.threads.lines import FLOOR_LABEL, RELATIVE_TIME, floor_number
from textkit.text.fold import fold
from textkit.text.times import DATE_PATTERN, STAMP_PATTERN

WHEN = f"(?:{STAMP_PATTERN}|{DATE_PATTERN}|{RELATIVE_TIME})"
# A pinned reply stands under the opening post and says where it came from. A popular one does not.
LABEL = rf"(?:(?:(?:置顶回复|顶) *)?来自 ?\d{{1,6}} ?[#楼]|{FLOOR_LABEL}|推荐)"
COMMENT_TIME = re.compile(rf"(?:删除 *)?(?:详情 *回复 *)?发表于 *{WHEN}(?: *IP[:：]\S+)?(?: *删除)?")
_REPLIES = re.compile(r"查看[:：] ?\d+\s?\|?\s?回复[:：] ?(\d{1,6})|全部回复 ?\(?(\d{1,6})")
_NEXT_PAGE = re.compile(r"^[^\w\n]{0,9}(?:上一页)?[\d .]{0,80}+(?:/ ?\d+ 页)? ?下一页", re.MULTILINE)
_LONGER_SEATS = {"藤椅": 3, "板凳": 4, "报纸": 5, "地板": 6}


def floor_numbers(labels: Sequence[str]) -> list[int | None]:
    """Forums name their first floors in one of two orders."""
    keys = [fold(label).strip() for label in labels]
    longer = "藤椅" in keys or ("报纸" in keys and "地板" in keys[keys.index("报纸") :])
    return [(longer and _LONGER_SEATS.get(key)) or floor_number(key) for key in keys]


def stated_extent(around: str, below: str) -> Extent:
    """`around` is the page's own text, without its posts; `below` is what follows the last floor."""
    counts = [int(count[1] or count[2]) for count in _REPLIES.finditer(fold(around))]
    return Extent(replies=max(counts, default=None), continues=bool(_NEXT_PAGE.search(fold(below))))


def comments_in(text: str) -> list[Aside]:
    """From what stands under the heading 点评. Each has a name, then its words and time in either order."""
    lines = [line.strip() for line in text.split("\n") if line.strip() not in ("", "点评", "點評")]
    comments: list[Aside] = []
    start = 0
    for at, line in enumerate(lines):
        if at >= start and (time := COMMENT_TIME.search(fold(line))):
            end = at + 1 if time.start() else at + 2
            said = [*lines[start:at], line[: time.start()], *lines[at + 1 : end]]
            comments.append(Aside("comment", "\n".join(filter(None, said)).strip()))
            start = end
    return comments
