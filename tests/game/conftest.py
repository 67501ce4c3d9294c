from contextlib import contextmanager

import pytest

from tests.game.forum import new_game
from textkit.errors import TextkitError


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
