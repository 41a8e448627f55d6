"""What is plain in a table is read. What is not is asked, and each answer reads as it says."""

import io
import warnings
from fractions import Fraction
from pathlib import Path

import pytest
import xlsxwriter

from solvers.core.errors import readings_of
from tabletop_odds import DicePool, RetryCost, Risk, Skirmish, read_table
from tabletop_odds.files.row_tables import find_tables, read_columns
from tabletop_odds.files.saved import read_design

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
FOLDER = Path(__file__).parent


def as_file(content):
    return io.StringIO(content) if isinstance(content, str) else io.BytesIO(content)


def read(game, content):
    return read_table(game, as_file(content))


def asked(game, content):
    """The message, and the columns that each of its buttons gives."""
    [(table, file)] = find_tables(game, as_file(content)).items()
    with pytest.raises(ValueError) as refused:
        read_columns(table, file)
    readings = readings_of(refused.value)
    return str(refused.value), {label: read_columns(table, meant)[0] for label, meant in readings}


def chances(*texts):
    return [*map(Fraction, texts)]


def workbook(*rows, merged=()):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        for cells in merged:
            sheet.merge_range(cells, "")
        for number, row in enumerate(rows, 1):
            sheet.write_row(number, 1, row)  # from B2
    return file.getvalue()


@pytest.mark.parametrize(
    ("title", "cell", "chance"),
    [
        ("attack", "5+", "2/6"),
        ("attack (d10)", "5+", "6/10"),
        ("Attack D10", "5+", "6/10"),
        ("Attack [2d6]", "8+", "15/36"),
        ("attack (d10s)", "5+", "6/10"),
        ("attack (d6+1)", "5+", "3/6"),
        ("attack (2d6kh1)", "6+", "11/36"),
        ("attack (d10)", "5+ on d8", "4/8"),
        ("attack (d10)", "2 or less", "2/10"),
        ("attack (d10)", "0.25", "1/4"),
        ("attack (d10 or less)", "1", "1/10"),
        ("Attack Rating (or less)", "2", "2/6"),
        ("attack (d8+)", "3", "6/8"),
        ("attack", "1", "1"),
        ("attack", "-", "0"),
    ],
)
def test_a_roll_is_on_the_dice_of_its_heading(title, cell, chance):
    assert read(Skirmish, f"unit,{title},defence\nOgre,{cell},50%").attack == (Fraction(chance),)


@pytest.mark.parametrize(
    "content",
    [
        "unit,attack,defence\nOgre,4+,7+ on d10",
        "unit,attack,defence\nOgre,4+,3/10",
        "unit,attack,defence (d10)\nOgre,4+,5+",
    ],
)
def test_a_roll_with_no_dice_among_d10s_is_asked_about(content):
    message, answers = asked(Skirmish, content)
    assert "Row 2: under 'attack', '4+' does not name its dice" in message
    assert "“4+ on d10”" in message
    assert {label: each["attack"] for label, each in answers.items()} == {
        "On d6": chances("3/6"),
        "On d10": chances("7/10"),
    }


def test_one_roll_too_high_for_a_d6_puts_all_in_doubt():
    _, answers = asked(Skirmish, "unit,attack,defence\nOgre,4+,8+")
    assert [*answers] == ["On d10", "On d12", "On 2d6", "On d20"]
    assert answers["On d12"]["attack"] + answers["On d12"]["defence"] == chances("9/12", "5/12")


def test_ratings_are_asked_which_way_they_hit_and_a_1_among_them_is_one_too():
    message, answers = asked(Skirmish, "unit,Attack Rating,defence\nA,1,1\nB,2,1\nC,3,0")
    assert "1, 2 and 3 do not say which rolls succeed. Write “3 or less on d6” or" in message
    assert {label: each["attack"] + each["defence"] for label, each in answers.items()} == {
        "That number or less on d6": chances("1/6", "2/6", "3/6", "1/6", "1/6", 0),
        "That number or more on d6": chances(1, "5/6", "4/6", 1, 1, 0),
    }
    _, answers = asked(Skirmish, "unit,attack (d10),defence (d8)\nA,1,1")
    assert answers["That number or less"]["defence"] == chances("1/8")
    _, answers = asked(Skirmish, "unit,attack,defence\nA,75,1")
    assert [each["defence"] for each in answers.values()] == [chances("1/100")]


PERCENT = ["action", "success (%)", "wound (%)", "adventure (%)"]


