"""One visitor's work on one game: the design, its history, and entries that were refused."""

from collections import deque
from dataclasses import dataclass, field, replace
from typing import Any

from solvers.core.errors import labelled
from solvers.core.game import Game
from solvers.core.rules import Rules
from tabletop_odds.charts.chart import Chart
from tabletop_odds.files.design import Design

MOST_UNDOS = 100


@dataclass(frozen=True)
class Refusal:
    entered: Any
    reason: str


@dataclass(frozen=True)
class ToolChart:
    """A chart that the design alone does not give, such as a sweep, and where it was drawn."""

    name: str
    chart: Chart
    design: Design
    tab: str


@dataclass
class Editor:
    design: Design
    tab: str = ""
    picks: dict[str, Any] = field(default_factory=dict)  # what is on show; no part of the design
    refused: dict[str, Refusal] = field(default_factory=dict)  # by rule
    problems: dict[str, str] = field(default_factory=dict)  # by where they are shown
    history: deque[Design] = field(default_factory=lambda: deque(maxlen=MOST_UNDOS))
    link: dict[str, list[str]] | None = None  # as last written to the address bar
    tool_chart: ToolChart | None = None  # of the last redraw that ran to its end

    @property
    def game(self) -> Game:
        return self.design.game

    @property
    def rules(self) -> Rules:
        return self.design.rules

    def tool_charts(self) -> dict[str, Chart]:
        """The one on screen, by name, unless the design or the tab has changed since."""
        last = self.tool_chart
        if last is None or (last.design, last.tab) != (self.design, self.tab):
            return {}
        return {last.name: last.chart}

    def _move_to(self, design: Design) -> None:
        if design != self.design:
            self.history.append(self.design)
        self.design = design
        self.problems.pop("link", None)

    def open(self, design: Design) -> None:
        self._move_to(design)
        self.refused.clear()

    def adopt(self, rules: Rules) -> None:
        self.open(replace(self.design, rules=rules))

    def amend(self, **parts: Any) -> None:
        """Changes the title, the notes or the baseline."""
        try:
            self._move_to(replace(self.design, **parts))
            self.problems.pop("design", None)
        except ValueError as error:
            self.problems["design"] = str(error)

    def change(self, name: str, entered: Any) -> None:
        """A refused entry is kept, and takes effect as soon as the other rules allow it."""
        waiting = {other: each.entered for other, each in self.refused.items() if other != name}
        rules, self.refused = self.rules, {}
        for each, value in {name: entered, **waiting}.items():
            try:
                rules = rules.replace(**{each: value})
            except ValueError as error:
                if each == name or _has(rules, each):
                    self.refused[each] = Refusal(value, labelled(error))
        self._move_to(replace(self.design, rules=rules))

    def undo(self) -> None:
        """Takes back a refused entry first, if there is one."""
        if self.history and not self.refused:
            self.design = self.history.pop()
        self.refused.clear()


def _has(rules: Rules, name: str) -> bool:
    try:
        rules.locate(name)
    except ValueError:
        return False
    return True
