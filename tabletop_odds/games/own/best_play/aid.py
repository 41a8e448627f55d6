"""The best play on paper: a card for each choice, and its maps."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from solvers.core.errors import TooLarge
from solvers.own.rules import OwnGame
from solvers.own.solver import OwnSolution
from tabletop_odds.charts.chart import Chart
from tabletop_odds.games.own.best_play import chart, tables, words
from tabletop_odds.games.own.best_play.shown import Shown
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.table import TextTable

_MOST_CHOICES = 6
_MOST_MAPS = 6  # of the choice on show


def parts(solved: SolvedDesign[OwnGame]) -> list[TextTable | Chart]:
    """Empty if there is nothing to decide."""
    appraisals = solved.result.view(OwnSolution.appraisals) if solved.rules.read.choices else []
    if not appraisals:
        return []
    shown, names = Shown(solved), words.choice_names(solved.rules, appraisals)
    others = [number for number in range(len(names)) if number != shown.number]
    numbers = sorted([shown.number, *others[: _MOST_CHOICES - 1]])
    cards = [_card(solved, n, names[n] if others else "") for n in numbers]
    if len(numbers) < len(names):
        left_out = f"These are {len(numbers)} of the game's {len(names)} choices."
        cards[-1] = replace(cards[-1], note=f"{cards[-1].note} {left_out}")
    maps = []
    with suppress(TooLarge):  # the cards are worth printing without them
        maps = [*_maps(shown)]
    if others:
        place = words.choice_place(solved.rules, shown.appraisal)
        maps = [replace(each, title=f"{place}. {each.title}") for each in maps]
    return [*cards, *maps]


def _card(solved: SolvedDesign[OwnGame], number: int, name: str) -> TextTable:
    rules, result = solved.rules, solved.result
    appraisal = result.view(OwnSolution.appraisals)[number]
    habits = result.view(OwnSolution.habits, number)
    rule = result.view(OwnSolution.rule_of_thumb, number)
    ways = tables.ways_to_play(solved, number)
    said = [words.is_real(appraisal, habits), *words.findings(rules, appraisal, habits), ways.note]
    caption = ". ".join(filter(None, [name, words.rule_words(appraisal, rule)]))
    return replace(ways, caption=caption.removesuffix("."), note=" ".join(filter(None, said)))


def _maps(shown: Shown) -> Iterator[Chart]:
    """One for each value of the held feature, if there is one with few; else the map on show."""
    if not (shown.sides and shown.appraisal.matters):
        return
    levels = shown.guide.levels(shown.held[0]) if len(shown.held) == 1 else []
    if 0 < len(levels) <= _MOST_MAPS:
        yield from (chart.map_chart(shown, {shown.held[0]: level}) for level in levels)
    else:
        yield chart.map_chart(shown, {name: shown.values[name] for name in shown.held})
