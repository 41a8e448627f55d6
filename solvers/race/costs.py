"""What solving a race takes, by arithmetic on its sizes: no die is tabulated here."""

import math
from dataclasses import dataclass, replace

from solvers.core.arithmetic import TABLE_CUT, Arithmetic
from solvers.core.cost import CALL, Cost
from solvers.dice.notation import parse
from solvers.dice.rolling import effort
from solvers.dice.sizes import size_of
from solvers.dice.tree import dice_in, like_dice_in
from solvers.race.clock import NEGLIGIBLE
from solvers.race.engine import sparse_from
from solvers.race.rules import ONE_SCORER, DiceRace

ADVICE = "Lower the target, the round limit or the number of players."
_DUEL_ADVICE = "Lower the target or the round limit, or use smaller dice."
_RARELY_IDLE = 6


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


def guessed_over_by(rules: DiceRace, chance: float) -> int:
    """`Clock.all_over_by`, as if every die were a sum of plain ones."""
    rooms = [rules.target - start for start in rules.each("head_start")]
    needed = [room / _usual_gain(rules, seat) for seat, room in enumerate(rooms)]
    rarity = -math.log(chance)

    def rounds(usual: float, idle_rarity: float = _RARELY_IDLE) -> int:
        return math.ceil(usual + math.sqrt(usual * rarity) + rarity / idle_rarity)

    if rules.scoring in ONE_SCORER:
        return rounds(sum(needed))
    return min(map(rounds, needed, map(_idle_rarity, rules.each("dice"))))


def _idle_rarity(notation: str) -> float:
    """About −log of the chance to roll nothing, which draws out the longest games."""
    roll = parse(notation)
    if roll.lowest or not roll.highest:
        return _RARELY_IDLE
    rarity = sum(
        dice.count * math.log(len(dice.faces) / dice.faces.count(dice.faces[0]))
        for dice in like_dice_in(roll)
    )
    return min(rarity, _RARELY_IDLE) or _RARELY_IDLE


def _usual_gain(rules: DiceRace, seat: int) -> float:
    """In a round in which the seat scores."""
    if rules.scoring == "point":
        return 1
    roll = parse(rules.each("dice")[seat])
    if rules.scoring == "difference":
        return max(1, (roll.highest - roll.lowest) / math.sqrt(4.5 * rules.players * dice_in(roll)))
    return max(1, (roll.highest + roll.lowest) / 2)


def guessed_last(rules: DiceRace, exact: bool, stops_early: bool) -> int:
    """`Clock.last`, for dice that are too large to tabulate for an estimate."""
    if rules.rounds is not None and (exact or not stops_early):
        return rules.rounds
    if not exact:
        return min(guessed_over_by(rules, NEGLIGIBLE), rules.rounds or 10**12)
    rooms = [rules.target - start for start in rules.each("head_start")]
    least = max(1, *(size_of(notation).lowest for notation in rules.each("dice")))
    moves = sum(rooms) if rules.scoring in ONE_SCORER else min(rooms) // least
    return max(moves * (2 if rules.catch_up else 1), guessed_over_by(rules, TABLE_CUT))


def of_simulation(rules: DiceRace, games: int, usual_rounds: int, last: int) -> Cost:
    dice = sum(map(effort, rules.each("dice")))
    operations = (
        games * (usual_rounds * (9 * dice + 3 * rules.players) + 120)
        + last * (dice + 4) * 10 * CALL
    )
    return Cost(operations, games * 70, "Play fewer games, or shorter ones.")


