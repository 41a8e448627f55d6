"""Actions and plans played with real random dice. Only the best play comes from the solver."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from solvers.core.arithmetic import FLOATS, Array
from solvers.core.columns import pd
from solvers.core.samples import UNDEFINED, Sample, squared_spread
from solvers.retry.plan import Plan
from solvers.retry.rules import Action, RetryCost, Style
from solvers.retry.scenario import Scenario, ScenarioPlay

BATCH = 100_000
SCENARIO_FIGURES: dict[Style, str] = {
    "best": "finish_scenario",
    "sure": "finish_scenario_sure",
    "roll": "finish_scenario_roll",
}
_Samples = Iterator[tuple[str, Sample]]


def _dice(action: Action, times: int, random: np.random.Generator) -> list[Array]:
    """Which rolls show a success, a wound and an adventure."""
    chances = action.success, action.wound, action.adventure
    return [random.random(times) < float(chance) for chance in chances]


def _mishaps(action: Action, success: Array | np.bool_, wound: Array, adventure: Array) -> Array:
    counts = {"any": True, "success": success, "failure": ~success}
    wounds = (wound & counts[action.wound_on]) * float(action.wound_cost)
    return wounds + (adventure & counts[action.adventure_on]) * float(action.adventure_cost)


def _roll(action: Action, times: int, random: np.random.Generator) -> tuple[Array, Array]:
    """Which rolls succeed, and what each one's mishaps cost."""
    success, wound, adventure = _dice(action, times, random)
    return success, _mishaps(action, success, wound, adventure)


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


def _scenario_turns(
    rules: RetryCost, play: ScenarioPlay, games: int, random: np.random.Generator
) -> Iterator[tuple[Array, ...]]:
    """As `_turns`, with a column of tasks for each action."""
    tasks, owed = np.tile(np.array(rules.each("needed"), np.int8), (games, 1)), np.zeros(games)
    for turns_left in range(rules.turns, 0, -1):
        free = (rules.budget - owed).clip(min=0).astype(int)
        owed = (owed - rules.budget).clip(min=0)
        chosen = play.commitments(turns_left, tasks, free)
        pay, roll = (each.astype(np.int8)[chosen] for each in (play.pay, play.roll))
        tasks = tasks - pay
        for index, (action, _) in enumerate(rules.scenario()):
            for attempt in range(roll[:, index].max()):
                rolling = np.flatnonzero(roll[:, index] > attempt)
                success, mishaps = _roll(action, len(rolling), random)
                tasks[rolling, index] -= success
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
    """A ratio of two means. Each roll's value is how far it pulls that ratio, to first order."""
    wound, adventure = _in_batches(games, lambda count: _dice(action, count, random)[1:])
    failed = _mishaps(action, np.False_, wound, adventure)
    failed += action.pawns - float(action.morale_value)
    spare = action.sure_extra - _mishaps(action, np.True_, wound, adventure)
    whole = failed.mean() + spare.mean()
    if whole <= 0 or spare.mean() < -4 * spare.std() / games**0.5:
        return UNDEFINED
    even = failed.mean() / whole
    failed *= (1 - even) / whole
    spare *= even / whole
    failed -= spare
    return Sample("mean", failed + even)


def _finishing(
    rules: RetryCost, action: Action, style: Style, games: int, random: np.random.Generator
) -> Sample:
    def finished(count: int) -> list[Array]:
        [(*_, tasks, _owed)] = deque(_turns(rules, action, style, count, random), maxlen=1)
        return [tasks == 0]

    return Sample("chance", _in_batches(games, finished)[0])


def _finishing_all(
    rules: RetryCost, style: Style, games: int, random: np.random.Generator
) -> Sample:
    chosen = Scenario(rules, style, FLOATS, rules.turns).play()

    def finished(count: int) -> list[Array]:
        [(*_, tasks, _owed)] = deque(_scenario_turns(rules, chosen, count, random), maxlen=1)
        return [tasks.sum(axis=1) == 0]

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
    for style, name in SCENARIO_FIGURES.items():
        yield name, _finishing_all(rules, style, games, random) if rules.has_scenario else UNDEFINED


def story(rules: RetryCost, random: np.random.Generator) -> pd.DataFrame:
    """The scenario if there is one, and else each action's plan."""
    rows = _scenario_story(rules, random) if rules.has_scenario else _plan_stories(rules, random)
    free = rules.wording("Pawns free")
    columns = ["Action", "Turn", free, "Paid for", "Rolled for", "Tasks left", "Owed", "End"]
    return pd.DataFrame(list(rows), columns=columns)


def _ending(rules: RetryCost, turn: int, tasks: int) -> str:
    return "Finished" if not tasks else "Out of time" if turn == rules.turns else ""


def _plan_stories(rules: RetryCost, random: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    for index, name in enumerate(rules.actions):
        for turn, state in enumerate(_turns(rules, rules.action(index), "best", 1, random), 1):
            free, pay, roll, tasks, owed = (each[0] for each in state)
            yield name, turn, free, pay, roll, tasks, owed, _ending(rules, turn, tasks)
            if not tasks:
                break


def _scenario_story(rules: RetryCost, random: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    """Each turn has a row for each action that had tasks left."""
    best = Scenario(rules, "best", FLOATS, rules.turns).play()
    unfinished = np.flatnonzero(rules.each("needed"))
    for turn, state in enumerate(_scenario_turns(rules, best, 1, random), 1):
        free, pay, roll, tasks, owed = (each[0] for each in state)
        for n in unfinished:
            ending = _ending(rules, turn, tasks.sum()) if n == unfinished[-1] else ""
            yield rules.actions[n], turn, free, pay[n], roll[n], tasks[n], owed, ending
        unfinished = np.flatnonzero(tasks)
