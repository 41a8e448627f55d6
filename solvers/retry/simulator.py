"""Actions and plans played with real random dice. Only the best play comes from the solver."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from solvers.core.arithmetic import FLOATS, Array
from solvers.core.frames import pd
from solvers.core.samples import UNDEFINED, Sample, squared_spread
from solvers.retry.plan import Plan, Style
from solvers.retry.rules import Action, RetryCost


def _roll(action: Action, times: int, random: np.random.Generator) -> tuple[Array, Array]:
    """The three dice: which rolls succeed, and what each one's mishaps cost."""
    success, wound, adventure = (
        random.random(times) < float(chance)
        for chance in (action.success, action.wound, action.adventure)
    )
    return success, wound * float(action.wound_cost) + adventure * float(action.adventure_cost)


def _retry(action: Action, games: int, random: np.random.Generator) -> tuple[Array, Array]:
    """The rolls taken and the cost paid until each game's action succeeds."""
    rolls, cost, trying = np.zeros(games, np.int32), np.zeros(games), np.arange(games)
    while len(trying):
        success, mishaps = _roll(action, len(trying), random)
        rolls[trying] += 1
        cost[trying] += action.pawns + mishaps - ~success * float(action.morale_value)
        trying = trying[~success]
    return rolls, cost


def _turns(
    rules: RetryCost, action: Action, style: Style, games: int, random: np.random.Generator
) -> Iterator[tuple[Array, ...]]:
    """After each turn: pawns free, tasks paid for, rolled for and left, and pawns owed."""
    best = Plan(action, rules, FLOATS).best_play() if style == "best" else None
    tasks, owed = np.full(games, rules.tasks), np.zeros(games)
    for turns_left in range(rules.turns, 0, -1):
        free = (rules.budget - owed).clip(min=0).astype(int)
        owed = (owed - rules.budget).clip(min=0)
        if best:
            pay, roll = (each[turns_left - 1, tasks, free] for each in (best.pay, best.roll))
        elif style == "sure":
            pay, roll = np.minimum(tasks, free // action.sure_cost), np.zeros_like(tasks)
        else:
            pay, roll = np.zeros_like(tasks), np.minimum(tasks, free // action.pawns)
        tasks = tasks - pay
        for attempt in range(roll.max()):
            rolling = np.flatnonzero(roll > attempt)
            success, mishaps = _roll(action, len(rolling), random)
            tasks[rolling] -= success
            owed[rolling] += mishaps
        yield free, pay, roll, tasks, owed


def play(rules: RetryCost, games: int, random: np.random.Generator) -> Iterator[tuple[str, Sample]]:
    for number in range(1, len(rules.actions) + 1):
        action = rules.action(number - 1)
        sure = action.pawns + action.sure_extra
        yield f"sure_cost_{number}", Sample("fixed", np.array([sure]))
        if action.success:
            rolls, cost = _retry(action, games, random)
            yield f"expected_rolls_{number}", Sample("mean", rolls)
            yield f"expected_cost_{number}", Sample("mean", cost)
            yield f"cost_variance_{number}", Sample("mean", squared_spread(cost))
            yield f"chance_cheaper_{number}", Sample("chance", cost < sure)
        else:
            yield f"chance_cheaper_{number}", Sample("chance", np.zeros(games, bool))
        morale = float(action.morale_value)
        even = (action.pawns + _roll(action, games, random)[1] - morale) / (sure - morale)
        within_reach = even.mean() <= 1 + 4 * even.std() / games**0.5
        yield f"break_even_success_{number}", Sample("mean", even) if within_reach else UNDEFINED
        styles: tuple[Style, ...] = ("best", "sure", "roll")
        for style in styles:
            for *_, tasks, _owed in _turns(rules, action, style, games, random):
                finished = tasks == 0
            yield f"finish_{style}_{number}", Sample("chance", finished)


def story(rules: RetryCost, random: np.random.Generator) -> pd.DataFrame:
    rows = []
    for index, name in enumerate(rules.actions):
        for turn, state in enumerate(_turns(rules, rules.action(index), "best", 1, random), 1):
            free, pay, roll, tasks, owed = (each[0] for each in state)
            ending = "Finished" if not tasks else "Out of time" if turn == rules.turns else ""
            rows.append((name, turn, free, pay, roll, tasks, owed, ending))
            if not tasks:
                break
    columns = [
        "Action",
        "Turn",
        "Pawns free",
        "Paid for",
        "Rolled for",
        "Tasks left",
        "Owed",
        "End",
    ]
    return pd.DataFrame(rows, columns=columns)
