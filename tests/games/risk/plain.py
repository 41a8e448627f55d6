"""A battle by recursion over every ordered roll, in fractions."""

import math
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

from tests.games.race.plain import faces_of


def given_a_loss(exchange):
    return {losses: p / (1 - exchange[0, 0]) for losses, p in exchange.items() if any(losses)}


class NaiveRisk:
    """A state is (attackers, defenders, territory)."""

    def __init__(self, rules):
        self.rules, self.armies = rules, rules.each("defenders")
        for name in ("throws", "losses", "seen", "choices", "conquest", "exchange", "ending"):
            setattr(self, name, cache(getattr(self, name)))

    def throws(self, die, leader, spare, bonuses):
        dice = [faces_of(leader or die)] + [faces_of(die)] * (len(bonuses) + spare - 1)
        faces, found = [*faces_of(die), *dice[0]], Counter()
        for roll in product(*dice):
            kept = sorted(roll)[spare:][::-1]
            shown = [face + bonus for face, bonus in zip(kept, bonuses, strict=True)]
            if self.rules.clamp:
                shown = [max(min(faces), min(max(faces), face)) for face in shown]
            found[tuple(sorted(shown)[::-1])] += 1
        return {throw: Fraction(ways, found.total()) for throw, ways in found.items()}

    def losses(self, throw, dice, t):
        rules, found = self.rules, Counter()
        die, leader, fort = (
            rules.each(name)[t] for name in ("defend_die", "defend_leader", "fort")
        )
        highest, *lower = rules.each("defend_bonus")[:dice]
        replies = self.throws(die, leader, rules.defend_spare, (highest + fort, *lower))
        for reply, chance in replies.items():
            pairs = list(zip(throw, reply, strict=False))
            falls = sum(a < d or (a == d and rules.ties in ("defender", "both")) for a, d in pairs)
            kills = sum(a > d or (a == d and rules.ties in ("attacker", "both")) for a, d in pairs)
            found[falls, kills] += chance
        return found

    def seen(self, a, most):
        rules, found = self.rules, Counter()
        dice = rules.attack_die, rules.attack_leader, rules.attack_spare
        for throw, chance in self.throws(*dice, rules.each("attack_bonus")[:a]).items():
            found[throw[:most]] += chance
        return found

    def choices_if(self, a, d, t, staying):
        """{throw: (chance, dice, {dice: worth})}, if this state's own conquest is `staying`."""
        rules, most, found = self.rules, min(d, self.rules.max_defend_dice), {}

        def after(x, y):
            return self.conquest(a - x, d - y, t) if x or y else staying

        for throw, chance in self.seen(a, most).items():
            worth = {}
            for dice in range(most, 0, -1):
                losses = self.losses(throw, dice, t).items()
                if rules.defence == "optimal":
                    worth[dice] = -sum(p * after(x, y) for (x, y), p in losses)
                elif rules.defence == "ratio":
                    worth[dice] = sum(p * (rules.ratio * x - y) for (x, y), p in losses)
            found[throw] = chance, max(worth, key=worth.get, default=most), worth
        return found

    def choices(self, a, d, t):
        return self.choices_if(a, d, t, self.conquest(a, d, t))

    def mixed(self, choices, t):
        found = Counter()
        for throw, (chance, dice, _) in choices.items():
            for losses, p in self.losses(throw, dice, t).items():
                found[losses] += chance * p
        return found

    def exchange(self, a, d, t):
        return self.mixed(self.choices(a, d, t), t)

    def is_taken(self, a, d, t):
        return a > 0 and d <= (self.rules.goal if t == len(self.armies) - 1 else 0)

    def conquest(self, a, d, t):
        if self.is_taken(a, d, t):
            last = t == len(self.armies) - 1
            return 1 if last else self.conquest(a - 1, self.armies[t + 1], t + 1)
        if a <= self.rules.retreat_at:
            return 0
        guess = 0  # which is right at once if the defender can keep everybody from being hurt
        while True:
            exchange = self.mixed(self.choices_if(a, d, t, guess), t)
            onward = given_a_loss(exchange).items()
            worth = sum(p * self.conquest(a - x, d - y, t) for (x, y), p in onward)
            if worth == guess or self.rules.ties != "nobody":
                return worth
            guess = worth

    def ending(self, a, d, t):
        """{the state in which the fighting stops: chance}, and the mean exchanges until then."""
        if self.is_taken(a, d, t) and t < len(self.armies) - 1:
            return self.ending(a - 1, self.armies[t + 1], t + 1)
        if self.is_taken(a, d, t) or a <= self.rules.retreat_at:
            return {(a, d, t): 1}, 0
        exchange = self.exchange(a, d, t)
        if exchange[0, 0] == 1:
            return {(a, d, t): 1}, math.inf
        ends, exchanges = Counter(), 1 / Fraction(1 - exchange[0, 0])
        for (x, y), p in given_a_loss(exchange).items():
            later, length = self.ending(a - x, d - y, t)
            exchanges += p * length
            for state, chance in later.items():
                ends[state] += p * chance
        return ends, exchanges

    def endings(self):
        """{(attackers left, defenders left): chance}, mean exchanges, and {territory: taken}."""
        ends, exchanges = self.ending(self.rules.attackers, self.armies[0], 0)
        ended, taken = Counter(), Counter()
        for (a, d, t), chance in ends.items():
            ended[a + t, d + sum(self.armies[t + 1 :])] += chance
            for territory in range(t + self.is_taken(a, d, t)):
                taken[territory] += chance
        return ended, None if exchanges == math.inf else exchanges, taken

    def standstill(self):
        ends, _ = self.ending(self.rules.attackers, self.armies[0], 0)
        return sum(
            chance
            for state, chance in ends.items()
            if state[0] > self.rules.retreat_at and not self.is_taken(*state)
        )

    def figures(self):
        first = self.exchange(self.rules.attackers, self.armies[0], 0)
        ended, exchanges, taken = self.endings()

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
            "conquest": taken[len(self.armies) - 1],
            "expected_exchanges": exchanges,
            "attackers_left": mean(lambda a, d: a, ended),
            "defenders_left": mean(lambda a, d: d, ended),
        }
