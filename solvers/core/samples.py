"""What a simulator hands back for a figure: one observation a game, and how to sum them up."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from solvers.core.arithmetic import Array


@dataclass(frozen=True)
class Sample:
    """
    chance    the share of true values
    mean      the mean of the values
    quantile  the least value that at least `level` of them do not exceed
    gap       the largest share of true values in a row, less the smallest
    fixed     one value that the rules give outright
    """

    kind: Literal["chance", "mean", "quantile", "gap", "fixed"]
    values: Array
    counted: Array | None = None  # the games that count, where the figure is conditional
    level: float = 0.5


UNDEFINED = Sample("mean", np.zeros(0))


def squared_spread(values: Array) -> Array:
    """Values whose mean is the variance of `values`."""
    return (values - values.mean()) ** 2
