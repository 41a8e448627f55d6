"""Each seat's first-passage tables from every square, for the search for fair head starts."""

from collections.abc import Mapping

import numpy as np

from solvers.board.course import too_long
from solvers.board.moves import Moves
from solvers.board.rules import BoardRace
from solvers.chains import walking
from solvers.chains.every_start import Search, seat_in_turns
from solvers.chains.head_starts import UNSEEN, Allowed
from solvers.chains.reach import leading_to
from solvers.chains.walking import CROSSING, HOPEFUL, TRAPPED
from solvers.core.arithmetic import Array

_MOST_CELLS = 4_200_000  # of states × rounds × unlike dice


def most_rounds_searched(rules: BoardRace, states: int) -> int:
    room = _MOST_CELLS // (states * len(set(rules.each("dice"))))
    return min(2 ** (room.bit_length() - 1), 2**14)


def search_of(rules: BoardRace, moves: Mapping[str, Moves]) -> Search:
    marks = _marks_from_every_square(rules, moves)
    going = {dice: each[..., HOPEFUL] + each[..., TRAPPED] for dice, each in marks.items()}
    # [dice, round]: the worst of all starts
    most_hopeful = np.array([marks[dice][..., HOPEFUL].max(0) for dice in rules.each("dice")])
    most_going = np.array([going[dice].max(0) for dice in rules.each("dice")])
    open_rounds = int(np.count_nonzero(walking.still_open(most_hopeful, most_going) >= UNSEEN))
    rounds = min(max(1, open_rounds), rules.rounds or most_going.shape[1] - 1)
    seats = {
        dice: seat_in_turns(going[dice][:, : rounds + 1], each[:, :rounds, CROSSING])
        for dice, each in marks.items()
    }
    in_order = [seats[dice] for dice in rules.each("dice")]
    given = rules.each("head_start")
    barred = [_barred(moves[dice], at) for dice, at in zip(rules.each("dice"), given, strict=True)]
    return Search(in_order, Allowed(given, barred))


def _barred(moves: Moves, given: int) -> Array:
    """[square]: a start there would skip the square's own rule, or bring a new risk of a trap."""
    barred = moves.misses | (moves.leads_to != np.arange(moves.finish + 1))
    barred[0] = False  # the usual start
    risky = leading_to(moves.links, (~moves.can_finish).nonzero()[0])
    barred |= ~moves.can_finish if risky[given] else risky
    return barred[:-1]


def _marks_from_every_square(rules: BoardRace, moves: Mapping[str, Moves]) -> dict[str, Array]:
    """For each of the dice, [square, round, mark], until every set of starts is settled."""
    tables = []
    for each in moves.values():
        step, can_finish = each.turns(), each.can_finish[each.turn_squares]
        tables.append(walking.from_every_start(step, walking.marks_of(step, can_finish)))
    most = most_rounds_searched(rules, len(step))
    while True:
        marks = {
            dice: next(table)[: rules.squares] for dice, table in zip(moves, tables, strict=True)
        }
        last = np.array([marks[dice][:, -1] for dice in rules.each("dice")])
        hopeful, going = last[..., HOPEFUL].max(1), (last[..., HOPEFUL] + last[..., TRAPPED]).max(1)
        followed = next(iter(marks.values())).shape[1]
        if walking.still_open(hopeful, going) < UNSEEN or followed > (rules.rounds or most):
            return marks
        if followed >= most and not rules.rounds:
            raise too_long(most)
