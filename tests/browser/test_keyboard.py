"""A designer's tasks from start to export, with no mouse, on a phone-sized screen."""

import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from scripts.harness import settle

pytestmark = pytest.mark.parametrize("theme", ["light", "dark"])


def enter(screen, name, text):
    screen.tab_to(name)
    screen.page.keyboard.press("Control+A")
    screen.page.keyboard.type(text)
    settle(screen.page)


def press(screen, name):
    screen.tab_to(name)
    screen.keys("Enter")


def pick_in_sheet(screen, *picks):
    expect(screen.page.get_by_role("combobox", name="Preset")).to_be_hidden()
    press(screen, "Rules")
    for name, option in picks:
        enter(screen, name, option)
        screen.keys("ArrowDown", "Enter")


def exported_sheet(screen):
    press(screen, "Export")
    screen.tab_to("PDF")
    _, pdf = screen.file_from(lambda: screen.page.keyboard.press("Enter"))
    [page] = PdfReader(io.BytesIO(pdf)).pages
    return " ".join(page.extract_text().split())


def test_the_default_race_gets_a_winner_95_times_in_100(visit, theme):
    screen = visit("/dice-race", width=390, color_scheme=theme)
    screen.tab_to("Odds")
    screen.keys("ArrowLeft", "ArrowLeft", "ArrowLeft", "Enter")
    screen.tab_to("Sweep")
    screen.keys("ArrowRight", "Space")
    enter(screen, "should be", "5%")
    screen.keys("Enter")
    press(screen, "Apply")
    assert "95% of games have a winner" in exported_sheet(screen)


def test_rolling_is_made_worth_it_for_build(visit, theme):
    screen = visit("/retry-cost", width=390, color_scheme=theme)
    pick_in_sheet(screen, ("Action", "Build"))
    press(screen, "Extra pawns to be sure: 1. Change it")
    screen.keys("ArrowRight")
    assert "rolling beats paying for Build" in exported_sheet(screen)


def test_the_best_defence_of_a_bunker(visit, theme):
    screen = visit("/risk", width=390, color_scheme=theme)
    pick_in_sheet(screen, ("Preset", "Bunker"), ("Defence", "Best for the battle"))
    press(screen, "Done")
    sheet = exported_sheet(screen)
    assert "best dice for the whole battle" in sheet
    assert "Defence bonus Die 1 1 Die 2 0" in sheet
