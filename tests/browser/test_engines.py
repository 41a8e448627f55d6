"""One visit to every page in WebKit and in Firefox. The other browser tests use Chromium."""

from functools import partial
from urllib.parse import quote_plus, urlsplit

import pytest

from scripts.harness import firefox, settle_window, webkit
from scripts.webdriver import BACKSPACE, CONTROL, ENTER, ESCAPE, LIFT, PRESS
from solvers.games import GAMES
from tabletop_odds.files.links import read_query
from tabletop_odds.files.saved import read_design

SLIDER = "[data-testid=stSidebar] [type=range]:enabled"
NAME_CELL, COUNT_CELL = ".cell.name textarea", ".cell.count input"
TABLE_OPENERS = "[data-testid=stMain] :is([data-testid=stCheckbox] label, summary, [role=tab])"
TURN = ".odds-steps textarea"
LONG_NAME = "Mounted Western Home Guard"
NOTE_ERRORS = """() => {
    window.errors = [];
    addEventListener("error", ({error}) => error && errors.push(String(error)));
    addEventListener("unhandledrejection", ({reason}) => errors.push(String(reason)));
}"""
SUMMARY = "() => document.querySelector('.odds-summary').innerText"


@pytest.mark.parametrize(
    "engine", [partial(webkit, screenshots=False), firefox], ids=["WebKit", "Firefox"]
)
def test_every_game_is_dragged_typed_in_taken_back_and_kept(engine, site):
    with engine() as window:
        window.resize(1280, 1000)
        window.goto(site.url)
        window.run(NOTE_ERRORS)
        settle_window(window)
        for game in GAMES.values():
            window.click("a", game.title)
            window.wait("slug => location.href.includes(`/${slug}?`)", game.slug)
            window.on(".js-plotly-plot .trace", "", "() => true")
            drag_and_go_back(window, game)
            if any(table.is_named for table in game.rules.row_tables.values()):
                type_in_the_table(window, game)
            if window.has(TURN):
                write_a_turn(window, game)
            copy_and_save(window, game)
            assert window.run("() => errors") == []
            assert not window.run("() => document.querySelector('[data-testid=stException]')")


def rules_in(address, game):
    return read_query(game, urlsplit(address).query).design.rules


def changed_from(window, address):
    window.wait("address => location.href !== address", address)
    settle_window(window)
    return window.address


def drag_and_go_back(window, game):
    settle_window(window)
    start, summary = window.address, window.run(SUMMARY)
    share = window.on(SLIDER, "", "({value, min, max}) => (value - min) / (max - min)")
    share = min(max(share, 0.03), 0.97)
    aim = share + (0.25 if share < 0.5 else -0.25)
    window.mouse(window.point_at(SLIDER, share=share), PRESS, window.point_at(SLIDER, share=aim))
    window.wait(f"before => ({SUMMARY})() !== before", summary)
    assert window.address == start  # so a frame drew that, while the slider was held
    window.mouse(LIFT)
    assert rules_in(changed_from(window, start), game) != game.rules()
    window.back()
    window.wait(f"before => ({SUMMARY})() === before", summary)
    settle_window(window)
    assert window.address == start


def type_in_the_table(window, game):
    """The table shows at once, or behind a switch, a fold or a tab."""
    texts = "all => [...document.querySelectorAll(all)].map(each => each.innerText.trim())"
    openers = (text.splitlines()[-1] for text in window.run(texts, TABLE_OPENERS))
    while not window.has(NAME_CELL):
        window.click(TABLE_OPENERS, next(openers))
        settle_window(window)
    window.click(NAME_CELL)
    window.type("a", CONTROL)
    window.type(LONG_NAME)
    assert window.on(NAME_CELL, "", "cell => cell.scrollHeight - cell.clientHeight") <= 1
    window.wait("name => location.search.includes(name)", quote_plus(LONG_NAME))
    settle_window(window)
    if window.has(COUNT_CELL):
        before = window.address
        column, old = window.on(COUNT_CELL, "", "cell => [cell.name, Number(cell.value)]")
        window.click(COUNT_CELL)
        window.type(str(old + 1))
        assert rules_in(changed_from(window, before), game).each(column)[0] == old + 1


def write_a_turn(window, game):
    """The text that is typed in lies exactly over its coloured copy, however long its lines."""
    wide = "lose  # this remark is too wide for the box that it is typed in"
    window.click(TURN)
    window.type("a", CONTROL)
    window.type(f"if d6 > luck:{ENTER}win{ENTER}{BACKSPACE}")
    window.type(wide)
    window.click("button", "Make luck a counter")
    window.wait("() => location.search.includes('luck')")
    settle_window(window)
    assert rules_in(window.address, game).turn == f"if d6 > luck:\n    win\n{wide}"
    hidden = "box => [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight]"
    assert max(window.on(TURN, "", hidden)) <= 1
    assert window.on(".odds-lines", "", "lines => lines.scrollLeft") > 0  # it followed the caret


def copy_and_save(window, game):
    rules = rules_in(window.address, game)
    window.click("button", "Save and share")
    settle_window(window)
    window.click("button", "Copy link")
    window.click(".odds-form textarea")
    window.type("v", CONTROL)
    window.click("button", "Save as a file")
    saved = read_design(window.downloaded(f"{game.slug}.json"))
    assert (saved.rules, rules_in(saved.notes, game)) == (rules, rules)
    assert f"/{game.slug}?" in saved.notes
    window.type(ESCAPE)
    settle_window(window)
