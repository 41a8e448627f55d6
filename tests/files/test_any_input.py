"""Any input gives rules that survive being written, or a ValueError. The readers assert that."""

import json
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


json_values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.integers(0, 6)
    | st.floats()
    | st.sampled_from([*PIECES, "", "d8", "1/2", "none"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=6,
)


@settings(max_examples=10 * settings.default.max_examples)
@given(data=st.data())
def test_well_formed_json_with_any_value_in_any_place(data):
    read, samples = READERS["design"]
    design = json.loads(data.draw(st.sampled_from(samples)))
    part = data.draw(st.sampled_from([design["rules"], design["baseline"], design]))
    part[data.draw(st.sampled_from(sorted(part)))] = data.draw(json_values)
    read(json.dumps(design).encode())


@pytest.mark.parametrize(
    "path", sorted((Path(__file__).parent / "kept").iterdir()), ids=lambda path: path.name[:20]
)
def test_kept_inputs(path):
    READERS[path.name.partition("-")[0]][0](path.read_bytes())
