"""Reading: cost at the usual size and at ten times it, and how fast the limits refuse.

    python -m benchmarks.ingest [TEXTS.jsonl ...]

With files of real prose or verse (a `text` in each line) it also measures what reading loses of them,
and how often short pieces are decoded right.
"""

import io
import json
import random
import sys
import tracemalloc
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from email.message import EmailMessage
from functools import cache, partial
from pathlib import Path
from statistics import fmean, median

from benchmarks.measure import Figure, cpu_seconds, report
from textkit.errors import TextkitError
from textkit.ingest import limits
from textkit.ingest.decoding import detect
from textkit.ingest.reader import read, read_text
from textkit.ingest.tables.rows import Column, read_table
from textkit.referee.post.parser import parse_post
from textkit.text.fold import fold_table
from textkit.text.han import INVISIBLE

LINE = "婆婆天不亮就解了缆，我在船头数着对岸的灯，数到第七盏，雾便散尽了，水声也轻下去。"
USUAL_LINES, USUAL_FLOORS, USUAL_ROWS = 50, 300, 1000
# Linear growth gives 10, and quadratic 100.
MOST_GROWTH = 15
PIECE_LENGTH, PIECES = 10, 2000


def zipped(name: str, content: bytes) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return buffer.getvalue()


def docx(lines: int) -> bytes:
    body = f"<p><r><t>{LINE}</t></r></p>" * lines
    return zipped("word/document.xml", f'<document xmlns="w"><body>{body}</body></document>'.encode())


def rtf(lines: int) -> bytes:
    line = "".join(f"\\'{byte:02x}" for byte in LINE.encode("gbk")) + "\\par\n"
    return f"{{\\rtf1\\ansi\\ansicpg936 {line * lines}}}".encode()


def mail(lines: int) -> bytes:
    message = EmailMessage()
    message.set_content(f"{LINE}\n" * lines, cte="base64")
    return message.as_bytes()


def headed_post(lines: int) -> bytes:
    return ("第二轮杀帖：彩带帖杀青禾FY\n渡口\n" + f"{LINE}\n" * lines).encode()


def thread(floor: str, floors: int) -> bytes:
    def stamp(n: int) -> str:
        return f"2026-03-10 {n // 3600:02}:{n // 60 % 60:02}:{n % 60:02}"

    filled = (
        floor.format(n=n, alias=f"玩家{n % 28}FY", time=stamp(n), text=LINE) for n in range(1, floors + 1)
    )
    return "".join(filled).encode()


POSTS: dict[str, Callable[[int], bytes]] = {
    "GBK text with UBB and junk": lambda lines: (f"[b]{LINE}[/b]' k2 W& p+ x0 ]\r\n" * lines).encode("gbk"),
    "docx": docx,
    "RTF": rtf,
    "HTML": lambda lines: (f"<p>{LINE}</p>" * lines).encode(),
    "mail": mail,
}
FLOORS = {
    "Discuz": "{alias}\n3\n主题\n{n}#\n发表于 {time} | 只看该作者\n{text}\n回复\n使用道具 举报\n",
    "Discuz page": '<div id="post_{n}"><div class="authi"><a>{alias}</a> 发表于 {time}</div>'
    '<div class="t_f">{text}</div></div>',
    "Discuz phone": "{n}#{alias}\n{time}\n{text}\n回复\n",
    "Dvbbs 7": "{alias}\n文章：3\n注册：2006年3月2日\n第 {n} 楼\n{text}\n{time}\n",
    "Dvbbs": "{alias}\n{n}楼\nPost By：{time}\n{text}\n\n回到顶部\n",
    "Dvbbs text view": "--  作者：{alias}\n--  发布时间：{time}\n--  \n{text}\n",
    "Tianya": "作者：{alias} 时间：{time}\n{text}\n举报 | {n}楼 | 点赞\n",
    "QQ": "{time} {alias}\n{text}\n\n",
}


