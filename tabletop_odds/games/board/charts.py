"""Charts of a board race: its length, where a player stands, and what each jump does."""

import math
from dataclasses import replace

import numpy as np

from solvers.board.rules import BoardRace
from solvers.board.solver import BoardSolution
from solvers.board.views import JumpEffect, Position
from tabletop_odds.charts import marks, winners
from tabletop_odds.charts.chart import Chart, NoChart
from tabletop_odds.charts.marks import axis, bars, chance_axis, chance_hovers, hover, whole_axis
from tabletop_odds.charts.style import GREY, SERIES, Spec
from tabletop_odds.games.board import findings, words
from tabletop_odds.games.board.arrows import COLOURS
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import amount, counted, percent, rough
from tabletop_odds.words.winners import over_in, usual_ends

_MOST_JUMPS = 20
_USUAL_LAST_ROUND, _LATEST_ROUND = 100, 1000


def length(solved: SolvedDesign[BoardRace]) -> Chart:
    shortest = solved.result.view(BoardSolution.shortest_game)
    if shortest is None:
        raise NoChart("Nobody can reach the finish, so there is no length to show.")
    chart = winners.length(solved)
    (median, over), *later = usual_ends(solved.result).items()
    title = f"The shortest game takes {counted(shortest, 'round')}; {over_in(median, over)}"
    if solved.result.figures["rounds_90"] is None:
        title += f", and {rough(solved.result.figures['no_winner'])} never end"
    for end, share in later:
        title += f", and {'none' if share == 1 else rough(1 - share)} take more than {end:,}"
    return replace(chart, title=title)


def last_round(solved: SolvedDesign[BoardRace]) -> int:
    """Of the slider: by then a player alone has nearly always finished."""
    turns = solved.result.figures["expected_turns_1"]
    enough = math.ceil(4 * turns) if turns else _USUAL_LAST_ROUND
    return solved.rules.rounds or min(enough, _LATEST_ROUND)


def picked_round(solved: SolvedDesign[BoardRace]) -> int:
    return solved.pick("round", 1, last_round(solved), 3)


def _whereabouts(stands: Position) -> str:
    if stands.chances[-1] >= 0.5:
        return f"has finished {rough(stands.chances[-1])} of the time"
    if stands.low == stands.high:
        return f"is probably on square {stands.low}"
    if stands.high == len(stands.chances) - 1:
        return f"is probably on square {stands.low} or beyond"
    return f"is probably between squares {stands.low} and {stands.high}"


def position(solved: SolvedDesign[BoardRace]) -> Chart:
    seat = solved.pick("seat", 0, solved.rules.players - 1)
    rounds, finish = picked_round(solved), solved.rules.squares
    stands = solved.result.view(BoardSolution.position, seat, rounds)
    squares, on_track, finished = np.arange(finish), stands.chances[:-1], stands.chances[-1]
    traces = [
        bars(squares, on_track, SERIES[seat], chance_hovers("Square {}", squares, on_track)),
        bars([finish], [finished], GREY, [hover(f"Finished: {percent(finished)}")]),
    ]
    before = solved.before(
        lambda old: old.view(BoardSolution.position, min(seat, old.rules.players - 1), rounds)
    )
    if before:
        traces.append(marks.baseline_line(range(len(before.chances)), before.chances, "square {}"))
    alone = " playing alone" if solved.rules.players > 1 else ""
    return Chart(
        f"After round {rounds:,}, player {seat + 1}{alone} {_whereabouts(stands)}",
        "Bars of the chance that this player, playing alone, stands on each square.",
        traces,
        whole_axis(f"Square ({finish} is the finish)", [0, finish]),
        chance_axis(),
        {"barmode": "overlay", "bargap": 0.2 if finish <= winners.MOST_BARS else 0},
    )


def _jump_bars(jumps: list[JumpEffect], values: list[float], labels: list[str]) -> list[Spec]:
    traces = []
    for kind, colour in COLOURS.items():
        rows = [n for n, each in enumerate(jumps) if words.jump_kind(each.start, each.end) == kind]
        hovers = [
            hover(
                f"{findings.jump_label(jumps[row])} {findings.effect(jumps[row])}",
                f"Taken {findings.times(jumps[row].taken)}",
            )
            for row in rows
        ]
        look = marks.labelled(labels[row] for row in rows) | {"orientation": "h", "width": 0.75}
        if rows:
            lengths = [values[row] for row in rows]
            traces.append(bars(lengths, rows, colour, hovers, f"{kind.capitalize()}s", **look))
    return traces


def _added_before(solved: SolvedDesign[BoardRace], jumps: list[JumpEffect]) -> dict[int, float]:
    """By row: the turns that the same jump adds in the baseline."""
    rows = {(each.start, each.end): row for row, each in enumerate(jumps)}
    return {
        rows[old.start, old.end]: old.turns_added
        for old in solved.before(lambda old: old.view(BoardSolution.jump_effects)) or []
        if (old.start, old.end) in rows and math.isfinite(old.turns_with - old.turns_without)
    }


def _largest_effect(effects: list[JumpEffect], rules: BoardRace) -> str:
    top, *others = effects
    if not top.turns_added:
        return f"No jump changes the length of {findings.whose_game(rules)}"
    rank = "as much as any" if any(map(top.matters_like, others)) else "most"
    whom = " to player 1" if findings.seats_differ(rules) else ""
    name = words.jump_name(top.start, top.end).capitalize()
    return f"{name} matters {rank}{whom}: it {findings.effect(top)}"


def jump_effects(solved: SolvedDesign[BoardRace]) -> Chart:
    effects = solved.result.view(BoardSolution.jump_effects)
    if not effects:
        raise NoChart("This board has no jumps.")
    if math.isinf(effects[0].turns_with):
        raise NoChart("Player 1 can be trapped, so there is no mean length for a jump to change.")
    jumps = effects[:_MOST_JUMPS]
    added = [each.turns_added if math.isfinite(each.turns_added) else 0 for each in jumps]
    labels = [
        ("+" if turns > 0 else "") + amount(turns) if math.isfinite(each.turns_added) else "needed"
        for each, turns in zip(jumps, added, strict=True)
    ]
    names = [f"{each.start} → {each.end}" for each in jumps]
    traces, before = _jump_bars(jumps, added, labels), _added_before(solved, jumps)
    if before:
        values = (f"{amount(turns)} turns" for turns in before.values())
        traces.append(marks.baseline_points([*before.values()], np.array([*before]) - 0.4, values))
    low, high = min(0, *added, *before.values()), max(0, *added, *before.values())
    room = 0.3 * (high - low or 1)  # for the labels
    some = f" (top {len(jumps)} of {len(effects)})" if len(effects) > len(jumps) else ""
    return Chart(
        _largest_effect(effects, solved.rules),
        "Bars of the mean turns that each jump adds to player 1's game, the largest first.",
        traces,
        axis(
            f"Turns added for player 1{some}",
            range=[low - room if low else 0, high + room],
            showgrid=True,
        ),
        marks.rows_axis(names),
        {"barmode": "overlay"},
        height=max(290, 70 + 28 * len(jumps)),
    )
