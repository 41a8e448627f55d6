"""The value of one rule that brings a figure nearest to a wish."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic

from solvers.analysis import trials
from solvers.analysis.sweep import Sweep
from solvers.analysis.trials import TOOL_SECONDS, known_figure
from solvers.core.arithmetic import EQUAL_WITHIN
from solvers.core.errors import Refused, TooLarge, shown
from solvers.core.kinds import USUAL_FACES, Count
from solvers.core.numbers import read_number
from solvers.core.progress import Progress, unwatched
from solvers.core.solution import R
from solvers.games import game_of

_FACES = Count(USUAL_FACES, 2, 1000, label="Faces")
_FACES.name = "faces"


@dataclass(frozen=True)
class Found(Generic[R]):
    """What `seek` returns."""

    rules: R
    value: float  # the figure under those rules
    reachable: bool  # false if the wish lies outside all that the rule gave
    neighbours: tuple[tuple[Any, float], ...]  # (rule's value, figure) around and at the best
    skipped: tuple[Any, ...]  # allowed values that were too large to try
    curve: tuple[tuple[Any, float], ...]  # every value tried that gave the figure


def seek(
    rules: R, figure: str, wish: Any, vary: str, *, faces: int = USUAL_FACES, limit: bool = True
) -> Found[R]:
    """The allowed value of `vary` whose `figure` is nearest `wish`; the lowest of equals.

    Every allowed value is tried, since a figure need not be monotone. Chances move in steps of
    one face of a die with `faces` sides.
    """
    return Search(rules, figure, wish, vary, faces, limit).run()


class Search(Generic[R]):
    def __init__(
        self,
        rules: R,
        figure: str,
        wish: Any,
        vary: str,
        faces: int = USUAL_FACES,
        limit: bool = True,
    ) -> None:
        game_of(rules)
        allowed = rules.locate(vary)[0].allowed(_FACES.read(faces))
        self._label = known_figure(figure, trials.variants(rules, vary, allowed[:50])).label
        try:
            number = read_number(wish)
        except ValueError:
            number = None
        if number is None:
            raise ValueError(
                f"The wish must be a number, such as 0.05, 5% or 1/20; got {shown(wish)}."
            )
        self._values = list(allowed)
        if not self._values:
            raise ValueError(f"{vary} has no values to search through.")
        self._rules, self._figure, self._wish, self._vary = rules, figure, float(number), vary
        self._limit = limit

    def _sweep(self, values: Sequence[Any]) -> Sweep:
        return Sweep(self._rules, {self._vary: values}, [self._figure], self._limit)

    def _affordable(self) -> int:
        """How many of the values, from the lowest, fit in the time."""
        count = len(self._values)
        while (
            self._limit
            and count > 1
            and not self._sweep(self._values[:count]).cost().fits(TOOL_SECONDS)
        ):
            count = count * 3 // 4
        return count

    def run(self, progress: Progress = unwatched) -> Found[R]:
        values = self._values[: self._affordable()]
        table = self._sweep(values).run(progress)
        rows = list(
            zip(values, table[self._figure], table.get("gap", [""] * len(values)), strict=True)
        )
        curve = [(value, figure) for value, figure, _ in rows if not math.isnan(figure)]
        large = {value: gap for value, _, gap in rows if gap.startswith("Too large")}
        if not curve:
            if large:
                raise TooLarge(next(iter(large.values())))
            rule = self._rules.label_of(self._vary)
            raise Refused(f"“{self._label}” is undefined for every allowed value of “{rule}”.")
        figures = [figure for _, figure in curve]
        low, high = min(figures), max(figures)
        # Measured from inside the range, so that a far wish cannot round differences away.
        aim = min(max(self._wish, low), high)
        nearest = min(abs(figure - aim) for figure in figures)
        best = next(
            n
            for n, each in enumerate(figures)
            if abs(each - aim) <= nearest + EQUAL_WITHIN * abs(each)
        )
        return Found(
            self._rules.replace(**{self._vary: curve[best][0]}),
            figures[best],
            abs(aim - self._wish) <= EQUAL_WITHIN * max(1, abs(aim)),
            tuple(curve[max(0, best - 1) : best + 2]),
            (*large, *self._values[len(values) :]),
            tuple(curve),
        )
