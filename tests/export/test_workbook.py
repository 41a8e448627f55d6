"""Workbooks, file names and links say what they hold, and lose nothing in silence."""

import csv
import io
import re

import openpyxl
import pytest

from solvers.games import GAMES
from tabletop_odds import DiceRace, RetryCost, Risk, Skirmish
from tabletop_odds.export import documents, served, tables
from tabletop_odds.export.links import TOO_LONG
from tabletop_odds.export.names import file_stem
from tabletop_odds.files.design import Design
from tabletop_odds.files.links import LONGEST_LINK, link_to
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.work.queueing import Busy

SITE = "http://localhost:8501"


def book_of(design, *names, **more):
    return openpyxl.load_workbook(io.BytesIO(tables.workbook(design, SITE, names, **more)))


def texts(book):
    cells = [value for sheet in book for row in sheet.values for value in row]
    return [*book.sheetnames, *(value for value in cells if isinstance(value, str))]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_workbook_has_labels_and_no_code_names(game):
    book = book_of(Design(game.rules(), baseline=game.rules()))
    said = [text for text in texts(book) if not text.startswith(SITE)]
    assert [text for text in said if re.search(r"\w_\w|^(True|False|None)$", text)] == []
    assert [sheet["A1"].value for sheet in book][1:] == [*tables.table_names(game).values()]
    assert {rule.label for rule in game.rules.declared.values()} <= set(said)


def test_headings_have_units_and_rules_are_in_the_words_of_the_page():
    book = book_of(Design(Risk(defenders=[3, 2], defence="optimal")))
    assert [cell.value for cell in book["Endings"][3]] == [
        "Attackers left (armies)",
        "Defenders left (armies)",
        "Chance",
    ]
    assert "territory 1" in book["Battles"]["A2"].value
    assert "whole chain" in book["Battles"]["A2"].value
    rows = [row[:3] for row in book["Design"].values]
    assert ("Defence", "Best for the battle", None) in rows
    assert rows[rows.index(("Defenders", 3, 2)) - 1] == (None, "Territory 1", "Territory 2")


def test_a_chance_near_0_or_1_does_not_read_as_either():
    def shown(rules):
        [cell] = [row[1] for row in book_of(Design(rules))["Figures"] if row[0].value == "Conquest"]
        return cell.number_format

    # Every exchange is one d6 against another, and the attacker wins 15 in 36.
    single = Risk(attackers=1, max_attack_dice=1, max_defend_dice=1)
    assert shown(single.replace(defenders=12)) == "0.0000%"  # 0.0027%
    assert shown(single.replace(defenders=50)) == "0.0E+00"
    assert shown(single.replace(attackers=20, defenders=1)) == "0.0000%"  # 99.9979%
    assert shown(single.replace(attackers=50, defenders=1)) == '">99.99999999%"'


def test_a_csv_keeps_the_names_of_its_columns():
    assert tables.table_csv(Design(Risk()), "endings").decode("utf-8-sig").splitlines()[0] == (
        "attackers_left,defenders_left,chance"
    )


def test_a_figure_with_no_value_says_why():
    book = book_of(Design(DiceRace(target=1000, rounds=1000)), "figures")
    [row] = [row for row in book["Figures"].values if row[0] == "Comeback chance"]
    assert (row[1], row[3][:9]) == (None, "Too large")


def test_a_table_too_long_for_its_sheet_is_left_out_unless_the_limit_is_lifted(monkeypatch):
    book = book_of(Design(Risk(attackers=1000, defenders=1000)))
    assert re.match(r"Left out.*1,000,000 rows.*133,333.*CSV", book["Battles"]["A2"].value)
    assert book["Endings"].max_row > 100
    monkeypatch.setattr(tables, "MOST_CELLS", 30)
    assert book_of(Design(Risk()), "battles")["Battles"].max_row == 2
    assert book_of(Design(Risk()), "battles", limit=False)["Battles"].max_row == 103


def test_the_server_makes_one_large_table_at_a_time_and_small_ones_beside_it():
    large, small = Design(Risk(attackers=1000, defenders=1000)), Design(Risk())
    with served.LARGE_EXPORTS.joined():
        with pytest.raises(Busy):
            served.workbook(large, SITE)
        with pytest.raises(Busy):
            served.table_csv(Design(Risk(), baseline=large.rules), "figures")
        assert served.table_csv(large, "outcomes") == tables.table_csv(small, "outcomes")


def test_the_longest_notes_are_whole_and_no_cell_is_past_excel_s_limit():
    notes = "🎲" * 19_999 + "!"
    pieces = [text for text in texts(book_of(Design(Risk(), notes=notes))) if "🎲" in text]
    assert "".join(pieces) == notes
    assert max(len(piece.encode("utf-16-le")) // 2 for piece in pieces) <= 32_767


def test_a_link_past_the_limit_is_left_out_with_the_reason():
    faces = ",".join(map(str, range(1000, 1380, 2)))
    dice = [f"d{{{lowest},{faces}}}" for lowest in range(20)]
    rules = Risk(defenders=[1] * 20, defend_die=dice, max_attack_dice=1, max_defend_dice=1)
    design = Design(rules, baseline=rules.replace(attackers=9))
    assert len(link_to(design)) > LONGEST_LINK
    page = documents.aid(SolvedDesign(design), "html", "https://odds.example.org").decode()
    assert (TOO_LONG in page, "<a " in page) == (True, False)
    assert ("Link", TOO_LONG) in [row[:2] for row in book_of(design, "outcomes")["Design"].values]


@pytest.mark.parametrize(
    ("title", "stem"),
    [
        ("पासा खेल", "risk-पासा-खेल"),
        ("ลูกเต๋า", "risk-ลูกเต๋า"),
        ("De\u0301s", "risk-Dés"),
        ("Wür\u00adfel ❤️ 2", "risk-Würfel-2"),
        ("x" + "पा" * 30, "risk-x" + "पा" * 24),  # cut between letters, not before a mark
        ("🎲", "risk"),
    ],
)
def test_file_names_keep_letters_with_their_marks(title, stem):
    assert file_stem(Design(Risk(), title)) == stem


@pytest.mark.parametrize("separator", ",;\t|")
def test_no_separator_makes_a_name_in_a_csv_a_formula(separator):
    names = ["x;=1+1;", "x|=1+1|", "x,=1+1,"]
    in_first_column = tables.table_csv(Design(RetryCost(actions=names)), "costs")
    in_second_column = tables.table_csv(Design(Skirmish(units=names)), "survivors")
    for content in in_first_column, in_second_column:
        rows = csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=separator)
        cells = [cell for row in rows for cell in row]
        assert [cell for cell in cells if cell.startswith("=")] == []
        assert any("=1+1" in cell for cell in cells)
