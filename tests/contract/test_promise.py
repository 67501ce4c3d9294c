"""A program written against a released name, flag, route or JSON key keeps working."""

import ast
from pathlib import Path

import pytest

import textkit
from tests.contract import surface


@pytest.fixture(scope="module")
def current():
    return surface.current()


def beyond(these, those):
    extra = {name: sorted(set(items) - set(those.get(name, ()))) for name, items in these.items()}
    return {name: items for name, items in extra.items() if items}


def test_nothing_promised_is_gone(current):
    assert beyond(surface.promised(), current) == {}


def test_whatever_is_new_was_meant(current):
    assert beyond(current, surface.promised()) == {}, "if so, run python -m tests.contract.surface"


def test_type_checkers_see_every_public_name():
    tree = ast.parse(Path(textkit.__file__).read_text(encoding="utf-8"))
    exported = [node.asname for node in ast.walk(tree) if isinstance(node, ast.alias) and node.asname]
    assert sorted(exported) == textkit.__all__
