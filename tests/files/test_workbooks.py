"""Workbooks. LibreOffice wrote those in libreoffice/, which have the same five sheets."""

import io
from pathlib import Path

import pytest
import xlsxwriter
from python_calamine import CalamineWorkbook

from solvers.games import GAMES
from tabletop_odds import DiceRace, RetryCost, Skirmish, read_table
from tabletop_odds.export.tables import workbook
from tabletop_odds.files.design import Design
from tabletop_odds.files.playtests import read_playtests

FOLDER = Path(__file__).parent / "libreoffice"
every_format = pytest.mark.parametrize("name", ["game.xlsx", "game.xls", "game.ods"])


@every_format
def test_the_first_sheet_with_the_header_is_read_with_its_formulas_and_percentages(name):
    with pytest.warns(UserWarning, match="ignored: 'Notes'|0.25 was read as 25%") as warned:
        rules = read_table(Skirmish, FOLDER / name)
    assert len(warned) == 2
    assert rules == Skirmish(
        units=["Écuyer", "弓兵"],
        attackers=[3, 0],
        defenders=[2, 4],
        attack=["1/4", "1/3"],
        defence=["5/6", "1/3"],
        cost=["2.5", 4],
        first_strike=[True, False],
    )


@every_format
def test_a_log_under_a_title_on_a_later_sheet(name):
    log = GAMES["dice-race"].log(DiceRace())
    values = read_playtests(FOLDER / name, log).values(log)
    assert [(each.text, each.first_row, each.games.total(), each.meaning) for each in values] == [
        ("1", 4, 2, "Player 1"),
        ("2", 5, 1, "Player 2"),
        ("CPU", 7, 1, None),
        ("-1", 8, 1, None),
    ]


@every_format
def test_a_chance_that_became_a_date_is_refused_by_its_row(name):
    with pytest.raises(ValueError, match="Row 4: success is '2026-05-06', a date"):
        read_table(RetryCost, FOLDER / name)


def test_a_stray_cell_in_the_far_corner_is_refused_and_ends_nothing():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "action")
        sheet.write("XFD1048576", "x")
    with pytest.raises(ValueError, match="too many cells"):
        read_table(RetryCost, io.BytesIO(file.getvalue()))


def test_a_cell_with_an_error_is_not_taken_for_empty_in_silence():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.write_row("A1", ["action", "success", "wound", "adventure", "pawns"])
        sheet.write_row("A2", ["Dig", 1, 0, 0])
        sheet.write_formula("E2", "=1/0", value="#DIV/0!")
    with pytest.warns(UserWarning, match="or show an error were read as 1 under 'pawns'"):
        assert read_table(RetryCost, io.BytesIO(file.getvalue())).pawns == (1,)


def test_our_own_workbook_opens():
    content = workbook(Design(RetryCost(), "Café"), "http://localhost", ["costs"])
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    design, costs = (book.get_sheet_by_name(name).to_python() for name in book.sheet_names)
    assert ["Title", "Café"] in [row[:2] for row in design]
    assert ["Explore", 1, pytest.approx(6 / 5)] in [row[:3] for row in costs]
