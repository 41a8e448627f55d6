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
        counts = ("any", "success" if dice[0] else "failure")
        wound = dice[1] * action.wound_cost * (action.wound_on in counts)
        adventure = dice[2] * action.adventure_cost * (action.adventure_on in counts)
        found[dice[0], wound + adventure] += chance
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


def scenario_planner(rules, style="best"):
    """`finish(turns, left, owed)`, and `choices(…)` with the chance after each (pay, roll).

    `left`, `pay` and `roll` have a number of tasks for each action.
    """
    actions = [rules.action(index) for index in range(len(rules.actions))]

    def price(pay, roll):
        return sum(
            paid * action.sure_cost + rolled * action.pawns
            for action, paid, rolled in zip(actions, pay, roll, strict=True)
        )

    def options(left, free):
        counts = list(product(*(range(tasks + 1) for tasks in left)))
        found = [
            (pay, roll)
            for pay, roll in product(counts, repeat=2)
            if min(less(less(left, pay), roll)) >= 0 and price(pay, roll) <= free
        ]
        if style == "best":
            return found
        own = {each[style == "roll"]: each for each in found if not any(each[style == "sure"])}
        return [
            option
            for tried, option in own.items()
            if not any(more != tried and min(less(more, tried)) >= 0 for more in own)
        ]

    @cache
    def rolling(turns, left, roll, owed):
        if not any(roll):
            return finish(turns - 1, left, owed)
        index = max(n for n, count in enumerate(roll) if count)
        one = tuple(int(n == index) for n in range(len(roll)))
        return sum(
            p * rolling(turns, less(left, one) if succeeds else left, less(roll, one), owed + more)
            for (succeeds, more), p in one_roll(actions[index]).items()
        )

    def choices(turns, left, owed):
        free, carried = floor(max(0, rules.budget - owed)), max(0, owed - rules.budget)
        return {
            (pay, roll): rolling(turns, less(left, pay), roll, carried)
            for pay, roll in options(left, free)
        }

    @cache
    def finish(turns, left, owed):
        if not any(left) or not turns:
            return int(not any(left))
        return max(choices(turns, left, owed).values())

    return finish, choices


def less(counts, others):
    return tuple(a - b for a, b in zip(counts, others, strict=True))
