"""Charts of a pool's scores, and of what more dice or rerolls do."""

import math
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from solvers.core.arithmetic import Array
from solvers.pool.neighbours import Grid
from solvers.pool.rules import DicePool
from solvers.pool.solver import PoolSolution
from solvers.throws.distribution import Odds, reaches
from tabletop_odds.charts import marks
from tabletop_odds.charts.chart import Chart, NoChart
from tabletop_odds.charts.marks import bars, chance_axis, chance_hovers, hover
from tabletop_odds.charts.style import BLUE, GREEN, GREY, ORANGE, Spec, towards
from tabletop_odds.games.pool import words
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import amount, counted, listed, percent, plural, rough

_MOST_BARS = 150
_MOST_LABELLED = 10
_UNSEEN = 1e-4  # the ends are cut where less than this lies beyond
Chances = Callable[[Odds], Array]


def _seen(odds: Odds, chances: Chances) -> tuple[Array, Array]:
    """All of a short distribution, or a long one without its far ends."""
    kept = np.ones(len(odds.scores), bool)
    if len(kept) > 20:
        kept = (odds.at_least >= _UNSEEN) & (odds.at_most >= _UNSEEN)
    scores, values = odds.scores[kept], chances(odds)[kept]
    return marks.thinned(scores, 4 * _MOST_BARS), marks.thinned(values, 4 * _MOST_BARS)


def _bars(scores: Array, chances: Array, what: str, need: int) -> list[Spec]:
    traces = []
    for name, colour, part in (("Fails", GREY, scores < need), ("Succeeds", BLUE, scores >= need)):
        x, y = scores[part], chances[part]
        if not part.any():
            continue
        if len(scores) > _MOST_BARS:
            traces.append(marks.line(x, y, colour, chance_hovers(what, x, y), name))
            continue
        fit = np.ptp(scores) < _MOST_LABELLED
        texts = marks.labelled(percent(each, 0, 1) for each in y) if fit else {}
        width = 0.85 * np.diff(scores).min(initial=np.ptp(scores) or 1)
        traces.append(bars(x, y, colour, chance_hovers(what, x, y), name, width=width, **texts))
    return traces


def _distribution(
    solved: SolvedDesign[DicePool], chances: Chances, what: str, title: str, axis: str
) -> Chart:
    """`what` has {} for the score."""
    rules = solved.rules
    scores, values = _seen(solved.result.view(PoolSolution.odds), chances)
    traces = _bars(scores, values, what, rules.need)
    if rules.usable_rerolls:
        x, y = _seen(solved.result.view(PoolSolution.unaided_odds), chances)
        hovers = chance_hovers(f"With no rerolls, {what.lower()}", x, y)
        traces.append(marks.line(x, y, ORANGE, hovers, "No rerolls"))
    if old := solved.before(lambda old: old.view(PoolSolution.odds)):
        traces.append(marks.baseline_line(*_seen(old, chances), what.lower(), GREEN))
    return Chart(
        title,
        f"For each score: {axis.lower()}.",
        traces,
        marks.whole_axis("Score", [score for trace in traces for score in trace["x"]]),
        chance_axis(axis),
        {"barmode": "overlay"},
    )


def exactly(solved: SolvedDesign[DicePool]) -> Chart:
    figures = solved.result.figures
    mean, spread = amount(figures["mean"]), amount(math.sqrt(figures["variance"] or 0))
    title = f"The mean score is {mean}, with a spread (standard deviation) of {spread}"
    return _distribution(
        solved, lambda odds: odds.exactly, "Exactly {}", title, "Chance of exactly this"
    )


def _nine_in_ten(scores: Array, chances: Array, or_beyond: str) -> str:
    """The chances fall from a certain first one, which would tell the reader nothing."""
    if len(scores) == 1:
        return f"The score is always {amount(scores[0])}"
    place = max(1, np.flatnonzero(reaches(chances, 0.9))[-1])
    return f"{rough(chances[place])} of scores are {amount(scores[place])} {or_beyond}"


def at_least(solved: SolvedDesign[DicePool]) -> Chart:
    odds = solved.result.view(PoolSolution.odds)
    title = _nine_in_ten(odds.scores, odds.at_least, "or more")
    return _distribution(
        solved, lambda odds: odds.at_least, "At least {}", title, "Chance of at least this"
    )


