"""The dice race in words."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, TypeVar

from solvers.core.arithmetic import ALMOST_ONE
from solvers.core.declarations import Request
from solvers.core.result import Result
from solvers.race.rules import DiceRace
from solvers.race.solver import RaceSolution
from tabletop_odds.presentation import Offer
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import counted, listed, percent, rough
from tabletop_odds.words.rules import in_effect, rule_words, unusual
from tabletop_odds.words.winners import fairness, over_in, seat_figures, usual_ends

T = TypeVar("T")
_MANY_UNWON, _UNFAIR = 0.1, 0.05
_QUICK_SECONDS = 0.1  # offers are worked out at every redraw
NEEDS_TWO = "Lead changes, comebacks and margins are worked out for two players."
_SCORING = {
    "difference": "the highest roll scores its lead over the next",
    "roll": "the highest roll scores its value",
    "point": "the highest roll scores one point",
    "together": "all add their roll at once",
    "turns": "each adds their roll in turn",
}


def sentence(rules: DiceRace) -> str:
    dice = rules.each("dice")
    rolled = f"{dice[0]} each" if len(set(dice)) == 1 else listed(dice)
    clauses = [f"{rules.players} players roll {rolled}", _SCORING[rules.scoring]]
    if any(starts := rules.each("head_start")):
        clauses.append(f"they start on {listed(starts)}")
    if rules.catch_up:
        clauses.append(f"whoever is behind rolls +{rules.catch_up}")
    ending = f"the first to {rules.target} wins"
    if rules.rounds is not None:
        late = "else the leader" if rules.time_up == "leader" else "else nobody"
        ending += f" within {counted(rules.rounds, 'round')}, {late}"
    if rules.capped and "capped" in in_effect(rules):
        ending += f", and scores count as at most {rules.target}"
    return "; ".join([*clauses, ending]) + "."


def caption(rules: DiceRace) -> str:
    limit = "no round limit" if rules.rounds is None else counted(rules.rounds, "round")
    parts = [f"{rules.players} players", rule_words(rules, "dice"), f"target {rules.target}", limit]
    said = ("players", "dice", "target", "rounds", "scoring")
    return " · ".join([*parts, rule_words(rules, "scoring").lower(), *unusual(rules, said)])


def verdict(solved: SolvedDesign[DiceRace]) -> str:
    figures: Any = solved.result.figures
    if solved.result.view(RaceSolution.stalls):
        return "Nobody can ever score with these dice."
    if figures["expected_rounds"] is None:
        return "Scoring stops before anybody wins, so the game goes on for ever."
    if figures["no_winner"] == 1:
        return "Nobody can win under these rules."
    seats, unwon = fairness(solved.result), figures["no_winner"]
    if unwon >= _MANY_UNWON:
        endings = f"{rough(unwon)} of games end with no winner."
        if figures["seat_gap"] < _UNFAIR:
            return endings
        return f"{seats}. {endings}" if figures["seat_gap"] > unwon else f"{endings} {seats}."
    if unwon:
        return f"{seats}, and {_won(unwon)} have a winner."
    median, *_ = usual_ends(solved.result).items()
    return f"{seats}, and {over_in(*median)}."


def offers(solved: SolvedDesign[DiceRace]) -> list[Offer]:
    """In the order of the verdict."""
    figures: Any = solved.result.figures
    unwon, gap = figures["no_winner"], figures["seat_gap"]
    winners = [*_more_winners(solved)] if unwon >= _MANY_UNWON else []
    seats = _fairer_seats(solved.result) if gap >= _UNFAIR else []
    return [*seats, *winners] if gap > unwon else [*winners, *seats]


def _if_quick(result: Result[DiceRace], view: Callable[[Any], T]) -> T | None:
    return result.view(view) if _is_quick(result.rules, view.__name__) else None


@lru_cache(maxsize=1024)  # estimating takes longer than reading an answer that is kept
def _is_quick(rules: DiceRace, view: str) -> bool:
    return RaceSolution(rules).cost_of(Request(view)).seconds <= _QUICK_SECONDS


def _more_winners(solved: SolvedDesign[DiceRace]) -> Iterator[Offer]:
    """Each is asked of rules without the value that it mends, so one answer serves a whole drag."""
    rules = solved.rules
    if rules.rounds is None:
        return
    any_target = solved.result_of(rules.replace(target=max(rules.each("head_start")) + 1))
    target = _if_quick(any_target, RaceSolution.highest_target)
    if target and target < rules.target:
        yield _mended(solved, f"Lower the target to {target}", "target", target)
    limit = _if_quick(solved.result_of(rules.replace(rounds=None)), RaceSolution.lowest_limit)
    if limit and limit > rules.rounds:
        yield _mended(solved, f"Allow {limit} rounds", "rounds", limit)


def _mended(solved: SolvedDesign[DiceRace], change: str, rule: str, value: int) -> Offer:
    unwon: Any = solved.result_of(solved.rules.replace(**{rule: value})).figures["no_winner"]
    return Offer(f"{change}: {_won(unwon)} get a winner", rule, value)


def _won(no_winner: float) -> str:
    return f"{rough(min(1 - no_winner, ALMOST_ONE))} of games" if no_winner else "all games"


def _fairer_seats(result: Result[DiceRace]) -> list[Offer]:
    fair = _if_quick(result, RaceSolution.fair_start)
    if not (fair and fair.from_zero) or fair.from_zero.gap > fair.before.gap / 2:
        return []
    starts, gap = fair.from_zero.head_start, percent(fair.from_zero.gap)
    return [Offer(f"Start on {listed(starts)}: the seat gap falls to {gap}", "head_start", starts)]


def headline(solved: SolvedDesign[DiceRace]) -> list[str]:
    seats = seat_figures(solved.rules.players)
    return [*seats, "no_winner", "expected_rounds", "points_per_round"]
