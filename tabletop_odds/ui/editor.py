"""A design while it is being changed."""

import secrets
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from solvers.core.game import Game
from solvers.core.rules import Rules
from tabletop_odds.charts.chart import Chart
from tabletop_odds.files.design import Design
from tabletop_odds.files.playtests import PlaytestLog
from tabletop_odds.solved import Pick, faces_of, picked_row, row_pick
from tabletop_odds.ui.draft import Draft, Refusal
from tabletop_odds.ui.history import History
from tabletop_odds.ui.table_draft import TableDraft, as_meant

_DESCRIBING = "title and notes"


@dataclass(frozen=True)
class ToolChart:
    """A chart that the design alone does not give, such as a sweep, and where it was drawn."""

    name: str
    chart: Chart
    design: Design
    tab: str


class Editor:
    """One visitor's design for one game, and what its page remembers between redraws."""

    def __init__(
        self,
        design: Design,
        picks: Mapping[str, Pick] | None = None,
        cut: Mapping[str, Any] | None = None,
    ) -> None:
        self.draft = Draft(design, cut=cut or {}, opening=secrets.token_hex())
        self.history = History()
        self.tab = ""
        self.picks = dict(picks or {})
        self.states: set[str] = set()  # the picks that belong to these rules alone
        self._begun: set[str] = set()  # the picks that wait for a second step
        self.limits_off: dict[str, int] = {}  # by rule: what the limit last was
        self.link_problem = ""
        self.trimmed: list[str] = []  # the variants that lost a change when its row last went
        self.playtest_log: PlaytestLog | None = None
        self.tool_chart: ToolChart | None = None  # of the last redraw that ran to its end

    @property
    def design(self) -> Design:
        return self.draft.design

    @property
    def game(self) -> Game:
        return self.design.game

    @property
    def rules(self) -> Rules:
        return self.design.rules

    @property
    def first_rule(self) -> str:
        """The one that the tools and a phone's dock open on."""
        return self.rules.worth_moving() or self.game.focus[1]

    @property
    def refused(self) -> Mapping[str, Refusal]:
        return self.draft.refused

    @property
    def drafts(self) -> list[Draft]:
        """The present one, then those that Undo would go back to."""
        return [self.draft, *reversed(self.history)]

    @property
    def untouched(self) -> bool:
        return not self.history and self.design == Design(self.game.rules())

    @property
    def can_undo(self) -> bool:
        return self._is_midway() or bool(self.history)

    def tool_charts(self) -> dict[str, Chart]:
        """The tool's chart on screen, by name, unless the design or the tab has changed since."""
        last = self.tool_chart
        if last is None or (last.design, last.tab) != (self.design, self.tab):
            return {}
        return {last.name: last.chart}

    def open(self, design: Design, opening: str = "") -> None:
        self._move_to(Draft(design, opening=opening or secrets.token_hex()))
        self._forget(self.states | self._begun)

    def adopt(self, rules: Rules) -> None:
        """Gives the same design other rules."""
        self.revise(replace(self.design, rules=rules))

    def adopt_rows(self, rules: Rules, table: str) -> None:
        """As `adopt`, but a variant's change of a row follows the row's name, or goes with it."""
        old, new = self.rules.each(table), rules.each(table)
        places = {place: new.index(name) for place, name in enumerate(old) if name in new}
        before = self.design
        self.revise(replace(before, rules=rules, **self.draft.variants_after(table, places)))
        self.trimmed = _with_fewer_changes(before, self.design)

    def revise(self, design: Design) -> None:
        """Gives the same design other rules and variants."""
        self.open(design, self.draft.opening)

    def start_over(self, start: Rules | Design) -> None:
        """Opens a new design with the same baseline, so that no kept one is overwritten."""
        design = start if isinstance(start, Design) else Design(start)
        self.open(replace(design, baseline=self.design.baseline, pin=self.design.pin))

    def begin(self, name: str, value: Pick) -> None:
        """Keeps the first half of a change, such as a jump's first square. Undo cancels it."""
        self.picks[name] = value
        self._begun.add(name)

    def change(self, name: str, entered: Any) -> None:
        with suppress(ValueError):  # its row may have gone, which the draft will say
            entered = as_meant(self.rules.locate(name)[0], entered, faces_of(self.picks))
        self._move_to(self.draft.with_entry(name, entered))

    def change_together(self, entries: Mapping[str, Any]) -> None:
        """Several rules or entries, as one step of Undo."""
        draft = self.draft
        for name, entered in entries.items():
            draft = draft.with_entry(name, entered)
        self._move_to(draft)

    def type_in(self, name: str, text: str, burst: str) -> None:
        """A burst is one step of Undo, and a refused text leaves its last valid one in effect."""
        draft = self.draft.with_entry(name, text)
        if self.history.is_in(burst):
            self._show(draft)
        else:
            self._move_to(draft, burst)

    def change_count(self, name: str, count: int) -> None:
        self._move_to(self.draft.with_count(name, count))

    def change_table(
        self, name: str, edit: Callable[[TableDraft], TableDraft], burst: str = ""
    ) -> None:
        self._rewind(burst)
        design, before = self.design, self.draft.table(name)
        if (after := edit(before)) != before:
            self._move_to(self.draft.with_table(after), burst)
            self.trimmed = _with_fewer_changes(design, self.design)

    def change_draft(self, edit: Callable[[Draft], Draft], burst: str = "") -> None:
        self._rewind(burst)
        self._move_to(edit(self.draft), burst)

    def amend(self, **parts: Any) -> None:
        """Changes the title, the notes or the baseline."""
        self._move_to(self.draft.amended(**parts))

    def describe(self, title: str, notes: str) -> None:
        self._rewind(_DESCRIBING)
        self._move_to(self.draft.amended(title=title, notes=notes), _DESCRIBING)

    def restore_notes(self, notes: str) -> None:
        """Notes arrive after their design's link, and are no step of Undo."""
        self.draft = self.draft.amended(notes=notes)

    def undo(self) -> None:
        """Takes back what is refused or half done first, if anything is."""
        if self.history and not self._is_midway():
            self._show(self.history.back())
        self.draft = self.draft.without_refused()
        self._forget(self._begun)

    def _is_midway(self) -> bool:
        return bool(self.refused or self._begun & self.picks.keys())

    def _forget(self, picks: Iterable[str]) -> None:
        for name in picks:
            self.picks.pop(name, None)

    def _rewind(self, burst: str) -> None:
        """Each edit of a burst starts from before the first, so half-typed text leaves no trace."""
        if self.history.is_in(burst):
            self._show(self.history.back())

    def _move_to(self, draft: Draft, burst: str = "") -> None:
        self.history.record(self.draft, draft, burst)
        self._show(draft if draft == self.draft else replace(draft, tab=self.tab))
        self.link_problem = ""

    def _show(self, draft: Draft) -> None:
        """A table's picked row is followed by its name, or if that has gone, by its place."""
        for name, table in draft.rules.row_tables.items():
            old, new = self.rules.each(name), draft.rules.each(name)
            if table.is_named and old and new:
                place = picked_row(self.rules, self.picks, name)
                kept = old[place] if old[place] in new else new[min(place, len(new) - 1)]
                asked = draft.rules.rows_asked_for(name)
                if asked and kept not in asked and asked != self.rules.rows_asked_for(name):
                    kept = asked[0]  # the question has changed, and is not about that row
                self.picks[row_pick(name)] = kept
        self.draft, self.trimmed = draft, []


def _with_fewer_changes(before: Design, after: Design) -> list[str]:
    old, new = ((*each.variants, *each.against) for each in (before, after))
    pairs = zip(old, new, strict=True)
    return [now.name for was, now in pairs if len(now.changes) < len(was.changes)]
