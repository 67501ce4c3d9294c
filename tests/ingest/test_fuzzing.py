from collections import Counter

import pytest

from tests.ingest.fuzzing import outcome


@pytest.mark.slow
def test_damaged_inputs_end_in_a_result_or_a_refusal():
    outcomes = Counter(map(outcome, range(1200)))
    assert outcomes["read"] > 300
    assert outcomes["damaged"] > 30
