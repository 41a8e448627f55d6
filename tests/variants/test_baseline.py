"""The baseline is one of the variants."""

import io
from dataclasses import replace

import openpyxl
import pytest

from solvers.analysis.variants import variants_of
from tabletop_odds import DicePool, DiceRace
from tabletop_odds.export import tables
from tabletop_odds.files.design import Design, Pin
from tabletop_odds.files.links import query_of, read_query
from tabletop_odds.files.saved import read_design, write_design
from tabletop_odds.files.variant_cells import NAME, SHOWN
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.variants import grid, lines, words
from tests.variants.test_editing import Table

OLD = DicePool(count=1, goal=30)
DESIGN = Design(
    DicePool(count=2, goal=10), baseline=OLD, variants=variants_of(DicePool, {"Axe": {"count": 3}})
)


def test_it_meets_the_second_list_in_the_lines_the_grid_and_the_workbook():
    design = replace(DESIGN, against=variants_of(DicePool, {"Rat": {"goal": 2}}))
    solved = SolvedDesign(design)
    assert lines.chart(solved).title.endswith("to 1.17 throws for “Baseline”")
    assert "Baseline against Rat" in str(grid.chart(solved).traces)
    book = openpyxl.load_workbook(io.BytesIO(tables.workbook(design, "https://example.org")))
    header, *rows = [*book["Variants"].values][2:]
    column = next(place for place, title in enumerate(header) if title.startswith("Mean throws"))
    throws = {row[0]: row[column] for row in rows}
    assert throws == pytest.approx({"Baseline": 7 / 6, "Now": 1, "Axe": 1})


def test_its_row_is_renamed_moved_hidden_edited_adopted_and_deleted():
    table = Table(DESIGN)
    editor = table.editor
    assert table.type("0", NAME, "Old") == {"Old": {"count": 1, "goal": 30}, "Axe": {"count": 3}}
    table.edit("place", key="0", place=1, texts={})
    assert words.figures_table(SolvedDesign(editor.design)).header[1:] == ["Now", "Axe", "Old"]
    table.type("0", SHOWN, "no")
    assert words.figures_table(SolvedDesign(editor.design)).header[1:] == ["Now", "Axe"]
    assert editor.design == replace(DESIGN, pin=Pin("Old", True, 1))
    assert read_query(DESIGN.game, query_of(editor.design)).design == editor.design
    assert read_design(io.StringIO(write_design(editor.design))) == editor.design
    table.type("0", "goal", "20")
    table.edit("press", key="1")
    assert (editor.rules.each("count"), editor.design.baseline) == ((3,), OLD.replace(goal=20))
    table.edit("press", key="0")
    assert editor.rules == editor.design.baseline == OLD.replace(goal=20)
    table.edit("delete", key="0")
    assert (editor.design.baseline, editor.design.pin) == (None, Pin())


def test_no_slider_moves_it_or_loses_what_is_typed_beside_it():
    table = Table(DESIGN)
    table.type("1", "count", "many")
    table.editor.change("need", 5)
    assert len(table.problems()) == 1
    assert table.type("1", "count", "4")["Baseline"] == {"count": 1, "need": 11, "goal": 30}
    assert table.editor.design.baseline == OLD


def test_taking_columns_away_leaves_it_as_it_was():
    table = Table(DESIGN)
    table.editor.change_draft(lambda draft: draft.with_list(table.typed.with_columns([])))
    design = table.editor.design
    assert (design.baseline, design.variants[0].changes) == (OLD, {})


def test_a_cell_that_would_make_it_invalid_is_refused():
    table = Table(Design(DiceRace(), baseline=DiceRace(target=5)))
    table.type("0", "head_start_1", "9")
    assert "must be below" in table.problems()[0]
    assert table.editor.design.baseline == DiceRace(target=5)


def test_twelve_variants_fit_beside_it():
    table = Table(replace(DESIGN, variants=()))
    table.paste("".join(f"V{count}\t{count}\n" for count in range(1, 14)))
    variants = table.editor.design.variants
    assert [each.colour for each in variants] == [*range(1, 13)]
