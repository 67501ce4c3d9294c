import pytest

from textkit import TextkitError
from textkit.guessing.known_text import gathered, known_files, known_from_path, merged
from textkit.ingest.document import Floor


def known_from_thread(text, suffix=None):
    return gathered({}, [text], suffix).known


def thread(*floors):
    return "\n\n".join(f"{alias} 2026-03-10 20:0{n}:00\n{text}" for n, (alias, text) in enumerate(floors))


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def test_a_thread_gives_the_players_and_not_the_referee(demo):
    known = known_from_thread(demo.check_in_thread)
    assert list(known) == sorted(demo.roster)
    assert demo.check_ins["冷杉"].strip()[-20:] in known["冷杉"][0]


def test_without_the_suffix_everyone_is_a_player():
    floors = thread(("松风", "来了。"), ("竹影", "也来了。"), ("松风", "又来了。"), ("勺子FY", "开始。"))
    assert known_from_thread(floors) == {
        "勺子": ["开始。"],
        "松风": ["来了。", "又来了。"],
        "竹影": ["也来了。"],
    }
    assert list(known_from_thread(thread(("松风JH", "来。"), ("竹影JH", "到。"), ("勺", "好。")), "JH")) == [
        "松风",
        "竹影",
    ]


def test_the_check_in_says_who_plays_however_many_onlookers_talk_later():
    check_in = thread(("勺子", "报到开始。"), ("松风FY", "到。"), ("竹影FY", "也到。"))
    talk = thread(("勺子", "讨论。"), ("路人甲", "围观。"), ("路人乙", "同看。"), ("松风", "群里不带后缀。"))
    known, (notice,) = gathered({}, [check_in, talk])
    assert known == {"松风": ["到。", "群里不带后缀。"], "竹影": ["也到。"]}
    assert (notice.code, notice.message[:10]) == ("not_players", "路人甲、路人乙的名字")


def test_a_page_that_is_missing_is_owned_up_to():
    pages = [[Floor(n, f"玩家{n}FY", text="到。") for n in numbers] for numbers in ((1, 2), (3, 4), (5, 6))]
    assert gathered({}, pages).notices == []
    (notice,) = gathered({}, pages[::2]).notices
    assert (notice.code, "3-4 楼" in notice.message) == ("thread_unread", True)


def test_a_folder_holds_files_subfolders_and_threads(tmp_path):
    files = {
        "松风FY.txt": "松风的话。".encode("gb18030"),
        "竹影/旧帖/一.txt": "竹影的旧帖。",
        "竹影/旧楼.txt": thread(("老马甲", "楼主的话。"), ("路人", "回帖的话。")),
        "报到楼.txt": thread(("松風FY", "报到。"), ("梅雪FY", "我也报到。")),
        "兰舟.txt": "",
        ".hidden/x.txt": "不算。",
        "Thumbs.db": b"\0\1",
    }
    (write(tmp_path, files) / "荷露").mkdir()
    known = {alias: sorted(texts) for alias, texts in known_from_path(tmp_path).items()}
    assert known == {
        "松风": ["报到。", "松风的话。"],
        "竹影": ["楼主的话。", "竹影的旧帖。"],
        "梅雪": ["我也报到。"],
        "兰舟": [],
        "荷露": [],
    }


def test_an_unreadable_file_is_named_and_never_passed_over_in_silence(tmp_path):
    write(tmp_path, {"松风.txt": "松风的话。", "竹影/照片.png": b"\x89PNG\r\n\x1a\n" + bytes(200)})
    with pytest.raises(TextkitError, match=r"照片\.png"):
        known_from_path(tmp_path)
    heard = []
    known = known_files(tmp_path, on_unreadable=lambda path, error: heard.append(path.name)).texts
    assert (known, heard) == ({"松风": ["松风的话。"], "竹影": []}, ["照片.png"])


@pytest.mark.parametrize(
    ("name", "code"), [("无", "not_found"), ("空", "no_known_text"), ("散文.txt", "layout_not_recognised")]
)
def test_a_path_without_players_is_refused(tmp_path, name, code):
    (write(tmp_path, {"散文.txt": "只是一篇文章，没有楼层。"}) / "空").mkdir()
    with pytest.raises(TextkitError) as caught:
        known_from_path(tmp_path / name)
    assert caught.value.code == code


def test_a_word_that_merely_ends_like_the_suffix_keeps_its_ending():
    assert merged({"Buffy": ["甲"]}, {"TomFY": ["乙"], "tom": ["丙"]}) == {
        "Buffy": ["甲"],
        "Tom": ["乙", "丙"],
    }
