"""The game's distribution, drawn for every variant at once."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from solvers.analysis.tally import Tally
from solvers.core.arithmetic import Array
from solvers.core.errors import Refused
from tabletop_odds.charts import marks
from tabletop_odds.charts.chart import Chart, NoChart
from tabletop_odds.charts.style import BLUE, GREY, SERIES, Spec
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.variants.comparison import BASELINE, NOW, READING, Comparison, Contender, Value
from tabletop_odds.variants.words import against_words, quoted
from tabletop_odds.words.numbers import amount, axis_title, figure_value, percent, unit_of

READINGS: dict[str, Callable[[Tally, Array], Array]] = {
    "Exactly": Tally.exactly,
    "At least": Tally.at_least,
    "At most": Tally.at_most,
}
_COLOURS = [each for each in SERIES if each != BLUE]  # which is for the present rules
_SYMBOLS = ("square", "diamond", "triangle-up", "circle", "triangle-down", "cross", "x")
_ALL_SHOWN, _MOST_POINTS = 25, 300
_TAIL = 1e-3  # the ends of a longer distribution are cut where less than this lies beyond
_UNSEEN = 1e-6  # and so are those of any, for less than this


class _Drawn(NamedTuple):
    who: Contender
    tally: Tally
    mean: Value

    @property
    def span(self) -> tuple[int, int]:
        return self.tally.span(_TAIL if len(self.tally.values) > _ALL_SHOWN else _UNSEEN)


def reading_of(solved: SolvedDesign[Any]) -> str:
    picked = str(solved.picks.get(READING))
    return picked if picked in READINGS else "Exactly"


def chart(solved: SolvedDesign[Any]) -> Chart:
    comparison, reading = Comparison(solved), reading_of(solved)
    label = comparison.distribution.label if comparison.distribution else ""
    drawn, left_out = [], {}
    for who in comparison.lineup:
        try:
            drawn.append(_Drawn(who, *comparison.tally(who, label)))
        except Refused as refusal:
            left_out[who.name] = str(refusal)
    if not drawn:
        raise NoChart(f"There is nothing to draw. {next(iter(left_out.values()))}")
    span = min(each.span[0] for each in drawn), max(each.span[1] for each in drawn)
    what = "Chance" if reading == "Exactly" else f"Chance of {reading.lower()} this"
    traces = [_line(each, reading, each.span if reading == "Exactly" else span) for each in drawn]
    names = comparison.distribution.names if comparison.distribution else ()
    units = {unit_of(each.mean.figure) for each in drawn if each.mean.figure}
    title = axis_title(label, units.pop() if len(units) == 1 else "")
    return Chart(
        _finding(drawn, against_words(comparison), left_out),
        f"A line for each variant: the {what.lower()} against “{label}”.",
        [_widened(trace, traces[place + 1 :]) for place, trace in enumerate(traces)],
        marks.named_axis(label, names) if names else marks.whole_axis(title, span),
        marks.chance_axis(what),
        height=360,
    )


def _line(drawn: _Drawn, reading: str, span: tuple[int, int]) -> Spec:
    """It has every whole number of the span, if there are few."""
    (low, high), (who, tally, _) = span, drawn
    if high - low < _MOST_POINTS:
        x = np.arange(low, high + 1)
    else:
        own = marks.thinned(
            tally.values[(tally.values >= low) & (tally.values <= high)], _MOST_POINTS
        )
        x = np.unique([low, *own, high])
    y = READINGS[reading](tally, x)
    hovers = marks.one_line_hovers(
        f"{who.name}, {reading.lower()} {value}: {percent(chance)}"
        for value, chance in zip(x.tolist(), y.tolist(), strict=True)
    )
    if who.colour == BASELINE:
        return marks.line(x, y, GREY, hovers, who.name, dash="dot")
    if who.colour == NOW:
        return marks.line(x, y, BLUE, hovers, who.name)
    lap, place = divmod(who.colour - 1, len(_COLOURS))
    line = marks.line(x, y, _COLOURS[place], hovers, who.name, **({"dash": "dash"} if lap else {}))
    return line | {"marker": {"size": 6, "symbol": _SYMBOLS[place]}}


def _widened(line: Spec, above: Sequence[Spec]) -> Spec:
    """So that it shows on both sides of those that are drawn along it."""
    alike = sum(
        np.array_equal(line["x"], each["x"]) and np.allclose(line["y"], each["y"], atol=_UNSEEN)
        for each in above
    )
    more = round(5 * alike**0.8)
    return line | {
        "line": line["line"] | {"width": line["line"]["width"] + more},
        "marker": line["marker"] | {"size": line["marker"]["size"] + more},
    }


def _finding(drawn: Sequence[_Drawn], against: str, left_out: Mapping[str, str]) -> str:
    rest = f" ({quoted(left_out)} cannot be drawn)" if left_out else ""
    means = {each.who.name: each.mean for each in drawn if each.mean.number is not None}
    figure = next((mean.figure for mean in means.values()), None)
    if figure is None:
        return f"None of these has a mean{against}{rest}"
    said = {name: figure_value(mean.figure or figure, mean.number) for name, mean in means.items()}
    ranked = sorted(means, key=lambda name: means[name].number or 0)
    low, high = said[ranked[0]], said[ranked[-1]]
    lowest, highest = ([name for name in said if said[name] == end] for end in (low, high))
    lead = f"{figure.label}{against}: "
    if low != high:
        return f"{lead}from {low} for {quoted(lowest)} to {high} for {quoted(highest)}{rest}"
    whose = "each" if 1 < len(means) == len(drawn) else quoted(means)
    return f"{lead}{low} for {whose}{_widest(drawn)}{rest}"


def _widest(drawn: Sequence[_Drawn]) -> str:
    spreads = {each.who.name: each.tally.spread for each in drawn}
    known = {name: spread for name, spread in spreads.items() if spread is not None}
    if len(known) < len(spreads):
        return ""
    widest = [name for name in known if amount(known[name]) == amount(max(known.values()))]
    if len(widest) == len(known):
        return ""
    return f", but {quoted(widest)} {'vary' if widest[1:] else 'varies'} the most"
