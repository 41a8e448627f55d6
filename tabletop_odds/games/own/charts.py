"""Charts of how a designer's own game ends, and with what score."""

import numpy as np

from solvers.core.arithmetic import Array, highest
from solvers.core.result import Result
from solvers.own.rules import OwnGame
from solvers.own.solver import OwnSolution
from tabletop_odds.charts import marks
from tabletop_odds.charts.chart import Chart
from tabletop_odds.charts.marks import bars, chance_axis, hover
from tabletop_odds.charts.style import BLUE, GREY, SERIES
from tabletop_odds.games.own.verdict import mean_score, who_wins
from tabletop_odds.games.own.words import score_name
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import amount, listed, percent

_MOST_BARS = 150
_MOST_LABELLED = 10
_UNSEEN = 1e-4  # the ends of the scores are cut where less than this lies beyond


def _by_ending(result: Result[OwnGame]) -> dict[str, float]:
    table = result.columns("endings")
    return dict(zip(table["ending"], table["chance"], strict=True))


def _likeliest_ending(chances: dict[str, float]) -> str:
    names, most = [*chances], max(chances.values())
    likeliest = [f"“{names[place]}”" for place in highest([*chances.values()])]
    if most == 1:
        return f"Every game ends as {likeliest[0]}"
    if len(likeliest) > 1:
        return f"{listed(likeliest, most=4)} are the likeliest endings, at {percent(most)} each"
    return f"The likeliest ending is {likeliest[0]}, at {percent(most)}"


def endings(solved: SolvedDesign[OwnGame]) -> Chart:
    result, now = solved.result, _by_ending(solved.result)
    names, chances, winners = [*now], [*now.values()], result.view(OwnSolution.winners)
    colours = [GREY if winner is None else SERIES[winner] for winner in winners]
    hovers = [hover(f"{name}: {percent(chance)}") for name, chance in now.items()]
    labels = marks.labelled(map(percent, chances))
    traces = [bars(chances, range(len(names)), colours, hovers, orientation="h", **labels)]
    before = solved.before(_by_ending) or {}
    if in_both := {names.index(name): before[name] for name in before if name in now}:
        places, old = np.array([*in_both]) - 0.3, [*in_both.values()]
        traces.append(marks.baseline_points(old, places, map(percent, old)))
    says_more = len(winners) > len(set(winners))
    return Chart(
        _likeliest_ending(now) if says_more else who_wins(result),
        "Bars of the chance of each way in which the game can end.",
        traces,
        chance_axis(range=[0, 1.2], showgrid=True),
        marks.rows_axis(names),
        height=marks.rows_height(names),
    )


def _seen_scores(result: Result[OwnGame]) -> tuple[Array, Array, Array]:
    """All of a short distribution, or a long one without its far ends."""
    table = result.columns("scores")
    scores, chances, at_least = table["score"], table["chance"], table["at_least"]
    kept = np.arange(len(scores))
    if len(kept) > 20:
        kept = kept[(at_least >= _UNSEEN) & (chances.cumsum() >= _UNSEEN)]
    return scores[kept], chances[kept], at_least[kept]


def _as_a_line(scores: Array, chances: Array, at_least: Array) -> tuple[Array, Array, Array]:
    """With a 0 at both ends of each gap, which a line would otherwise bridge."""
    kept = marks.thinned(np.arange(len(scores)), 4 * _MOST_BARS)
    if len(kept) < len(scores):
        return scores[kept], chances[kept], at_least[kept]
    step = np.gcd.reduce(np.diff(scores).astype(np.int64))
    every = np.unique([scores - step, scores, scores + step])
    every = every[(scores[0] <= every) & (every <= scores[-1])]
    above = np.searchsorted(scores, every)
    return every, np.where(scores[above] == every, chances[above], 0), at_least[above]


def scores(solved: SolvedDesign[OwnGame]) -> Chart:
    values, chances, at_least = _seen_scores(solved.result)
    if is_a_line := len(values) > _MOST_BARS:
        values, chances, at_least = _as_a_line(values, chances, at_least)
    hovers = [
        hover(f"Exactly {amount(value)}: {percent(chance)}", f"At least that: {percent(or_more)}")
        for value, chance, or_more in zip(values, chances, at_least, strict=True)
    ]
    if is_a_line:
        traces = [marks.line(values, chances, BLUE, hovers)]
    else:
        fit = np.ptp(values) < _MOST_LABELLED
        texts = marks.labelled(percent(each, 0, 1) for each in chances) if fit else {}
        width = 0.85 * np.diff(values).min(initial=np.ptp(values) or 1)
        traces = [bars(values, chances, BLUE, hovers, width=width, **texts)]
    if old := solved.before(_seen_scores):
        traces.append(marks.baseline_line(*_as_a_line(*old)[:2], "exactly {}"))
    return Chart(
        mean_score(solved.result),
        "The chance of each score at the end of the game.",
        traces,
        marks.whole_axis(
            f"At the end: {score_name(solved.rules)}", [x for each in traces for x in each["x"]]
        ),
        chance_axis(),
    )
