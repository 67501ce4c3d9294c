import shlex
from dataclasses import replace

import pytest

from textkit import count, read
from textkit.demo import play
from textkit.demo.data import load_demo
from textkit.report.json import plain


@pytest.fixture(scope="module")
def night():
    return play.play_through()


def failed(ruling):
    return [finding.rule for finding in ruling.findings if finding.status in ("fail", "review")]


def test_the_check_in_thread_reads_back_as_the_check_ins():
    demo = load_demo()
    floors = read(demo.check_in_thread.encode("utf-8")).floors[1:]
    assert {floor.alias: count(floor.text) for floor in floors} == {
        alias + demo.suffix: count(text) for alias, text in demo.check_ins.items()
    }


@pytest.mark.slow
def test_every_check_in_passes(night):
    assert [(one.writer, one.ruling.status) for one in night.check_ins] == [
        (alias, "pass") for alias in load_demo().roster
    ]


@pytest.mark.slow
def test_each_post_shows_what_it_was_written_to_show(night):
    rulings = [post.ruling for post in night.posts]
    assert list(map(failed, rulings)) == [[], [], ["length"], ["plagiarism"], ["old_post"], ["metre"]]
    assert rulings[2].counts.word_style < 800
    poem = rulings[5]
    text = load_demo().posts[5].text
    assert (poem.metre.form, [text[fault.start : fault.end] for fault in poem.metre.faults]) == (
        "七律",
        ["别", "夕"],
    )


@pytest.mark.slow
def test_the_rulings_set_the_vote(night):
    assert (night.struck, night.expelled) == (("游标卡尺", "迟归鸟"), ("糖炒栗子",))
    assert (night.tally.out, night.tally.absent) == (("惊堂木",), ())
    assert {floor.status for floor in night.tally.floors} >= {"replaced", "void", "late", "tie_only"}


@pytest.mark.slow
def test_the_guess_does_not_know_the_writers(night, monkeypatch):
    demo = load_demo()
    first, second, *rest = demo.posts
    swapped = (replace(first, writer=second.writer), replace(second, writer=first.writer), *rest)
    monkeypatch.setattr(play, "load_demo", lambda: replace(demo, posts=swapped))
    other = play.play_through()
    assert plain(other.guesses) == plain(night.guesses)
    assert [one.place for one in other.reveals] != [one.place for one in night.reveals]


@pytest.mark.slow
def test_the_command_tells_the_night(fengyun, night):
    outcome = fengyun("demo")
    assert (outcome.status, outcome.err) == (0, "")
    assert night.notice in outcome.out
    assert all(post.ruling.summary in outcome.out for post in night.posts)
    assert night.tally.summary in outcome.out
    assert outcome.out.encode("gbk")
    assert fengyun("demo", "--json").json == plain(night)


@pytest.mark.slow
def test_the_saved_files_run_the_commands_in_their_readme(fengyun, tmp_path, monkeypatch):
    folder = tmp_path / "演示"
    assert "check-ins.txt" in fengyun("demo", "--save", folder, "--json").json["files"]
    monkeypatch.chdir(folder)
    lines = (folder / "README.md").read_text(encoding="utf-8").splitlines()
    commands = [shlex.split(line)[1:] for line in lines if line.startswith("    fengyun ")]
    outcomes = [fengyun(*command) for command in commands]
    assert [(outcome.status, outcome.err) for outcome in outcomes] == [
        (1, ""),
        (1, ""),
        (1, ""),
        (0, ""),
        (3, ""),
    ]


def test_saving_overwrites_nothing(fengyun, tmp_path):
    (tmp_path / "votes.txt").write_text("我的", encoding="utf-8")
    outcome = fengyun("demo", "--save", tmp_path)
    assert (outcome.status, [path.name for path in tmp_path.iterdir()]) == (2, ["votes.txt"])
    assert fengyun("demo", "--save", tmp_path / "votes.txt").status == 2
