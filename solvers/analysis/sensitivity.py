"""What one step up or down on each numeric rule does to a figure."""

from dataclasses import dataclass
from typing import Any

from solvers.analysis.trials import TOOL_SECONDS, trial, trial_cost, variable_rules
from solvers.core.arithmetic import difference
from solvers.core.cost import Cost
from solvers.core.kinds import USUAL_FACES, Numeric
from solvers.core.progress import Progress, unwatched
from solvers.core.rules import Rules


@dataclass(frozen=True)
class Effect:
    """Pairs are (down, up). A change is None where the step is not allowed or has no figure."""

    rule: str
    values: tuple[Any, ...]
    changes: tuple[float | None, ...]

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
        """Largest effect first; empty if the figure has no value now."""

        def figure(**changes: Any) -> float | None:
            return trial(self._rules, changes, [self._figure], True).figures.get(self._figure)

        self.require()
        if (now := figure()) is None:
            return []
        effects = []
        for done, (name, values) in enumerate(self._steps.items()):
            progress(done / len(self._steps))
            stepped = (figure(**{name: value}) for value in values)
            changes = tuple(None if each is None else difference(now, each) for each in stepped)
            effects.append(Effect(name, values, changes))
        return sorted(effects, key=lambda effect: -effect.size)
