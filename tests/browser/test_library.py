"""The library under 查重, and an accusation pasted once."""

from pathlib import Path

from tests.reuse.texts import CLOCK_SOURCE, COPIED, REWORDED


def empty_it(reader):
    for _ in range(reader.view.locator("[data-id]").count()):
        reader.view.locator("[data-id] > summary").first.click()
        reader.press("从文库删除")
    reader.sees("文库还是空的")


def test_a_file_takes_the_typed_author_is_corrected_and_comes_back_from_a_backup(reader):
    reader.open("查重")
    adding, entries = reader.view.locator('[data-library="add"]'), reader.view.locator(".entries")
    adding.get_by_label("作者").fill("阿清")
    reader.choose_file("选文件", "渡口.txt", COPIED.encode())
    reader.choose_file("选文件", "修表铺.txt", CLOCK_SOURCE.text.encode())
    reader.sees("作者不详", entries.locator("li", has_text="修表铺"))
    reader.unfold("阿清")
    reader.unfold("修改这一篇")
    entries.get_by_label("作者").fill("阿青")
    entries.get_by_label("日期").fill("去年")
    reader.press("保存修改")
    assert entries.get_by_role("alert").count() == 1
    entries.get_by_label("日期").fill("2008年3月")
    reader.assert_fits()
    reader.press("保存修改")
    reader.sees("阿青 · 2008-03")

    reader.unfold("备份和恢复")
    with reader.page.expect_download() as saved:
        reader.press("备份文库")
    empty_it(reader)
    reader.choose_file("从备份恢复", saved.value.suggested_filename, Path(saved.value.path()).read_bytes())
    reader.sees("阿青 · 2008-03")
    reader.choose_file("从备份恢复", "帖.txt", COPIED.encode())
    reader.sees("这不是文库的备份")
    empty_it(reader)


def test_an_accusation_gets_its_verdict_and_forum_text(reader):
    reader.open("查重", token=None)
    reader.fill(帖子=COPIED, 出帖者="松风", 来源=COPIED, 作者="南窗客")
    reader.press("对照")
    assert reader.result.locator(".ruling-verdict.fail").count() == 1
    forum = reader.result.locator("textarea").first.input_value()
    assert "100.0%" in forum
    assert "松风" not in forum

    reader.press("下一篇")
    reader.fill(帖子=REWORDED, 来源=COPIED)
    reader.press("对照")
    assert reader.result.locator(".ruling-verdict.review").count() == 1
    reader.sees("藤编箱子", reader.result.locator(".rewrite table"))
