"""Charts of how a skirmish turns out."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from solvers.core.arithmetic import EQUAL_WITHIN, Array
from solvers.core.result import Result
from solvers.skirmish.reinforcements import Reinforced
from solvers.skirmish.rules import Skirmish
from solvers.skirmish.sides import COUNTS, ROLES, Role
from solvers.skirmish.solver import SkirmishSolution
from tabletop_odds.charts import marks
from tabletop_odds.charts.chart import Chart, NoChart
from tabletop_odds.charts.marks import bars, chance_axis, chance_hovers, hover, whole_axis
from tabletop_odds.charts.style import GREEN, GREY, PINK, Spec, faded
from tabletop_odds.games.skirmish import words
from tabletop_odds.games.skirmish.colours import OF_SIDE
from tabletop_odds.games.skirmish.verdict import likeliest
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import amount, counted, listed, percent, rough

_DIRECTION = {"attacker": -1, "defender": 1}  # the attacker is on the left, as in the sentence
_NO_WINNER = {"both_destroyed": PINK, "withdrawn": GREY}
_MOST_LABELS = 9
_NAME_WIDTH = 20


def _wins(result: Result[Skirmish], side: Role) -> tuple[Array, Array]:
    """The units that the side can win with, and the chance of each."""
    attackers, defenders, chances = result.columns("endings").values()
    own, other = (attackers, defenders) if side == "attacker" else (defenders, attackers)
    won = (own > 0) & (other == 0)
    if not won.any():
        return np.array([], int), np.array([])
    return marks.visible(own[won].astype(int), chances[won])


def _outcomes_title(solved: SolvedDesign[Skirmish]) -> str:
    outcome = likeliest(solved)
    chance = rough(solved.result.figures[outcome])
    if outcome in _NO_WINNER:
        how = "the attacker's withdrawal" if outcome == "withdrawn" else "both armies destroyed"
        return f"{chance} of battles end with {how}"
    side: Role = "attacker" if outcome == "attacker_wins" else "defender"
    left, chances = _wins(solved.result, side)
    *fewer, most = left[chances >= chances.max() * (1 - EQUAL_WITHIN)]
    usual = listed([*fewer, counted(most, "unit")], "or")
    return f"The {side} wins {chance} of battles, most often with {usual} left"


def _units_left_axis(places: Sequence[int]) -> Spec:
    low, high = min([*places, -1]), max([*places, 1])
    step = next(step for step in (1, 2, 5, 10, 20, 50, 100, 500) if (high - low) / step <= 14)
    ticks = [place for place in range(low, high + 1) if place % step == 0]
    return marks.axis(
        "← Attackers left · Defenders left →",
        tickvals=ticks,
        ticktext=[str(abs(place)) if place else "–" for place in ticks],
        range=[low - 0.6, high + 0.6],
    )


def outcomes(solved: SolvedDesign[Skirmish]) -> Chart:
    result, traces, places = solved.result, [], []
    for side in ROLES:
        left, chances = _wins(result, side)
        what = f"The {side} wins with {{}} left"
        if len(left):
            name = f"{side.capitalize()} wins {rough(result.figures[f'{side}_wins'])}"
            hovers = chance_hovers(what, left, chances)
            traces.append(bars(left * _DIRECTION[side], chances, OF_SIDE[side], hovers, name))
            places += (left * _DIRECTION[side]).tolist()
    for outcome, colour in _NO_WINNER.items():
        if chance := result.figures[outcome]:
            label = result.declared[outcome].label
            hovers = [hover(f"{label}: {percent(chance)}")]
            traces.append(bars([0], [chance], colour, hovers, f"{label} {rough(chance)}"))
    if old := solved.before(_all_wins):
        traces.append(marks.baseline_points([*old], [*old.values()], map(percent, old.values())))
        traces[-1]["marker"]["size"] = 8
        places += old
    return Chart(
        _outcomes_title(solved),
        "Bars of the chance that each side wins with each number of units; between them, neither.",
        traces,
        _units_left_axis(places),
        chance_axis(),
        {"barmode": "stack"},
    )


def _all_wins(result: Result[Skirmish]) -> dict[int, float]:
    """By place on the axis."""
    return {
        int(left) * _DIRECTION[side]: chance
        for side in ROLES
        for left, chance in zip(*_wins(result, side), strict=True)
    }


def _reinforcements_title(name: str, options: list[Reinforced]) -> str:
    now = next(each for each in options if not each.change)
    for each in options:
        if each.change == 1:
            adding = f"Adding {words.several(1, name)} to the {each.side}"
            before, after = rough(now.attacker_wins), rough(each.attacker_wins)
            whose = "its" if each.side == "attacker" else "the attacker's"
            if before == after:
                return f"{adding} leaves {whose} chance at {before}"
            return f"{adding} takes {whose} chance from {before} to {after}"
    return f"Neither side can have more of {name}"


def reinforcements(solved: SolvedDesign[Skirmish]) -> Chart:
    row = solved.picked_row
    name, options = (
        solved.rules.units[row],
        solved.result.view(SkirmishSolution.reinforcements, row),
    )
    traces = []
    for side in ROLES:
        own = [each for each in options if each.side == side]
        hovers = [
            hover(
                f"The {side} has {words.several(each.count, name)}",
                f"Attacker wins {percent(each.attacker_wins)}",
                f"Defender wins {percent(each.defender_wins)}",
            )
            for each in own
        ]
        changes, chances = [each.change for each in own], [each.attacker_wins for each in own]
        line = marks.line(changes, chances, OF_SIDE[side], hovers, f"In the {side}'s army")
        traces.append(line | {"marker": {"size": 8}, "cliponaxis": False})
    changes = sorted({each.change for each in options})
    ticks = [f"{change:+}".replace("-", "−") if change else "now" for change in changes]
    return Chart(
        _reinforcements_title(name, options),
        "Lines of the attacker's win chance as either side gains or loses up to three of a unit.",
        traces,
        marks.axis(f"Fewer or more of {name}", tickvals=changes, ticktext=ticks),
        chance_axis("Attacker wins", range=[0, 1]),
    )


def _mean_survivors(result: Result[Skirmish]) -> dict[tuple[str, str], float]:
    """By side and name, for the units that start on the field."""
    rules = result.rules
    return {
        (side, name): mean
        for side, name, mean in zip(*result.columns("survivors").values(), strict=True)
        if _brought(rules, side, name)
    }


def _brought(rules: Skirmish, side: str, name: str) -> int:
    return rules.each(COUNTS[side])[rules.units.index(name)]


def survivors(solved: SolvedDesign[Skirmish]) -> Chart:
    rules, means = solved.rules, _mean_survivors(solved.result)
    counts = zip(*solved.result.columns("survivor_counts").values(), strict=True)
    chances = {(side, name, left): chance for side, name, left, chance in counts}
    keys, brought = [*means], {key: _brought(rules, *key) for key in means}

    def said(key: tuple[str, str]) -> str:
        return hover(
            f"The {key[0]}'s {words.several(brought[key], key[1])}",
            f"Left on average: {amount(means[key])}",
            f"None lost: {percent(chances.get((*key, brought[key]), 0))}",
            f"All lost: {percent(chances.get((*key, 0), 0))}",
        )

    brief = {key: "<0.01" if 0 < mean < 0.005 else amount(mean) for key, mean in means.items()}
    labels = marks.labelled(f"{brief[key]} of {brought[key]}" for key in keys)
    across = partial(bars, orientation="h", width=0.62)
    track = across([*brought.values()], range(len(keys)), GREY, map(said, keys), **labels)
    traces = [track | {"marker": {"color": GREY, "opacity": 0.22}}]
    for side in ROLES:
        own = [key for key in keys if key[0] == side]
        left, places = [means[key] for key in own], [*map(keys.index, own)]
        traces.append(
            across(left, places, OF_SIDE[side], map(said, own), COUNTS[side].capitalize())
        )
    old = solved.before(_mean_survivors) or {}
    if old := {key: mean for key, mean in old.items() if key in means}:
        places = [*map(keys.index, old)]
        traces.append(marks.baseline_points([*old.values()], places, map(amount, old.values())))
    attackers, defenders = (counted(solved.result.figures[f"{side}s_left"], side) for side in ROLES)
    names, most = [name for _, name in keys], max([*brought.values(), *old.values()])
    return Chart(
        f"On average {attackers} and {defenders} survive",
        "Bars of the mean survivors of each unit on each side, within the number that it brought.",
        traces,
        whole_axis("Units left, of those brought", [0, most], range=[0, most * 1.35]),
        marks.rows_axis(names, _NAME_WIDTH) | {"ticklabelstandoff": 9},
        {"barmode": "overlay"},
        height=marks.rows_height(names, 26, _NAME_WIDTH),
    )


def _losing(result: Result[Skirmish], side: Role) -> tuple[list[float], list[float]]:
    """Steps from 0, each of which ends at a cost that can be lost."""
    tails = dict([(0.0, 1.0), *result.view(SkirmishSolution.losing_at_least, side)])
    return [*tails], [*tails.values()]


def losses(solved: SolvedDesign[Skirmish]) -> Chart:
    figures = solved.result.figures
    if not (figures["attacker_cost_lost"] or figures["defender_cost_lost"]):
        raise NoChart("No unit with a cost can be lost in this battle.")
    traces = []
    for side in ROLES:
        colour, what = OF_SIDE[side], f"the {side} loses {{}} or more"
        lost, chances = _losing(solved.result, side)
        hovers = chance_hovers(what.capitalize(), lost, chances)
        steps = marks.line(lost, chances, colour, hovers, side.capitalize(), shape="vh")
        traces.append(
            steps | {"mode": "lines", "fill": "tozeroy", "fillcolor": faded(colour, 0.09)}
        )
        if old := solved.before(partial(_losing, side=side)):
            dotted = marks.baseline_line(*old, what, colour, f"Baseline {side}")
            traces.append(dotted | {"mode": "lines", "line": dotted["line"] | {"shape": "vh"}})
    attacker, defender = (figures[f"{side}_cost_lost"] for side in ROLES)
    return Chart(
        f"On average the attacker loses {counted(attacker, 'point')}, "
        f"and the defender {amount(defender)}",
        "Steps of the chance that each side loses at least each cost.",
        traces,
        marks.axis("Cost of the destroyed units (points)", rangemode="tozero"),
        chance_axis("Chance of at least this"),
    )


def _lengths(result: Result[Skirmish]) -> tuple[Array, Array]:
    rounds, chances, _ = map(np.array, result.columns("length").values())
    return marks.visible(rounds, chances)


def _length_title(result: Result[Skirmish]) -> str:
    rounds, chances, longer = map(np.array, result.columns("length").values())
    mostly_over = np.flatnonzero(longer <= 0.1 + EQUAL_WITHIN)
    if not len(mostly_over):
        return f"{rough(longer[-1])} of battles last over {counted(rounds[-1], 'round')}"
    last = mostly_over[0]
    if not rounds[last]:
        return f"{rough(chances[0])} of battles are over before the first round"
    if chances[last] == 1:
        return f"Every battle lasts {counted(rounds[last], 'round')}"
    mean = counted(result.figures["expected_rounds"], "round")
    return f"Battles average {mean}, and 9 in 10 end by round {rounds[last]:g}"


def length(solved: SolvedDesign[Skirmish]) -> Chart:
    rounds, chances = _lengths(solved.result)
    what = "Over after round {}"
    labels = marks.labelled(percent(each, 0, 0) if each >= 0.005 else "" for each in chances)
    has_room = (chances >= 0.005).sum() <= _MOST_LABELS and len(rounds) <= 16
    more = labels if has_room and not solved.baseline else {}
    traces = [bars(rounds, chances, GREEN, chance_hovers(what, rounds, chances), **more)]
    if old := solved.before(_lengths):
        traces.append(marks.baseline_line(*old, what.lower()))
        rounds = np.append(rounds, old[0])
    return Chart(
        _length_title(solved.result),
        "Bars of the chance that the battle lasts each number of rounds.",
        traces,
        whole_axis("Rounds fought", rounds),
        chance_axis(),
    )
