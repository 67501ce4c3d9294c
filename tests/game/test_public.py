import io

import pytest
from openpyxl import load_workbook

from tests.game.forum import REFEREE, ROSTER, kill_post, new_game, prose, source, thread
from textkit.game.players.check_ins import check_in_table
from textkit.game.players.exits import mark_out
from textkit.game.players.threads import import_check_ins
from textkit.game.posts.corrections import overrule
from textkit.game.posts.records import list_posts
from textkit.game.posts.submissions import record, submit
from textkit.game.publishing.night import publish
from textkit.game.publishing.player_copy import player_copy
from textkit.game.rounds.votes import count_votes
from textkit.game.settings import overview
from textkit.game.store.file import save_new
from textkit.report.game.forum import forum_text
from textkit.report.game.sheet import spreadsheet

OLD = prose(400, "old")
SECRETS = ("老槐树", "北窗闲人", "私房稿", "私下的理由", "悄悄话", "18:47", "19:23", OLD[:12])


@pytest.fixture
def played(game):
    """Posts that give their senders away in every way that is not the body of a passing post."""
    old = [source(OLD, "老槐树", "私房稿"), source(prose(60, "small"), "北窗闲人", "私房稿二")]
    import_check_ins(game, thread((REFEREE, "请报到。"), ("荷露FY", prose(300, 1))))
    submit(game, kill_post(OLD + prose(400, 2)), sender="松风", received="2026-03-09 18:47", against=old)
    signed = (
        kill_post(prose(60, "small") + prose(800, 3), "鲜花", "柳烟") + "\n\nPS：哨子，这是悄悄话，我是竹影"
    )
    submit(game, signed, sender="竹影", received="2026-03-09 19:23", against=old)
    named = submit(game, kill_post(prose(800, 4), "梅雪", "北窗闲人"), sender="梅雪").post
    overrule(game, named.number, "pass", "私下的理由")
    publish(game, 2)
    return game


@pytest.mark.slow
def test_the_night_names_no_sender(played):
    rulings = publish(played)
    assert sorted(post.status for post in rulings.posts) == ["fail", "pass", "pass"]
    for shown in (repr(rulings), forum_text(rulings, "ubb"), spreadsheet(rulings, "csv").decode()):
        assert [word for word in (*SECRETS, "松风", "竹影", "梅雪") if word in shown] == []
    assert "10:00 前补交 1200 字" in forum_text(rulings)


@pytest.mark.slow
def test_the_night_names_senders_when_asked(played):
    rulings = publish(played, reveal=True)
    assert "出帖者：松风" in forum_text(rulings)
    assert "竹影,2026-03-09 19:23:00" in spreadsheet(rulings, "csv").decode()


@pytest.mark.slow
def test_the_night_is_the_same_whoever_sent_what_and_when(tmp_path):
    def announced(name, senders, order):
        game = new_game(tmp_path, "\n".join(["松风", "竹影", "梅雪", "菊篱", "荷露"]), name)
        import_check_ins(game, thread((REFEREE, "请报到。"), ("荷露FY", prose(300, 9))))
        for minute, (sender, seed) in enumerate(zip(senders, order, strict=True)):
            text = kill_post(prose(800, seed), ["彩带", "鲜花", "春兰"][seed])
            submit(game, text, sender=sender, received=f"2026-03-09 19:{minute}{seed}")
        publish(game, 2)
        copy = save_new(tmp_path / f"copy-{name}", player_copy(game).content)
        return publish(game), [(post.number, post.ruling) for post in list_posts(copy)]

    assert announced("a", ["松风", "竹影", "梅雪"], [0, 1, 2]) == announced(
        "b", ["松风", "梅雪", "竹影"], [2, 0, 1]
    )


def test_an_overrule_is_announced_with_its_reason_only_if_asked(game):
    number = submit(game, kill_post(prose(600, 1)), sender="松风").post.number
    overrule(game, number, "pass", "[b]事先准许", announce=True)
    text = forum_text(publish(game, 2), "ubb")
    assert "裁判认定通过。理由：［b］事先准许。" in text
    assert "还差" not in text


@pytest.mark.slow
def test_a_players_copy_holds_no_secret_even_in_its_bytes(played, tmp_path):
    mark_out(played, ["柳烟"], "killed")
    made = player_copy(played)
    assert all(word.encode() in played.path.read_bytes() for word in SECRETS)
    assert [word for word in SECRETS if word.encode() in made.content] == []
    # Once in the roster and once in its index.
    assert [made.content.count(alias.encode()) for alias in ("松风", "竹影", "梅雪")] == [2, 2, 2]

    copy = save_new(tmp_path / "copy.fy", made.content)
    assert (made.posts, made.withheld, overview(copy).keeper) == (2, 1, "player")
    assert {player.identity.role for player in overview(copy, secrets=True).players} == {None}
    assert overview(copy).players == overview(played).players
    assert [(post.sender, post.received) for post in list_posts(copy)] == [(None, None)] * 2
    assert check_in_table(copy).rows == check_in_table(played).rows


@pytest.mark.slow
def test_a_copy_can_stop_before_a_round_that_is_not_public_yet(played):
    mark_out(played, ["柳烟"], "killed")
    made = player_copy(played, through_round=1)
    assert (made.posts, made.content.count("柳烟".encode())) == (0, 2)


@pytest.mark.slow
def test_a_cell_that_starts_with_equals_stays_text(tmp_path):
    game = new_game(tmp_path, ROSTER + "=1+1,杀手,=SUM(A1),\n")
    submit(game, prose(800, 1), sender="=1+1", round=2, codename="=SUM(A1)", target="=1+1")
    for rulings, count in ((publish(game, 2, reveal=True), 3), (publish(game, 0), 1)):
        sheet = load_workbook(io.BytesIO(spreadsheet(rulings, "xlsx"))).active
        cells = [cell for row in sheet for cell in row if str(cell.value).startswith("=")]
        assert [cell.data_type for cell in cells] == ["s"] * count
        assert spreadsheet(rulings, "csv").decode().count("'=") == count


@pytest.mark.slow
def test_a_pasted_ruling_is_neither_a_post_nor_part_of_one(played, tmp_path, refused):
    rulings, body = forum_text(publish(played)), prose(800, 7)
    below_a_post = f"{kill_post(body)}\n\n{rulings[rulings.index('【验帖】') :]}"
    mine = new_game(tmp_path, name="mine.fy", keeper="player")
    recorded = record(mine, thread((REFEREE, below_a_post), (REFEREE, rulings)))
    assert [one.post.ruling.post.body for one in recorded.posts] == [body]
    with refused("bad_value", "没有裁判代发的帖"):
        record(mine, thread((REFEREE, rulings), ("荷露FY", "看到了")))


def test_votes_are_counted_among_the_living_of_the_threads_round(game):
    mark_out(game, ["柳烟"], "voted", round=1)
    mark_out(game, ["菊篱"], "killed", round=2)
    submit(game, kill_post(prose(800, 1), target="荷露", round=3), sender="松风")
    ballots = {"松风": "兰舟", "竹影": "兰舟", "兰舟": "松风", "荷露": "松风", "菊篱": "松风", "柳烟": "兰舟"}
    votes = [(f"{voter}FY", f"票：{target}FY") for voter, target in ballots.items()]
    count = count_votes(game, thread((REFEREE, "请投票。"), *votes, start="2026-03-09 21:30:00"), seats=1)
    assert (count.round, count.tally.out, count.tally.absent) == (2, ("松风",), ("梅雪",))
    assert count.tally.votes["兰舟"] == 2
    assert len(overview(game).exits) == 2
