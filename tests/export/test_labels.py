"""Labels in files, with long names and many rows."""

import html
import io

import pytest
from pypdf import PdfReader

from tabletop_odds import BoardRace, RetryCost, Skirmish
from tabletop_odds.charts import marks
from tabletop_odds.charts.chart import Chart, as_text, rewrapped
from tabletop_odds.charts.style import STYLES
from tabletop_odds.export import documents
from tabletop_odds.export.renderer import RENDERER
from tabletop_odds.files.design import Design
from tabletop_odds.presentation import presentation_of
from tabletop_odds.solved import SolvedDesign

LONG_WORD = "Schwerpanzerkampfwagenabteilungskommandant"
NAMES = [LONG_WORD, *(f"Imperial Household Guard & Grenadiers {n}" for n in range(11))]
ARMY = Skirmish(units=NAMES, attackers=1, defenders=1, attack="1/2", cost=[*range(1, 13)])


@pytest.fixture(scope="module", autouse=True)
def renderer():
    yield
    RENDERER.close()


def pdf_text(content):
    pages = PdfReader(io.BytesIO(content)).pages
    return "".join("".join(page.extract_text() for page in pages).split())


def on_a_sheet(design, name):
    chart = presentation_of(design.game).charts[name](SolvedDesign(design))
    return documents.sheet_specs([chart], STYLES["light"])[0][1]


def names_on(axis):
    return [html.unescape(label).replace("<br>", " ") for label in axis["ticktext"]]


def test_a_word_is_broken_only_where_no_phone_could_hold_it():
    assert as_text("Northern Skirmishers", 10) == "Northern<br>Skirmishers"
    assert as_text(LONG_WORD, 10) == "Schwerpanzerkampfw‐<br>agenabteilungskomm‐<br>andant"
    assert rewrapped(as_text(f"2 {LONG_WORD}", 10), 12) == f"2<br>{LONG_WORD}"
    assert as_text("探索探索探索", 6) == "探索探<br>索探索"


@pytest.mark.parametrize("chart", ["cost-table", "break-even", "finish", "cost-sources"])
def test_every_row_has_its_whole_name(chart):
    layout = on_a_sheet(Design(RetryCost(actions=NAMES)), chart)["layout"]
    assert names_on(layout["yaxis"]) == NAMES


def test_columns_too_narrow_for_their_names_have_the_letters_of_their_rows():
    layout = on_a_sheet(Design(ARMY), "matchups")["layout"]
    assert names_on(layout["xaxis"]) == [*"ABCDEFGHIJKL"]
    assert names_on(layout["yaxis"])[:2] == [f"A: 24 × {NAMES[0]}", f"B: 12 × {NAMES[1]}"]


def test_long_names_take_a_whole_line_of_the_sheet_and_short_ones_share_it():
    def chart(names):
        return Chart("", "", [], marks.axis(""), marks.rows_axis(names))

    charts = [chart(["Rat"]), chart(NAMES), chart(["Ogre"])]
    placed = documents.sheet_specs(charts, STYLES["light"])
    assert [charts.index(each) for each, _ in placed] == [0, 2, 1]
    half, other_half, whole = (spec["layout"]["width"] for _, spec in placed)
    assert half == other_half < whole / 2


def test_a_bars_label_stands_beside_its_own_bar_and_past_the_baselines_marker():
    rules = RetryCost(actions=["Dig"], success="4/6", turns=4)
    design = Design(rules, baseline=rules.replace(success="67%"))
    now, before = (SolvedDesign(Design(each)).result.figures for each in (rules, design.baseline))
    best, _, rolling = on_a_sheet(design, "finish")["data"][-3:]
    assert best["x"] == [before["finish_best_1"]] > [now["finish_best_1"]]
    assert best["y"][0] == pytest.approx(-0.8 / 3) == -rolling["y"][0]


def test_a_boards_numbers_lie_over_its_ladders_with_a_rim_of_paper():
    numbers = on_a_sheet(Design(BoardRace()), "board")["data"][-1]
    assert numbers["text"][:3] == ["Start", "1", "2"]
    assert STYLES["light"].paper in numbers["textfont"]["shadow"]


def test_the_rim_is_in_a_printed_board_too():
    text = pdf_text(documents.aid(SolvedDesign(Design(BoardRace())), "pdf", ""))
    assert text.count("Start") == 2  # stroked, then filled


def test_no_column_of_a_wide_table_is_cut_off():
    design = Design(ARMY.replace(units=[*NAMES[1:], "W" * 40]))
    assert "ABCDEFGHIJKL" in pdf_text(documents.aid(SolvedDesign(design), "pdf", ""))
