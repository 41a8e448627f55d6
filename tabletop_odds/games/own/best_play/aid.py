"""The best play on paper: a card for each choice, and its maps."""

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
_TALLEST_MAP = 320  # pixels, so that two fit on a page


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
    place = f"{words.choice_place(solved.rules, shown.appraisal)}. " if others else ""
    maps, at = [], numbers.index(shown.number)
    with suppress(TooLarge):  # the cards are worth printing without them
        for held in _worth_mapping(shown):
            drawn = chart.map_chart(shown, held)
            if shown.guide.map(shown.sides, held).has_one_answer:  # its title says it all
                cards[at] = replace(cards[at], note=f"{cards[at].note} {drawn.title}.")
            else:
                height = min(drawn.height, _TALLEST_MAP)
                maps.append(replace(drawn, title=place + drawn.title, height=height))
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


def _worth_mapping(shown: Shown) -> list[dict[str, int]]:
    """Each value of the held feature, if there is one with few; else the values on show."""
    if not (shown.sides and shown.appraisal.matters):
        return []
    levels = shown.guide.levels(shown.held[0]) if len(shown.held) == 1 else []
    if 0 < len(levels) <= _MOST_MAPS:
        return [{shown.held[0]: level} for level in levels]
    return [{name: shown.values[name] for name in shown.held}]
