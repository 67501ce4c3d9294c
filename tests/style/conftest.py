import pytest

from tests.style.texts import KNOWN, POST
from textkit import Lineup


@pytest.fixture(scope="session")
def lineup():
    return Lineup(KNOWN)


@pytest.fixture(scope="session")
def plain(lineup):
    return lineup.attribute(POST)
