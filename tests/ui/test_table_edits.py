"""Edits as the browser reports them."""

import base64
from fractions import Fraction

from tabletop_odds import DicePool, RetryCost, Risk, Skirmish
from tabletop_odds.files.design import Design
from tabletop_odds.solved import picked_row, row_pick
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.table_draft import mend_nothing
from tabletop_odds.ui.table_edits import TableEdits
from tests.two_tables import Purse

TENTHS = Skirmish(attack="3/10", defence="1/2")


class Browser:
    """One table on a page."""

    def __init__(self, editor, table, mend=mend_nothing):
        self.editor, self.edits, self.mend = editor, TableEdits(table), mend
        self.sent = 0

    def send(self, *edits):
        for edit in edits:
            self.sent += 1
            self.edits.apply({**edit, "number": self.sent}, self.editor, self.mend)
        return self.editor.rules

    @property
    def draft(self):
        return self.editor.draft.table(self.edits.table)

    @property
    def remarks(self):
        return self.edits.remarks_on(self.editor)


def browser(rules, mend=mend_nothing, **picks):
    return Browser(Editor(Design(rules), picks), next(iter(rules.row_tables)), mend)


def upload(text):
    return {"kind": "upload", "name": "my.csv", "content": base64.b64encode(text.encode()).decode()}


def typing(key, column, text, burst=""):
    return {"kind": "type", "key": key, "column": column, "text": text, "burst": burst}


def place(key, at, **texts):
    return {"kind": "place", "key": key, "place": at, "texts": texts}


def delete(key):
    return {"kind": "delete", "key": key}


def answer(key, column, label):
    return {"kind": "answer", "key": key, "column": column, "label": label}


def test_the_picked_row_is_followed_as_it_moves():
    page = browser(RetryCost(), **{row_pick("actions"): "Build"})
    page.send(place("3", 0), typing("3", "actions", "Dig"))
    assert (page.editor.rules.actions[0], page.editor.picks[row_pick("actions")]) == ("Dig", "Dig")


def test_an_uploaded_row_keeps_what_the_file_lacks_only_by_its_name():
    start = RetryCost(pawns=[2, 2, 3, 4])
    page = browser(start)
    rules = page.send(upload("action,success,wound,adventure,art\nBuild,1,0,0,\nDig,1,0,0,\n"))
    assert (rules.actions, rules.pawns) == (("Build", "Dig"), (4, 1))
    ignored, lacking = page.remarks.notes
    assert ("'art'" in ignored, "no “Pawns a roll”," in lacking) == (True, True)
    page.editor.undo()
    assert (page.editor.rules, page.remarks.notes) == (start, ())


def test_an_upload_that_leaves_the_score_meaningless_waits_or_is_mended():
    start, file = DicePool(faces="hit, -", score="hit"), upload('die,faces\nDice,"gem, -"\n')
    page = browser(start)
    assert (page.send(file), page.draft.clash.rules[0]) == (start, "score")
    assert page.draft.along_with("score", "ore") is None
    page.editor.change("need", 2)
    page.editor.change("score", "gem")
    assert (page.editor.rules.faces, page.draft.clash) == (("gem, -",), None)

    page = browser(start, lambda rules, changes: {"score": "gem"})
    assert (page.send(file).score, page.draft.mended) == ("gem", ("score",))


def test_an_ambiguous_upload_is_asked_about_one_doubt_at_a_time():
    page = browser(Skirmish())
    assert page.send(upload("Name,Type,attack,defence\nOgre,Giant,1,2")) == Skirmish()
    assert page.remarks.refused.reason.startswith("my.csv: Row 1, the header, has two columns")
    second_column = {"kind": "read", "refused": 1, "reading": 1}
    assert page.send(second_column, second_column) == Skirmish()  # a double click
    assert "1 and 2 do not say which rolls succeed" in page.remarks.refused.reason
    rules = page.send({"kind": "read", "refused": 2, "reading": 0})
    assert (rules.units, rules.attack) == (("Giant",), (Fraction(1, 6),))
    page.editor.undo()
    assert page.editor.rules == Skirmish()


def test_an_ambiguous_paste_lands_where_it_was_made_once_it_is_answered():
    page = browser(Skirmish())
    page.send({"kind": "paste", "key": "2", "column": "units", "text": "Unit\tQty\nOgre\t7"})
    rules = page.send({"kind": "read", "refused": 1, "reading": 1})
    assert (rules.units[2], rules.defenders) == ("Ogre", (6, 0, 7))


