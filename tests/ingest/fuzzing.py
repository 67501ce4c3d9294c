"""Good inputs, damaged at random. Each must end in a sound result or a TextkitError.

A long run: python -m tests.ingest.fuzzing ROUNDS [SEED]
"""

import io
import random
import sys
import time
import warnings
import zipfile
from collections import Counter

from tests.ingest import pages, samples
from tests.referee.post import samples as posts
from tests.referee.post.test_headers import LISTED, PLAIN
from textkit.errors import TextkitError
from textkit.ingest.floors import join_messages, require_thread
from textkit.ingest.reader import read, read_text
from textkit.ingest.tables.rows import Column, read_table
from textkit.referee.post.parser import parse_post
from textkit.referee.votes.tally import tally
from textkit.report.json import dumps
from textkit.report.table import xlsx_bytes
from textkit.text.times import parse_date

COLUMNS = [Column("alias", ("马甲",), required=True), Column("account", ("真身",))]
FILES = [
    *samples.every_form(samples.POST).values(),
    *(path.read_bytes() for path in sorted(samples.CASES.rglob("*.*"))),
]
TABLES = [
    '名单\n马甲,真身\n青禾,"甲,乙"\n007,NA\n'.encode(),
    "1. 青禾\n2、老榆，007".encode("gbk"),
    '{"马甲": "青禾", "真身": [1, null]}\n{"alias": 2.5}'.encode(),
    xlsx_bytes(["马甲", "真身"], [{"马甲": "青禾", "真身": 7}]),
]
PASTES = [text for _, text in pages.THREADS.values()]
PASTES += [write(pages.VOTES) for write in (*pages.VIEWS, pages.dvbbs_8, pages.dvbbs_8_page)]
TIMES = [
    "2026年3月15日 晚上8点半",
    "Sun, 15 Mar 2026 20:30:00 +0800",
    "46096.85",
    "15/3/2026 8:30 PM",
    "2019",
]
PIECES = [
    *"\n\n\n\r\t\0 　[]<>{}\\\"'&#:：-=|@*0９²𠮷\u200b\ufeff\ufffd",
    *(
        "[quote]",
        "[/quote]",
        "[color=white]",
        "<font color=white>",
        "[b]",
        "<br>",
        "</div>",
        "<td>",
        "<!--",
        "&#0;",
        "&#55362;",
        "9" * 30,
        "2026-13-45 99:99",
    ),
    "\n以下是引用007在2026-3-10 20:59:59的发言：\n",
    "\n青禾FY 发表于 2026-3-10 20:11\n",
    "[此贴子已经被作者于2026/3/10 21:02:00编辑过]",
    "\n发件人：a@b\n主题：Fw: 帖\n---- 原始邮件 ----\n",
    *(line + "\n" for text in PASTES for line in text.split("\n")[:12]),
]


def mutated(generator, value):
    for _ in range(generator.choice((1, 1, 2, 4, 12))):
        start = generator.randrange(len(value) + 1)
        end = start + generator.choice((0, 1, 2, 4, 30, 300))
        piece = generator.choice(PIECES)
        if isinstance(value, bytes):
            piece = generator.choice((piece.encode(), generator.randbytes(4), b"\xff" * 4, b"\0" * 4))
        value = generator.choice(
            (
                value[:start] + piece + value[end:],
                value[:start] + piece + value[start + len(piece) :],
                value[:start] + piece + value[start + len(piece) :],
                value[:start] + value[end:],
                value[:end] + value[start:],
                value[start:] if generator.random() < 0.5 else value[:end],
            )
        )
    return value


def mutated_file(generator, data):
    """A zip's checksums would stop nearly all damage at the door, so most is done to a member."""
    if not data.startswith(b"PK") or generator.random() < 0.2:
        return mutated(generator, data)
    archive = zipfile.ZipFile(io.BytesIO(data))
    members = {name: archive.read(name) for name in archive.namelist()}
    name = generator.choice(list(members))
    return samples.zipped(members | {name: mutated(generator, members[name])})


def check_document(document):
    dumps(document).encode()
    assert document.text.strip()
    assert len(document._traced.origins) == len(document.text)
    for floor in (*document.floors, *join_messages(document)):
        assert document.text[floor.start : floor.end] == floor.text


def try_file(generator):
    check_document(read(mutated_file(generator, generator.choice(FILES))))


def try_paste(generator):
    pasted = mutated(generator, generator.choice(PASTES))
    document = read_text(pasted)
    check_document(document)
    assert max(document._traced.origins) < len(pasted)
    check_document(require_thread(document))
    dumps(tally(document, alive=["青禾", "老榆", "007"])).encode()


def try_post(generator):
    bodies = (posts.PROSE, posts.FREE_VERSE, posts.SHI, posts.CI)
    parts = [generator.choice(PLAIN + LISTED)[0], generator.choice(bodies), generator.choice(bodies)]
    generator.shuffle(parts)
    pasted = mutated(generator, "\n".join(parts))
    if generator.random() < 0.4:
        writer = generator.choice((pages.discuz, pages.dvbbs, pages.tianya, chat_log))
        pasted = writer([("青禾FY", "2026-03-10 20:11:00", part) for part in pasted.split("\n", 3)])
    post = parse_post(pasted, **posts.GAME)
    dumps(post).encode()
    assert all(0 <= span.start < span.end <= len(pasted) for span in post.body_spans)


def chat_log(floors):
    return pages.each("{time} {alias}\n{text}\n\n", floors)


def try_table(generator):
    table = read_table(mutated_file(generator, generator.choice(TABLES)), COLUMNS, plain_list="alias")
    assert all(isinstance(cell, str) for row in table.rows for cell in row.cells.values())
    dumps(table).encode()


def try_time(generator):
    parse_date(mutated(generator, generator.choice(TIMES)))


TRIALS = (try_file, try_paste, try_file, try_paste, try_table, try_time, try_post, try_post)


def outcome(seed):
    """The refusal's code, or else `read`. Any other error, or a warning, escapes."""
    try:
        with warnings.catch_warnings(action="error"):
            TRIALS[seed % len(TRIALS)](random.Random(seed))
    except TextkitError as error:
        str(error).encode()
        return error.code
    return "read"


def main(rounds, first_seed=0):
    outcomes, slowest = Counter(), (0.0, 0)
    for seed in range(first_seed, first_seed + rounds):
        began = time.process_time()
        try:
            outcomes[outcome(seed)] += 1
        except Exception as error:
            outcomes["CRASH"] += 1
            print(f"seed {seed}: {error!r}")
        slowest = max(slowest, (time.process_time() - began, seed))
    print(dict(outcomes), "slowest: {:.2f} s at seed {}".format(*slowest))
    return 1 if outcomes["CRASH"] else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
