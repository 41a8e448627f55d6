"""Charts of a pool's scores, and of the throws to its goal."""

from typing import Any

import numpy as np

from solvers.core.arithmetic import Array
from solvers.pool.rules import DicePool
from solvers.pool.solver import PoolSolution
from solvers.throws.distribution import reaches
from tabletop_odds.charts import marks
from tabletop_odds.charts.chart import Chart, NoChart
from tabletop_odds.charts.marks import bars, chance_axis, chance_hovers, hover
from tabletop_odds.charts.scores import Chances, Part, by_success, score_bars, seen
from tabletop_odds.charts.style import BLUE, GREEN, GREY, ORANGE, SERIES
from tabletop_odds.games.pool.score_words import in_units, score_heading
from tabletop_odds.games.pool.words import counted_tries, out_of_reach, tries
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import amount, percent, rough

# Orange and green come last, since the lines over the bars have them.
_BAND_COLOURS = (BLUE, *SERIES[:2:-1], GREEN, ORANGE)


def _parts(solved: SolvedDesign[DicePool]) -> list[Part]:
    """The named results, each with its chance. Without any, failure and success."""
    bands, figures = solved.rules.named_results, solved.result.figures
    if not bands:
        return by_success(solved.rules.need)
    lowest = bands[0].low
    colours = (GREY, *_BAND_COLOURS) if lowest is None else _BAND_COLOURS
    parts = [
        Part(f"{band.name} {percent(figures[f'band_{place}'])}", colour, band.holds)
        for place, (band, colour) in enumerate(zip(bands, colours, strict=False), 1)
    ]
    if lowest is not None:
        parts.insert(0, Part(f"Below {amount(lowest)}", GREY, lambda scores: scores < lowest))
    return parts


def _distribution(
    solved: SolvedDesign[DicePool], chances: Chances, what: str, title: str, axis: str
) -> Chart:
    """`what` has {} for the score."""
    rules = solved.rules
    scores, values = seen(solved.result.view(PoolSolution.odds), chances)
    traces = score_bars(scores, values, what, _parts(solved))
    if rules.usable_rerolls:
        x, y = seen(solved.result.view(PoolSolution.unaided_odds), chances)
        hovers = chance_hovers(f"With no rerolls, {what.lower()}", x, y)
        traces.append(marks.line(x, y, ORANGE, hovers, "No rerolls"))
    if old := solved.before(lambda old: old.view(PoolSolution.odds)):
        traces.append(marks.baseline_line(*seen(old, chances), what.lower(), GREEN))
    return Chart(
        title,
        f"For each score: {axis.lower()}.",
        traces,
        marks.whole_axis(score_heading(rules), [score for trace in traces for score in trace["x"]]),
        chance_axis(axis),
        {"barmode": "overlay"},
    )


def _yes_or_no(solved: SolvedDesign[DicePool]) -> Chart:
    odds, names = solved.result.view(PoolSolution.odds), ["No", "Yes"]
    chances = [odds.exactly[odds.scores == score].sum() for score in (0, 1)]
    hovers = [hover(f"{name}: {percent(p)}") for name, p in zip(names, chances, strict=True)]
    traces = [bars([0, 1], chances, [GREY, BLUE], hovers, **marks.labelled(map(percent, chances)))]
    old = solved.before(lambda old: old.figures["mean"] if old.rules.is_yes_or_no else None)
    if old is not None:
        traces.append(marks.baseline_points([0, 1], [1 - old, old], map(percent, [1 - old, old])))
    return Chart(
        f"The answer is yes {percent(chances[1])} of the time",
        "The chance of a no and of a yes.",
        traces,
        marks.named_axis("Answer", names),
        chance_axis(),
    )


def exactly(solved: SolvedDesign[DicePool]) -> Chart:
    if solved.rules.is_yes_or_no:
        return _yes_or_no(solved)
    figures = solved.result.figures
    mean, spread = in_units(solved.rules, figures["mean"]), amount(figures["spread"])
    title = f"The mean score is {mean}, with a spread (standard deviation) of {spread}"
    return _distribution(
        solved, lambda odds: odds.exactly, "Exactly {}", title, "Chance of exactly this"
    )


def _nine_in_ten(rules: DicePool, scores: Array, chances: Array, or_beyond: str) -> str:
    """The chances fall from a certain first one, which would tell the reader nothing."""
    if rules.is_yes_or_no:
        raise NoChart("The answer is a yes or a no, so there are no scores to add up.")
    if len(scores) == 1:
        return f"The score is always {in_units(rules, scores[0])}"
    place = max(1, np.flatnonzero(reaches(chances, 0.9))[-1])
    return f"{rough(chances[place])} of scores are {in_units(rules, scores[place])} {or_beyond}"


def at_least(solved: SolvedDesign[DicePool]) -> Chart:
    odds = solved.result.view(PoolSolution.odds)
    title = _nine_in_ten(solved.rules, odds.scores, odds.at_least, "or more")
    return _distribution(
        solved, lambda odds: odds.at_least, "At least {}", title, "Chance of at least this"
    )


def at_most(solved: SolvedDesign[DicePool]) -> Chart:
    odds = solved.result.view(PoolSolution.odds)
    title = _nine_in_ten(solved.rules, odds.scores[::-1], odds.at_most[::-1], "or less")
    return _distribution(
        solved, lambda odds: odds.at_most, "At most {}", title, "Chance of at most this"
    )


def throws(solved: SolvedDesign[DicePool]) -> Chart:
    rules, figures = solved.rules, solved.result.figures
    if rules.goal is None:
        raise NoChart("Set a goal, such as a monster's health, to see the throws that it takes.")
    outline = solved.result.view(PoolSolution.throws_outline)
    if outline is None:
        raise NoChart(out_of_reach(rules))
    x, heading = outline.throws, tries(rules).capitalize()
    done = [
        hover(f"Reached in {_done(rules, *each)}") for each in zip(x, outline.done_by, strict=True)
    ]
    traces = [marks.line(x, outline.done_by, ORANGE, done, "Reached by then")]
    if x[0] == 1:  # and so none is skipped
        just = [
            hover(f"Just {_done(rules, *each)}") for each in zip(x, outline.chance, strict=True)
        ]
        traces.insert(0, bars(x, outline.chance, BLUE, just, "Reached just then"))
    if old := solved.before(lambda old: old.view(PoolSolution.throws_outline)):
        traces.append(marks.baseline_line(old.throws, old.done_by, "reached in {}", GREEN))
    half, most = figures["median_throws"], figures["throws_90"]
    goal = in_units(rules, rules.goal)
    title = f"{counted_tries(rules, most)} will reach {goal} at least 9 times in 10"
    return Chart(
        title if half == most else f"{title}, and {amount(half)} at least half the time",
        "The chance that the goal is reached, by the number of throws.",
        traces,
        marks.whole_axis(heading, [each for trace in traces for each in trace["x"]]),
        chance_axis(),
    )


def _done(rules: DicePool, count: Any, chance: Any) -> str:
    return f"{counted_tries(rules, count)}: {percent(chance)}"
