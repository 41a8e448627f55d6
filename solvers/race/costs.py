"""Coarse bounds on what solving a race takes, by arithmetic on its sizes."""

import math

from solvers.core.arithmetic import Arithmetic
from solvers.core.cost import CALL, Cost
from solvers.dice.rolling import effort
from solvers.dice.sizes import size_of
from solvers.race.engine import sparse_from
from solvers.race.rules import ONE_SCORER, DiceRace


def advice(rules: DiceRace) -> str:
    limit = "lower the round limit" if rules.rounds else "set a round limit"
    return f"Lower the target, {limit}, or use fewer players or smaller dice."


def of_round(rules: DiceRace) -> Cost:
    """Of tabulating the dice, and what a round gives with them."""
    dice = [size_of(notation) for notation in set(rules.each("dice"))]
    faces, bits = sum(die.faces for die in dice), max(die.bits for die in dice)
    span = max(die.highest for die in dice) - min(die.lowest for die in dice) + 1
    pairs = faces * min(faces, span) / 2 if rules.scoring == "difference" else faces
    operations = pairs * (100 + bits * bits * rules.players / 500)
    operations += rules.players * most_points(rules) * CALL
    own = Cost(operations * (3 if rules.catch_up else 1), 0, "Use dice with fewer faces.")
    return sum((die.cost for die in dice), own)


def most_points(rules: DiceRace) -> int:
    """That a round can give one player."""
    if rules.scoring == "point":
        return 1
    dice = [size_of(notation) for notation in rules.each("dice")]
    most = max(die.highest for die in dice)
    if rules.scoring == "difference":
        most -= sorted(die.lowest for die in dice)[-2]
    return max(1, most + rules.catch_up)


def guessed_rounds(rules: DiceRace) -> int:
    """How many a race may last, for dice that are too large to tabulate just for a bound."""
    return rules.rounds or 20 + rules.players * rules.target // max(1, most_points(rules) // 20)


def of_simulation(rules: DiceRace, games: int, usual_rounds: int, last: int) -> Cost:
    dice = sum(map(effort, rules.each("dice")))
    a_game = usual_rounds * (13 * dice + 5 * rules.players) + 300
    operations = games * a_game + last * (dice + 4) * 10 * CALL
    return Cost(operations, games * 70, "Play fewer games, or shorter ones.")


class Sizes:
    """Of the tables that follow a race until round `last`."""

    def __init__(self, rules: DiceRace, arithmetic: Arithmetic, last: int) -> None:
        self._rules, self._arithmetic, self.last = rules, arithmetic, last
        self.past = most_points(rules)
        self.below = min(rules.target, max(rules.each("head_start")) + last * self.past + 1)
        dice = [size_of(notation) for notation in rules.each("dice")]
        self._gains = min(self.past, len(dice) * max(die.faces for die in dice) ** 2)
        self._round_bits = sum(die.bits for die in dice)
        # With no limit, summing a series doubles the digits.
        self._bits = last * self._round_bits * (1 if rules.rounds else 2)

    def _cost(self, operations: float, cells: float) -> Cost:
        return Cost(operations, cells * self._arithmetic.size(self._bits / 2), advice(self._rules))

    def fractions(self, count: float) -> Cost:
        """Of putting that many weights in lowest terms, which grows with the square of a length."""
        if not self._arithmetic.exact:
            return Cost()
        words = self._bits / 30 + 1
        return self._cost(count * (1.2 * words * (words + 100) + 3 * CALL), 4 * count)

    def engine(self, scores: int = 0) -> Cost:
        """Of the win chances, and of telling that many scores apart in every round."""
        rules, last, below, past = self._rules, self.last, self.below, self.past
        if rules.catch_up:
            return self.duel(layers=1)
        seats, price, bits = rules.players, self._arithmetic.price, self._bits
        unlike = len(set(zip(rules.each("head_start"), rules.each("dice"), strict=True)))
        if rules.scoring in ONE_SCORER:
            steps, mixing = min(last, below) + 1, price(bits / 2, bits / 4)
            a_round = steps * (3 * unlike + 10 + scores / 8) * mixing + 3 * unlike * CALL
            cells = last * 4 * (steps + scores)
        else:
            steps, mixing = last, price(bits / 3, bits / seats / 2)
            a_round = 6 * (seats * past + scores) * mixing
            cells = last * ((seats + 5) * past + 5 * scores)
        kernel = min(past, sparse_from(self._arithmetic) * self._gains)
        a_step = below * kernel * price(bits / 2, self._round_bits) / 2 + 3 * CALL
        operations = unlike * steps * a_step + seats * last * (a_round + 30 * scores)
        operations += unlike * seats * 100 * CALL
        if rules.leader_wins and rules.scoring in ONE_SCORER:
            with_factorials = bits + seats * last * math.log2(last + 1)
            series = steps * last * price(with_factorials / 2, with_factorials / 4)
            operations += below * seats * (series * (seats + 2) / 25 + 30 * CALL)
            cells += 2 * seats * steps * below
        return self._cost(operations, cells + unlike * steps * (below + past))

    def duel(self, layers: int, every_score: bool = False) -> Cost:
        """Of pushing that many grids of both scores through the game."""
        below = self._rules.target if every_score else self.below
        size, moves = below + self.past, 2 * self._gains + 2
        rows = size if every_score or self._rules.scoring == "together" else below
        price = self._arithmetic.price(self._bits, self._round_bits)
        a_round = size * (rows * moves + 8 * size) * price + (2 * moves + 30) * CALL
        cells = (3 * layers + 6) * size * size + 6 * self.last * size
        return self._cost(layers * self.last * a_round, cells)
