"""Retrying and planning by recursion over every result of the three dice, in fractions."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import floor, prod


def one_roll(action):
    """{(succeeds, mishap cost): chance}"""
    found, chances = Counter(), (action.success, action.wound, action.adventure)
    for dice in product((1, 0), repeat=3):
        chance = prod(p if up else 1 - p for up, p in zip(dice, chances, strict=True))
        found[dice[0], dice[1] * action.wound_cost + dice[2] * action.adventure_cost] += chance
    return +found


def costs_below(action, limit):
    done, going = Counter(), {Fraction(0): Fraction(1)}
    while going:
        following = Counter()
        for (spent, chance), ((succeeds, mishaps), p) in product(
            going.items(), one_roll(action).items()
        ):
            cost = spent + action.pawns + mishaps - (0 if succeeds else action.morale_value)
            if cost < limit:
                (done if succeeds else following)[cost] += chance * p
        going = following
    return done


def moments(action):
    """By the first step: the cost is one roll's, plus on failure the whole cost again."""
    rolls = [
        (action.pawns + mishaps - (0 if succeeds else action.morale_value), 1 - succeeds, p)
        for (succeeds, mishaps), p in one_roll(action).items()
    ]
    mean = sum(cost * p for cost, _, p in rolls) / action.success
    square = (
        sum((cost**2 + 2 * again * cost * mean) * p for cost, again, p in rolls) / action.success
    )
    return mean, square - mean**2


def planner(action, budget, style):
    """`finish(turns, tasks, owed)`, and `after(turns, tasks, pay, roll)` for one choice."""

    @cache
    def rolled(count):
        if not count:
            return {(0, 0): 1}
        found = Counter()
        for ((wins, owed), a), ((win, more), b) in product(
            rolled(count - 1).items(), one_roll(action).items()
        ):
            found[wins + win, owed + more] += a * b
        return found

    def after(turns, tasks, pay, roll, carried=0):
        results = rolled(roll).items()
        return sum(
            p * finish(turns - 1, tasks - pay - wins, carried + owed) for (wins, owed), p in results
        )

    @cache
    def finish(turns, tasks, owed):
        if not tasks or not turns:
            return int(not tasks)
        free = floor(max(0, budget - owed))
        options = [
            (pay, roll)
            for pay, roll in product(range(tasks + 1), repeat=2)
            if pay + roll <= tasks and pay * action.sure_cost + roll * action.pawns <= free
        ]
        if style != "best":
            options = [max(option for option in options if not option[style == "sure"])]
        return max(after(turns, tasks, *option, max(0, owed - budget)) for option in options)

    return finish, after
