"""The positions in which a player has a real choice, and how the options compare there."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from solvers.core.arithmetic import Array
from solvers.core.cost import CALL
from solvers.core.frames import Columns
from solvers.core.work import Work
from solvers.own.positions.places import Choosing
from solvers.own.positions.wording import position_words
from solvers.own.solved import Solved
from solvers.own.steps import ChooseOption
from solvers.process.links import price, stretches

_BYTES_A_ROW = 500  # of the table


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

    def name_of(self, label: int) -> str:
        step = self.place.step
        return step.options[label].name if isinstance(step, ChooseOption) else str(label)

    def under_best_play(self, by_met: Array) -> Array:
        """For each position, from an entry for each that the best play meets; else 0."""
        met = self.solved.best.course.positions
        places = met.searchsorted(self.positions).clip(max=len(met) - 1)
        return np.where(met[places] == self.positions, by_met[places], 0 * by_met[0])


def decisions_of(solved: Solved, work: Work) -> Iterator[Decisions]:
    """In the order of the text, and then of the seats."""
    graph, places = solved.graph, enumerate(solved.flowchart.places)
    choosing = [(number, place) for number, place in places if isinstance(place, Choosing)]
    in_text = solved.rules.read.choices.index
    for number, place in sorted(choosing, key=lambda n: (in_text(n[1].step), n[1].seat.number)):
        positions = ((solved.columns[0] == number) & (graph.option_counts > 1)).nonzero()[0]
        work.spend(100 * CALL + 5 * len(graph))
        if solved.best_play and len(positions):
            options, starts = stretches(graph.options, positions)
            work.spend(graph.links.counts[options].sum() * 4 * price(solved.best.course.visits, 15))
            shortfalls = solved.best_play.shortfalls(positions)
            yield Decisions(
                solved, place, positions, starts, options, graph.labels[options], shortfalls
            )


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
