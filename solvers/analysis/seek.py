"""The value of one rule that brings a figure nearest to a wish."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from solvers.analysis import trials
from solvers.analysis.obstacle import Obstacle, find_obstacle
from solvers.analysis.sweep import Sweep, listed_values
from solvers.analysis.trials import TOOL_SECONDS, known_figure
from solvers.analysis.wishes import Wish, read_wish
from solvers.core.arithmetic import EQUAL_WITHIN
from solvers.core.errors import Refused, TooLarge
from solvers.core.kinds import USUAL_FACES, Count
from solvers.core.progress import Progress, unwatched
from solvers.core.solution import R
from solvers.games import game_of

_SAMPLES = 12
_SHARE_OF_TIME = 0.9  # the rest is for finding what is in the way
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
    wish: Wish
    obstacle: Obstacle | None  # what keeps the wish out of reach, if that is known


def seek(
    rules: R,
    figure: str,
    wish: Any,
    vary: str,
    *,
    faces: int = USUAL_FACES,
    limit: bool = True,
    among: Iterable[Any] | None = None,
) -> Found[R]:
    """The allowed value of `vary` whose `figure` is nearest `wish`; the lowest of equals.

    A wish such as "at least 80%" or "at most 12" takes the nearest on that side. Every allowed
    value is tried, or all `among` those given, since a figure need not be monotone. Chances move in
    steps of one face of a die with `faces` sides.
    """
    return Search(rules, figure, wish, vary, faces, limit, among).run()


class Search(Generic[R]):
    def __init__(
        self,
        rules: R,
        figure: str,
        wish: Any,
        vary: str,
        faces: int = USUAL_FACES,
        limit: bool = True,
        among: Iterable[Any] | None = None,
    ) -> None:
        game_of(rules)
        rule = rules.locate(vary)[0]
        self._values = rules.searched(vary, _FACES.read(faces))
        if among is not None:
            self._values = [*dict.fromkeys(map(rule.read, listed_values(vary, among)))]
        self._label = known_figure(figure, trials.variants(rules, vary, self._values[:50])).label
        self._wish = read_wish(wish)
        if not self._values:
            raise ValueError(f"{vary} has no values to search through.")
        self._rules, self._figure, self._vary, self._limit = rules, figure, vary, limit

    def _require_some(self) -> None:
        """Refuses at once where values from all over the range are too large."""
        spread = self._values[:: len(self._values) // _SAMPLES + 1]
        refusals = [
            trials.refusal(self._rules, {self._vary: value}, self._figure)
            for value in (*spread, self._values[-1])
        ]
        if all(refusals):
            raise TooLarge(refusals[0])

    def _sweep(self) -> Sweep:
        return Sweep(self._rules, {self._vary: self._values}, [self._figure], self._limit)

    def run(self, progress: Progress = unwatched) -> Found[R]:
        if self._limit:
            self._require_some()
        values, wish = self._values, self._wish
        table = self._sweep().table(progress, TOOL_SECONDS * _SHARE_OF_TIME)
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
        best = _nearest(figures, wish)
        rules, value = self._rules.replace(**{self._vary: curve[best][0]}), figures[best]
        reachable, obstacle = wish.is_within(min(figures), max(figures)), None
        if not reachable and not large:
            obstacle = find_obstacle(rules, self._figure, value, wish, self._vary, values)
        neighbours = tuple(curve[max(0, best - 1) : best + 2])
        return Found(rules, value, reachable, neighbours, (*large,), (*curve,), wish, obstacle)


def _nearest(figures: Sequence[float], wish: Wish) -> int:
    """The first place of the nearest figure; within the wish's bound, if any is."""
    allowed = {n: each for n, each in enumerate(figures) if wish.allows(each)}
    allowed = allowed or dict(enumerate(figures))
    # Measured from inside the range, so that a far wish cannot round differences away.
    aim = min(max(wish.value, min(allowed.values())), max(allowed.values()))
    least = min(abs(each - aim) for each in allowed.values())
    return next(n for n, x in allowed.items() if abs(x - aim) <= least + EQUAL_WITHIN * abs(x))
