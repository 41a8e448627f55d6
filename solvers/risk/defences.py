"""The different defences that a battle or a chain calls for, and where each holds."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from solvers.core.result import Result
from solvers.risk.rules import Risk
from solvers.risk.solver import RiskSolution
from solvers.risk.strategy import Strategy


class State(NamedTuple):
    attackers: int
    defenders: int
    territory: int


@dataclass(frozen=True)
class Defence:
    """It holds in these territories, whenever the two sides may throw so many dice."""

    strategy: Strategy
    state: State  # one in which it holds
    territories: list[int]
    attack_dice: list[int]
    defence_dice: int


def arrivals(rules: Risk) -> list[State]:
    """The first exchange in each territory that can be attacked, if no attacker has fallen."""
    states = [
        State(rules.attackers - territory, armies, territory)
        for territory, armies in enumerate(rules.each("defenders"))
    ]
    return [state for state in states if state.attackers > rules.retreat_at]


def defences(result: Result[Risk]) -> list[Defence]:
    """Those that hold dice back. The optimal defence has no such list: it varies by state."""
    rules, found = result.rules, list[Defence]()
    for side in dict.fromkeys(rules.defend_sides):
        states = [s for s in arrivals(rules) if rules.defend_sides[s.territory] == side]
        for dice in range(rules.max_defend_dice, 1, -1):
            if enough := [state for state in states if _comes_to(rules, state, dice)]:
                found += _by_attack_dice(result, enough, dice)
    return _merged(rules, [each for each in found if each.strategy.dice.min() < each.defence_dice])


def _merged(rules: Risk, found: list[Defence]) -> list[Defence]:
    """Territories with other dice or another fort may still call for the same replies."""
    merged: dict[object, Defence] = {}
    for each in found:
        leader = rules.each("defend_leader")[each.state.territory]
        key = leader, each.defence_dice, *each.attack_dice, frozenset(each.strategy.replies.items())
        first = merged.get(key, each)
        merged[key] = replace(first, territories=sorted({*first.territories, *each.territories}))
    return [*merged.values()]


def _comes_to(rules: Risk, arrival: State, dice: int) -> bool:
    """Whether the defender there can come to have just so many dice to choose from."""
    fewest = min(rules.fewest_defenders(arrival.territory), rules.max_defend_dice)
    return fewest <= dice <= arrival.defenders


def _by_attack_dice(result: Result[Risk], states: list[State], defence_dice: int) -> list[Defence]:
    rules, first = result.rules, states[0]
    most = min(rules.max_attack_dice, first.attackers)
    fewest = min(rules.retreat_at + 1, most)
    territories = [state.territory for state in states]
    found: list[Defence] = []
    for dice in range(most, fewest - 1, -1):
        state = State(first.attackers if dice == most else dice, defence_dice, first.territory)
        strategy = result.view(RiskSolution.strategy_at, *state)
        if found and strategy.replies == found[-1].strategy.replies:
            found[-1].attack_dice.insert(0, dice)
        else:
            found.append(Defence(strategy, state, territories, [dice], defence_dice))
    return found
