import subprocess
import sys

import pytest

from tests.ingest.samples import POST, docx, paragraphs
from textkit.referee.counting import count_post
from textkit.report.json import plain

HEADED = f"第一轮杀帖 代号青灯 帖杀老榆FY\n\n{POST}"


def test_both_counts_and_what_was_removed(fengyun):
    outcome = fengyun("count", "-", stdin=f"[b]{POST}[/b]".encode("gb18030"))
    assert (outcome.status, outcome.err) == (0, "")
    assert "汉字 27，Word 式约 37" in outcome.out
    assert "UBB 标签 2 处" in outcome.out
    assert "正文" not in outcome.out


def test_the_body_is_counted_apart_when_it_is_less(fengyun):
    result = fengyun("count", "-", "--json", stdin=HEADED.encode()).json
    assert (result["han"], result["body"]) == (40, {"han": 27, "word_style": 37})
    assert result == plain(count_post(HEADED)) | {"encoding": "utf-8"}


def test_a_bad_file_does_not_stop_the_batch(fengyun, tmp_path):
    files = {"空.txt": b"", "图.txt": b"\x89PNG", "帖.doc": docx(paragraphs(POST))}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    outcome = fengyun("count", tmp_path / "没有.txt", *(tmp_path / name for name in files), "--json")
    assert outcome.status == 2
    assert [item.get("han") or item["error"]["code"] for item in outcome.json] == [
        "not_found",
        "empty",
        "unsupported_format",
        27,
    ]


@pytest.mark.slow
def test_a_book_is_counted_though_it_is_no_post():
    report = count_post(POST * 3000)
    assert (report.han, report.body) == (81_000, None)


@pytest.mark.slow
def test_counting_plain_text_loads_no_heavy_library():
    script = (
        "import sys; from textkit.cli.app import run; status = run(['count', '-', '--json']);"
        "sys.exit(status or sorted({'pandas', 'sklearn', 'jieba', 'lxml'} & set(sys.modules)) or 0)"
    )
    done = subprocess.run([sys.executable, "-c", script], input=HEADED.encode(), capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
