import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.guessing.voices import BODIES, DEMO, FOUR, posted
from textkit import Lineup
from textkit.guessing.guess import UnsignedPost, guess
from textkit.report.style.forum import forum_text
from textkit.style.borrowing import GAP
from textkit.style.evidence.explainer import Explainer
from textkit.style.evidence.habits import MARKS, UNUSUAL_OPTIONS, Habit, Writing
from textkit.style.evidence.norms import norms
from textkit.style.evidence.quotations import CUT, OMITTED, quotation
from textkit.text.spans import Span

# Plain sentences with no habit in them, to set the habits under test in.
FILLER = "山上有几棵树，树下有水，水里的鱼游来游去地找食吃。" * 4


def text(*sentences):
    return FILLER.join(["", *sentences, ""])


def case_for(known, *posts, rival=("山高水长。",)):
    players = {"甲": list(known), "乙": list(rival), **FOUR}
    (case,) = Explainer(players, "prose").explain(posts, {"甲": 1.0})
    return case


def labels(clues):
    return [clue.label for clue in clues]


@pytest.fixture(scope="module")
def cases(night):
    return [case for hand in night.hands for case in hand.attribution.evidence]


@pytest.mark.slow
def test_the_shares_add_up_and_the_clues_are_sorted(cases):
    for case in cases:
        assert sum(share.weight for share in case.shares) == pytest.approx(case.weight)
        for clues, sign in ((case.supporting, 1), (case.opposing, -1)):
            weights = [sign * clue.weight for clue in clues]
            assert weights == sorted(weights, reverse=True)
            assert all(weight > 0 for weight in weights)


@pytest.mark.slow
def test_a_reader_can_check_every_count_and_example(cases):
    shared = [(case, clue) for case in cases for clue in case.supporting]
    assert len(shared) > 10
    for case, clue in shared:
        known = "\n".join(DEMO.known[case.author])
        assert min(clue.post_count, clue.known_count, clue.known_texts) >= 2
        assert min(clue.post_rate, clue.known_rate) >= 2 * clue.usual_rate
        for example, source in ((clue.post_example, BODIES[case.author]), (clue.known_example, known)):
            pieces = re.split(f"{CUT}|{OMITTED}", example.before + example.habit + example.after)
            assert all(piece in source for piece in pieces)
        if clue.kind in ("function_word", "phrase"):
            word = clue.post_example.habit
            assert (case._post.count(word), known.count(word)) == (clue.post_count, clue.known_count)


@pytest.mark.parametrize(
    ("known", "post", "quoted"),
    [
        ([text("说实话天冷。"), text("说实话路远。")], text("说实话水深。", "说实话人少。"), True),
        ([text("说实话天冷。"), text("说实话路远。")], text("说实话水深。"), False),
        ([text("说实话天冷。"), text("路远。")], text("说实话水深。", "说实话人少。"), False),
        (
            [text("说实话天冷。", "说实话路远。"), text("风大。", "雨急。")],
            text("说实话水深。", "说实话人少。"),
            False,
        ),
        ([text("说实话天冷。", "说实话路远。")], text("说实话水深。", "说实话人少。"), True),
        ([text("说实话天冷。"), text("说实话路远。")], text("说实话，说实话。"), False),
    ],
    ids=["recurs", "once in the post", "once known", "in one of two texts", "only one text", "in one breath"],
)
def test_a_habit_is_quoted_only_if_it_recurs(known, post, quoted):
    assert any("说实话" in label for label in labels(case_for(known, post).supporting)) == quoted


def test_topics_and_names_are_never_quoted():
    told = "老板叫阿凯去上学。", "阿凯上学，老板送他。"
    assert not case_for([text(*told), text(*told)], text(*told, *told)).supporting


def test_what_the_whole_forum_says_is_nobodys_habit():
    known, post = [text("这是为啥。"), text("那是为啥。")], text("冷是为啥。", "热是为啥。")
    assert case_for(known, post).supporting
    assert not case_for(known, post, rival=[text("是为啥。") * 40]).supporting


@pytest.mark.parametrize(
    ("known", "post", "rival", "kind", "shown"),
    [
        (
            ("云好象羊。", "山很象馒头。"),
            ("他好象鱼。", "水真象玻璃。"),
            ("云好像羊。", "山很像馒头。"),
            "spelling",
            "象",
        ),
        (
            ("我慢慢的走。", "风轻轻的吹。"),
            ("他悄悄的游。", "水缓缓的流。"),
            ("我慢慢地走。", "风轻轻地吹。"),
            "de",
            "的",
        ),
        (
            ("天黑。。。", "路长。。。"),
            ("水凉。。。", "人散。。。"),
            ("天黑……", "路长……"),
            "mark_form",
            "。。。",
        ),
        (
            ("他说「走」。", "我说「好」。"),
            ("她问「冷」。", "他答「不」。"),
            ("他说“走”。", "我说“好”。"),
            "mark_form",
            "「",
        ),
    ],
)
def test_a_way_of_writing_speaks_for_one_player_and_against_another(known, post, rival, kind, shown):
    clue = next(c for c in case_for(map(text, known), text(*post)).supporting if c.kind == kind)
    assert (clue.post_example.habit, clue.known_example.habit, clue.known_texts) == (shown, shown, 2)
    other = case_for([text(*[each] * 20) for each in rival], text(*post * 4))
    against = next(clue for clue in other.opposing if clue.kind == kind)
    assert against.known_example.habit in against.instead
    assert against.known_count == 0 < against.instead_count


