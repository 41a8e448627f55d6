import html
import io
import re

import pytest
from pypdf import PdfReader

from solvers.core.errors import Refused
from solvers.games import GAMES
from tabletop_odds import Cards, DicePool, DiceRace, Risk, Skirmish
from tabletop_odds.export import documents
from tabletop_odds.export.links import public_host
from tabletop_odds.export.renderer import RENDERER
from tabletop_odds.files.design import Design
from tabletop_odds.files.links import link_to
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.components import components_of, custom_dice
from tabletop_odds.words.rules import baseline_line

SITE = "https://odds.example.org"
POOL = DicePool(
    dice=["Red", "Shield"],
    faces=["2x hit, 2 hit + surge, -", "block, -"],
    count=[3, 1],
    score="hits = hit + min(surge, 1)\nmax(0, hits - block) + (hits >= 4)",
    need=2,
)


@pytest.fixture(scope="module", autouse=True)
def renderer():
    yield
    RENDERER.close()


def sheet(design, site=SITE, charts=()):
    return documents.sheet_html(SolvedDesign(design), "pdf", site, "light", charts)


def found(pattern, page):
    return [*map(html.unescape, re.findall(pattern, page, re.DOTALL))]


def test_a_pool_has_its_faces_drawn_its_formula_listed_and_its_notes():
    page = sheet(Design(POOL, "Raid", "Too <b>strong</b>?\nTry two."))
    assert found('<p class="odds-text odds-soft">(.*?)</p>', page) == [
        "Throw Red (3 dice) and Shield (1 die); the score is by the formula below; "
        "success takes 2 or more."
    ]
    faces = found(r"<figure class=[^>]*>\s*<b>(.*?)</b>", page)
    assert faces == ["hit", "hit", "2 hit + surge", "", "block", ""]
    assert found("<li>(.*?) </li>", page) == POOL.score.splitlines()
    assert found('<p class="odds-text">(.*?)</p>', page) == ["Too <b>strong</b>?\nTry two."]


def test_a_die_with_faces_of_its_own_is_drawn_in_any_game():
    rules = DiceRace(players=3, dice=["d{0,1,3}", "d6", "d{0,1,3}"])
    assert [*custom_dice(rules).values()] == ["Dice: Player 1 and Player 3"]
    page = documents.aid(SolvedDesign(Design(rules)), "html", SITE).decode()
    assert found(r"<figure class=[^>]*>\s*<b>(.*?)</b>", page) == ["0", "1", "3"]


def test_units_are_a_table_without_empty_columns():
    rules = Skirmish(
        units=["Pike", "Ogre"],
        attackers=[3, 1],
        defenders=[2, 0],
        attack=["2/10", "7+ on 2d6"],
        defence="3/10",
        cost=[1, 4],
        first_strike=[True, False],
    )
    [table] = components_of(rules).tables
    assert [*zip(table.header, *table.rows, strict=True)] == [
        ("Unit", "Pike", "Ogre"),
        ("Attackers", "3", "1"),
        ("Defenders", "2", "0"),
        ("Attack", "2/10", "7+ on 2d6"),
        ("Defence", "3/10", "3/10"),
        ("Shots", "1", "1"),
        ("Health", "1", "1"),
        ("Cost", "1", "4"),
        ("First strike", "yes", ""),
    ]


def test_players_get_a_table_only_if_they_differ_and_a_long_table_loses_no_row():
    alike = components_of(DiceRace(dice="d8"))
    assert (alike.tables, alike.settings["Dice"]) == ([], "d8")
    [table] = components_of(DiceRace(dice=["d8", "2d4"])).tables
    assert table.rows == [("Player 1", "d8"), ("Player 2", "2d4")]
    names = [f"Card {number}" for number in range(61)]
    parts = components_of(Cards(cards=names, score="different")).tables
    assert (len(parts), [row[0] for part in parts for row in part.rows]) == (3, names)


@pytest.mark.parametrize(
    ("before", "after", "said"),
    [
        (POOL.replace(count_2=2), POOL, "how many (Shield) was 2"),
        (Skirmish().replace(attack_3="2/10"), Skirmish(), "attack (Tank) was 2/10"),
        (Skirmish(), Skirmish(units=["Infantry", "Artillery"]), "with Tank"),
        (Skirmish(units=["Infantry", "Artillery"]), Skirmish(), "without Tank"),
        (Skirmish(units=["Tank", "Infantry", "Artillery"]), Skirmish(), "the rows were in another"),
        (DiceRace(dice=["d6", "d8"]), DiceRace(), "dice (Player 2) was d8"),
        (Risk(defenders=[3, 5]), Risk(defenders=[3, 4]), "defenders (Territory 2) was 5"),
        (Risk(), Risk(), "the same rules"),
    ],
)
def test_a_difference_from_the_baseline_names_its_row(before, after, said):
    assert baseline_line(before, after).startswith(f"Baseline: {said}")


def test_differences_that_a_line_cannot_hold_are_a_table():
    before = Skirmish(attack=["1/7", "2/7", "3/7"], cost=[7, 8, 9], health=[2, 3, 4])
    page = sheet(Design(Skirmish(), baseline=before), charts=["outcomes"])
    assert "; and 4 other differences" in page
    assert len(found('<th scope="row"[^>]*>((?:Attack|Cost|Health): .*?)</th>', page)) == 9


@pytest.mark.parametrize(
    "site",
    ["", "http://localhost:8501", "http://127.0.0.1:9", "http://[::1]", "http://0.0.0.0:80"],
)
def test_a_link_that_only_this_machine_can_open_is_left_out(site):
    page = documents.aid(SolvedDesign(Design(DiceRace())), "html", site).decode()
    assert found("<footer>(.*?)</footer>", page)[0].strip() == "Exact odds by Tabletop Odds."


def test_any_other_link_is_a_short_label_that_can_be_clicked():
    assert public_host("http://192.168.1.5:8501") == "192.168.1.5"
    design = Design(POOL)
    [page] = PdfReader(io.BytesIO(documents.sheet(SolvedDesign(design), "pdf", SITE))).pages
    assert [each.get_object()["/A"]["/URI"] for each in page["/Annots"]] == [link_to(design, SITE)]
    assert "".join(page.extract_text().split()).endswith("Openthisdesignatodds.example.org")


def test_the_designer_picks_the_charts_and_their_order():
    design, draw = Design(Risk()), documents.presentation_of(GAMES["risk"]).charts
    names = ["survivors", "strategy", "defences"]
    alts = found('<figure[^>]* role="img" aria-label="(.*?)">', sheet(design, charts=names))
    assert alts == [draw[name](SolvedDesign(design)).alt for name in names]
    with pytest.raises(Refused, match=r"“Throws” cannot be drawn\. Set a goal"):
        sheet(Design(POOL), charts=["scores", "throws"])