def test_a_workbooks_columns_may_be_formatted_as_percent_or_typed_each_on_its_own():
    content = workbook(PERCENT, ["Dig", 0.75, 1 / 3, 50], ["Fly", 1, 0, 25])
    with pytest.warns(UserWarning, match=r"Under 'success \(%\)', 0.75 was read as 75%"):
        rules = read(RetryCost, content)
    assert [*rules.success, *rules.wound, *rules.adventure] == chances(
        "3/4", 1, "1/3", 0, "1/2", "1/4"
    )


@pytest.mark.parametrize(("small", "other"), [(0.75, 50), (1, 0)])
def test_a_cell_that_may_or_may_not_be_formatted_as_percent_is_asked_about(small, other):
    content = workbook(PERCENT, ["Dig", small, 0.5, 50], ["Fly", other, 0.5, 25])
    message, answers = asked(RetryCost, content)
    assert f"Row 3: {small} under 'success (%)' could be {100 * small:g}% or {small}%" in message
    assert [(each["success"][0], each["wound"][0]) for each in answers.values()] == [
        (Fraction(small), Fraction(1, 2)),
        (Fraction(small) / 100, Fraction(1, 2)),
    ]


def test_csv_shows_what_it_holds_so_half_a_percent_stays_that():
    with pytest.warns(UserWarning, match="0.5 was read as 0.5%"):
        assert read(RetryCost, f"{','.join(PERCENT)}\nDig,83,0.5,1").wound == (Fraction(1, 200),)


MERGED = workbook(
    ["Army list"],
    ["Unit", "Chances", "", "Cost"],
    ["", "Attack", "Defence", ""],
    ["Ogre", 0.5, "", 9],
    ["Troll", 0.25, 0.75, ""],
    merged=["B2:E2", "B3:B4", "C3:D3", "E3:E4", "C5:D5", "E5:E6"],
)


@pytest.mark.parametrize("name", ["", "merged.xls", "merged.ods"])
def test_a_merged_cell_counts_in_all_its_rows_and_columns(name):
    """LibreOffice made the files from MERGED."""
    rules = read(Skirmish, (FOLDER / "libreoffice" / name).read_bytes() if name else MERGED)
    assert (rules.units, rules.cost) == (("Ogre", "Troll"), (9, 9))
    assert (rules.attack, rules.defence) == ((0.5, 0.25), (0.5, 0.75))


def test_saved_as_csv_a_merged_cell_is_empty_and_that_is_said():
    with pytest.warns(UserWarning, match="Cells that are empty were read as 0 under 'cost'"):
        read(Skirmish, "unit,attack,defence,cost\nInfantry,1/6,1/6,9\nTank,1/6,1/6,")


def test_a_column_headed_cards_is_a_deck_unless_its_role_says_otherwise():
    content = 'name,cards,Qty,role\nA,"4x 1, 48x 0",5,\nB,"1, 2",1,fixed'
    assert read(DicePool, content).role == ("deck", "fixed")
    rules = read(DicePool, 'deck,Cards,Qty\nA,"4x 1, 48x 0",5')
    assert (rules.role, rules.count) == (("deck",), (5,))


def test_a_new_name_gets_a_new_rows_values_and_a_table_of_no_numbers_gets_one_of_each():
    rules = read(Skirmish, "unit,attack,defence\nOgre,1/6,1/6\nTank,1/6,1/6")
    assert (rules.cost, rules.attackers, rules.defenders) == ((0, 6), (0, 2), (1, 1))
    with pytest.warns(UserWarning, match="“(Attack|Defend)ers” would all be 0, so each unit has 1"):
        assert read(Skirmish, "unit,attack,defence\nOgre,1/6,1/6").attackers == (1,)


def test_a_cost_may_have_its_unit_and_a_row_that_can_be_read_may_be_called_total():
    rules = read(Skirmish, "unit,attack,defence,cost\nA,1/6,1/6,$2.5\nTotal,1/6,1/6,12 pts")
    assert (rules.units, rules.cost) == (("A", "Total"), (2.5, 12))


def test_each_doubtful_cell_can_be_answered():
    message, answers = asked(Skirmish, "unit;attack;defence;cost\nTank;1;1;1,000")
    assert "Row 2: cost" in message
    assert sorted(each["cost"] for each in answers.values()) == [[1], [1000]]
    assert read(Skirmish, "unit;attack;defence;cost\nTank;1;1;2,500").cost == (2.5,)


