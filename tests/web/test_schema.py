"""schemathesis sends what the schema allows and what it forbids: no 500, and answers as the schema says."""

import os
from importlib.util import find_spec

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.requirements import require
from tests.web.clients import REFEREE, bearer, result
from textkit.web.http.openapi import openapi

require(find_spec("schemathesis"), "schemathesis is not installed: pip install '.[test-all]'")

import schemathesis  # noqa: E402
from schemathesis.checks import not_a_server_error  # noqa: E402
from schemathesis.specs.openapi import checks  # noqa: E402

pytestmark = pytest.mark.slow
EXAMPLES = int(os.environ.get("FENGYUN_FUZZ_EXAMPLES", "4"))
CHECKS = [not_a_server_error, checks.status_code_conformance, checks.response_schema_conformance]
SCHEMA = schemathesis.openapi.from_dict(openapi())
OPERATIONS = {found.ok().label: found.ok() for found in SCHEMA.get_all_operations()}


@pytest.fixture(scope="module")
def game(referee, demo):
    result(referee.post("/v1/library/add", json={"sources": [{"text": demo.archive[0].text}]}))
    return result(referee.post("/page/games/demo", json={}))["id"]


@pytest.fixture(scope="module")
def sound_bodies(demo):
    """Random text is mostly turned away at the door, so each route also gets these with random options."""
    post, thread = {"text": demo.posts[4].text}, {"text": demo.check_in_thread}
    sources = [{"text": old.text} for old in demo.archive]
    bodies = {
        "count": post,
        "check": {"text": demo.posts[5].text, "against": sources, "rules": "poetry"},
        "compare": post | {"sources": sources},
        "metre": {"text": demo.posts[5].text},
        "lookup": {"text": "看"},
        "who": post | {"threads": [demo.check_in_thread], "round": 1},
        "same-hand": {"first": demo.posts[0].text, "second": demo.posts[1].text},
        "votes": {"text": demo.vote_thread, "alive": demo.roster},
        "library/add": {"sources": sources},
        "games/{game}/votes": {"text": demo.vote_thread},
        "games/{game}/roster": {"text": "冷杉\n新来的"},
        "games/{game}/check-in": thread,
        "games/{game}/import": thread,
        "games/{game}/submit": post,
        "games/{game}/overrule": {"number": 1, "status": "pass", "reason": "看过了"},
        "games/{game}/out": {"aliases": ["冷杉"], "cause": "voted"},
        "games/{game}/revive": {"aliases": ["冷杉"]},
    }
    labelled = {f"POST /v1/{path}": body for path, body in bodies.items()}
    assert labelled.keys() <= OPERATIONS.keys()
    return labelled


@pytest.mark.parametrize("label", OPERATIONS)
def test_no_server_error(url, game, sound_bodies, label):
    operation = OPERATIONS[label]
    sound = sound_bodies.get(label)

    def call(case):
        if "{game}" in label:
            case.path_parameters = {"game": game}
        return case.call_and_validate(base_url=url, headers=bearer(REFEREE), checks=CHECKS, timeout=120)

    @settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck))
    @given(st.one_of([operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode]))
    def fuzz(case):
        call(case)
        if sound and isinstance(case.body, dict):
            for key, value in case.body.items():
                call(operation.Case(body=sound | {key: value}))

    if sound:
        assert call(operation.Case(body=sound)).status_code == 200
    fuzz()
