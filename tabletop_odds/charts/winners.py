"""Charts of any race: which seat wins, and in which round."""

from typing import Any

import numpy as np

from solvers.core.arithmetic import Array, highest
from solvers.core.result import Result
from tabletop_odds.charts import marks
from tabletop_odds.charts.chart import Chart, NoChart, as_text
from tabletop_odds.charts.marks import bars, chance_axis, chance_hovers, hover, whole_axis
from tabletop_odds.charts.style import GREEN, GREY, SERIES, Spec
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words import winners as words
from tabletop_odds.words.numbers import listed, percent, rough

Curve = tuple[Array, Array]  # whole numbers, and their chances
MOST_BARS = 60
_MOST_POINTS = 500


def _seat_names(players: int) -> list[str]:
    return [f"{'Player ' if players <= 4 else 'P'}{seat + 1}" for seat in range(players)]


def _seat_bars(wins: list[Any], **more: Any) -> Spec:
    hovers = [hover(f"Player {seat} wins {percent(win)}") for seat, win in enumerate(wins, 1)]
    colours = list(SERIES[: len(wins)])
    return bars(range(len(wins)), wins, colours, hovers, **more)


def win_chances(solved: SolvedDesign[Any]) -> Chart:
    result, seats = solved.result, solved.rules.players
    wins, names = words.wins_of(result), _seat_names(seats)
    traces = [_seat_bars(wins, **marks.labelled(map(percent, wins)))]
    nobody = result.figures["no_winner"]
    nobody_before = solved.before(lambda old: old.figures["no_winner"])
    if nobody or nobody_before:
        hovers, label = [hover(f"No winner: {percent(nobody)}")], marks.labelled([percent(nobody)])
        traces.append(bars([seats], [nobody], GREY, hovers, **label))
        names.append("Nobody")
    if wins_before := solved.before(lambda old: words.wins_of(old)[:seats]):
        before = dict(enumerate(wins_before))
        if nobody or nobody_before:
            before[seats] = nobody_before
        places, chances = np.array([*before]) - 0.3, [*before.values()]
        traces.append(marks.baseline_points(places, chances, map(percent, chances)))
    return Chart(
        words.fairness(result),
        "Bars of each seat's chance of winning, and of no winner if that can happen.",
        traces,
        marks.named_axis("Winner", names),
        chance_axis(),
        {"barmode": "overlay"},
    )


def fairness(solved: SolvedDesign[Any]) -> Chart:
    wins, seats = words.wins_of(solved.result), solved.rules.players
    share = sum(wins) / seats
    equal = f"Equal share, {percent(share)}"
    labels = {
        "mode": "text",
        "text": [as_text(percent(win)) for win in wins],
        "textposition": "top center",
    }
    traces = [
        _seat_bars(wins),
        # Above the line, which would strike through the label of a bar that is just short of it.
        marks.points(range(seats), [max(win, share) for win in wins], GREY, None) | labels,
        marks.line([-0.5, seats - 0.5], [share] * 2, GREY, None, equal, dash="dash"),
    ]
    if before := solved.before(lambda old: words.wins_of(old)[:seats]):
        traces.append(
            marks.baseline_points(np.arange(len(before)) - 0.3, before, map(percent, before))
        )
    title = "Every seat has an equal share"
    if gap := solved.result.figures["seat_gap"]:
        title = f"The best and worst seats are {percent(gap)} apart"
    elif seats == 1 or not share:
        title = words.fairness(solved.result)
    return Chart(
        title,
        "Bars of each seat's chance of winning, against an equal share.",
        traces,
        marks.named_axis("Seat", _seat_names(seats)),
        chance_axis("Chance of winning"),
    )


def _lengths(result: Result[Any]) -> Curve:
    if result.figures["median_rounds"] is None:
        raise NoChart(result.declared["median_rounds"].undefined)
    table = result.columns("length")
    return marks.visible(table["round"], table["chance"])


def _thinned(curve: Curve) -> Curve:
    rounds, chances = curve
    return marks.thinned(rounds, _MOST_POINTS), marks.thinned(chances, _MOST_POINTS)


def _baseline_lengths(solved: SolvedDesign[Any]) -> list[Spec]:
    ends = solved.before(lambda old: old.figures["median_rounds"] and _lengths(old))
    return (
        [marks.baseline_line(*_thinned(ends), "ends in round {}")]
        if isinstance(ends, tuple)
        else []
    )


def _likeliest_end(rounds: Array, ends: Array) -> str:
    likeliest, share = rounds[highest(ends)], rough(ends.max())
    if ends.max() == 1:
        return f"Every game ends in round {likeliest[0]}"
    if len(likeliest) > 1:
        return f"Rounds {listed(likeliest, most=4)} each end {share} of games, and none ends more"
    return f"{share} of games end in round {likeliest[0]}, the likeliest"


def endings(solved: SolvedDesign[Any]) -> Chart:
    rounds, ends = _lengths(solved.result)
    title = _likeliest_end(rounds, ends)
    rounds, ends = _thinned((rounds, ends))
    _, *by_seat = solved.result.columns("rounds").values()
    wins = np.array(by_seat)[:, rounds - 1]
    parts = [(f"Player {seat + 1} wins", SERIES[seat], each) for seat, each in enumerate(wins)]
    unwon = ends - wins.sum(0)
    if (unwon > 1e-12).any():
        parts.append(("No winner", GREY, np.where(unwon > 1e-12, unwon, 0)))
    traces = [
        bars(rounds, chances, colour, chance_hovers(name + " in round {}", rounds, chances), name)
        for name, colour, chances in parts
    ]
    return Chart(
        title,
        "Stacked bars of the chance that the game ends in each round, by who wins.",
        traces + _baseline_lengths(solved),
        whole_axis("Round", rounds),
        chance_axis("Chance of ending then"),
        {"barmode": "stack", "bargap": 0.2 if len(rounds) <= MOST_BARS else 0},
    )


def length(solved: SolvedDesign[Any]) -> Chart:
    rounds, chances = _thinned(_lengths(solved.result))
    median, most = (solved.result.figures[name] or 0 for name in ("median_rounds", "rounds_90"))
    hovers = chance_hovers("Ends in round {}", rounds, chances)
    lines = [(median, "Median")]
    if most:
        lines = [*lines, (most, "90%")] if median != most else [(median, "Median, 90%")]
    return Chart(
        words.usual_length(solved.result),
        "The distribution of rounds played, with the median and the 90% point.",
        [bars(rounds, chances, GREEN, hovers), *_baseline_lengths(solved)],
        whole_axis("Rounds played", rounds),
        chance_axis(),
        marks.upright([(float(x), label) for x, label in lines])
        | {"bargap": 0.2 if len(rounds) <= MOST_BARS else 0},
    )
