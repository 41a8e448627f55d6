"""My designs, as a designer uses it. tests/ui/kept.test.js has its rules one by one."""

import json
from urllib.parse import parse_qs

from playwright.sync_api import expect

from scripts.harness import ROOT, settle_window, webkit
from scripts.webdriver import ESCAPE
from tests.browser.host_mock import community_cloud, space
from tests.browser.test_designs import NOTES, has, open_menu

KEPT = """() => Object.entries(localStorage)
    .filter(([key]) => key.startsWith("tabletop-odds.2.design."))
    .map(([, design]) => JSON.parse(design))"""
# A driver's own keys come too slowly to reach WebKit's limit.
TYPE_AT_ONCE = (
    "(text) => [...text].forEach((key) => document.execCommand('insertText', false, key))"
)


def kept(designs, rule="attackers"):
    """The title, one rule and the notes of each."""
    links = [(parse_qs(each["query"]), each["notes"]) for each in designs]
    return sorted((*link.get("title", [""]), *link[rule], notes) for link, notes in links)


def test_no_ordinary_act_overwrites_a_design(visit):
    screen = visit("/risk?attackers=4")
    page = screen.page
    screen.type("Attackers, typed", "5")
    open_menu(screen)
    screen.box("Title").press_sequentially("Siege")
    screen.box(NOTES).press_sequentially("Tight")
    screen.type("Attackers, typed", "6")
    screen.press("Reset")
    screen.sees("“Siege” is kept in My designs")
    screen.press("Undo")
    screen.type("Attackers, typed", "7")
    assert kept(page.evaluate(KEPT)) == [("Siege", "7", "Tight")]

    page.go_back()
    expect(screen.box("Attackers, typed")).to_have_value("6")
    screen.type("Attackers, typed", "3")
    screen.sees("now has both")
    both = [("Siege", "3", "Tight"), ("Siege", "7", "Tight")]
    assert kept(page.evaluate(KEPT)) == both

    screen.press("Home", "link")
    screen.press("How many armies take", "link")
    has(screen, "Attackers", "10", "")
    screen.type("Attackers, typed", "11")
    screen.box("Attackers, typed").blur()
    assert kept(page.evaluate(KEPT)) == both

    open_menu(screen)
    screen.type(NOTES, "Two\nlines")
    page.keyboard.press("Escape")
    screen.press("Undo")
    has(screen, "Attackers", "11", "")
    assert kept(page.evaluate(KEPT)) == [("", "11", "Two\nlines"), *both]


def test_home_lists_what_the_first_release_stored_and_changes_it_with_an_undo(visit):
    screen = visit("/")
    page = screen.page
    released = (ROOT / "tests/files/format_1/browser-storage.json").read_text("utf-8")
    page.evaluate("(all) => Object.assign(localStorage, JSON.parse(all).localStorage)", released)
    page.reload()
    screen.sees("Never saved as a file")
    names = page.locator(".odds-designs li b")

    def card(name):
        return page.get_by_role("listitem").filter(has_text=name)

    screen.press("Sprint", "link")
    has(screen, "Target", "15", "Too swingy.\nTry d8 — “fast” 🎲")
    screen.box("Target, typed").fill("16")
    screen.press("Home", "link")
    card("target 16").get_by_role("button", name="Rename").click()
    page.keyboard.type("Dash")
    card("target 16").get_by_role("button", name="Copy").click()
    expect(names).to_have_count(6)
    card("Dash (copy)").get_by_role("button", name="Delete").dblclick()
    card("Marathon").get_by_role("button", name="Delete").click()
    expect(names).to_have_count(4)
    for _ in range(3):
        page.get_by_role("button", name="Undo").click()
    titles = ["Dash", "Marathon", "Pool", "Siege & <b>storm</b>", "Untitled"]
    assert sorted(names.all_inner_texts()) == titles

    name, saved = screen.download("Save all as a file")
    screen.sees("Last saved as a file today; no changes since")
    page.get_by_role("navigation").get_by_role("link", name="Dice race").click()
    expect(page.locator("h1")).to_contain_text("Dash")

    other = visit("/")
    designs = json.loads(saved)["designs"]
    long = {"game": "retry-cost", "query": f"wound_cost=3&title=Long&utm_term={'x' * 31_000}"}
    other.upload(
        name, json.dumps({"format": 1, "designs": [*designs, long, long | {"notes": "!"}]}).encode()
    )
    other.sees("Added 7 designs")
    other.page.get_by_role("searchbox").fill("race swingy")
    expect(other.page.locator(".odds-designs li b")).to_have_text(["Dash"])
    other.page.get_by_role("searchbox").fill("retry !")
    other.press("Long", "link")
    has(other, "Wound cost", "3", "!")


