"""The bars of a distribution of scores, for any game that has one."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from solvers.core.arithmetic import Array
from solvers.throws.distribution import Odds
from tabletop_odds.charts import marks
from tabletop_odds.charts.style import BLUE, GREY, Spec
from tabletop_odds.words.numbers import percent

_MOST_BARS = 150
_MOST_LABELLED = 10
_UNSEEN = 1e-4  # the ends are cut where less than this lies beyond
Chances = Callable[[Odds], Array]


class Part(NamedTuple):
    """Some of the scores, in one colour."""

    name: str
    colour: str
    holds: Callable[[Array], Array]


def by_success(need: int) -> list[Part]:
    return [
        Part("Fails", GREY, lambda scores: scores < need),
        Part("Succeeds", BLUE, lambda scores: scores >= need),
    ]


def seen(odds: Odds, chances: Chances) -> tuple[Array, Array]:
    """All of a short distribution, or a long one without its far ends."""
    kept = np.ones(len(odds.scores), bool)
    if len(kept) > 20:
        kept = (odds.at_least >= _UNSEEN) & (odds.at_most >= _UNSEEN)
    scores, values = odds.scores[kept], chances(odds)[kept]
    return marks.thinned(scores, 4 * _MOST_BARS), marks.thinned(values, 4 * _MOST_BARS)


def score_bars(scores: Array, chances: Array, what: str, parts: Sequence[Part]) -> list[Spec]:
    """`what` has {} for the score. Very many scores are drawn as a line."""
    traces = []
    for name, colour, holds in parts:
        x, y = scores[holds(scores)], chances[holds(scores)]
        if not len(x):
            continue
        hovers = marks.chance_hovers(what, x, y)
        if len(scores) > _MOST_BARS:
            traces.append(marks.line(x, y, colour, hovers, name))
            continue
        fit = np.ptp(scores) < _MOST_LABELLED
        texts = marks.labelled(percent(each, 0, 1) for each in y) if fit else {}
        width = 0.85 * np.diff(scores).min(initial=np.ptp(scores) or 1)
        traces.append(marks.bars(x, y, colour, hovers, name, width=width, **texts))
    return traces
