"""chinese-poetry's repository names its folders in Chinese, where its npm package has pinyin."""

from pathlib import Path

import pytest

from textkit.reuse.sources.chinese_poetry import is_book, is_classics_file

ROOT = Path("chinese-poetry-master")
BOOKS = ["诗经/shijing", "楚辞/chuci", "元曲/yuanqu", "曹操诗集/caocao", "水墨唐诗/shuimotangshi"]
OTHERS = ["御定全唐詩/json/001", "论语/lunyu", "五代诗词/nantang/authors", "蒙学/baijiaxing", "loader/datas"]


@pytest.mark.parametrize("name", BOOKS + OTHERS)
def test_books_are_told_from_the_rest_of_the_repository(name):
    path = ROOT / f"{name}.json"
    assert is_book(path) == (name in BOOKS)
    assert name in BOOKS or is_classics_file(path)


def test_a_users_own_folder_inside_it_is_not_passed_over():
    assert not is_classics_file(ROOT / "青禾" / "渡口.txt")
