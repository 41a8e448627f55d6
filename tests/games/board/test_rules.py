import pytest

from solvers.board.rules import BoardRace
from solvers.board.squares import latest_jumps, without_jump, without_miss


@pytest.mark.parametrize(
    "typed",
    [
        "14>4,3>11",
        " 3 -> 11 ; 14 → 4; ",
        "3 to 11 and 14 TO 4",
        "3>11 14>4",
        "3 => 11, 14 ➡️ 4, 3>11",
        "3–11, 14:4",
        "３＞１１，１４＞４",
        "3\t11\r\n14\t4\r\n\r\n",
        "3\t11 14\t4",
        "From\tTo\n3\t11\n14\t4",
        "from,to\n3,11\n,\n14,4\n",
        "3;11\n14;4",
        "Ladders: 3>11\nSnakes:\n14>4",
        {14: 4, 3: 11},
        [(3, 11), "14>4"],
    ],
)
def test_jumps_read_as_people_type_or_paste_them(typed):
    assert BoardRace(jumps=typed).jumps == "3>11, 14>4"


@pytest.mark.parametrize("typed", ["17,10", "10 17", "10;17;10", "Squares\n10\n17\n", [17, 10]])
def test_misses_read_as_people_type_or_paste_them(typed):
    assert BoardRace(miss=typed).miss == "10, 17"


@pytest.mark.parametrize("typed", ["", " \n", "None", []])
def test_both_may_be_empty(typed):
    rules = BoardRace(jumps=typed, miss=typed)
    assert (rules.jumps, rules.miss) == ("", "")


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"jumps": "3>11, 14>"}, "jumps must be .*'14>' is not two squares"),
        ({"jumps": "3>11>15"}, "'3>11>15' is not two squares"),
        ({"jumps": "10, 17"}, "'10' is not two squares"),
        ({"jumps": "3>-5"}, "'3>-5' is not two squares"),
        ({"jumps": "3.5>11"}, "'3.5>11' is not two squares"),
        ({"jumps": "3\t11\t1\n14\t4\t2"}, "is not two squares"),
        ({"jumps": "to\tfrom\n11\t3"}, r"'to\\tfrom' is not two squares"),
        ({"jumps": "three to eleven\n14>4"}, "'three to eleven' is not two squares"),
        ({"jumps": "5>5"}, "5>5 leads to the square that it starts on"),
        ({"jumps": "3>11, 3>12"}, "3>11 and 3>12 start on the same square"),
        ({"jumps": "3>" + "9" * 5000}, "past the limit of square 9,999"),
        ({"jumps": dict.fromkeys(range(1, 600), 0)}, "the limit is 500 jumps"),
        ({"jumps": "1 " * 50_000}, "the limit is 20,000 characters"),
        ({"jumps": None}, "jumps must be a list of jumps"),
        ({"miss": "10, x"}, "miss must be .*'x' is not the number of a square"),
        ({"miss": "-3"}, "'-3' is not the number of a square"),
        ({"miss": range(10**12)}, "the limit is 500 squares"),
        ({"dice": ["d6", "dF"]}, "dice must have no negative face; player 2 has dF"),
        ({"head_start": [0, 30]}, "head_start must be below the squares of 30; player 2 has 30"),
        ({"again_on": "six"}, "again_on must be a total"),
    ],
)
def test_an_error_names_the_entry(rules, message):
    with pytest.raises(ValueError, match=message):
        BoardRace(**rules)


def test_one_jump_or_miss_can_be_added_or_removed():
    assert latest_jumps(["", "3>11"]) == "3>11"
    assert latest_jumps(["14>4, 3>11", "9 to 0"]) == "3>11, 9>0, 14>4"
    assert latest_jumps(["3>11, 14>4", "3>7"]) == "3>7, 14>4"
    assert [without_jump("3>11, 14>4", square) for square in (3, 4)] == ["14>4", "3>11, 14>4"]
    assert [without_miss(text, 10) for text in ("10, 17", "10")] == ["17", ""]
    with pytest.raises(ValueError, match="4>4 leads to"):
        latest_jumps(["4>4"])


def test_a_long_list_is_told_by_how_it_differs_from_another():
    jumps, usual = BoardRace().declared["jumps"], BoardRace().jumps
    moved = latest_jumps([usual, "3>12"])
    assert jumps.contrast(moved, usual) == "with 3>12 but without 3>11"
    assert jumps.contrast(without_jump(usual, 6), usual) == "without 6>17"
    assert [jumps.contrast(text, usual) for text in ("", "1>2")] == ["none", "1>2"]
    assert jumps.contrast(usual, "") == usual
