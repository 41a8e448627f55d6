"""The board as a chart: tiles shaded by landings, with numbers, arrows and signs over them."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from solvers.board.rules import BoardRace
from solvers.board.solver import BoardSolution
from solvers.board.views import Layout, layout
from solvers.core.arithmetic import Array, highest
from solvers.core.errors import TooLarge
from tabletop_odds.charts import marks
from tabletop_odds.charts.chart import Chart, hidden_axis
from tabletop_odds.charts.style import BLUE, GREY, MARK, ON_PALE, PALE, SERIES, Spec, faded
from tabletop_odds.games.board.arrows import arrows, ghosts
from tabletop_odds.games.board.findings import times
from tabletop_odds.games.board.grid import Grid
from tabletop_odds.games.board.words import jump_kind
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import amount, counted, listed
from tabletop_odds.words.winners import players

PICKED = "square"  # the pick that holds the square on which a jump is being begun
_MISS, _TRAP, _UNREACHED = "Miss a turn", "Trap", "Never reached"
_SIGNS = {_MISS: ("hourglass", MARK), _TRAP: ("x", "#d9483b"), _UNREACHED: ("circle-open", GREY)}
_GOLD = SERIES[5]
_RIM = {"color": ON_PALE, "width": 1}
_KEY_STEPS = 5
_NEVER_DIMMED = {"selected": {"marker": {"opacity": 1}}, "unselected": {"marker": {"opacity": 1}}}


def picked_square(solved: SolvedDesign[BoardRace]) -> int | None:
    square = solved.picks.get(PICKED)
    return int(square) if isinstance(square, int) and 0 < square < solved.rules.squares else None


def board(solved: SolvedDesign[BoardRace]) -> Chart:
    grid, track = Grid(solved.rules.squares), layout(solved.rules)
    reach, picked = solved.result.view(BoardSolution.reach), picked_square(solved)
    signs = {_MISS: track.misses, _TRAP: reach.traps, _UNREACHED: reach.unreachable}
    try:
        landings = solved.result.view(BoardSolution.landings)
    except TooLarge:  # the board is still needed, to mend it
        landings = None
    hovers = _hovers(grid, track, signs, landings, picked)
    shades, key, title = np.zeros(grid.squares + 1), [], "Landings here are too much work to count"
    if landings is not None:
        least, most = _range_of(landings[1:-1])
        shades = ((landings - least) / (most - least)).clip(0, 1)
        key, title = _key(grid, least, most), _busiest(landings)
    traces = [*_tiles(grid, shades, hovers), *key, *_signs(grid, signs), *arrows(grid, track.jumps)]
    traces += _starts(grid, solved.rules)
    before = solved.before(lambda old: layout(old.rules).jumps) or ()
    gone = [jump for jump in before if jump not in track.jumps and max(jump) <= grid.squares]
    traces += ghosts(grid, gone, "Baseline only")
    if picked:
        traces.append(_outline(grid, picked))
    shows = "The winding track, shaded by player 1's mean landings, with an arrow for each jump."
    if grid.is_dense:
        return _chart(grid, title, shows, traces, max(640, 28 * (grid.rows + 1)), row_shape=1.35)
    # All but the smallest have one size, or the page below would jump at each step of Squares.
    row_shape = min(1.6, 1.25 * grid.columns / (grid.rows + 1))
    return _chart(grid, title, shows, traces, 580, row_shape)


def printable(rules: BoardRace, title: str) -> Chart:
    """To play on: with no shading, and each jump's end written where there is room."""
    grid, track = Grid(rules.squares), layout(rules)
    traces = _tiles(grid, np.arange(grid.squares + 1) % 2 * 0.12, None)
    traces += [*_signs(grid, {_MISS: track.misses}), *arrows(grid, track.jumps)]
    traces += _starts(grid, rules)
    if not grid.is_dense:
        traces.append(_destinations(grid, track))
    shows = "The winding track, with an arrow for each jump."
    return _chart(grid, title, shows, traces, height=800 if grid.is_dense else 660, row_shape=1)