def peak_bytes(work: Callable[[], object]) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def growth(
    name: str, reader: Callable[[bytes], object], build: Callable[[int], bytes], usual: int
) -> Iterator[Figure]:
    small, large = partial(reader, build(usual)), partial(reader, build(10 * usual))
    # Ten small runs beside one large, in turns, so that other load on the machine falls on both alike.
    turns = [(cpu_seconds(lambda: [small() for _ in range(10)]) / 10, cpu_seconds(large)) for _ in range(5)]
    yield Figure(f"{name}: ms at the usual size", 1000 * median(one for one, _ in turns), at_most=200)
    yield Figure(
        f"{name}: time at 10x, in times", median(ten / one for one, ten in turns), at_most=MOST_GROWTH
    )
    yield Figure(
        f"{name}: memory at 10x, in times", peak_bytes(large) / peak_bytes(small), at_most=MOST_GROWTH
    )


def costs() -> Iterator[Figure]:
    for name, build in POSTS.items():
        yield from growth(f"post as {name}", read, build, USUAL_LINES)
    for name, floor in FLOORS.items():
        assert len(read(thread(floor, USUAL_FLOORS)).floors) == USUAL_FLOORS
        yield from growth(f"{name} thread", read, partial(thread, floor), USUAL_FLOORS)
    yield from growth("parts of a post", lambda data: parse_post(read(data)), headed_post, USUAL_LINES)
    table = partial(read_table, columns=[Column("author"), Column("text")])
    yield from growth(
        "CSV", table, lambda rows: ("author,text\n" + f"甲,{LINE}\n" * rows).encode(), USUAL_ROWS
    )


def refuse(data: bytes) -> None:
    try:
        read(data)
    except TextkitError as error:
        if error.code in ("too_large", "too_deep"):
            return
    raise SystemExit("an input past a limit was not refused as such")


def refusals() -> Iterator[Figure]:
    past_a_limit = {
        "file size": b"a" * (limits.MAX_FILE_BYTES + 1),
        "unpacked size": zipped("word/document.xml", b" " * (limits.MAX_UNPACKED_BYTES + 1)),
        "characters": ("字" * (limits.MAX_TEXT_CHARACTERS + 1)).encode(),
        "nesting": b"<html>" + b"<div>" * 100_000,
        "floors": thread(FLOORS["Discuz"], limits.MAX_FLOORS + 1),
    }
    for name, data in past_a_limit.items():
        yield Figure(f"seconds to refuse for {name}", cpu_seconds(partial(refuse, data)), at_most=2)


@cache
def to_big5() -> dict[int, int]:
    def in_big5(code: int) -> bytes:
        return chr(code).encode("cp950", "ignore")

    # Big5 has its common characters first, so of several traditional forms the lowest is taken.
    forms = sorted(filter(in_big5, fold_table()), key=in_big5, reverse=True)
    return {fold_table()[form]: form for form in forms if not in_big5(fold_table()[form])}


def decoded_right(texts: Sequence[str], encoding: str) -> float:
    generator = random.Random(0)
    results = []
    for text in generator.choices([text for text in texts if len(text) > PIECE_LENGTH], k=PIECES):
        piece = text[generator.randrange(len(text) - PIECE_LENGTH) :][:PIECE_LENGTH]
        data = (piece.translate(to_big5()) if encoding == "cp950" else piece).encode(encoding, "ignore")
        results.append(False)
        with suppress(TextkitError):
            results[-1] = detect(data).text == data.decode(encoding)
    return fmean(results)


def on_real_texts(paths: Sequence[str]) -> Iterator[Figure]:
    lines = (line for path in paths for line in Path(path).read_text(encoding="utf-8").split("\n") if line)
    texts = [INVISIBLE.sub("", json.loads(line)["text"]) for line in lines]
    changed = sum(read_text(text).text.split() != text.split() for text in texts)
    yield Figure(f"of {len(texts)} real texts, those that lost a character", changed, at_most=0)
    for encoding in ("utf-8", "gb18030", "cp950"):
        name = f"{PIECE_LENGTH} characters in {encoding}, no BOM: share decoded right"
        yield Figure(name, decoded_right(texts, encoding), at_least=0.99)


if __name__ == "__main__":
    report([*costs(), *refusals(), *(on_real_texts(sys.argv[1:]) if sys.argv[1:] else ())])
