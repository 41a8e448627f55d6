"""A game as a flowchart, with a copy of the turn for each player.

At every box, whatever no later step can read is forgotten. Games stop, as positions, at choices, at
endings, and at the heads of turns and of loops that have no choice. They also stop between two
rolls if the first has left nothing behind but changed counters: the outcomes of the two then add,
where they would multiply.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from graphlib import TopologicalSorter
from typing import Any, NamedTuple

from solvers.formula.tree import Chain, Formula, Number, parts_of
from solvers.own import steps
from solvers.own.positions import nodes
from solvers.own.positions.expression import Expression, Seat
from solvers.own.positions.nodes import Node
from solvers.own.positions.places import (
    Choosing,
    ChoosingNumber,
    ChoosingOption,
    Finish,
    Head,
    Place,
)
from solvers.own.positions.showing import Showing, rows_read
from solvers.own.positions.slots import Slot
from solvers.own.rules import OwnGame
from solvers.own.steps import ROUND, TIME_UP, Ending, Luck, Roll, Step, Steps, Variable
from solvers.throws.readings import DiceReading

_KINDS = ("counter", "round", "note", "repeats", "shows", "hand", "drawn")  # in a position's order
_LASTING = ("counter", "round", "repeats", "drawn")
_CHANCES = nodes.Rolling | nodes.TryingLuck | nodes.Throwing | nodes.Drawing


class _Exits(NamedTuple):
    """Where the steps of one seat's turn can jump to."""

    seat: Seat
    end_of_turn: Node
    end_of_loop: Node | None = None


class Flowchart:
    def __init__(self, rules: OwnGame) -> None:
        self.rules = rules
        self.rows = _rows(rules)
        self.seats = [Seat(number, rules.setup, self.rows) for number in range(rules.players)]
        first = self.seats[0]
        self.counters = {
            name: Expression(rules.counter(name), first, "") for name in rules.counters
        }
        self.score = Expression(rules.scored, first, "The score")
        self._finishes: dict[Ending, Finish] = {}
        self._loops: list[Head] = []  # the inner ones first
        self._pauses: list[Head] = []  # one before each roll, throw and draw
        self.start = self._turns()
        _find_what_is_wanted(self._every_node())
        self._find_places()
        every = self._every_node()
        self.places = [node for node in every if isinstance(node, Place) and node.is_place]
        for place in self.places:
            place.slots = tuple(sorted(place.wanted, key=self._order_of))
        self.width = 1 + max(len(place.slots) for place in self.places)  # of a position
        later = {node: [n for n in node.onwards if not n.is_place] for node in every}
        in_order = reversed(list(TopologicalSorter(later).static_order()))
        self.between = [node for node in in_order if not node.is_place]  # each before its onwards

    def at_the_start(self, slot: Slot) -> Any:
        return (
            self.rules.setup.starts[slot.name] if slot.kind == "counter" else slot.kind == "round"
        )

    def _every_node(self) -> list[Node]:
        return list({self.start: None, **dict.fromkeys(_onwards_of(self.start))})

    def _find_places(self) -> None:
        """Decides at which heads games stop, and takes the others out."""
        every = self._every_node()
        chances = [node for node in every if isinstance(node, _CHANCES) and node.used]
        after_a_chance = set(_onwards_of(*chances, through_places=False))
        after_a_chance -= _first_under_a_luck(every)
        for pause in self._pauses:
            is_between = pause in after_a_chance and pause.onwards[0] in chances
            pause.is_place = is_between and all(slot.kind in _LASTING for slot in pause.wanted)
        for head in self._loops:
            head.is_place = head in _onwards_of(head, through_places=False)
        for node in every:
            node.onwards = list(map(_past_idle_heads, node.onwards))

    def _order_of(self, slot: Slot) -> tuple[int, int, str, str]:
        row = self.rules.counters.index(slot.name) if slot.kind == "counter" else 0
        return _KINDS.index(slot.kind), row, slot.name, f"{slot.detail!s:>4}"

    def _turns(self) -> Head:
        heads = [Head(seat, 0) for seat in self.seats]
        heads[0].expressions = self.counters.values()  # they are reported round by round
        notes = [Slot("note", name) for name in self.rules.read.changed.values()]
        shown = [slot for row in self.rows.values() for slot in (*row.values, *row.hand)]
        for head, following in zip(heads, [*heads[1:], self._next_round(heads[0])], strict=True):
            turn = self._block(self.rules.read.steps, following, _Exits(head.seat, following))
            head.onwards = [nodes.Clearing(turn, notes + shown)]
        return heads[0]

    def _next_round(self, head: Head) -> Node:
        if self.rules.rounds is None:
            return head
        onwards = self._assign(ROUND, Chain((ROUND, Number(1)), ("+",)), head, head.seat, 0)
        is_last = Chain((ROUND, Number(self.rules.rounds)), (">=",))
        return self._test(is_last, self._finish(TIME_UP), onwards, head.seat, 0)

    def _finish(self, ending: Ending) -> Finish:
        read = [*self.counters.values(), self.score]
        return self._finishes.setdefault(ending, Finish(self.seats[0], ending, read))

    def _block(self, block: Steps, then: Node, exits: _Exits) -> Node:
        for step in reversed(block):
            then = self._step(step, then, exits)
        return then

    def _step(self, step: Step, then: Node, exits: _Exits) -> Node:
        seat = exits.seat
        match step:
            case steps.Set():
                return self._assign(step.variable, step.value, then, seat, step.line)
            case steps.If():
                otherwise = then
                for line, test, block in reversed(step.branches):
                    taken = self._block(block, then, exits)
                    otherwise = self._test(test, taken, otherwise, seat, line) if test else taken
                return otherwise
            case steps.Loop():
                return self._loop(step, then, exits)
            case steps.RowStep():
                return self._row_step(step, then, seat)
            case steps.Choice():
                return self._choice(step, then, exits)
            case steps.EndGame():
                return self._finish(step.ending(seat.number, self.rules.players))
            case steps.Stop() if exits.end_of_loop:
                return exits.end_of_loop
        return exits.end_of_turn

    def _loop(self, loop: steps.Loop, then: Node, exits: _Exits) -> Node:
        seat, line, head = exits.seat, loop.line, Head(exits.seat, loop.line)
        body = self._block(loop.steps, head, exits._replace(end_of_loop=then))
        self._loops.append(head)
        if loop.times is None:
            head.onwards = [self._test(loop.test, body, then, seat, line) if loop.test else body]
            return head
        left = loop.repeats
        body = self._assign(left, Chain((left, Number(1)), ("-",)), body, seat, line)
        head.onwards = [self._test(Chain((left, Number(0)), (">",)), body, then, seat, line)]
        return self._assign(left, loop.times, head, seat, line)

    def _row_step(self, step: steps.RowStep, then: Node, seat: Seat) -> Node:
        row = self.rows[step.row]
        if step.verb in ("discard", "shuffle"):
            drawn = row.drawn if step.verb == "shuffle" else []
            return nodes.Clearing(then, [*row.values, *row.hand, *drawn])
        taking = nodes.Throwing if step.verb == "throw" else nodes.Drawing
        node = taking(then, row, _expression(step.count, seat, step.line))
        return self._after_rolls(step.count, self._paused(node, seat, step.line), seat, step.line)

    def _choice(self, step: steps.Choice, then: Node, exits: _Exits) -> Choosing:
        seat, place = exits.seat, Choosing(exits.seat, step.line)
        if isinstance(step, steps.ChooseNumber):
            ends = [_expression(end, seat, step.line) for end in (step.low, step.high)]
            place = ChoosingNumber(seat, step.line, then, seat.slot_of(step.variable), ends)
        elif isinstance(step, steps.ChooseOption):
            tests = [_expression(each.test or Number(1), seat, each.line) for each in step.options]
            blocks = [self._block(each.steps, then, exits) for each in step.options]
            place = ChoosingOption(seat, step.line, *blocks, then, expressions=tests)
        place.step = step
        return place

    def _assign(
        self, variable: Variable, value: Formula, then: Node, seat: Seat, line: int
    ) -> Node:
        node = nodes.Assigning(then, [seat.slot_of(variable)], _expression(value, seat, line))
        return self._after_rolls(value, node, seat, line)

    def _test(self, test: Formula, yes: Node, no: Node, seat: Seat, line: int) -> Node:
        node = nodes.Testing(yes, no, expressions=[_expression(test, seat, line)])
        return self._after_rolls(test, node, seat, line)

    def _after_rolls(self, formula: Formula, then: Node, seat: Seat, line: int) -> Node:
        """Each roll in the formula is made first, and one within a chance before that chance."""
        for part in parts_of(formula):
            slot = Slot("roll", "", part)
            if isinstance(part, Roll):
                then = self._paused(nodes.Rolling(then, [slot]), seat, line)
            elif isinstance(part, Luck):
                sides = [_expression(side, seat, line) for side in part.arguments]
                then = self._paused(nodes.TryingLuck(then, [slot], *sides), seat, line)
        return then

    def _paused(self, chance: Node, seat: Seat, line: int) -> Node:
        self._pauses.append(Head(seat, line, chance))
        self._pauses[-1].is_place = False
        return self._pauses[-1]


