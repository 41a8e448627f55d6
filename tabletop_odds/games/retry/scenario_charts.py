"""Charts of finishing the tasks of several actions before one deadline."""

from collections.abc import Mapping
from typing import Any

from solvers.core.arithmetic import difference, highest
from solvers.core.errors import TooLarge
from solvers.core.result import Result
from solvers.retry.rules import RetryCost, Style
from solvers.retry.simulator import SCENARIO_FIGURES
from solvers.retry.solver import RetrySolution
from tabletop_odds.charts import marks
from tabletop_odds.charts.chart import Chart, NoChart
from tabletop_odds.charts.marks import axis, chance_axis, hover, rows_axis, rows_height
from tabletop_odds.charts.style import GREEN, GREY, towards
from tabletop_odds.games.retry import scenario_words, words
from tabletop_odds.games.retry.colours import STYLES
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import amount, counted, listed, percent, rough

_BELOW, _ABOVE = 4, 2  # how far the map reaches from the present turns and budget
Limits = tuple[int, int]  # turns, and pawns a turn


def _caption(rules: RetryCost) -> str:
    return f"{scenario_words.scenario(rules)} · {words.caption(rules)}"


def _by_style(result: Result[RetryCost]) -> dict[Style, Any]:
    scenario_words.require_tasks(result.rules)
    return {style: result.figures[name] for style, name in SCENARIO_FIGURES.items()}


def _gain_title(chances: Mapping[Style, Any]) -> str:
    if not chances["best"]:
        return "No play finishes the scenario in time"
    if chances["sure"]:
        return "Only paying finishes every time, so no play does better"
    gain = difference(chances["roll"], chances["best"])
    if not gain:
        return "Only rolling is as good as the best play, and only paying never finishes"
    size = f"{amount(100 * gain, 1)} pp" if gain >= 0.001 else "under 0.1 pp"
    return f"The best play gains {size} over only rolling, and only paying never finishes"


def gain(solved: SolvedDesign[RetryCost]) -> Chart:
    chances, old = _by_style(solved.result), solved.before(_by_style)
    labels = [label for label, _ in STYLES.values()]
    traces = [
        marks.bars(
            [chances[style]],
            [row],
            colour,
            [hover(f"{label}: {percent(chances[style])}")],
            orientation="h",
            width=0.6,
            **marks.labelled([percent(chances[style])]),
        )
        for row, (style, (label, colour)) in enumerate(STYLES.items())
    ]
    if old:
        rows = [row + 0.38 for row in range(len(old))]
        traces.append(marks.baseline_points([*old.values()], rows, map(percent, old.values())))
    return Chart(
        _gain_title(chances),
        "The chance of finishing the scenario with the best play, only paying and only rolling.",
        traces,
        chance_axis("Chance of finishing in time", range=[0, 1.2], showgrid=True),
        rows_axis(labels),
        {"barmode": "overlay"},
        _caption(solved.rules),
    )


def _bottleneck_title(now: float, lighter: Mapping[str, float]) -> str:
    if not any(lighter.values()):
        return "One task fewer, of any action, still leaves too little time"
    names, chances = [*lighter], [*lighter.values()]
    worst = [names[place] for place in highest(chances)]
    lift = f"one task fewer takes the chance from {rough(now)} to {rough(max(chances))}"
    if len(worst) == len(names) > 1:
        return f"No one action is the bottleneck: {lift}"
    verb = "is the bottleneck" if len(worst) == 1 else "are equal bottlenecks"
    return f"{listed(worst, most=3)} {verb}: {lift}"


