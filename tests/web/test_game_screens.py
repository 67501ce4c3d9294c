"""Every screen of 对局 can be drawn at every stage of a game, and is reached by a button."""

import html
import json
import re

import pytest

from tests.browser.reader import MARKUP
from tests.game.forum import kill_post, prose
from tests.web.clients import PLAYER, REFEREE, as_file, own_server, result
from textkit.web.page.game import SCREENS


def crawl(client, page):
    """Follows every button that opens a screen, and gives the screens' names."""
    waiting, seen = [{"screen": "tonight"}], []
    while waiting:
        if (place := waiting.pop()) in seen:
            continue
        seen.append(place)
        answer = client.get(page, params={key: value for key, value in place.items() if value is not None})
        assert answer.status_code == 200, (place, answer.text)
        assert re.findall(".{0,40}(?:<script|<img|None).{0,40}", answer.text) == [], place
        waiting += (json.loads(html.unescape(go)) for go in re.findall('data-go="(.*?)"', answer.text))
    return {place["screen"] for place in seen}


@pytest.mark.slow
def test_a_player_sees_a_kill_only_once_it_is_published(tmp_path):
    with own_server(tmp_path, token=REFEREE) as client:
        id = result(client.post("/v1/games", json={}))["id"]

        def act(action, **keys):
            result(client.post(f"/v1/games/{id}/{action}", json=keys))

        def seen():
            player = {"Authorization": f"Bearer {PLAYER}"}
            exits = result(client.get(f"/v1/games/{id}", headers=player))["exits"]
            return len(exits), "帖杀" in client.get(f"/page/games/{id}", headers=player).text

        act("roster", players=["松风", "菊篱"])
        act("open-round", round=2)
        act("submit", text=kill_post(prose(800, 1)), sender="松风")
        act("out", aliases=["菊篱"], cause="killed", round=2)
        assert seen() == (0, False)
        act("publish", round=2)
        assert seen() == (1, True)


@pytest.mark.slow
def test_every_screen_at_every_stage(tmp_path):
    odd = "<img src=x>"
    with own_server(tmp_path, token=REFEREE) as client:
        id = result(client.post("/v1/games", json={"title": MARKUP, "first_night": "2026-03-08"}))["id"]
        reached = crawl(client, page := f"/page/games/{id}")

        def act(action, /, **keys):
            answer = client.post(f"{page}/{action}", json=keys)
            assert answer.status_code == 200, answer.text
            assert not re.search("<script|<img|None", answer.text)

        act("roster", players=["松风", "竹影", "菊篱", "荷露", odd])
        act("check-in", text=[{"alias": name, "text": prose(300, name)} for name in ("松风", odd, "<img>")])
        act("submit", text=kill_post(prose(800, 1), round=1), sender="松风", received="2026-03-08 19:00")
        act("overrule", number=3, status="fail", reason=MARKUP, announce=True)
        act("note", text=MARKUP, alias=odd)
        act("publish", round=1)
        act("out", aliases=[odd], cause="penalty")
        act("record-vote", out=[], tied=["竹影", "荷露"], open_seats=1)
        reached |= crawl(client, page)
        copy = client.get(f"/v1/games/{id}/copy/file").content
        act("reveal")
        reached |= crawl(client, page)
        players = result(client.post("/page/games/open", json={"file": as_file(copy)}))["id"]
        reached |= crawl(client, f"/page/games/{players}")
    assert reached == SCREENS.keys()