def _chart(
    grid: Grid, title: str, shows: str, traces: list[Spec], height: int, row_shape: float
) -> Chart:
    """`row_shape` is a square's height ÷ its width, until the board is `height` pixels high."""
    return Chart(
        title,
        shows,
        [*traces, _numbers(grid)],
        hidden_axis(range=[-0.5, grid.columns - 0.5]),
        hidden_axis(range=[-1.5, grid.rows - 0.5]),
        {"barmode": "overlay", "barcornerradius": 3 if grid.is_dense else 6},
        height=height + 60,
        aspect=row_shape * (grid.rows + 1) / grid.columns,
    )


def _range_of(landings: Array) -> tuple[float, float]:
    """What the palest and the deepest shade stand for. Small differences are not blown up."""
    finite = landings[np.isfinite(landings)]
    most = float(finite.max(initial=0)) or 1
    return float(finite.min(initial=most / 2)), most


def _busiest(landings: Array) -> str:
    squares = [place + 1 for place in highest(landings[1:-1])]
    if not (mean := landings[squares[0]]):
        return "Player 1 lands on no square before the finish"
    where, each = ("squares", " each") if len(squares) > 1 else ("square", "")
    often = "endlessly" if mean == np.inf else f"{counted(mean, 'time')}{each} from start to finish"
    return f"Player 1 lands most often on {where} {listed(squares, most=4)}: {often}"


def _hovers(
    grid: Grid,
    track: Layout,
    signs: Mapping[str, Sequence[int]],
    landings: Array | None,
    picked: int | None,
) -> list[str]:
    lines = [[f"Square {square}"] for square in range(grid.squares + 1)]
    lines[0], lines[-1] = ["Start"], [f"Finish, square {grid.squares}"]
    for start, end in track.jumps:
        lines[start].append(f"{jump_kind(start, end).capitalize()} to {end}")
    for sign, squares in signs.items():
        for square in squares:
            lines[square].append(sign)
    for square, own in enumerate(lines):
        if landings is not None and landings[square]:
            own.append(f"Player 1 lands here {times(landings[square])}")
        if picked and square != picked:
            own.append(f"Click for a {jump_kind(picked, square)} from {picked} to here")
    return [marks.hover(*own) for own in lines]


def _boxes(boxes: Array, shades: Any, colour: str, hovers: Sequence[str] | None = None) -> Spec:
    """As bars, which unlike a heatmap's cells can be clicked. The page shows through them."""
    left, right, bottom, top = boxes.T
    trace = marks.bars(((left + right) / 2).round(3), (top - bottom).round(3), "", hovers or [])
    # Not a colour scale, with which Plotly takes twice as long over bars.
    colours = [faded(colour, round(0.13 + 0.53 * shade, 3)) for shade in marks.plain(shades)]
    marker = {"color": colours, "line": {"width": 0}}
    sizes = {"base": marks.plain(bottom.round(3)), "width": marks.plain((right - left).round(3))}
    return trace | sizes | {"marker": marker, "hoverinfo": "text" if hovers else "skip"}


def _tiles(grid: Grid, shades: Array, hovers: Sequence[str] | None) -> list[Spec]:
    def clickable(squares: list[int], shades: Any, colour: str) -> Spec:
        said = [hovers[square] for square in squares] if hovers else None
        trace = _boxes(grid.boxes[squares], shades, colour, said)
        return trace | {marks.CLICKED: squares, **_NEVER_DIMMED}

    return [
        clickable([*range(1, grid.squares)], shades[1:-1], BLUE),
        clickable([0, grid.squares], [0.55, 0.9], _GOLD),
    ]


