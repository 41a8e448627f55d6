"""Cards as the rules read: every hand is listed, and a wild card is tried as every other."""

import math
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement, count

from solvers.cards.columns import values_in
from solvers.cards.readings import Hand
from solvers.formula.functions import apply
from solvers.formula.values import value_of


def longest_run(values):
    return max((next(n for n in count() if low + n not in values) for low in values), default=0)


class PlainCards:
    """A card is its row and its value. A blank one has the row after the last."""

    def __init__(self, rules):
        self.rules, self.blank = rules, len(rules.cards)
        rows = enumerate(zip(rules.each("copies"), rules.each("values"), strict=True))
        self.deck = [(row, v) for row, (n, text) in rows for v in (values_in(text) or [None]) * n]
        self.deck += [(self.blank, None)] * ((rules.deck_size or len(self.deck)) - len(self.deck))
        values = [value for _, value in self.deck if value is not None]
        self.possible = range(min(values), max(values) + 1) if values else range(0)
        self.read, self.endings, self.draws = (
            cache(self.read),
            cache(self.endings),
            cache(self.draws),
        )

    def draws(self, gone, size):
        """Each different handful from what is left, with its chance."""
        left = list((Counter(self.deck) - Counter(gone)).elements())
        hands = Counter(combinations(left, size))
        return [(hand, Fraction(ways, math.comb(len(left), size))) for hand, ways in hands.items()]

    def read(self, name, rows, cards, number, sign):
        uses_wilds = name in ("alike", "suited", "run", "suited_run")
        wild = [uses_wilds and (*self.rules.each("wild"), False)[row] for row, _ in cards]
        cards = [
            each
            for each, is_wild in zip(cards, wild, strict=True)
            if each[0] in rows and not is_wild
        ]
        worth = sorted(value or 0 for _, value in cards)
        values = Counter(value for _, value in cards if value is not None)
        suits = Counter(row for row, _ in cards if row != self.blank)
        fillings = [*map(set, combinations_with_replacement(self.possible, sum(wild)))] or [set()]
        by_suit = [{v for row, v in cards if row == suit and v is not None} for suit in suits]
        return {
            "held": lambda: len(cards),
            "total": lambda: sum(worth),
            "highest": lambda: sum(worth[::-1][:number]),
            "lowest": lambda: sum(worth[:number]),
            "count": lambda: sum(int(apply(sign, value, number)) for value in worth),
            "alike": lambda: max(values.values(), default=0) + sum(wild),
            "suited": lambda: max(suits.values(), default=0) + sum(wild),
            "run": lambda: max(longest_run({*values} | each) for each in fillings),
            "suited_run": lambda: max(
                longest_run(a | b) for a in [set(), *by_suit] for b in fillings
            ),
            "sets": lambda: sum(held >= number for held in values.values()),
            "different": lambda: len(suits),
        }[name]()

    def value(self, formula, own, rival=()):
        def read(reading):
            cards = tuple(sorted(rival if reading.hand == Hand.RIVAL else own, key=str))
            number = 1 if reading.number is None else int(value_of(reading.number, read))
            return self.read(reading.name, reading.rows, cards, number, reading.sign)

        return int(value_of(formula, read))

    def opening_hands(self, taken):
        return self.draws((), max(0, self.rules.hand - taken * self.rules.mulligan_cost))

    def endings(self, opening):
        """The chance of each score if this hand is kept; of None if what is given fails."""
        rules, endings = self.rules, Counter()
        drawn = min(rules.turns * rules.draws, len(self.deck) - len(opening))
        for later, chance in self.draws(opening, drawn):
            own = opening + later
            dealt = min(rules.rival, len(self.deck) - len(own)) if rules.reads_rival else 0
            for rival, its_chance in self.draws(tuple(sorted(own, key=str)), dealt):
                holds = not rules.given or self.value(rules.condition, own, rival)
                endings[self.value(rules.formula, own, rival) if holds else None] += (
                    chance * its_chance
                )
        return endings

    def success(self, endings):
        counted = {score: chance for score, chance in endings.items() if score is not None}
        wins = sum(chance for score, chance in counted.items() if score >= self.rules.need)
        return wins / sum(counted.values()) if any(counted.values()) else None

    def keeps(self, opening, again):
        if self.rules.keep:
            return self.value(self.rules.keep_test, opening) != 0
        return self.success(self.endings(opening)) >= self.success(again)

    def from_deal(self, taken=0):
        """The chance of each ending from this deal on, and of a counted game that throws it in."""
        is_last, is_endless = taken == self.rules.mulligans, self.rules.mulligans is None
        again = Counter() if is_last or is_endless else self.from_deal(taken + 1)[0]
        endings, thrown_in = Counter(), 0
        for opening, chance in self.opening_hands(taken):
            if is_last or self.keeps(opening, again):
                endings.update({end: chance * each for end, each in self.endings(opening).items()})
            else:
                thrown_in += chance
        if is_endless:
            again = Counter({end: chance / (1 - thrown_in) for end, chance in endings.items()})
        endings.update({end: thrown_in * each for end, each in again.items()})
        return +endings, thrown_in * (1 - again[None])

    def scores(self):
        endings = self.from_deal()[0]
        counted = 1 - endings.pop(None, 0)
        return {score: endings[score] / counted for score in sorted(endings)}

    def figures(self):
        (endings, thrown_in), scores = self.from_deal(), self.scores()
        mean = sum(score * chance for score, chance in scores.items())
        return {
            "success": self.success(endings),
            "mean": mean,
            "median": next(s for s in scores if 2 * sum(scores[n] for n in scores if n <= s) >= 1),
            "variance": sum((score - mean) ** 2 * chance for score, chance in scores.items()),
            "mulligan_chance": thrown_in / (1 - endings[None]),
            "given_chance": 1 - endings[None] if self.rules.given else None,
        }
