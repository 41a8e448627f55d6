"""What the page says and draws of a board."""

import numpy as np
import pytest

from solvers.board import CLASSIC
from tabletop_odds import BoardRace, solve
from tabletop_odds.charts.marks import CLICKED
from tabletop_odds.files.design import Design
from tabletop_odds.games.board import PRESENTATION, findings
from tabletop_odds.games.board.grid import Grid
from tabletop_odds.solved import SolvedDesign

WALL = dict.fromkeys(range(10, 16), 9)
PITS = dict.fromkeys(range(1, 44, 2), 0)


def solved(rules, **picks):
    return SolvedDesign(Design(rules), picks)


@pytest.mark.parametrize(
    ("rules", "verdict"),
    [
        (
            BoardRace(),
            "60% of games are over in 7 rounds, and 91% in 12. "
            "Player 1 wins 53.1% to player 2's 46.9%.",
        ),
        (BoardRace(players=1, dice="d1", jumps=""), "Every game is over in 30 rounds."),
        (BoardRace(jumps=WALL), "Nobody can reach the finish."),
        (BoardRace(jumps="", rounds=4), "Nobody can reach the finish within 4 rounds."),
        (BoardRace(rounds=8), "30% of games end with no winner."),
        (  # Each player climbs out with a first 1, and never otherwise: (5/6)² stay behind.
            BoardRace(jumps={1: 20} | WALL),
            "A player can be trapped on square 2 to 9, and then never finishes. "
            "69% of games never end.",
        ),
    ],
)
def test_verdicts(rules, verdict):
    assert PRESENTATION.verdict(solved(rules)) == verdict


@pytest.mark.parametrize(
    "rules",
    [BoardRace(rounds=5), BoardRace(jumps=WALL), BoardRace(dice="2d6", finish="exact")],
)
def test_each_way_out_gives_nine_games_in_ten_a_winner(rules):
    offers = PRESENTATION.offers(solved(rules))
    assert offers
    for offer in offers:
        assert solve(rules.replace(**{offer.rule: offer.value})).figures["no_winner"] <= 0.1


def test_a_sound_board_has_no_offers_and_an_endless_one_loses_its_worst_slide():
    assert PRESENTATION.offers(solved(CLASSIC)) == []
    [offer] = PRESENTATION.offers(solved(BoardRace(dice="d2", squares=44, jumps=PITS)))
    assert offer.label.startswith("Remove the slide from")


def test_what_is_odd_about_a_board_is_pointed_out():
    rules = BoardRace(jumps="2>9, 8>29, 10>7, 11>0, 12>0, 13>0, 14>0, 15>0")
    assert findings.oddities(solve(rules)) == [
        "The ladder from 2 to 9 makes the game longer: it adds 1.96 turns.",
        "The slide from 10 to 7 makes the game shorter: it saves 0.62 turns.",
        "Nobody can ever land on square 16 to 28.",
    ]
    assert findings.oddities(solve(BoardRace(dice="d{3,4}", jumps=""))) == [
        "Nobody can ever land on square 1, 2 or 5."
    ]
    assert findings.without_effect(BoardRace(squares=25, miss=26)).endswith(
        "21>27, 28>12 and the missed turn on 26."
    )


def test_every_square_of_any_board_lies_next_to_the_last_and_has_its_own_place():
    for squares in range(2, 501):
        centres = Grid(squares).centres
        assert (abs(np.diff(centres, axis=0)).sum(1) == 1).all()
        assert len(np.unique(centres, axis=0)) == squares + 1


def test_the_board_is_shaded_by_landings_and_its_arrows_end_on_their_squares():
    chart, centres = PRESENTATION.charts["board"](solved(CLASSIC)), Grid(100).centres
    tiles, landings = chart.traces[0], solve(CLASSIC).tables["squares"]["landings"]
    shades = [float(each.rstrip(")").split(",")[-1]) for each in tiles["marker"]["color"]]
    assert np.corrcoef(shades, landings[tiles[CLICKED]])[0, 1] > 0.9999
    square_at = {tuple(centre): square for square, centre in enumerate(centres)}
    drawn = set()
    for ends in (each for each in chart.traces if "angleref" in each["marker"]):
        squares = [
            square_at[round(x), round(y)]
            for x, y in zip(ends["x"][1::2], ends["y"][1::2], strict=True)
        ]
        drawn |= {f"{a}>{b}" for a, b in zip(squares[::2], squares[1::2], strict=True)}
    assert drawn == set(CLASSIC.jumps.split(", "))


def test_the_length_and_the_position_in_words():
    assert PRESENTATION.charts["length"](solved(CLASSIC)).title.startswith(
        "The shortest game takes 7 rounds"
    )
    rules = BoardRace(dice="d10", jumps="", head_start=[0, 5])
    assert (
        PRESENTATION.charts["position"](solved(rules, round=1, seat=1)).title
        == "After round 1, player 2 playing alone is probably between squares 7 and 14"
    )


def test_the_baseline_s_jumps_are_drawn_beside_these():
    design = SolvedDesign(Design(BoardRace(jumps="3>11"), baseline=BoardRace(jumps="3>11, 14>4")))
    assert "Baseline only" in [each["name"] for each in PRESENTATION.charts["board"](design).traces]
    with_it, without = (
        solve(BoardRace(jumps=jumps)).figures["expected_turns_1"]
        for jumps in ("3>11, 14>4", "14>4")
    )
    assert PRESENTATION.charts["jumps"](design).traces[-1]["x"] == [
        pytest.approx(with_it - without)
    ]
