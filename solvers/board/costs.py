"""Coarse bounds on what a board's figures take.

No size tells how long a board's games last. A small board takes that from a player's mean turns,
which its figures need anyway. A large one is priced at the most rounds that are ever followed.
"""

import math
from collections.abc import Callable, Mapping
from functools import cached_property

from solvers.board.course import MOST_ROUNDS
from solvers.board.fairness import most_rounds_searched
from solvers.board.moves import jumps_on_board, longest_move, misses_on_board
from solvers.board.player import Player
from solvers.board.rules import MOST_ROLLS_A_TURN, BoardRace
from solvers.board.simulator import BATCH
from solvers.chains.every_start import operations_for
from solvers.chains.head_starts import SEARCH_OPERATIONS
from solvers.core.arithmetic import FLOATS, Arithmetic
from solvers.core.cost import CALL, Cost
from solvers.dice.rolling import effort
from solvers.dice.sizes import size_of

_ADVICE = "Use fewer squares or jumps, or smaller dice."
_ROUNDS_ADVICE = "Lower the round limit, or use fewer squares or players."
_SMALL_BOARD = 0.03  # seconds, for the mean turns with all its dice
_MATRIX = 0.04  # the operations that a multiply-and-add counts for inside a matrix product


class Sizes:
    """Where the seats' dice differ, all are taken to be the largest."""

    def __init__(self, rules: BoardRace, players: Callable[[], Mapping[str, Player]]) -> None:
        self._rules, self._players, self._jumps = rules, players, len(jumps_on_board(rules))
        self._states = rules.squares + len(misses_on_board(rules)) + 1
        dice = [size_of(notation) for notation in set(rules.each("dice"))]
        self._unlike, self._bits = len(dice), max(die.bits for die in dice)
        self._faces = min(max(die.faces for die in dice), longest_move(rules) + 1)
        self._rolls = 1 if rules.again_on is None else MOST_ROLLS_A_TURN
        cells = self._states * (self._states + self._faces * self._rolls)
        tables = Cost(self._unlike * (20 * cells + 500 * CALL), self._unlike * 40 * cells, _ADVICE)
        self.moves = sum((die.cost for die in dice), tables)  # and where they can lead

    @property
    def _every_mean(self) -> Cost:
        return self.means(FLOATS).repeated(self._unlike)

    @cached_property
    def _rounds(self) -> float:
        """That floats follow."""
        if self._rules.rounds or self._every_mean.seconds > _SMALL_BOARD:
            return self._rules.rounds or MOST_ROUNDS
        longest = max(each.most_turns_to_settle for each in self._players().values())
        return min(MOST_ROUNDS, 1 + longest * (1 + 90 / self._rules.players))

    def _squarings(self, rounds: float) -> float:
        states = self._states
        return math.log2(2 + 4 * rounds / states) * (states * _MATRIX + 10) * states**2

    def position(self, rounds: int) -> Cost:
        return self.moves + Cost(self._squarings(rounds), 32 * self._states**2, _ADVICE)

    def means(self, arithmetic: Arithmetic, seat: int = 0, each_jump: bool = False) -> Cost:
        """Of taking every square out of a seat's chain, perhaps with a total for each jump."""
        states, totals = self._states, self._jumps if each_jump else 0
        die = size_of(self._rules.each("dice")[seat])
        faces = min(die.faces, self._faces)
        # Slides and bounces fill in the rows, and ladders spread that to more of them.
        bounces = faces**2 / states if self._rules.finish == "bounce" else 0
        sources = min(faces + self._jumps / 4, states / 2)
        targets = min(self._jumps / 4 + bounces, states / 2) + 4 + 2 * totals
        cells, calls = states * sources * targets + 2 * totals**3, 50 * (states + 12 * totals)
        table = (states + 2 * totals) ** 2
        if not arithmetic.exact:
            rewards = totals * states * faces
            return self.moves + Cost(8 * (cells + rewards) + calls * CALL, 50 * table, _ADVICE)
        bits = states * die.bits
        operations = (cells + 6 * states) * arithmetic.price(bits, bits)
        operations += calls * sources * CALL / 2
        held = states * (faces + targets) * arithmetic.size(bits)
        return self.moves + Cost(operations, 24 * table + held, _ADVICE)

    def course(self, arithmetic: Arithmetic, by_round: bool = False) -> Cost:
        """Of following the race round by round. With no round limit, that is always in floats."""
        rules, states = self._rules, self._states
        if arithmetic.exact and rules.rounds:
            return self._course_in_whole_numbers(arithmetic, rules.rounds, by_round)
        players, rounds = rules.players, self._rounds
        following = self._unlike * self._squarings(rounds) + players * rounds * (states / 10 + 100)
        held = rounds * players * 100 + self._unlike * 3 * math.sqrt(rounds) * states * 16
        return self.moves + Cost(following + 1000 * CALL, held, _ADVICE)

    def _course_in_whole_numbers(self, arithmetic: Arithmetic, rounds: int, by_round: bool) -> Cost:
        rules, a_turn = self._rules, self._bits * self._rolls
        seats = len(set(zip(rules.each("dice"), rules.each("head_start"), strict=True)))
        moves = self._states * min(self._faces * self._rolls, self._states)
        a_move = arithmetic.price(rounds * a_turn / 2, a_turn)
        walking = seats * rounds * (1.5 * moves * a_move + 20 * CALL)
        bits = rounds * a_turn * rules.players
        products = rounds * rules.players / 4 + 9 * (rules.players + 3)
        products += 3 * rounds * max(2, rules.players) if by_round else 0
        operations = walking + products * arithmetic.price(bits, bits)
        held = 2 * moves * arithmetic.size(rounds * a_turn)
        held += rounds * (2 * rules.players + 6) * arithmetic.size(bits)
        return self.moves + Cost(operations, held, _ROUNDS_ADVICE)

    def fair_start(self) -> Cost:
        rules, course = self._rules, self.course(FLOATS)
        rounds = rules.rounds or min(self._rounds, most_rounds_searched(rules, self._states))
        cells = 3 * self._unlike * self._states * rounds
        search = operations_for(rules.squares**rules.players, rules.players, rounds)
        operations = cells * (self._states * _MATRIX + 12) + min(search, SEARCH_OPERATIONS)
        held = max(24 * cells + 4e7, course.bytes)
        return Cost(operations + 3 * course.operations, held, _ADVICE)

    def simulation(self, games: int) -> Cost:
        """Every seat is played to the finish, so this needs their mean turns from the solver."""
        rules, players = self._rules, self._players()
        operations = games * (40 * rules.players + 80.0)
        for dice, start in zip(rules.each("dice"), rules.each("head_start"), strict=True):
            player = players[dice]
            mean = float(player.turns_to_settle(start))
            longest = mean + player.most_turns_to_settle * math.log1p(min(games, BATCH))
            rolling = games * mean * (9 * effort(dice) + 15)
            steps = math.ceil(games / BATCH) * longest * (45 * CALL + 80 * size_of(dice).faces)
            operations += (rolling + steps) * player.rolls_a_turn
        a_batch = min(games, BATCH) * (12 * max(map(effort, players)) + 80)
        held = games * (5 * rules.players + 30) + a_batch
        return self._every_mean + Cost(operations, held, "Play fewer games, or shorter ones.")
