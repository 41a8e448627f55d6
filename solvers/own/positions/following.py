"""What follows some positions: every way through the flowchart, as far as the next place."""

from collections import defaultdict

import numpy as np

from solvers.core.arithmetic import Arithmetic, Array
from solvers.core.cost import CALL
from solvers.core.work import Work
from solvers.own.positions.flowchart import Flowchart
from solvers.own.positions.nodes import Node, Passage
from solvers.own.positions.places import Place
from solvers.own.positions.slots import Batch, Values, joined
from solvers.process.graph import Following
from solvers.process.links import starts_of


class Follower:
    def __init__(self, flowchart: Flowchart, arithmetic: Arithmetic, work: Work) -> None:
        self._flowchart, self._passage = flowchart, Passage(arithmetic, work)
        self._certain = arithmetic.numbers([1])
        self._arrived: dict[Node, list[Batch]] = defaultdict(list)

    def __call__(self, positions: Array) -> Following:
        self._arrived.clear()
        self._passage.waiting = 0
        options, labels = self._set_out(positions)
        for node in self._flowchart.between:
            if node in self._arrived:
                batch = joined(self._arrived.pop(node))
                self._passage.waiting -= batch.cells
                self._charge(node, batch)
                self._send(node, node.run(batch, self._passage))
        return Following(options, labels, *self._gathered())

    def _set_out(self, positions: Array) -> tuple[Array, Array]:
        """Sends a way for each option. Gives how many each position has, and their labels."""
        options, found = np.zeros(positions.shape[1], np.int64), []
        for number in np.bincount(positions[0]).nonzero()[0].tolist():
            place, here = self._flowchart.places[number], (positions[0] == number).nonzero()[0]
            values = values_at(place, positions.take(here, axis=1))
            whose, labels = place.options(values, len(here))
            options[here] = np.bincount(whose, minlength=len(here))
            found.append((place, here, values, whose, labels))
        starts = starts_of(options)
        all_labels = np.empty(starts[-1], np.int64)
        for place, here, values, whose, labels in found:
            if len(whose):
                ahead = starts[here] - starts_of(options[here])[:-1]  # options of other places
                origins = np.arange(len(whose)) + ahead[whose]
                all_labels[origins] = labels
                values = {slot: each.take(whose) for slot, each in values.items()}
                batch = Batch(values, origins, self._certain.repeat(len(whose)))
                self._charge(place, batch)
                self._send(place, place.start(batch, labels))
        return options, all_labels

    def _charge(self, node: Node, batch: Batch) -> None:
        parts = sum(each.parts for each in node.expressions)
        calls = (25 if node.is_place else 6) + 2 * parts + 2 * len(batch.values)
        self._passage.work.spend(calls * CALL + len(batch) * parts + 2 * batch.cells)

    def _send(self, node: Node, batches: list[Batch | None]) -> None:
        for onward, batch in zip(node.onwards, batches, strict=True):
            if batch is not None:
                batch.forget_all_but(onward.wanted)
                self._arrived[onward].append(batch)
                self._passage.waiting += batch.cells

    def _gathered(self) -> tuple[Array, Array, Array]:
        flowchart = self._flowchart
        arrived = [
            (number, place, batch)
            for number, place in enumerate(flowchart.places)
            for batch in self._arrived.get(place, ())
        ]
        self._passage.require_room(flowchart.width / 2 * sum(len(batch) for *_, batch in arrived))
        origins = np.concatenate([np.arange(0), *(batch.origins for *_, batch in arrived)])
        chances = np.concatenate([self._certain[:0], *(batch.chances for *_, batch in arrived)])
        positions, first = np.zeros((flowchart.width, len(origins)), np.int32), 0
        for number, place, batch in arrived:
            columns = positions[:, first : first + len(batch)]
            fill(columns, number, place, batch.values)
            first += len(batch)
        return origins, positions, chances


def values_at(place: Place, positions: Array) -> Values:
    """The slots of [row, position], which are all at this place."""
    return dict(zip(place.slots, positions[1:], strict=False))


def fill(positions: Array, number: int, place: Place, values: Values) -> None:
    """The reverse of `values_at`, into zeros."""
    positions[0] = number
    for row, slot in enumerate(place.slots, 1):
        positions[row] = values[slot]
