"""Our own CSV comes back from a spreadsheet as the same table.

spreadsheet/downloaded has the files that we wrote. LibreOffice 7.4 opened each, looking for
numbers and dates as Excel does, and saved it again in the other folders:

    soffice --headless --infilter=CSV:44,34,76,1,,1033,false,true --outdir english \\
        --convert-to 'csv:Text - txt - csv (StarCalc):44,34,76' downloaded/*

`german` has the language 1031 and semicolons, 59, and `workbook` has `--convert-to xlsx`.
"""

import csv
import io
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solvers.games import GAMES
from tabletop_odds import DicePool, RetryCost, Risk, Skirmish, read_table, solve
from tabletop_odds.files.csv_text import as_typed, write_for_editing
from tabletop_odds.files.playtests import read_playtests, sample_playtests
from tabletop_odds.files.row_tables import write_table

FOLDER = Path(__file__).parent / "spreadsheet"
SAVED = ["english/{}.csv", "german/{}.csv", "workbook/{}.xlsx"]
TABLES = {
    "actions": RetryCost(
        actions=["May 5", "007", "1/2", "true", "=1+1", "'5/6"],
        success=["5/6", "1/2", "83.333%", "1/8", "1", "1/7"],
        wound=["0", "1/12", "83%", "1/3", "2/3", "11/12"],
    ),
    "units": Skirmish(
        units=["1e5", "12:30", "(5)", "a;b", "1.2.3", "12"],
        attackers=[1, 2, 0, 0, 0, 1],
        defenders=1,
        attack=["1/6", "1/2", "3/10", "5/6", "1/4", "1/20"],
        defence="1/3",
        cost=["1.5", "0.25", "3", "10.75", "12", "2.5"],
        first_strike=[True, False] * 3,
    ),
    "territories": Risk(defenders=[4, 3, 5], defend_die=["d6", "d8+1", "d{1,2}"]),
    "dice": DicePool(
        dice=["4+", "3 Mai", "弓 1", "1,000", "$5", "Red"],
        faces=["1,2", "d6", "-, hit", "-1, 0, 1", "2d6+1", "1, 2, 3"],
        count=1,
    ),
}


def written(rules):
    [table] = rules.row_tables.values()
    return write_table(rules, table)


def columns_of(content):
    return set(zip(*csv.reader(io.StringIO(content.decode("utf-8-sig"))), strict=True))


@pytest.mark.parametrize("name", TABLES)
def test_a_table_comes_back_the_same(name):
    rules = TABLES[name]
    downloaded = (FOLDER / f"downloaded/{name}.csv").read_bytes()
    assert columns_of(downloaded) <= columns_of(written(rules))  # what we still write
    for saved in SAVED:
        back = read_table(type(rules), FOLDER / saved.format(name))
        assert written(back) == written(rules)


@pytest.mark.parametrize("saved", SAVED)
def test_a_sample_log_comes_back_the_same(saved):
    rules = TABLES["actions"]
    log, sample = GAMES["retry-cost"].log(rules), sample_playtests(solve(rules))
    assert sample == (FOLDER / "downloaded/playtests.csv").read_bytes()
    counts = read_playtests(FOLDER / saved.format("playtests"), log).counts(log)
    assert len(counts) == len(rules.actions)
    assert counts == read_playtests(io.BytesIO(sample), log).counts(log)


def test_only_what_a_spreadsheet_would_change_is_marked():
    safe = ["Tank 2", "2d6+1", "12", "3x hit, -", "yes", "'45 veteran"]
    lines = write_for_editing(["name"], [[each] for each in ["5/6", *safe]]).decode().splitlines()
    assert [cell for [cell] in csv.reader(lines[1:])] == ["'5/6", *safe]
    assert [*map(as_typed, safe)] == safe


@given(st.lists(st.sampled_from([*"'\"015/-=;,. ex", "May", "true"]), max_size=6).map("".join))
def test_any_text_reads_back(text):
    written = write_for_editing(["a", "b"], [[text, "x"]]).decode()
    assert as_typed([*csv.reader(io.StringIO(written))][1][0]) == text
