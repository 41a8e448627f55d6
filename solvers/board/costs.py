"""What a board's figures take, from its sizes.

How long a board's games last is not known before it is solved, so it is worked out roughly first.
A large board has no time for that. There float work grows only slowly with the length, and is
priced as for games that are long, but far from the longest.
"""

import math
from dataclasses import replace
from functools import cached_property

import numpy as np

from solvers.board.course import MOST_ROUNDS
from solvers.board.fairness import most_rounds_searched
from solvers.board.moves import jumps_on_board, longest_move, misses_on_board, moves_of
from solvers.board.player import Player
from solvers.board.rules import MOST_ROLLS_A_TURN, BoardRace
from solvers.chains.every_start import PARTIAL_OPERATIONS, operations_for
from solvers.chains.head_starts import SEARCH_OPERATIONS, UNSEEN
from solvers.chains.reach import reached_from
from solvers.core.arithmetic import FLOATS, Arithmetic
from solvers.core.cost import CALL, Cost
from solvers.core.errors import TooLarge
from solvers.dice.rolling import effort
from solvers.dice.sizes import Size, size_of

BATCH = 65_536  # of simulated games
_ADVICE = "Use fewer squares or jumps, or smaller dice."
_ROUNDS_ADVICE = "Lower the round limit, or use fewer squares or players."
_PLAY_ADVICE = "Play fewer games, or shorter ones."
_LONG_GAME = 10_000  # rounds followed
_SMALL_BOARD = 300  # squares, counted for each of the unlike dice
_MATRIX = 0.04  # the operations that a multiply-and-add counts for inside a matrix product
_REMOVAL = 35 * CALL  # of one state, in floats
_LONGEST_PLAY = 30  # seconds


