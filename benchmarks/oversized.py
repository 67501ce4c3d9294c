"""Files built to be costly, each read by a fresh process under a memory cap. Linux only.

python -m benchmarks.oversized
"""

import io
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage

from benchmarks.ingest import zipped
from benchmarks.measure import Figure, report
from textkit.ingest import limits
from textkit.ingest.limits import MEGABYTE
from textkit.report.table import xlsx_bytes

CAP_MEGABYTES, MOST_SECONDS = 500, 3
READER = f"""
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, ({CAP_MEGABYTES * MEGABYTE},) * 2)
from textkit import TextkitError, read
from pathlib import Path
from textkit.ingest.tables.rows import Column, read_table
from textkit.reuse.sources.loading import load_sources
path = sys.argv[1]
try:
    if "library" in Path(path).name:
        first = next(load_sources([Path(path)]))
        raise TextkitError(first.code, first.message)
    read_table(path, [Column("author"), Column("text")]) if path.endswith((".csv", ".xlsx")) else read(path)
    print("read")
except TextkitError as error:
    print("out of memory" if "内存" in error.message else error.code)
"""
LAST_PARAGRAPH = "<w:p><w:r><w:t>渡口</w:t></w:r></w:p>".encode()


def docx(paragraphs: int) -> bytes:
    body = b"<w:p/>" * paragraphs + LAST_PARAGRAPH
    return zipped("word/document.xml", b'<w:document xmlns:w="w"><w:body>%b</w:body></w:document>' % body)


def page(tag: bytes, times: int) -> bytes:
    return b"<html><body>%b%b</body></html>" % (tag * times, "渡口".encode())


def table(row: bytes, rows: int) -> bytes:
    return b"author,text\n" + row * rows


def workbook(cells: int) -> bytes:
    plain = zipfile.ZipFile(io.BytesIO(xlsx_bytes(["author", "text"], [{"author": "甲", "text": "渡口"}])))
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name in plain.namelist():
            archive.writestr(name, plain.read(name).replace(b"</row>", b"<c/>" * cells + b"</row>", 1))
    return buffer.getvalue()


FILES: dict[str, Callable[[], bytes]] = {
    "16 million empty paragraphs.docx": lambda: docx(16_000_000),
    "empty paragraphs just within the limit.docx": lambda: docx(limits.MAX_XML_ELEMENTS - 10),
    "20 MB of empty tags.html": lambda: page(b"<b></b>", 20 * MEGABYTE // 7),
    "20 MB of empty tags with no page around them.html": lambda: b"<p></p>" * (20 * MEGABYTE // 7),
    "20 MB of line breaks.html": lambda: page(b"<br>", 5 * MEGABYTE),
    "empty tags just within the limit.html": lambda: page(b"<b></b>", limits.MAX_PAGE_ELEMENTS - 10),
    "20 MB of empty groups.rtf": lambda: rb"{\rtf1 %b a}" % (b"{}" * 10 * MEGABYTE),
    "20 MB of empty UBB tags.txt": lambda: b"[b][/b]" * (20 * MEGABYTE // 7),
    "one row too many.csv": lambda: table("甲,渡口\n".encode(), limits.MAX_TABLE_ROWS + 1),
    "one row too many in 200 MB.csv": lambda: table(f"甲,{'渡' * 66}\n".encode(), limits.MAX_TABLE_ROWS + 1),
    "one row too many, after a stray quote.csv": lambda: (
        table(b'a,5" b\n', 1) + "甲,渡口\n".encode() * limits.MAX_TABLE_ROWS
    ),
    "one row too many, with old Mac line ends.csv": lambda: b"a,b\r" * (limits.MAX_TABLE_ROWS + 2),
    "one row too many for the library.csv": lambda: table(
        "甲,渡口的灯\n".encode(), limits.MAX_TABLE_ROWS + 1
    ),
    "one megabyte too many.csv": lambda: table(
        b"a," + b"b" * MEGABYTE + b"\n", limits.MAX_TABLE_BYTES // MEGABYTE
    ),
    "20 million empty cells.xlsx": lambda: workbook(20_000_000),
    "2 million empty cells.xlsx": lambda: workbook(2_000_000),
}


def figures(folder: Path) -> Iterator[Figure]:
    for name, build in FILES.items():
        (path := folder / name).write_bytes(build())
        before = getrusage(RUSAGE_CHILDREN)
        done = subprocess.run([sys.executable, "-c", READER, path], capture_output=True, text=True)
        after = getrusage(RUSAGE_CHILDREN)
        path.unlink()
        seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
        outcome = done.stdout.strip() or "crashed"
        failed = outcome in ("crashed", "out of memory")
        yield Figure(
            f"{name} ({outcome}): CPU seconds", float("inf") if failed else seconds, at_most=MOST_SECONDS
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        report(list(figures(Path(scratch))))
