"""What is taken for the body, the title and the genre. The texts and poems are model-written."""

import pytest

from tests.referee.post.samples import CI, FREE_VERSE, GAME, OTHER_SHI, PROSE, SHI
from textkit import parse_post

HEADER = "第二轮杀帖 彩带帖杀林见鹿FY"
BEFORE = [
    "勺子好，交帖。",
    "勺子：\n你好！附上本轮的帖子，请查收。",
    "各位早呀~~先占个座",
    "（写得仓促，大家将就着看。）",
    "文/彩带",
    "作者：周未央FY",
    "正文：",
    "——————————",
    "（全文约820字）",
]
AFTER = [
    "（全文完）",
    "——完——",
    "THE END",
    "（完）\n昨晚熬到两点才写好。",
    "（word统计812字）",
    "全文共826字，含标点。",
    "字数：八百二十字",
    "2023年3月9日于杭州",
    "癸卯春 记于竹溪",
    "2023.3.9 夜",
    "——彩带",
    "彩带 敬上",
    "周未央FY",
    "注：水车是旧物，现已拆除。",
    "注释：\n①磨坊：在村东头。\n②杨花：即柳絮。",
    "PS：第一次写这么长的东西。",
    "辛苦勺子了！",
    "写得不好，各位见笑了",
    "谢谢",
    "发自我的iPhone",
    "--\n半篙春水送闲人",
]


@pytest.mark.parametrize("margin", BEFORE)
@pytest.mark.parametrize("layout", ["{m}\n{h}\n磨坊\n{b}", "{h}\n{m}\n磨坊\n\n{b}", "{h}\n磨坊\n{m}\n{b}"])
def test_lines_before_the_text_are_not_body(margin, layout):
    post = parse_post(layout.format(m=margin, h=HEADER, b=PROSE), **GAME)
    assert (post.title, post.body, post.target) == ("磨坊", PROSE, "林见鹿")


@pytest.mark.parametrize("margin", AFTER)
@pytest.mark.parametrize("layout", ["{h}\n{b}\n\n{m}", "{b}\n{m}\n{h}"])
def test_lines_after_the_text_are_not_body(margin, layout):
    post = parse_post(layout.format(m=margin, h=HEADER, b=PROSE), **GAME)
    assert (post.title, post.body, post.target) == (None, PROSE, "林见鹿")


STORY_LINES = [
    "勺子掉在地上，没有人去捡。",
    "勺子，是外婆留下的唯一一件银器。",
    "“各位，麻烦让一让。”",
    "那天桌上有鲜花，有美酒，也有音乐。",
    "我杀了周未央。",
    "他要杀周未央，已经想了十年。",
    "“这是一张杀帖。”他说。",
    "第二轮月亮升起来的时候，他走了。",
    "九月一日，我去学校报到。",
    "报道说，那年的雪下了七天。",
    "他的代号是夜莺，没有人见过他的脸。",
    "那封信只有二十个字。",
    "2009年3月9日，天晴。",
    "完了。",
    "我把勺子收进抽屉。",
    "那年我天天替她占座，替她交作业。",
    "厂里的工资由银行代发。",
    "谢谢你，磨坊。",
    "《红楼梦》是他唯一的书。",
    "他给我打了一张白条。",
    "医生救了他。",
    "大家都没有说话。",
]


@pytest.mark.parametrize("line", STORY_LINES)
@pytest.mark.parametrize("layout", ["{line}\n{body}", "{body}\n{line}", "{body}\n{line}\n{body}"])
def test_a_line_of_the_story_stays_whatever_words_it_has(line, layout):
    body = layout.format(line=line, body=PROSE)
    bare, headed = parse_post(body, **GAME), parse_post(f"{HEADER}\n{body}", **GAME)
    assert (bare.body, bare.kind, bare.round, bare.codename, bare.target) == (body, None, None, None, None)
    assert (headed.body, headed.targets, headed.codename) == (body, ("林见鹿",), "彩带")


@pytest.mark.parametrize(
    "opening",
    ["流水不记年。\n——题记", "题记：流水不记年。", "水去车还转，\n人来磨已停。\n——题记", "一", "（一）"],
)
def test_an_epigraph_or_section_number_is_part_of_prose(opening):
    body = f"{opening}\n\n{PROSE}"
    post = parse_post(f"{HEADER}\n{body}")
    assert (post.title, post.body, post.genre) == (None, body, "prose")


@pytest.mark.parametrize(
    ("written", "title"),
    [
        ("磨坊", "磨坊"),
        ("《磨坊》", "磨坊"),
        ("【磨坊】", "磨坊"),
        ("题目：磨坊", "磨坊"),
        ("　　　　　　磨坊", "磨坊"),
        ("《磨坊》 文/周未央FY", "磨坊"),
        ("音乐", "音乐"),
        ("勺子", "勺子"),
        ("荆轲刺杀秦王", "荆轲刺杀秦王"),
        ("重读《边城》", "重读《边城》"),
        ("谁在敲门？\n", "谁在敲门？"),
    ],
)
@pytest.mark.parametrize("layout", ["{h}\n\n{t}\n{b}", "{t}\n{h}\n{b}", "{t}\n{b}\n{h}"])
def test_titles(written, title, layout):
    post = parse_post(layout.format(h=HEADER, t=written, b=PROSE), **GAME)
    assert (post.title, post.body, post.codename, post.targets) == (title, PROSE, "彩带", ("林见鹿",))


