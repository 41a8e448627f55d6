import io
import json
import re

import openpyxl
from playwright.sync_api import expect

from scripts.harness import ROOT, server


def test_a_design_is_saved_and_opens_on_its_own_page(visit):
    screen = visit("/risk?ratio=0.1")
    screen.press("Save and share")
    screen.type("Title", "<b>x</b> :smile: $5 *or* $6")
    screen.type("Notes (kept in the file, not in the link)", "Two\nlines")
    expect(screen.page.locator("h1")).to_contain_text("<b>x</b> :smile: $5 *or* $6")
    name, saved = screen.download("Save as a file")
    assert (name, json.loads(saved)["notes"]) == ("risk-b-x-b-smile-5-or-6.json", "Two\nlines")

    other = visit("/dice-race?target=7")
    other.press("Save and share")
    other.upload("new.json", b'{"format": 9}')
    other.sees("format 9, which is newer")
    assert other.link["target"] == ["7"]
    other.upload(name, saved)
    other.sees("The attacker takes the territory in 59.1% of battles")
    expect(other.page).to_have_url(screen.page.url)


def test_a_design_opens_from_the_home_page_and_a_huge_file_does_not(visit):
    screen = visit("/")
    screen.upload("huge.json", b" " * 5_000_000)
    screen.sees("huge.json: This file is too large: the limit is 1 MB.")
    screen.upload("kept.json", (ROOT / "tests/files/format_1/retry-cost.json").read_bytes())
    screen.sees("探索: mean cost of rolling")


def test_the_export_menu_gives_the_rules_on_screen(visit, browser, tmp_path):
    screen = visit(
        "/retry-cost?actions=%3Cb%3Ex%3C/b%3E&actions=Dig&title=%3C/script%3E&wound_cost=2"
    )
    screen.press("Export")
    assert screen.download("PNG")[1].startswith(b"\x89PNG")
    screen.pick("What to export", "One chart")
    words = re.sub(rb"<[^>]+>", b" ", screen.download("SVG")[1]).split()
    assert b"each wound costs 2 pawns" in b" ".join(words)
    screen.pick("What to export", "Tables")
    book = openpyxl.load_workbook(io.BytesIO(screen.download("Excel, all tables")[1]))
    assert book["Costs"]["D4"].value == 3
    assert any(
        str(row[1]).startswith(screen.page.url.partition("?")[0]) for row in book["Design"].values
    )

    screen.pick("What to export", "Interactive report")
    (tmp_path / "report.html").write_bytes(screen.download("HTML")[1])
    page, fetched = browser.new_page(offline=True), []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.locator("figure:has(figcaption) .js-plotly-plot")).to_have_count(8)
    expect(page.locator(".ytick").first).to_have_text("<b>x</b>")
    expect(page.locator(".legendtext").first).to_have_text("Paying is cheaper")
    expect(page.locator("h1")).to_contain_text("</script>")
    assert [url for url in fetched if not url.startswith("data:")] == [page.url]
    with page.expect_download() as picture:
        page.get_by_role("button", name="Download plot as a PNG").first.click()
    assert picture.value.suggested_filename.endswith("cost-table.png")
    page.close()


def test_with_no_browser_on_the_server_the_menu_says_how_to_get_one(visit):
    with server(settings={"TABLETOP_ODDS_BROWSER": "no-such-browser"}) as bare:
        screen = visit(f"{bare.url}/risk")
        assert screen.download("Download plot as a PNG")[0] == "risk-strategy.png"
        screen.press("Export")
        screen.sees("Install it with")
        screen.pick("What to export", "Tables")
        assert b"conquest" in screen.download("CSV")[1]


def test_an_export_that_is_refused_says_why(visit):
    screen = visit("/dice-race?target=1000&rounds=1000")
    screen.press("Export")
    screen.pick("What to export", "Tables")
    screen.pick("Table", "The winning margin")
    screen.press("CSV")
    screen.sees("Too large: working out “The winning margin, with two players”")


def test_a_fault_is_in_the_log_and_not_on_the_page(visit, tmp_path):
    fault = "import solvers.risk as r\nr.RiskSolution._of_battle = lambda *_: {}['secret']"
    (tmp_path / "sitecustomize.py").write_text(fault)
    with server(settings={"PYTHONPATH": f"{tmp_path}:{ROOT}"}) as faulty:
        screen = visit(f"{faulty.url}/risk")
        screen.sees("Something went wrong")
        assert "secret" not in screen.page.content()
        assert "KeyError: 'secret'" in faulty.log()
