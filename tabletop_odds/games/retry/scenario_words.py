"""The scenario in words: its chance, and what to do this turn."""

from collections.abc import Sequence
from typing import cast

from solvers.core.result import Result
from solvers.retry.rules import RetryCost
from solvers.retry.scenario import Advice, ScenarioPlay
from solvers.retry.solver import RetrySolution
from tabletop_odds.charts.chart import NoChart
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import MISSING, counted, listed, percent
from tabletop_odds.words.table import TextTable

NO_TASKS = "A scenario is a list of tasks with one deadline. Give at least one action some tasks."
_TIMES = "\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}"


def require_tasks(rules: RetryCost) -> None:
    if not rules.has_scenario:
        raise NoChart(NO_TASKS)


def best_play(result: Result[RetryCost]) -> ScenarioPlay:
    require_tasks(result.rules)
    return cast(ScenarioPlay, result.view(RetrySolution.scenario_play))


def left_pick(index: int) -> str:
    return f"tasks left {index + 1}"


def tasks_left(solved: SolvedDesign[RetryCost]) -> tuple[int, ...]:
    needed = enumerate(solved.rules.each("needed"))
    return tuple(solved.pick(left_pick(index), 0, tasks, tasks) for index, tasks in needed)


def most_debt(rules: RetryCost) -> int:
    """So much takes all the time that there is."""
    return rules.budget * rules.turns


def debt(solved: SolvedDesign[RetryCost]) -> int:
    return solved.pick("debt", 0, most_debt(solved.rules))


def tasks(rules: RetryCost, counts: Sequence[int]) -> str:
    """“2 × Hack and 1 × Safe”; empty for none."""
    pairs = zip(rules.actions, counts, strict=True)
    return listed(f"{count}{_TIMES}{name}" for name, count in pairs if count)


def scenario(rules: RetryCost) -> str:
    limits = f"in {counted(rules.turns, 'turn')} with {counted(rules.budget, 'pawn')} a turn"
    return f"{tasks(rules, rules.each('needed'))} {rules.wording(limits)}"


def verdict(result: Result[RetryCost]) -> str:
    chance = result.figures["finish_scenario"]
    if not chance:
        return "No play finishes the scenario in time."
    if result.figures["finish_scenario_sure"]:
        return "Paying alone finishes the scenario."
    return f"Paying alone cannot finish the scenario, but the best play does {_how(chance)}."


def _how(chance: object) -> str:
    return "every time" if chance == 1 else f"{percent(chance)} of the time"


def _move(rules: RetryCost, advice: Advice) -> str:
    moves = (("pay", advice.pay), ("roll", advice.roll))
    parts = [f"{verb} for {tasks(rules, counts)}" for verb, counts in moves if any(counts)]
    return ", and ".join(parts)


def finding(solved: SolvedDesign[RetryCost]) -> tuple[str, str]:
    """The chance of finishing, and how to begin."""
    rules = solved.rules
    first = best_play(solved.result).advice(rules.turns, rules.each("needed"))
    if not first.chance:
        more = rules.wording("Allow more turns or pawns, or ask for fewer tasks.")
        return f"No play finishes {scenario(rules)}.", more
    finishes = f"The best play gets everything done {_how(first.chance)}."
    # A turn is wasted only where that is as good, since equal plays go to fewer rolls.
    return finishes, f"In the first turn, {_move(rules, first) or 'there is time to wait'}."


def this_turn(solved: SolvedDesign[RetryCost]) -> TextTable:
    rules, play = solved.rules, best_play(solved.result)
    left, owed = tasks_left(solved), debt(solved)
    if not any(left):
        raise NoChart("With no tasks left, the scenario is finished.")
    rows = []
    for turns in range(rules.turns, 0, -1):
        advice = play.advice(turns, left, owed)
        moves = [tasks(rules, counts) if advice.chance else "" for counts in advice[:2]]
        chance = percent(advice.chance) if advice.chance else "Too late"
        rows.append([str(turns), *(move or MISSING for move in moves), chance])
    owing = rules.wording(counted(owed, "pawn")) if owed else "nothing"
    note = "Of equal plays, the one with the fewest rolls is shown."
    if owed >= rules.budget:
        note = rules.wording("All of this turn's pawns go on what is owed.")
    return TextTable(
        f"What to do this turn, with {tasks(rules, left)} left and {owing} owed",
        ["Turns left", "Pay for", "Roll for", "Finishes"],
        rows,
        note,
    )
