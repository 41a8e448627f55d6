"""Charts of how a Risk exchange, battle or campaign turns out."""

from functools import partial
from typing import Any

import numpy as np

from solvers.core.arithmetic import Array
from solvers.core.result import Result
from solvers.risk.defences import State
from solvers.risk.needed import fewest_attackers
from solvers.risk.rules import Risk
from solvers.risk.solver import RiskSolution
from solvers.risk.views import LEVELS
from tabletop_odds.charts import marks
from tabletop_odds.charts.chart import Chart, NoChart
from tabletop_odds.charts.marks import bars, chance_axis, chance_hovers, hover, whole_axis
from tabletop_odds.charts.style import BLUE, GREEN, GREY, ORANGE, PINK, SERIES, between
from tabletop_odds.games.risk import words
from tabletop_odds.games.risk.rule_words import defence_labels
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import amount, counted, percent, rough

ATTACKER, DEFENDER = ORANGE, BLUE
MOST_CELLS = 40
_MOST_NUMBERED = 12


def _outcomes(result: Result[Risk]) -> dict[tuple[int, int], float]:
    rows = zip(*result.columns("outcomes").values(), strict=True)
    return {(int(lost), int(killed)): chance for lost, killed, chance in rows}


def outcomes(solved: SolvedDesign[Risk]) -> Chart:
    now, old = _outcomes(solved.result), solved.before(_outcomes) or {}
    keys = sorted(now | old, key=lambda losses: (losses[1] - losses[0], losses[0]))
    traces = []
    for name, colour, sign in (
        ("Defender gains", DEFENDER, 1),
        ("Even", GREY, 0),
        ("Attacker gains", ATTACKER, -1),
    ):
        own = [key for key in now if np.sign(key[0] - key[1]) == sign]
        hovers = [
            hover(f"Attacker loses {a}, defender loses {d}: {percent(now[a, d])}") for a, d in own
        ]
        texts = marks.labelled(rough(now[key]) for key in own)
        if own:
            traces.append(
                bars([*map(keys.index, own)], [*map(now.get, own)], colour, hovers, name, **texts)
            )
    if old:
        places = [keys.index(key) - 0.3 for key in old]
        traces.append(marks.baseline_points(places, [*old.values()], map(percent, old.values())))
    lost, killed = (solved.result.figures[name] for name in ("attacker_loss", "defender_loss"))
    return Chart(
        f"The first exchange costs the attacker {counted(lost, 'army')} "
        f"and the defender {amount(killed)}",
        "Bars of the chance of each pair of losses in the first exchange.",
        traces,
        marks.named_axis("Armies lost, attacker : defender", [f"{a} : {d}" for a, d in keys]),
        chance_axis(),
        {"barmode": "overlay"},
    )


def conquest_map(solved: SolvedDesign[Risk], state: State | None = None) -> Chart:
    """With a state, that one is marked and the others can be clicked."""
    territory = state.territory if state else 0
    grid = solved.result.view(RiskSolution.conquest_map, MOST_CELLS, territory)
    x, y, chances = grid.attackers.tolist(), grid.defenders.tolist(), grid.chances.tolist()
    hovers = [
        marks.one_line_hovers(
            f"{words.armies_words(a, d)}: {percent(p)}" for a, p in zip(x, row, strict=True)
        )
        for d, row in zip(y, chances, strict=True)
    ]
    texts = None
    if max(len(x), len(y)) <= _MOST_NUMBERED:
        texts = [[percent(p, 0, 0).removesuffix("%") for p in row] for row in chances]
    traces = [
        marks.cells(
            x,
            y,
            chances,
            between(DEFENDER, ATTACKER),
            None if state else hovers,
            texts,
            zmin=0,
            zmax=1,
            # Numbered cells need no key, and on a phone they need its room.
            **({} if texts else marks.colour_bar("Conquest chance")),
        ),
        *marks.border(x, y, grid.at_least_even, "50% line"),
    ]
    if not territory and (
        old := solved.before(lambda old: old.view(RiskSolution.conquest_map, MOST_CELLS, 0))
    ):
        traces += marks.border(
            old.attackers, old.defenders, old.at_least_even, "Baseline's 50% line", dash="dot"
        )
    if state:
        traces.append(marks.rings([state.attackers], [state.defenders], "Picked", 16))
        states = [(a, d, territory) for d in y for a in x]
        across, up, _ = zip(*states, strict=True)
        traces.append(marks.targets(across, up, states, [each for row in hovers for each in row]))
    in_cells = "; cells: conquest in %" if texts else ""
    corner = words.state_words(solved.rules, State(x[-1], y[-1], territory))
    goal = "takes every territory that is left" if solved.rules.is_chain else "conquers"
    if solved.rules.goal:
        goal = "reaches the goal"
    return Chart(
        f"From {corner}, the attacker {goal} {percent(chances[-1][-1])} of the time",
        "A heatmap of the conquest chance by attackers and defenders, with the 50% line.",
        traces,
        whole_axis(f"Attackers (fighters only{in_cells})", x, range=marks.cell_range(x)),
        whole_axis(
            f"Defenders in territory {territory + 1}" if solved.rules.is_chain else "Defenders",
            y,
            range=marks.cell_range(y),
            showgrid=False,
        ),
    )


