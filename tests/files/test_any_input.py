"""Any input gives rules that survive being written, or a ValueError. The readers assert that."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scripts.readers import READERS

PIECES = [
    *"{}[],;:\"'=&%+-/.d0 \n\r\t\0",
    "9" * 40,
    "e999",
    "null",
    "NaN",
    "\\ud800",
    "\ufeff",
    "²",
    "٣",
]
edits = st.tuples(
    st.floats(0, 1),
    st.integers(0, 6),
    st.sampled_from(PIECES).map(str.encode) | st.binary(max_size=4),
)


@pytest.mark.parametrize("name", READERS)
@settings(max_examples=5 * settings.default.max_examples)
@given(data=st.data())
def test_damaged_input(name, data):
    read, samples = READERS[name]
    content = data.draw(st.sampled_from(samples))
    for share, cut, piece in data.draw(st.lists(edits, max_size=4)):
        at = int(share * len(content))
        content = content[:at] + piece + content[at + cut :]
    read(content)


@pytest.mark.parametrize(
    "path", sorted((Path(__file__).parent / "found").iterdir()), ids=lambda path: path.name[:20]
)
def test_what_fuzzing_has_found(path):
    READERS[path.name.partition("-")[0]][0](path.read_bytes())
