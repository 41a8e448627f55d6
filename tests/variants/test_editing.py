"""Keeping, typing and pasting variants, without a browser."""

import base64
from functools import partial
from itertools import count

import pytest

from solvers.analysis.variants import changes_between, variants_of
from solvers.core.errors import labelled
from solvers.dice.several import several_rolls
from solvers.games import GAMES, solve
from tabletop_odds import DicePool, DiceRace
from tabletop_odds.files.design import Design
from tabletop_odds.files.variant_cells import NAME, write_file
from tabletop_odds.games.pool import dice_box, placing
from tabletop_odds.ui.compare.edits import ListEdits
from tabletop_odds.ui.compare.keeping import COMPARE, just_changed, keep
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.table_draft import mend_nothing
from tabletop_odds.ui.table_edits import TableEdits
from tabletop_odds.variants.making import preset_design, with_dice

POOL = GAMES["dice-pool"]
ARMED = preset_design(POOL, "Weapons against monsters")


class Table:
    def __init__(self, design, side="variants"):
        self.editor, self.edits, self.numbers = Editor(design), ListEdits(side), count(1)

    @property
    def typed(self):
        return self.editor.draft.typed_list(self.edits.side)

    def edit(self, kind, **words):
        self.edits.apply({"kind": kind, "number": next(self.numbers), **words}, self.editor)
        return changes_of(self.typed.variants)

    def type(self, key, column, text, burst=""):
        return self.edit("type", key=key, column=column, text=text, burst=burst)

    def paste(self, text, key="", column=NAME):
        return self.edit("paste", key=key, column=column, text=text)

    def problems(self):
        return [each.reason for row in self.typed.rows for each in row.problems.values()]


def changes_of(variants):
    return {each.name: each.changes for each in variants}


def test_a_kept_change_leaves_the_design_and_the_other_variants_as_they_were():
    editor = Editor(Design(DicePool()))
    editor.change("faces", "d8")
    editor.change("need", 12)
    editor.change("need", 13)
    assert just_changed(editor) == {"need": 13}
    editor.change("count", 4)
    editor.tab = COMPARE
    editor.change("rerolls", 1)
    editor.change("count", 5)
    keep(editor, "variants", " Axe ", left_out=["rerolls"])
    assert (just_changed(editor), editor.rules) == ({}, DicePool(faces="d8", need=13, rerolls=1))
    editor.change("faces", "d4")
    keep(editor, "variants", "")
    assert changes_of(editor.design.variants) == {"Axe": {"count": 5}, "Faces: d4": {"faces": "d4"}}
    editor.undo()
    assert just_changed(editor) == {"faces": "d4"}


def test_a_change_that_the_other_list_has_is_not_kept_and_not_lost():
    editor = Editor(ARMED)
    editor.change("goal", 9)
    with pytest.raises(ValueError, match="changed by both lists"):
        keep(editor, "variants", "Spear")
    keep(editor, "against", "Troll")
    assert (editor.design.against[-1].changes, editor.rules) == ({"goal": 9}, ARMED.rules)


def test_an_invalid_cell_keeps_its_text_and_its_variant_the_last_valid_value():
    table = Table(ARMED)
    assert table.type("0", "count_1", "many")["Sword"] == {"count_1": 4}
    assert table.typed.text(table.typed.rows[0], "count_1") == "many"
    assert table.type("0", "count_1", "")["Sword"] == {}
    assert [*table.type("1", NAME, "Sword")][:2] == ["Sword", "Axe"]
    assert table.problems() == ["Another variant is called 'Sword'."]
    assert [*table.type("0", NAME, "Axe")][:2] == ["Axe", "Sword"]
    assert table.type("0", "count_2", "1")["Axe"] == {}
    assert table.problems() == [
        "“How many” is changed by both lists. Change it in only one of them."
    ]


@pytest.mark.parametrize("side", ["variants", "against"])
def test_adopting_one_leaves_the_others_of_its_list_what_they_were(side):
    def laid_over(design):
        return [design.rules.replace(**each.changes) for each in getattr(design, side)]

    table = Table(ARMED, side)
    for place in (1, 2, 0):
        table.edit("press", key=str(place))
        assert table.editor.rules == laid_over(ARMED)[place]
        assert laid_over(table.editor.design) == laid_over(ARMED)


def test_typing_in_one_cell_is_one_step_of_undo():
    table = Table(ARMED)
    for text in ("1", "12"):
        table.type("0", "count_1", text, burst="a")
    table.editor.undo()
    assert table.editor.design == ARMED