def bottleneck(solved: SolvedDesign[RetryCost]) -> Chart:
    rules, play = solved.rules, scenario_words.best_play(solved.result)
    needed = rules.each("needed")
    now = play.advice(rules.turns, needed).chance
    if now == 1:
        raise NoChart("The best play finishes every time, so no action is a bottleneck.")
    fewer = play.with_one_fewer(rules.turns, needed)
    lighter = {rules.actions[index]: chance for index, chance in fewer.items()}
    names, chances = [*lighter], [*lighter.values()]
    worst = highest(chances)
    bars = marks.bars(
        chances,
        range(len(names)),
        [GREEN if row in worst else GREY for row in range(len(names))],
        [hover(f"{name}, one task fewer: {percent(p)}") for name, p in lighter.items()],
        orientation="h",
        width=0.6,
        **marks.labelled(map(percent, chances)),
    )
    return Chart(
        _bottleneck_title(now, lighter),
        "For each action, the chance of finishing the scenario with one of its tasks taken out.",
        [bars],
        chance_axis("Chance with one task fewer", range=[0, 1.2], showgrid=True),
        rows_axis(names),
        marks.upright([(now, f"Now: {percent(now)}")]),
        _caption(rules),
        rows_height(names),
    )


def _around(rules: RetryCost, name: str) -> list[int]:
    now = rules.value_of(name)
    return [each for each in rules.declared[name].allowed() if -_BELOW <= each - now <= _ABOVE]


def _by_limits(result: Result[RetryCost]) -> dict[Limits, float]:
    """Without the larger budgets that are too large to solve. The present one is tried first."""
    rules, turns = result.rules, _around(result.rules, "turns")
    chances: dict[Limits, float] = {}
    for budget in sorted(_around(rules, "budget"), key=lambda each: each != rules.budget):
        try:
            column = result.view(RetrySolution.scenario_by_turns, turns[-1], budget)
        except TooLarge:
            if budget <= rules.budget:
                raise
        else:
            chances |= {(each, budget): column[each - 1] for each in turns}
    return chances


def _map_title(rules: RetryCost, chances: Mapping[Limits, float]) -> str:
    """What a step would do: down from a sure thing, and else up."""
    now = chances[rules.turns, rules.budget]
    step, way = (-1, "fewer") if now == 1 else (1, "more")
    steps = {
        f"one turn {way}": (rules.turns + step, rules.budget),
        rules.wording(f"one pawn {way} a turn"): (rules.turns, rules.budget + step),
    }
    others = [f"{rough(chances[at])} with {what}" for what, at in steps.items() if at in chances]
    return "The chance of finishing is " + listed([f"{rough(now)} now", *others])


def by_turns_and_budget(solved: SolvedDesign[RetryCost]) -> Chart:
    rules = solved.rules
    scenario_words.require_tasks(rules)
    chances = _by_limits(solved.result)
    turns, budgets = (sorted(set(each)) for each in zip(*chances, strict=True))
    grid = [[chances[each, budget] for budget in budgets] for each in turns]
    hovers = {
        (each, budget): hover(
            rules.wording(f"{counted(each, 'turn')}, {counted(budget, 'pawn')} a turn"),
            f"Finishes {percent(chance)} of the time",
        )
        for (each, budget), chance in chances.items()
    }
    up, across = zip(*chances, strict=True)
    traces = [
        marks.cells(
            budgets,
            turns,
            grid,
            towards(GREEN),
            [[hovers[each, budget] for budget in budgets] for each in turns],
            [[hover(percent(chance, 0, 0)) for chance in row] for row in grid],
            zmin=0,
            zmax=1.25,
        ),
        marks.outlines([rules.budget], [rules.turns], "The present rules"),
        marks.targets(across, up, [*chances], [*hovers.values()]),
    ]
    cut = "" if budgets == _around(rules, "budget") else " (more are too large to solve)"
    return Chart(
        _map_title(rules, chances),
        rules.wording("A map of the chance of finishing the scenario, by turns and pawns a turn."),
        traces,
        axis(rules.wording(f"Pawns a turn{cut}"), dtick=1, range=marks.cell_range(budgets)),
        axis("Turns", dtick=1, range=marks.cell_range(turns), showgrid=False),
        caption=_caption(rules),
    )
