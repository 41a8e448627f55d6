"""What the findings on a choice come to, in sentences."""

from collections.abc import Mapping
from contextlib import suppress

from solvers.core.errors import TooLarge
from solvers.own.advice.appraisal import Appraisal
from solvers.own.advice.habits import Habits, Outcome
from solvers.own.advice.thumb import RuleOfThumb
from solvers.own.rules import OwnGame
from solvers.own.solver import OwnSolution
from tabletop_odds.games.own.best_play.shown import main_choice
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import amount, counted, listed, percent, rough

_FEW_NUMBERS = 6  # each has a colour, and a row among the ways to play
_UNITS = {"score": "point", "speed": "round"}
_FRAGILE = "will do against one way of playing, but the other player can lead it astray"


def gap(rules: OwnGame, size: float) -> str:
    """A difference in what the choices aim at."""
    unit = _UNITS.get(rules.pursued)
    return counted(size, unit) if unit else f"{amount(100 * size, 1)} pp"


def result_words(rules: OwnGame, result: float) -> str:
    return amount(result) if rules.pursued in _UNITS else percent(result)


def position_words(values: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {amount(value)}" for name, value in values.items())


def has_many_numbers(appraisal: Appraisal) -> bool:
    return bool(appraisal.variable) and len(appraisal.options) > _FEW_NUMBERS


def option_name(appraisal: Appraisal, label: int) -> str:
    if appraisal.variable:
        return f"{appraisal.variable} {amount(label)}"
    return appraisal.name_of(label)


def option_words(appraisal: Appraisal, label: int) -> str:
    """In a sentence."""
    name = option_name(appraisal, label)
    return name if appraisal.variable else f"“{name}”"


def habit_words(appraisal: Appraisal, label: int) -> str:
    """The lowest and the highest number stand for the ends of whatever range is allowed."""
    ends = {appraisal.options[0].label: "lowest", appraisal.options[-1].label: "highest"}
    if appraisal.variable and label in ends:
        return f"the {ends[label]} {appraisal.variable}"
    return option_words(appraisal, label)


def choice_place(rules: OwnGame, appraisal: Appraisal) -> str:
    who = f", by player {appraisal.chooser + 1}" if rules.players > 1 else ""
    return f"Line {appraisal.line}{who}"


def choice_name(rules: OwnGame, appraisal: Appraisal) -> str:
    what = appraisal.variable or listed((each.name for each in appraisal.options), "or", most=4)
    return f"{choice_place(rules, appraisal)}: {what}"


def choice_names(rules: OwnGame, appraisals: list[Appraisal]) -> list[str]:
    """They are numbered if two on one line would read alike."""
    names = [choice_name(rules, each) for each in appraisals]
    if len(set(names)) == len(names):
        return names
    return [f"{name} ({number})" for number, name in enumerate(names, 1)]


def _never(appraisal: Appraisal, labels: list[int]) -> str:
    options = listed((option_words(appraisal, label) for label in labels), most=6)
    return f"{options} {'is' if len(labels) == 1 else 'are'} never right"


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def is_real(appraisal: Appraisal, habits: Habits) -> str:
    if not appraisal.matters:
        return "This choice makes no difference: its options are always equally good."
    if not appraisal.decisions:
        return "With the best play, this choice never comes up."
    label, least = best_habit(habits.always)
    habit = f"always taking {habit_words(appraisal, label)}"
    if least.is_fragile:
        return f"This is a real choice: {habit} {_FRAGILE}."
    if not least.loss:
        return f"This is no real choice: {habit} is as good as the best play."
    if _is_slight(appraisal, least):
        return f"This choice hardly matters: {habit} is almost as good as the best play."
    if len(habits.always) < len(appraisal.options):
        tried = f"the {len(habits.always)} numbers that were tried"
        return f"This looks like a real choice: none of {tried} will do every time."
    return "This is a real choice: no one option will do every time."


def _is_slight(appraisal: Appraisal, outcome: Outcome) -> bool:
    """Beside its result too, since a small gain may double a small chance."""
    return 0 < outcome.loss < min(appraisal.margin / 10, abs(outcome.result) / 100)


def best_habit(always: Mapping[int, Outcome]) -> tuple[int, Outcome]:
    """The first of those that only rounding tells apart."""
    return min(always.items(), key=lambda n: (float(f"{n[1].loss:.9g}"), n[1].is_fragile))


def findings(rules: OwnGame, appraisal: Appraisal, habits: Habits) -> list[str]:
    """The sentences that bear out `is_real`."""
    said = []
    if appraisal.never_right:
        never = _never(appraisal, [each.label for each in appraisal.never_right])
        said.append(f"Where it matters, {never}.")
    if appraisal.never_offered:
        names = listed((f"“{name}”" for name in appraisal.never_offered), most=6)
        said.append(f"The player never gets to weigh {names} against another option.")
    if not (appraisal.matters and appraisal.decisions):
        return said
    label, least = best_habit(habits.always)
    gains = [(least.loss, f"always taking {habit_words(appraisal, label)}")]
    gains.append((habits.at_random.loss, "picking at random"))
    if over := [f"{gap(rules, loss)} over {way}" for loss, way in gains if loss]:
        said.append(f"Best play gains {', and '.join(over)}.")
    return [*said, _closeness(rules, appraisal)]


def _closeness(rules: OwnGame, appraisal: Appraisal) -> str:
    often = f"It comes up {counted(appraisal.decisions, 'time')} a game"
    within = f"within {gap(rules, appraisal.margin)}" if appraisal.margin else "equal"
    if not appraisal.close:
        return f"{often}, and the best two options are never {within}."
    if appraisal.tied == appraisal.close:
        return f"{often}, and in {rough(appraisal.tied)} of those the best two are equal."
    tied = f" ({rough(appraisal.tied)} are exact ties)" if appraisal.tied else ""
    return f"{often}, and in {rough(appraisal.close)} of those the best two are {within}{tied}."


def rule_words(appraisal: Appraisal, rule: RuleOfThumb) -> str:
    above, below = (habit_words(appraisal, n) for n in (rule.at_or_above, rule.below))
    between = {each.label for each in appraisal.options[1:-1]}
    may_miss = (
        appraisal.variable and appraisal.has_limits and between & {rule.at_or_above, rule.below}
    )
    nearest = ", or as near as is allowed" if may_miss else ""
    if not rule.feature:
        return f"Rule of thumb: always take {above}{nearest}."
    test = f"{rule.feature} is {amount(rule.threshold)} or more"
    return f"Rule of thumb: take {above} when {test}, and otherwise {below}{nearest}."


def rule_cost(rules: OwnGame, rule: RuleOfThumb) -> str:
    loss = rule.outcome.loss
    if rule.outcome.is_fragile:
        return f"That {_FRAGILE}."
    if not loss:
        return "That is as good as the best play."
    cost = f"That gives away {gap(rules, loss)}"
    if not rule.is_proven:
        return f"{cost}. There are too many rules to try them all, so a better one may exist."
    return f"{cost}, and no rule with one threshold does better."


def in_brief(solved: SolvedDesign[OwnGame]) -> str:
    """One sentence for the verdict at the top; empty if there is no choice, or it would be slow."""
    with suppress(TooLarge):
        if solved.rules.read.choices and (appraisals := solved.result.view(OwnSolution.appraisals)):
            return _dead_option(appraisals) or _gain(solved, appraisals)
    return ""


def _where(appraisals: list[Appraisal], appraisal: Appraisal) -> str:
    return f"on line {appraisal.line}, " if len({each.step for each in appraisals}) > 1 else ""


def _dead_option(appraisals: list[Appraisal]) -> str:
    """A named option that is never right for either player."""
    right = {(n.step, each.label) for n in appraisals for each in n.options if each.is_ever_right}
    for appraisal in appraisals:
        dead = [n.label for n in appraisal.never_right if (appraisal.step, n.label) not in right]
        if dead and not appraisal.variable:
            return _sentence(_where(appraisals, appraisal) + _never(appraisal, dead))
    return ""


def _gain(solved: SolvedDesign[OwnGame], appraisals: list[Appraisal]) -> str:
    number, rules = main_choice(appraisals), solved.rules
    appraisal = appraisals[number]
    if not appraisal.matters:
        return "No choice makes a difference."
    always = appraisal.decisions and solved.result.view(OwnSolution.always_if_quick, number)
    if not always:
        return ""
    label, least = best_habit(always)
    habit, where = f"always taking {habit_words(appraisal, label)}", _where(appraisals, appraisal)
    where += f"for player {appraisal.chooser + 1}, " if rules.players > 1 else ""
    if _is_slight(appraisal, least):
        return _sentence(f"{where}{habit} is almost as good as the best play")
    if least.loss:
        return _sentence(f"{where}best play gains {gap(rules, least.loss)} over {habit}")
    return "" if least.is_fragile else _sentence(f"{where}{habit} is as good as the best play")
