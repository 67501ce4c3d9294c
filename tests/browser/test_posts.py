"""验帖, 查重 and 格律. The posts and poems are model-written."""

import re

from tests.browser.reader import MARKUP

STOLEN = "渡口的老槐树下拴着一条没有人认领的乌篷船，船板上晒着去年秋天的芦花和半张破渔网"
SOURCE = f"我离开村子那一年，{STOLEN}。后来听说拆了。"
AWKWARD = (
    f"【第一轮杀帖】彩带帖杀冷杉FY\n《𠮷日》\n𠮷𠮷𠮷[b]今天[/b]我在纸上写下{MARKUP}给你看。\n"
    f"[color=red]𠮷[/color]！{STOLEN}。𠮷祥如意，就此别过。"
)
WITHOUT_UBB = re.sub(r"\[.*?\]", "", AWKWARD)


def test_the_count_follows_typing_and_corrections(reader):
    reader.open("验帖", token=None)
    reader.fill(帖子="【第一轮杀帖】彩带帖杀冷杉FY\n《渡口》\n风起了，𠮷日已过。\n船还没有来。")
    reader.sees("正文 12 字")
    aside = reader.view.locator(".lines .aside")
    assert aside.all_inner_texts() == [
        "【第一轮杀帖】彩带帖杀冷杉FY",
        "《渡口》",
    ]
    reader.field("帖子").press_sequentially("我等")
    reader.sees("正文 14 字")
    reader.unfold("认得不对")
    reader.fill(正文的行号="3到3", 代号="春兰")
    reader.sees("正文 7 字")
    reader.press("验帖")
    assert re.search(r"不通过：字数.*代号\s*春兰", reader.result.inner_text(), re.DOTALL)
    reader.fill(代号="夏荷")
    assert "stale" in reader.result.get_attribute("class")


def test_line_numbers_hold_after_a_quote_is_taken_out(reader):
    reader.open("验帖")
    reader.fill(帖子="[quote]别人\n说的\n话[/quote]\n风起了。\n船还没有来。\n我等。")
    number = reader.view.locator(".lines p", has_text="船").get_attribute("data-line")
    reader.unfold("认得不对")
    reader.fill(正文的行号=f"{number}-{number}")
    reader.sees("正文 5 字")


def test_the_demo_is_ruled_on_and_copied_without_its_writer(reader):
    reader.open("验帖")
    reader.press("载入演示")
    reader.sees("不通过：旧帖")
    assert "麦秸垛" in reader.result.inner_text()
    plain, ubb = reader.copied("复制到论坛"), reader.copied("复制 UBB")
    assert "旧帖" in plain
    assert "[b]" in ubb
    assert "[b]" not in plain
    assert "麦秸垛" not in plain + ubb
    reader.view.get_by_label("剔除第 1 段").check()
    reader.sees("已剔除")
    assert "不通过" not in reader.view.locator(".ruling-verdict").inner_text()


def test_a_ruling_marks_the_right_words_of_an_awkward_post(reader):
    reader.open("验帖")
    reader.unfold("对照的来源")
    reader.fill(帖子=AWKWARD, 来源=SOURCE, 作者=MARKUP)
    reader.press("验帖")
    assert reader.view.locator(".lines mark").all_inner_texts() == [STOLEN]
    assert reader.view.locator(".lines p").all_text_contents() == WITHOUT_UBB.split("\n")
    assert "<script>" not in reader.copied("复制 UBB")
    reader.assert_markup_is_text()


def test_a_gbk_file_is_read_and_a_picture_is_refused_in_words(reader, demo):
    reader.open("验帖")
    reader.press("验帖")
    assert reader.view.get_by_role("alert").count() == 1
    reader.choose_file("选文件：帖子", "图.png", b"\x89PNG\r\n\x1a\n" + bytes(99))
    reader.sees("图片", reader.view.get_by_role("alert"))
    content = list(demo.posts[0].text.encode("gb18030"))
    dragged = reader.page.evaluate_handle(
        """(bytes) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([new Uint8Array(bytes)], "帖.txt"));
          return transfer;
        }""",
        content,
    )
    reader.field("帖子").dispatch_event("drop", {"dataTransfer": dragged})
    reader.settle()
    reader.sees("帖.txt")
    assert reader.field("帖子").input_value().strip() == demo.posts[0].text.strip()
    reader.press("验帖")
    reader.sees("通过", reader.view.locator(".ruling-verdict.pass"))
    assert reader.view.get_by_role("alert").count() == 0


def test_striking_a_passage_changes_the_share(reader):
    def copied_han():
        return int(reader.view.locator(".shares .faint").first.inner_text().split()[0])

    reader.open("查重")
    reader.press("载入演示")
    before = copied_han()
    passage = int(re.search(r"(\d+) 字", reader.view.locator(".passage h3").first.inner_text())[1])
    reader.view.get_by_label("剔除第 1 段").check()
    reader.settle()
    assert 0 < copied_han() == before - passage
    reader.view.get_by_label("剔除第 1 段").uncheck()
    reader.settle()
    assert copied_han() == before


def test_a_comparison_marks_the_right_words_of_an_awkward_post(reader):
    reader.open("查重", token=None)
    reader.fill(帖子=AWKWARD, 来源="𠮷𠮷" + SOURCE.replace("去年", "前岁"), 标题=MARKUP)
    reader.press("对照")
    assert reader.view.locator(".whole-text").text_content() == WITHOUT_UBB
    assert reader.view.locator(".whole-text mark").all_inner_texts() == [STOLEN]
    assert reader.view.locator(".passage mark").all_inner_texts() == ["去年", "前岁"]
    reader.assert_markup_is_text()


def test_the_library_is_filled_searched_and_emptied(reader):
    reader.open("查重")
    reader.choose_file("选文件", "旧帖.csv", f"作者,标题,正文\n南窗客,{MARKUP},{SOURCE}\n".encode("gbk"))
    reader.sees("存入 1 篇")
    reader.fill(帖子=AWKWARD, 出帖者="南窗客")
    reader.press("对照")
    reader.sees("本人旧帖", reader.view.locator(".passage"))
    reader.fill(找一篇="乌篷船")
    reader.press("查找")
    reader.sees("找到 1 篇")
    reader.unfold("南窗客")
    reader.sees(SOURCE)
    reader.assert_markup_is_text()
    reader.press("从文库删除")
    reader.sees("找到 0 篇")


def test_a_tap_gives_a_characters_readings_and_the_reason(reader):
    reader.open("格律", token=None)
    reader.press("载入演示")
    assert reader.view.locator(".metre-fault b").all_inner_texts() == ["别", "夕"]
    sheet = reader.page.get_by_label("这个字的读音")
    reader.view.locator(".metre-fault").first.click()
    reader.sees("九屑", sheet)
    reader.sees("应平", sheet)
    reader.page.keyboard.press("ArrowRight")
    reader.page.keyboard.press("Enter")
    reader.sees("十灰", sheet)
    reader.sees("此处用平声", sheet)
    sheet.get_by_role("button", name="关闭").click()
    assert sheet.is_hidden()


def test_a_fault_is_marked_on_the_right_character_of_an_awkward_poem(reader):
    reader.open("格律")
    reader.fill(诗词=f"《𠮷{MARKUP}》\n[b]雾锁寒江晚[/b]，舟横旧渡头。\n一灯人未睡，𠮷雁过远洲。")
    reader.press("查格律")
    assert reader.view.locator(".metre-fault b").all_inner_texts() == ["远"]
    assert reader.view.locator(".metre-cell b").all_inner_texts()[15] == "𠮷"
    reader.assert_markup_is_text()