def test_webkit_loses_no_key_and_stays_within_its_limit_on_the_history(site):
    notes = "Typed much too quickly. " * 6
    with webkit() as window:
        window.goto(f"{site.url}/risk")
        settle_window(window)
        window.click("button", "Save and share")
        window.click("textarea")
        window.run(TYPE_AT_ONCE, notes)
        window.run("() => location.reload()")
        window.wait("() => performance.getEntriesByType('navigation')[0]?.type === 'reload'")
        settle_window(window)
        window.click("button", "Save and share")
        assert window.on("textarea", "", "(box) => box.value") == notes
        window.click("input", "Title")
        window.run(TYPE_AT_ONCE, notes)
        window.type(ESCAPE)
        window.click("a", "Dice race")
        window.on("h1", "Dice race", "() => true")
        settle_window(window)
        assert kept(window.run(KEPT)) == [(notes, "10", notes)]

        # More releases than a hand or this server could make in the time.
        window.run(
            """async () => {
                const [{ name }] = performance.getEntriesByType("resource")
                    .filter(({ name }) => name.endsWith("/entries.js"));
                const { writeEntry } = await import(name);
                for (let target = 1; target <= 150; target++) {
                    writeEntry("pushState", { query: `target=${target}`, notes: "" });
                }
            }"""
        )
        window.wait("() => location.search === '?target=150'")
        window.click("a", "Risk")
        window.wait("() => document.querySelector('h1')?.innerText.startsWith('Typed much')")


def test_a_host_s_address_follows_the_design_and_the_copied_link_opens_it(browser, site):
    for host in (community_cloud, space):
        with host(site.url) as outer, browser.new_context() as context:
            page = context.new_page()
            page.set_default_timeout(45_000)
            app = page.frame_locator("iframe")
            target, notes = app.get_by_label("Target, typed"), app.get_by_label(NOTES)

            page.goto(outer)
            app.get_by_role("link", name="Which head starts").click()
            target.fill("40")
            app.get_by_role("button", name="Save and share").click()
            page.wait_for_url(lambda address: "target=40" in address)
            notes.fill("Framed")
            app.get_by_label("Title").fill("A&b")
            if host is space:  # a private window gives another site's frame no storage
                expect(app.get_by_role("alert")).to_contain_text("blocks storage here")
                page.wait_for_url(lambda address: "title=A%26b" in address)
            page.reload()
            expect(app.locator("h1")).to_contain_text("A&b")
            app.get_by_role("button", name="Save and share").click()
            if host is community_cloud:
                expect(notes).to_have_value("Framed")
                assert kept(page.frames[1].evaluate(KEPT), "target") == [("A&b", "40", "Framed")]

            bookmark, copied = page.url, app.get_by_label("Link to this design").input_value()
            assert "/~/+/" not in copied
            app.get_by_role("link", name="Home").click()
            page.wait_for_url(lambda address: "target" not in address)
            for address in (bookmark, copied):
                page.goto(address)
                shown = page.frames[-1]
                expect(shown.get_by_label("Target, typed")).to_have_value("40")
                expect(shown.locator("h1")).to_contain_text("A&b")
                alerts = shown.get_by_role("alert").all_inner_texts()
                assert [each for each in alerts if "storage" not in each] == []
