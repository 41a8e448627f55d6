"""The retry game in words."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from solvers.core.kinds import USUAL_FACES
from solvers.core.result import Result
from solvers.retry.balance import Change
from solvers.retry.rules import RetryCost
from solvers.retry.solver import RetrySolution
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import MISSING, amount, counted, is_missing, listed, percent, span
from tabletop_odds.words.rules import rule_words, value_words
from tabletop_odds.words.table import Table

_DICE = ("success", "wound", "adventure")


def owed(solved: SolvedDesign[RetryCost]) -> int:
    return solved.pick("owed", 0, solved.rules.budget - 1)


def sentence(rules: RetryCost) -> str:
    def pawns(name: str) -> str:
        return span(min(rules.each(name)), max(rules.each(name)))

    morale = f", and a failed roll gives back {amount(rules.morale_value)}"
    return (
        f"Commit {pawns('pawns')} {'pawn' if pawns('pawns') == '1' else 'pawns'} a roll until it "
        f"succeeds, or {pawns('sure_extra')} more to be sure; a wound costs "
        f"{counted(rules.wound_cost, 'pawn')}, an adventure {amount(rules.adventure_cost)}"
        f"{morale if rules.morale_value else ''}."
    )


def caption(rules: RetryCost, only: int | None = None) -> str:
    def chances(index: int) -> str:
        return ", ".join(rules.declared[name].words(rules.each(name)[index]) for name in _DICE)

    def each(name: str) -> str:
        return rule_words(rules, name) if only is None else str(rules.each(name)[only])

    indices = range(len(rules.actions)) if only is None else [only]
    actions = "; ".join(f"{rules.actions[index]} {chances(index)}" for index in indices)
    costs = f"wound {amount(rules.wound_cost)}, adventure {amount(rules.adventure_cost)}"
    return (
        f"Success, wound, adventure: {actions} · pawns: roll {each('pawns')}, "
        f"sure +{each('sure_extra')}, {costs}, morale {amount(rules.morale_value)}"
    )


def plan(rules: RetryCost) -> str:
    tasks, turns = counted(rules.tasks, "task"), counted(rules.turns, "turn")
    return f"{tasks} in {turns} with {counted(rules.budget, 'pawn')} a turn"


def verdict(solved: SolvedDesign[RetryCost]) -> str:
    return cheaper(solved.result) + "."


def cheaper(result: Result[RetryCost]) -> str:
    better = [choice.better for choice in result.view(RetrySolution.roll_or_pay)]
    every = " for every action" if len(better) > 1 else ""
    if set(better) == {"pay"}:
        return "On average, paying beats rolling" + every
    if set(better) == {"roll"}:
        return "On average, rolling beats paying" + every

    def those(kind: str) -> str:
        pairs = zip(result.rules.actions, better, strict=True)
        return listed((name for name, each in pairs if each == kind), most=4)

    if "roll" in better:
        return f"On average, rolling beats paying for {those('roll')}"
    return f"On average, rolling and paying cost the same for {those('same')}"


def headline(solved: SolvedDesign[RetryCost]) -> list[str]:
    stems = ("expected_cost", "sure_cost", "chance_cheaper", "break_even_success")
    return [f"{stem}_{solved.picked_row + 1}" for stem in stems]


def play(pay: int, roll: int) -> str:
    parts = [f"{verb} for {tasks}" for verb, tasks in (("pay", pay), ("roll", roll)) if tasks]
    return " and ".join(parts) or "do nothing"


def when_to_roll(solved: SolvedDesign[RetryCost]) -> str:
    rules, index = solved.rules, solved.picked_row
    best, free = solved.result.view(RetrySolution.best_play, index), rules.budget - owed(solved)
    rolls, name = best.roll[:, 1:, free] > 0, rules.actions[index]
    if not rolls.any():
        return f"For {name}, rolling is never the best play in this plan."
    spans = [
        f"{counted(turns, 'turn')} and {_runs(np.flatnonzero(row) + 1)} "
        + ("tasks" if row[1:].any() else "task")
        for turns, row in enumerate(rolls, 1)
        if row.any()
    ]
    more = "; and so on, as the chart shows" if len(spans) > 4 else ""
    now = play(best.pay[-1, -1, free], best.roll[-1, -1, free])
    return (
        f"Roll for {name} only where paying alone cannot finish in time: with "
        f"{'; '.join(spans[:4])} left{more}. At the start, {now}; the plan then comes off "
        f"{percent(best.chance[-1, -1, free])} of the time."
    )


def _runs(numbers: Iterable[int]) -> str:
    """As in 2 to 5 or 7."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1][1:] = [number]
        else:
            runs.append([number])
    return listed((" to ".join(map(str, run)) for run in runs), "or")


def change(rules: RetryCost, index: int, step: Change, faces: int = USUAL_FACES) -> str:
    rule = rules.declared[step.rule]
    old, new = (
        value_words(rule, v, faces) for v in (getattr(rules.action(index), step.rule), step.value)
    )
    costs = f"{amount(step.expected_cost)} against {counted(step.sure_cost, 'pawn')}"
    shared = "" if rule.per else ", for all actions"
    return f"{rule.label} {old} → {new}{shared} ({costs}{'' if step.even else ', the nearest'})"


def balance_table(solved: SolvedDesign[RetryCost]) -> Table:
    rows = []
    for index, choice in enumerate(solved.result.view(RetrySolution.roll_or_pay)):
        steps = solved.result.view(RetrySolution.changes, index, solved.faces)
        advice = change(solved.rules, index, steps[0], solved.faces) if steps else "None helps."
        cost = solved.result.figures[f"expected_cost_{index + 1}"]
        now = "cannot succeed" if cost is None else amount(cost)
        now += f" against {solved.rules.action(index).sure_cost}"
        rows.append(
            [
                solved.rules.actions[index],
                now,
                "About even already." if choice.about_even else advice,
            ]
        )
    header = ["Action", "Rolling against paying, in pawns", "Smallest change to about even"]
    return Table("What would make it a real choice", header, rows, "About even is within 5%.")


def luck_table(solved: SolvedDesign[RetryCost]) -> Table:
    rows = []
    for index, name in enumerate(solved.rules.actions):
        costs, rolls = (
            solved.result.view(view, index)
            for view in (RetrySolution.cost_bars, RetrySolution.roll_bars)
        )
        points = [costs.at_90, costs.at_99, rolls.at_90, rolls.at_99] if costs and rolls else []
        rows.append([name, *(map(amount, points) if points else [MISSING] * 4)])
    header = ["Action", "Pawns, 90%", "Pawns, 99%", "Rolls, 90%", "Rolls, 99%"]
    note = "That share of tries takes no more than this."
    return Table("The cost of bad luck", header, rows, note)


def cost_cell(expected: Any, sure: float, gap: str = " ") -> str:
    return f"{'never' if is_missing(expected) else amount(expected)}{gap}v {amount(sure)}"
