"""The running account of what reading leaves out, and of what the user should be told."""

import re
from collections import Counter
from dataclasses import dataclass, field

from textkit.ingest.document import Removal
from textkit.text.spans import Span, Traced

_LABELS = {
    "junk": "防复制干扰码",
    "invisible": "不可见字符",
    "radical": "部首字形（已换成汉字）",
    "ubb": "UBB 标签",
    "markdown": "Markdown 标记",
    "html": "HTML 标记",
    "media": "图片、表情和附件标记",
    "hidden": "隐藏文字",
    "deleted": "修订中删去的文字",
    "aside": "页眉、页脚、脚注和批注",
    "quote": "引用",
    "edit_mark": "编辑记录",
    "signature": "签名档",
    "comment": "点评",
    "furniture": "署名、时间、按钮等页面内容",
    "mail_header": "邮件头",
    "unreadable": "无法识别的字符",
}


@dataclass
class Ledger:
    counts: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)

    def add(self, kind: str, count: int = 1) -> None:
        self.counts[kind] += count

    def note(self, sentence: str) -> None:
        if sentence not in self.notes:
            self.notes.append(sentence)

    def merge(self, other: "Ledger") -> None:
        self.counts.update(other.counts)
        for sentence in other.notes:
            self.note(sentence)

    def drop(self, kind: str, pattern: re.Pattern[str], text: Traced) -> Traced:
        """`text` without the matches of `pattern`, each of which goes on the account."""
        return self.cut(kind, [Span(*match.span()) for match in pattern.finditer(text.text)], text)

    def cut(self, kind: str, spans: list[Span], text: Traced) -> Traced:
        self.add(kind, len(spans))
        return text.without(spans) if spans else text

    def removals(self) -> tuple[Removal, ...]:
        return tuple(Removal(kind, label, n) for kind, label in _LABELS.items() if (n := self.counts[kind]))
