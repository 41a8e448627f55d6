"""Charts of the defender's choice of dice."""

import math
import pickle
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

import numpy as np

from solvers.core.errors import TooLarge
from solvers.core.result import Result
from solvers.dice.throws import Throw
from solvers.risk.defences import State
from solvers.risk.rules import Risk
from solvers.risk.solver import RiskSolution
from solvers.risk.strategy import Strategy
from tabletop_odds.charts import marks
from tabletop_odds.charts.chart import Chart, NoChart
from tabletop_odds.charts.marks import hover, named_axis
from tabletop_odds.charts.style import BLUE, GREEN, GREY, PINK, SERIES, Spec, towards
from tabletop_odds.games.risk import rule_words, words
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import amount, counted, percent, rough

MOST_CELLS = 5050  # two d100
MOST_FLIPS = 60
_BY_DICE = (GREEN, BLUE, PINK, SERIES[5], SERIES[6])
_MOST_LINES = 8
_MOST_THROWS_KEPT = 60
_MOST_WIDE_CELLS = 7  # with more columns, “1 or 3” does not fit a phone
_RATIO_TICKS = (0.0001, 0.001, 0.01, 0.1, 0.3, 1, 3, 10)


def _cell_hover(defence: str, strategy: Strategy, numbers: list[int]) -> str:
    def choice(dice: int, number: int) -> str:
        lost, killed = strategy.losses[:, dice - 1, number]
        cost = strategy.regrets[dice - 1, number]
        worth = f"worse by {words.regret(defence, cost)}" if cost else "best"
        return f"{words.dice(dice).capitalize()}: losses {amount(lost)} : {amount(killed)}, {worth}"

    lines = []
    # Of throws that share a cell, the likeliest for each reply stands for the others.
    likeliest = {strategy.dice[n]: n for n in sorted(numbers, key=strategy.chances.__getitem__)}
    for number in sorted(likeliest.values()):
        throw, dice = words.throw_words(strategy.throws[number]), words.dice(strategy.dice[number])
        lines.append(f"Against {throw} ({percent(strategy.chances[number])}): throw {dice}")
        lines += [choice(count + 1, number) for count in range(len(strategy.regrets))]
    return hover(*lines[: 2 * _MOST_LINES], "Mean losses are attacker : defender")


def _differing(one: Strategy, other: Strategy) -> set[Throw]:
    replies = other.replies
    return {throw[:2] for throw, dice in one.replies.items() if replies.get(throw, dice) != dice}


def _advice(result: Result[Risk], state: State) -> str:
    try:
        book = result.view(RiskSolution.rulebook, *state)
    except TooLarge:
        return "the dice to throw against each attack"
    if len(book.clauses) > 1 or book.exceptions:
        strategy = result.view(RiskSolution.strategy_at, *state)
        return f"hold dice back against {rough(strategy.holding_back)} of attacks"
    counting = rule_words.after_bonus(result.rules) if book.clauses else ""
    return words.main_rule(book).lower() + counting + rule_words.besides_spares(result.rules)


def _heatmap(solved: SolvedDesign[Risk], state: State, marked: Mapping[str, set[Throw]]) -> Chart:
    strategy = solved.result.view(RiskSolution.strategy_at, *state)
    drawn = strategy, solved.rules.defence, rule_words.after_bonus(solved.rules), marked
    is_small = len(strategy.throws) <= _MOST_THROWS_KEPT
    chart = _kept_cells(pickle.dumps(drawn)) if is_small else _cells(*drawn)
    title = f"With {words.state_words(solved.rules, state)}: {_advice(solved.result, state)}"
    return replace(chart, title=title)


@lru_cache(maxsize=128)  # most defences are the same all through a drag of the armies
def _kept_cells(pickled: bytes) -> Chart:
    return _cells(*pickle.loads(pickled))


