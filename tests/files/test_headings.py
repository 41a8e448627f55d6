"""What a table's headings mean, what is said of the rest, and pasted cells."""

import csv
import io
import itertools
import json
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solvers.core.errors import labelled
from solvers.core.numbers import read_number
from solvers.games import GAMES
from tabletop_odds import RetryCost, Skirmish, read_table
from tabletop_odds.cli import main
from tabletop_odds.files.csv_text import as_typed, write_csv
from tabletop_odds.files.pasted import pasted_rows, pasted_table
from tabletop_odds.files.row_tables import find_tables, read_columns, write_table
from tabletop_odds.files.text import read_text

HEADER = "action,success,wound,adventure"
WITH_TABLES = [game for game in GAMES.values() if game.rules.row_tables]
ACTIONS, UNITS = RetryCost.row_tables["actions"], Skirmish.row_tables["units"]


def read(text, game=RetryCost):
    [(table, file)] = find_tables(game, io.StringIO(text)).items()
    return read_columns(table, file)


def read_pasted(text, first_row, first_column):
    return pasted_rows(UNITS, pasted_table(Skirmish(), UNITS, text, first_row, first_column))


@pytest.mark.parametrize("game", WITH_TABLES, ids=lambda game: game.slug)
def test_every_presets_table_reads_back_under_names_and_under_labels(game):
    for rules, table in itertools.product(game.presets.values(), game.rules.row_tables.values()):
        labels = ",".join(f"{rule.label} (each)" for rule in table.columns)
        text = write_table(rules, table).decode("utf-8-sig")
        for content in (text, labels + text[text.index("\r") :]):
            columns, notes = read(content, game.rules)
            assert (rules.replace(**columns), notes) == (rules, [])
            assert [*columns] == table.column_names


def test_headings_as_designers_write_them():
    columns, notes = read(
        "Name,Success (%),Wound %,Adventure [chance],Pawns per roll,Extra pawns\nDig,83,1,1/2,2,3"
    )
    assert notes == []
    assert RetryCost(**columns) == RetryCost(
        actions=["Dig"], success="83%", wound="1%", adventure="1/2", pawns=2, sure_extra=3
    )


def test_ignored_columns_are_named_in_python_and_in_the_command(tmp_path, capsys):
    path = tmp_path / "actions.csv"
    path.write_text(f"{HEADER},Workers,Success (old),,\nDig,1,0,0,2,0,,x\n")
    said = "These columns were ignored: 'Workers', 'Success (old)', column 8 (no heading)."
    with pytest.warns(UserWarning) as warned:
        assert read_table(RetryCost, path).success == (1,)
    assert [str(each.message) for each in warned] == [said]
    assert main(["solve", "retry-cost", "--table-file", str(path)]) == 0
    assert capsys.readouterr().err == f"tabletop-odds: {said}\n"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("unit,attack\nTank,1", "no column “Defence”. It needs “Unit”, “Attack”, “Defence”."),
        ("unit,attack,defence,first_strike\nTank,1,1,2", "Row 2: “First strike” must be"),
        ("unit;attack;defence;cost\nTank;1;1;1,000", "“Cost” must be"),
        ("unit,attack,defence,Cost (a),Cost (b)\nTank,1,1,1,1", "two columns for “Cost”"),
    ],
)
def test_on_the_page_an_error_names_the_column_by_its_label(content, message):
    with pytest.raises(ValueError) as refused:
        read_table(Skirmish, io.StringIO(content))
    assert message in labelled(refused.value)


@pytest.mark.parametrize(
    "rest", ["", "\n", "\nFly,1,0,0,\n", '\nFly,1,0,0,"good"\n', "\nx" * 70_000]
)
def test_an_unclosed_quote_names_its_row(rest):
    with pytest.raises(ValueError, match="Row 2 opens a quote"):
        read(f'{HEADER},notes\nDig,1,0,0,"close{rest}')


def test_a_cell_of_several_lines_is_one_row_and_is_queried_if_it_looks_like_two():
    columns, notes = read(f'{HEADER},notes\nDig,1,0,0,"slow,\n""but"" sure" \nFly,1,0,0,\n')
    assert (columns["actions"], len(notes)) == (["Dig", "Fly"], 1)
    _, notes = read(f'{HEADER},notes\nDig,1,0,0,"\nFly,1,0,0,"\n')
    assert "Row 2 has a quoted cell that looks like more rows: 'Fly,1,0,0,'" in notes[-1]
    _, notes = read(f'notes,{HEADER}\n",Dig,1,0,0\n",Fly,1,0,0\n')
    assert "Row 2 has a quoted cell that looks like more rows" in notes[-1]


