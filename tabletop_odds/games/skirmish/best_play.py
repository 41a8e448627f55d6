"""The best armies and orders of loss, in words."""

from solvers.skirmish.best_army import Armies, Army
from solvers.skirmish.best_order import Order, Orders
from solvers.skirmish.rules import MOST_OF_A_UNIT, Skirmish
from solvers.skirmish.sides import Role
from tabletop_odds.games.skirmish import words
from tabletop_odds.words.numbers import amount, counted, percent
from tabletop_odds.words.table import TextTable

_SUCCEEDS = {"attacker": "wins", "defender": "holds"}
_UNBROKEN_TIMES = "\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}"
_HOLDING = "The defender holds whenever the attacker does not win."


def armies_heading(rules: Skirmish, role: Role) -> str:
    task = "attack" if role == "attacker" else "defence"
    return f"The best {task} for {words.points(rules.budget)}"


def army_finding(army: Army, role: Role) -> tuple[str, str]:
    """Its chance; then the army, and what it costs."""
    units = words.army(army.rules.units, army.counts).replace(" × ", _UNBROKEN_TIMES)
    lost = amount(army.cost_lost)
    return (
        f"{_SUCCEEDS[role].capitalize()} {percent(army.success)}",
        f"with {units}.\nCosts {words.points(army.cost)}; mean loss {lost}.",
    )


def no_army(rules: Skirmish, role: Role) -> str:
    large = " above “Retreat at”" if role == "attacker" and rules.retreat_at else ""
    return f"A budget of {rules.budget} buys no army{large}. Raise it, or lower a cost."


def armies_note(rules: Skirmish, found: Armies, role: Role) -> str:
    now = found.present
    said = [
        f"The present army costs {words.points(now.cost)}, "
        f"and {_SUCCEEDS[role]} in {percent(now.success)} of battles.",
        f"Every army within the budget, {found.tried:,} in all, was tried against this enemy.",
    ]
    if role == "defender":
        said.append(_HOLDING)
    if any(cost and rules.budget // cost > MOST_OF_A_UNIT for cost in rules.each("cost")):
        said.append(f"No army has more than {MOST_OF_A_UNIT} of one unit.")
    if not all(rules.each("cost")):
        said.append("Units that cost nothing are kept as they are.")
    return " ".join(said)


def _in_order(order: Order) -> str:
    return " → ".join(order.units)


def order_finding(found: Orders, role: Role) -> str:
    best, now = found.best[0], found.present
    if found.tried == 1:
        return f"The {role} has one kind of unit on the field, so there is no order to choose."
    if best.units == now.units:
        return f"No order of loss is better for the {role} than the table's."
    return f"The {role} does best to lose units in this order: {_in_order(best)}."


def orders_table(found: Orders, role: Role) -> TextTable:
    orders = [*dict.fromkeys([*found.best, found.present])]
    rows = [
        [
            _in_order(order) + (" (the table's)" if order == found.present else ""),
            percent(order.success),
            counted(order.cost_lost, "point"),
        ]
        for order in orders
    ]
    note = (
        f"All {found.tried:,} orders were tried, while the other side keeps the table's. "
        "None can be applied, since both sides share the table's order."
    )
    header = ["Lost first → last", _SUCCEEDS[role].capitalize(), "Mean loss"]
    return TextTable(f"The {role}'s best orders of loss", header, rows, note, frozenset({(0, 1)}))
