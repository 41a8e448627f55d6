"""Charts of how a dice race unfolds, and how close it is."""

import numpy as np

from solvers.race.rules import DiceRace
from solvers.race.solver import RaceSolution
from tabletop_odds.charts import marks
from tabletop_odds.charts.chart import Chart, NoChart
from tabletop_odds.charts.marks import chance_axis, hover, whole_axis
from tabletop_odds.charts.style import BLUE, GREEN, ORANGE, SERIES, between
from tabletop_odds.games.race import words
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import counted, percent, span
from tabletop_odds.words.winners import players

_MOST_CELLS = 50
_MOST_ROUNDS = 200


def _require_two(solved: SolvedDesign[DiceRace]) -> None:
    if solved.rules.players != 2:
        raise NoChart(words.NEEDS_TWO)


def margins(solved: SolvedDesign[DiceRace]) -> Chart:
    _require_two(solved)
    table = solved.result.columns("margins")
    if not len(table["margin"]):
        raise NoChart("Nobody can win under these rules, so there is no margin.")
    points, chances = table["margin"], table["chance"]
    traces = [
        marks.bars(points, chances, GREEN, marks.chance_hovers("Wins by {}", points, chances))
    ]
    old = solved.before(lambda old: old.columns("margins"))
    if old and len(old["margin"]):
        traces.append(marks.baseline_line(old["margin"], old["chance"], "wins by {}"))
    return Chart(
        f"The mean winning margin is {counted(solved.result.figures['winning_margin'], 'point')}",
        "The distribution of the winning margin.",
        traces,
        whole_axis("Winning margin, in points", points),
        chance_axis("Share of won games"),
        height=420,
    )


def outlook(solved: SolvedDesign[DiceRace]) -> Chart:
    _require_two(solved)
    rules = solved.rules
    next_round = solved.pick("round", 1, rules.rounds or 1)
    scores = np.arange(0, rules.target, -(-rules.target // _MOST_CELLS))
    first, second = (
        each[scores][:, scores].T for each in solved.result.view(RaceSolution.outlook, next_round)
    )
    hovers = [
        [
            hover(
                f"Player 1 on {x}, player 2 on {y}",
                f"Player 1 wins {percent(one)}",
                f"Player 2 wins {percent(two)}",
            )
            for x, one, two in zip(scores.tolist(), *rows, strict=True)
        ]
        for y, *rows in zip(scores.tolist(), first.tolist(), second.tolist(), strict=True)
    ]
    bar = marks.colour_bar("")
    bar["colorbar"] |= {
        "tickvals": [-1, 0, 1],
        "ticktext": ["Player 2<br>wins", "Even", "Player 1<br>wins"],
    }
    when = "in any round" if rules.rounds is None else f"before round {next_round}"
    lead = min(len(scores) - 1, max(1, len(scores) // 4))
    standing = f"Leading {scores[lead]}–0" if lead else "With no points scored"
    return Chart(
        f"{standing} {when}, player 1 wins {percent(first[0, lead])} of games",
        "A heatmap of player 1's chance of winning less player 2's, from every pair of scores.",
        [
            marks.cells(
                scores,
                scores,
                first - second,
                between(ORANGE, BLUE),
                hovers,
                zmin=-1,
                zmax=1,
                **bar,
            )
        ],
        whole_axis("Player 1's score", scores),
        whole_axis("Player 2's score", scores, showgrid=False),
        height=360,
    )


def spread(solved: SolvedDesign[DiceRace]) -> Chart:
    bands = solved.result.view(RaceSolution.spread)
    rounds = marks.thinned(np.arange(bands.shape[1]), _MOST_ROUNDS)
    groups: dict[bytes, list[int]] = {}
    for seat, own in enumerate(bands):
        groups.setdefault(own.tobytes(), []).append(seat)
    traces = []
    for seats in groups.values():
        name, colour, own = (
            players(seats, len(bands)),
            SERIES[seats[0]],
            bands[seats[0], rounds],
        )
        opacity = 0.3 / (1 + len(groups)) + 0.03
        for low, high in ((0, 4), (1, 3)):
            band = marks.band(rounds, own[:, low], own[:, high], colour, opacity)
            traces.append(band | {"legendgroup": name})
        hovers = [
            hover(f"{name} after round {n}", f"Median {c}", f"Half: {b} to {d}", f"90%: {a} to {e}")
            for n, (a, b, c, d, e) in zip(rounds, own.tolist(), strict=True)
        ]
        traces.append(marks.line(rounds, own[:, 2], colour, hovers, name) | {"legendgroup": name})
    middle = bands.shape[1] // 2
    low, high = bands[:, middle, 1].min(), bands[:, middle, 3].max()
    return Chart(
        f"After round {middle}, a typical score is {span(low, high)}",
        "Each player's median score by round, with bands that hold 50% and 90% of games.",
        traces,
        whole_axis("Round (a game that has ended keeps its scores)", rounds),
        whole_axis("Median, 50% and 90% of scores", bands),
    )
