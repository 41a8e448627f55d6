"""Ladders and slides as arrows over a board. All of one kind are one trace, which draws fast."""

from collections.abc import Sequence
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached

from solvers.board.squares import Jump
from solvers.core.arithmetic import Array
from tabletop_odds.charts import marks
from tabletop_odds.charts.style import GREEN, GREY, ORANGE, Spec
from tabletop_odds.games.board.grid import Grid
from tabletop_odds.games.board.words import jump_kind

COLOURS = {"ladder": GREEN, "slide": ORANGE}
_MOST_ORNATE = 24  # more jumps than this are plain, thin arrows
_BELOW_NUMBER = np.array([0.06, -0.14])


# A drag of Squares moves them only when the columns change.
@cached(LRUCache(32), key=lambda grid, jumps: (grid.columns, *jumps), lock=Lock())
def arrows(grid: Grid, jumps: Sequence[Jump]) -> list[Spec]:
    ornate, traces = len(jumps) <= _MOST_ORNATE and not grid.is_dense, []
    coloured: list[tuple[Array, str]] = []
    for kind, colour in reversed(COLOURS.items()):
        own = [jump for jump in jumps if jump_kind(*jump) == kind]
        if not own:
            continue
        paths = [_path(grid, *jump, wavy=ornate and kind == "slide") for jump in own]
        strokes, pen = paths, {"width": 1.6, "dash": "solid" if kind == "ladder" else "5px,2px"}
        if ornate and kind == "ladder":
            half_width = 0.05 + 0.006 * grid.columns
            strokes = [stroke for path in paths for stroke in _ladder(path, half_width)]
            pen = {"width": 2, "dash": "solid", "simplify": False}
        elif ornate:
            pen = {"width": 4, "dash": "solid"}
        line = marks.line([], [], colour, None, kind.capitalize(), **pen) | _joined(strokes)
        look = {"showlegend": False} if ornate else {"opacity": 0.55}
        traces.append(line | look)
        coloured += [(path, colour) for path in paths]
    return [*traces, _ends(coloured, 16 if ornate else 10)] if jumps else []


def ghosts(grid: Grid, jumps: Sequence[Jump], name: str) -> list[Spec]:
    """Faint arrows, for jumps that are not on this board."""
    paths = [_path(grid, *jump, wavy=False) for jump in jumps]
    line = marks.line([], [], GREY, None, name, dash="dot") | _joined(paths)
    return [line, _ends([(path, GREY) for path in paths], 10)] if jumps else []


def _joined(strokes: Sequence[Array]) -> Spec:
    """None lifts the pen between one stroke and the next."""
    points = [point for each in strokes for point in [*each.round(3).tolist(), (None, None)]]
    return {"x": [x for x, _ in points], "y": [y for _, y in points]}


def _normals(path: Array) -> Array:
    along = np.gradient(path, axis=0)
    return along[:, ::-1] * [-1, 1] / np.hypot(*along.T)[:, None]


def _path(grid: Grid, start: int, end: int, wavy: bool) -> Array:
    """[point, x or y]. Along a row or column it bows, to keep clear of the jumps that it passes."""
    tail, tip = grid.centres[[start, end]] + _BELOW_NUMBER
    length = float(np.hypot(*(tip - tail)))
    bowed = length > 1 and (tail[1] == tip[1] or (tail[0] == tip[0] and not wavy))
    waves = max(1, round(length / 2.2)) if wavy else 0
    share = np.linspace(0, 1, max(2, 13 * bowed, 16 * waves + 1))[:, None]
    path = tail + share * (tip - tail)
    sideways = np.sin(np.pi * share) * np.sin(2 * np.pi * waves * share) * min(0.22, length / 9)
    path += sideways * _normals(path)
    if bowed:
        towards = [0, -0.2] if tail[1] == tip[1] else [0.25, 0]
        path += np.sin(np.pi * share) * towards
    return path


def _ladder(path: Array, half_width: float) -> list[Array]:
    """Two rails and their rungs, which stop short of the arrowhead."""
    so_far = np.append(0, np.hypot(*np.diff(path, axis=0).T).cumsum())
    length = so_far[-1] - 1.6 * half_width
    steps = np.linspace(0, length, max(3, round(length / (2.2 * half_width))))
    middle = np.stack([np.interp(steps, so_far, each) for each in path.T], axis=1)
    left, right = (middle + side * half_width * _normals(middle) for side in (1, -1))
    # Up one rail, and out and back along each rung: Plotly would style each stroke on its own.
    return [np.stack([left, right, left], axis=1).reshape(-1, 2)[:-2], right]


def _ends(paths: Sequence[tuple[Array, str]], size: int) -> Spec:
    """A dot on each tail and an arrowhead on each tip. Each takes its aim from an unseen point."""
    x, y = np.concatenate([path[[1, 0, -2, -1]] for path, _ in paths]).round(3).T
    return marks.points(
        x,
        y,
        [colour for _, colour in paths for _ in range(4)],
        None,
        symbol=["circle", "circle", "circle", "triangle-up"] * len(paths),
        size=[0, 0.6 * size, 0, size] * len(paths),
        angleref="previous",
        opacity=1,
        line={"width": 0},
    )
