"""The table as typed, with Undo, Reset and the sidebar, but without a browser."""

from dataclasses import replace
from fractions import Fraction

from solvers.core.kinds import Count, Names, Per, Text
from solvers.core.rules import Rules
from tabletop_odds import RetryCost
from tabletop_odds.files.design import Design
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.table_draft import mend_nothing

BAG = Per("bag", "bags", most=4)


class Bags(Rules):
    bags = Names(("Red", "Blue"), label="Bag", per=BAG)
    token = Text("gem", label="Token", per=BAG)
    size = Count(3, 0, 9, label="Size", per=BAG)
    wanted = Text("gem", label="Wanted")
    draws = Count(5, 1, 30, label="Draws")

    def check(self):
        if self.wanted not in self.each("token"):
            raise self.error("{wanted} must be a {token}.")
        if self.draws > sum(self.each("size")):
            raise self.error("{draws} must be at most the sum of {size}.")


def table_of(editor):
    return editor.draft.table(next(iter(editor.rules.row_tables)))


def enter(editor, row, column, text, burst="", mend=mend_nothing):
    def edit(draft):
        return replace(draft, mend=mend).with_texts({(draft.rows[row].key, column): text}).settled()

    editor.change_table(editor.rules.declared[column].per.counted_by, edit, burst)


def texts(editor, column):
    return [row.text(editor.rules.declared[column]) for row in table_of(editor).rows]


def problems(editor):
    return [(n, column) for n, row in enumerate(table_of(editor).rows) for column in row.problems]


def test_edits_beside_an_invalid_cell_take_effect_and_survive_the_sidebar():
    editor = Editor(Design(RetryCost()))
    enter(editor, 0, "success", "often")
    enter(editor, 1, "pawns", "3")
    editor.change("wound_cost", 2)
    editor.change("success_2", "1/6")
    assert texts(editor, "success") == ["often", "1/6", "4/6", "4/6"]
    assert problems(editor) == [(0, "success")]
    assert editor.rules == RetryCost(wound_cost=2).replace(pawns_2=3, success_2="1/6")
    editor.change("success_1", 1)
    assert (texts(editor, "success")[0], problems(editor)) == ("1", [])


def test_undo_goes_back_in_order_through_invalid_cells_and_reset():
    editor = Editor(Design(RetryCost()))
    enter(editor, 0, "success", "often")
    enter(editor, 0, "pawns", "3")
    editor.adopt(RetryCost())
    seen = []
    for _ in range(4):
        seen.append((texts(editor, "success")[0], editor.rules.each("pawns")[0]))
        editor.undo()
    assert seen == [("5/6", 1), ("often", 3), ("often", 1), ("5/6", 1)]


def test_a_burst_is_one_step_and_what_was_half_typed_leaves_no_trace():
    editor = Editor(Design(RetryCost()))
    for text in ("1", "1/", "1/x"):
        enter(editor, 0, "success", text, "first")
    assert (editor.rules, len(editor.history)) == (RetryCost(), 1)
    for text in ("1/", "1/6"):
        enter(editor, 0, "success", text, "second")
    assert (editor.rules.success[0], len(editor.history)) == (Fraction(1, 6), 2)
    for text in ("1/", "1/6"):
        enter(editor, 0, "success", text, "third")
    assert len(editor.history) == 2


def test_a_name_that_is_taken_is_marked_in_the_row_that_took_it():
    editor = Editor(Design(RetryCost()))
    enter(editor, 0, "actions", "Build")
    assert (problems(editor), editor.rules) == ([(0, "actions")], RetryCost())
    enter(editor, 3, "actions", "Dig")
    assert editor.rules.actions == ("Build", "Gather", "Research", "Dig")
    assert (problems(editor), editor.rules.success) == ([], RetryCost().success)


def test_a_new_row_counts_once_it_has_a_name():
    editor = Editor(Design(RetryCost()))
    editor.change_table("actions", lambda draft: draft.arranged(["new", "3"]).settled())
    assert (editor.rules.actions, problems(editor)) == (("Build",), [(0, "actions")])
    enter(editor, 0, "wound", "1")
    enter(editor, 0, "actions", "Dig")
    assert editor.rules == RetryCost(actions=["Dig", "Build"], success="4/6", wound=[1, "2/6"])


def test_a_table_that_clashes_waits_for_the_other_rule_and_the_other_way_round():
    editor = Editor(Design(Bags()))
    enter(editor, 0, "size", "0")
    assert table_of(editor).clash.reason == "“Draws” must be at most the sum of “Size”."
    assert editor.rules == Bags()
    editor.change("draws", 2)
    assert (editor.rules, table_of(editor).clash) == (Bags(size=[0, 3], draws=2), None)
    editor.change("draws", 8)
    for text in ("8", "9"):
        enter(editor, 0, "size", text, "typing")
    assert (editor.rules, editor.refused) == (Bags(size=[9, 3], draws=8), {})


def test_the_caller_mends_other_rules_in_the_same_step():
    def mend(rules, columns):
        return {} if rules.wanted in columns["token"] else {"wanted": columns["token"][0]}

    start = Bags(token=["coin", "gem"])
    editor = Editor(Design(start))
    enter(editor, 1, "token", "ge", "typing", mend)
    assert editor.rules.wanted == "coin"
    enter(editor, 1, "token", "gem ", "typing", mend)
    assert editor.rules == start
    enter(editor, 1, "token", "ore", "typing", mend)
    editor.undo()
    assert (editor.rules, len(editor.history)) == (start, 0)
