"""Charts of what rolling costs against paying."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from solvers.core.result import Result
from solvers.core.wording import Wording
from solvers.retry.rules import RetryCost
from solvers.retry.solver import RetrySolution
from solvers.retry.views import Bars
from tabletop_odds.charts import marks
from tabletop_odds.charts.chart import Chart, NoChart, as_text
from tabletop_odds.charts.marks import axis, bars, chance_axis, hover, rows_axis, rows_height
from tabletop_odds.charts.style import GREEN, GREY, ON_PALE, PALE, PINK, SERIES, Spec
from tabletop_odds.games.retry import words
from tabletop_odds.games.retry.colours import PAY, ROLL
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import amount, counted, listed, percent, rough, span

_SOURCES = {"attempts": ROLL, "wounds": PINK, "adventures": GREEN, "morale": SERIES[4]}
_LONGEST_BAR = 20  # times the shortest


def by_action(result: Result[RetryCost], stem: str) -> dict[str, Any]:
    return {name: result.figures[f"{stem}_{n}"] for n, name in enumerate(result.rules.actions, 1)}


def baseline_rows(solved: SolvedDesign[RetryCost], stem: str, shift: float = 0) -> list[Spec]:
    """A figure's baseline values as points in the rows of the actions with the same names."""
    old = solved.before(lambda old: by_action(old, stem)) or {}
    rows = {
        n: old[name] for n, name in enumerate(solved.rules.actions) if old.get(name) is not None
    }
    say = percent if solved.result.declared[f"{stem}_1"].unit == "chance" else amount
    places = np.array([*rows]) + shift
    return (
        [marks.baseline_points([*rows.values()], places, map(say, rows.values()))] if rows else []
    )


def _middles(found: Bars) -> Any:
    return found.starts + found.width / 2


def _bar_hovers(found: Bars, noun: str, say: Wording) -> list[str]:
    def values(start: float) -> str:
        if found.width:
            return f"{amount(start)} to under {counted(start + found.width, noun)}"
        return counted(start, noun)

    return [
        hover(f"{say(values(x))}: {percent(p)}")
        for x, p in zip(found.starts, found.chances, strict=True)
    ]


def _one_action(
    solved: SolvedDesign[RetryCost], view: Callable[[RetrySolution, int], Bars | None], noun: str
) -> tuple[Bars, list[Spec]]:
    """The picked action's bars, and the baseline's line where its bars are as wide."""
    index = solved.picked_row
    name, found = solved.rules.actions[index], solved.result.view(view, index)
    if found is None:
        raise NoChart(f"{name} cannot succeed by rolling, so paying is the only way.")
    old = solved.before(
        lambda old: name in old.rules.actions and old.view(view, old.rules.actions.index(name))
    )
    if not old or old.width != found.width:
        return found, []
    hovers = _bar_hovers(old, noun, solved.rules.wording)
    return found, [marks.line(_middles(old), old.chances, GREY, hovers, marks.BASELINE, dash="dot")]


def cost_distribution(solved: SolvedDesign[RetryCost]) -> Chart:
    index, say = solved.picked_row, solved.rules.wording
    found, traces = _one_action(solved, RetrySolution.cost_bars, "pawn")
    sure, hovers = solved.rules.action(index).sure_cost, np.array(_bar_hovers(found, "pawn", say))
    width = 0.85 * (found.width or np.diff(found.starts).min(initial=1))
    for name, colour, part in (
        ("Paying is no dearer", PAY, found.starts >= sure),
        ("Rolling is cheaper", ROLL, found.starts < sure),
    ):
        if part.any():
            traces.insert(
                0,
                bars(
                    _middles(found)[part],
                    found.chances[part],
                    colour,
                    hovers[part].tolist(),
                    name,
                    width=width,
                ),
            )
    cheaper = percent(solved.result.figures[f"chance_cheaper_{index + 1}"])
    return Chart(
        f"{solved.rules.actions[index]}: rolling comes out cheaper {cheaper} of the time",
        "The distribution of the cost of rolling until success, against the sure price.",
        traces,
        axis(say("Cost of rolling until success, in pawns")),
        chance_axis(),
        marks.upright([(sure, f"Sure price: {sure}")]) | {"barmode": "overlay"},
        words.caption(solved.rules, index),
    )


