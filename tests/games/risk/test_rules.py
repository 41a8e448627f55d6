import io

import pytest

from solvers.core.errors import RuleError
from solvers.risk import GAME, PRESETS
from tabletop_odds import Risk, read_table, solve
from tabletop_odds.files.design import Design
from tabletop_odds.files.links import query_of, read_query
from tabletop_odds.files.row_tables import write_table

CHAIN = Risk(defenders=[4, 3, 5], defend_leader=[None, "d8", None], fort=[0, 1, -1])


def test_the_commander_is_one_die():
    classic = PRESETS["Eight-sided commanders"].replace(defence="classic")
    assert solve(classic).figures["conquest"] == pytest.approx(0.805183423)


@pytest.mark.parametrize(
    ("typed", "troops", "leader"),
    [
        ("2d6+d8", "d6", "d8"),
        ("d8 + 2d6", "d6", "d8"),
        ("d6+d6+d10", "d6", "d10"),
        ("d8+d6", "d6", "d8"),
        ("2d8+d4", "d8", "d4"),
    ],
)
def test_a_sum_of_troops_and_one_other_die_is_asked_about(typed, troops, leader):
    with pytest.raises(RuleError, match="Was a leader meant") as refusal:
        Risk(attack_die=typed)
    led, summed = (reading.meant for reading in refusal.value.readings)
    assert Risk(**led) == Risk(attack_die=troops, attack_leader=leader)
    rules = Risk(attack_die=summed)
    assert read_query(GAME, query_of(Design(rules))).design.rules == rules


@pytest.mark.parametrize("typed", ["2d6", "d6+d6", "2d6+1", "2d6+d8+1", "2d6+2d8", "2d6-d8"])
def test_other_sums_are_one_die(typed):
    assert Risk(attack_die=typed).attack_leader is None


def test_a_chain_comes_back_from_its_table():
    written = write_table(CHAIN, Risk.row_tables["defenders"])
    assert read_table(Risk, io.BytesIO(written)) == CHAIN


def test_a_designers_table_may_leave_leaders_and_forts_empty():
    table = "Territory,Defenders,Die,Leader,Fort\n1,4,d6,,\n2,3,d6,d8,+1\n3,5,d6,–,-1\n"
    with pytest.warns(UserWarning, match="Territory|empty"):
        assert read_table(Risk, io.StringIO(table)) == CHAIN


def test_the_goal_is_below_the_last_territorys_defenders():
    assert CHAIN.replace(goal=4).goal == 4
    with pytest.raises(RuleError, match="below the 5 defenders of the last territory; got 5"):
        CHAIN.replace(goal=5)
