"""A dice pool in words."""

import re
from collections.abc import Callable
from itertools import islice
from typing import Any

from solvers.core.arithmetic import highest
from solvers.dice.tree import FURTHER_THROWS
from solvers.formula.words import in_words
from solvers.pool.fitting import is_meaningless
from solvers.pool.rules import DicePool
from solvers.pool.solver import PoolSolution
from solvers.pool.usual_scores import usual_scores
from solvers.throws.rows import Row
from tabletop_odds.games.pool.score_words import as_written, band_scores, in_units, score_words
from tabletop_odds.presentation import Offer
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import counted, listed, percent, plural, rough

_LONGEST_FACES = 70
_HEADLINES = 6  # unless there are more named results
_WHEN = {"fixed": ", never rerolled", "after": ", after the rerolls"}


def noun_of(row: Row) -> str:
    return "card" if row.role == "deck" else "die"


def taken(row: Row) -> str:
    """What goes before a row's faces: “2 dice of”, or “5 cards from a deck of 52:”."""
    source = f"from a deck of {row.die.weights.sum()}:" if row.role == "deck" else "of"
    return f"{counted(row.dice, noun_of(row))} {source}"


def _is_plain(row: Row) -> bool:
    return row.role != "deck" and re.fullmatch(r"d([0-9]+|F)!?", row.faces) is not None


def _dice(row: Row) -> str:
    """Plain dice as notation, and any others by their number and faces."""
    if _is_plain(row):
        return f"{row.dice}{row.faces}"
    faces = row.faces if len(row.faces) <= _LONGEST_FACES else f"{row.faces[:_LONGEST_FACES]}…"
    return f"{taken(row)} “{faces}”"


def _without_faces(row: Row) -> str:
    return _dice(row) if _is_plain(row) else counted(row.dice, noun_of(row))


def _throwing(rules: DicePool, dice: Callable[[Row], str]) -> str:
    def named(row: Row) -> str:
        when = _WHEN.get(row.role, "") if rules.usable_rerolls else ""
        return f"{row.name} ({dice(row)}{when})" if len(rules.rows) > 1 else dice(row)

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
    return said + (
        ", for the highest mean" if rules.aim == "mean" and not rules.is_yes_or_no else ""
    )


def sentence(rules: DicePool) -> str:
    given = as_written(rules, "given") if rules.given else ""
    return _sentence(rules, _dice, score_words(rules), given)


def subtitle(rules: DicePool) -> str:
    """For a sheet, on which the faces are drawn and the formulas are listed."""
    score = score_words(rules)
    if not in_words(rules.formula):
        score = "the formula below holds" if rules.is_yes_or_no else "by the formula below"
    given = rules.given and (in_words(rules.formulas["given"]) or "the condition below holds")
    return _sentence(rules, _without_faces, score, given)


def _sentence(rules: DicePool, dice: Callable[[Row], str], score: str, given: str) -> str:
    clauses = [_throwing(rules, dice)]
    if "aim" not in rules.idle():
        clauses.append(_rerolling(rules))
    if rules.is_yes_or_no:
        clauses.append(f"the question is whether {score}")
    else:
        clauses.append(f"the score is {score}")
        clauses.append(f"success takes {in_units(rules, rules.need)} or more")
    said = "; ".join(clauses) + "."
    if rules.bands:
        said += f" {listed(f'{each.name} is {band_scores(each)}' for each in rules.named_results)}."
    if given:
        said += f" It is given that {given}."
    if rules.goal:
        said += f" The scores add up to a goal of {in_units(rules, rules.goal)}."
    if any("!" in row.faces for row in rules.rows):
        said += f" A die explodes at most {FURTHER_THROWS} times."
    return said


def _try(rules: DicePool) -> str:
    return "draw" if all(row.role == "deck" for row in rules.rows) else "throw"


def tries(rules: DicePool) -> str:
    return plural(_try(rules))


def counted_tries(rules: DicePool, count: Any) -> str:
    return counted(count, _try(rules))