def test_a_name_that_was_wrapped_in_its_cell_is_one_line():
    columns, _ = read(f'{HEADER}\n"Dig\r\na\xa0well",1,0,0')
    assert columns["actions"] == ["Dig a well"]


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("0.833333333333333", "5/6"),
        (0.833333333333333, "5/6"),
        ("0,166666667", "1/6"),
        ("83.3333333333333%", "5/6"),
        ("2.77777777777778E-02", "1/36"),
        ("0.8333", "0.8333"),
        ("0.833333333333334", "0.833333333333334"),
        ("0.999999999999999", "0.999999999999999"),
        ("1e-12", "1e-12"),
    ],
)
def test_only_a_long_rounding_of_a_simple_fraction_is_that_fraction(text, number):
    assert read_number(text) == Fraction(number)


def test_a_percentage_is_shown_as_one():
    chances = RetryCost(success=["83,33%", "0.83", "1/8", "50%"]).success
    assert [*map(RetryCost.success.words, chances)] == ["83.33%", "83%", "1/8", "50%"]
    assert RetryCost.success.words(Fraction(1, 2)) == "3/6"


@given(st.text("x=+-@;|,\t'\" 1", max_size=8))
def test_no_separator_makes_a_formula_of_text_and_it_reads_back(text):
    written = write_csv(["a", "b"], [[text, text]]).decode("utf-8-sig")
    for separator in ",;\t|":
        _, cells = csv.reader(written.splitlines(), delimiter=separator)
        if separator == ",":
            assert [*map(as_typed, cells)] == [text, text]
        assert not any(cell.startswith(tuple("=+-@")) for cell in cells)


def test_a_name_with_a_semicolon_is_quoted():
    assert '\n"x;\'=1+1;",' in write_table(RetryCost(actions=["x;=1+1;"]), ACTIONS).decode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_text_that_looks_unnatural_is_not_garbled(encoding):
    for words in ("niñoØl", "Разведка", "a\u200b", "★☆ coding: latin1", "👩‍👩‍👧" * 3, "!?#" * 40):
        for text in (f"winner\n{words}\n", json.dumps({"title": words}, ensure_ascii=False)):
            assert read_text(io.BytesIO(text.encode(encoding))) == text


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        *[(each, "cp1252") for each in ("Œuf €", "Città Unità", "Tank–heavy", "Jäger Fußvolk")],
        ("Пехота", "cp1251"),
        ("歩兵 戦車 砲兵", "shift_jis"),
        ("步兵 坦克 炮兵", "gbk"),
        ("보병 전차 포병", "cp949"),
        ("Piechota Czołg Łucznik", "cp1250"),
        ("Πεζικό Άρμα", "cp1253"),
    ],
)
def test_names_in_the_encodings_that_windows_saves(names, encoding):
    text = "unit,attack,defence\n" + "".join(f"{name},1/6,2/6\n" for name in names.split())
    assert read_text(io.BytesIO(text.encode(encoding))) == text


def test_an_accent_at_the_end_of_a_long_file_counts():
    assert read_text(io.BytesIO(("winner\n" * 100_000 + "é").encode())).endswith("é")


@pytest.mark.parametrize("header", ["", "Unit\tAttackers\r\n", "My army\t\r\nName\tattacking\r\n"])
def test_pasted_rows_with_or_without_a_header(header):
    rows, notes = read_pasted(f"{header}Ogre\t2\r\nImp\t\r\n", 0, "units")
    assert rows == [{"units": "Ogre", "attackers": "2"}, {"units": "Imp", "attackers": ""}]
    assert notes == []


def test_a_paste_says_what_it_leaves_out():
    rows, notes = read_pasted("TRUE\t1\tx\n" * 3, 10, "first_strike")
    assert rows == [{"first_strike": "yes", "volley": "1"}] * 2
    assert "'x'" in notes[0]
    assert "The limit is 12 rows" in notes[1]
    rows, notes = read_pasted("Notes\tCost\tAttack (%)\nx\t3\t25\n", 0, "units")
    assert (rows, notes) == (
        [{"attack": "25%", "cost": "3"}],
        ["This column was ignored: 'Notes'."],
    )


@pytest.mark.parametrize(
    ("words", "rule", "value"),
    [
        ("dice-race --dice -1d20+4 --json", "dice", "-d20+4"),
        ("--dice -d4 --json dice-race", "dice", "-d4"),
        (
            "risk --attack-bonus -1 --attack-bonus -2 --attack-bonus 0 --json",
            "attack_bonus",
            [-1, -2, 0],
        ),
        ("retry-cost --actions -oops --json", "actions", ["-oops"]),
    ],
)
def test_a_flags_value_may_start_with_a_minus(words, rule, value, capsys):
    assert main(["solve", *words.split()]) == 0
    assert json.loads(capsys.readouterr().out)["rules"][rule] == value
