"""What the odds of a designer's own game come to, and the way out of a refusal."""

from typing import Any

from solvers.core.errors import Refused
from solvers.core.result import Result
from solvers.own.refusals import Endless
from solvers.own.rules import OwnGame
from solvers.own.steps import EndGame, every_step
from tabletop_odds.games.own.best_play.words import in_brief
from tabletop_odds.games.own.words import aim_of, score_name
from tabletop_odds.presentation import Offer
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import amount, counted, percent
from tabletop_odds.words.winners import usual_length

_OFFERED_LIMITS = (10, 30)  # rounds


def who_wins(result: Result[OwnGame]) -> str:
    figures: Any = result.figures
    if figures["no_winner"] == 1:
        return "No game is won"
    if result.rules.players == 1:
        chance = figures["win_1"]
        return "Every game is won" if chance == 1 else f"{percent(chance)} of games are won"
    first, second = percent(figures["win_1"]), percent(figures["win_2"])
    if first == second:
        return f"Each player wins {first}"
    return f"Player 1 wins {first} to player 2's {second}"


def mean_score(result: Result[OwnGame]) -> str:
    whose = "Player 1's" if result.rules.players > 1 else "The"
    score = amount(result.figures["mean_score"])
    return f"{whose} mean score ({score_name(result.rules)}) is {score}"


def verdict(solved: SolvedDesign[OwnGame]) -> str:
    """It leads with what the game is about: winning if that is in doubt, else score or length."""
    result, aim = solved.result, aim_of(solved.rules)
    figures: Any = result.figures
    is_open = figures["no_winner"] < 1 and figures["win_1"] < 1
    findings = [who_wins(result)] if is_open or solved.rules.players > 1 else []
    has_length = figures["rounds_90"] > 1
    if aim == "score":
        findings.insert(0, mean_score(result))
    elif has_length:
        findings.append(usual_length(result))
    elif solved.rules.players == 1:
        findings.append(mean_score(result))
    if len(findings) == 1 and not is_open and solved.rules.players == 1:
        findings.append(who_wins(result))
    return " ".join([*(f"{each}." for each in findings), in_brief(solved)]).strip()


def offers(solved: SolvedDesign[OwnGame]) -> list[Offer]:
    try:
        solved.result.figures["no_winner"]
    except Endless as endless:
        if not endless.line:
            return [
                Offer(f"Stop after {counted(n, 'round')}", "rounds", n) for n in _OFFERED_LIMITS
            ]
    return []


def _is_one_round(solved: SolvedDesign[OwnGame]) -> bool:
    try:
        return (solved.result.figures["expected_rounds"] or 0) < 1 + 1e-9
    except Refused:
        return False


def headline(solved: SolvedDesign[OwnGame]) -> list[str]:
    rules = solved.rules
    if _is_one_round(solved):
        return ["win_1", *(["win_2", "no_winner"] if rules.players > 1 else []), "mean_score"]
    if rules.players == 1:
        return ["win_1", "mean_score", "expected_rounds", "rounds_90"]
    verbs = {step.verb for step in every_step(rules.read.steps) if isinstance(step, EndGame)}
    last = "no_winner" if rules.rounds or "end" in verbs else "rounds_90"
    return ["win_1", "win_2", "expected_rounds", last]
