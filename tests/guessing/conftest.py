import pytest

from textkit.demo.data import load_demo
from textkit.guessing.guess import UnsignedPost, guess


@pytest.fixture(scope="session")
def demo():
    return load_demo()


@pytest.fixture(scope="session")
def night(demo):
    """The guesses at the demo's six posts."""
    return guess([UnsignedPost(post.text) for post in demo.posts], demo.known)
