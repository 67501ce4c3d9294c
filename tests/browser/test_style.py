"""文风."""

from tests.browser.reader import MARKUP


def test_the_demo_gives_a_shortlist_evidence_a_heat_map_and_advice(reader, demo):
    reader.open("文风", token=None)
    reader.press("载入演示")
    reader.sees("孤侠 · 第 2 轮")
    columns = reader.view.locator(".who-heat thead a")
    assert columns.all_inner_texts() == [post.codename for post in demo.posts[: columns.count()]]
    assert set(demo.roster) <= set(reader.view.locator(".who-heat tbody th").all_inner_texts())
    assert "%" in reader.view.locator("#hand-1 .who-bars").inner_text()
    marks = reader.view.locator("#hand-5 details[open] .who-for .who-example:first-of-type")
    assert any(example[2:].strip() in demo.posts[4].text for example in marks.all_inner_texts())
    columns.last.click()
    assert reader.page.url.endswith("#/style")
    assert "孤侠" not in reader.copied("复制到论坛")
    reader.assert_fits()

    reader.press("两篇是同一人吗")
    reader.sees("正好两篇", reader.view.get_by_role("alert"))
    while reader.field("杀帖").count() > 2:
        reader.view.get_by_role("button", name="去掉").last.click()
    reader.press("两篇是同一人吗")
    reader.sees("两帖", reader.result.locator(".who-verdict"))


def test_a_habit_is_marked_in_the_right_place_of_an_awkward_post(reader, demo):
    reader.open("文风")
    text = demo.posts[4].text.replace("。", "𠮷。[b]𠮷[/b]").replace("\n\n那", f"\n\n{MARKUP}那")
    reader.fill(杀帖=text)
    reader.press("猜作者")
    reader.sees("请贴入报到楼", reader.view.get_by_role("alert"))
    reader.unfold("逐人贴入文字")
    for alias, written in ((MARKUP, "麦秸垛"), ("甲", "梅子黄"), ("乙", "青箬笠"), (MARKUP, "麦秸垛")):
        reader.press("＋ 再添一段")
        reader.field("他写的文字").last.fill(demo.known[written][reader.field("马甲").count() // 4])
        reader.field("马甲").last.fill(alias)
    reader.press("猜作者")
    assert reader.view.locator(".who-bars th").first.inner_text() == MARKUP
    clue = reader.view.locator("details[open] .who-for li", has=reader.page.locator("b", has_text="俺")).first
    assert all("俺" in marked for marked in clue.locator("mark").all_inner_texts())
    assert "𠮷" in clue.inner_text()
    assert "[b]" not in reader.result.inner_text()
    reader.assert_markup_is_text()


def test_a_night_pasted_in_one_box_is_all_guessed_and_the_copy_hides_the_team(reader, demo):
    reader.open("文风", token=None)
    reader.fill(报到楼=demo.check_in_thread, 杀帖="\n\n".join(post.text for post in demo.posts))
    reader.press("猜作者")
    assert reader.view.locator(".who-overview dt").all_inner_texts() == [post.codename for post in demo.posts]
    anyones = reader.copied("复制到论坛")
    reader.fill(排除的人="冷杉、青箬笠")
    reader.press("猜作者")
    reader.sees("正是你排除的人")
    assert "冷杉" not in reader.view.locator(".who-heat").inner_text()
    assert reader.copied("复制到论坛") == anyones
    reader.unfold("照妖镜和往届的常客")
    reader.fill(照出的作者="盛世：游标卡尺")
    reader.press("猜作者")
    reader.sees("这个代号已照出是游标卡尺")
