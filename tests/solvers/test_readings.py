import pickle

import pytest

from solvers.core.errors import Ambiguous, Reading, RuleError, prefixed, readings_of
from solvers.core.kinds import Text

BOTH = (Reading("One thousand", "1000"), Reading("One", "1"))


class Doubtful(Text):
    def convert(self, value):
        raise Ambiguous("write 1000 or 1", BOTH)


def test_readings_stay_with_an_error_on_its_way_to_the_page():
    with pytest.raises(RuleError, match="write 1000 or 1") as refusal:
        Doubtful("", label="Cost").read("1,000")
    for error in (refusal.value, prefixed("Row 3: ", refusal.value), Ambiguous("which?", BOTH)):
        assert readings_of(pickle.loads(pickle.dumps(error))) == BOTH
    assert readings_of(ValueError("no")) == ()
