"""The chart of what one more die, or one more reroll, would give."""

from collections.abc import Callable, Iterable
from typing import Any

from solvers.pool.rules import DicePool
from solvers.pool.solver import PoolSolution
from tabletop_odds.charts import marks
from tabletop_odds.charts.chart import Chart, NoChart
from tabletop_odds.charts.marks import bars, chance_axis, hover
from tabletop_odds.charts.style import BLUE, GREY, ORANGE
from tabletop_odds.games.pool import words
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import amount, listed, percent


def _addition(rules: DicePool, row: int | None) -> str:
    if row is None:
        return "One more reroll" if rules.rerolls else "A free reroll"
    more = f"One more {words.noun_of(rules.rows[row])}"
    return f"{more} in {rules.rows[row].name}" if len(rules.rows) > 1 else more


def _best_addition(now: float, then: dict[str, float], what: str, say: Callable[[Any], str]) -> str:
    """Changes that are too small to print count as none."""
    changed = {name: value for name, value in then.items() if say(value) != say(now)}
    if not changed:
        return f"{_joined(then, 'or')} changes next to nothing"
    rises = max(changed.values()) > now
    extreme = say(max(changed.values()) if rises else min(changed.values()))
    names = _joined([name for name, value in changed.items() if say(value) == extreme], "or")
    if rises and len(then) > 1:
        return f"{names} adds the most: from {say(now)} to {extreme}"
    return f"{names} {'raises' if rises else 'lowers'} {what} from {say(now)} to {extreme}"


def _joined(names: Iterable[str], last: str) -> str:
    first, *others = names
    return listed([first, *(name[0].lower() + name[1:] for name in others)], last)


def chart(solved: SolvedDesign[DicePool]) -> Chart:
    rules, additions = solved.rules, solved.result.view(PoolSolution.additions)
    figure, what, heading = "success", "success", "Chance of success"
    if rules.is_yes_or_no:
        figure, what, heading = "mean", "the chance of a yes", "Chance of a yes"
    elif rules.usable_rerolls and rules.aim == "mean":
        figure, what, heading = "mean", "the mean", "Mean score"
    is_chance = solved.result.declared[figure].unit == "chance"
    say: Callable[[Any], str] = percent if is_chance else amount
    missing = [_addition(rules, each.row) for each in additions if each.success is None]
    left_out = f"{_joined(missing, 'and')} could not be worked out" if missing else ""
    additions = [each for each in additions if each.success is not None]
    if not additions:
        raise NoChart(f"{left_out or 'No die and no reroll can be added to this pool'}.")
    now: Any = solved.result.figures[figure]
    then = {_addition(rules, each.row): getattr(each, figure) for each in additions}
    title = _best_addition(now, then, what, say)
    names, values = ["As it is", *then], [now, *then.values()]
    hovers = [hover(f"{name}: {say(value)}") for name, value in zip(names, values, strict=True)]
    colours = [GREY, *(ORANGE if each.row is None else BLUE for each in additions)]
    texts = marks.labelled(map(say, values))
    room = [min(0, 1.25 * min(values)), 1.25 * max(*values, 1e-9)]
    axis = chance_axis if is_chance else marks.axis
    return Chart(
        f"{title}. {left_out}" if left_out else title,
        "Bars of what one more reroll, or one more die of each kind, would give.",
        [bars(values, range(len(names)), colours, hovers, orientation="h", **texts)],
        axis(heading, showgrid=True, range=room),
        marks.rows_axis(names),
        height=marks.rows_height(names),
    )
