"""A designer with one thumb."""

import re

from playwright.sync_api import expect

from scripts.harness import settle
from solvers.games import GAMES
from tabletop_odds.games.board.grid import Grid
from tests.browser.finger import IPHONE, Finger

UPRIGHT, SMALL, ON_ITS_SIDE = (390, 664), (360, 600), (844, 340)  # within the browser's bars

_IN_VIEW = """() => {
  const isSeen = part => {
    const {left, right, top, bottom} = part.getBoundingClientRect();
    const ends = [[left + 3, top + 3], [right - 3, bottom - 3]];
    return ends.every(at => part.contains(document.elementFromPoint(...at)));
  };
  const odds = document.querySelectorAll(".odds-summary :is(.odds-verdict, dl)");
  const charts = document.querySelectorAll(".odds-chart:not(.odds-behind, [data-other])");
  return odds.length == 2 && [...odds].every(isSeen) && [...charts].some(isSeen);
}"""
_AWKWARD = """() => {
  const main = document.querySelector("main");
  const all = selector => [...main.querySelectorAll(selector)];
  const size = (box, name) => parseFloat(getComputedStyle(box)[name]);
  const zooms = all("input[type=text], textarea, select").filter(it => size(it, "fontSize") < 16);
  const small = all(".odds-dock :is(button, input), .odds-to-dock, [role=tab]").filter(
    it => it.offsetWidth && Math.min(it.offsetWidth, it.offsetHeight) < 44,
  );
  const wide = [main, ...all(".odds-pinned")].filter(it => it.scrollWidth > it.clientWidth);
  return [...zooms, ...small, ...wide].map(it => it.outerHTML.slice(0, 200));
}"""
_FULL_CELLS = """() => [...document.querySelectorAll(".odds-on-heatmap tspan")].filter(label => {
  const {data, _fullLayout: {xaxis}} = label.closest(".odds-plot");
  const cell = xaxis.l2p(data[0].x[1]) - xaxis.l2p(data[0].x[0]) - data[0].xgap;
  return label.getComputedTextLength() > cell - 4;
}).map(label => label.textContent)"""


def turn(screen, size):
    screen.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))


def arrive(visit, path):
    screen = visit(path, **IPHONE)
    turn(screen, UPRIGHT)
    return screen, Finger(screen.page)


def watch_the_odds_move(screen, finger):
    figures = screen.page.locator(".odds-summary dl")
    before, address = figures.text_content(), screen.page.url
    finger.hold(0.2)
    expect(figures).not_to_have_text(before)
    screen.page.wait_for_function(_IN_VIEW)
    assert screen.page.url == address  # it is still held
    finger.lift()
    assert screen.page.url != address


def test_the_odds_of_every_game_are_in_view_while_a_slider_is_held(visit):
    screen, finger = arrive(visit, "/")
    for game in GAMES.values():
        turn(screen, SMALL)
        finger.tap("Games")
        screen.page.get_by_role("dialog").get_by_role("link", name=game.title).tap()
        expect(screen.page.locator("h1")).to_have_text(game.title)
        settle(screen.page)
        assert screen.page.evaluate(_AWKWARD) + screen.page.evaluate(_FULL_CELLS) == [], game.slug
        watch_the_odds_move(screen, finger)
        turn(screen, ON_ITS_SIDE)
        watch_the_odds_move(screen, finger)


def test_rules_are_stepped_typed_and_picked_by_touch(visit):
    screen, finger = arrive(visit, "/dice-race")
    page = screen.page
    finger.tap("One step up")
    screen.sees("the first to 21 wins")
    screen.box("Target, typed").fill("0")
    finger.tap("Round limit 10")
    finger.tap("Target 0")
    expect(page.locator(".odds-dock")).to_contain_text("“Target” must be")
    finger.tap("Undo")
    expect(screen.box("Target, typed")).to_have_value("21")

    finger.tap("Rules")
    finger.tap("Preset", "combobox")
    finger.tap([*GAMES["dice-race"].presets][1], "option")
    expect(page).not_to_have_url(re.compile("target=21"))
    finger.tap("Reset")
    screen.sees("96% of games end with no winner")
    finger.tap("Players: 2. Change it")
    expect(page.get_by_role("combobox", name="Preset")).to_be_hidden()
    watch_the_odds_move(screen, finger)
    screen.type("Players, typed", "8")
    chart = page.locator(".odds-chart").first
    expect(chart).to_contain_text("P8")
    expect(chart.locator(".bartext", has_text="<0.001%")).to_have_count(0)  # they would overlap

    turn(screen, (1200, 800))
    sidebar = page.get_by_test_id("stSidebar")
    expect(sidebar.get_by_role("textbox", name="Players, typed")).to_have_value("8")


def test_a_step_is_kept_if_a_value_is_typed_hard_on_it(visit):
    screen, finger = arrive(visit, "/dice-race")
    screen.box("Target, typed").evaluate(
        """box => {
          document.querySelector("[aria-label='One step up']").click();
          box.focus();
          box.value = "30";
          box.blur();
        }"""
    )
    screen.sees("the first to 30 wins")
    settle(screen.page)
    finger.tap("Undo")
    screen.sees("the first to 21 wins")


def test_a_tap_is_a_click_on_a_chart_and_a_scroll_is_not(visit):
    screen, finger = arrive(visit, "/board-race?jumps=3>11")
    centres = Grid(30).centres.tolist()
    finger.tap_on(0, *centres[5])
    screen.sees("Square 5 is picked")
    expect(screen.page.get_by_role("button", name="Miss a turn here")).to_be_in_viewport(ratio=1)
    finger.scroll(finger.point_on(0, *centres[17]), 40)
    finger.tap_on(0, *centres[22])
    expect(screen.page).to_have_url(re.compile("jumps=3%3E11%2C\\+5%3E22&"))

    screen, finger = arrive(visit, "/risk?tab=strategy")
    finger.tap_on(1, 3, 8)
    screen.sees("With 3 attackers against 8 defenders")
    finger.tap("Defenders left: 8. Change it")  # a tab's own slider is held in the dock too
    finger.hold(7 / 9)
    screen.sees("With 3 attackers against 1 defender:")
    screen.page.wait_for_function(_IN_VIEW)
    finger.lift()
