"""A game's rules may have any number of tables, and empty ones."""

import io
import json
from urllib.parse import urlsplit

import openpyxl
import pytest

from solvers.analysis.trials import variable_rules
from solvers.core.kinds import Count, Names, Per
from solvers.core.rules import Rules
from tabletop_odds import DiceRace, RetryCost, Risk, read_table
from tabletop_odds.cli import main
from tabletop_odds.export import documents, tables
from tabletop_odds.files.design import Design
from tabletop_odds.files.links import link_to, read_query
from tabletop_odds.files.row_tables import read_files, write_table
from tabletop_odds.files.saved import read_design, write_design
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.rules import differences
from tests.small_games import register
from tests.two_tables import GAME, Purse

WITH_DICE = GAME.presets["Two dice"]
EMPTIED = WITH_DICE.replace(dice=[])
CARD = Per("card", "cards", most=100)


class Deck(Rules):
    cards = Names(("Land", "Spell"), label="Card", per=CARD)
    copies = Count((24, 36), 0, 200, label="Copies", per=CARD, blank=1)


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    register(monkeypatch, GAME)


def test_a_table_is_a_rule_that_counts_itself_and_its_columns():
    def found(game):
        return [table.column_names for table in game.row_tables.values()]

    assert found(Purse) == [["counters", "start", "shared"], ["dice", "faces"]]
    assert found(DiceRace) == []
    assert found(Risk)[0][:2] == ["defenders", "defend_die"]
    assert not Risk.row_tables["defenders"].is_named


def test_a_new_name_gets_a_new_rows_values_and_an_old_one_keeps_its_own():
    assert Purse(counters=["wood", "food", "gold"]).start == (0, 30, 3)
    assert Purse().replace(counters=["gold", "wood"]).start == (3, 0)
    assert Purse(start=5, shared=True).replace(counters=["gold", "wood"]) == Purse(
        counters=["gold", "wood"], start=[5, 0], shared=[True, False]
    )
    assert Purse(start=5).replace(counters=["food", "gold"]).start == 5
    assert WITH_DICE.replace(dice=["Green", "Blue"]).faces == ("d6", "d8")
    assert Deck(cards=[f"Card {n}" for n in range(100)]).copies == (1,) * 100


def test_a_table_that_inherits_keeps_the_values_at_a_new_names_place():
    assert RetryCost(pawns=[1, 2, 3, 4]).replace(actions=["Dig", "Fly"]).pawns == (1, 2)


def test_only_a_table_that_says_so_may_be_empty():
    assert EMPTIED == Purse() == Purse(dice="", faces=[]) == Purse(faces="d8")
    assert EMPTIED.replace(dice="Red").each("faces") == ("d6",)
    assert {*variable_rules(WITH_DICE)} - {*variable_rules(EMPTIED)} == {
        "faces",
        "faces_1",
        "faces_2",
    }
    with pytest.raises(ValueError, match="counters must list 1 to 24 values; got 0"):
        Purse(counters=[])
    with pytest.raises(ValueError, match="names no die: there is none"):
        Purse().replace(faces_1="d4")
    with pytest.raises(ValueError, match="faces must be one value for all, or a list of 2"):
        WITH_DICE.replace(faces=[])


@pytest.mark.parametrize("rules", [Purse(), EMPTIED, WITH_DICE, Purse(dice="Red", faces="d4")])
def test_links_and_saved_designs_hold_both_tables(rules, monkeypatch):
    monkeypatch.setattr(Purse.dice, "default", ("Usual",))  # so that leaving it out would show
    design = Design(rules, baseline=EMPTIED)
    opened = read_query(GAME, urlsplit(link_to(design)).query)
    assert (opened.design, opened.problems) == (design, ())
    assert read_design(io.StringIO(write_design(design))) == design


def test_the_command_fills_and_empties_a_table(tmp_path, capsys):
    def mean(*words):
        assert main(["solve", *words, "--json"]) == 0
        return json.loads(capsys.readouterr().out)["figures"]["mean"]

    saved = tmp_path / "purse.json"
    saved.write_text(write_design(Design(WITH_DICE)))
    assert mean("purse", "--dice", "Red", "--faces", "d4") == 3 + 2.5
    assert (mean(str(saved)), mean(str(saved), "--dice", "")) == (3 + 2.5 + 4.5, 3)


def test_exports_and_the_comparison_show_both_tables():
    design = Design(WITH_DICE, baseline=EMPTIED)
    sheet = openpyxl.load_workbook(io.BytesIO(tables.workbook(design, "")))["Design"]
    rows = [row[:3] for row in sheet.values]
    assert {("Counter", "gold", "food"), ("Faces", "d4", "d8"), ("Die", None, None)} < {*rows}
    assert "without Red; without Blue" in documents.report(SolvedDesign(design), "").decode()
    assert [row[0] for row in differences(EMPTIED, WITH_DICE).rows] == ["Die: Red", "Die: Blue"]


COUNTERS, DICE = "Name,Start\nwood,5\n", "Name,Faces\nRed,d4\n"
BOTH = Purse(counters="wood", start=5, dice="Red", faces="d4", scored="wood")


def test_each_file_is_read_as_the_table_that_its_headings_fit(tmp_path, capsys):
    assert read_table(Purse, io.StringIO(DICE), io.StringIO(COUNTERS), scored="wood") == BOTH
    flags = ["--scored", "wood", "--json"]
    for name, text in {"a.csv": COUNTERS, "b.csv": DICE}.items():
        (tmp_path / name).write_text(text)
        flags += ["--table-file", str(tmp_path / name)]
    assert main(["solve", "purse", *flags]) == 0
    assert json.loads(capsys.readouterr().out)["figures"]["mean"] == 5 + 2.5
    with pytest.raises(ValueError, match=r"could be of counters or dice.*“counter” or “die”"):
        read_table(Purse, io.StringIO("Name\nwood"))
    with pytest.raises(ValueError, match="Two files have a table of dice"):
        read_table(Purse, io.StringIO(DICE), io.StringIO(DICE))


def test_a_workbook_may_have_a_sheet_for_each_table():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes"])
    for text in (DICE, COUNTERS):
        sheet = book.create_sheet()
        for line in text.splitlines():
            sheet.append(line.split(","))
    book.save(file)
    assert read_table(Purse, io.BytesIO(file.getvalue()), scored="wood") == BOTH


def test_an_empty_table_and_one_of_a_hundred_rows_go_through_a_file():
    empty = io.BytesIO(write_table(EMPTIED, Purse.row_tables["dice"]))
    assert WITH_DICE.replace(**read_files(WITH_DICE, [empty])[0]) == EMPTIED
    names = "".join(f"\nCard {n}" for n in range(99))
    assert read_table(Deck, io.StringIO(f"Card\nSpell{names}")).copies == (36, *[1] * 99)
