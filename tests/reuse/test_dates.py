import pytest

from textkit import TextkitError
from textkit.reuse.dates import stamp


@pytest.mark.parametrize(("when", "code"), [("明天", "bad_time"), (b"2008", "bad_type"), (2008, "bad_type")])
def test_a_date_that_is_none_is_refused(when, code):
    with pytest.raises(TextkitError) as refused:
        stamp(when)
    assert refused.value.code == code
