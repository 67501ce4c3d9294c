from contextlib import contextmanager
from itertools import count

import pytest

from tests.game.forum import new_game
from textkit import Game, TextkitError


@pytest.fixture
def game(tmp_path):
    return new_game(tmp_path)


@pytest.fixture
def refused():
    """`with refused("code", "words of the message or hint"):`"""

    @contextmanager
    def expect(code, words=""):
        with pytest.raises(TextkitError) as caught:
            yield
        assert caught.value.code == code
        assert words in str(caught.value)

    return expect


@pytest.fixture
def play(tmp_path):
    """`play(**settings)` starts a `Game` of the seven players, in a file of its own."""
    names = (f"{number}.fy" for number in count())
    return lambda **settings: Game(new_game(tmp_path, name=next(names), **settings).path)
