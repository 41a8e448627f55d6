"""What one step up or down on each numeric rule does to a figure."""

from dataclasses import dataclass
from typing import Any

from solvers.analysis.trials import TOOL_SECONDS, Trial, trial, trial_cost, variable_rules
from solvers.core.arithmetic import difference
from solvers.core.cost import Cost
from solvers.core.errors import TooLarge
from solvers.core.kinds import USUAL_FACES, Numeric
from solvers.core.progress import Progress, unwatched
from solvers.core.rules import Rules


@dataclass(frozen=True)
class Effect:
    """Pairs are (down, up). A change is None where the step is not allowed or has no figure."""

    rule: str
    values: tuple[Any, ...]
    changes: tuple[float | None, ...]
    too_large: bool  # a step is allowed, but could not be worked out

    @property
    def size(self) -> float:
        return max((abs(change) for change in self.changes if change is not None), default=0)


class Sensitivity:
    def __init__(self, rules: Rules, figure: str, faces: int = USUAL_FACES) -> None:
        self._rules, self._figure, self._steps = rules, figure, {}
        names = variable_rules(rules)
        for name in names:
            rule, value = rules.locate(name)[0], rules.value_of(name)
            if isinstance(rule, Numeric) and value is not None and f"{name}_1" not in names:
                self._steps[name] = (value - rule.step(faces), value + rule.step(faces))

    def require(self) -> None:
        cost = trial_cost(self._rules, {}, [self._figure]).repeated(2 * len(self._steps) + 1)
        advice = "Make the game smaller."
        Cost(cost.operations, 0, advice).require("stepping every rule", seconds=TOOL_SECONDS)

    def run(self, progress: Progress = unwatched) -> list[Effect]:
        """Largest effect first; empty if the figure is undefined now."""

        def stepped(**changes: Any) -> Trial:
            return trial(self._rules, changes, [self._figure], True)

        self.require()
        present = stepped()
        if present.gap:
            raise TooLarge(present.gap)
        if (now := present.figures[self._figure]) is None:
            return []
        effects = []
        for done, (name, values) in enumerate(self._steps.items()):
            progress(done / len(self._steps))
            steps = [stepped(**{name: value}) for value in values]
            figures = (step.figures.get(self._figure) for step in steps)
            changes = tuple(None if each is None else difference(now, each) for each in figures)
            too_large = any(step.gap.startswith("Too large") for step in steps)
            effects.append(Effect(name, values, changes, too_large))
        return sorted(effects, key=lambda effect: -effect.size)
