"""Nothing that a designer types or opens is lost: by Back, a reload, a restart or a quick click."""

import json
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from scripts.harness import SERVE, server, settle, slider_of
from solvers.games import GAMES

NOTES = "Notes (kept in the file, not in the link)"
PHONE = {"width": 390, "has_touch": True, "is_mobile": True}


def design_file(game, notes, **rules):
    return json.dumps({"game": game, "notes": notes, "rules": rules}).encode()


def history(screen):
    """The game of each of our entries, each of which must hold that game's rules and no others."""
    entries = screen.page.context.new_cdp_session(screen.page).send("Page.getNavigationHistory")
    games = []
    for address in [urlsplit(each["url"]) for each in entries["entries"][1:]]:
        games.append(slug := address.path.strip("/"))
        rules = {*GAMES[slug].rules.declared} if slug else set()
        assert {*parse_qs(address.query)} - {"v", "tab", "title"} == rules
    return games


def open_menu(screen):
    if not screen.box("Title").is_visible():
        screen.page.get_by_role("button", name="Save and share").click()
    expect(screen.box("Title")).to_be_visible()


def saved(screen):
    """The design as the server has it."""
    open_menu(screen)
    return json.loads(screen.download("Save as a file")[1])


def has(screen, rule, value, notes):
    expect(screen.box(f"{rule}, typed")).to_have_value(value)
    settle(screen.page)
    assert (saved(screen)["notes"], screen.box(NOTES).input_value()) == (notes, notes)
    assert screen.page.get_by_role("alert").all_inner_texts() == []


def test_back_and_forward_restore_each_design_with_its_notes(visit):
    screen = visit("/dice-race?players=4&target=8")
    page = screen.page
    open_menu(screen)
    screen.box(NOTES).press_sequentially("A")
    page.get_by_role("link", name="Risk").click()
    screen.sees("The attacker takes")
    page.go_back()
    has(screen, "Target", "8", "A")

    screen.upload("b.json", design_file("dice-race", "B", target=9))
    has(screen, "Target", "9", "B")
    screen.upload("c.json", design_file("risk", "C", attackers=3))
    has(screen, "Attackers", "3", "C")
    assert history(screen) == ["dice-race", "dice-race", "risk"]
    page.go_back()
    page.go_back()
    has(screen, "Target", "8", "A")
    page.go_forward()
    has(screen, "Target", "9", "B")

    screen.box(NOTES).press("End")
    screen.box(NOTES).press_sequentially("2")
    page.reload()
    has(screen, "Target", "9", "B2")
    page.get_by_role("link", name="Risk").click()
    has(screen, "Attackers", "3", "C")
    assert history(screen) == ["dice-race", "dice-race", "risk"]


@pytest.mark.parametrize("device", [{}, PHONE], ids=["mouse", "phone"])
def test_what_is_on_screen_is_saved_copied_and_exported(visit, device):
    screen = visit("/risk", permissions=["clipboard-read"], **device)
    page, keys = screen.page, screen.page.keyboard

    def press(name):
        button = page.get_by_role("button", name=name).locator("visible=true").first
        button.tap() if device else button.click()

    def fetched(name):
        with page.expect_download() as started:
            press(name)
        return started.value.path().read_text()

    screen.box("Attackers, typed").fill("7")
    press("Save and share")
    screen.box(NOTES).press_sequentially("Too swingy")
    design = json.loads(fetched("Save as a file"))
    assert (design["notes"], design["rules"]["attackers"]) == ("Too swingy", 7)

    screen.box("Title").press_sequentially("A+b & *c*/~é")
    press("Copy link")
    copied = page.evaluate("navigator.clipboard.readText()")
    settle(page)  # the address is now as the server spells it
    assert (copied, screen.link["title"]) == (page.url, ["A+b & *c*/~é"])
    screen.sees("Copied")

    screen.box(NOTES).press("End")
    keys.type("!")
    keys.press("Escape")
    expect(screen.box(NOTES)).to_be_hidden()
    press("Save and share")
    expect(screen.box(NOTES)).to_have_value("Too swingy!")

    screen.box("Title").fill("Last title")
    keys.press("Escape")
    press("Export")
    screen.pick("What to export", "Interactive report")
    report = fetched("HTML")
    assert ("Last title" in report, "Too swingy!" in report) == (True, True)


