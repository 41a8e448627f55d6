from tabletop_odds import BoardRace, DiceRace, RetryCost
from tabletop_odds.files.design import Design
from tabletop_odds.solved import picked_row, row_pick
from tabletop_odds.ui.editor import Editor


def test_a_refused_entry_is_kept_until_the_other_rules_allow_it():
    editor = Editor(Design(DiceRace(catch_up=1)))
    editor.change("players", 3)
    editor.change("target", 30)
    assert editor.rules == DiceRace(catch_up=1, target=30)
    assert editor.refused["players"].entered == 3
    assert editor.refused["players"].reason.startswith("“Catch-up bonus” must be 0 unless")
    editor.change("catch_up", 0)
    assert (editor.rules, editor.refused) == (DiceRace(players=3, target=30), {})


def test_an_entry_for_a_player_who_has_gone_is_refused_only_once_they_are_back():
    editor = Editor(Design(DiceRace(players=3)))
    editor.change("dice_3", "dx")
    editor.change("players", 2)
    assert editor.refused == {}
    editor.change("players", 3)
    assert editor.refused["dice_3"].entered == "dx"


FOUR = DiceRace(players=4, dice=["d4", "d6", "d8", "d10"], head_start=[0, 1, 2, 15])


def test_entries_come_back_step_by_step_and_through_other_changes_and_undo():
    editor = Editor(Design(FOUR))
    for name, value in [("players", 3), ("players", 2), ("dice_2", "d20"), ("players", 3)]:
        editor.change(name, value)
    editor.change("dice_3", "d12")
    editor.change("players", 2)
    editor.adopt(DiceRace())
    editor.undo()
    editor.change("players", 5)
    assert editor.rules.dice == ("d4", "d20", "d12", "d10", "d10")
    assert editor.rules.head_start[:4] == FOUR.head_start


def test_an_entry_that_no_longer_fits_comes_back_refused_and_holds_up_no_other():
    editor = Editor(Design(FOUR))
    for name, value in [("players", 2), ("target", 10), ("players", 4)]:
        editor.change(name, value)
    assert (editor.rules.dice, [*editor.refused]) == (FOUR.dice, ["head_start_4"])
    editor.change("target", 20)
    assert editor.rules == FOUR


def test_no_entry_comes_back_over_one_value_for_all_or_into_other_rules():
    editor = Editor(Design(FOUR))
    for name, value in [("players", 2), ("dice", "d20"), ("players", 4)]:
        editor.change(name, value)
    assert (editor.rules.dice, editor.rules.head_start) == ("d20", FOUR.head_start)
    editor.change("players", 2)
    editor.adopt(DiceRace())
    editor.change("players", 4)
    assert editor.rules == DiceRace(players=4)


def test_undo_takes_back_a_refusal_then_each_change():
    editor = Editor(Design(DiceRace(), notes="Mine"))
    editor.change("target", 30)
    editor.open(Design(DiceRace(players=4)))
    editor.change("target", "many")
    seen = []
    for _ in range(4):
        editor.undo()
        seen.append((editor.rules.players, editor.rules.target, editor.design.notes))
    assert seen == [(4, 20, ""), (2, 30, "Mine"), (2, 20, "Mine"), (2, 20, "Mine")]


def test_the_picked_row_is_followed_by_name_through_moves_renames_and_undo():
    editor = Editor(Design(RetryCost()), picks={row_pick("actions"): "Gather"})
    editor.change("actions", ["Gather", "Explore"])
    assert picked_row(editor.rules, editor.picks, "actions") == 0
    editor.change("actions_1", "Forage")
    assert editor.picks[row_pick("actions")] == "Forage"
    editor.undo()
    editor.undo()
    assert picked_row(editor.rules, editor.picks, "actions") == 1


def test_a_picked_state_outlasts_a_change_of_one_rule_but_not_other_rules():
    picks = {"round": 3, "export": "tables"}
    editor = Editor(Design(DiceRace()), picks)
    editor.states.add("round")
    editor.change("target", 30)
    assert editor.picks == picks
    editor.adopt(DiceRace())
    assert editor.picks == {"export": "tables"}


def test_a_preset_begins_another_design_and_undo_returns_to_the_first():
    mine = Design(DiceRace(), "Duel", "Fast", baseline=DiceRace(target=5))
    editor = Editor(mine)
    first = editor.draft.opening
    editor.change("target", 30)
    editor.adopt(DiceRace(target=31))
    assert editor.draft.opening == first
    editor.start_over(DiceRace(players=4))
    assert editor.design == Design(DiceRace(players=4), baseline=mine.baseline)
    assert editor.draft.opening != first
    editor.undo()
    assert (editor.design.title, editor.rules.target, editor.draft.opening) == ("Duel", 31, first)


def test_typing_a_title_and_notes_is_one_step():
    editor = Editor(Design(DiceRace()))
    editor.change("target", 30)
    for title, notes in [("D", ""), ("Duel", ""), ("Duel", "Fast")]:
        editor.describe(title, notes)
    assert editor.design == Design(DiceRace(target=30), "Duel", "Fast")
    editor.undo()
    assert editor.design == Design(DiceRace(target=30))


def test_half_a_change_is_cancelled_by_reset_and_is_the_first_thing_undone():
    editor = Editor(Design(BoardRace()))
    editor.begin("square", 5)
    assert editor.can_undo
    editor.adopt(BoardRace())
    assert (editor.picks, editor.can_undo) == ({}, False)
    editor.change("squares", 40)
    editor.begin("square", 5)
    editor.undo()
    assert (editor.picks, editor.rules.squares) == ({}, 40)
