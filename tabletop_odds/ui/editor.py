"""A design while it is being changed: its history, and entries that were refused."""

import secrets
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from solvers.core.errors import labelled
from solvers.core.game import Game
from solvers.core.rules import Rules
from tabletop_odds.charts.chart import Chart
from tabletop_odds.files.design import Design
from tabletop_odds.files.playtests import PlaytestLog
from tabletop_odds.solved import ROW, Pick, picked_row
from tabletop_odds.ui.table_draft import TableDraft

if TYPE_CHECKING:
    from tabletop_odds.ui.downloads import Download

MOST_UNDOS = 100
_DESCRIBING = "title and notes"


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


@dataclass(frozen=True)
class Step:
    """What Undo goes back to."""

    design: Design
    table_draft: TableDraft | None


@dataclass(frozen=True)
class Burst:
    """Typing in one cell, which is one step however often it is heard from."""

    name: str
    refused: dict[str, Refusal]  # when it began


@dataclass
class Editor:
    """One visitor's design for one game, and all that its page remembers between redraws."""

    design: Design
    tab: str = ""
    picks: dict[str, Pick] = field(default_factory=dict)
    states: set[str] = field(default_factory=set)  # the picks that belong to these rules alone
    _begun: set[str] = field(default_factory=set)  # the picks that wait for a second step
    limits_off: dict[str, int] = field(default_factory=dict)  # by rule: what the limit last was
    table_draft: TableDraft | None = None
    # Takes in the table's latest edits. Streamlit runs a button's callback before a component's,
    # and may cut either short, so every change and every redraw calls this first.
    hear_table: Callable[[], None] = lambda: None
    burst: Burst | None = None  # the last step, if more typing can join it
    playtest_log: PlaytestLog | None = None
    uploads: Counter[str] = field(
        default_factory=Counter
    )  # by control: the files that it has taken
    refused: dict[str, Refusal] = field(default_factory=dict)  # by rule
    problems: dict[str, str] = field(default_factory=dict)  # by where they are shown
    history: deque[Step] = field(default_factory=lambda: deque(maxlen=MOST_UNDOS))
    token: str = field(default_factory=secrets.token_urlsafe)  # names it to its own browser
    heard: int = 0  # the number of the browser's last message
    downloads: dict[str, "Download"] = field(default_factory=dict)  # by label
    tool_chart: ToolChart | None = None  # of the last redraw that ran to its end

    @property
    def game(self) -> Game:
        return self.design.game

    @property
    def rules(self) -> Rules:
        return self.design.rules

    @property
    def table(self) -> TableDraft:
        """The table of named rows, as typed."""
        return (self.table_draft or TableDraft.of(self.rules)).following(self.rules)

    @property
    def untouched(self) -> bool:
        return not self.history and self.design == Design(self.game.rules())

    def tool_charts(self) -> dict[str, Chart]:
        """The one on screen, by name, unless the design or the tab has changed since."""
        last = self.tool_chart
        if last is None or (last.design, last.tab) != (self.design, self.tab):
            return {}
        return {last.name: last.chart}

    def _move_to(self, design: Design, table_draft: TableDraft | None) -> None:
        now, step = Step(self.design, self.table_draft), Step(design, table_draft)
        if step != now:
            self.history.append(now)
        self._show(step)
        self.problems.pop("link", None)

    def _show(self, step: Step) -> None:
        """The picked row is followed by its name, or if that has gone, by its place."""
        design = step.design
        if columns := design.rules.columns():
            old, new = (rules.each(columns[0].name) for rules in (self.rules, design.rules))
            place = picked_row(self.rules, self.picks)
            self.picks[ROW] = old[place] if old[place] in new else new[min(place, len(new) - 1)]
        self.design = design
        self.table_draft = step.table_draft
        self.burst = None

    def open(self, design: Design) -> None:
        self.hear_table()
        self._move_to(design, None)
        self.refused.clear()
        for name in self.states | self._begun:
            self.picks.pop(name, None)

    def begin(self, name: str, value: Pick) -> None:
        """A pick that is half of a change, such as a jump's first square. Undo cancels it."""
        self.picks[name] = value
        self._begun.add(name)

    def adopt(self, rules: Rules) -> None:
        self.open(replace(self.design, rules=rules))

    def amend(self, **parts: Any) -> None:
        """Changes the title, the notes or the baseline."""
        self.hear_table()
        self._move_to(replace(self.design, **parts), self.table_draft)

    def describe(self, title: str, notes: str) -> None:
        """Typing in these is one step, however often it is heard from."""
        if self.burst and self.burst.name == _DESCRIBING:
            self.design = replace(self.design, title=title, notes=notes)
        elif (title, notes) != (self.design.title, self.design.notes):
            self.amend(title=title, notes=notes)
            self.burst = Burst(_DESCRIBING, {})

    def restore_notes(self, notes: str) -> None:
        """They arrive after their design's link, and are no step of their own."""
        self.design = replace(self.design, notes=notes)

    def change(self, name: str, entered: Any) -> None:
        """A refused entry is kept, and takes effect as soon as the other rules allow it."""
        self.hear_table()
        self.refused.pop(name, None)
        self._enter(self.rules, self.table_draft, {name: entered})

    def change_table(self, edit: Callable[[TableDraft], TableDraft], burst: str = "") -> None:
        """Each edit of a burst starts from before the first, so half-typed text leaves no trace."""
        if self.burst and self.burst.name == burst:
            self.refused = dict(self.burst.refused)
            self._show(self.history.pop())
        draft, refused = edit(self.table), dict(self.refused)
        if draft == self.table:
            return
        # An entry that was refused for row 2 must not pass to whatever row is second next.
        columns = [rule.name for rule in self.rules.columns()]
        self.refused = {
            name: each for name, each in refused.items() if name.rpartition("_")[0] not in columns
        }
        self._enter(draft.rules, draft, {})
        self.burst = Burst(burst, refused) if burst else None

    def _enter(self, rules: Rules, table_draft: TableDraft | None, entries: dict[str, Any]) -> None:
        waiting = {name: each.entered for name, each in self.refused.items()}
        self.refused = {}
        for name, value in (entries | waiting).items():
            try:
                rules = rules.replace(**{name: value})
            except ValueError as error:
                draft = table_draft.following(rules) if table_draft else None
                if draft and (together := draft.along_with(name, value)):  # each needs the other
                    table_draft, rules = together, together.rules
                elif name in entries or _has(rules, name):
                    self.refused[name] = Refusal(value, labelled(error))
        if table_draft:
            table_draft = table_draft.following(rules)
            rules = table_draft.rules
        self._move_to(replace(self.design, rules=rules), table_draft)

    @property
    def _is_midway(self) -> bool:
        return bool(self.refused or self._begun & self.picks.keys())

    @property
    def can_undo(self) -> bool:
        return self._is_midway or bool(self.history)

    def undo(self) -> None:
        """Takes back what is refused or half done first, if anything is."""
        self.hear_table()
        if self.history and not self._is_midway:
            self._show(self.history.pop())
        self.refused.clear()
        for name in self._begun:
            self.picks.pop(name, None)


def _has(rules: Rules, name: str) -> bool:
    try:
        rules.locate(name)
    except ValueError:
        return False
    return True
