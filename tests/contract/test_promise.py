"""A program written against a released name, flag, route or JSON key keeps working."""

import ast
from pathlib import Path

import pytest

import textkit
from tests.contract import surface


@pytest.fixture(scope="module")
def current():
    return surface.current()


def is_need(item):
    return item.startswith("needs ")


@pytest.mark.slow
def test_nothing_promised_is_gone(current):
    gone = [
        (name, item)
        for name, items in surface.promised().items()
        for item in items
        if not is_need(item) and item not in current.get(name, ())
    ]
    assert gone == []


@pytest.mark.slow
def test_nothing_more_is_required_of_a_released_call(current):
    def is_in_a_new_key(need, items):
        holder = need.removeprefix("needs ").rpartition(".")[0]
        return holder and not any(item.startswith(f"{holder}.") for item in items)

    more = [
        (name, need)
        for name, items in surface.promised().items()
        for need in filter(is_need, current.get(name, ()))
        if need not in items and not is_in_a_new_key(need, items)
    ]
    assert more == []


def test_type_checkers_see_every_public_name():
    tree = ast.parse(Path(textkit.__file__).read_text(encoding="utf-8"))
    exported = [node.asname for node in ast.walk(tree) if isinstance(node, ast.alias) and node.asname]
    assert sorted(exported) == textkit.__all__
