"""A battle by recursion over every ordered roll, in fractions."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

from tests.games.race.plain import faces_of


class NaiveRisk:
    def __init__(self, rules):
        self.rules, self.armies = rules, rules.each("defenders")
        for name in ("throws", "losses", "choices", "conquest", "exchange"):
            setattr(self, name, cache(getattr(self, name)))

    def throws(self, die, bonuses):
        faces, found = faces_of(die), Counter()
        for roll in product(faces, repeat=len(bonuses)):
            dice = [face + bonus for face, bonus in zip(sorted(roll)[::-1], bonuses, strict=True)]
            if self.rules.clamp:
                dice = [max(min(faces), min(max(faces), face)) for face in dice]
            found[tuple(sorted(dice)[::-1])] += Fraction(1, len(faces) ** len(bonuses))
        return found

    def losses(self, throw, dice, die):
        found = Counter()
        for reply, chance in self.throws(die, self.rules.each("defend_bonus")[:dice]).items():
            pairs = list(zip(throw, reply, strict=False))
            kills = sum(a > d or (a == d and self.rules.ties == "attacker") for a, d in pairs)
            found[len(pairs) - kills, kills] += chance
        return found

    def choices(self, a, d, t):
        """{throw: (chance, dice, {dice: worth})}"""
        rules, most = self.rules, min(d, self.rules.max_defend_dice)
        seen, found = Counter(), {}
        for throw, chance in self.throws(rules.attack_die, rules.each("attack_bonus")[:a]).items():
            seen[throw[:most]] += chance
        for throw, chance in seen.items():
            worth = {}
            for dice in range(most, 0, -1):
                losses = self.losses(throw, dice, rules.each("defend_die")[t]).items()
                if rules.defence == "optimal":
                    worth[dice] = -sum(p * self.conquest(a - x, d - y, t) for (x, y), p in losses)
                elif rules.defence == "ratio":
                    worth[dice] = sum(p * (rules.ratio * x - y) for (x, y), p in losses)
            found[throw] = chance, max(worth, key=worth.get, default=most), worth
        return found

    def exchange(self, a, d, t):
        found = Counter()
        for throw, (chance, dice, _) in self.choices(a, d, t).items():
            for losses, p in self.losses(throw, dice, self.rules.each("defend_die")[t]).items():
                found[losses] += chance * p
        return found

    def conquest(self, a, d, t):
        if d == 0:
            last = t == len(self.armies) - 1
            return 1 if last else self.conquest(a - 1, self.armies[t + 1], t + 1)
        if a <= self.rules.retreat_at:
            return 0
        return sum(
            p * self.conquest(a - x, d - y, t) for (x, y), p in self.exchange(a, d, t).items()
        )

    def endings(self):
        """{(attackers left, defenders left): chance}, mean exchanges, and {territory: taken}."""
        going = {(self.rules.attackers, self.armies[0], 0): Fraction(1)}
        ended, exchanges, taken = Counter(), 0, Counter()
        while going:
            following = Counter()
            for (a, d, t), chance in going.items():
                taken[t] += chance * (d == 0)
                if d == 0 and t < len(self.armies) - 1:
                    following[a - 1, self.armies[t + 1], t + 1] += chance
                elif d == 0 or a <= self.rules.retreat_at:
                    ended[a + t, d + sum(self.armies[t + 1 :])] += chance
                else:
                    exchanges += chance
                    for (x, y), p in self.exchange(a, d, t).items():
                        following[a - x, d - y, t] += chance * p
            going = following
        return ended, exchanges, taken

    def figures(self):
        first = self.exchange(self.rules.attackers, self.armies[0], 0)
        ended, exchanges, _ = self.endings()

        def mean(value, over=first):
            return sum(value(*key) * chance for key, chance in over.items())

        def variance(value):
            return mean(lambda x, y: (value(x, y) - mean(value)) ** 2)

        return {
            "attacker_loss": mean(lambda x, y: x),
            "defender_loss": mean(lambda x, y: y),
            "loss_difference": mean(lambda x, y: x - y),
            "difference_variance": variance(lambda x, y: x - y),
            "variance_sum": variance(lambda x, y: x) + variance(lambda x, y: y),
            "conquest": mean(lambda a, d: d == 0, ended),
            "expected_exchanges": exchanges,
            "attackers_left": mean(lambda a, d: a, ended),
            "defenders_left": mean(lambda a, d: d, ended),
        }
