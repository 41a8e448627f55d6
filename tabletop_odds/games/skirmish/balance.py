"""What the matchups and the break-even costs say about the prices."""

from fractions import Fraction

from solvers.core.numbers import as_decimal
from solvers.skirmish.break_even import BreakEven
from solvers.skirmish.matchups import CLEAR_SHARE, Balance, bought, is_clear
from solvers.skirmish.rules import Skirmish
from solvers.skirmish.sides import battle_of
from solvers.skirmish.solver import SkirmishSolution
from tabletop_odds.charts.chart import NoChart
from tabletop_odds.games.skirmish.words import points, several
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import listed, percent, span
from tabletop_odds.words.rules import unusual

SHARE = (
    "Two units meet twice, each attacking once, and fight to the end. A unit's share counts a win "
    f"as 1 and a draw as a half. With {CLEAR_SHARE:.0%} or more, it beats the other. "
    "A unit that loses alone may still earn its place in a mixed army: see Best play."
)


def affordable(rules: Skirmish) -> dict[int, int]:
    """By row, how many the budget buys of each unit that it can. NoChart if there is none."""
    counts = bought(battle_of(rules).attacker, rules.budget)
    if not counts:
        raise NoChart("Give a unit with health a cost, to see what the budget buys.")
    if not any(counts.values()):
        raise NoChart(f"A budget of {rules.budget} buys no unit. Raise it to compare them.")
    return {row: count for row, count in counts.items() if count}


def balance_of(solved: SolvedDesign[Skirmish]) -> Balance:
    affordable(solved.rules)
    return solved.result.view(SkirmishSolution.balance)


def rivals(balance: Balance) -> list[int]:
    """The places of the units of which the budget buys any."""
    return [place for place, count in enumerate(balance.counts) if count]


def yardstick(solved: SolvedDesign[Skirmish]) -> int:
    """The row of the unit that the others are priced against: the picked one, else the first."""
    rows = {solved.rules.units[row]: row for row in affordable(solved.rules)}
    return rows.get(str(solved.picks.get("yardstick")), min(rows.values()))


def break_evens(solved: SolvedDesign[Skirmish]) -> list[BreakEven]:
    found = solved.result.view(SkirmishSolution.break_evens, yardstick(solved))
    if not found:
        raise NoChart("Add a second unit with health, to see what it should cost.")
    return found


def own_price(solved: SolvedDesign[Skirmish]) -> tuple[BreakEven, int] | None:
    """The yardstick's own break-even, and the row of the unit that it is priced against.

    That is its middling rival. None if it has no rival, or is near enough to even with that one.
    """
    balance, names, row = balance_of(solved), solved.rules.units, yardstick(solved)
    own = balance.units.index(names[row])
    shares = balance.shares[own].round(9)
    others = sorted((each for each in rivals(balance) if each != own), key=shares.__getitem__)
    if not others:
        return None
    middling = others[len(others) // 2]
    if not is_clear(max(shares[middling], 1 - shares[middling])):
        return None
    against = names.index(balance.units[middling])
    [found] = solved.result.view(SkirmishSolution.break_evens, against, row)
    return None if is_settled(solved.rules, found) else (found, against)


def caption(rules: Skirmish) -> str:
    but = [name for name in rules.declared if name != "damage"]
    spending = f"Each side spends {points(rules.budget)} on one kind of unit, and fights to the end"
    return " · ".join([spending, *unusual(rules, but)])


def _cycle(names: tuple[str, ...]) -> str:
    pairs = zip(names, [*names[1:], names[0]], strict=True)
    return listed(f"{winner} over {loser}" for winner, loser in pairs)


def _never_worth_buying(balance: Balance) -> list[str]:
    outclassed: dict[str, list[str]] = {}
    for name, better in balance.never_worth_buying.items():
        outclassed.setdefault(better, []).append(name)
    return [
        f"Never worth buying: {listed(names)}, outclassed by {better} in every matchup."
        for better, names in outclassed.items()
    ]


def findings(balance: Balance) -> list[str]:
    """The most important first; never empty."""
    said = []
    if balance.beats_all:
        said.append(f"At an equal budget, every other unit loses to {balance.beats_all}.")
    if balance.cycle:
        said.append(f"The units form a cycle: {_cycle(balance.cycle)}.")
    said += _never_worth_buying(balance)
    if balance.loses_to_all and balance.loses_to_all not in balance.never_worth_buying:
        said.append(f"Every other unit beats {balance.loses_to_all}.")
    if not said:
        said.append(_nothing_stands_out(balance))
    if balance.too_dear:
        said.append(f"The budget is too small for {listed(balance.too_dear, 'or')}.")
    if balance.not_for_sale:
        said.append(f"Left out, with no cost or no health: {listed(balance.not_for_sale)}.")
    return said


def _nothing_stands_out(balance: Balance) -> str:
    places = rivals(balance)
    if len(places) == 1:
        return f"There is no other unit to compare with {balance.units[places[0]]}."
    if is_clear(balance.shares[places][:, places]).any():
        return "No unit beats all the others, and none is outclassed."
    return "The prices are fair: no unit clearly beats another."


def title(balance: Balance, budget: int) -> str:
    """The main finding, in few words."""
    worst = balance.loses_to_all or listed(balance.never_worth_buying, most=3)
    if balance.beats_all:
        finding = f"the best buy is {balance.beats_all}"
    elif balance.cycle:
        finding = f"{listed(balance.cycle)} counter each other"
    elif worst:
        finding = f"there are better buys than {worst}"
    else:
        finding = "no unit stands out"
    left_out = balance.too_dear + balance.not_for_sale
    but = f" ({listed(left_out, most=2)} left out)" if left_out else ""
    return f"At {points(budget)} a side, {finding}{but}"


def cost_of(rules: Skirmish, name: str) -> Fraction:
    return rules.each("cost")[rules.units.index(name)]


def is_settled(rules: Skirmish, found: BreakEven) -> bool:
    """It costs what comes nearest to breaking even."""
    price = found.price
    return price is not None and price.lowest_cost <= cost_of(rules, found.unit) <= price.cost


def advice(rules: Skirmish, found: BreakEven) -> str:
    now = cost_of(rules, found.unit)
    if found.price is None:
        return f"{found.unit}: no cost breaks even."
    if is_settled(rules, found):
        return f"{found.unit}: keep the cost at {as_decimal(now)}."
    way = "raise" if found.price.cost > now else "lower"
    return f"{found.unit}: {way} the cost from {as_decimal(now)} to {as_decimal(found.price.cost)}."


def reason(rules: Skirmish, found: BreakEven, against: int) -> str:
    enemy, price = several(affordable(rules)[against], rules.units[against]), found.price
    if price is None:
        return {
            "too strong": f"Even one beats {enemy}. Raise the budget.",
            "too weak": f"However many the budget buys, they lose to {enemy}.",
            "harmless": "None of its shots can hit, so it never wins.",
        }[found.why_not]
    costs = span(as_decimal(price.lowest_cost), as_decimal(price.cost))
    said = f"At {costs} the budget buys {price.count}, for a {percent(price.share)} share"
    nearest = "" if price.is_even else " Only a larger budget could bring it nearer to even."
    return f"{said} against {enemy}.{nearest}"
