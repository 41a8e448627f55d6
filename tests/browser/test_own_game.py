"""Writing a turn, as a designer does."""

import re
from urllib.parse import urlencode

from playwright.sync_api import expect

from scripts.harness import settle
from solvers.own.rules import DEFAULT_TURN

PIG = "\n".join(DEFAULT_TURN.splitlines()[1:-1])


def write(screen, keys):
    """In place of the whole turn, key by key."""
    screen.box("Turn").click()
    screen.page.keyboard.press("Control+a")
    screen.page.keyboard.type(keys)


def insert(screen, menu, label):
    screen.page.get_by_role("combobox", name=menu).select_option(label=label)
    settle(screen.page)


def test_a_turn_is_typed_mended_and_taken_back(visit):
    screen = visit("/own-game")
    page, box = screen.page, screen.box("Turn")
    write(screen, "if d6 + luck > 4:\nwin\n")
    page.keyboard.press("Backspace")
    page.keyboard.type("lose")
    screen.press("Sample game", "tab")  # at once
    expect(box).to_have_value("if d6 + luck > 4:\n    win\nlose")
    expect(page.locator(".odds-numbers [data-remark=slip]")).to_have_text("1")
    expect(page.locator(".odds-copy u")).to_have_text("luck")
    screen.sees("72.8% of games are won")
    screen.sees("Sample game 1")

    page.reload()
    screen.press("Make luck a counter")
    screen.sees("33.3% of games are won")
    screen.sees("The counter goal is never used")
    screen.hold("luck", 1)
    screen.sees("50.0% of games are won")
    screen.let_go()

    box.click()
    page.keyboard.press("Control+End")
    page.keyboard.press("Home")
    page.keyboard.type("if lukc = 1: win\n")
    screen.press("Change it to: if luck = 1: win")
    screen.sees("Every game is won")
    screen.press("Undo")
    screen.sees("50.0% of games are won")
    expect(box).to_have_value("if d6 + luck > 4:\n    win\nlose")
    screen.press("Reset")
    expect(box).to_have_value(DEFAULT_TURN)
    page.go_back()
    expect(box).to_have_value("if d6 + luck > 4:\n    win\nlose")


def test_menus_write_steps_and_a_renamed_row_is_renamed_in_the_turn(visit):
    screen = visit("/own-game?v=2&counters=gold&start=0&turn=gold+%3D+1&rounds=1")
    page, box = screen.page, screen.box("Turn")
    insert(screen, "Insert a step", "Draw from a new deck")
    screen.press("Make Events a deck")
    assert (screen.link["dice"], screen.link["deck"]) == (["Events"], ["true"])
    page.keyboard.type("\ngold +=")
    insert(screen, "Insert a name", "Events.total")
    screen.sees("is 4.5")
    expect(page.get_by_label("Is a deck, Events")).to_be_checked()

    page.locator(".cell.name textarea").first.fill("my gold")
    box.click()  # at once
    expect(box).to_have_value('"my gold" = 1\ndraw 1 Events\n"my gold" += Events.total')
    page.keyboard.press("Control+End")
    screen.keys("Tab")
    screen.sees("This is indented")
    screen.keys("Shift+Tab", "Escape", "Tab")
    expect(box).not_to_be_focused()
    expect(box).to_have_attribute("aria-invalid", "false")


def test_a_long_solve_shows_a_bar_and_a_change_stops_it(visit):
    rules = {"v": 2, "counters": ["banked", "goal"], "start": [0, 10], "turn": PIG, "players": 2}
    screen = visit(f"/own-game?{urlencode(rules, doseq=True)}")
    goal = screen.box("goal, typed")
    goal.fill("120")
    goal.press("Enter")
    screen.sees("Working out the odds")
    screen.type("goal, typed", "10")
    screen.sees("Player 1 wins 70.9%")
    expect(screen.page.locator(".odds-waiting")).to_have_count(0)


def test_on_a_phone_the_turn_is_edited_under_the_verdict(visit):
    screen = visit("/own-game", width=390, has_touch=True, is_mobile=True)
    page = screen.page
    expect(page.locator(".odds-docked")).to_have_attribute("aria-label", "goal")
    page.locator(".odds-opener").tap()
    write(screen, "if d4 = 1: win\nlose")
    screen.sees("25.0% of games are won")
    expect(page.locator(".odds-verdict")).to_be_in_viewport()
    page.get_by_role("button", name="Indent more").tap()
    expect(screen.box("Turn")).to_have_value("if d4 = 1: win\n    lose")
    expect(screen.box("Turn")).to_be_focused()
    right = "box => box.getBoundingClientRect().right"
    assert max(page.locator(each).evaluate(right) for each in (".odds-lines", ".odds-tools")) <= 390


def test_change_any_rule_opens_the_same_game_and_back_returns(visit):
    screen = visit("/risk?v=2&attackers=3&defenders=2&defence=optimal")
    screen.press("Change any rule")
    expect(screen.box("Turn")).to_have_value(re.compile("throw"))
    screen.sees("63.9%")
    screen.page.go_back()
    screen.sees("takes the territory in 63.9%")


def test_on_a_phone_a_race_for_four_says_why_it_cannot_be_changed(visit):
    screen = visit("/board-race?v=2&players=4", width=390, has_touch=True, is_mobile=True)
    screen.page.locator(".odds-opener").tap()
    screen.press("Change any rule")
    expect(screen.page.get_by_text("one or two players")).to_be_in_viewport(ratio=1)
    assert screen.link["players"] == ["4"]


def test_explore_opens_on_the_goal(visit):
    visit("/own-game?tab=explore").sees("Range of “goal at the start”")
