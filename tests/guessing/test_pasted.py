"""A guess from files and a guess in a game must agree on what was pasted."""

import pytest

from tests.game.forum import REFEREE, thread
from tests.guessing.voices import BODIES, FOUR, codes, posted
from textkit.game.guessing.who import who
from textkit.game.players.roster import import_roster
from textkit.game.players.threads import import_discussion
from textkit.game.posts.submissions import submit
from textkit.game.settings import create_game
from textkit.guessing.guess import guess
from textkit.style.borrowing import separated, without_repeats
from textkit.text.han import han_count, han_only

POST = BODIES["梅子黄"]
TALK = "大家看看这一帖。"
COPIES = {
    "as it is": POST,
    "with other marks": POST.replace("。", "，").replace("\n", ""),
    "retouched": "".join("某" if place % 25 == 24 else character for place, character in enumerate(POST)),
}


@pytest.mark.parametrize("copy", COPIES.values(), ids=COPIES)
def test_a_pasted_post_leaves_the_known_text_and_stays_whole(copy):
    apart = separated({"冷杉": [f"{TALK}\n{copy}"], "麦秸垛": [TALK]}, [POST])
    assert (apart.posts, apart.pasters) == ([POST], ["冷杉"])
    assert han_count(apart.known["冷杉"][0]) < 20


def test_a_post_quoted_piecemeal_by_several_players_stays_whole():
    third = len(POST) // 3
    known = {alias: [TALK, POST[n * third : (n + 1) * third]] for n, alias in enumerate("甲乙丙")}
    apart = separated(known, [POST])
    assert (apart.posts, apart.pasters) == ([POST], list("甲乙丙"))
    assert all(han_only("".join(texts)) == han_only(TALK) for texts in apart.known.values())


def test_a_short_quotation_is_the_style_of_neither_side():
    quoted = POST[100:200]
    apart = separated({"冷杉": [f"{TALK}\n{quoted}"]}, [POST])
    assert han_only(apart.known["冷杉"][0]) == han_only(TALK)
    assert han_count(apart.posts[0]) == han_count(POST) - han_count(quoted)
    guesses = guess(POST, {**FOUR, "冷杉": [*FOUR["冷杉"], quoted]})
    assert (codes(guesses), codes(guesses.hands[0].attribution)) == ([], ["shared_passage"])


def test_a_signature_counts_once_and_a_short_habit_every_time():
    signature = "人生到处知何似应似飞鸿踏雪泥。"
    assert without_repeats([f"好的。\n{signature}", f"好的。\n{signature}", signature]) == [
        f"好的。\n{signature}",
        "好的。",
    ]


@pytest.mark.slow
def test_a_game_and_loose_files_give_one_answer(tmp_path):
    floors = [(f"{alias}FY", text) for alias, texts in FOUR.items() for text in texts]
    floors += [("冷杉FY", COPIES["with other marks"]), ("惊堂木FY", f"再说一遍。\n{FOUR['惊堂木'][0]}")]
    discussion, post = thread((REFEREE, "开始。"), *floors), posted(POST, "彩带", target="麦秸垛")
    game = create_game(tmp_path / "局.fy")
    import_roster(game, "\n".join(FOUR).encode())
    import_discussion(game, discussion)
    submit(game, post, sender="梅子黄")
    in_game, loose = who(game).hands[0], guess(post, {}, threads=[discussion]).hands[0]
    assert in_game.attribution.ranking == loose.attribution.ranking
    assert in_game.attribution.han == han_count(POST)


@pytest.mark.slow
def test_a_game_does_not_read_a_body_a_second_time(tmp_path):
    body = f"代号：鲜花　杀：冷杉FY\n{POST}\n注：这一行也是正文，裁判已经认定了。"
    game = create_game(tmp_path / "局.fy")
    import_roster(game, "\n".join(FOUR).encode())
    import_discussion(game, thread(*((f"{alias}FY", texts[0]) for alias, texts in FOUR.items())))
    lines = 1, body.count("\n") + 1
    submit(game, body, sender="梅子黄", codename="彩带", target="麦秸垛", body_lines=lines)
    (hand,) = who(game).hands
    assert (hand.codename, hand.target) == ("彩带", "麦秸垛")
    assert hand.attribution.han == han_count(body) - len("冷杉")
