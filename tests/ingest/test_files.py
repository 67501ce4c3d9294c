import os

import pytest

from tests.ingest import pages
from tests.ingest.samples import POST, docx, mail, paragraphs, refusal
from textkit.ingest import limits
from textkit.ingest.files import walk
from textkit.ingest.reader import read, read_text


def test_what_is_no_file(tmp_path):
    assert refusal(read, tmp_path / "没有.txt").code == "not_found"
    assert refusal(read, "a\0b").code == "not_found"
    assert refusal(read, tmp_path).code == "is_directory"
    assert refusal(read, POST).code == "not_a_path"
    assert refusal(read, 7).code == "bad_type"
    assert refusal(walk, tmp_path / "没有").code == "not_found"


def test_a_name_may_read_like_a_sentence(tmp_path):
    (path := tmp_path / "灯，还亮着。").write_bytes(POST.encode())
    assert read(str(path)).text == POST


def test_walking_skips_what_nobody_put_there(tmp_path):
    wanted = ["乙/二.txt", "甲.html", "甲_files2/一.txt"]
    for name in (*wanted, ".DS_Store", ".git/config", "~$稿.docx", "乙/Thumbs.db", "甲_files/a.js"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    listing = walk(tmp_path)
    assert [path.relative_to(tmp_path).as_posix() for path in listing.files] == wanted
    assert {item.path.name for item in listing.skipped} == {
        ".DS_Store",
        ".git",
        "~$稿.docx",
        "Thumbs.db",
        "甲_files",
    }
    assert walk(tmp_path / "甲.html").files == (tmp_path / "甲.html",)


@pytest.mark.skipif(os.name != "posix", reason="Windows needs a privilege for links and has no FIFOs")
def test_walking_survives_loops_and_pipes(tmp_path):
    (tmp_path / "again").symlink_to(tmp_path)
    (tmp_path / "broken").symlink_to(tmp_path / "gone")
    os.mkfifo(tmp_path / "pipe")
    listing = walk(tmp_path)
    assert (listing.files, len(listing.skipped)) == ((), 3)


def test_an_oversized_file_is_refused(tmp_path):
    with (path := tmp_path / "大.txt").open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    assert "50 MB" in refusal(read, path).message


def test_a_file_that_unpacks_too_large_is_refused():
    data = bytearray(docx(paragraphs(POST)))
    size_field = data.index(b"PK\x01\x02") + 24
    data[size_field : size_field + 4] = (limits.MAX_UNPACKED_BYTES + 1).to_bytes(4, "little")
    assert "解压后" in refusal(read, data).message


def test_the_limits_on_characters():
    limits.check_post_size("字" * limits.MAX_POST_CHARACTERS)
    assert refusal(limits.check_post_size, "字" * (limits.MAX_POST_CHARACTERS + 1)).code == "too_large"
    assert refusal(read_text, "a" * (limits.MAX_TEXT_CHARACTERS + 1)).code == "too_large"


@pytest.mark.slow
def test_too_many_floors():
    text = pages.dvbbs_text(pages.VOTES[:1] * (limits.MAX_FLOORS + 1))
    assert "楼层" in refusal(read_text, text).message


def nested_mail(depth):
    return b"MIME-Version: 1.0\nContent-Type: message/rfc822\n\n" * depth + mail(POST)


@pytest.mark.parametrize("depth", [limits.MAX_NESTING + 1, 5 * limits.MAX_NESTING])
@pytest.mark.parametrize(
    "build",
    [
        lambda depth: b"<html>" + b"<div>a" * depth,
        lambda depth: b"[quote]" * depth,
        lambda depth: b"{\\rtf1" + b"{" * depth,
        lambda depth: docx("<w:sdt>" * depth + "</w:sdt>" * depth),
        nested_mail,
    ],
    ids=["html", "ubb", "rtf", "docx", "mail"],
)
def test_deep_nesting_is_refused(build, depth):
    assert refusal(read, build(depth)).code == "too_deep"


def test_a_mail_forwarded_a_few_times_is_read():
    assert read(nested_mail(3)).text == POST
