"""The recipe in docs/architecture.md: a new game gets the page, tools and exports for nothing."""

import io
import json
from fractions import Fraction

import numpy as np
import openpyxl
import pandas as pd
import pytest
from streamlit.testing.v1 import AppTest

from solvers.core.cost import Cost
from solvers.core.declarations import Figure
from solvers.core.game import Game, Log, Outcome
from solvers.core.kinds import Count
from solvers.core.rules import Rules
from solvers.core.samples import Sample
from solvers.core.solution import Solution
from tabletop_odds import seek, simulate
from tabletop_odds.cli import main
from tabletop_odds.export import documents, tables
from tabletop_odds.files.design import Design
from tabletop_odds.solved import SolvedDesign
from tests.small_games import register
from tests.ui.test_pages import slide, text_of


class Sixes(Rules):
    dice = Count(2, 1, 20, label="Dice", common=True)


class SixesSolution(Solution):
    def simulation_cost(self, games):
        return Cost(games * self.rules.dice * 10)

    @Figure("At least one six", "chance", cost=lambda solution: Cost(100))
    def any_six(self):
        return self.arithmetic.number(1 - Fraction(5, 6) ** self.rules.dice)


def play(rules, games, random):
    yield "any_six", Sample("chance", (random.integers(1, 7, (rules.dice, games)) == 6).any(0))


GAME = Game(
    slug="sixes",
    title="Sixes",
    blurb="Throw for a six.",
    rules=Sixes,
    solution=SixesSolution,
    presets={"Two dice": Sixes()},
    play=play,
    story=lambda rules, random: pd.DataFrame({"Roll": random.integers(1, 7, rules.dice)}),
    log=lambda rules: Log(("six",), {"": (Outcome("A six", ("yes",), "any_six"),)}),
    focus=("any_six", "dice"),
)


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    register(monkeypatch, GAME)


def test_it_gets_the_command_and_the_tools(capsys):
    assert main(["solve", "sixes", "--dice", "3", "--exact", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {
        "rules": {"dice": 3},
        "figures": {"any_six": "91/216"},
    }
    assert seek(Sixes(), "any_six", 0.5, vary="dice").rules.dice == 4
    assert np.isclose(simulate(Sixes(), seed=1).estimate["any_six"], 11 / 36, atol=0.005)


def test_it_gets_exports():
    assert (
        "At least one six: 30.6%." in documents.report(SolvedDesign(Design(Sixes())), "").decode()
    )
    book = openpyxl.load_workbook(io.BytesIO(tables.workbook(Design(Sixes()), "")))
    assert book["Figures"]["B4"].value == pytest.approx(11 / 36)


def test_it_gets_a_page_with_sliders_and_a_link():
    page = AppTest.from_string(
        "from solvers.games import GAMES\n"
        "from tabletop_odds.ui.layout import game_page\n"
        "game_page(GAMES['sixes'])",
        default_timeout=60,
    ).run()
    assert "51.8%" in text_of(slide(page, Sixes.dice.label, 4))
    [address] = [e for e in page.get("bidi_component") if e.proto.component_name == "address"]
    assert "dice=4" in json.loads(address.proto.json)["query"]
