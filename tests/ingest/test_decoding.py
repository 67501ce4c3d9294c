import random

import pytest

from tests.ingest.samples import refusal
from textkit.ingest.decoding import decode
from textkit.ingest.reader import read

SIMPLIFIED = "婆婆天不亮就解了缆，我在船头数着对岸的灯，数到第七盏，雾便散尽了。"
TRADITIONAL = "婆婆天不亮就解了纜，我在船頭數著對岸的燈，數到第七盞，霧便散盡了。"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((SIMPLIFIED, name) for name in ("utf-8", "gbk")),
        *((TRADITIONAL, name) for name in ("utf-8", "gbk", "cp950")),
    ],
)
def test_even_eight_characters_are_enough(text, encoding):
    pieces = [text[start : start + 8] for start in range(len(text) - 7)]
    assert [decode(piece.encode(encoding)) for piece in pieces] == pieces


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("联通", "gbk"),
        ("魑魅魍魉饕餮", "gbk"),
        ("渡口的𠮷与䶮都在灯下。", "gb18030"),
        ("Привет, мир", "utf-8"),
        ("café 😢", "utf-8"),
        (SIMPLIFIED[:8], "utf-16"),
        ("a = 1\n" * 5000 + SIMPLIFIED, "gbk"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_awkward_texts(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("data", [SIMPLIFIED.encode("utf-16-le"), SIMPLIFIED.encode("gbk") + b"\x805"])
def test_what_cannot_be_told_is_refused_with_the_way_out(data):
    assert "UTF-8" in refusal(decode, data).hint


def test_notepads_mark_and_line_ends_go():
    assert decode('\ufeffa = "甲"\r\nb = 2\r'.encode()) == 'a = "甲"\nb = 2\n'


@pytest.mark.parametrize("encoding", ["utf-8", "gbk", "utf-16"])
def test_half_a_last_character_is_noted_in_a_post_and_refused_in_settings(encoding):
    data = SIMPLIFIED.encode(encoding)[:-1]
    document = read(data)
    assert (document.text, len(document.notes)) == (SIMPLIFIED[:-1], 1)
    assert "第 1 行" in refusal(decode, data).message


def test_mixed_encodings_are_refused():
    assert refusal(decode, SIMPLIFIED.encode() * 3 + SIMPLIFIED.encode("gbk") * 3).code == "unknown_encoding"


def test_random_bytes_are_never_text():
    generator = random.Random(2)
    codes = {refusal(read, generator.randbytes(size)).code for size in (64, 200, 3000) for _ in range(30)}
    assert codes <= {"binary", "unknown_encoding"}
