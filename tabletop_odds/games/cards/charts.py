"""Charts of success by turn, and of the score."""

from collections.abc import Sequence
from typing import Any

from solvers.cards.by_turn import LIKELY, Turn, first_to_reach
from solvers.cards.readings import OfCards
from solvers.cards.rules import Cards
from solvers.cards.solver import CardsSolution
from solvers.cards.wanted import wanting, wishes_in
from solvers.core.errors import TooLarge
from solvers.core.result import Result
from solvers.formula.words import in_words
from tabletop_odds.charts import marks
from tabletop_odds.charts.chart import Chart, NoChart
from tabletop_odds.charts.marks import bars, chance_axis, hover
from tabletop_odds.charts.scores import by_success, score_bars, seen
from tabletop_odds.charts.style import BLUE, GREEN, GREY, ORANGE
from tabletop_odds.games.cards.wish_words import wish_words
from tabletop_odds.games.cards.words import sentence_case, when
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import amount, counted, listed, percent, rough

_EVEN = 0.5
_LONGEST_HEADING = 50


def turns_of(result: Result[Cards]) -> list[Turn]:
    """Those in which some game counts. They stop at the rules' last if more are too large."""
    try:
        turns = result.view(CardsSolution.outlook)
    except TooLarge:
        turns = [*map(Turn, *result.columns("by_turn").values())]
    return [each for each in turns if each.success is not None]


def _passing(turns: Sequence[Turn]) -> str:
    first, last = turns[0], turns[-1]
    even, likely = first_to_reach(turns, _EVEN), first_to_reach(turns, LIKELY)
    ending = f"{rough(last.success)} {when(last.turn)}"
    if len({rough(each.success) for each in turns}) == 1:
        return f"Success stays at {rough(first.success)}, up to turn {last.turn}"
    if not even or likely == first or (last.success or 0) < (first.success or 0):
        return f"Success is {rough(first.success)} {when(first.turn)}, and {ending}"
    if not likely:
        return f"Success reaches 50% {when(even.turn)}, and is {ending}"
    if even == likely:
        return f"Success passes both 50% and 90% on turn {even.turn}"
    return f"Success reaches 50% {when(even.turn)}, and 90% {when(likely.turn)}"


def by_turn(solved: SolvedDesign[Cards]) -> Chart:
    rules = solved.rules
    if not rules.last_turn or len(turns := turns_of(solved.result)) < 2:
        raise NoChart("No cards are drawn after the opening hand, so every turn has the same odds.")
    x, _, y = zip(*turns, strict=True)
    hovers = [
        hover(f"Turn {turn}, {counted(cards, 'card')} seen: {percent(success)}")
        for turn, cards, success in turns
    ]
    traces = [marks.line(x, y, BLUE, hovers, "Success")]
    if old := solved.before(turns_of):
        old_x, _, old_y = zip(*old, strict=True)
        traces.append(marks.baseline_line(old_x, old_y, "turn {}", GREEN))
    if rules.turns in x:
        now = x.index(rules.turns)
        traces.append(marks.points([x[now]], [y[now]], ORANGE, [hovers[now]], "Now"))
    passed = {first_to_reach(turns, level): level for level in (_EVEN, LIKELY)}
    lines = [(each.turn, f"{level:.0%}") for each, level in passed.items() if each and each.turn]
    return Chart(
        _passing(turns),
        "The chance of success in a game that ends after each turn.",
        traces,
        marks.whole_axis("Turn (0 is the opening hand)", x),
        chance_axis("Chance of success", range=[0, 1.05]),
        marks.upright(lines) if lines else {},
    )


def chance_bars(
    names: Sequence[str], chances: Sequence[Any], colours: Any, title: str, shows: str
) -> Chart:
    """A labelled bar for each name, from the top down."""
    hovers = [hover(f"{name}: {percent(p)}") for name, p in zip(names, chances, strict=True)]
    texts = marks.labelled(map(percent, chances))
    return Chart(
        title,
        shows,
        [bars(chances, range(len(names)), colours, hovers, orientation="h", **texts)],
        chance_axis(showgrid=True, range=[0, 1.25 * max(*chances, 1e-9)]),
        marks.rows_axis(names, 24),
        height=marks.rows_height(names, 24, 24),
    )


def _each_wish(solved: SolvedDesign[Cards]) -> Chart:
    """A score that is only a yes or a no is shown by the parts that it is made of."""
    rules, success = solved.rules, float(solved.result.figures["success"] or 0)
    wishes = wishes_in(rules)
    if len(wishes) < 2:
        title = f"The hand succeeds {percent(success)} of the time"
        shows = "The chance of success and of failure."
        names = ["Succeeds", "Fails"]
        return chance_bars(names, [success, 1 - success], [BLUE, GREY], title=title, shows=shows)
    names = [("rival: " if each.of_rival else "") + wish_words(rules, each) for each in wishes]
    alone: list[Any] = [
        solved.result_of(wanting(rules, [each])).figures["success"] for each in wishes
    ]
    least = percent(min(alone))
    hardest = [name for name, each in zip(names, alone, strict=True) if percent(each) == least]
    return chance_bars(
        [*map(sentence_case, names), "All together"],
        [*alone, success],
        [*[GREY] * len(names), BLUE],
        title=f"The hardest to get is {listed(hardest, 'or')}: {least} when that alone is wanted",
        shows="The chance of each thing that is wanted, and of all together.",
    )


def _score_name(rules: Cards) -> str:
    """It begins with “the”."""
    words = in_words(rules.formula) if isinstance(rules.formula, OfCards) else ""
    return words if words and len(words) <= _LONGEST_HEADING else "the score"


def scores(solved: SolvedDesign[Cards]) -> Chart:
    rules = solved.rules
    if rules.is_yes_or_no:
        return _each_wish(solved)
    odds, mean = solved.result.view(CardsSolution.odds), amount(solved.result.figures["mean"])
    values, chances = seen(odds, lambda odds: odds.exactly)
    traces = score_bars(values, chances, "Exactly {}", by_success(rules.need))
    if old := solved.before(lambda old: old.view(CardsSolution.odds)):
        traces.append(
            marks.baseline_line(*seen(old, lambda odds: odds.exactly), "exactly {}", GREEN)
        )
    what = _score_name(rules)
    return Chart(
        f"On average, {what} is {mean}",
        "The chance of each score.",
        traces,
        marks.whole_axis(
            sentence_case(what.removeprefix("the ")),
            [score for trace in traces for score in trace["x"]],
        ),
        chance_axis("Chance of exactly this"),
        {"barmode": "overlay"},
    )
