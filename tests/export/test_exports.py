import csv
import html
import io
import re
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import numpy as np
import openpyxl
import psutil
import pytest
from PIL import Image
from pypdf import PdfReader

from solvers.games import GAMES
from tabletop_odds import DiceRace, RetryCost, Risk
from tabletop_odds.export import documents, tables
from tabletop_odds.export.names import file_stem
from tabletop_odds.export.renderer import RENDERER
from tabletop_odds.files.design import Design
from tabletop_odds.files.links import link_to
from tabletop_odds.presentation import summary
from tabletop_odds.solved import SolvedDesign

SITE = "http://localhost:8501"
NAMES = ["=1+1", "<b>x</b>", "$5 *or* $6", "../x", "探索", "<r>a&amp;</r>", "%{x}"]
AWKWARD = Design(RetryCost(actions=NAMES), "</script><i>&", "=2+2", RetryCost())


@pytest.fixture(scope="module", autouse=True)
def renderer():
    yield
    RENDERER.close()


def pixels(content):
    return np.asarray(Image.open(io.BytesIO(content)).convert("RGB")).astype(int)


def pdf_text(content):
    [page] = PdfReader(io.BytesIO(content)).pages
    return "".join(page.extract_text().split())


def svg_texts(content):
    return [
        "".join(each.itertext()) for each in ElementTree.fromstring(content).iterfind(".//{*}text")
    ]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_sheet_is_one_page_with_verdict_figures_and_charts(game):
    solved = SolvedDesign(Design(game.rules(), "My game"))
    text, said = pdf_text(documents.sheet(solved, "pdf", SITE)), summary(solved)
    shown = documents.presentation_of(game)
    first_chart = next(iter(shown.charts.values()))(solved)
    for part in (
        "My game",
        (shown.subtitle or shown.sentence)(solved.rules),
        said.verdict,
        said.readings[0].value,
        first_chart.title,
    ):
        assert "".join(part.split()) in text
    image = pixels(documents.sheet(solved, "png", SITE))
    assert image.shape[1] == 2400
    assert 0.02 < (np.ptp(image, axis=2) > 40).mean() < 0.5  # the share that is in colour


@pytest.mark.parametrize(
    ("style", "paper", "coloured"),
    [("light", 255, True), ("dark", 31, True), ("print", 255, False)],
)
def test_a_chart_comes_in_three_styles(style, paper, coloured):
    image = pixels(documents.chart_image(SolvedDesign(Design(Risk())), "conquest", "png", style))
    assert (image.shape[1], image[0, 0].max()) == (2 * documents.CHART_WIDTH, paper)
    assert image.std() > 20
    assert (np.ptp(image, axis=2) > 100).any() == coloured


def test_a_chart_carries_its_title_rules_and_baseline():
    solved = SolvedDesign(Design(Risk(ratio=0.1), "Siege", baseline=Risk()))
    text = "".join("".join(svg_texts(documents.chart_image(solved, "strategy", "svg"))).split())
    for part in ("Siege", "ratio0.1", "Baseline:ratiowas1", "Differsfromthebaseline", "Seconddie"):
        assert part in text
        assert part in pdf_text(documents.chart_image(solved, "strategy", "pdf"))


def test_names_come_out_as_typed_in_images():
    solved = SolvedDesign(AWKWARD)
    assert set(NAMES) <= set(svg_texts(documents.chart_image(solved, "cost-table", "svg")))
    for content in (documents.sheet(solved, "pdf", SITE), documents.aid(solved, "pdf", SITE)):
        assert [
            name
            for name in [*NAMES, AWKWARD.title]
            if name.replace(" ", "") not in pdf_text(content)
        ] == []


def test_names_come_out_as_typed_in_html_and_file_names():
    page = documents.aid(SolvedDesign(AWKWARD), "html", SITE).decode()
    assert [
        *map(html.unescape, re.findall(r'<th scope="row"[^>]*>([^<]*)</th>', page))
    ] == 2 * NAMES
    assert file_stem(Design(Risk(), "../探索 =1"), "sheet") == "risk-探索-1-sheet"


def test_the_workbook_has_real_numbers_formats_and_no_formulas():
    book = openpyxl.load_workbook(io.BytesIO(tables.workbook(AWKWARD, SITE)))
    assert book.sheetnames == ["Design", "Figures", "Costs", "Distribution"]
    assert {cell.data_type for sheet in book for row in sheet for cell in row} == {"s", "n"}
    assert [cell.value for cell in book["Costs"]["A"]][3::4] == NAMES
    assert [cell.value for cell in book["Costs"][4]] == ["=1+1", 1, 1.2, 2.4, 2]
    chance = book["Distribution"]["C4"]
    assert (chance.value, chance.number_format) == (pytest.approx(5 / 24), "0.00%")
    design = {row[0]: row[1] for row in book["Design"].values}
    assert (design["Title"], design["Notes"], design["Link"]) == (
        AWKWARD.title,
        "=2+2",
        link_to(AWKWARD, SITE),
    )
    assert [cell.value for cell in book["Figures"][3]][2:4] == ["Baseline", "Change"]


def test_a_table_that_is_too_large_leaves_the_rest_of_the_workbook():
    book = openpyxl.load_workbook(
        io.BytesIO(tables.workbook(Design(DiceRace(target=1000, rounds=1000)), SITE))
    )
    assert book["Margins"]["A2"].value.startswith("Left out. Too large")
    assert book["Rounds"].max_row == 1003


def test_csv_holds_no_formula_and_no_throw_that_reads_as_a_date():
    def rows(design, name):
        return list(csv.reader(io.StringIO(tables.table_csv(design, name).decode("utf-8-sig"))))

    assert rows(AWKWARD, "costs")[1] == ["'=1+1", "1", "1.2", "2.4", "2.0"]
    assert rows(Design(Risk()), "strategy")[-1][::2] == ["[6, 6]", "1"]


@pytest.mark.parametrize(
    ("rules", "parts"),
    [
        (Risk(), ["Throwonedieagainst5-4orbetter", "Conquestchance", "46%"]),
        (RetryCost(), ["ExploreRoll2.40·pay2(therule)Roll3.60·pay3"]),
        (DiceRace(), ["Player1d602.2%", "95.6%"]),
    ],
)
def test_player_aids(rules, parts):
    text = pdf_text(documents.aid(SolvedDesign(Design(rules)), "pdf", SITE))
    assert [part for part in parts if part not in text] == []


def test_an_aid_of_several_cards_keeps_its_footer_on_the_page():
    campaign = Design(GAMES["risk"].presets["Campaign"], "My game")
    assert "ExactoddsbyTabletopOdds" in pdf_text(documents.aid(SolvedDesign(campaign), "pdf", SITE))


def test_several_visitors_export_at_once_and_a_dead_browser_is_restarted():
    def title(attackers):
        content = documents.chart_image(
            SolvedDesign(Design(Risk(attackers=attackers))), "conquest", "svg"
        )
        return next(text for text in svg_texts(content) if text.startswith("From"))

    title(1)
    first = RENDERER.process.pid
    with ThreadPoolExecutor(5) as visitors:
        assert [text.split()[1] for text in visitors.map(title, range(2, 7))] == [*"23456"]
        assert RENDERER.process.pid == first
        during = visitors.map(title, range(2, 7))
        for process in [*psutil.Process(first).children(recursive=True), psutil.Process(first)]:
            if process.is_running():
                process.kill()
        assert [text.split()[1] for text in during] == [*"23456"]
    assert title(7).startswith("From 7 attackers against 10")
    assert RENDERER.process.pid != first