def test_designs_outlast_the_server_and_are_offered_on_home(visit):
    command = (*SERVE[:-1], "--base-path", "odds", "--port")
    with server(command, prefix="/odds") as first:
        screen = visit(f"{first.url}/risk?attackers=4")
        page = screen.page
        screen.type("Attackers, typed", "5")
        page.go_back()  # from here on, Streamlit's own copy of the address is out of date
        expect(screen.box("Attackers, typed")).to_have_value("4")
        screen.type("Attackers, typed", "6")
        open_menu(screen)
    screen.box("Title").fill("<b>Siege</b>")
    screen.box(NOTES).fill("Typed while the server was down")
    with server(command, prefix="/odds", port=urlsplit(first.url).port):
        expect(page.locator("h1")).to_contain_text("<b>Siege</b>")
        has(screen, "Attackers", "6", "Typed while the server was down")

        link = page.url
        page.goto(f"{first.url}/risk")  # a look at the defaults replaces nothing
        expect(screen.box("Attackers, typed")).to_have_value("10")
        page.get_by_role("link", name="Home").click()
        page.get_by_role("link", name="<b>Siege</b> Risk").click()
        has(screen, "Attackers", "6", "Typed while the server was down")
        page.goto(link.replace("tab=odds", "tab=compare"))
        has(screen, "Attackers", "6", "Typed while the server was down")
        assert "Typed" not in link


def test_storage_that_holds_rubbish_or_is_full_or_blocked_breaks_nothing(visit):
    screen = visit("/")
    page = screen.page
    page.evaluate(
        """() => {
            localStorage["tabletop-odds.1.last.risk"] = '{"query": 5, "sentence": ""}';
            localStorage["tabletop-odds.1.last.dice-race"] = "{";
            localStorage["tabletop-odds.1.notes"] = '[null, 3, {"notes": "x"}]';
            localStorage["tabletop-odds.2.design.a"] = '{"game": "risk", "query": 5}';
            localStorage["tabletop-odds.2.untitled.risk"] = "7";
            localStorage["tabletop-odds.2.saved"] = "7";
            sessionStorage["tabletop-odds.2.last.risk"] = "[]";
            for (let size = 2 ** 23; size >= 1; size /= 2) {
                try { localStorage[size] = "x".repeat(size); } catch {}
            }
        }"""
    )
    page.reload()
    settle(page)
    screen.sees("storage is full. Save all as a file")
    screen.press("Risk", "link")
    open_menu(screen)
    screen.box(NOTES).fill("Still mine")
    expect(page.get_by_role("alert")).to_contain_text("storage is full")
    settle(page)
    page.add_init_script(
        """for (const area of ["localStorage", "sessionStorage"]) {
            Object.defineProperty(window, area, { get() { throw new DOMException("Denied"); } });
        }"""
    )
    page.reload()
    open_menu(screen)
    expect(screen.box(NOTES)).to_have_value("Still mine")
    screen.box(NOTES).press("End")
    page.keyboard.type(", with no storage and past the ration of writes")
    page.reload()
    settle(page)
    assert saved(screen)["notes"] == "Still mine, with no storage and past the ration of writes"
    screen.sees("blocks storage here")


def test_reset_forgets_a_picked_state_and_every_page_is_in_reach_on_a_small_screen(visit):
    screen = visit("/risk?tab=strategy&attackers=12", width=1000)
    screen.slide("Attackers left", -5)
    expect(slider_of(screen.page, "Attackers left")).to_have_value("7")
    screen.press("Reset")
    expect(slider_of(screen.page, "Attackers left")).to_have_value("10")

    titles = ["Home", *(game.title for game in GAMES.values())]
    links = screen.page.get_by_role("navigation").get_by_role("link").locator("visible=true")
    expect(links).to_have_text(titles)
