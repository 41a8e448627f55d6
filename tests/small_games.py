"""Adds a game that a test has written, with the least that its folder would hold."""

import sys
from types import SimpleNamespace

from solvers.games import GAMES
from tabletop_odds.charts.chart import Chart
from tabletop_odds.charts.marks import axis, bars
from tabletop_odds.charts.style import GREEN
from tabletop_odds.presentation import Presentation
from tabletop_odds.words.figures import figures_table, reading
from tabletop_odds.words.rules import in_effect, spelled


def verdict(solved):
    found = reading(solved.design.game.focus[0], solved.result)
    return f"{found.label}: {found.value}."


def chart(solved):
    values = [*solved.result.figures.values()]
    trace = bars(range(len(values)), values, GREEN, map(str, values))
    return Chart("Figures", "A bar for each figure.", [trace], axis("Figure"), axis("Value"))


def all_rules(rules):
    return " · ".join(spelled(rules, in_effect(rules)))


PRESENTATION = Presentation(
    sentence=all_rules,
    caption=all_rules,
    verdict=verdict,
    headline=lambda solved: [*solved.result.declared],
    aid=lambda solved: [figures_table(solved.result, solved.result.declared)],
    charts={"figures": chart},
)


def register(monkeypatch, game):
    monkeypatch.setitem(GAMES, game.slug, game)
    folder = SimpleNamespace(PRESENTATION=PRESENTATION)
    monkeypatch.setitem(sys.modules, f"tabletop_odds.games.{game.package}", folder)
