"""For tests that need more than Python: a browser, PHP, an optional extra."""

import os

import pytest


def require(condition, reason):
    """Skip where it is missing, except in CI, which sets FENGYUN_REQUIRE_ALL and never skips."""
    if condition:
        return
    if os.environ.get("FENGYUN_REQUIRE_ALL"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason, allow_module_level=True)