def rolls_needed(solved: SolvedDesign[RetryCost]) -> Chart:
    index, (found, old) = solved.picked_row, _one_action(solved, RetrySolution.roll_bars, "roll")
    hovers = _bar_hovers(found, "roll", solved.rules.wording)
    return Chart(
        f"{solved.rules.actions[index]}: 90% of tries take at most {counted(found.at_90, 'roll')}",
        "The distribution of the rolls needed to succeed.",
        [bars(_middles(found), found.chances, ROLL, hovers), *old],
        marks.whole_axis("Rolls until success", found.starts),
        chance_axis(),
        caption=words.caption(solved.rules, index),
    )


def break_even(solved: SolvedDesign[RetryCost]) -> Chart:
    names, chances = solved.rules.actions, solved.rules.each("success")
    evens = [*by_action(solved.result, "break_even_success").values()]
    rows = [n for n, even in enumerate(evens) if even is not None]
    has = [
        hover(f"{name} succeeds {percent(p)} of the time")
        for name, p in zip(names, chances, strict=True)
    ]
    needs = [hover(f"{names[n]} breaks even at {percent(evens[n])}") for n in rows]
    needed = marks.points([evens[n] for n in rows], rows, PAY, needs, "Break-even", size=14)
    needed |= {"mode": "markers+text", "textposition": "top center"}
    needed["text"] = [as_text(rough(evens[n])) for n in rows]
    low, high = (rough(end((evens[n] for n in rows), default=0)) for end in (min, max))
    never = [name for name, even in zip(names, evens, strict=True) if even is None]
    title = f"Rolling breaks even at a success chance of {span(low, high)}"
    title += f", but never for {listed(never, 'or', most=3)}" if never else ""
    labels = [
        name if even is not None else f"{name} (never)"
        for name, even in zip(names, evens, strict=True)
    ]
    return Chart(
        title if rows else "Rolling costs more even if it always succeeds",
        "Each action's success chance, beside the chance at which rolling costs as much as paying.",
        [
            bars(
                chances, range(len(names)), ROLL, has, "Success chance", orientation="h", width=0.3
            ),
            needed,
            *baseline_rows(solved, "break_even_success", 0.3),
        ],
        chance_axis("Success chance", range=[0, 1.06], showgrid=True),
        rows_axis(labels),
        height=rows_height(labels, 48),
    )


def _to_scale(
    rules: RetryCost, sources: Sequence[dict[str, float]], marked: Sequence[float]
) -> tuple[list[str], Spec]:
    """Row labels and the axis range. A bar that would flatten the others runs off the edge."""
    lengths = [sum(part for part in each.values() if part > 0) for each in sources]
    longest = _LONGEST_BAR * min(filter(None, lengths))
    if max(lengths) <= longest:
        return [*rules.actions], {}
    labels, ends = [], [0, *(cost for cost in marked if cost <= longest)]
    for name, parts, length in zip(rules.actions, sources, lengths, strict=True):
        if length > longest:
            labels.append(f"{name} ({words.pawns(rules, sum(parts.values()))}, off the scale)")
        else:
            labels.append(name)
            ends += [length, parts.get("morale", 0)]
    return labels, {"range": [1.2 * min(ends), 1.2 * max(ends)]}


def _sources_title(solved: SolvedDesign[RetryCost], sources: Sequence[dict[str, float]]) -> str:
    """Of all the actions that can succeed if they agree, and else of the picked one."""
    largest = {
        name: listed(source for source, cost in parts.items() if cost == max(parts.values()))
        for name, parts in zip(solved.rules.actions, sources, strict=True)
        if parts
    }
    picked = solved.rules.actions[solved.picked_row]
    name = picked if picked in largest else next(iter(largest))
    whose = "The" if len(set(largest.values())) == 1 else f"{name}: the"
    equally = ", equally" if " and " in largest[name] else ""
    part = solved.rules.wording(largest[name])
    return f"{whose} largest part of the cost of rolling is {part}{equally}"