def _expression(formula: Formula, seat: Seat, line: int) -> Expression:
    return Expression(formula, seat, f"Line {line}")


def _rows(rules: OwnGame) -> dict[str, Showing]:
    parts = [part for formula in rules.read.formulas for part in parts_of(formula)]
    readings = [part for part in parts if isinstance(part, DiceReading)]
    return {
        row.name: Showing(row, [n for n in readings if row.name in rows_read(n, rules.dice)])
        for row in rules.setup.rows
    }


def _onwards_of(*first: Node, through_places: bool = True) -> Iterator[Node]:
    """All that can be reached from these."""
    met, waiting = set(), [onward for node in first for onward in node.onwards]
    while waiting:
        node = waiting.pop()
        if node not in met:
            met.add(node)
            yield node
            waiting += node.onwards if through_places or not node.is_place else []


def _first_under_a_luck(every: list[Node]) -> set[Node]:
    """What only one side of an `if chance(…)` leads to. That luck has not multiplied the ways."""
    ways_in = Counter(onward for node in every for onward in node.onwards)
    tests = [node.onwards[0] for node in every if isinstance(node, nodes.TryingLuck)]
    sides = [side for test in tests if isinstance(test, nodes.Testing) for side in test.onwards]
    return {side for side in sides if ways_in[side] == 1}


def _past_idle_heads(node: Node) -> Node:
    while isinstance(node, Head) and not node.is_place:
        node = node.onwards[0]
    return node


def _find_what_is_wanted(every: list[Node]) -> None:
    leading_to: dict[Node, list[Node]] = {node: [] for node in every}
    for node in every:
        for onward in node.onwards:
            leading_to[onward].append(node)
    waiting = dict.fromkeys(every)
    while waiting:
        node = waiting.popitem()[0]
        wanted = node.wants(frozenset[Slot]().union(*(each.wanted for each in node.onwards)))
        if wanted != node.wanted:
            node.wanted = wanted
            waiting |= dict.fromkeys(leading_to[node])