def test_a_habit_that_the_post_lacks_speaks_against():
    (clue,) = case_for([text(*["俺走。"] * 5), text(*["俺来。"] * 5)], text(*["我走。"] * 8)).opposing[:1]
    assert (clue.pattern, clue.post_count, clue.known_count, clue.post_example) == ("known_more", 0, 10, None)


def test_a_pet_phrase_is_quoted_whole_and_once():
    known = [text("说句良心话，天冷。"), text("说句良心话，路远。")]
    clues = case_for(known, text("说句良心话，水深。", "说句良心话，人少。")).supporting
    assert labels(clues) == ["说法“说句良心话”"]


def test_a_closing_quotation_mark_starts_no_sentence():
    written = "“走吧。”然后他笑了。然后天黑。\n“然后呢？”"
    opening = [span.start for span in Writing([written]).places(Habit("opener", "然后"))]
    assert opening == [written.index("然后天黑"), written.index("然后呢")]
    for closed in ("他说：“走吧。”天黑了", "他说：『走吧！』」天黑了", "甲" * 30 + "，”天很黑很黑了"):
        _, example = quotation(closed, [Span(len(closed) - 1, len(closed))])
        assert example.before.removeprefix(CUT).startswith("天")


def test_a_name_cut_from_a_quotation_leaves_a_mark():
    others = {alias: FOUR[alias] for alias in ("冷杉", "惊堂木")}
    known = {**others, "甲乙": [text("俺找冷杉借书。"), text("俺问冷杉借笔。")]}
    post = text("俺见惊堂木来了。", "俺叫惊堂木坐下。").translate(
        str.maketrans("山树水鱼游食", "岭竹河虾跳草")
    )
    found = Lineup(known).attribute(post, exclude=list(others))
    clue = next(clue for clue in found.evidence[0].supporting if clue.label == "“俺”字")
    assert re.fullmatch(f"[见叫]{OMITTED}..。", clue.post_example.after)
    assert re.fullmatch(f"[找问]{OMITTED}借.。", clue.known_example.after)


def test_counts_and_quotations_of_pooled_posts_are_credited_to_each():
    lines = [line for line in BODIES["麦秸垛"].splitlines() if line.strip()]
    bodies = "\n".join(lines[:4]), "\n".join(lines[4:])
    posts = [
        UnsignedPost(posted(bodies[0], "彩带")),
        UnsignedPost(posted(bodies[1], "彩带", round="一"), earlier=True),
    ]
    guesses = guess(posts, FOUR)
    (hand,) = guesses.hands
    clues = hand.attribution.evidence[0].supporting
    counts = tuple(body.count("俺") for body in bodies)
    assert next(clue for clue in clues if clue.label == "“俺”字").post_counts == counts
    for example in (clue.post_example for clue in clues):
        assert (example.before + example.habit + example.after).strip(CUT) in bodies[example.post]
    published = forum_text(guesses)
    assert "第 2 轮 {} 处、第 1 轮 {} 处".format(*counts) in published
    assert "本帖" not in published


def test_layout_is_reported_apart_and_never_scored():
    def indented(text):
        return text.replace("\n\n", "\n　　")

    lineup = Lineup({**FOUR, "梅子黄": [indented(text) for text in FOUR["梅子黄"]]})
    plain, laid_out = lineup.attribute(BODIES["梅子黄"]), lineup.attribute(indented(BODIES["梅子黄"]))
    assert laid_out.evidence[0].weight == pytest.approx(plain.evidence[0].weight)
    for found, pattern in ((laid_out, "shared"), (plain, "known_more")):
        clue = next(clue for clue in found.evidence[0].layout if "全角空格" in clue.label)
        assert (clue.pattern, clue.weight, clue.others) == (pattern, 0, 0)


@pytest.mark.parametrize("track", ["prose", "free_verse", "classical"])
def test_the_tables_name_only_habits_that_can_be_found(track):
    assert {habit.text for habit in norms(track) if habit.form == "choice"} <= set(UNUSUAL_OPTIONS)
    assert {habit.text for habit in norms(track) if habit.form == "mark"} <= set(MARKS)
    assert all(min(norm) > 0 for norm in norms(track).values())


@pytest.mark.slow
@given(st.text(f"天地人，。！”\n a{GAP}", min_size=1, max_size=120), st.data())
def test_a_quotation_is_the_text_around_the_habit_with_every_cut_marked(text, data):
    start = data.draw(st.integers(0, len(text)))
    text = re.sub(f"{GAP}+", GAP, text[:start]) + "俺" + re.sub(f"{GAP}+", GAP, text[start:])
    before, after = text.replace(GAP, OMITTED).split("俺")
    _, shown = quotation(text, [Span(text.index("俺"), text.index("俺") + 1)])
    assert before.endswith(shown.before.removeprefix(CUT))
    assert after.startswith(shown.after.removesuffix(CUT))
    assert "\n" not in shown.before + shown.after
    if not shown.before.startswith(CUT):
        assert re.search(r"(\A|[。！\n]”*)\s*\Z", before.removesuffix(shown.before))
