"""Charts of a dice race: who wins, with what, and when."""

from typing import Any

import numpy as np

from solvers.core.arithmetic import Array
from solvers.core.result import Result
from solvers.race.rules import DiceRace
from solvers.race.solver import RaceSolution
from tabletop_odds.charts import marks
from tabletop_odds.charts.chart import Chart, NoChart
from tabletop_odds.charts.marks import axis, bars, chance_axis, chance_hovers, hover, whole_axis
from tabletop_odds.charts.style import GREEN, GREY, PINK, SERIES, Spec
from tabletop_odds.games.race import words
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import amount, counted, percent, rough

Curve = tuple[Array, Array]  # whole numbers, and their chances
_MOST_BARS = 60
_MOST_POINTS = 500


def _seat_names(players: int) -> list[str]:
    return [f"{'Player ' if players <= 4 else 'P'}{seat + 1}" for seat in range(players)]


def _seat_bars(wins: list[Any], name: str = "") -> Spec:
    hovers = [hover(f"Player {seat} wins {percent(win)}") for seat, win in enumerate(wins, 1)]
    colours = list(SERIES[: len(wins)])
    return bars(range(len(wins)), wins, colours, hovers, name, **marks.labelled(map(percent, wins)))


def win_chances(solved: SolvedDesign[DiceRace]) -> Chart:
    result, seats = solved.result, solved.rules.players
    nobody = result.figures["no_winner"]
    undecided = marks.labelled([percent(nobody)])
    traces = [
        _seat_bars(words.wins_of(result)),
        bars([seats], [nobody], GREY, [hover(f"No winner: {percent(nobody)}")], **undecided),
    ]
    if before := solved.before(lambda old: [*words.wins_of(old)[:seats], old.figures["no_winner"]]):
        places = np.array([*range(len(before) - 1), seats]) - 0.3
        traces.append(marks.baseline_points(places, before, map(percent, before)))
    return Chart(
        words.fairness(result),
        "Bars of each seat's chance of winning, and of no winner.",
        traces,
        marks.named_axis("Winner", [*_seat_names(seats), "Nobody"]),
        chance_axis(),
        {"barmode": "overlay"},
    )


def fairness(solved: SolvedDesign[DiceRace]) -> Chart:
    wins, seats = words.wins_of(solved.result), solved.rules.players
    share = sum(wins) / seats
    equal = f"Equal share, {percent(share)}"
    traces = [
        _seat_bars(wins),
        marks.line([-0.5, seats - 0.5], [share] * 2, GREY, None, equal, dash="dash"),
    ]
    if before := solved.before(lambda old: words.wins_of(old)[:seats]):
        traces.append(
            marks.baseline_points(np.arange(len(before)) - 0.3, before, map(percent, before))
        )
    gap = solved.result.figures["seat_gap"]
    return Chart(
        f"The best and worst seats are {percent(gap)} apart"
        if gap
        else "Every seat has an equal share",
        "Bars of each seat's chance of winning, against an equal share.",
        traces,
        marks.named_axis("Seat", _seat_names(seats)),
        chance_axis("Chance of winning"),
    )


def _alike(curves: list[Curve]) -> list[tuple[list[int], Curve]]:
    """Seats with the same curve share one, which would otherwise hide the others."""
    groups: list[tuple[list[int], Curve]] = []
    for seat, (values, chances) in enumerate(curves):
        for seats, (other, theirs) in groups:
            if np.array_equal(values, other) and abs(chances - theirs).max() < 1e-12:
                seats.append(seat)
                break
        else:
            groups.append(([seat], (values, chances)))
    return groups


def _by_seat(table: Any, column: str, rows: Any = True) -> list[Curve]:
    seats, values, chances = (table[name].to_numpy() for name in ("player", column, "chance"))
    own = [rows & (seats == seat) for seat in range(1, seats.max() + 1)]
    return [marks.visible(values[each], chances[each]) for each in own]


def _seat_curves(curves: list[Curve], before: list[Curve] | None, what: str) -> list[Spec]:
    groups, traces = _alike(curves), []
    few = len(groups) <= 2 and len(groups) * max(len(values) for values, _ in curves) <= _MOST_BARS
    for seats, (values, chances) in groups:
        name, colour = words.players(seats, len(curves)), SERIES[seats[0]]
        hovers = chance_hovers(f"{name}, {what}", values, chances)
        trace = (bars if few else marks.line)(values, chances, colour, hovers, name)
        traces.append(trace if few else trace | {"mode": "lines" if len(values) > 1 else "markers"})
    for seats, curve in (old := _alike(before or [])):
        name = f"Baseline, {words.players(seats, len(before or [])).lower()}"
        colour = SERIES[seats[0]] if len(old) > 1 else GREY
        traces.append(marks.baseline_line(*curve, what, colour, name))
    return traces


def _likeliest(curves: list[Curve], what: str) -> str:
    modes = [int(values[chances.argmax()]) for values, chances in curves]
    if len(set(modes)) == 1:
        return f"The likeliest {what} is {modes[0]}"
    return f"The likeliest {what} runs from {min(modes)} to {max(modes)} by seat"


def _span(curves: list[Curve]) -> Array:
    return np.concatenate([values for values, _ in curves])


