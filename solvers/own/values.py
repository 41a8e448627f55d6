"""A turn's formula worked out in play, where a divisor can turn out to be 0 and numbers can grow.

Only what is used can be at fault: `if(n > 0, gold / n, 0)` is safe.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from solvers.core.arithmetic import Array
from solvers.core.errors import Refused
from solvers.formula.checks import LARGEST, divisors_in, largest_step
from solvers.formula.functions import FUNCTIONS, apply
from solvers.formula.tree import Formula, Number, is_fixed, parts_of
from solvers.formula.values import folded, value_of
from solvers.own.steps import LARGEST_VALUE

_BAD_DIVISOR, _TOO_LARGE = 1, 2
Read = Callable[[Any], Array]  # gives a reading's value in each game


class _Checked(NamedTuple):
    value: Any
    fault: Any  # 0 where there is none


def valuer(formula: Formula, where: str) -> Callable[[Read], Any]:
    """What works the formula out. It raises Refused, which begins with `where`: "Line 3"."""
    divides = any(not is_fixed(n) for part in parts_of(formula) for _, n in divisors_in(part))
    if not divides and largest_step(formula, LARGEST_VALUE) <= LARGEST:
        return lambda read: value_of(formula, read)

    def checked(read: Read) -> Any:
        value, fault = folded(
            formula, lambda n: _Checked(n.value if isinstance(n, Number) else read(n), 0), _apply
        )
        if np.any(fault == _BAD_DIVISOR):
            raise Refused(f"{where} can divide by 0 or less. Test for that first, with an if.")
        if np.any(fault):
            raise Refused(f"{where} can reach a number beyond ±{LARGEST:,}. Cap it, with min.")
        return value

    return checked


def require_in_range(values: Array, name: str, where: str) -> None:
    if np.abs(values).max(initial=0) > LARGEST_VALUE:
        raise Refused(
            f"{where} can take {name} beyond ±{LARGEST_VALUE:,}, which is the limit. "
            f"Cap it, as in {name} = min({name}, 100)."
        )


def _apply(name: str, *operands: _Checked) -> _Checked:
    values, faults = (list(each) for each in zip(*operands, strict=True))
    if name in ("if", "pick"):
        faults = [faults[0], apply(name, values[0], *faults[1:])]
    elif name in ("and", "or"):
        faults[1] = faults[1] * ((values[0] != 0) == (name == "and"))
    elif name == "*":
        faults.append(_TOO_LARGE * (np.abs(np.multiply(*values, dtype=float)) > LARGEST))
    elif divisor := FUNCTIONS[name].divisor:
        is_allowed = divisor.holds(np.asarray(values[1]))
        values[1] = np.where(is_allowed, values[1], 1)
        faults.append(_BAD_DIVISOR * ~is_allowed)
    return _Checked(apply(name, *values), apply("max", *faults))
