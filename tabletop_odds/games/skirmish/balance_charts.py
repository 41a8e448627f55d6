"""Charts of what the units are worth for their cost."""

from collections.abc import Sequence
from string import ascii_uppercase

from solvers.core.numbers import as_decimal
from solvers.skirmish.break_even import BreakEven
from solvers.skirmish.matchups import Balance
from solvers.skirmish.rules import Skirmish
from tabletop_odds.charts import marks
from tabletop_odds.charts.chart import Chart, as_text
from tabletop_odds.charts.marks import hover
from tabletop_odds.charts.style import GREEN, GREY, between
from tabletop_odds.games.skirmish import balance as said
from tabletop_odds.games.skirmish.colours import ATTACKER, DEFENDER
from tabletop_odds.games.skirmish.words import points, several
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import percent

_ROOMY = 3  # units, up to which a cell has room for both chances
_MOST_WITH_SIGNS = 5
_NAME_WIDTH = 14


def _cell(balance: Balance, attacker: int, defender: int, columns: int) -> str:
    won, lost = (
        percent(chances[attacker, defender], 0, 0)
        for chances in (balance.attacker_wins, balance.defender_wins)
    )
    if columns <= _ROOMY:
        return f"<b>wins {as_text(won)}</b><br>loses {as_text(lost)}"
    return as_text(won if columns <= _MOST_WITH_SIGNS else won.removesuffix("%"))


def purchase(balance: Balance, place: int) -> str:
    unspent = balance.unspent[place]
    army = several(balance.counts[place], balance.units[place])
    return f"{army} ({as_decimal(unspent)}\N{NO-BREAK SPACE}unspent)" if unspent else army


def _cell_hover(balance: Balance, attacker: int, defender: int) -> str:
    return hover(
        f"Attacking: {purchase(balance, attacker)}",
        f"Defending: {purchase(balance, defender)}",
        f"Attacker wins {percent(balance.attacker_wins[attacker, defender])}",
        f"Defender wins {percent(balance.defender_wins[attacker, defender])}",
    )


def headings(balance: Balance, shown: Sequence[int], lettered: bool) -> tuple[list[str], list[str]]:
    """Of the rows and the columns. Where names do not fit, a column has the letter of its row."""
    armies = [purchase(balance, place) for place in shown]
    if not lettered:
        return armies, [balance.units[place] for place in shown]
    letters = [*ascii_uppercase[: len(shown)]]
    return [f"{letter}: {army}" for letter, army in zip(letters, armies, strict=True)], letters


def matchups(solved: SolvedDesign[Skirmish]) -> Chart:
    balance = said.balance_of(solved)
    shown = said.rivals(balance)
    places = range(len(shown))
    cells = marks.cells(
        places,
        places,
        balance.leads[shown][:, shown],
        between(DEFENDER, ATTACKER),
        [[_cell_hover(balance, row, column) for column in shown] for row in shown],
        [[_cell(balance, row, column, len(shown)) for column in shown] for row in shown],
        zmin=-1.25,  # short of the full colours, on which the numbers would be hard to read
        zmax=1.25,
    )
    are_long = max(len(balance.units[place]) for place in shown) > _NAME_WIDTH
    armies, columns = headings(balance, shown, lettered=are_long and len(shown) > _ROOMY)
    if len(shown) <= _ROOMY:
        across, up = "Defending", "Attacking"
    else:
        across, up = "Row attacks column: % won", ""
    return Chart(
        said.title(balance, solved.rules.budget),
        "A heatmap of each unit attacking each other unit, at an equal budget.",
        [cells],
        marks.named_axis(across, columns, _NAME_WIDTH),
        marks.named_axis(up, armies, _NAME_WIDTH, range=[len(shown) - 0.5, -0.5]),
        caption=said.caption(solved.rules),
        height=max(340, marks.rows_height(armies, 34, _NAME_WIDTH)),
    )


def _break_even_title(rules: Skirmish, found: list[BreakEven], against: str) -> str:
    off = {
        each.unit: (said.cost_of(rules, each.unit), each.price.cost)
        for each in found
        if each.price and not said.is_settled(rules, each)
    }
    if off:
        name = max(off, key=lambda name: 1 - min(off[name]) / max(off[name]))
        now, fair = off[name]
        return f"Against {against}, {name} should cost {points(fair)}, not {as_decimal(now)}"
    if all(each.price for each in found):
        return f"Against {against}, every cost is as near to even as this budget allows"
    name = next(each.unit for each in found if not each.price)
    return f"Against {against}, no cost lets {name} break even"


def break_even(solved: SolvedDesign[Skirmish]) -> Chart:
    rules, found, against = solved.rules, said.break_evens(solved), said.yardstick(solved)
    now = [said.cost_of(rules, each.unit) for each in found]
    hovers = [hover(said.advice(rules, each)) for each in found]
    places = range(len(found))
    labels = marks.labelled(map(as_decimal, now))
    present = marks.bars(now, places, GREY, hovers, "Cost now", **labels)
    fair = [each.price.cost if each.price else 0 for each in found]
    labels = marks.labelled(as_decimal(each.price.cost) if each.price else "none" for each in found)
    traces = [
        present | {"marker": {"color": GREY, "opacity": 0.5}},
        marks.bars(fair, places, GREEN, hovers, "Breaks even", **labels),
    ]
    names = [each.unit for each in found]
    yardstick = f"{rules.units[against]} at {points(rules.each('cost')[against])}"
    return Chart(
        _break_even_title(rules, found, rules.units[against]),
        "Bars of each unit's present cost, and of the cost at which it breaks even.",
        [trace | {"orientation": "h"} for trace in traces],
        marks.axis("Cost (points)", range=[0, 1.15 * float(max(*now, *fair, 1))]),
        marks.rows_axis(names),
        {"barmode": "group", "bargap": 0.35},
        caption=f"{said.caption(rules)} · Priced against {yardstick}",
        height=marks.rows_height(names, 44),
    )