def conquest_map_with_state(solved: SolvedDesign[Risk]) -> Chart:
    return conquest_map(solved, words.picked(solved))


def _survivors(result: Result[Risk], side: str) -> tuple[Array, Array]:
    """Armies from 1 up, where their chance is large enough to see."""
    chances = result.view(RiskSolution.survivors, side)[1:]
    return marks.visible(np.arange(1, len(chances) + 1), chances)


def survivors(solved: SolvedDesign[Risk]) -> Chart:
    traces, spans = [], []
    for side, colour in (("attackers", ATTACKER), ("defenders", DEFENDER)):
        armies, chances = _survivors(solved.result, side)
        what = f"{side.capitalize()} end with {{}} left"
        hovers = chance_hovers(what, armies, chances)
        traces.append(
            (bars if armies[-1] <= 40 else marks.line)(
                armies, chances, colour, hovers, side.capitalize()
            )
        )
        spans += [armies[0], armies[-1]]
        if old := solved.before(partial(_survivors, side=side)):
            traces.append(marks.baseline_line(*old, what, colour, f"Baseline {side}"))
    attackers, defenders = (
        counted(solved.result.figures[f"{side}s_left"], side) for side in ("attacker", "defender")
    )
    return Chart(
        f"On average {attackers} and {defenders} survive",
        "The distribution of each side's armies at the end, where it has any left.",
        traces,
        whole_axis("Armies left at the end (none is not shown)", spans),
        chance_axis(),
    )


def needed(solved: SolvedDesign[Risk]) -> Chart:
    found = fewest_attackers(solved.result)

    def fewest(attackers: float) -> str:
        return f"over {found.searched}" if np.isnan(attackers) else f"{attackers:g}"

    defenders, traces = found.defenders, []
    for level, colour, attackers in zip(
        LEVELS, (ATTACKER, PINK, SERIES[6]), found.attackers, strict=True
    ):
        hovers = [
            hover(f"{level:.0%} against {counted(d, 'defender')} takes {fewest(a)}")
            for d, a in zip(defenders, attackers, strict=True)
        ]
        traces.append(marks.line(defenders, attackers, colour, hovers, f"{level:.0%} conquest"))
    even, likely, safe = map(fewest, found.attackers[:, -1])
    noun = "attacker" if even in ("1", "over 1") else "attackers"
    return Chart(
        f"An even chance takes {even} {noun}, 80% takes {likely}, and 95% takes {safe}",
        "Lines of the fewest attackers for a 50, 80 and 95% conquest, by defenders.",
        traces,
        whole_axis(
            "Defenders in the first territory" if solved.rules.is_chain else "Defenders", defenders
        ),
        marks.axis("Fewest attackers", rangemode="tozero"),
    )


def territories(solved: SolvedDesign[Risk]) -> Chart:
    if not solved.rules.is_chain:
        raise NoChart("Add territories to see how far a campaign gets.")
    table = solved.result.columns("territories")
    numbers, taken = table["territory"], table["taken"]
    texts = marks.labelled(map(rough, taken)) if len(taken) <= 10 else {}
    traces = [
        bars(numbers, taken, ATTACKER, chance_hovers("Takes territory {}", numbers, taken), **texts)
    ]
    if old := solved.before(lambda old: old.columns("territories")):
        traces.append(
            marks.baseline_points(old["territory"] - 0.3, old["taken"], map(percent, old["taken"]))
        )
    median = solved.result.view(RiskSolution.median_conquests)
    goal = solved.rules.goal
    last = f" (the last counts as taken with {goal} or fewer left)" if goal else ""
    return Chart(
        f"The median campaign takes {median} of {len(taken)} territories{last}",
        "Bars of the chance of getting past each territory.",
        traces,
        whole_axis("Territory", numbers),
        chance_axis("Chance of taking it"),
    )


def defences(solved: SolvedDesign[Risk]) -> Chart:
    labels = defence_labels(solved.rules)
    chances: list[Any] = [
        solved.result_of(solved.rules.replace(defence=each)).figures["conquest"] for each in labels
    ]
    hovers = [
        hover(f"{label}: {percent(p)}") for label, p in zip(labels.values(), chances, strict=True)
    ]
    colours = [GREEN if each == solved.rules.defence else GREY for each in labels]
    classic, best = percent(chances[0]), percent(chances[-1])
    return Chart(
        f"The best defence cuts conquest from {classic} to {best}"
        if classic != best
        else f"Even the best defence leaves conquest at {best}",
        "Bars of the conquest chance under each of the three defences.",
        [
            bars(
                range(len(labels)),
                chances,
                colours,
                hovers,
                **marks.labelled(map(percent, chances)),
            )
        ],
        marks.named_axis("Defence", [*labels.values()], 13),
        chance_axis("Conquest chance"),
    )