def test_a_title_written_twice_is_set_aside_twice():
    post = parse_post(f"{HEADER}：磨坊\n磨坊\n{PROSE}")
    assert (post.title, post.body) == ("磨坊", PROSE)


@pytest.mark.parametrize(
    "layout",
    [
        "【第二轮杀帖】彩带帖杀林见鹿FY《磨坊》{}",
        "第二轮杀帖，代号彩带，帖杀林见鹿FY，题目《磨坊》，正文：{}",
        "第二轮杀帖《磨坊》\n{}（彩带帖杀林见鹿FY）",
        "第二轮 《磨坊》\n{}代号：彩带 被杀者：林见鹿FY",
        "第二轮杀帖 彩带帖杀林见鹿FY《磨坊》\n{}（全文完）",
    ],
)
@pytest.mark.parametrize("body", [PROSE, PROSE.replace("\n", "") * 2])
def test_a_header_on_the_same_line_as_the_text(layout, body):
    post = parse_post(layout.format(body), **GAME)
    assert (post.round, post.codename, post.target, post.title, post.body) == (
        2,
        "彩带",
        "林见鹿",
        "磨坊",
        body,
    )


def test_an_unrecognised_line_before_the_header_is_dropped_with_a_doubt():
    post = parse_post(f"昨天停电，今早才敲完。\n{HEADER}\n{PROSE}")
    assert post.body == PROSE
    assert post.doubts == ("第 1 行（共 9 字）看起来不是正文，没有计入；如果是正文，请指定正文范围。",)


def test_a_second_post_in_the_same_text_is_left_out():
    post = parse_post(f"{HEADER}\n{PROSE}\n\n第二轮刺帖 春兰帖杀周未央FY\n{PROSE}")
    assert (post.kind, post.targets, post.body) == ("杀帖", ("林见鹿",), PROSE)
    assert "另一篇" in post.doubts[0]


@pytest.mark.parametrize(
    ("text", "title", "body", "genre"),
    [
        (FREE_VERSE, None, FREE_VERSE, "free_verse"),
        (f"对岸\n\n{FREE_VERSE}", "对岸", FREE_VERSE, "free_verse"),
        (f"对岸\n{FREE_VERSE}", "对岸", FREE_VERSE, "free_verse"),
        (f"{FREE_VERSE}\n谢谢你", None, f"{FREE_VERSE}\n谢谢你", "free_verse"),
        (f"{FREE_VERSE}\n鲜花", None, f"{FREE_VERSE}\n鲜花", "free_verse"),
        (f"{FREE_VERSE}\n（雨还在下）", None, f"{FREE_VERSE}\n（雨还在下）", "free_verse"),
        (f"{FREE_VERSE}\n\n各位见笑了~", None, FREE_VERSE, "free_verse"),
        (SHI, None, SHI, "shi"),
        (f"七绝·访友\n{SHI}\n（平水韵六麻）", "七绝·访友", SHI, "shi"),
        (f"访友\n癸卯春，过旧友家，不遇，留此。\n{SHI}", "访友", SHI, "shi"),
        (
            f"访友（并序）\n序：去年此时曾与他约好再来，到了门前才知道人已经搬走了。\n{SHI}",
            "访友（并序）",
            SHI,
            "shi",
        ),
        (
            f"绝句二首\n其一\n{SHI}\n其二\n{OTHER_SHI}\n注：斜，读如霞。",
            "绝句二首",
            f"{SHI}\n{OTHER_SHI}",
            "shi",
        ),
        (f"《访友》\n{SHI}\n\n《夜泊》\n{OTHER_SHI}", "访友", f"{SHI}\n{OTHER_SHI}", "shi"),
        (f"《访友》{SHI}", "访友", SHI, "shi"),
        (f"访友\n{SHI}\n好久不写了，手都生了", "访友", SHI, "shi"),
        ("访友\n野渡无人柳自斜\n一篙春水到君家\n门前不扫经年雪\n留与东风当落花", "访友", None, "shi"),
        (f"如梦令·春晚\n{CI}", "如梦令·春晚", CI, "ci"),
        (f"如梦令·春晚 {CI}", "如梦令·春晚", CI, "ci"),
        (f"如梦令\n癸卯暮春，独坐有感。\n{CI}\n词林正韵第七部", "如梦令", CI, "ci"),
        (f"玉楼春 访友\n{SHI}\n{OTHER_SHI}", "玉楼春 访友", f"{SHI}\n{OTHER_SHI}", "ci"),
    ],
)
def test_verse(text, title, body, genre):
    post = parse_post(f"{HEADER}\n{text}", rules="poetry", **GAME)
    assert (post.title, post.body, post.genre) == (title, body or text.removeprefix(f"{title}\n"), genre)


def test_what_was_set_aside_is_listed():
    post = parse_post(f"勺子好，交帖。\n{HEADER}\n磨坊\n文/周未央FY\n{PROSE}\n（全文完）\n（812字）")
    assert [(part.label, part.text) for part in post.set_aside] == [
        ("闲话", "勺子好，交帖。"),
        ("帖头", HEADER),
        ("标题", "磨坊"),
        ("署名", "文/周未央FY"),
        ("落款", "（全文完）"),
        ("自报字数", "（812字）"),
    ]
