"""The positions in which a player has a real choice, and how the options compare there."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from solvers.core.arithmetic import Array
from solvers.core.columns import Columns
from solvers.core.cost import CALL
from solvers.core.work import Work
from solvers.own.positions.places import Choosing
from solvers.own.positions.wording import position_words
from solvers.own.solved import Solved
from solvers.own.steps import ChooseOption
from solvers.process.links import counts_of, price, stretches

_BYTES_A_ROW = 500  # of the table
_LINKS_AT_ONCE = 200_000  # all at once would take more memory than the solving did


@dataclass(frozen=True)
class Decisions:
    """Those of one `choose`, in one player's turn. Each has two options or more."""

    solved: Solved
    place: Choosing
    positions: Array
    starts: Array  # where each position's options begin in the next three, and then their end
    options: Array  # in the game's graph
    labels: Array  # an option's place in the text, or the number chosen
    shortfalls: Array  # how much worse each is than the best, in the aim's own unit

    @cached_property
    def best(self) -> Array:
        """For each position, the place of its best option among all these options."""
        return self.solved.best_options[self.options].nonzero()[0]

    @cached_property
    def leads(self) -> Array:
        """How much better the best option is than the next."""
        others = self.shortfalls.copy()
        others[self.best] = others.max()
        return np.minimum.reduceat(others, self.starts[:-1])

    @cached_property
    def losses(self) -> Array:
        """The `shortfalls` as floats. For two players they are in the chooser's chance to win,
        with no winner as half a win."""
        return np.asarray(self.shortfalls / self.solved.rules.players, float)

    @cached_property
    def matters(self) -> Array:
        """For each position, whether some option is worse than another."""
        return np.logical_or.reduceat(self.shortfalls > 0, self.starts[:-1])

    @cached_property
    def visits(self) -> Array:
        """How often a game meets each position under the best play, on average."""
        return np.asarray(self.under_best_play(self.solved.best.course.visits), float)

    @property
    def counts(self) -> Array:
        return counts_of(self.starts)

    def name_of(self, label: int) -> str:
        step = self.place.step
        return step.options[label].name if isinstance(step, ChooseOption) else str(label)

    def under_best_play(self, by_met: Array) -> Array:
        """For each position, from an entry for each that the best play meets; else 0."""
        met = self.solved.best.course.positions
        places = met.searchsorted(self.positions).clip(max=len(met) - 1)
        return np.where(met[places] == self.positions, by_met[places], 0 * by_met[0])


def choices_met(solved: Solved) -> list[Choosing]:
    """Those that sometimes have two options, in the order of the text and then of the seats."""
    numbers = np.unique(solved.columns[0, solved.graph.option_counts > 1]).tolist()
    places = [solved.flowchart.places[number] for number in numbers]
    in_text = solved.rules.read.choices.index
    choosing = [place for place in places if isinstance(place, Choosing)]
    return sorted(choosing, key=lambda place: (in_text(place.step), place.seat.number))


def decisions_at(solved: Solved, place: Choosing, work: Work) -> Decisions:
    graph, number = solved.graph, solved.flowchart.places.index(place)
    positions = ((solved.columns[0] == number) & (graph.option_counts > 1)).nonzero()[0]
    options, starts = stretches(graph.options, positions)
    links = int(graph.links.counts[options].sum())
    work.spend(100 * CALL + 5 * len(graph) + links * 4 * price(solved.best.course.visits, 15))
    assert solved.best_play
    batches = np.array_split(positions, min(len(positions), 1 + links // _LINKS_AT_ONCE))
    shortfalls = np.concatenate([*map(solved.best_play.shortfalls, batches)])
    return Decisions(solved, place, positions, starts, options, graph.labels[options], shortfalls)


def decisions_of(solved: Solved, work: Work) -> Iterator[Decisions]:
    return (decisions_at(solved, place, work) for place in choices_met(solved))


def choices_table(solved: Solved, work: Work) -> Columns:
    rows = int(np.count_nonzero(solved.graph.option_counts > 1))
    work.hold(solved.graph.bytes / 2 + rows * _BYTES_A_ROW)
    work.spend(rows * (1500 + 400 * solved.flowchart.width))
    meeting = solved.best.course.chances_of_meeting(work) if rows else np.zeros(0)
    table: Columns = {heading: [] for heading in ("line", "position", "chance", "best", "lead")}
    for each in decisions_of(solved, work):
        words = position_words(each.place, solved.columns[:, each.positions])
        if solved.rules.players > 1:
            words = [f"Player {each.place.seat.number + 1}'s turn: {them}" for them in words]
        table["line"] += [each.place.line] * len(words)
        table["position"] += words
        table["chance"] += np.minimum(each.under_best_play(meeting), 1).tolist()
        table["best"] += map(each.name_of, each.labels[each.best].tolist())
        table["lead"] += each.leads.tolist()
    return table