def final_scores(solved: SolvedDesign[DiceRace]) -> Chart:
    curves = _by_seat(solved.result.tables["scores"], "score")
    before = solved.before(lambda old: _by_seat(old.tables["scores"], "score"))
    reached = _span(curves).max() >= solved.rules.target
    return Chart(
        _likeliest(curves, "final score"),
        "The distribution of each player's final score.",
        _seat_curves(curves, before, "final score {}"),
        whole_axis("Final score", _span(curves + (before or []))),
        chance_axis(),
        marks.upright([(solved.rules.target - 0.5, "Target")] if reached else []),
    )


def _dice(solved: SolvedDesign[DiceRace], kind: str, what: str) -> tuple[list[Curve], list[Spec]]:
    def curves(result: Result[DiceRace]) -> list[Curve]:
        table = result.tables["dice"]
        return _by_seat(table, "value", (table["kind"] == kind).to_numpy())

    now = curves(solved.result)
    return now, _seat_curves(now, solved.before(curves), what)


def rolls(solved: SolvedDesign[DiceRace]) -> Chart:
    curves, traces = _dice(solved, "roll", "rolls {}")
    low, high = _span(curves).min(), _span(curves).max()
    title = _likeliest(curves, "roll")
    if any(np.ptp(np.sort(chances)[-2:]) == 0 for _, chances in curves):  # no single likeliest
        title = f"Rolls run from {low} to {high}"
    shows = "The distribution of each player's roll."
    return Chart(title, shows, traces, whole_axis("Roll", [low, high]), chance_axis())


def round_points(solved: SolvedDesign[DiceRace]) -> Chart:
    curves, traces = _dice(solved, "points", "gains {}")
    return Chart(
        f"A round gives a player {_span(curves).min()} to {_span(curves).max()} points",
        "The distribution of the points that each player gains in a round with level scores.",
        traces,
        whole_axis("Points in a round", _span(curves)),
        chance_axis(),
    )


def _lengths(result: Result[DiceRace]) -> Curve:
    if result.figures["expected_rounds"] is None:
        raise NoChart(result.declared["expected_rounds"].undefined)
    table = result.tables["length"]
    return marks.visible(table["round"].to_numpy(), table["chance"].to_numpy())


def _thinned(curve: Curve) -> Curve:
    rounds, chances = curve
    return marks.thinned(rounds, _MOST_POINTS), marks.thinned(chances, _MOST_POINTS)


def _baseline_lengths(solved: SolvedDesign[DiceRace]) -> list[Spec]:
    ends = solved.before(lambda old: old.figures["expected_rounds"] and _lengths(old))
    return (
        [marks.baseline_line(*_thinned(ends), "ends in round {}")]
        if isinstance(ends, tuple)
        else []
    )


def endings(solved: SolvedDesign[DiceRace]) -> Chart:
    rounds, ends = _lengths(solved.result)
    title = f"{rough(ends.max())} of games end in round {rounds[ends.argmax()]}, the likeliest"
    rounds, ends = _thinned((rounds, ends))
    wins = solved.result.tables["rounds"].to_numpy()[rounds - 1, 1:].T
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
        {"barmode": "stack", "bargap": 0.2 if len(rounds) <= _MOST_BARS else 0},
    )


def length(solved: SolvedDesign[DiceRace]) -> Chart:
    rounds, chances = _thinned(_lengths(solved.result))
    median, most = (solved.result.figures[name] or 0 for name in ("median_rounds", "rounds_90"))
    hovers = chance_hovers("Ends in round {}", rounds, chances)
    lines = [(median, "Median"), (most, "90%")] if median != most else [(median, "Median, 90%")]
    return Chart(
        f"Half of games are over in {counted(median, 'round')}, and 90% in {amount(most)}",
        "The distribution of rounds played, with the median and the 90% point.",
        [bars(rounds, chances, GREEN, hovers), *_baseline_lengths(solved)],
        whole_axis("Rounds played", rounds),
        chance_axis(),
        marks.upright([(float(x), label) for x, label in lines])
        | {"bargap": 0.2 if len(rounds) <= _MOST_BARS else 0},
    )


def pace(solved: SolvedDesign[DiceRace]) -> Chart:
    paces = solved.result.view(RaceSolution.pace)
    if paces is None:
        raise NoChart("Nobody can win under these rules, so there is no winner's pace.")
    middles, traces = (paces.edges[1:] + paces.edges[:-1]) / 2, []
    for name, colour, chances in zip(
        ("Uncapped", "Capped"), (GREEN, PINK), paces.chances, strict=True
    ):
        spans = zip(paces.edges, paces.edges[1:], chances, strict=False)
        hovers = [
            hover(f"{name}, {low:g} to under {high:g}: {percent(p)}") for low, high, p in spans
        ]
        traces.append(bars(middles, chances, colour, hovers, name))
    old = solved.before(lambda old: old.figures["points_per_round"])
    uncapped, capped = map(amount, paces.means)
    return Chart(
        f"The winner earns {uncapped} points a round, or {capped} capped at the target",
        "The distribution of the winner's points per round, uncapped and capped side by side.",
        traces,
        axis("Winner's points per round"),
        chance_axis("Share of won games"),
        marks.upright([(float(old), "Baseline mean")] if old else []),
    )