def _text(x: Any, y: Any, texts: Sequence[str], position: str, size: int) -> Spec:
    look = {"mode": "text", "text": [*texts], "textposition": position, "textfont": {"size": size}}
    return marks.points(np.round(x, 3), np.round(y, 3), GREY, None) | look


def _numbers(grid: Grid) -> Spec:
    x, y = (grid.centres + ([0, 0.17] if grid.is_dense else [-0.42, 0.22])).T
    if grid.is_dense:
        x[0], y[0] = (grid.start_width - 1) / 2, -1
    texts = ["Start", *map(str, range(1, grid.squares + 1))]
    position = "middle center" if grid.is_dense else "middle right"
    return _text(x, y, texts, position, 11 if grid.is_dense else 12 if grid.columns > 7 else 14)


def _destinations(grid: Grid, track: Layout) -> Spec:
    """Each is on the side of its square that the arrow does not leave by."""
    x, y = grid.centres[[start for start, _ in track.jumps]].T
    climbs = y < grid.centres[[end for _, end in track.jumps], 1]
    texts = [f"to {end}" for _, end in track.jumps]
    return _text(x + 0.45, y + np.where(climbs, -0.31, 0.24), texts, "middle left", 12)


def _sign_size(grid: Grid) -> int:
    return 8 if grid.is_dense else 10 if grid.columns > 7 else 14


def _signs(grid: Grid, signs: Mapping[str, Sequence[int]]) -> list[Spec]:
    size = _sign_size(grid)
    x, y = (grid.centres[[-1]] + [0, -0.16]).T
    star: Spec = {"symbol": "star", "size": 1.5 * size, "line": {"color": _GOLD, "width": 1}}
    traces = [marks.points(x, y, PALE, None, **star)]
    x, y = grid.turns.T
    traces.append(marks.points(x, y, GREY, None, symbol="triangle-up", size=0.8 * size))
    for name, squares in signs.items():
        symbol, colour = _SIGNS[name]
        corner = [0.28, 0.22] if name == _MISS and not grid.is_dense else [-0.28, -0.2]
        x, y = (grid.centres[[*squares]] + corner).T
        if squares:
            traces.append(marks.points(x, y, colour, None, name, symbol=symbol, size=size))
    return traces


def _starts(grid: Grid, rules: BoardRace) -> list[Spec]:
    """A diamond on each head start. Its name gives the square, for a print with no colours."""
    starts, traces = rules.each("head_start"), []
    for square in filter(None, dict.fromkeys(starts)):
        seats = [seat for seat, start in enumerate(starts) if start == square]
        name = f"{players(seats, rules.players)}: start on {square}"
        x, y = (grid.centres[[square]] + [-0.28, -0.2]).T
        look = {"symbol": "diamond", "size": 1.2 * _sign_size(grid), "line": _RIM}
        traces.append(marks.points(x, y, SERIES[seats[0]], None, name, **look))
    return traces


def _outline(grid: Grid, square: int) -> Spec:
    left, right, bottom, top = grid.boxes[square]
    x, y = [left, right, right, left, left], [bottom, bottom, top, top, bottom]
    return marks.line(x, y, MARK, None, width=3)


def _key(grid: Grid, least: float, most: float) -> list[Spec]:
    """What the shades mean, in the empty row beside the start."""
    edges = np.linspace(0.38, 0.6, _KEY_STEPS + 1) * grid.columns - 0.5
    half = min(0.25, 0.02 * grid.columns)
    boxes = np.stack(np.broadcast_arrays(edges[:-1], edges[1:], -1 - half, -1 + half), axis=1)
    ends = edges[[0, -1]] + np.array([-0.012, 0.012]) * grid.columns
    return [
        _boxes(boxes, np.linspace(0, 1, _KEY_STEPS), BLUE),
        _text(ends[:1], [-1], [amount(least)], "middle left", 12),
        _text(ends[1:], [-1], [f"{amount(most)} landings"], "middle right", 12),
    ]
