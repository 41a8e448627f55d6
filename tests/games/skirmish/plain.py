"""A skirmish as its rules are written: every unit has its own health, and every die is thrown."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple


class Unit(NamedTuple):
    name: str
    chance: Fraction
    shots: int
    health: int
    cost: Fraction
    first_strike: bool
    volley: int


def army(rules, side, counts=None):
    """A unit for each piece, in the order in which they are lost."""
    chance = "attack" if side == "attacker" else "defence"
    columns = ("units", chance, "shots", "health", "cost", "first_strike", "volley")
    kinds = map(Unit, *map(rules.each, columns))
    counts = rules.each(f"{side}s") if counts is None else counts
    return tuple(kind for kind, count in zip(kinds, counts, strict=True) for _ in range(count))


@cache
def hits(dice):
    """The chance of each number of hits, for dice that hit with these chances."""
    scored = Counter({0: Fraction(1)})
    for chance in dice:
        before, scored = scored, Counter()
        for count, so_far in before.items():
            scored[count + 1] += so_far * chance
            scored[count] += so_far * (1 - chance)
    return +scored


def after_a_hit(healths, damage):
    standing = [place for place, health in enumerate(healths) if health]
    survivors = [place for place in standing if healths[place] > 1]
    targets = survivors if damage == "spread" and survivors else standing
    return tuple(health - (place in targets[:1]) for place, health in enumerate(healths))


class Battle:
    """A state is each side's tuple of healths. Support starts at 0, so it never stands."""

    def __init__(self, attackers, defenders, damage, rounds=None, retreat_at=0):
        self.armies = attackers, defenders
        self.damage, self.rounds, self.retreat_at = damage, rounds, retreat_at
        self.round = cache(self.round)
        self.endings_from = cache(self.endings_from)
        self.best_gain_from = cache(self.best_gain_from)

    @classmethod
    def of(cls, rules, attackers=None, defenders=None):
        armies = attackers or army(rules, "attacker"), defenders or army(rules, "defender")
        return cls(*armies, rules.damage, rules.rounds, rules.retreat_at)

    def standing(self, state, side):
        return [unit for unit, health in zip(self.armies[side], state[side], strict=True) if health]

    def hurt(self, healths, count):
        for _ in range(count):
            healths = after_a_hit(healths, self.damage)
        return healths

    def salvo(self, state, attack_dice, defence_dice):
        after = Counter()
        for (dealt, p), (taken, q) in product(
            hits(attack_dice).items(), hits(defence_dice).items()
        ):
            after[self.hurt(state[0], taken), self.hurt(state[1], dealt)] += p * q
        return after

    def after_the_volley(self):
        start = tuple(tuple(unit.health for unit in units) for units in self.armies)
        dice = [tuple(u.chance for u in units for _ in range(u.volley)) for units in self.armies]
        return self.salvo(start, *dice)

    def dice(self, state, side, first_strike):
        firing = [unit for unit in self.standing(state, side) if unit.first_strike == first_strike]
        return tuple(unit.chance for unit in firing for _ in range(unit.shots))

    def round(self, state):
        states = {state: Fraction(1)}
        for first_strike in (True, False):
            before, states = states, Counter()
            for now, chance in before.items():
                dice = [self.dice(now, side, first_strike) for side in (0, 1)]
                for after, step in self.salvo(now, *dice).items():
                    states[after] += chance * step
        return states

    def cannot_go_on(self, state, rounds_left):
        attackers, defenders = self.standing(state, 0), self.standing(state, 1)
        nobody_can_hit = not any(unit.chance and unit.shots for unit in attackers + defenders)
        return not attackers or not defenders or nobody_can_hit or rounds_left == 0

    def is_over(self, state, rounds_left):
        too_few = len(self.standing(state, 0)) <= self.retreat_at
        return too_few or self.cannot_go_on(state, rounds_left)

    def next_states(self, state, rounds_left):
        """The mean rounds that the step takes, and what follows. With no limit, misses repeat."""
        states = self.round(state)
        if rounds_left is not None:
            return 1, [(after, rounds_left - 1, chance) for after, chance in states.items()]
        moving = Fraction(1) - states[state]
        return 1 / moving, [
            (s, None, chance / moving) for s, chance in states.items() if s != state
        ]

    def mixed(self, steps, rounds):
        endings = Counter()
        for state, rounds_left, chance in steps:
            later, more_rounds = self.endings_from(state, rounds_left)
            rounds += chance * more_rounds
            for ending, share in later.items():
                endings[ending] += chance * share
        return endings, rounds

    def endings_from(self, state, rounds_left):
        """The chance of each last state, and the mean rounds until then."""
        if self.is_over(state, rounds_left):
            return {state: Fraction(1)}, 0
        rounds, steps = self.next_states(state, rounds_left)
        return self.mixed(steps, rounds)

    def endings(self):
        return self.mixed([(s, self.rounds, p) for s, p in self.after_the_volley().items()], 0)

    def spread(self, measure):
        """The chance of each value that `measure` gives a last state."""
        chances = Counter()
        for state, chance in self.endings()[0].items():
            chances[measure(state)] += chance
        return chances

    def mean(self, measure):
        return sum(value * chance for value, chance in self.spread(measure).items())

    def left(self, state):
        return len(self.standing(state, 0)), len(self.standing(state, 1))

    def cost_lost(self, state, side):
        pieces = zip(self.armies[side], state[side], strict=True)
        return sum(unit.cost for unit, health in pieces if unit.health and not health)

    def wins(self):
        outcomes = self.spread(lambda state: tuple(map(any, state)))
        return outcomes[True, False], outcomes[False, True]

    def figures(self):
        outcomes = self.spread(lambda state: tuple(map(any, state)))
        return {
            "attacker_wins": outcomes[True, False],
            "defender_wins": outcomes[False, True],
            "both_destroyed": outcomes[False, False],
            "withdrawn": outcomes[True, True],
            "expected_rounds": self.endings()[1],
            "attackers_left": self.mean(lambda state: self.left(state)[0]),
            "defenders_left": self.mean(lambda state: self.left(state)[1]),
            "attacker_cost_lost": self.mean(lambda state: self.cost_lost(state, 0)),
            "defender_cost_lost": self.mean(lambda state: self.cost_lost(state, 1)),
        }

    def lengths(self, most):
        """The chance of ending after just 0, 1 … `most` rounds."""
        states, chances = self.after_the_volley(), []
        for fought in range(most + 1):
            rounds_left = None if self.rounds is None else self.rounds - fought
            going = {s: chance for s, chance in states.items() if not self.is_over(s, rounds_left)}
            chances.append(sum(states.values()) - sum(going.values()))
            states = Counter()
            for state, chance in going.items():
                for after, step in self.round(state).items():
                    states[after] += chance * step
        return chances

    def gain(self, state):
        return self.cost_lost(state, 1) - self.cost_lost(state, 0)

    def best_gain_from(self, state, rounds_left):
        """For an attacker who may leave before any round."""
        if self.cannot_go_on(state, rounds_left):
            return self.gain(state)
        _, steps = self.next_states(state, rounds_left)
        fighting = sum(chance * self.best_gain_from(after, left) for after, left, chance in steps)
        return max(self.gain(state), fighting)

    def gain_of_a_round(self, state):
        later = None if self.rounds is None else self.rounds - 1
        after = sum(p * self.best_gain_from(s, later) for s, p in self.round(state).items())
        return after - self.gain(state)


def duel(rules, attacker, attackers, defender, defenders):
    """So many of one row against so many of another, to the end."""

    def only(side, row, count):
        return army(rules, side, [count * (each == row) for each in range(len(rules.units))])

    armies = only("attacker", attacker, attackers), only("defender", defender, defenders)
    return Battle(*armies, rules.damage).wins()


def share(rules, row, count, rival, rivals):
    """Of the two battles in which each attacks once: a win counts 1, and a draw a half."""
    won_attacking, lost_attacking = duel(rules, row, count, rival, rivals)
    lost_defending, won_defending = duel(rules, rival, rivals, row, count)
    return Fraction(2 + won_attacking + won_defending - lost_attacking - lost_defending, 4)