def at_most(solved: SolvedDesign[DicePool]) -> Chart:
    odds = solved.result.view(PoolSolution.odds)
    title = _nine_in_ten(odds.scores[::-1], odds.at_most[::-1], "or less")
    return _distribution(
        solved, lambda odds: odds.at_most, "At most {}", title, "Chance of at most this"
    )


def _dice_needed(grid: Grid, need: int, noun: str, whose: str) -> str:
    """It names one step of the table, since more dice do not always help."""
    if need in grid.needs:
        chances = grid.success[:, grid.needs.index(need)]
        for level in (0.9, 0.5):
            if place := int(np.argmax(reaches(chances, level))):
                dice = counted(grid.counts[place], noun) + whose
                return (
                    f"Success reaches {level:.0%} with {dice}: "
                    f"{rough(chances[place])}, up from {rough(chances[place - 1])} with one fewer"
                )
    return f"Success by the number of {plural(noun)}{whose}"


def success_table(solved: SolvedDesign[DicePool]) -> Chart:
    rules, row = solved.rules, solved.rules.rows[solved.picked_row]
    grid = solved.result.view(PoolSolution.grid, solved.picked_row)
    counts, needs, noun = list(grid.counts), list(grid.needs), words.noun_of(row)
    hovers = [
        [
            hover(f"{counted(count, noun)}, needing {amount(need)}: {percent(chance)}")
            for need, chance in zip(needs, chances, strict=True)
        ]
        for count, chances in zip(counts, grid.success, strict=True)
    ]
    texts = [[hover(percent(p, 0, 0).removesuffix("%")) for p in each] for each in grid.success]
    across, down = range(len(needs)), range(len(counts))
    traces = [
        marks.cells(across, down, grid.success, towards(BLUE), hovers, texts, zmin=0, zmax=1.4)
    ]
    if row.dice in counts and rules.need in needs:
        now = [needs.index(rules.need)], [counts.index(row.dice)]
        traces.append(marks.rings(*now, "Now", 23, "square-open"))
    whose = f" in {row.name}" if len(rules.rows) > 1 else ""
    return Chart(
        _dice_needed(grid, rules.need, noun, whose),
        "A table of the chance of success, by the number of dice and the score needed.",
        traces,
        marks.named_axis(
            "Score needed (cells: success in %)",
            [*map(amount, needs)],
            range=marks.cell_range(across),
        ),
        marks.named_axis(
            plural(noun).capitalize(), [*map(str, counts)], range=marks.cell_range(down)[::-1]
        ),
        height=max(290, 70 + 24 * len(counts)),
    )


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


def one_more(solved: SolvedDesign[DicePool]) -> Chart:
    rules, additions = solved.rules, solved.result.view(PoolSolution.additions)
    by_mean = rules.usable_rerolls > 0 and rules.aim == "mean"
    figure, say = ("mean", amount) if by_mean else ("success", percent)
    missing = [_addition(rules, each.row) for each in additions if each.success is None]
    left_out = f"{_joined(missing, 'and')} could not be worked out" if missing else ""
    additions = [each for each in additions if each.success is not None]
    if not additions:
        raise NoChart(f"{left_out or 'No die and no reroll can be added to this pool'}.")
    now: Any = solved.result.figures[figure]
    then = {_addition(rules, each.row): getattr(each, figure) for each in additions}
    title = _best_addition(now, then, "the mean" if by_mean else "success", say)
    names, values = ["As it is", *then], [now, *then.values()]
    hovers = [hover(f"{name}: {say(value)}") for name, value in zip(names, values, strict=True)]
    colours = [GREY, *(ORANGE if each.row is None else BLUE for each in additions)]
    texts = marks.labelled(map(say, values))
    room = [min(0, 1.25 * min(values)), 1.25 * max(*values, 1e-9)]
    axis = marks.axis if by_mean else chance_axis
    return Chart(
        f"{title}. {left_out}" if left_out else title,
        "Bars of what one more reroll, or one more die of each kind, would give.",
        [bars(values, range(len(names)), colours, hovers, orientation="h", **texts)],
        axis("Mean score" if by_mean else "Chance of success", showgrid=True, range=room),
        marks.rows_axis(names),
        height=marks.rows_height(names),
    )
