"""The lines that may belong to the post: of a thread or chat log, only those of its sender."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import groupby

from textkit.ingest.document import Document, Floor
from textkit.text.fold import fold_name
from textkit.text.han import han_count

LABELS = {
    "header": "帖头",
    "title": "标题",
    "byline": "署名",
    "talk": "闲话",
    "note": "附注",
    "preface": "小序或后记",
    "count": "自报字数",
    "sign_off": "落款",
    "furniture": "页面或邮件附带的文字",
    "quote": "引用",
    "reply": "其他楼层或消息",
    "replaced": "重发之前的一稿",
    "other_post": "另一篇帖子",
    "unpicked": "指定范围以外",
}
_ENDED = re.compile(r"[。.!?…”」』\"~:;][)’]?$")


@dataclass(eq=False)
class PostLine:
    """`text` is `Document.text[start:end]`, without the space around it.

    `aside` is None while the line is body, else a key of LABELS; `guessed` if on slight grounds.
    `message` counts the sender's floors, and `answered` says that someone else spoke just before this one.
    `prompt` is the end of what was said last before this floor, by anyone.
    """

    text: str
    start: int
    number: int
    indent: int = 0
    gap_before: bool = False
    message: int = 0
    answered: bool = False
    prompt: str = ""
    aside: str | None = None
    guessed: bool = False

    def __post_init__(self) -> None:
        self.folded = fold_name(self.text)
        self.han = han_count(self.text)

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def ended(self) -> bool:
        """Whether it ends as a sentence does."""
        return bool(_ENDED.search(self.folded[-2:]))

    def split(self, cut: int) -> list["PostLine"]:
        rest = self.text[cut:].lstrip()
        first = replace(self, text=self.text[:cut].rstrip())
        return [first, replace(self, text=rest, start=self.end - len(rest), gap_before=False)]


def lines_of(text: str, start: int = 0, end: int | None = None, first_number: int = 1) -> list[PostLine]:
    lines: list[PostLine] = []
    for number, raw in enumerate(text[start:end].split("\n"), first_number):
        if stripped := raw.strip():
            space = raw[: len(raw) - len(raw.lstrip())]
            indent = len(space) + space.count("\u3000") + 3 * space.count("\t")
            gap_before = not lines or lines[-1].number < number - 1
            lines.append(PostLine(stripped, start + len(space), number, indent, gap_before))
        start += len(raw) + 1
    return lines


def senders_floors(document: Document) -> list[Floor]:
    """In a thread the sender opened it. In a chat the sender is whoever wrote the most."""
    floors = [floor for floor in document.floors if floor.text.strip()]
    if not floors:
        return []
    if document.layout != "qq":
        sender = floors[0].alias
        return [floor for floor in floors if floor.alias == sender] if sender else floors[:1]
    written: Counter[str] = Counter()
    for floor in floors:
        # Squared, so that one post outweighs any amount of small talk.
        written[floor.alias] += len(floor.text) ** 2
    sender = written.most_common(1)[0][0]
    return [floor for floor in floors if floor.alias == sender]


def floor_lines(text: str, floors: list[Floor]) -> list[PostLine]:
    lines: list[PostLine] = []
    number, counted, previous_end = 1, 0, floors[0].start
    for message, floor in enumerate(floors):
        number += text.count("\n", counted, floor.start)
        counted = floor.start
        answered = bool(text[previous_end : floor.start].strip())
        prompt = text[max(floor.start - 60, 0) : floor.start].strip().rpartition("\n")[2]
        for line in lines_of(text, floor.start, floor.end, number):
            line.message, line.answered, line.prompt = message, answered, prompt
            lines.append(line)
        previous_end = floor.end
    return lines


def body_of(lines: list[PostLine]) -> list[PostLine]:
    return [line for line in lines if line.aside is None]


def messages_of(lines: list[PostLine]) -> list[list[PostLine]]:
    return [list(message) for _, message in groupby(lines, lambda line: line.message)]


def size_of(lines: list[PostLine]) -> int:
    return sum(line.han for line in lines)


def text_of(lines: list[PostLine]) -> str:
    return "\n".join(line.text for line in lines)
