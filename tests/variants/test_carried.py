import io
from fractions import Fraction

import openpyxl
import pytest

from solvers.analysis.variants import changes_between, variants_of
from solvers.games import GAMES
from tabletop_odds import DicePool
from tabletop_odds.export import documents, tables
from tabletop_odds.files.design import Design
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.variants import lines, words

SITE = "https://example.org"
ARMED = Design(
    DicePool(count=1, goal=10),
    variants=variants_of(DicePool, {"=Dagger": {"count": 1}, "<b>Axe": {"count": 2}}),
    against=variants_of(DicePool, {"Ogre": {"goal": 10}, "Rat": {"goal": 2}}),
)


def test_a_workbook_has_each_pairs_figures_and_what_each_name_changes():
    book = openpyxl.load_workbook(io.BytesIO(tables.workbook(ARMED, SITE)))
    header, *rows = [*book["Variants"].values][2:]
    column = next(place for place, title in enumerate(header) if title.startswith("Mean throws"))
    throws = {row[:2]: row[column] for row in rows}
    assert throws["=Dagger", "Ogre"] == pytest.approx(Fraction(33495175, 10077696))
    assert (throws["=Dagger", "Rat"], throws["<b>Axe", "Rat"]) == pytest.approx((7 / 6, 1))
    assert book["Variants"]["A4"].data_type == "s"
    assert ("<b>Axe", "How many: 2") in [row[:2] for row in book["Design"].values]


def test_variants_are_a_table_only_of_a_design_that_has_them():
    assert tables.table_csv(ARMED, "variants").decode("utf-8-sig").startswith("variant,against,")
    assert "variants" not in tables.tables_of(Design(ARMED.rules))
    with pytest.raises(ValueError, match="has no variants"):
        tables.table_csv(Design(ARMED.rules), "variants")


def test_a_report_has_the_grid_the_lines_and_the_figures():
    page = documents.report(SolvedDesign(ARMED), SITE).decode()
    assert "“&lt;b&gt;Axe” is the best against every one" in page
    assert "A line for each variant" in page and "Every figure against “Ogre”" in page
    assert "<b>Axe" not in page


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_game_draws_and_lists_its_variants(game):
    rules = game.rules()
    name = game.focus[1]
    near = next(each for each in rules.usual(name)[1:] if each != rules.value_of(name))
    changes = changes_between(rules, rules.replace(**{name: near}))
    solved = SolvedDesign(Design(rules, variants=variants_of(game.rules, {"Other": changes})))
    assert [trace["name"] for trace in lines.chart(solved).traces] == ["Now", "Other"]
    table = words.figures_table(solved)
    assert table.header == ["Figure", "Now", "Other"]
    assert any(now != other for _, now, other in table.rows)
