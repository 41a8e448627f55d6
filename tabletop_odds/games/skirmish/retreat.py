"""The map of where the attacker should leave, as a chart and as a table for players."""

from itertools import groupby

import numpy as np

from solvers.core.arithmetic import Array
from solvers.skirmish.retreat import RetreatMap
from solvers.skirmish.rules import Skirmish
from solvers.skirmish.solver import SkirmishSolution
from tabletop_odds.charts import marks
from tabletop_odds.charts.chart import Chart, NoChart
from tabletop_odds.charts.marks import hover, whole_axis
from tabletop_odds.charts.style import GREEN, PINK, between
from tabletop_odds.games.skirmish import words
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import amount, counted, listed, span
from tabletop_odds.words.table import TextTable

_MOST_CELLS = 30
_MOST_NUMBERED = 7
_WORTH_SAYING = 0.005  # points


def map_of(solved: SolvedDesign[Skirmish]) -> RetreatMap:
    if not any(solved.rules.each("cost")):
        raise NoChart("Give the units costs, to see when the attacker should leave.")
    return solved.result.view(SkirmishSolution.retreat_map)


def _has_lives(armies: Array) -> bool:
    return len(armies) > armies[0].sum()


def _what_is_left(side: str, armies: Array) -> str:
    return (
        f"{side.capitalize()}'s health left" if _has_lives(armies) else f"{side.capitalize()}s left"
    )


def _title(found: RetreatMap) -> str:
    if found.leave.all():
        return "Fighting on never gains the attacker anything"
    if not found.leave.any():
        return "Fighting on always pays for the attacker"
    extra = found.best_gain - found.ruled_gain
    if extra < _WORTH_SAYING:
        return "The attacker would gain next to nothing by choosing when to leave"
    return f"Choosing when to leave is worth {counted(extra, 'point')} to the attacker"


def _signed(gain: float) -> str:
    size = f"{abs(gain):.1f}" if abs(gain) < 9.95 else f"{abs(gain):.0f}"
    return size if not gain else ("+" if gain > 0 else "−") + size


def _advice(gain: float) -> str:
    if gain > 0:
        return f"Fight on: it gains {counted(gain, 'point')}"
    if gain < 0:
        return f"Leave: fighting on loses {counted(-gain, 'point')}"
    return "Leave: fighting on gains nothing"


def _shown(armies: Array) -> tuple[Array, Array]:
    """Evenly spaced amounts of health left, up to all of it, and the hits taken at each."""
    left = marks.thinned(np.arange(1, len(armies) + 1), _MOST_CELLS)
    return left, len(armies) - left


def chart(solved: SolvedDesign[Skirmish]) -> Chart:
    rules, found = solved.rules, map_of(solved)
    (x, taken), (y, dealt) = _shown(found.attackers), _shown(found.defenders)
    gain = found.gain[np.ix_(taken, dealt)].T
    attackers = [f"Attacker: {words.army(rules.units, each, 4)}" for each in found.attackers[taken]]
    defenders = [f"Defender: {words.army(rules.units, each, 4)}" for each in found.defenders[dealt]]
    hovers = [
        [
            hover(attacker, defender, _advice(each))
            for attacker, each in zip(attackers, row, strict=True)
        ]
        for defender, row in zip(defenders, gain.tolist(), strict=True)
    ]
    is_numbered = len(x) <= _MOST_NUMBERED and len(y) <= 2 * _MOST_NUMBERED
    texts = [[*map(_signed, row)] for row in gain.tolist()] if is_numbered else None
    most = 1.2 * float(abs(gain).max()) or 1
    bar = marks.colour_bar("Gain of fighting on (points)", chances=False)
    cells = marks.cells(
        x, y, gain, between(PINK, GREEN), hovers, texts, zmin=-most, zmax=most, **bar
    )
    to_go = f", with {counted(rules.rounds, 'round')} to go" if rules.rounds else ""
    return Chart(
        _title(found) + to_go,
        "A heatmap of the attacker's gain from fighting on, by what each side has left.",
        [cells, *marks.border(x, y, gain > 0, "Below a gain of 0, leave")],
        whole_axis(_what_is_left("attacker", found.attackers), x, range=marks.cell_range(x)),
        whole_axis(
            _what_is_left("defender", found.defenders), y, range=marks.cell_range(y), showgrid=False
        ),
        height=max(340, 70 + 18 * len(y)) if is_numbered else 380,
    )


def summary(found: RetreatMap) -> str:
    best, ruled = amount(found.best_gain), amount(found.ruled_gain)
    return (
        "The attacker's gain is the cost that the defender loses, less its own loss. "
        f"Its mean is {ruled} under the rules, and {best} when it always chooses best."
    )


def _spans(numbers: list[int]) -> str:
    runs = groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0])
    ends = [[number for _, number in run] for _, run in runs]
    return listed((span(run[0], run[-1]) for run in ends), "or", most=len(numbers))


def table(solved: SolvedDesign[Skirmish]) -> TextTable:
    """Holds only with no round limit."""
    found = map_of(solved)

    def when(taken: int) -> str:
        fighting = np.flatnonzero(~found.leave[taken, ::-1]) + 1
        if len(fighting) == len(found.defenders):
            return "Always fight on"
        return f"Fight on against {_spans(fighting.tolist())}" if len(fighting) else "Always leave"

    rows, health = [], len(found.attackers)
    for advice, run in groupby(range(health), key=when):
        left = [health - taken for taken in run]
        rows.append([span(left[-1], left[0]), advice])
    header = [
        _what_is_left("attacker", found.attackers),
        _what_is_left("defender", found.defenders),
    ]
    note = (
        "For these two armies alone. Otherwise leave: fighting on destroys no more than it costs."
    )
    return TextTable("Fight on or leave?", header, rows, note)
