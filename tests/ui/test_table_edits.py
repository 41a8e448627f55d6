"""Edits as the browser reports them."""

import base64

from solvers.pool.rules import DicePool
from tabletop_odds import RetryCost
from tabletop_odds.files.design import Design
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.table_draft import mend_nothing
from tabletop_odds.ui.table_edits import TableEdits


def report(edits, *unheard):
    numbered = [{**edit, "number": number} for number, edit in enumerate(unheard, 1)]
    return {"session": edits.session, "unheard": numbered}


def upload(text):
    return {"kind": "upload", "name": "my.csv", "content": base64.b64encode(text.encode()).decode()}


def test_an_edit_counts_once_and_only_in_the_session_that_it_was_made_in():
    editor, edits = Editor(Design(RetryCost())), TableEdits()
    first, second = {"kind": "delete", "key": "0"}, {"kind": "delete", "key": "1"}
    edits.apply(report(TableEdits(), first), editor, mend_nothing)
    assert editor.rules == RetryCost()
    edits.apply(report(edits, first), editor, mend_nothing)
    editor.undo()
    edits.apply(report(edits, first, second), editor, mend_nothing)
    assert editor.rules.actions == ("Explore", "Research", "Build")


def test_the_picked_row_is_followed_as_it_moves():
    editor, edits = Editor(Design(RetryCost()), picks={"row": "Build"}), TableEdits()
    move = {"kind": "place", "key": "3", "place": 0, "texts": {}}
    rename = {"kind": "type", "key": "3", "column": "actions", "text": "Dig", "burst": "1"}
    edits.apply(report(edits, move, rename), editor, mend_nothing)
    assert (editor.rules.actions[0], editor.picks["row"]) == ("Dig", "Dig")


def test_an_upload_fills_missing_columns_as_the_rules_do_and_says_so_until_the_next_change():
    start = RetryCost(pawns=[1, 2, 3, 4])
    editor, edits = Editor(Design(start)), TableEdits()
    file = "action,success,wound,adventure,art\nBuild,1,0,0,\nDig,1,0,0,\n"
    edits.apply(report(edits, upload(file)), editor, mend_nothing)
    assert editor.rules == start.replace(actions=["Build", "Dig"], success=1, wound=0, adventure=0)
    ignored, lacking = edits.remarks_on(editor).notes
    assert ("'art'" in ignored, "no “Pawns a roll” or" in lacking) == (True, True)
    editor.undo()
    assert (editor.rules, edits.remarks_on(editor).notes) == (start, ())


def test_an_upload_that_leaves_the_score_meaningless_waits_or_is_mended():
    start, file = DicePool(faces="hit, -", score="hit"), upload('die,faces\nRed,"gem, -"\n')
    editor, edits = Editor(Design(start)), TableEdits()
    edits.apply(report(edits, file), editor, mend_nothing)
    assert (editor.rules, editor.draft.table.clash.rules[0]) == (start, "score")
    assert editor.draft.table.along_with("score", "ore") is None
    assert editor.draft.table.along_with("score", "gem").rules.dice == ("Red",)
    editor.change("score", "gem")
    assert (editor.rules.dice, editor.draft.table.clash) == (("Red",), None)

    editor, edits = Editor(Design(start)), TableEdits()
    edits.apply(report(edits, file), editor, lambda rules, columns: {"score": "gem"})
    assert (editor.rules.score, editor.draft.table.mended) == ("gem", ("score",))
