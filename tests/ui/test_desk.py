from tabletop_odds import DiceRace
from tabletop_odds.files.design import Design
from tabletop_odds.ui.desk import Desk


def test_a_refused_entry_is_kept_until_the_other_rules_allow_it():
    desk = Desk(Design(DiceRace(catch_up=1)))
    desk.change("players", 3)
    desk.change("target", 30)
    assert desk.rules == DiceRace(catch_up=1, target=30)
    assert desk.refused["players"].entered == 3
    assert desk.refused["players"].reason.startswith("“Catch-up bonus” must be 0 unless")
    desk.change("catch_up", 0)
    assert (desk.rules, desk.refused) == (DiceRace(players=3, target=30), {})


def test_an_entry_for_a_player_who_has_gone_is_dropped():
    desk = Desk(Design(DiceRace(players=3)))
    desk.change("dice_3", "dx")
    desk.change("players", 2)
    assert desk.refused == {}


def test_undo_takes_back_a_refusal_then_each_change():
    desk = Desk(Design(DiceRace(), notes="Mine"))
    desk.change("target", 30)
    desk.open(Design(DiceRace(players=4)))
    desk.change("target", "many")
    seen = []
    for _ in range(4):
        desk.undo()
        seen.append((desk.rules.players, desk.rules.target, desk.design.notes))
    assert seen == [(4, 20, ""), (2, 30, "Mine"), (2, 20, "Mine"), (2, 20, "Mine")]
