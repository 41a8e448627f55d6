"""A design while it is being changed: its history, and entries that were refused."""

from collections import Counter, deque
from dataclasses import dataclass, field, replace
from typing import Any

from solvers.core.errors import labelled
from solvers.core.game import Game
from solvers.core.rules import Rules
from tabletop_odds.charts.chart import Chart
from tabletop_odds.files.design import Design
from tabletop_odds.solved import ROW, Pick, picked_row

MOST_UNDOS = 100
Cells = list[list[str]]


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
class TableDraft:
    """The table of named rows as it has been typed, which may not be valid yet."""

    start: Cells  # what the widget was given; it reports its edits against this
    typed: Cells
    stands_for: Cells  # the rules when the draft was last in step with them
    turn: int
    problem: str = ""


@dataclass(frozen=True)
class PlaytestLog:
    file_name: str
    text: str


@dataclass
class Editor:
    """One visitor's design for one game, and all that its page remembers between redraws."""

    design: Design
    tab: str = ""
    picks: dict[str, Pick] = field(default_factory=dict)
    limits_off: dict[str, int] = field(default_factory=dict)  # by rule: what the limit last was
    table_draft: TableDraft | None = None
    playtest_log: PlaytestLog | None = None
    uploads: Counter[str] = field(
        default_factory=Counter
    )  # by control: the files that it has taken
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
        self._show(design)
        self.problems.pop("link", None)

    def _show(self, design: Design) -> None:
        """The picked row is followed by its name, or if that has gone, by its place."""
        if columns := design.rules.columns():
            old, new = (rules.each(columns[0].name) for rules in (self.rules, design.rules))
            place = picked_row(self.rules, self.picks)
            self.picks[ROW] = old[place] if old[place] in new else new[min(place, len(new) - 1)]
        self.design = design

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
            self._show(self.history.pop())
        self.refused.clear()


def _has(rules: Rules, name: str) -> bool:
    try:
        rules.locate(name)
    except ValueError:
        return False
    return True
