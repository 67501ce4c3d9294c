import pytest

from textkit.demo.data import DEMO_FOLDER

pytestmark = pytest.mark.slow

KNOWN, POSTS = DEMO_FOLDER / "known", DEMO_FOLDER / "posts"
FIRST, SECOND = POSTS / "1-彩带.txt", POSTS / "2-春兰.txt"


def test_one_post_gets_a_chart_and_a_case(fengyun):
    done = fengyun("who", "-", "--known", KNOWN, stdin=FIRST.read_text("utf-8").encode("gb18030"))
    assert (done.status, done.err) == (0, "")
    for words in ("很可能是梅子黄", "████", "都不是", "像梅子黄的地方", "【蛮】"):
        assert words in done.out
    done.out.encode("gbk")


def test_a_night_with_advice_and_every_file(fengyun, tmp_path):
    page, table = tmp_path / "who.html", tmp_path / "who.csv"
    options = ("--exclude", "冷杉,青箬笠FY", "--round", 2, "--uses-left", 1, "--html", page, "--csv", table)
    result = fengyun("who", POSTS / "1*.txt", SECOND, "--known", KNOWN, *options, "--json").json
    assert [hand["label"] for hand in result["hands"]] == ["1-彩带", "2-春兰"]
    assert (len(result["players"]), result["joint"], result["advice"]["action"]) == (6, True, "accuse")
    assert result["advice"]["turn"] == {"round": 2, "uses_left": 1, "last_round": 4}
    assert "建议指认" in page.read_text("utf-8")
    assert "梅子黄" in table.read_text("utf-8-sig")


def test_known_text_from_a_thread_and_posts_linked_by_hand(fengyun, demo, tmp_path):
    (thread := tmp_path / "报到楼.txt").write_text(demo.check_in_thread, encoding="utf-8")
    chat = KNOWN / "梅子黄" / "闲帖.txt"
    (hand,) = fengyun("who", FIRST, "--earlier", chat, "--one-hand", "--known", thread, "--json").json[
        "hands"
    ]
    assert (hand["posts"], hand["attribution"]["ranking"][0]["author"]) == (2, "梅子黄")


def test_a_bad_file_is_reported_and_the_rest_are_guessed(fengyun, tmp_path):
    done = fengyun("who", tmp_path / "无.txt", FIRST, "--known", KNOWN, "--forum")
    assert done.status == 2
    assert "无.txt" in done.err
    assert done.out.startswith("【文风】彩带《传呼》：很可能是梅子黄")


def test_a_folder_of_earlier_posts(fengyun, tmp_path):
    (tmp_path / "旧.txt").write_text(
        "【杀帖】代号：彩带\n" + (KNOWN / "梅子黄" / "闲帖.txt").read_text("utf-8"), "utf-8"
    )
    result = fengyun("who", FIRST, "--earlier", tmp_path, "--known", KNOWN, "--json").json
    assert [(hand["codename"], hand["posts"]) for hand in result["hands"]] == [("彩带", 2)]


def test_same_hand(fengyun, tmp_path):
    done = fengyun(
        "who",
        POSTS / "5-夏荷.txt",
        KNOWN / "麦秸垛" / "报到帖.txt",
        "--same-hand",
        "--html",
        tmp_path / "a.html",
    )
    assert (done.status, "很可能出自一人" in done.out) == (0, True)
    assert "相同的习惯" in (tmp_path / "a.html").read_text("utf-8")
    assert "[b]不同的习惯" in fengyun("who", FIRST, SECOND, "--same-hand", "--ubb").out


def test_evaluate(fengyun, tmp_path):
    done = fengyun("who", "--evaluate", KNOWN, "--csv", tmp_path / "trials.csv")
    assert (done.status, done.err) == (0, "")
    for words in ("8 位玩家，16 篇帖子", "一猜就中", "瞎猜是 12%", "实际猜中", "偶然性很大"):
        assert words in done.out
    assert len((tmp_path / "trials.csv").read_text("utf-8-sig").splitlines()) == 17


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((), "缺少要猜的帖子"),
        ((FIRST,), "（--known）"),
        ((FIRST, "--known", KNOWN, "--uses-left", 1), "第几轮"),
        ((FIRST, "--known", KNOWN, "--round", 0), "轮次不能是 0"),
        ((FIRST, "--known", FIRST), "分不出哪段话是谁写的"),
        ((FIRST, "--same-hand"), "正好两篇"),
        ((FIRST, SECOND, "--same-hand", "--known", KNOWN), "不能和 --known"),
        ((FIRST, "--evaluate", KNOWN), "不能和 帖子文件"),
    ],
)
def test_misuse_is_explained(fengyun, arguments, words):
    done = fengyun("who", *arguments)
    assert (done.status, done.out) == (2, "")
    assert words in done.err
