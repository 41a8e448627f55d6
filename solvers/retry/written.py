"""The scenario, or else the plan for one action, written as a turn."""

import re
from fractions import Fraction
from typing import NamedTuple

from solvers.core.nouns import forms_of
from solvers.core.written import Written
from solvers.formula.spelling import written_name
from solvers.retry.rules import QUARTERS, Action, RetryCost


class _Task(NamedTuple):
    """An action, with the names of its counter and of its two notes."""

    action: Action
    left: str
    paid: str
    rolled: str


def written(rules: RetryCost, row: int) -> Written:
    text = Written(1, rules.turns)
    needed = dict(enumerate(rules.each("needed"))) if rules.has_scenario else {row: rules.tasks}
    names = [_name(rules.actions[index]) for index in needed]
    if len({name.casefold() for name in names}) < len(names):
        names = [f"{name}_{n}" for n, name in enumerate(names, 1)]
    tasks = []
    for name, (index, count) in zip(names, needed.items(), strict=True):
        if count:
            text.counter(f"{name}_left", count)
            notes = (written_name(f"{name}_{end}") for end in ("left", "paid", "rolled"))
            tasks.append(_Task(rules.action(index), *notes))
    costs = _pay_the_debt(text, rules)
    text.add("# Share out what is free, before any roll.")
    for task in tasks:
        _share_out(text, task, is_last=task is tasks[-1])
    for task in tasks:
        _roll(text, task, costs)
    text.add(f"if {' + '.join(task.left for task in tasks)} = 0: win Finished")
    return text


def _name(words: str) -> str:
    return re.sub(r"\W+", "_", words.lower()).strip("_")[:24] or "action"


def _pay_the_debt(text: Written, rules: RetryCost) -> list[str]:
    """Gives the names of what the two mishaps cost. A counter is whole, so it may hold quarters."""
    costs = rules.wound_cost, rules.adventure_cost
    parts = 1 if all(cost.denominator == 1 for cost in costs) else QUARTERS
    budget = text.counter("budget", rules.budget)
    text.counter("debt")
    if parts == 1:
        text.add("free = max(0, budget - debt)")
    else:
        budget = f"{parts} * budget"
        text.add("# The debt and the two costs are in quarters.")
        text.add(f"free = max(0, {budget} - debt) / {parts}")
    text.add(f"debt = max(0, debt - {budget})")
    words = [_name(forms_of(word).one) for word in (rules.wound_word, rules.adventure_word)]
    words = words if words[0] != words[1] else ["wound", "adventure"]
    return [
        written_name(text.counter(f"{word}_cost", int(cost * parts)))
        for word, cost in zip(words, costs, strict=True)
    ]


def _share_out(text: Written, task: _Task, is_last: bool) -> None:
    for note, price in (task.paid, task.action.sure_cost), (task.rolled, task.action.pawns):
        affordable, spent = (
            (f"free / {price}", f"{price} * {note}") if price > 1 else ("free", note)
        )
        text.add(f"choose {note} from 0 to min({task.left}, {affordable})")
        if note == task.paid:
            text.add(f"{task.left} -= {note}; free -= {spent}")
        elif not is_last:
            text.add(f"free -= {spent}")


def _roll(text: Written, task: _Task, costs: list[str]) -> None:
    action = task.action
    with text.under(f"repeat {task.rolled} times"):
        text.add(f"success = {_chance(action.success)}", f"if success: {task.left} -= 1")
        mishaps = (action.wound, action.wound_on), (action.adventure, action.adventure_on)
        for (chance, rolls), cost in zip(mishaps, costs, strict=True):
            when = {"any": "", "failure": "not success and ", "success": "success and "}[rolls]
            text.add(f"if {when}{_chance(chance)}: debt += {cost}")


def _chance(chance: Fraction) -> str:
    return f"chance({chance.numerator}/{chance.denominator})"