def _cells(
    strategy: Strategy, defence: str, after_bonus: str, marked: Mapping[str, set[Throw]]
) -> Chart:
    """All but the title."""
    cells = words.by_cell(strategy)
    if len(cells) > MOST_CELLS:
        raise TooLarge(
            f"Too large to draw: the limit is {MOST_CELLS:,} cells. Export the strategy table."
        )
    highs, seconds = sorted({t[0] for t in cells}), sorted({t[1:] for t in cells})
    at = {throw: (seconds.index(throw[1:]), highs.index(throw[0])) for throw in cells}
    shape = len(seconds), len(highs)
    matters, (texts, hovers) = np.zeros(shape), np.full((2, *shape), "", object)
    for throw, numbers in cells.items():
        texts[at[throw]] = words.cell_text(strategy, numbers)
        hovers[at[throw]] = _cell_hover(defence, strategy, numbers)
        matters[at[throw]] = strategy.lead(numbers)
    matters /= matters.max() or 1
    kinds = [(words.dice(n + 1).capitalize(), _BY_DICE[n], texts == str(n + 1)) for n in range(5)]
    kinds.append(("Depends on the lower dice", GREY, np.char.str_len(texts.astype(str)) > 1))
    if len(highs) > _MOST_WIDE_CELLS:
        texts[kinds[-1][2]] = ""
    traces: list[Spec] = [
        marks.cells(
            range(len(highs)),
            range(len(seconds)),
            np.where(here, matters, np.nan),
            towards(colour),
            np.where(here, hovers, "").tolist(),
            np.where(here, texts, "").tolist() if len(highs) <= 24 else None,
            name,
            zmin=-0.25,
            zmax=1.25,
        )
        for name, colour, here in kinds
        if here.any()
    ]
    for symbol, (name, throws) in zip(
        ("circle-open", "diamond-open"), marked.items(), strict=False
    ):
        if throws:
            y, x = zip(*map(at.__getitem__, sorted(throws)), strict=True)
            traces.append(marks.rings(x, y, name, min(28, 190 / len(highs)), symbol))
    second = [str(each[0]) if each else "" for each in seconds]
    return Chart(
        "",
        "A heatmap of the defender's dice against each attack, darker where it matters more.",
        traces,
        named_axis(
            f"Attacker's highest die{after_bonus} (darker: matters more)",
            [*map(str, highs)],
            range=[-0.5, shape[1] - 0.5],
        ),
        named_axis(
            f"Second die{after_bonus}" if seconds[0] else "", second, range=[-0.5, shape[0] - 0.5]
        ),
        height=max(290, min(70 + 20 * len(seconds), 550)),
    )


def opening_strategy(solved: SolvedDesign[Risk]) -> Chart:
    start = words.opening(solved.rules)
    old = solved.before(lambda old: old.view(RiskSolution.strategy_at, *words.opening(old.rules)))
    changed = (
        _differing(solved.result.view(RiskSolution.strategy_at, *start), old) if old else set()
    )
    return _heatmap(solved, start, {"Differs from the baseline": changed})


def state_strategy(solved: SolvedDesign[Risk]) -> Chart:
    state = words.picked(solved)
    try:
        exchange, battle = (
            solved.result_of(solved.rules.replace(defence=defence)).view(
                RiskSolution.strategy_at, *state
            )
            for defence in ("ratio", "optimal")
        )
    except TooLarge:
        return _heatmap(solved, state, {})
    return _heatmap(
        solved,
        state,
        {"Best for the battle and for the exchange differ": _differing(exchange, battle)},
    )


def _ratio_words(ratio: Fraction) -> str:
    return str(ratio) if ratio.denominator < 1000 else f"{float(ratio):.4f}"


def flips(solved: SolvedDesign[Risk]) -> Chart:
    state = words.picked(solved)
    stretches = solved.result.view(RiskSolution.stretches, *state)
    turning = {each.throw: each.low for each in reversed(stretches) if each.low}
    if not turning:
        raise NoChart("No ratio from 0 to 10 changes the defender's reply to any throw.")
    ranked = sorted(turning, key=lambda throw: (turning[throw], throw))
    shown = ranked[:: -(-len(ranked) // MOST_FLIPS)]
    row, least = {throw: n for n, throw in enumerate(shown)}, turning[ranked[0]] / 2

    def place(ratio: float | Fraction) -> float:
        """On a logarithmic axis, which has no room for 0."""
        return math.log10(max(ratio, least))

    traces = []
    for dice in sorted({each.dice for each in stretches}):
        own = [each for each in stretches if each.dice == dice and each.throw in row]
        hovers = [
            hover(
                f"Against {words.throw_words(s.throw)}: {words.dice(dice)}",
                f"from ratio {s.low} to {s.high}",
            )
            for s in own
        ]
        widths, rows = [place(s.high) - place(s.low) for s in own], [row[s.throw] for s in own]
        starts = {"base": [place(s.low) for s in own], "orientation": "h"}
        traces.append(
            marks.bars(
                widths, rows, _BY_DICE[dice - 1], hovers, words.dice(dice).capitalize(), **starts
            )
        )
    names = [f"{words.throw_words(throw)} at {_ratio_words(turning[throw])}" for throw in shown]
    throws = len({each.throw for each in stretches})
    some = f" ({len(shown)} shown)" if len(shown) < len(ranked) else ""
    ticks = [tick for tick in _RATIO_TICKS if tick >= least]
    now = [(place(solved.rules.ratio), "Now")]
    return Chart(
        f"With {words.state_words(solved.rules, state)}, the ratio flips the reply to "
        f"{len(ranked)} of {counted(throws, 'throw')}{some}",
        "For each throw, the ratios at which the best reply for the exchange changes.",
        traces,
        marks.axis(
            "Ratio", range=[place(0), 1], tickvals=[*map(place, ticks)], ticktext=[*map(str, ticks)]
        ),
        marks.named_axis(
            "Throw" + (rule_words.after_bonus(solved.rules) or ", and where it first flips"),
            names,
            range=[len(names) - 0.5, -0.5],
            tickvals=[*row.values()],
            ticktext=names,
        ),
        marks.upright(now) | {"barmode": "overlay"},
        height=marks.rows_height(names, 17, 40),
    )
