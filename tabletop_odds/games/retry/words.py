"""The retry game in words."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from solvers.core.errors import TooLarge
from solvers.core.kinds import USUAL_FACES
from solvers.core.result import Result
from solvers.retry.balance import LEVERS, Change
from solvers.retry.rules import RetryCost
from solvers.retry.solver import RetrySolution
from tabletop_odds.games.retry import scenario_words
from tabletop_odds.presentation import Offer
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import MISSING, amount, counted, is_missing, listed, percent, span
from tabletop_odds.words.rules import value_words
from tabletop_odds.words.table import TextTable

_ONLY_ON = {"any": "", "failure": " on a failure", "success": " on a success"}


def owed(solved: SolvedDesign[RetryCost]) -> int:
    return solved.pick("owed", 0, solved.rules.budget - 1)


def pawns(rules: RetryCost, count: Any) -> str:
    return rules.wording(counted(count, "pawn"))


def purpose(rules: RetryCost) -> str:
    return rules.wording(
        "This is for any game in which a player can gamble on a cheap roll, or spend more to be "
        "sure. Costs are counted in pawns, and a roll can bring two mishaps that cost more later: "
        "wounds and adventures. Rename these under “Your own words”, with the rules."
    )


def sentence(rules: RetryCost) -> str:
    but = rules.wording(", and does not count morale") if rules.morale_value else ""
    tasks = f" The scenario is {scenario_words.scenario(rules)}{but}." if rules.has_scenario else ""
    return f"Spend {_prices(rules, range(len(rules.actions)))}.{tasks}"


def _prices(rules: RetryCost, indices: Sequence[int]) -> str:
    def price(name: str) -> str:
        values = [rules.each(name)[index] for index in indices]
        return span(min(values), max(values))

    def when(name: str) -> str:
        rolls = {rules.each(name)[index] for index in indices}
        return _ONLY_ON[rolls.pop()] if len(rolls) == 1 else ""

    costs: list[str] = []
    for name, cost in (("wound", rules.wound_cost), ("adventure", rules.adventure_cost)):
        if any(rules.each(name)[index] for index in indices):
            size = amount(cost) if costs else f"costs {counted(cost, 'pawn')}"
            costs.append(f"each {name}{when(f'{name}_on')} {size}")
    if rules.morale_value:
        back = f"a failed roll gives back {amount(rules.morale_value)} as morale"
        costs.append(f"and {back}" if costs else back)
    return rules.wording(
        f"{price('pawns')} {'pawn' if price('pawns') == '1' else 'pawns'} a roll until it "
        f"succeeds, or {price('sure_extra')} more to be sure{'; ' if costs else ''}"
        + ", ".join(costs)
    )


def caption(rules: RetryCost, only: int | None = None) -> str:
    def chances(index: int) -> str:
        action, say = rules.action(index), RetryCost.declared["success"].words
        wound = say(action.wound) + _ONLY_ON[action.wound_on]
        adventure = say(action.adventure) + _ONLY_ON[action.adventure_on]
        return f"{say(action.success)}, {wound}, {adventure}"

    indices = range(len(rules.actions)) if only is None else [only]
    actions = "; ".join(f"{rules.actions[index]} {chances(index)}" for index in indices)
    dice = rules.wording("Chances of success, wound and adventure")
    return f"{dice}: {actions} · {_prices(rules, indices)}"


def plan(rules: RetryCost) -> str:
    return f"{_deadline(rules)} with {pawns(rules, rules.budget)} a turn"


def _deadline(rules: RetryCost) -> str:
    return f"{counted(rules.tasks, 'task')} in {counted(rules.turns, 'turn')}"


def verdict(solved: SolvedDesign[RetryCost]) -> str:
    rules, stuck = solved.rules, _cannot_pay(solved)
    said = f"{cheaper(solved.result)}."
    if rules.has_scenario:
        with suppress(TooLarge):  # which the scenario's own figure says
            said += f" {scenario_words.verdict(solved.result)}"
        return said
    if not stuck:
        return said
    names = listed((rules.actions[index] for index in stuck), "or", most=4)
    those = "" if len(stuck) == len(rules.actions) else f" for {names}"
    return f"{said} But paying alone cannot finish the plan of {_deadline(rules)}{those}."


def _cannot_pay(solved: SolvedDesign[RetryCost]) -> list[int]:
    """The actions for which paying is no dearer, but too slow for the plan."""
    choices = enumerate(solved.result.view(RetrySolution.roll_or_pay))
    return [n for n, choice in choices if choice.better != "roll" and not solved.rules.can_pay(n)]


def offers(solved: SolvedDesign[RetryCost]) -> list[Offer]:
    rules, found = solved.rules, []
    stuck = [] if rules.has_scenario else _cannot_pay(solved)
    for name, noun, ending in (("turns", "turn", ""), ("budget", "pawn", " a turn")):
        for value in rules.declared[name].allowed() if stuck else []:
            if all(map(rules.replace(**{name: value}).can_pay, stuck)):
                label = f"Allow {counted(value, noun)}{ending}, so that paying can finish"
                found.append(Offer(rules.wording(label), name, value))
                break
    return found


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
    rest = f", and paying is cheaper for {those('pay')}" if "pay" in better else ""
    return f"On average, rolling and paying cost the same for {those('same')}{rest}"


def headline(solved: SolvedDesign[RetryCost]) -> list[str]:
    stems = ("expected_cost", "sure_cost", "chance_cheaper", "break_even_success")
    own = [f"{stem}_{solved.picked_row + 1}" for stem in stems]
    return ["finish_scenario", *own[:-1]] if solved.rules.has_scenario else own


def play(pay: int, roll: int) -> str:
    moves = (("Pay", pay), ("roll", roll))
    parts = [f"{verb} for {counted(tasks, 'task')}" for verb, tasks in moves if tasks]
    return (" and ".join(parts) or "wait").capitalize()


def when_to_roll(solved: SolvedDesign[RetryCost]) -> str:
    """For the start of the plan, when nothing is owed."""
    rules, index = solved.rules, solved.picked_row
    best, name = solved.result.view(RetrySolution.best_play, index), rules.actions[index]
    chance = best.chance[-1, -1, -1]
    if not chance:
        more = rules.wording("Allow more turns or pawns.")
        return f"No play finishes {plan(rules)} for {name}. {more}"
    if rules.can_pay(index):
        return f"For {name}, paying alone finishes this plan, so you never need to roll."
    first = play(best.pay[-1, -1, -1], best.roll[-1, -1, -1]).lower()
    return (
        f"For {name}, paying alone cannot finish in time. In the first turn, {first}. "
        f"The plan then comes off {percent(chance)} of the time."
    )


def change(rules: RetryCost, index: int, step: Change, faces: int = USUAL_FACES) -> str:
    rule = rules.declared[step.rule]
    old, new = (
        value_words(rule, v, faces) for v in (getattr(rules.action(index), step.rule), step.value)
    )
    costs = f"rolling {amount(step.expected_cost)}, paying {pawns(rules, step.sure_cost)}"
    shared = "" if rule.per else ", for all actions"
    nearest = "" if step.even else ", as near as it gets"
    return f"{rule.label} {old} → {new}{shared} ({costs}{nearest})"


def balance_table(solved: SolvedDesign[RetryCost]) -> TextTable:
    rows = []
    for index, choice in enumerate(solved.result.view(RetrySolution.roll_or_pay)):
        steps = solved.result.view(RetrySolution.changes, index, solved.faces)
        advice = change(solved.rules, index, steps[0], solved.faces) if steps else "None helps."
        cost = solved.result.figures[f"expected_cost_{index + 1}"]
        rows.append(
            [
                solved.rules.actions[index],
                "Never succeeds" if cost is None else pawns(solved.rules, cost),
                pawns(solved.rules, solved.rules.action(index).sure_cost),
                "About even already." if choice.about_even else advice,
            ]
        )
    header = ["Action", "Rolling", "Paying", "Smallest change to about even"]
    levers = listed((f"“{solved.rules.declared[name].label}”" for name in LEVERS), "or")
    note = f"About even is within 5%. Each change is to one of {levers}, and keeps all three dice."
    return TextTable("What would make it a real choice", header, rows, note)


def luck_table(solved: SolvedDesign[RetryCost]) -> TextTable:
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
    return TextTable("The cost of bad luck", [*map(solved.rules.wording, header)], rows, note)


def cost_cell(expected: Any, sure: float) -> str:
    rolling = "Rolling fails" if is_missing(expected) else f"Roll {amount(expected)}"
    return f"{rolling} · pay {amount(sure)}"
