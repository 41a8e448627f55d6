"""The look-up of one position, and simple ways to play beside the best."""

from solvers.own.advice.habits import Outcome
from solvers.own.rules import OwnGame
from solvers.own.solver import OwnSolution
from tabletop_odds.games.own.best_play import words
from tabletop_odds.games.own.best_play.shown import Shown
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import counted
from tabletop_odds.words.table import TextTable

_MOST_OPTIONS = 12
_RESULTS = {"win": "Chance to win", "score": "Mean score", "speed": "Mean rounds"}


def look_up(solved: SolvedDesign[OwnGame]) -> TextTable:
    shown, rules = Shown(solved), solved.rules
    position, appraisal = shown.position, shown.appraisal
    losses, values = position.losses, {each.feature: each.value for each in shown.settings}
    labels = sorted(sorted(losses, key=losses.__getitem__)[:_MOST_OPTIONS])
    equals = sum(not loss for loss in losses.values())

    def standing(loss: float) -> str:
        if loss:
            return f"Worse by {words.gap(rules, loss)}"
        return "Best" if equals == 1 else "Equal best"

    answer = f"take {words.option_words(appraisal, position.best)}"
    if equals == len(losses):
        answer = "it makes no difference"
    notes = [
        f"Best play meets this position {counted(position.visits, 'time')} a game."
        if position.visits
        else "Best play never leads to this position."
    ]
    if any(shown.wanted.get(name, value) != value for name, value in values.items()):
        notes.insert(0, "This is the nearest position in which there is a choice.")
    if len(labels) < len(losses):
        notes.append(f"These are the best {len(labels)} of {len(losses):,} options.")
    where = f"With {words.position_words(values)}" if values else "In its only position"
    return TextTable(
        f"{where}: {answer}",
        ["Option", "With the best play afterwards"],
        [[words.option_name(appraisal, label), standing(losses[label])] for label in labels],
        " ".join(notes),
        frozenset((row, 1) for row, label in enumerate(labels) if not losses[label]),
    )


def ways_to_play(solved: SolvedDesign[OwnGame], choice: int) -> TextTable:
    rules, result = solved.rules, solved.result
    appraisal = result.view(OwnSolution.appraisals)[choice]
    habits = result.view(OwnSolution.habits, choice)
    rule = result.view(OwnSolution.rule_of_thumb, choice)
    ways: list[tuple[str, Outcome]] = [("Best play", habits.best)]
    if rule.feature:
        ways.append(("Rule of thumb", rule.outcome))
    labels = [*habits.always]
    if words.has_many_numbers(appraisal):
        labels = sorted({labels[0], words.best_habit(habits.always)[0], labels[-1]})
    for label in labels:
        ways.append((f"Always {words.habit_words(appraisal, label)}", habits.always[label]))
    ways.append(("At random", habits.at_random))
    rows = [
        [way, words.result_words(rules, worth), words.gap(rules, loss) if loss else "nothing"]
        for way, (worth, loss, _) in ways
    ]
    instead = "the nearest number" if appraisal.variable else "the first option that is"
    notes = [f"Where one is not allowed, {instead} is taken."] if appraisal.has_limits else []
    if rules.players > 1:
        notes.append("The other player keeps to the best play, and the first of equal options.")
        if result.figures["no_winner"]:
            notes.append("A game with no winner counts as half a win.")
    if len(rules.read.choices) > 1:
        notes.append("Every other choice is made as in the best play.")
    whose = f" for player {appraisal.chooser + 1}" if rules.players > 1 else ""
    header = ["Way", _RESULTS[rules.pursued], "Gives away"]
    return TextTable(f"Ways to play{whose}", header, rows, " ".join(notes))
