"""The docs' examples run, and they name everything that is public."""

import doctest
import re
import shlex

import pytest

from scripts.harness import ROOT
from solvers.games import GAMES
from tabletop_odds.cli import main
from tabletop_odds.presentation import presentation_of

DOCS = ROOT / "docs"


def test_the_python_examples():
    failed, tried = doctest.testfile(str(DOCS / "python.md"), module_relative=False)
    assert (failed, tried > 5) == (0, True)


@pytest.mark.slow
def test_the_command_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = re.findall(
        r"^tabletop-odds (.*)", (DOCS / "command.md").read_text("utf-8"), re.MULTILINE
    )
    assert {main(shlex.split(line)) for line in lines} == {0}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_rule_figure_table_and_chart_is_named(game):
    text = "".join((DOCS / f"{name}.md").read_text("utf-8") for name in (game.slug, "command"))
    names = [
        *game.rules.declared,
        *(each.stem for each in game.solution.FIGURES),
        *game.solution.TABLES,
    ]
    names += presentation_of(game).charts
    assert [name for name in names if not re.search(rf"`{name}(_1)?`", text)] == []
