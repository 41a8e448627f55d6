import gzip
import json
from dataclasses import replace

import pytest

from solvers.analysis.variants import variants_of
from solvers.games import GAMES
from tabletop_odds.files.design import Design
from tabletop_odds.files.links import query_of
from tabletop_odds.ui.live.frames import frame
from tabletop_odds.variants.cards import GRID, LINES
from tabletop_odds.variants.comparison import WITHOUT_NOW
from tabletop_odds.variants.making import preset_design
from tests.ui.test_pages import opened, parts_of, text_of


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_games_tab_has_the_grid_the_lines_the_figures_and_both_lists(game):
    rules, name = game.rules(), game.focus[1]
    named = {"<i>": {name: rules.value_of(name)}, "Now": {name: rules.usual(name)[1]}}
    variants, against = (variants_of(game.rules, each) for each in (named, {"*All*": {}}))
    app = opened(game, query_of(Design(rules, "", "", rules, variants, against), "compare"))
    assert "Every figure against “*All*”" in text_of(app)
    cards = {each["name"]: each["card"] for each in parts_of(app, "chart")}
    assert "figure" in cards[GRID] and "figure" in cards[LINES]
    assert "&lt;i&gt;" in cards["variants-figures"]["html"]
    assert [len(each["rows"]) for each in parts_of(app, "row_table")][-2:] == [3, 1]


@pytest.mark.parametrize("without_now", [False, True])
def test_a_frame_moves_the_variants_and_keeps_what_is_on_show(without_now):
    design = replace(preset_design(GAMES["dice-pool"], "Weapons against monsters"), against=())
    asked = {"game": "dice-pool", "query": query_of(design), "cards": [LINES], "theme": "light"}
    moves = [{"kind": "rule", "name": "count_1", "value": 9}]
    answer = frame(asked | {"moves": moves, "picks": {WITHOUT_NOW: without_now}})
    title = json.loads(gzip.decompress(answer.body))["cards"][LINES]["title"]
    assert ("for “Sword” to" if without_now else "for “Now” to") in title


def test_the_page_says_when_a_variant_loses_a_change_with_its_card():
    def with_deck(text):
        next(each for each in app.toggle if "Paste" in each.label).set_value(True).run()
        app.text_area[0].set_value(text)
        next(each for each in app.button if each.label == "Use this deck").click().run()
        return parts_of(app, "summary")[0]["problems"]

    game = GAMES["cards"]
    variants = variants_of(game.rules, {"<Fewer>": {"copies_1": 3}})
    app = opened(game, query_of(Design(game.rules(), variants=variants)))
    first = game.rules().each("cards")[0]
    assert with_deck(f"30 Filler\n10 {first}") == ""
    assert "what “&lt;Fewer&gt;” changed in it" in with_deck("30 Filler\n10 Other")