def test_pasted_rows_go_by_their_headings_or_else_from_the_cursor_on():
    table = Table(Design(DiceRace()))
    pasted = "Mode\ttarget\tHead start: Player 2\tNotes\r\nShort\t10\t\tx\r\nKind\t\t3\t\r\n"
    assert table.paste(pasted) == {"Short": {"target": 10}, "Kind": {"head_start_2": 3}}
    assert "Notes" in table.edits.remarks_on(table.typed)[1][0]
    changes = table.paste("15\t4\n30\t\n", table.typed.keys[1], "target")
    assert [*changes.values()][1:] == [{"head_start_2": 4, "target": 15}, {"target": 30}]
    assert len(table.paste("\n".join(f"V{number}\t5" for number in range(20)))) == 12
    assert "The limit is 12 rows" in table.edits.remarks_on(table.typed)[1][0]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_downloaded_table_is_uploaded_as_it_was(game):
    rules = game.rules()
    named = {name: changes_between(rules, each) for name, each in [*game.presets.items()][:12]}
    content = base64.b64encode(write_file(rules, variants_of(game.rules, named)))
    table = Table(Design(rules))
    uploaded = table.edit("upload", name="variants.csv", content=content)
    assert table.problems() == []
    assert {name: rules.replace(**each) for name, each in uploaded.items()} == {
        name: game.presets[name] for name in named
    }


def test_a_file_that_is_no_table_of_variants_leaves_them_alone():
    table = Table(ARMED)
    table.edit("upload", name="notes.txt", content=base64.b64encode(b"milk\neggs\n"))
    assert table.editor.design == ARMED
    assert "notes.txt: It needs a row of headings" in table.edits.remarks_on(table.typed)[0]


def test_a_change_of_a_row_follows_it_when_it_moves_and_goes_with_it():
    def edit(**words):
        TableEdits("actions").apply({"number": 1, **words}, editor, mend_nothing)
        return editor.design.variants[0].changes

    game = GAMES["retry-cost"].rules
    variants = variants_of(game, {"Easy": {"success_1": 1, "success_3": 1, "turns": 2}})
    editor = Editor(Design(game(), variants=variants))
    assert [*edit(kind="place", key="0", place=1, texts={})] == ["success_2", "success_3", "turns"]
    assert editor.trimmed == []
    assert [*edit(kind="delete", key="0")] == ["success_2", "turns"]
    assert editor.trimmed == ["Easy"]
    assert [*edit(kind="type", key="2", column="actions", text="Dig")] == ["success_2", "turns"]
    assert editor.trimmed == []
    file = base64.b64encode(b"action,success,wound,adventure\nDig,1/2,0,0\nSwim,1/2,0,0\n")
    assert [*edit(kind="upload", name="actions.csv", content=file)] == ["success_1", "turns"]


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        ("2d6, 3d6,d12,", ["2d6", "3d6", "d12"]),
        ("d20 or 3d6 against d12", ["d20", "3d6", "d12"]),
        ("2d6, 3d6, or d12", ["2d6", "3d6", "d12"]),
        ("5d10 count 7 or more vs d12", ["5d10 count 7 or more", "d12"]),
        ("d20 against 15 or 3d6 against 15", ["d20 against 15", "3d6 against 15"]),
        ("2d6 or a d12", ["2d6", "a d12"]),
        ("2d6 VS. d12", ["2d6", "d12"]),
        ("4d6, drop lowest vs {d6,d8}kh1", ["4d6, drop lowest", "{d6,d8}kh1"]),
        ("d20+5 vs 15, d20+3 vs 15", ["d20+5 vs 15", "d20+3 vs 15"]),
        *((one, []) for one in ("d20+5 vs 15", "hit, hit, miss", "1, 2, d4", "d6, d6", "2d6, 3d")),
    ],
)
def test_several_rolls_are_told_from_one(text, rolls):
    assert several_rolls(text) == rolls


def typed(design, text):
    return with_dice(design, text, partial(dice_box.with_typed, design.rules))


def means_of(design):
    return {
        each.name: solve(design.rules.replace(**each.changes)).figures["mean"]
        for each in design.variants
    }


def test_typed_rolls_keep_their_odds_and_replace_only_those_typed_before():
    mine = variants_of(DicePool, {"Mine": {"count": 1, "faces": "d2", "score": "total"}})
    first = typed(Design(DicePool(), variants=mine), "2d6+1, 2d20kh1, d4+d6")
    assert means_of(first) == pytest.approx(
        {"Mine": 1.5, "2d6+1": 8, "2d20kh1": 13.825, "d4+d6": 6}
    )
    assert dice_box.design_text(first, "") == "2d6+1, 2d20kh1, d4+d6"
    second = typed(first, "d12 vs d4+d6")
    assert means_of(second) == pytest.approx({"Mine": 1.5, "d12": 6.5, "d4+d6": 6})
    assert [each.colour for each in second.variants] == [1, 2, 4]
    assert typed(second, "d8").variants == mine


def test_typed_rolls_can_take_the_place_of_one_kind_among_several():
    rules = DicePool(dice=["Mine", "Yours"], count=1, score="Mine.total - Yours.total")
    placed = placing.placed_designs(Design(rules), "2d6, d12")
    assert means_of(placed["Replace “Mine”"]) == pytest.approx({"2d6": 3.5, "d12": 3})


def test_too_many_typed_rolls_are_refused():
    with pytest.raises(ValueError) as refusal:
        typed(Design(DicePool()), ", ".join(f"{number}d6" for number in range(1, 14)))
    assert labelled(refusal.value) == "A list holds at most 12 variants."
