"""Timing every score's chance beside icepool, once both have given the same answer."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from benchmarks import peer
from benchmarks.measure import Line, ratio, seconds
from benchmarks.pool_peer import Chances


def beside_icepool(
    what: str, chances: Callable[[bool], Mapping[int, Any]], problem: Callable[[], Chances]
) -> tuple[Line, Line]:
    """A line for floats, and one for fractions. `chances` is told whether to be exact."""
    answer, theirs = peer.timed(problem)
    floats = chances(False)
    is_near = all(abs(floats[score] / chance - 1) < 1e-12 for score, chance in answer.items())
    if chances(True) != answer or floats.keys() != answer.keys() or not is_near:
        raise AssertionError(f"{what}: the answer differs from icepool's")
    in_floats, in_fractions = (seconds(partial(chances, exact), 15) for exact in (False, True))
    return (
        ratio(f"{what}: icepool ÷ floats", theirs, in_floats, at_least=1),
        ratio(f"{what}: icepool ÷ fractions", theirs, in_fractions),
    )
