"""Many games side by side, each walked through the steps with real random dice and cards.

A method is given the games that have come to its step, and gives back those that go on to the next.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from solvers.core.arithmetic import Array
from solvers.dice import rolling
from solvers.formula.tree import Formula
from solvers.own import steps
from solvers.own.positions.following import fill
from solvers.own.positions.places import NO_OPTION, Choosing
from solvers.own.positions.showing import MOST_DICE, rows_read
from solvers.own.positions.slots import Slot
from solvers.own.solved import Solved
from solvers.own.steps import TIME_UP, Ending, Left, Luck, Roll, Step, Steps, Variable
from solvers.own.values import valuer
from solvers.throws.on_faces import read_counts
from solvers.throws.real_dice import throw_faces


class Games:
    def __init__(self, solved: Solved, count: int, random: np.random.Generator) -> None:
        self.rules, self._solved, self._random = solved.rules, solved, random
        self._count, self.seat, self.round = count, 0, 0
        self._rows = {row.name: row for row in self.rules.setup.rows}
        self._values: dict[Slot, Array] = {}
        self.showing = {
            name: np.zeros((len(row.die), count), int) for name, row in self._rows.items()
        }
        self._drawn = {name: np.zeros_like(self.showing[name]) for name in self.rules.setup.decks}
        self._winners, self._rounds = np.full(count, -1), np.zeros(count, np.int64)
        self._stopped: list[list[Array]] = []  # for each loop under way: the games that left it
        self._resting: list[Array] = []  # those whose turn has ended early
        self._valuers: dict[Formula, Callable[..., Any]] = {}

    def played(self) -> Array:
        """[winner or -1, rounds, score, and each counter; game]"""
        rules, games = self.rules, np.arange(self._count)
        while len(games) and self.round != rules.rounds:
            self.round += 1
            self.held(steps.ROUND)[games] = self.round
            for self.seat in range(rules.players):
                games = self._turn(games)
        self.end(games, TIME_UP, 0)
        self.seat, games = 0, np.arange(self._count)
        read = [rules.scored, *map(rules.counter, rules.counters)]
        return np.array([self._winners, self._rounds, *(self.value(n, games, 0) for n in read)])

    def _turn(self, games: Array) -> Array:
        for slot, values in self._values.items():
            if slot.kind == "note":
                values[games] = 0
        self._resting = []
        games = np.concatenate([self.block(self.rules.read.steps, games), *self._resting])
        for showing in self.showing.values():
            showing[:, games] = 0
        return games

    def held(self, variable: Variable) -> Array:
        """A counter or a note, in every game."""
        return self._in_slot(self._solved.flowchart.seats[self.seat].slot_of(variable))

    def _in_slot(self, slot: Slot) -> Array:
        if slot not in self._values:
            start = self.rules.setup.starts[slot.name] if slot.kind == "counter" else 0
            self._values[slot] = np.full(self._count, start, np.int64)
        return self._values[slot]

    def value(self, formula: Formula, games: Array, line: int) -> Array:
        if formula not in self._valuers:
            self._valuers[formula] = valuer(formula, f"Line {line}")
        value = self._valuers[formula](lambda reading: self.read(reading, games, line))
        return np.broadcast_to(value, len(games))

    def read(self, reading: Any, games: Array, line: int) -> Array:
        arguments = [self.value(each, games, line) for each in reading.arguments]
        match reading:
            case Variable():
                return self.held(reading)[games]
            case Roll():
                return rolling.roll(reading.notation, len(games), self._random).astype(np.int64)
            case Luck():
                return (self._random.integers(arguments[1].clip(1)) < arguments[0]).astype(np.int64)
            case Left():
                return self._left(reading.row, games).sum(axis=0)
        names = rows_read(reading, self.rules.dice)
        hands = [(np.arange(len(self.showing[n])), self.showing[n][:, games]) for n in names]
        rows = [self._rows[name] for name in names]
        return read_counts(reading, rows, hands, arguments[0] if arguments else None)

    def _left(self, deck: str, games: Array) -> Array:
        return self._rows[deck].die.weights.astype(int)[:, None] - self._drawn[deck][:, games]

    def block(self, block: Steps, games: Array) -> Array:
        for step in block:
            if len(games):
                games = self.step(step, games)
        return games

    def step(self, step: Step, games: Array) -> Array:
        match step:
            case steps.Set():
                self.held(step.variable)[games] = self.value(step.value, games, step.line)
            case steps.If():
                return self._if(step, games)
            case steps.Loop():
                return self._loop(step, games)
            case steps.RowStep():
                self._row_step(step, games)
            case steps.ChooseNumber():
                self.held(step.variable)[games] = self.chosen(step, games)
            case steps.ChooseOption():
                labels = self.chosen(step, games)
                going = [
                    self.block(n.steps, games[labels == at]) for at, n in enumerate(step.options)
                ]
                return np.concatenate([*going, games[labels == NO_OPTION]])
            case steps.EndGame():
                self.end(games, step.ending(self.seat, self.rules.players), step.line)
                return games[:0]
            case _:
                (self._stopped[-1] if isinstance(step, steps.Stop) else self._resting).append(games)
                return games[:0]
        return games

    def holds(self, test: Formula, games: Array, line: int) -> Array:
        return self.value(test, games, line) != 0

    def _if(self, step: steps.If, games: Array) -> Array:
        going = []
        for line, test, block in step.branches:
            if len(games):
                holds = self.holds(test, games, line) if test else np.ones(len(games), bool)
                going.append(self.block(block, games[holds]))
                games = games[~holds]
        return np.concatenate([*going, games])

    def _loop(self, loop: steps.Loop, games: Array) -> Array:
        self._stopped.append([])
        if loop.times:
            self.held(loop.repeats)[games] = self.value(loop.times, games, loop.line)
        while len(games):
            goes_on = np.ones(len(games), bool)
            if loop.times:
                goes_on = self.held(loop.repeats)[games] > 0
                self.held(loop.repeats)[games] -= 1
            elif loop.test:
                goes_on = self.holds(loop.test, games, loop.line)
            self._stopped[-1].append(games[~goes_on])
            games = self.block(loop.steps, games[goes_on])
        return np.concatenate(self._stopped.pop())

    def _row_step(self, step: steps.RowStep, games: Array) -> None:
        row, showing = self._rows[step.row], self.showing[step.row]
        count = self.value(step.count, games, step.line).clip(0)
        if step.verb != "draw":
            showing[:, games] = 0
        if step.verb == "shuffle":
            self._drawn[step.row][:, games] = 0
        elif step.verb == "throw":
            # A throw that is never read can be of any size, since the solver passes over it.
            throwers = games.repeat(count.clip(max=MOST_DICE))
            np.add.at(showing, (throw_faces(row.faces, len(throwers), self._random), throwers), 1)
        elif step.verb == "draw":
            count = np.minimum(count, self._left(step.row, games).sum(axis=0))
            for card in range(count.max()):
                drawing = games[count > card]
                up_to = self._left(step.row, drawing).cumsum(axis=0)
                faces = (up_to <= self._random.integers(up_to[-1])).sum(axis=0)
                showing[faces, drawing] += 1
                self._drawn[step.row][faces, drawing] += 1

    def end(self, games: Array, ending: Ending, line: int) -> None:
        self._winners[games] = -1 if ending.winner is None else ending.winner
        self._rounds[games] = self.round

    def chosen(self, step: steps.Choice, games: Array) -> Array:
        """The label of the option that the best play takes in each game."""
        solved, graph = self._solved, self._solved.graph
        number, place = next(
            (number, place)
            for number, place in enumerate(solved.flowchart.places)
            if isinstance(place, Choosing) and (place.step, place.seat.number) == (step, self.seat)
        )
        columns = np.zeros((solved.flowchart.width, len(games)), np.int32)
        fill(columns, number, place, {slot: self._seen(slot, games) for slot in place.slots})
        positions = graph.positions.find(columns)
        assert positions.min() >= 0, "the solver found every position that real games can reach"
        return graph.labels[
            (solved.best_play.choices if solved.best_play else graph.options)[positions]
        ]

    def _seen(self, slot: Slot, games: Array) -> Array:
        if slot.kind == "shows":
            return self.read(slot.detail, games, 0)
        if slot.kind not in ("hand", "drawn"):
            return self._in_slot(slot)[games]
        faces = self._solved.flowchart.rows[slot.name].kind.class_of == slot.detail
        counts = self.showing if slot.kind == "hand" else self._drawn
        return counts[slot.name][np.ix_(faces, games)].sum(axis=0)
