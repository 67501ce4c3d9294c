"""The library and the games: what is kept, and who may see it."""

import re

import pytest

from tests.web.clients import PLAYER, REFEREE, as_file, bearer, own_server, refusal, result
from textkit.web.routes import all_routes

ROSTER = "马甲,身份,代号,真身\n梅子黄,杀手,彩带,南山旧客\n游标卡尺,平民,,\n"


@pytest.fixture(scope="module")
def game(referee, demo):
    path = "/v1/games/" + result(referee.post("/v1/games", json={"title": "试局"}))["id"]
    result(referee.post(f"{path}/roster", json={"text": as_file(ROSTER.encode("gbk"))}))
    post = {"text": demo.posts[0].text, "sender": "梅子黄", "received": "2024-11-08 19:00"}
    assert result(referee.post(f"{path}/submit", json=post))["post"]["sender"] == "梅子黄"
    return path


@pytest.mark.slow
def test_the_folder_is_made_only_when_something_is_stored(tmp_path, demo):
    data = tmp_path / "数据"
    with own_server(data, token=REFEREE) as client:
        assert result(client.get("/v1/library"))["total"] == 0
        assert result(client.get("/v1/games")) == {"games": []}
        assert refusal(client.post("/v1/check", json={"text": "风", "library": True})) == (422, "no_library")
        assert refusal(client.post("/v1/games", json={"first_night": "某天"}))[0] == 422
        assert not data.exists()
        result(client.post("/v1/library/add", json={"sources": [{"text": demo.archive[0].text}]}))
    with own_server(data, token=REFEREE) as client:
        assert result(client.get("/v1/library"))["total"] == 1


@pytest.mark.slow
def test_the_library_serves_the_referee_alone(host, referee, demo):
    sources = [{"text": old.text, "author": old.author, "id": old.title} for old in demo.archive]
    assert result(referee.post("/v1/library/add", json={"sources": sources}))["added"] == len(sources)
    asked = {"text": demo.posts[4].text, "author": "麦秸垛", "library": True}
    assert result(referee.post("/v1/compare", json=asked))["own"] > 0.3
    for path in ("/v1/compare", "/v1/check", "/page/compare", "/page/check"):
        assert refusal(host.post(path, json=asked)) == (403, "referee_token_needed")
    assert [e["id"] for e in result(referee.get("/v1/library?author=麦秸垛&limit=5"))["entries"]] == ["卖驴"]
    result(referee.post("/v1/library/remove", json={"ids": ["卖驴"]}))
    assert result(referee.post("/v1/compare", json=asked))["own"] == 0


def test_an_unreadable_source_is_never_passed_over(host, demo):
    sources = [{"text": demo.archive[0].text}, {"text": as_file(b"\x89PNG\r\n\x1a\n" + bytes(99), "图.png")}]
    response = host.post("/v1/compare", json={"text": demo.posts[0].text, "sources": sources})
    assert refusal(response)[0] == 422
    assert "图.png" in response.text


@pytest.mark.slow
@pytest.mark.parametrize("headers", [{}, bearer(PLAYER)])
def test_a_player_can_change_nothing_and_see_no_secret(host, referee, game, headers):
    page = game.replace("/v1", "/page")
    stored = [r for r in all_routes() if re.match(r"/\w+/(games|library)", r.path)]
    open_to_all = {("GET", path) for path in ("/v1/games", "/v1/games/{game}", "/page/games/{game}")}
    open_to_all |= {("GET", "/v1/games/{game}/published" + twin) for twin in ("", "/forum")}
    answers = [host.get(f"{game}?secrets=true", headers=headers)]
    answers += (
        host.request(route.method, route.path.format(game=game.rpartition("/")[2]), json={}, headers=headers)
        for route in stored
        if (route.method, route.path) not in open_to_all
    )
    assert len(answers) > 50
    assert {refusal(answer) for answer in answers} == {(403, "referee_token_needed")}
    for shown, secret in (
        (game, "南山旧客"),
        (f"{page}?screen=players", "南山旧客"),
        (f"{page}?screen=post&number=1", "杀帖"),
    ):
        assert not re.search("杀手|南山旧客|杀帖", host.get(shown, headers=headers).text)
        assert secret in referee.get(f"{game}?secrets=true" if shown == game else shown).text
    assert result(host.get(f"{game}/published?round=2", headers=headers))["posts"] == []


def test_a_night_names_senders_only_when_asked(referee, game):
    assert "梅子黄" not in referee.get(f"{game}/night").text
    assert result(referee.get(f"{game}/night?reveal=true"))["posts"][0]["sender"]["alias"] == "梅子黄"


def test_a_game_file_is_the_commands_too(referee, game, fengyun, tmp_path):
    (tmp_path / "局.fy").write_bytes(referee.get(f"{game}/backup").content)
    assert result(referee.get(game)) == fengyun("game", "status", tmp_path / "局.fy", "--json").json


def test_a_players_copy_opens_as_a_game_without_secrets(referee, game):
    copy = referee.get(f"{game}/copy/file").content
    opened = result(referee.post("/page/games/open", json={"file": as_file(copy)}))["id"]
    assert result(referee.get(f"/v1/games/{opened}"))["keeper"] == "player"
    assert "南山旧客".encode() not in copy


@pytest.mark.slow
def test_ids_are_not_paths_and_nothing_is_deleted(tmp_path):
    with own_server(tmp_path, token=REFEREE) as client:
        assert refusal(client.post("/page/games/open", json={"file": as_file(b"not a game" * 99)})) == (
            422,
            "not_a_game",
        )
        id = result(client.post("/v1/games", json={}))["id"]
        result(client.post(f"/page/games/{id}/put-away", json={}))
        (kept,) = (tmp_path / "games" / "removed").iterdir()
        for name in (id, f"removed%2F{kept.stem}", f"removed%5C{kept.stem}", "*", "%00"):
            assert refusal(client.get(f"/v1/games/{name}"))[0] == 404
        (tmp_path / "games" / "坏的.fy").write_bytes(b"damaged" * 99)
        assert result(client.get("/v1/games")) == {"games": [{"id": "坏的", "title": None, "keeper": None}]}