def cost_sources(solved: SolvedDesign[RetryCost]) -> Chart:
    names, roll_or_pay = solved.rules.actions, solved.result.view(RetrySolution.roll_or_pay)
    parts = {source: [each.sources.get(source, 0) for each in roll_or_pay] for source in _SOURCES}
    if not any(parts["attempts"]):
        raise NoChart("No action can succeed by rolling, so rolling has no mean cost.")
    traces, say = [], solved.rules.wording
    for source, costs in parts.items():
        hovers = [
            hover(f"{name}, {say(source)}: {words.pawns(solved.rules, cost)}")
            for name, cost in zip(names, costs, strict=True)
        ]
        if any(costs):
            traces.append(
                bars(
                    costs,
                    range(len(names)),
                    _SOURCES[source],
                    hovers,
                    say(source.capitalize()),
                    orientation="h",
                )
            )
    sure = [*by_action(solved.result, "sure_cost").values()]
    hovers = [hover(f"Sure price: {amount(cost)}") for cost in sure]
    traces.append(
        marks.points(
            sure,
            range(len(names)),
            PAY,
            hovers,
            "Sure price",
            size=13,
            line={"width": 2, "color": PALE},
        )
    )
    old = baseline_rows(solved, "expected_cost")
    marked = sure + [cost for trace in old for cost in trace["x"]]
    labels, scale = _to_scale(solved.rules, [each.sources for each in roll_or_pay], marked)
    return Chart(
        _sources_title(solved, [each.sources for each in roll_or_pay]),
        say(
            "Stacked bars of each action's mean cost from attempts, wounds, adventures and morale."
        ),
        traces + old,
        axis(say("Mean cost of rolling, in pawns"), showgrid=True, **scale),
        rows_axis(labels),
        {"barmode": "relative"},
        height=rows_height(labels),
    )


def _label_places(spots: list[tuple[float, float]], top: float) -> list[str]:
    """Towards the middle, and by turns above and below where points are near each other."""
    places = []
    for x, y in spots:
        before = sum(x - 0.25 < a < x and abs(b - y) < 0.1 * top for a, b in spots)
        places.append(f"{'bottom' if before % 2 else 'top'} {'left' if x > 0.4 else 'right'}")
    return places


def choice_map(solved: SolvedDesign[RetryCost]) -> Chart:
    """The regions are those of the picked action's prices; other prices get a line each."""
    rules, roll_or_pay = solved.rules, solved.result.view(RetrySolution.roll_or_pay)
    frontiers: dict[tuple[float, float], list[str]] = {roll_or_pay[solved.picked_row].frontier: []}
    spots: dict[tuple[float, float], list[str]] = {}
    for name, success, choice in zip(
        rules.actions, rules.each("success"), roll_or_pay, strict=True
    ):
        frontiers.setdefault(choice.frontier, []).append(name)
        spots.setdefault((float(success), choice.mishap_cost), []).append(name)
    top = 1.2 * max(*(y for _, y in spots), *(always for _, always in frontiers), 0.5)
    ends, traces = next(iter(frontiers)), []
    whose = f" for {rules.actions[solved.picked_row]}" if len(frontiers) > 1 else ""
    for way, colour, edge in (("Rolling", ROLL, -20), ("Paying", PAY, top)):
        name = f"{way} is cheaper{whose}"
        traces.append(marks.band([0, 1], ends, [edge] * 2, colour, 0.4 if edge < 0 else 0.12, name))
    for number, (frontier, names) in enumerate(frontiers.items()):
        name = f"Even for {listed(names, most=2)}" if len(frontiers) > 1 else ""
        traces.append(
            marks.line([0, 1], frontier, SERIES[(number + 2) % 8] if name else GREY, None, name)
        )
    labels = [", ".join(names) for names in spots.values()]
    hovers = [
        hover(label, f"Success {percent(x)}", f"Mishaps {amount(y)} a roll")
        for label, (x, y) in zip(labels, spots, strict=True)
    ]
    x, y = zip(*spots, strict=True)
    actions = marks.points(x, y, GREY, hovers, line={"width": 1.5, "color": ON_PALE}) | {
        "mode": "markers+text"
    }
    actions |= {
        "text": [as_text(label, 24) for label in labels],
        "textposition": _label_places([*spots], top),
    }
    rolled = sum(choice.better == "roll" for choice in roll_or_pay)
    return Chart(
        f"Rolling beats paying for {rolled} of {counted(len(roll_or_pay), 'action')}",
        "Each action on a map of where rolling is cheaper, by success chance and mishap cost.",
        [*traces, actions],
        chance_axis("Success chance", range=[0, 1]),
        axis(rules.wording("Mean cost of a roll's mishaps, in pawns"), range=[0, top]),
    )
