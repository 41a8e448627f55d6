"""The dice race in words."""

from collections.abc import Sequence
from typing import Any

from solvers.core.arithmetic import ALMOST_ONE
from solvers.core.result import Result
from solvers.race.rules import DiceRace
from solvers.race.solver import RaceSolution
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import counted, listed, percent, rough
from tabletop_odds.words.rules import rule_words, unusual

FAIR_WITHIN = 0.01
NEEDS_TWO = "Lead changes, comebacks and margins are worked out for two players."
_SCORING = {
    "difference": "the highest roll scores its lead over the next",
    "roll": "the highest roll scores its value",
    "point": "the highest roll scores one point",
    "together": "all add their roll at once",
    "turns": "each adds their roll in turn",
}


def players(seats: Sequence[int], of: int) -> str:
    if len(seats) == 1:
        return f"Player {seats[0] + 1}"
    return "Each player" if len(seats) == of else f"Players {listed(seat + 1 for seat in seats)}"


def wins_of(result: Result[DiceRace]) -> list[Any]:
    return [result.figures[f"win_{seat + 1}"] for seat in range(result.rules.players)]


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
    if rules.capped:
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
    if figures["no_winner"] >= 0.1:
        return f"{rough(figures['no_winner'])} of games end with no winner."
    length = f"{rough(min(1 - figures['no_winner'], ALMOST_ONE))} of games have a winner"
    if not figures["no_winner"]:
        length = f"half of games are over in {counted(figures['median_rounds'], 'round')}"
    return f"{fairness(solved.result)}, and {length}."


def fairness(result: Result[DiceRace]) -> str:
    wins, gap = wins_of(result), result.figures["seat_gap"] or 0
    if not max(wins):
        return "Nobody can win"
    if gap <= FAIR_WITHIN * max(wins):
        return f"Each seat wins {'about ' if gap else ''}{percent(wins[0])}"
    best, worst = wins.index(max(wins)), wins.index(min(wins))
    return (
        f"Player {best + 1} wins {percent(wins[best])} to "
        f"player {worst + 1}'s {percent(wins[worst])}"
    )


def headline(solved: SolvedDesign[DiceRace]) -> list[str]:
    second = "win_2" if solved.rules.players == 2 else "seat_gap"
    return ["win_1", second, "no_winner", "expected_rounds", "points_per_round"]
