import io
from fractions import Fraction

import pytest

from solvers.games import GAMES
from tabletop_odds import DiceRace, RetryCost, read_table
from tabletop_odds.files.playtests import read_playtests
from tabletop_odds.files.row_tables import write_table

HEADER = "action,success,wound,adventure\n"
CLEAN = HEADER + "Café,5/6,0.5,25%\nDig,1,0,1/3\n"
RULES = RetryCost(
    actions=["Café", "Dig"], success=["5/6", 1], wound=["1/2", 0], adventure=["1/4", "1/3"]
)


def read(content):
    return read_table(
        RetryCost, io.BytesIO(content.encode() if isinstance(content, str) else content)
    )


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace(",", ";").replace("0.5", "0,5"),
        CLEAN.replace(",", "\t").replace("0.5", "0,5").encode("utf-16"),
        CLEAN.replace("0.5", '"0,5"'),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16-be"),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", " , ").replace("action", " ACTION"),
        "My actions, second draft\n\n" + CLEAN.replace("\n", "\n,,,\n\n"),
        CLEAN.replace("wound", "wound %").replace("0.5", "5.00E+01"),
        CLEAN.replace("wound", "wound %").replace("0.5", "５０"),
        CLEAN + "Total,1.83,0.5,0.58\n",
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Wound,Notes,Adventure,Action,Success\n50%,x,.25,Café,0 5/6\n0,,'1/3,Dig,100%",
    ],
)
@pytest.mark.filterwarnings("ignore:This column was ignored", "ignore:Row 4 has totals")
def test_a_table_as_people_save_it_gives_the_same_rules(content):
    assert read(content) == RULES


@pytest.mark.filterwarnings("ignore:Cells that are empty")
def test_a_path_and_the_optional_columns(tmp_path):
    path = tmp_path / "actions.csv"
    path.write_text("action,success,wound,adventure,pawns,Sure extra\nDig,1,0,0,2,3\nFly,1,0,0,,\n")
    rules = read_table(RetryCost, path)
    assert (rules.pawns, rules.sure_extra) == ((2, 1), (3, 1))
    assert read_table(RetryCost, str(path)) == rules


def test_a_count_may_be_in_scientific_form_if_it_is_whole():
    header = "action;success;wound;adventure;pawns\n"
    assert read(f"{header}Dig;1;0;0;1,00E+01\nFly;1;0;0;2e0").pawns == (10, 2)
    for count in ("1.5E+00", "1e999999999", "three", "1,000"):
        with pytest.raises(ValueError, match="Row 2: pawns must be a whole number"):
            read(f"{header}Dig;1;0;0;{count}")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        *[
            (f"{HEADER}Dig,{date},0,0", "Row 2: success.*a date")
            for date in ("6-May", "May-06", "05.06.2026", "2026-05-06", "46148")
        ],
        (f"Title\n{HEADER}\nDig,83,0,0", "Row 4: under 'success', 83 does not .*“83%”"),
        (f"{HEADER}Dig,1.5,0,0", "Row 2: success must be a chance from 0 to 1"),
        (f"{HEADER}Dig,0,5,0,0", "Row 2 has more cells than the header"),
        (f"{HEADER}Dig,,0,0", "Row 2: success is empty"),
        (f"{HEADER}Dig,1,0,0\nDig,1,0,0", "Row 3: the action 'Dig' is already in row 2"),
        (HEADER + "".join(f"A{n},1,0,0\n" for n in range(13)), "Row 14: the limit is 12 actions"),
        ("action,success,wound\nDig,1,0", "no column adventure"),
        (HEADER, "no rows under the header"),
        ("", "This file is empty"),
        (f"{HEADER}Dig,n/a,0,0", "Row 2: success must be a chance"),
        (f"{HEADER}Forêt,1,0,0\0", "line 2 has a zero byte"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
        (b"PK\x03\x04\x00", "Save it as CSV"),
        pytest.param(b"x" * 2_000_000, "the limit is 1 MB", id="large"),
    ],
)
def test_what_is_ambiguous_names_the_row_and_the_cause(content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


def test_a_downloaded_table_holds_no_formula_and_reads_back_whole():
    rules = RetryCost(
        actions=["=1+1", "'@x", 'a,"b";c', "探索"], success=Fraction(1, 7), pawns=[1, 2, 3, 4]
    )
    written = write_table(rules, RetryCost.row_tables["actions"])
    assert "\n'=1+1," in written.decode()
    assert read(written) == rules


def test_a_playtest_log_is_as_tolerant():
    log = GAMES["dice-race"].log(DiceRace())
    text = "Friday night\nGame;WINNER\n1;Player 1\n\n2; p2\n3;1\n4;Draw\n".encode("utf-16")
    [counts] = read_playtests(io.BytesIO(text), log).counts(log)
    assert {outcome.figure: n for outcome, n in counts.items()} == {
        "win_1": 2,
        "win_2": 1,
        "no_winner": 1,
    }
    with pytest.raises(ValueError, match="Row 3: winner must be one of Player 1, Player 2, Nobody"):
        read_playtests(io.StringIO("winner\n1\nPlayer 3\n"), log).counts(log)
