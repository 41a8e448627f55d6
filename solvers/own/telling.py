"""One game, told line by line, so that a designer can see that the text means what they meant."""

from __future__ import annotations

from typing import Any

import numpy as np

from solvers.core.arithmetic import Array
from solvers.core.columns import pd
from solvers.formula.tree import Formula
from solvers.own import steps
from solvers.own.games import Games
from solvers.own.positions.places import NO_OPTION
from solvers.own.solved import Solved
from solvers.own.steps import Ending, Luck, Roll, Step, Variable

_MOST_TOLD = 1000  # rows; a longer game keeps its beginning and its end


class ToldGame(Games):
    def __init__(self, solved: Solved, random: np.random.Generator) -> None:
        super().__init__(solved, 1, random)
        self._rows_told: list[list[Any]] = []
        self._rolled: list[str] = []  # since the last thing that was told

    def told(self) -> pd.DataFrame:
        rows, half = self._rows_told, _MOST_TOLD // 2
        if len(rows) > _MOST_TOLD:
            gap = [*rows[half][:2], "", "", f"… {len(rows) - _MOST_TOLD:,} more lines …"]
            rows = [*rows[:half], gap, *rows[-half:]]
        table = pd.DataFrame(rows, columns=["Round", "Player", "Line", "Step", "What happens"])
        return table if self.rules.players > 1 else table.drop(columns="Player")

    def _tell(self, line: int, words: str) -> None:
        """What happens on one line, one step after another, is one row."""
        words, self._rolled = ", so ".join(filter(None, [", ".join(self._rolled), words])), []
        where = [self.round, self.seat + 1, str(line or "")]
        text = self.rules.turn.split("\n")[line - 1].strip() if line else ""
        if self._rows_told and self._rows_told[-1][:3] == where:
            self._rows_told[-1][-1] += f"; {words}"
        else:
            self._rows_told.append([*where, text, words])

    def read(self, reading: Any, games: Array, line: int) -> Array:
        value = super().read(reading, games, line)
        if isinstance(reading, Roll):
            self._rolled.append(f"{reading.notation} rolls {value[0]}")
        elif isinstance(reading, Luck):
            self._rolled.append("the chance comes up" if value[0] else "the chance fails")
        return value

    def holds(self, test: Formula, games: Array, line: int) -> Array:
        holds = super().holds(test, games, line)
        self._tell(line, "yes" if holds[0] else "no")
        return holds

    def step(self, step: Step, games: Array) -> Array:
        if isinstance(step, steps.Stop | steps.EndTurn):
            self._tell(
                step.line, "the loop stops" if isinstance(step, steps.Stop) else "the turn ends"
            )
        going = super().step(step, games)
        if isinstance(step, steps.Set):
            self._tell(step.line, f"{_named(step.variable)} is {self.held(step.variable)[0]}")
        elif isinstance(step, steps.RowStep):
            die = self._rows[step.row].die
            faces = np.arange(len(die)).repeat(self.showing[step.row][:, 0])
            shown = ", ".join(map(die.written, faces[::-1])) or "nothing"
            doing = "is whole again" if step.verb == "shuffle" else f"shows {shown}"
            self._tell(step.line, f"{step.row} {doing}")
        return going

    def chosen(self, step: steps.Choice, games: Array) -> Array:
        labels = super().chosen(step, games)
        who = "the other chooses" if step.by_other else "chooses"
        if isinstance(step, steps.ChooseNumber):
            self._tell(step.line, f"{who} {_named(step.variable)} {labels[0]}")
        elif isinstance(step, steps.ChooseOption):
            is_none = labels[0] == NO_OPTION
            self._tell(
                step.line,
                "no option is allowed" if is_none else f"{who} {step.options[labels[0]].name}",
            )
        return labels

    def end(self, games: Array, ending: Ending, line: int) -> None:
        super().end(games, ending, line)
        if len(games):
            who = "nobody" if ending.winner is None else f"player {ending.winner + 1}"
            named = f" ({ending.name})" if ending.name else ""
            self._tell(line, f"the game is over{named}: {who} wins")


def _named(variable: Variable) -> str:
    return f"other.{variable.name}" if variable.is_others else variable.name
