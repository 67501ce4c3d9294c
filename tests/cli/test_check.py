import os
import subprocess
import sys

import pytest

import textkit
from tests.referee.posts import HEADER, QILU, copying, prose
from textkit.report.json import plain


@pytest.fixture
def write(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.mark.parametrize(("han", "status"), [(800, 0), (799, 3), (500, 1)])
def test_the_exit_status_is_the_verdict(fengyun, write, han, status):
    outcome = fengyun("check", write("post.txt", HEADER + prose(han)))
    assert (outcome.status, outcome.err) == (status, "")
    assert f"汉字 {han}" in outcome.out


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030", "utf-16"])
def test_json_is_the_python_result(fengyun, encoding):
    content = (HEADER + prose(800)).encode(encoding)
    assert fengyun("check", "-", "--json", stdin=content).json == plain(textkit.judge(textkit.read(content)))


def test_bad_files_do_not_stop_the_batch(fengyun, write, tmp_path):
    files = [write("empty.txt", b""), write("x.bin", bytes(range(256)) * 9), tmp_path / "missing.txt"]
    outcome = fengyun("check", *files, write("good.txt", HEADER + prose(800)), "--json")
    assert outcome.status == 2
    assert [item.get("status", "error") for item in outcome.json] == ["error", "error", "error", "pass"]
    assert outcome.err.count("出错") == 3


@pytest.mark.slow
def test_a_subfolder_names_the_author_and_a_post_is_not_its_own_source(fengyun, write, tmp_path):
    body, (source,) = copying((250, None))
    write("old/阿檀/渡口.txt", source.text)
    post = write("old/tonight.txt", HEADER + body)
    assert fengyun("check", post, "--against", tmp_path / "old", "--author", "阿檀").status == 0
    outcome = fengyun(
        "check", post, "--against", tmp_path / "old", "--author", "沈听橹", "--html", tmp_path / "r.html"
    )
    assert outcome.status == 1
    assert "25.0%（250/1000 字）" in outcome.out
    assert "250/1000" in (tmp_path / "r.html").read_text(encoding="utf-8")


def test_forum_text_leaves_out_file_names(fengyun, write):
    files = [write(f"阿檀{n}.txt", HEADER + prose(800)) for n in (1, 2)]
    outcome = fengyun("check", *files, "--author", "阿檀", "--ubb")
    assert outcome.out.count("[b]【验帖】") == 2
    assert "阿檀" not in outcome.out
    assert "出帖者：阿檀" in fengyun("check", files[0], "--author", "阿檀", "--forum", "--reveal").out


def test_flags_override_each_guess(fengyun, write):
    post = write("post.txt", f"{HEADER}渡口\n{QILU}")
    flags = "--kind 剑贴 --round 3 --codename 盛世 --target 阿檀FY --title 夜 --genre 现代诗 --body-lines 6-7"
    found = fengyun("check", post, *flags.split(), "--json").json["post"]
    keys = ("kind", "round", "codename", "target", "title", "genre")
    assert [found[key] for key in keys] == ["剑帖", 3, "盛世", "阿檀", "夜", "free_verse"]
    assert found["body"].split() == QILU.split()[:2]


def test_show_body_numbers_the_lines(fengyun, write):
    out = fengyun("check", write("post.txt", HEADER + QILU), "--show-body").out
    assert "2 不计│代号：彩带" in out
    assert "5 正文│薄雾" in out


def test_a_roster_is_a_file_or_a_list_and_a_mistyped_path_is_neither(fengyun, write):
    post = write("post.txt", HEADER + prose(800))
    assert fengyun("check", post, "--roster", write("名单.txt", "阿檀\n温小满\n")).status == 0
    assert fengyun("check", post, "--roster", "阿檀，沈听橹").status == 1
    assert fengyun("check", post, "--roster", "名丹.txt").status == 2


def fresh_process(code, *arguments, **environment):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, env=os.environ | environment, check=False)


@pytest.mark.slow
@pytest.mark.parametrize("command", ["count", "check"])
def test_a_cold_start_loads_no_heavy_library(write, command):
    code = (
        "import sys; from textkit.cli.app import run; from textkit.cli.output import prepare_streams;"
        "prepare_streams(); status = run(sys.argv[1:]);"
        "sys.exit(status == 2 or ' '.join({'sklearn', 'pandas', 'jieba'} & sys.modules.keys()) or 0)"
    )
    sources = ["--rules", "poetry", "--against", write("old.txt", QILU)] if command == "check" else []
    posts = write("prose.txt", HEADER + prose(800)), write("poem.txt", HEADER + QILU)
    # A pipe's encoding on an English Windows.
    done = fresh_process(code, command, *posts, *sources, PYTHONIOENCODING="cp1252")
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.slow
@pytest.mark.parametrize(("console", "written"), [("gbk", "gbk"), ("cp950", "utf-8"), ("ascii", "utf-8")])
def test_output_survives_any_console(write, console, written):
    post = write("post.txt", f"{HEADER}《𠮷叔》\n{prose(800)}")
    done = fresh_process("from textkit.cli.app import main; main()", "check", post, PYTHONIOENCODING=console)
    assert (done.returncode, done.stderr) == (0, b"")
    assert "√ 通过" in done.stdout.decode(written)


@pytest.mark.slow
def test_a_report_replaces_an_earlier_report_and_nothing_else(fengyun, write, tmp_path):
    text = HEADER + prose(800)
    post, saved_page = write("post.txt", text), write("saved.html", f"<html><p>{text}</p></html>")
    for path in (post, saved_page):
        before = path.read_bytes()
        outcome = fengyun("check", "--html", path, post)
        assert (outcome.status, path.read_bytes()) == (2, before)
        assert "不会覆盖" in outcome.err
    report = tmp_path / "report.html"
    assert fengyun("check", post, "--html", report).status == 0
    assert fengyun("check", post, "--html", report, "--title", "第二稿").status == 0
    assert "第二稿" in report.read_text(encoding="utf-8")


@pytest.mark.slow
def test_a_post_compared_only_with_itself_is_not_checked(fengyun, write):
    post = write("posts/post.txt", HEADER + prose(800))

    def plagiarism():
        findings = fengyun("check", post, "--against", post.parent, "--json").json["findings"]
        return next(finding for finding in findings if finding["rule"] == "plagiarism")

    assert plagiarism()["status"] == "not_checked"
    write("posts/other.txt", prose(300, seed=9))
    assert (plagiarism()["status"], plagiarism()["message"][:7]) == ("pass", "对照了 1 篇")


@pytest.mark.parametrize(("roster", "status"), [("沈听橹 温小满 顾青砚", 0), ("沈听橹 温小满", 1)])
def test_three_names_with_spaces_between_are_a_list(fengyun, write, roster, status):
    assert fengyun("check", write("post.txt", HEADER + prose(800)), "--roster", roster).status == status


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["check", "-"], "标准输入：里面没有文字"),
        (["check", "-", "--round", "一"], "--round 要填阿拉伯数字"),
        (["check", "-", "--received", "昨天"], "--received 的时间“昨天”"),
        (["check", "-", "--received", "2026-03-09"], "只写了日期"),
        (["library", "list", "--offset", "-1"], "--offset 不能小于 0"),
    ],
)
def test_a_mistake_is_named_plainly(fengyun, arguments, message):
    assert message in fengyun(*arguments).err
