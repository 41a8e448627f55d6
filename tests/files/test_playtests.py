"""Playtest logs as people keep them."""

import io

import pytest

from solvers.games import GAMES
from tabletop_odds import DiceRace, RetryCost
from tabletop_odds.files import playtests
from tabletop_odds.files.playtests import LEFT_OUT, read_playtests

RACE = GAMES["dice-race"].log(DiceRace())


def read(text, log=RACE):
    return read_playtests(io.StringIO(text), log)


def counted(uploaded, log=RACE):
    return [[*counts.values()] for counts in uploaded.counts(log)]


def meanings(text):
    return {value.text: value.meaning for value in read(text).values(RACE)}


@pytest.mark.parametrize(
    "text",
    [
        "id,player_winner\n1,P1\n2,P2\n3,p1\n",
        "Winner log\nid;matchWinner\n1;1\n2;2,0\n3;1\n",
        "Date:,Friday\n\nWinner (seat),Notes\n1,a clear winner\n2,\n1,\n",
        "Victor\nPlayer 1\nPlayer 2\nPlayer 1\n",
        "Game,Winner?\n1,1\n2,2\nGame,Winner?\n3,1\n",
        "Player 1,Player 2,Winner\nAda,Bo,Ada\nBo,Ada,ada\nBo,Ada,Bo\n",
    ],
)
def test_the_winners_are_found(text):
    assert counted(read(text)) == [[2, 1, 0]]


def test_minus_one_is_no_seat_and_zero_is_nobody_only_beside_the_last_seat():
    assert meanings("winner\n-1\n−1\n1\n-\n") == {"-1": None, "1": "Player 1", "-": "Nobody"}
    assert meanings("winner\n0\n1\n") == {"0": None, "1": None}
    assert meanings("winner\n0\n2\n") == {"0": "Nobody", "2": "Player 2"}


def test_the_user_picks_the_column_and_matches_names_to_seats():
    uploaded = read("Our games\nDay,Victor\nMon,CPU\nTue,Red\nWed,red\nThu,\n")
    with pytest.raises(ValueError, match="No one column is headed “winner”"):
        uploaded.counts(RACE)
    uploaded.column = 1
    with pytest.raises(ValueError, match=r"Row 3: .* got 'CPU'"):
        uploaded.counts(RACE)
    uploaded.matched = {"CPU": "Player 2", "Red": "Player 1", "": LEFT_OUT}
    assert counted(uploaded) == [[2, 1, 0]]
    assert uploaded.notes(RACE) == ["The headings are in row 2.", "This column was ignored: 'Day'."]


def test_a_match_to_a_seat_that_has_gone_is_asked_for_again():
    uploaded = read("winner\nRed\n")
    uploaded.matched = {"Red": "Player 3"}
    three = GAMES["dice-race"].log(DiceRace(players=3))
    assert counted(uploaded, three) == [[0, 0, 1, 0]]
    assert uploaded.meaning(uploaded.values(RACE)[0], RACE) is None


def test_a_value_that_is_also_the_heading_is_counted():
    log = GAMES["retry-cost"].log(RetryCost(actions=["Dig"]))
    assert counted(read("finished\nfinished\nfailed\nfinished\n", log), log) == [[2, 1]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('winner,notes\nP1,"close\nP2,\nP2,', "Row 2 opens a quote"),
        ("P1\nP2\nP2\n", "Row 1 looks like a game"),
        ("Mon,Red\nTue,Blue\nWed,Red\n", "Row 1 looks like a game"),
        pytest.param("winner\n" + "1\n" * 490_000, "the limit is 100,000 playtests", id="long"),
        ("winner\n" + "".join(f"Team {n}\n" for n in range(31)), "more than 30 different values"),
        pytest.param("winner,notes\n1" + ",a" * 500, "Row 2 has more than 500 cells", id="wide"),
        ("", "empty"),
    ],
)
def test_what_cannot_be_counted_says_why(text, message):
    with pytest.raises(ValueError, match=message):
        read(text).counts(RACE)


def test_a_redraw_does_not_go_through_the_rows_again(monkeypatch):
    uploaded = read("winner\n1\n2\n1\n")
    uploaded.values(RACE)
    monkeypatch.delattr(playtests, "_tally")
    assert counted(uploaded, GAMES["dice-race"].log(DiceRace(target=9))) == [[2, 1, 0]]
