"""What stands at the top of the page: who wins, and the way to a closer fight."""

from solvers.core.declarations import Request
from solvers.skirmish.reinforcements import Reinforced
from solvers.skirmish.rules import Skirmish
from solvers.skirmish.sides import COUNTS, PHASES, battle_of
from solvers.skirmish.solver import SkirmishSolution
from tabletop_odds.games.skirmish.words import several
from tabletop_odds.presentation import Offer
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import rough

OUTCOMES = ("attacker_wins", "defender_wins", "both_destroyed", "withdrawn")
_LOPSIDED = 0.2  # the gap between the two win chances
_OFFER_SECONDS = 0.05  # offers are worked out at every redraw


def likeliest(solved: SolvedDesign[Skirmish]) -> str:
    """Of outcomes that only rounding tells apart, the first."""
    return max(OUTCOMES, key=lambda name: round(float(solved.result.figures[name] or 0), 12))


def verdict(solved: SolvedDesign[Skirmish]) -> str:
    rules, outcome = solved.rules, likeliest(solved)
    won, lost, both, withdrawn = (rough(solved.result.figures[name]) for name in OUTCOMES)
    if not any(map(battle_of(rules).shots_in, PHASES)):
        return "Nobody can hit, so the attacker withdraws before the first round."
    if outcome == "withdrawn":
        why = "" if rules.rounds or rules.retreat_at else ", because nobody is left who can hit"
        return f"The attacker withdraws from {withdrawn} of battles{why}."
    if outcome == "both_destroyed":
        return f"Both armies are destroyed in {both} of battles."
    if won == lost:
        return f"An even fight: each side wins {won} of battles."
    if outcome == "attacker_wins":
        return f"The attacker wins {won} of battles, and the defender {lost}."
    return f"The defender wins {lost} of battles, and the attacker {won}."


def headline(solved: SolvedDesign[Skirmish]) -> list[str]:
    rules = solved.rules
    names = ["attacker_wins", "defender_wins"]
    if rules.rounds or rules.retreat_at:
        names.append("withdrawn")
    if any(rules.each("cost")):
        return [*names, "attacker_cost_lost", "defender_cost_lost"]
    return [*names, "attackers_left", "defenders_left"]


def _lead(option: Reinforced) -> float:
    """Of the likelier winner. Rounded, so that a float's last digits choose no offer."""
    return round(abs(option.attacker_wins - option.defender_wins), 12)


def _gap(option: Reinforced) -> float:
    """The lead among the battles that somebody wins: one that nobody wins is not an even one."""
    won = option.attacker_wins + option.defender_wins
    return round(abs(option.attacker_wins - option.defender_wins) / won, 9) if won else 1


def _evening(solved: SolvedDesign[Skirmish], row: int) -> list[Offer]:
    """For each side, the change in that unit that comes closest to even, if it halves the gap."""
    options = solved.result.view(SkirmishSolution.reinforcements, row)
    now = next(each for each in options if not each.change)
    if _lead(now) < _LOPSIDED:
        return []
    found = []
    for side, rule in COUNTS.items():
        own = (each for each in options if each.side == side)
        best = min(own, key=lambda each: (_gap(each), abs(each.change)))
        if 2 * _gap(best) <= _gap(now) + 1e-8:
            units = several(abs(best.change), solved.rules.units[row])
            change = f"add {units} to" if best.change > 0 else f"take {units} from"
            odds = rough(best.attacker_wins if side == "attacker" else best.defender_wins)
            label = f"Even it up: {change} the {side}, who then wins {odds}"
            found.append(Offer(label, f"{rule}_{row + 1}", best.count))
    return found


def _lifting_limits(rules: Skirmish) -> list[Offer]:
    found = []
    if rules.rounds:
        found.append(Offer("Remove the round limit", "rounds", None))
    if rules.retreat_at:
        found.append(Offer("Never retreat", "retreat_at", 0))
    return found


def offers(solved: SolvedDesign[Skirmish]) -> list[Offer]:
    if likeliest(solved) == "withdrawn":
        return _lifting_limits(solved.rules)
    row = solved.picked_row
    if solved.result.cost(Request("reinforcements", (row,))).seconds > _OFFER_SECONDS:
        return []
    return _evening(solved, row)