@dataclass
class Sizes:
    """Of an engine's tables. A `part` is `length`, `chances`, `winning`, `scores` or `spread`."""

    rules: DiceRace
    arithmetic: Arithmetic
    last: int  # round

    def __post_init__(self) -> None:
        rules, starts = self.rules, self.rules.each("head_start")
        self.past = most_points(rules)
        self.below = min(rules.target, max(starts) + self.last * self.past + 1)
        dice = [size_of(notation) for notation in rules.each("dice")]
        faces = max(die.faces for die in dice)
        gains = faces * faces * len(dice) if rules.scoring == "difference" else faces
        self.kernel = min(self.past, sparse_from(self.arithmetic) * gains)  # of a step in a walk
        self.reached_past = min(self.past, self.below * gains)  # a die with gaps skips the others
        self.unlike = len(set(zip(starts, rules.each("dice"), strict=True)))
        self.round_bits = sum(die.bits for die in dice)
        always_moves = rules.scoring not in ONE_SCORER and any(die.lowest for die in dice)
        has_series = rules.rounds is None and not always_moves  # to sum, which doubles the digits
        self.bits = self.last * self.round_bits * (2 if has_series else 1)

    def engine(self, part: str) -> Cost:
        if self.rules.catch_up:
            return self.duel()
        return self._one_scorer(part) if self.rules.scoring in ONE_SCORER else self._own_rolls(part)

    def fractions(self, count: float) -> Cost:
        """Of putting that many weights in lowest terms, which grows with the square of a length."""
        if not self.arithmetic.exact:
            return Cost()
        words = self.bits / 30 + 1
        each = 1.2 * words * (words + 100) + 3 * CALL
        return Cost(count * each, count * 2 * self.arithmetic.size(self.bits), ADVICE)

    def paces(self) -> Cost:
        """Of sorting and binning the pace of a win in every round, with every score."""
        wins = self.last * self.past
        return Cost(wins * 200, wins * 70, ADVICE)

    def _bytes_past(self, bits: float) -> float:
        """Of a row of the scores past the target. A zero is only a pointer."""
        skipped = self.past - self.reached_past
        return self.reached_past * self.arithmetic.size(bits) + skipped * 8

    def _one_scorer(self, part: str) -> Cost:
        last, bits, below, past = self.last, self.bits, self.below, self.past
        compares_leaders = self.rules.leader_wins and part in ("chances", "winning")
        part = "chances" if part == "length" else part
        steps, seats, price = min(last, below) + 1, self.rules.players, self.arithmetic.price
        small, large = price(bits / 2, self.round_bits), price(bits / 2, bits / 4)
        mixes = min(self.unlike * seats, seats * (seats + 3) // 2)
        operations = self.unlike * steps * (below * self.kernel * small / 2 + 3 * CALL)
        operations += mixes * last * (steps * (4 * small + 2 * large) + 2 * CALL)
        columns = {"chances": 0, "winning": past, "scores": 40}.get(part, below + past)
        operations += seats * last * steps * columns * large / 8
        if part == "scores":  # the rounds are added up first, and only then meet the scores
            operations += seats * steps * (self.reached_past * large / 2 + past * price(0))
        if part in ("scores", "spread"):
            operations += seats * last * steps * 8 * small
        if part == "spread":
            operations += seats * last * (below + past) * 30  # finding the quantiles
        held = {"winning": 2 * past, "spread": 4 * (below + past)}.get(part, 0)
        cells = self.unlike * steps * below + last * (4 * steps + held)
        if compares_leaders:
            overlap = steps * last / (10 if seats > 2 else 20)
            with_factorials = bits + seats * last * math.log2(last + 1)
            each = price(with_factorials / 2, with_factorials / 4)
            operations += below * 3 * seats * (overlap * each * seats / 8 + 10 * CALL)
            cells += 2 * seats * steps * below
        beyond = self.unlike * steps * self._bytes_past(bits / 2)
        return Cost(operations, cells * self.arithmetic.size(bits / 2) + beyond, ADVICE)

    def _own_rolls(self, part: str) -> Cost:
        last, bits, below, past = self.last, self.bits, self.below, self.past
        seats, size = self.rules.players, self.arithmetic.size
        own_bits = bits / seats / 2  # in an average round
        small, large = self.arithmetic.price(own_bits), self.arithmetic.price(bits / 3, own_bits)
        scores = below if part in ("scores", "spread") else 0
        operations = self.unlike * last * (below * (self.kernel / 3 + 2) * small + 3 * CALL)
        operations += seats * last * (past * seats + scores) * 6 * large
        operations += seats * last * scores * 30
        walks = self.unlike * below * size(own_bits)
        walks += (self.unlike + seats) * self._bytes_past(own_bits)
        endings = 5 * (self._bytes_past(bits / 2) + scores * size(bits / 2))
        return Cost(operations, last * (walks + endings), ADVICE)

    def duel(self, layers: int = 1) -> Cost:
        """Of pushing that many grids of both scores through the game."""
        return self._grid(layers, self.below, whole=self.rules.scoring == "together")

    def outlook(self) -> Cost:
        return self._grid(3, self.rules.target, whole=True)

    def _grid(self, layers: int, below: int, whole: bool) -> Cost:
        rules, size = self.rules, below + self.past
        faces = [size_of(notation).faces for notation in rules.each("dice")]
        if rules.scoring == "difference":
            moves = 2 * min(self.past, math.prod(faces) * (3 if rules.catch_up else 1))
        else:
            moves = sum(min(self.past, each) for each in faces) + (4 if rules.catch_up else 0)
        phases = 1 if rules.scoring in ONE_SCORER else 4 if rules.catch_up else 2
        price = self.arithmetic.price(self.bits / 2, self.round_bits)
        if self.arithmetic.exact:
            price *= 0.6  # most cells of a layer are empty
        else:
            price *= (0.75 if size < 330 else 1.3) * (1.15 if rules.catch_up else 1)
        a_round = size * ((size if whole else below) * moves + size * (phases + 3)) * price
        a_round += (2 * moves + 30) * CALL
        cells = (3 * layers + 6) * size * size + 6 * self.last * size
        held = cells * self.arithmetic.size(self.bits)
        return Cost(layers * self.last * a_round, held, _DUEL_ADVICE)


def with_advice(cost: Cost, rules: DiceRace) -> Cost:
    if rules.rounds is None:
        return replace(cost, advice=f"{cost.advice} A round limit would help too.")
    return cost