def test_ticks_and_dashes():
    head = "unit,attack,defence,first strike,volley\n"
    rules = read(Skirmish, head + "A,1/6,–,X,-\nB,1/6,1/6,-,2\nC,1/6,1/6,,None")
    assert (rules.first_strike, rules.volley) == ((True, False, False), (0, 2, 0))
    message, answers = asked(Skirmish, head + "A,1/6,1/6,✓,0\nB,1/6,1/6,x,0")
    assert "Row 3: 'x' under 'first strike' could be a tick or, beside '✓', a cross" in message
    assert answers["x is no"]["first_strike"] == [True, False]
    with pytest.raises(ValueError, match="pawns must be a whole number from 1 to 10; got '-'"):
        read(RetryCost, "action,success,wound,adventure,pawns\nDig,1,0,0,-")


def test_words_that_add_nothing_to_a_heading():
    head = "Unit Name,Attack Rating,Defense Value,No. of attackers,Unit cost,Attack dice,Unit no.\n"
    rules = read(Skirmish, head + "Ogre,1/6,2/6,4,9,3,7")
    assert (rules.attackers, rules.cost, rules.shots) == ((4,), (9,), (1,))


def test_a_quantity_is_asked_whose_it_is_unless_a_side_has_its_own():
    message, answers = asked(Skirmish, "unit,attack,defence,Qty\nOgre,1/6,1/6,4")
    assert "has 'Qty', which could be attackers or defenders" in message
    assert {
        label: (each.get("attackers"), each.get("defenders")) for label, each in answers.items()
    } == {
        "Attackers": ([4], None),
        "Defenders": (None, [4]),
        "Attackers and Defenders": ([4], [4]),
    }
    with pytest.warns(UserWarning, match="ignored: 'Qty'"):
        read(Skirmish, "unit,attack,defence,Qty,attackers\nInfantry,1/6,1/6,4,2")


def test_two_columns_for_one_are_both_named():
    message, answers = asked(Skirmish, "Name,Type,attack,defence\nOgre,Giant,1/6,1/6")
    assert "two columns for unit: 'Name' in column 1 and 'Type' in column 2" in message
    assert [each["units"] for each in answers.values()] == [["Ogre"], ["Giant"]]


@pytest.mark.parametrize(
    "content",
    [
        'die,Face 1,Face 2,Face 3,Qty\nRed,2x hit,"hit, surge",-,2',
        "Die,Qty,1,2,3\nRed,2,2 hit,hit + surge,-",
        "die,side,side,side,count\nRed,2 hit,hit + surge,-,2",
        "die,faces,,,,count\nRed,2 hit,hit + surge,-,,2",
        "die,count,faces\nRed,2,2 hit,hit + surge,-",
        workbook(
            ["Die", "Faces", "", "", "Qty"],
            ["Red", "2 hit", "hit + surge", "-", 2],
            merged=["C2:E2"],
        ),
    ],
    ids=range(6),
)
def test_one_face_a_cell(content):
    rules = read_table(DicePool, as_file(content), score="hit")
    assert rules == DicePool(dice="Red", faces="2 hit, hit + surge, -", count=2, score="hit")


def test_an_empty_cell_among_faces_is_asked_about():
    message, answers = asked(DicePool, "die,face 1,face 2,face 3\nRed,1,2,3\nBlue,5,7,")
    assert "Row 3: an empty cell could be a blank face, or no face" in message
    assert [each["faces"][1] for each in answers.values()] == [
        DicePool(faces=faces).faces for faces in ("5, 7, -", "5, 7")
    ]


def test_a_remark_beside_whole_faces_is_no_face_and_a_number_of_sides_is_a_die():
    with pytest.warns(UserWarning, match=r"ignored: column 3 \(no heading\)"):
        assert read(DicePool, "die,faces,\nRed,d8,new").faces == ("d8",)
    assert read(DicePool, "die,sides\nRed,8\nBlue,d4").faces == ("d8", "d4")


def test_a_chain_of_territories_has_rows_with_numbers_and_no_names():
    rules = read(Risk, "Territory,Defenders,Defence die\nPeru,3,d8\nBrazil,3,d6\nTotal,6,")
    assert rules == Risk(defenders=[3, 3], defend_die=["d8", "d6"])
    assert read(Risk, "defenders\n4") == Risk(defenders=4)


@pytest.mark.parametrize("path", sorted(FOLDER.glob("format_1/*.csv")), ids=lambda path: path.stem)
def test_a_table_that_the_first_release_wrote_opens_whole_and_with_no_word(path):
    saved = read_design(path.with_suffix(".json")).rules
    [table] = saved.row_tables.values()
    others = {
        name: each for name, each in saved.as_dict().items() if name not in table.column_names
    }
    with warnings.catch_warnings(action="error"):
        assert read_table(type(saved), path, **others) == saved
