import pytest

from tests.reuse.texts import CLOCK_SOURCE, FERRY_SOURCE
from textkit import Library


@pytest.fixture
def empty(tmp_path):
    with Library(tmp_path / "文库") as library:
        yield library


@pytest.fixture
def library(empty):
    empty.add([FERRY_SOURCE, CLOCK_SOURCE])
    return empty
