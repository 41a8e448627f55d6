"""A dice pool in words."""

import re
from itertools import islice

from solvers.dice.tree import FURTHER_THROWS
from solvers.pool.fitting import is_meaningless
from solvers.pool.rules import DicePool
from solvers.pool.solver import PoolSolution
from solvers.pool.usual_scores import usual_scores
from solvers.throws.rows import Row
from tabletop_odds.games.pool.score_words import score_words
from tabletop_odds.presentation import Offer
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import amount, counted, listed, percent, rough

_LONGEST_FACES = 70
_WHEN = {"fixed": ", never rerolled", "after": ", after the rerolls"}


def noun_of(row: Row) -> str:
    return "card" if row.role == "deck" else "die"


def taken(row: Row) -> str:
    """What goes before a row's faces: “2 dice of”, or “5 cards from a deck of 52:”."""
    source = f"from a deck of {row.die.weights.sum()}:" if row.role == "deck" else "of"
    return f"{counted(row.dice, noun_of(row))} {source}"


def _dice(row: Row) -> str:
    """Plain dice as notation, and any others by their number and faces."""
    if row.role != "deck" and re.fullmatch(r"d([0-9]+|F)!?", row.faces):
        return f"{row.dice}{row.faces}"
    faces = row.faces if len(row.faces) <= _LONGEST_FACES else f"{row.faces[:_LONGEST_FACES]}…"
    return f"{taken(row)} “{faces}”"


def _throwing(rules: DicePool) -> str:
    def named(row: Row) -> str:
        when = _WHEN.get(row.role, "") if rules.usable_rerolls else ""
        return f"{row.name} ({_dice(row)}{when})" if len(rules.rows) > 1 else _dice(row)

    thrown = listed(named(row) for row in rules.rows if row.role != "deck")
    drawn = listed(named(row) for row in rules.rows if row.role == "deck")
    parts = [f"{verb} {what}" for verb, what in (("throw", thrown), ("draw", drawn)) if what]
    said = ", and ".join(parts)
    return said[0].upper() + said[1:]


def _rerolling(rules: DicePool) -> str:
    dice = f"up to {counted(rules.reroll_most, 'die')}" if rules.reroll_most else "any dice"
    times = {1: "once", 2: "up to twice"}.get(rules.rerolls, f"up to {rules.rerolls} times")
    said = f"reroll {dice} {times}"
    if rules.locked:
        said += f", but none that shows {rules.locked}"
    if rules.keeping == "one_more":
        said += ", keeping at least one more for good each time"
    return said + (", for the highest mean" if rules.aim == "mean" else "")


def sentence(rules: DicePool) -> str:
    clauses = [_throwing(rules)]
    if "aim" not in rules.idle():
        clauses.append(_rerolling(rules))
    clauses += [f"the score is {score_words(rules)}", f"success takes {amount(rules.need)} or more"]
    said = "; ".join(clauses) + "."
    if any("!" in row.faces for row in rules.rows):
        said += f" A die explodes at most {FURTHER_THROWS} times."
    return said


def tries(rules: DicePool) -> str:
    return "draws" if all(row.role == "deck" for row in rules.rows) else "throws"


def verdict(solved: SolvedDesign[DicePool]) -> str:
    rules, odds = solved.rules, solved.result.view(PoolSolution.odds)
    lowest, highest, need = map(amount, (odds.scores[0], odds.scores[-1], rules.need))
    if len(odds.scores) == 1:
        return f"The score is always {lowest}, whatever shows."
    if rules.need > odds.scores[-1]:
        return f"A score of {need} cannot be reached: the highest is {highest}."
    if rules.need <= odds.scores[0]:
        return f"This cannot fail: the lowest score is {lowest}, and {need} is enough."
    success, unaided = (solved.result.figures[name] for name in ("success", "success_unaided"))
    if not rules.usable_rerolls:
        return f"You score {need} or more in {percent(success)} of {tries(rules)}."
    return (
        f"With the best rerolls, you score {need} or more in {percent(success)} of tries. "
        f"With none, it is {percent(unaided)}."
    )


def _varies(solved: SolvedDesign[DicePool], score: str) -> bool:
    result = solved.result_of(solved.rules.replace(score=score))
    return len(result.view(PoolSolution.unaided_odds).scores) > 1


def offers(solved: SolvedDesign[DicePool]) -> list[Offer]:
    rules = solved.rules
    if is_meaningless(rules):
        helpful = (each for each in usual_scores(rules) if _varies(solved, each.score))
        return [
            Offer(f"Score by: {each.label}", "score", each.score) for each in islice(helpful, 2)
        ]
    scores = solved.result.view(PoolSolution.odds).scores
    if len(scores) == 1 or scores[0] < rules.need <= scores[-1]:
        return []
    middle = int(max(solved.result.figures["median"] or 0, scores[1]))
    if middle not in rules.declared["need"].allowed():
        return []
    success = solved.result_of(rules.replace(need=middle)).figures["success"]
    return [Offer(f"Ask for {amount(middle)}, which succeeds {rough(success)}", "need", middle)]


def headline(solved: SolvedDesign[DicePool]) -> list[str]:
    usual = ["success", "mean", "median"]
    return [*usual, "success_unaided"] if solved.rules.usable_rerolls else usual
