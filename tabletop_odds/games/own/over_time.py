"""How each counter of a designer's own game stands, round by round."""

from functools import partial
from typing import NamedTuple

import numpy as np

from solvers.core.arithmetic import Array
from solvers.core.result import Result
from solvers.own.rules import OwnGame
from solvers.own.steps import Variable
from tabletop_odds.charts import marks
from tabletop_odds.charts.chart import Chart, NoChart
from tabletop_odds.charts.marks import hover
from tabletop_odds.charts.style import GREY, SERIES
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import amount, counted, percent, span
from tabletop_odds.words.table import TextTable

COUNTER_PICK = "counter over time"
_NEARLY_ALL = 0.99  # the rounds are shown until this share of games is over
_MOST_POINTS, _MOST_ROWS = 100, 20
_NONE_CHANGES = "No step changes a counter, so there is nothing to follow."


class Course(NamedTuple):
    """Of one counter. Each has an entry for the start, and then for each round."""

    mean: Array
    low: Array
    high: Array


def changing_counters(rules: OwnGame) -> list[str]:
    return [name for name in rules.counters if isinstance(rules.counter(name), Variable)]


def _last_round(result: Result[OwnGame]) -> int:
    over_by = np.asarray(result.columns("length")["over_by"])
    return 1 + int(np.argmax(over_by >= _NEARLY_ALL - 1e-9))


def _course(name: str, result: Result[OwnGame]) -> Course | None:
    if name not in result.rules.counters:
        return None
    table, counters = result.columns("course"), result.rules.counters
    rows = slice(counters.index(name), _last_round(result) * len(counters), len(counters))
    start = result.rules.setup.starts[name]
    return Course(*(np.array([start, *table[column][rows]], float) for column in Course._fields))


def _band_words(course: Course, number: int) -> str:
    return span(amount(course.low[number]), amount(course.high[number]))


def _rounds_shown(course: Course, most: int) -> list[int]:
    return [0, *marks.thinned([*range(1, len(course.mean))], most)]


def _when(number: int) -> str:
    return f"After round {number:,}" if number else "At the start"


def chart(solved: SolvedDesign[OwnGame]) -> Chart:
    rules, names = solved.rules, changing_counters(solved.rules)
    if not names:
        raise NoChart(_NONE_CHANGES)
    name = next((each for each in names if each == solved.picks.get(COUNTER_PICK)), names[0])
    course, colour = _course(name, solved.result), SERIES[names.index(name) % len(SERIES)]
    assert course
    rounds = _rounds_shown(course, _MOST_POINTS)
    hovers = [
        hover(_when(n), f"Mean: {amount(course.mean[n])}", f"10% to 90%: {_band_words(course, n)}")
        for n in rounds
    ]
    traces = [
        marks.band(rounds, course.low[rounds], course.high[rounds], colour, 0.2, "10% to 90%"),
        marks.line(rounds, course.mean[rounds], colour, hovers, "Mean"),
    ]
    if old := solved.before(partial(_course, name)):
        then = _rounds_shown(old, _MOST_POINTS)
        hovers = [
            hover(f"{marks.BASELINE}, {_when(n).lower()}: {amount(old.mean[n])}") for n in then
        ]
        traces.append(marks.line(then, old.mean[then], GREY, hovers, marks.BASELINE, dash="dot"))
    whose = "player 1's " if rules.players > 1 and name not in rules.setup.shared else ""
    first, last = amount(course.mean[0]), amount(course.mean[-1])
    return Chart(
        f"On average {whose}{name} goes from {first} to {last} in {counted(rounds[-1], 'round')}",
        "The counter's mean after each round, in a band from its 10% point to its 90% point.",
        traces,
        marks.whole_axis("Rounds played", [x for each in traces for x in each["x"]]),
        marks.whole_axis(name, [y for each in traces for y in each["y"]]),
    )


def table(solved: SolvedDesign[OwnGame]) -> TextTable:
    names = changing_counters(solved.rules)
    courses = [course for name in names if (course := _course(name, solved.result))]
    if not courses:
        raise NoChart(_NONE_CHANGES)
    over_by = [0, *solved.result.columns("length")["over_by"]]

    def cell(course: Course, number: int) -> str:
        mean, band = amount(course.mean[number], 1), _band_words(course, number)
        return mean if mean == band else f"{mean} ({band})"

    rows = [
        [f"{n:,}" if n else "Start", percent(over_by[n]), *(cell(each, n) for each in courses)]
        for n in _rounds_shown(courses[0], _MOST_ROWS)
    ]
    whose = ", for player 1" if solved.rules.players > 1 else ""
    return TextTable(
        "Every counter that changes, after each round",
        ["Round", "Games over", *names],
        rows,
        f"The mean, and in brackets the 10% and 90% points{whose}. A game that is over keeps its "
        "counters as they ended.",
    )