def test_a_roll_typed_among_tenths_waits_for_its_dice():
    page = browser(TENTHS)
    assert page.send(typing("0", "attack", "4+"), typing("1", "defence", "5+")) == TENTHS
    assert [*page.draft.rows[0].problems["attack"].readings] == ["On d6", "On d10"]
    rules = page.send(answer("0", "attack", "On d10"))
    assert (rules.attack[0], rules.defence[1]) == (Fraction(7, 10), Fraction(6, 10))
    page.editor.change("attack_3", "4+")
    assert "Write “4+ on d10”" in page.editor.refused["attack_3"].reason
    assert browser(Skirmish()).send(typing("0", "attack", "4+")).attack[0] == Fraction(1, 2)


def test_only_on_a_page_that_counts_in_tenths_is_a_roll_on_another_die_unasked():
    page = browser(TENTHS, faces=10)
    page.send(typing("0", "attack", "4+"))
    page.editor.change("attack_2", "5+")
    page.editor.picks["faces"] = 20
    assert page.send(typing("2", "attack", "4+")) == TENTHS.replace(attack=[0.7, 0.6, 0.3])
    assert [*page.draft.rows[2].problems["attack"].readings] == ["On d6", "On d20", "On d10"]


def test_ratings_that_are_pasted_are_settled_together_with_their_1():
    page = browser(Skirmish(attack="1/2"))
    rules = page.send({"kind": "paste", "key": "0", "column": "attack", "text": "1\n2\n3"})
    assert rules == Skirmish(attack="1/2")
    assert page.send(answer("0", "attack", "That number or less on d6")) == Skirmish()


def test_two_tables_keep_their_own_drafts_and_picked_rows_and_share_undo():
    editor = Editor(Design(Purse()), {row_pick("counters"): "food"})
    counters, dice = Browser(editor, "counters"), Browser(editor, "dice")
    counters.send(typing("0", "start", "lots"))
    dice.send(place("a", 0, dice="Red"), place("b", 1, dice="Blue", faces="d8"))
    editor.picks[row_pick("dice")] = "Blue"
    counters.send(place("c", 0, counters="wood"))
    assert editor.rules == Purse(
        counters=["wood", "gold", "food"],
        start=[0, 3, 30],
        dice=["Red", "Blue"],
        faces=["d6", "d8"],
    )
    assert [picked_row(editor.rules, editor.picks, name) for name in Purse.row_tables] == [2, 1]
    assert [*counters.draft.rows[1].problems] == ["start"]
    assert (dice.send(delete("a"), delete("b")).dice, dice.draft.clash) == ((), None)
    editor.undo()
    assert editor.rules.dice == ("Blue",)


def test_renaming_a_row_renames_it_in_a_text_but_another_row_in_its_place_does_not():
    page = browser(Purse())
    for text in ("", "f", "food", "foods"):
        page.send(typing("0", "counters", text, "one visit"))
    assert (page.editor.rules.scored, page.editor.rules.start) == ("foods", (3, 30))
    page.editor.undo()
    assert page.editor.rules == Purse()
    assert page.send(place("0", 1)).scored == "gold"
    assert page.send(upload("counter\nwood\nfood")).scored == "gold"
    assert page.draft.clash.rules[0] == "scored"


def test_an_upload_of_the_other_table_says_so():
    page = browser(Purse())
    page.send(upload("die,faces\nRed,d4"))
    assert "has a table of dice, and none of counters" in page.remarks.refused.reason


def test_rows_with_numbers_and_no_names_may_be_alike_and_move():
    page = browser(Risk(defenders=[3, 3, 5]))
    page.editor.change_count("defenders", 2)
    rules = page.send(place("new", 2), typing("new", "defend_die", "d8"), place("new", 0))
    assert rules == Risk(defenders=[10, 3, 3], defend_die=["d8", "d6", "d6"])
    page.send(typing("0", "defenders", "x"))
    page.editor.change("defenders_3", 4)
    assert [row.text(Risk.defenders) for row in page.draft.rows] == ["10", "x", "4"]
    assert page.send(delete("0"), delete("1")) == Risk(defend_die="d8")
