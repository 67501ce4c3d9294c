"""The bot's 对局 tells a group what has been published, and no more."""

import pytest

from tests.game.forum import hand_in, new_game
from textkit import Game
from textkit.hosts.chat import ChatSettings, answer


@pytest.fixture
def game(tmp_path):
    game = Game(new_game(tmp_path).path)
    game.open_round(2)
    hand_in(game)
    game.out(["菊篱"], "killed", round=2)
    return game


def said(game, message=""):
    return answer("game", message, ChatSettings(game=game.path))


@pytest.mark.slow
def test_a_kill_is_told_only_once_it_is_published(game):
    assert "在场 7 人" in said(game)
    assert said(game, "2") == "第 2 轮还没有公布。"

    game.publish(2)
    assert "在场 6 人" in said(game)
    assert "第 2 轮出局：菊篱（帖杀）" in said(game)
    for spelling in ("2", "２", "第二轮", " 第 2 輪"):
        assert "彩带" in said(game, spelling)
        assert "松风" not in said(game, spelling)
    assert "杀手" not in said(game)


def test_a_refusal_names_no_path(tmp_path):
    assert "FENGYUN_GAME" in answer("game", "", ChatSettings())
    missing = ChatSettings(game=tmp_path / "秘密.fy")
    assert "读不了" in answer("game", "", missing)
    assert "秘密" not in answer("game", "", missing)
    assert "哪一轮" in answer("game", "昨天", missing)