def out_of_reach(rules: DicePool) -> str:
    return f"The goal is never reached, since no {_try(rules)} scores above 0."


def verdict(solved: SolvedDesign[DicePool]) -> str:
    rules, figures = solved.rules, solved.result.figures
    said = [_of_one_throw(solved)]
    if rules.given:
        holds = percent(figures["given_chance"])
        said.append(f"That counts only the {holds} of {tries(rules)} in which what is given holds.")
    if rules.goal and (mean := figures["expected_throws"]):
        goal = in_units(rules, rules.goal)
        said.append(f"It takes {counted_tries(rules, mean)} on average to reach {goal}.")
    elif rules.goal:
        said.append(out_of_reach(rules))
    return " ".join(said)


def _of_one_throw(solved: SolvedDesign[DicePool]) -> str:
    rules, figures = solved.rules, solved.result.figures
    scores = solved.result.view(PoolSolution.odds).scores
    lowest, top, need = (in_units(rules, n) for n in (scores[0], scores[-1], rules.need))
    if len(scores) == 1 and rules.is_yes_or_no:
        return f"The answer is always {'yes' if scores[0] else 'no'}, whatever shows."
    if len(scores) == 1:
        return f"The score is always {lowest}, whatever shows."
    if rules.is_yes_or_no:
        unaided = solved.result.view(PoolSolution.unaided_odds).exactly[-1]
        return _how_often(rules, "the answer is yes", figures["mean"], unaided)
    if rules.bands:
        return _likeliest_results(solved)
    if rules.need > scores[-1]:
        return f"A score of {need} cannot be reached: the highest is {top}."
    if rules.need <= scores[0]:
        return f"This cannot fail: the lowest score is {lowest}, and {need} is enough."
    chances = figures["success"], figures["success_unaided"]
    return _how_often(rules, f"you score {need} or more", *chances)


def _how_often(rules: DicePool, what: str, chance: Any, unaided: Any) -> str:
    if not rules.usable_rerolls:
        return f"{what[0].upper()}{what[1:]} in {percent(chance)} of {tries(rules)}."
    return (
        f"With the best rerolls, {what} in {percent(chance)} of tries. "
        f"With none, it is {percent(unaided)}."
    )


def _likeliest_results(solved: SolvedDesign[DicePool]) -> str:
    """The headline figures have the chance of each."""
    bands = solved.rules.named_results
    chances: list[Any] = [solved.result.figures[name] for name in _band_figures(solved.rules)]
    if not any(chances):
        return "No score reaches a named result."
    names, chance = [bands[place].name for place in highest(chances)], percent(max(chances))
    if names[1:]:
        return f"{listed(names)} are the likeliest named results, at {chance} each."
    return f"{names[0]} is the likeliest named result, at {chance}."


def _band_figures(rules: DicePool) -> list[str]:
    return [f"band_{place}" for place in range(1, len(rules.named_results) + 1)]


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
    if rules.is_yes_or_no:
        return [Offer("Count a yes as a success", "need", 1)]
    middle = int(max(solved.result.figures["median"] or 0, scores[1]))
    if middle not in rules.declared["need"].allowed():
        return []
    success = solved.result_of(rules.replace(need=middle)).figures["success"]
    label = f"Ask for {in_units(rules, middle)}, which succeeds {rough(success)}"
    return [Offer(label, "need", middle)]


def headline(solved: SolvedDesign[DicePool]) -> list[str]:
    rules = solved.rules
    to_the_goal = ["expected_throws"] if rules.goal else []
    if rules.is_yes_or_no:
        return ["mean", *to_the_goal]
    first = _band_figures(rules) or ["success"]
    last = to_the_goal or ["success_unaided" if rules.usable_rerolls else "median"]
    further = ["mean", "spread"][: max(0, _HEADLINES - len(first) - len(to_the_goal))]
    return [*first, *further, *(to_the_goal if rules.bands else last)]