class Sizes:
    def __init__(self, rules: BoardRace) -> None:
        self._rules, self._squares = rules, rules.squares
        self._states = rules.squares + len(misses_on_board(rules)) + 1
        self._dice = [size_of(dice) for dice in rules.each("dice")]
        self._unlike = [size_of(dice) for dice in set(rules.each("dice"))]

    @cached_property
    def _jumps(self) -> list[tuple[int, int]]:
        return jumps_on_board(self._rules)

    def _faces(self, die: Size) -> int:
        return max(1, min(die.faces, longest_move(self._rules) - die.lowest + 2))

    def _rolls(self, die: Size) -> int:
        """The most in a turn."""
        again_on = self._rules.again_on
        shows_it = again_on is not None and die.lowest <= again_on <= die.highest
        return MOST_ROLLS_A_TURN if shows_it else 1

    @cached_property
    def _moves(self) -> Cost:
        cost = Cost(advice=_ADVICE)
        for die in self._unlike:
            cells = self._squares * self._faces(die)
            cost += die.cost + Cost(cells * 8 + die.faces * 400 + 50 * CALL, cells * 40, _ADVICE)
        return cost

    def _reach(self, die: Size) -> Cost:
        steps = self._squares / max(1, min(die.highest, 6))
        return Cost((steps + 10) * 10 * CALL + self._squares**2, 3 * self._squares**2, _ADVICE)

    def _turns(self, die: Size, arithmetic: Arithmetic = FLOATS) -> Cost:
        """Of the table of one turn."""
        rolls, cells = self._rolls(die), self._squares * self._faces(die)
        each = arithmetic.price(die.bits * rolls) + 20
        table = self._states**2 * (60 if arithmetic.exact else 5)
        held = min(cells * rolls, self._states**2) * arithmetic.size(die.bits * rolls)
        operations = rolls * (cells * each + 25 * CALL) + table
        return Cost(operations, self._states**2 * 24 + cells * 50 + held, _ADVICE)

    def reach(self) -> Cost:
        return sum((self._reach(die).repeated(2) for die in self._unlike), self._moves)

    def shortest_game(self) -> Cost:
        return sum(map(self._turns, self._unlike), self.reach())

    def position(self, seat: int, rounds: int) -> Cost:
        die, states = self._dice[seat], self._states
        squarings = max(0, math.log2(max(1, rounds)) - math.log2(max(1, states // 4)) + 1)
        steps = min(rounds, states / 4) + squarings
        operations = squarings * self._squaring + steps * self._leap + 30 * CALL
        walk = Cost(operations, 32 * states**2, _ADVICE)
        return self._moves + self._reach(die) + self._turns(die) + walk

    @property
    def _squaring(self) -> float:
        return self._states**3 * _MATRIX + 5 * self._states**2 + 8 * CALL

    @property
    def _leap(self) -> float:
        return 0.15 * self._states**2 + 4 * CALL

    def _reduction(self, die: Size, arithmetic: Arithmetic, extra_bits: float = 0) -> Cost:
        """Of taking every square out of the chain."""
        squares, faces = self._squares, min(self._faces(die), self._squares / 2)
        slides = [(start, end) for start, end in self._jumps if end < start]
        # A row holds the squares that are led back to from its own square or beyond.
        last_way_back = {end: start for start, end in slides}
        back = sum(start - end for end, start in last_way_back.items()) / squares
        if self._rules.finish == "bounce":
            back += min(die.highest / 2, squares) ** 2 / squares
        # A row that climbs past the end of a slide comes to lead to it as well.
        climbed = sum(end - start for start, end in self._jumps if end > start) / squares
        sources = min(faces * (1 + climbed * len(slides) / squares / 2), squares / 2)
        cells = squares * (sources + 1) * (min(back, squares / 2) + 3)
        if not arithmetic.exact:
            return Cost(squares * _REMOVAL + cells * 8 + squares**2 * 6, squares**2 * 50, _ADVICE)
        bits = squares * die.bits / 2
        operations = cells * 3 * _multiplying(bits, bits + extra_bits / 3)
        operations += squares * (faces + 3) * (20 * CALL + squares * 15)
        held = squares * (faces + back + 3) * 2 * arithmetic.size(bits + extra_bits)
        return Cost(operations, squares**2 * 24 + held, _ADVICE)

    def _run_bits(self, die: Size) -> float:
        """Of the denominator of the turns in a run of extra rolls."""
        if self._rolls(die) == 1:
            return 0
        return die.bits * (self._squares / max(1, self._rules.again_on or self._squares) + 10)

    def mean_turns(self, seat: int, arithmetic: Arithmetic) -> Cost:
        die = self._dice[seat]
        solving = self._reduction(die, arithmetic, self._run_bits(die))
        return self._moves + self._reach(die) + solving

    def landings(self, arithmetic: Arithmetic) -> Cost:
        die, squares = self._dice[0], self._squares
        bits = squares * die.bits
        fractions = squares * 6 * _multiplying(bits, bits) if arithmetic.exact else 0
        cells = squares * self._faces(die)
        adding = Cost(cells * (arithmetic.price(bits, die.bits) + 20) + fractions + 200 * CALL)
        held = Cost(0, cells * (arithmetic.size(bits) + 40))
        return self._moves + self._reduction(die, arithmetic).repeated(1.3) + adding + held

    def jumps(self, arithmetic: Arithmetic) -> Cost:
        if not self._rules.jumps:
            return Cost(300 * CALL)
        die, squares, jumps = self._dice[0], self._squares, len(self._jumps)
        known = self.landings(arithmetic) + self.mean_turns(0, arithmetic)
        if not jumps:
            return known
        faces, removals = min(self._faces(die), squares / 2), jumps * (math.log2(jumps) + 3)
        rewards = jumps * (
            squares * self._faces(die) * (arithmetic.price(die.bits) + 8) + 80 * CALL
        )
        cells = squares * (faces + 1) * 1.5 * jumps + 2 * jumps**3
        table = (squares + 2 * jumps) ** 2
        if not arithmetic.exact:
            operations = (squares + removals) * _REMOVAL + cells * 7 + table * 10
            return known + Cost(rewards + operations, table * 40, _ADVICE)
        bits, extra = squares * die.bits, self._run_bits(die)
        operations = (
            squares * (faces + 1) * 1.5 * jumps * 3 * _multiplying(bits / 2, (bits + extra) / 2)
        )
        operations += 2 * jumps**3 * _multiplying(bits, bits + extra / 2)
        operations += (squares * (faces + 3) + removals * jumps / 2) * (20 * CALL + squares * 15)
        held = (squares * (faces + 2 * jumps) + 8 * jumps**2) * arithmetic.size((bits + extra) / 2)
        return known + Cost(rewards + operations, table * 24 + held, _ADVICE)

    @cached_property
    def _rounds_followed(self) -> float:
        """With no round limit."""
        if self._squares * len(self._unlike) > _SMALL_BOARD:
            return _LONG_GAME
        worst = max(worst for _, worst in _rough_rolls(self._rules).values())
        return min(MOST_ROUNDS, worst * (1 + 45 / self._rules.players))

    def course(self, arithmetic: Arithmetic) -> Cost:
        cost = self._moves
        for die in self._unlike:
            cost += self._reach(die) + self._turns(die, arithmetic)
        if arithmetic.exact:
            return cost + self._course_in_whole_numbers(arithmetic)
        players, rounds = self._rules.players, self._rules.rounds or self._rounds_followed
        seats = len(set(zip(self._dice, self._rules.each("head_start"), strict=True)))
        between = max(16, self._states / 4)
        squarings = math.log2(min(rounds / between, math.sqrt(rounds)) + 1)
        leaps = min(rounds + 16, between * squarings + 2 * math.sqrt(rounds))
        following = len(self._unlike) * (squarings * self._squaring + leaps * self._leap)
        following += seats * (leaps * self._leap / 2 + rounds * (self._states * 0.15 + 15))
        following += players * (players + 8) * (4 * rounds + 5 * CALL) + 300 * CALL
        held = len(self._unlike) * (self._states + 3 * math.sqrt(rounds)) * self._states * 16
        held += rounds * (players * 110 + 50)
        if self._rules.rounds is None:
            following += sum(self._reduction(die, FLOATS).operations / 2 for die in self._unlike)
        return cost + Cost(following, held, _ADVICE)

    def _course_in_whole_numbers(self, arithmetic: Arithmetic) -> Cost:
        rounds, players = self._rules.rounds or 0, self._rules.players
        operations = held = 0.0
        for die, _ in set(zip(self._dice, self._rules.each("head_start"), strict=True)):
            a_turn = die.bits * self._rolls(die)
            moves = min(self._faces(die) * self._rolls(die), self._squares)
            occupied = min(self._states, rounds * self._rolls(die) * max(1, die.highest) / 2)
            cells = occupied * moves * (0.7 if moves < self._squares else 0.4)
            a_round = cells * arithmetic.price(rounds * a_turn / 2, a_turn) * 1.5
            operations += rounds * (a_round + self._states * moves * 3 + 15 * CALL)
            held = max(held, 2 * cells * arithmetic.size(rounds * a_turn))
        bits = self._bits()
        operations += (
            rounds * players * players * (_multiplying(bits / 4, bits / players / 2) + 200)
        )
        operations += (players + 3) * 6 * _multiplying(bits, bits)
        held += rounds * (2 * players + 6) * arithmetic.size(bits / 2)
        return Cost(operations, held, _ROUNDS_ADVICE)

    def _bits(self) -> float:
        """Of the last round's denominator."""
        return (self._rules.rounds or 0) * sum(die.bits * self._rolls(die) for die in self._dice)

    def by_round(self, arithmetic: Arithmetic) -> Cost:
        cost, players = self.course(arithmetic), self._rules.players
        if not arithmetic.exact:
            return replace(cost, operations=cost.operations * 1.1 + 2000 * CALL)
        cells, bits = (self._rules.rounds or 0) * max(2, players), self._bits()
        reducing = cells * (2 * _multiplying(bits, bits) + 2 * CALL) + 300 * CALL
        return cost + Cost(reducing, cells * arithmetic.size(bits), _ROUNDS_ADVICE)

    def fair_start(self) -> Cost:
        players, squares, states = self._rules.players, self._squares, self._states
        worst = min(worst for _, worst in _rough_rolls(self._rules).values())
        most = self._rules.rounds or most_rounds_searched(self._rules, states)
        rounds = min(most, worst * (1 - math.log(UNSEEN) / players / 2))
        cells = len(self._unlike) * states * rounds * 3
        tables = len(self._unlike) * math.log2(rounds + 1) * self._squaring
        tables += cells * (states * _MATRIX + 12)
        search = operations_for(squares**players, players, rounds)
        if search > SEARCH_OPERATIONS:
            search = PARTIAL_OPERATIONS * 1.5
        boxes = min(squares**players * 150 + squares ** (players / 2) * rounds * 80, 4e7)
        course = self.course(FLOATS)  # for each of the sets that are shown
        operations = tables + search + 2 * course.operations + 2000 * CALL
        return Cost(operations, max(cells * 24 + boxes, course.bytes), _ADVICE)


def _multiplying(bits: float, other_bits: float) -> float:
    """The operations for one product, or exact quotient, of whole numbers of these sizes."""
    return 40 + 0.9 * (bits / 30 + 1) * (other_bits / 30 + 1)


def simulation(rules: BoardRace, games: int) -> Cost:
    return _playing(rules, games, _rough_rolls(rules))


def _rough_rolls(rules: BoardRace) -> dict[str, tuple[float, float]]:
    """`_rolls_to_settle` for as many of the dice as a few milliseconds allow, then guesses."""
    rolls: dict[str, tuple[float, float]] = {}
    spare, solved = 6e6, (0.0, 0.0)
    for dice in sorted(set(rules.each("dice")), key=lambda each: (size_of(each).highest, each)):
        die = size_of(dice)
        cells = rules.squares * min(die.faces, longest_move(rules))
        price = die.cost.operations + 30 * cells + 12_000 * rules.squares + 300 * CALL
        price += 20 * CALL * rules.squares / max(1, min(die.highest, 6))  # to find the traps
        if price <= spare:
            spare -= price
            rolls[dice] = solved = _rolls_to_settle(rules, dice)
            continue
        guess = 3 * rules.squares / max(1, die.lowest + die.highest) + 1
        if rules.finish != "pass":
            guess += 2 * die.faces
        rolls[dice] = max(solved, (guess, guess))
    return rolls


def _rolls_to_settle(rules: BoardRace, dice: str) -> tuple[float, float]:
    """Roughly: the mean from the worst start, and from the worst square that can be reached."""
    moves, starts = moves_of(rules, dice, FLOATS), [*rules.each("head_start")]
    open_squares = (reached_from(moves.links, starts) & moves.can_finish)[:-1]
    count = np.count_nonzero(open_squares)
    columns = np.append(np.where(open_squares, open_squares.cumsum() - 1, count), count)
    table = np.zeros((count, count + 1))
    moves.add_rolls(table, columns[moves.stop[open_squares]])
    table[range(count), range(count)] -= 1 + 1e-12  # so that no game is too long for LAPACK
    rolls = np.append(np.linalg.solve(table[:, :count], -np.ones(count)), 1)
    return rolls[columns[starts]].max(), rolls.max()


def _playing(rules: BoardRace, games: int, rolls: dict[str, tuple[float, float]]) -> Cost:
    batches = math.ceil(games / BATCH)
    operations = games * (40 * rules.players + 80.0)
    for dice in rules.each("dice"):
        mean, worst = rolls[dice]
        last_to_end = mean + worst * math.log(min(games, BATCH))
        operations += games * mean * (9 * effort(dice) + 12) + batches * last_to_end * 25 * CALL
    sizes = Sizes(rules)
    checking = len(rolls) * sizes.mean_turns(0, FLOATS).operations / 2
    rolling = min(games, BATCH) * (12 * max(map(effort, rules.each("dice"))) + 80)
    held = games * (5 * rules.players + 30) + rolling + sizes.landings(FLOATS).bytes
    return Cost(operations + checking + sizes.reach().operations, held, _PLAY_ADVICE)


def require_playable(rules: BoardRace, games: int) -> None:
    """Refuses games that are far longer than `simulation` could tell in its few milliseconds."""
    turns = {}
    for dice in set(rules.each("dice")):
        player = Player(rules, dice, FLOATS)
        mean = max(float(player.turns_to_settle(start)) for start in player.starts)
        turns[dice] = mean, mean
    seconds = _playing(rules, games, turns).seconds
    if seconds > max(_LONGEST_PLAY, 3 * simulation(rules, games).seconds):
        raise TooLarge(
            f"Too large: games on this board are so long that playing {games:,} would pass "
            f"the limit of {_LONGEST_PLAY} seconds. {_PLAY_ADVICE}"
        )
