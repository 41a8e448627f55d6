"""Actions and plans played with real random dice. Only the best play comes from the solver."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from solvers.core.arithmetic import FLOATS, Array
from solvers.core.frames import pd
from solvers.core.samples import UNDEFINED, Sample, squared_spread
from solvers.retry.plan import Plan, Style
from solvers.retry.rules import Action, RetryCost

BATCH = 100_000
_Samples = Iterator[tuple[str, Sample]]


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


def _in_batches(games: int, play: Callable[[int], Sequence[Array]]) -> list[Array]:
    """Only what is kept of each game is held for all of them."""
    kept: list[Array] = []
    for start in range(0, games, BATCH):
        batch = play(min(BATCH, games - start))
        kept = kept or [np.empty(games, each.dtype) for each in batch]
        for whole, part in zip(kept, batch, strict=True):
            whole[start : start + BATCH] = part
    return kept


def _rolling(action: Action, games: int, random: np.random.Generator) -> _Samples:
    if not action.success:
        yield "chance_cheaper", Sample("chance", np.zeros(games, bool))
        return
    rolls, cost = _in_batches(games, lambda count: _retry(action, count, random))
    yield "expected_rolls", Sample("mean", rolls)
    yield "expected_cost", Sample("mean", cost)
    yield "cost_variance", Sample("mean", squared_spread(cost))
    yield "chance_cheaper", Sample("chance", cost < action.sure_cost)


def _break_even(action: Action, games: int, random: np.random.Generator) -> Sample:
    morale = float(action.morale_value)
    [mishaps] = _in_batches(games, lambda count: _roll(action, count, random)[1:])
    even = (action.pawns + mishaps - morale) / (action.sure_cost - morale)
    within_reach = even.mean() <= 1 + 4 * even.std() / games**0.5
    return Sample("mean", even) if within_reach else UNDEFINED


def _finishing(
    rules: RetryCost, action: Action, style: Style, games: int, random: np.random.Generator
) -> Sample:
    def finished(count: int) -> list[Array]:
        [(*_, tasks, _owed)] = deque(_turns(rules, action, style, count, random), maxlen=1)
        return [tasks == 0]

    return Sample("chance", _in_batches(games, finished)[0])


def play(rules: RetryCost, games: int, random: np.random.Generator) -> _Samples:
    styles: tuple[Style, ...] = ("best", "sure", "roll")
    for number in range(1, len(rules.actions) + 1):
        action = rules.action(number - 1)
        yield f"sure_cost_{number}", Sample("fixed", np.array([action.sure_cost]))
        yield from ((f"{name}_{number}", each) for name, each in _rolling(action, games, random))
        yield f"break_even_success_{number}", _break_even(action, games, random)
        for style in styles:
            yield f"finish_{style}_{number}", _finishing(rules, action, style, games, random)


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
