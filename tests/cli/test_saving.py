"""No export replaces a file of the user's, and a failed one leaves the old file whole."""

import errno
import os
from pathlib import Path

import pytest
from openpyxl import Workbook, load_workbook

from tests.game.forum import prose
from textkit.errors import TextkitError
from textkit.saving import save_new

pytestmark = pytest.mark.slow

EXPORTS = {
    "check": ("check", "post.txt", "--html"),
    "compare": ("compare", "post.txt", "other.txt", "--html"),
    "metre": ("metre", "poem.txt", "--html"),
    "csv": ("game", "night", "game.fy", "--round", "0", "--csv"),
    "xlsx": ("game", "night", "game.fy", "--round", "0", "--xlsx"),
}
exports = pytest.mark.parametrize("command", EXPORTS.values(), ids=EXPORTS)


@pytest.fixture(autouse=True)
def desk(fengyun, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    texts = {
        "post.txt": prose(100, 1),
        "other.txt": prose(100, 2),
        "poem.txt": "白日依山尽，黄河入海流。欲穷千里目，更上一层楼。",
        "名单.csv": "\ufeff马甲,身份\r\n松风,杀手\r\n竹影,游侠\r\n",
    }
    for name, text in texts.items():
        Path(name).write_bytes(text.encode())
    book = Workbook()
    book.active.append(["马甲"])
    book.save("名单.xlsx")
    fengyun("game", "new", "game.fy")
    fengyun("game", "roster", "game.fy", "名单.csv")


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@exports
def test_the_users_files_are_left_alone(fengyun, command):
    before = files()
    for name in ("名单.csv", "名单.xlsx", "post.txt", "game.fy", "."):
        outcome = fengyun(*command, name)
        assert (outcome.status, "不会覆盖" in outcome.err) == (2, True)
    assert files() == before


@exports
def test_an_export_replaces_the_one_before_unless_the_write_fails(fengyun, command, monkeypatch):
    assert [fengyun(*command, "out").err for _ in range(2)] == ["", ""]
    before = files()

    def disk_full(_):
        raise OSError(errno.ENOSPC, "full")

    monkeypatch.setattr(os, "fsync", disk_full)
    for name in ("out", "new"):
        assert "磁盘未满" in fengyun(*command, name).err
    assert files() == before


def test_a_rounds_table_replaces_that_of_the_check_in(fengyun):
    fengyun(*EXPORTS["csv"], "out.csv")
    assert fengyun("game", "night", "game.fy", "--round", "1", "--csv", "out.csv").status == 0
    assert Path("out.csv").read_text("utf-8-sig").startswith("轮次")


def test_a_table_that_the_user_went_on_with_is_theirs(fengyun):
    fengyun(*EXPORTS["xlsx"], "out.xlsx")
    book = load_workbook("out.xlsx")
    book.active["K2"] = "我的笔记"
    book.save("out.xlsx")
    fengyun(*EXPORTS["csv"], "out.csv")
    Path("out.csv").write_bytes(Path("out.csv").read_bytes().replace(b"\r\n", ",真身\r\n".encode(), 1))
    assert [fengyun(*EXPORTS[kind], f"out.{kind}").status for kind in ("xlsx", "csv")] == [2, 2]


def test_a_new_file_that_cannot_be_put_in_place_leaves_nothing(monkeypatch):
    def refuse(*_):
        raise PermissionError

    before = files()
    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(TextkitError, match="无法写入"):
        save_new(Path("new"), b"x")
    assert files() == before
