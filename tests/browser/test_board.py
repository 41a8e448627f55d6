"""A designer builds a board."""

import pytest
from playwright.sync_api import expect

from scripts.harness import settle
from tabletop_odds.games.board.grid import Grid

_PLACED = """all => all.map(tile => {
  const {x, y, width, height} = tile.getBoundingClientRect();
  const top = tile.closest(".odds-plot").getBoundingClientRect().y;
  return [x, y - top, width, height];
})"""


def click_squares(screen, *squares):
    """One straight after another, on the board of 30."""
    plot = screen.page.locator(".js-plotly-plot").first
    plot.scroll_into_view_if_needed()
    for square in squares:
        left, top = plot.evaluate(
            """(plot, [x, y]) => {
                const {xaxis, yaxis} = plot._fullLayout, box = plot.getBoundingClientRect();
                return [box.x + xaxis._offset + xaxis.l2p(x), box.y + yaxis._offset + yaxis.l2p(y)];
            }""",
            Grid(30).centres[square].tolist(),
        )
        screen.page.mouse.move(left, top, steps=3)
        screen.page.mouse.click(left, top)


def has(screen, box, text):
    expect(screen.box(box)).to_have_value(text)
    settle(screen.page)


def test_a_board_is_clicked_listed_and_pasted_together_then_mended_and_evened_out(visit):
    screen = visit("/board-race?v=1&players=4&dice=d5+1&jumps=3>11,+14->4")
    screen.sees("roll d5+1 along 30 squares with 1 ladder and 1 slide")
    click_squares(screen, 5, 22)
    has(screen, "Jumps", "3>11, 5>22, 14>4")
    click_squares(screen, 22)
    screen.press("Miss a turn here")
    has(screen, "Miss a turn on", "22")
    click_squares(screen, 14)
    screen.press("Remove its jump")
    has(screen, "Jumps", "3>11, 5>22")

    screen.page.get_by_role("combobox", name="List of jumps").press_sequentially("3 to 12")
    screen.keys("Enter")
    has(screen, "Jumps", "3>12, 5>22")
    screen.keys("Escape")

    screen.box("Jumps").fill("From\tTo\n6\t9\n8\t29\n10\tseven\n")
    screen.press("Jumps", "tab")
    screen.sees("is not two squares")
    screen.type("Jumps", "From\tTo\n6\t9\n8\t29\n10\t7\n")
    screen.sees("The ladder from 6 to 9 makes the game longer")

    screen.pick("A roll past the finish", "Is lost")
    screen.sees("A player can be trapped on square 29")
    screen.press("Let a roll past the finish bounce back")
    screen.sees("of games are over in")

    screen.press("Fairness", "tab")
    screen.press("Apply these head starts")
    screen.sees("play starts on")
    screen.page.reload()
    has(screen, "Jumps", "6>9, 8>29, 10>7")
    assert (screen.link["finish"], len(screen.link["head_start"])) == (["bounce"], 4)

    screen.press("Odds", "tab")
    click_squares(screen, 5)
    screen.sees("Square 5 is picked")
    screen.press("Reset")
    click_squares(screen, 22)
    screen.sees("Square 22 is picked")


def test_the_tiles_of_a_drag_lie_where_plotly_then_draws_them(visit):
    screen = visit("/board-race")
    board = screen.page.locator(".odds-plot").first
    tiles, bars = board.locator(".odds-tiles rect"), board.locator(".barlayer path")
    for squares in (30, 45, 64):
        screen.hold("Squares", squares)
    expect(tiles).to_have_count(65 + 5)  # with the start and the key
    expect(bars).to_have_count(0)
    dragged = tiles.evaluate_all(_PLACED)
    screen.let_go()
    expect(tiles).to_have_count(0)
    assert dragged == [pytest.approx(each, abs=1.5) for each in bars.evaluate_all(_PLACED)]
