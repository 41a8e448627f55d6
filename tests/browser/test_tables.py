"""A game's tables, used as people do: with no Enter and no wait before the next click."""

from functools import partial

from playwright.sync_api import expect

from scripts.harness import server, settle, streamlit_run


def cell(screen, name):
    return screen.page.get_by_role("textbox", name=name, exact=True)


def write(screen, name, text):
    cell(screen, name).click()
    screen.page.keyboard.press("Control+A")
    screen.page.keyboard.type(text)


def paste(screen, name, text):
    screen.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    cell(screen, name).click()
    screen.page.keyboard.press("Control+V")


def links_to(screen, **rules):
    for _ in range(450):
        if all(screen.link.get(name) == values for name, values in rules.items()):
            break
        screen.page.wait_for_timeout(100)
    assert {name: screen.link.get(name) for name in rules} == rules


def test_actions_are_edited_downloaded_and_uploaded(visit):
    screen = visit("/retry-cost?tab=actions", permissions=["clipboard-read", "clipboard-write"])
    write(screen, "Action, row 1", "$5 *or* <b>6")
    _, saved = screen.download("Download as CSV")
    assert (
        saved.decode("utf-8-sig").splitlines()[1]
        == "$5 *or* <b>6,'5/6,'3/6,'3/6,1,1,Any roll,Any roll,0"
    )
    screen.sees("$5 *or* <b>6: mean cost of rolling")

    write(screen, "Success chance, Gather", "often")
    write(screen, "Wound chance, Build", "6+")
    screen.sees("Row 2, Gather: “Success chance” must be a chance")
    links_to(screen, wound=["1/2", "1/3", "1/3", "6+ on d6"])
    expect(cell(screen, "Wound chance, Build")).to_be_focused()
    screen.slide("Wound cost", 1)
    expect(cell(screen, "Success chance, Gather")).to_have_value("often")
    write(screen, "Pawns a roll, Build", "7")
    screen.press("Reset")
    expect(cell(screen, "Success chance, Gather")).to_have_value("5/6")
    screen.press("Undo")
    expect(cell(screen, "Pawns a roll, Build")).to_have_value("7")
    expect(cell(screen, "Success chance, Gather")).to_have_value("often")

    paste(screen, "Action, row 4", "Dig\t50%\t0\t0\r\nFly\t1\t0\t0\r\n")
    links_to(screen, actions=["$5 *or* <b>6", "Gather", "Research", "Dig", "Fly"])
    write(screen, "Success chance, Fly", "1/6")
    screen.press("Odds", "tab")
    links_to(screen, success=["5/6", "5/6", "2/3", "50%", "1/6"])
    screen.press("Actions", "tab")

    screen.upload("bad.csv", b"action,success,wound,adventure\nDig,6-May,0,0\n")
    screen.sees("bad.csv: Row 2: “Success chance” is '6-May', a date")
    assert len(screen.link["actions"]) == 5
    screen.upload("good.csv", "Action;Success;Wound;Adventure\n探索;0,5;0;0\n".encode("utf-16"))
    screen.sees("探索: mean cost of rolling")
    assert screen.link["success"] == ["1/2"]


def test_rows_are_arranged_on_a_phone_and_by_keyboard(visit):
    screen = visit("/retry-cost?tab=actions", width=390)
    page, keys = screen.page, screen.page.keyboard
    page.get_by_role("button", name="Copy Build").click()
    keys.type("Dig")
    keys.press("Alt+ArrowUp")
    keys.press("Tab")
    keys.type("2+")
    page.get_by_role("button", name="Delete Gather").dblclick()
    page.get_by_role("button", name="Add action").click()
    page.get_by_role("button", name="Move Explore down").click()
    keys.press("Enter")
    links_to(
        screen,
        actions=["Research", "Dig", "Explore", "Build", "Action 5"],
        success=["2/3", "2+ on d6", "5/6", "2/3", "2/3"],
    )
    settle(page)
    expect(page.get_by_role("button", name="Move Explore down")).to_be_focused()
    last = cell(screen, "Extra pawns to be sure, Dig").bounding_box()
    assert last["x"] + last["width"] <= 390


def test_a_log_that_names_its_winners_is_matched_to_seats_and_removed(visit):
    screen = visit("/dice-race?rounds=none&tab=check")
    screen.tick("Playtests")
    screen.sees("An example, until you enter your own counts.")
    screen.upload("friday.csv", b"Day,Victor\nMon,Red\nTue,P2\nWed,red\n")
    screen.pick("The column that says how each game ended", "Victor")
    screen.sees("Pick what these count as, or leave them out: 'Red' (first in row 2).")
    screen.pick("'Red': 2 games", "Player 1")
    expect(screen.page.get_by_role("row", name="Player 1 won")).to_contain_text("2 of 3")
    screen.sees("This column was ignored: 'Day'.")
    screen.press("Remove the log")
    expect(screen.page.get_by_text("friday.csv")).to_have_count(0)


def test_what_is_ambiguous_in_a_table_is_settled_with_a_button(visit):
    screen = visit("/skirmish")
    screen.tick("Edit the table of units")
    screen.upload("army.csv", b"Name,Type,Attack (d10),Defence (d10)\nOgre,Giant,1,3\n")
    screen.press("Use 'Name' in column 1")
    screen.sees("army.csv: Row 2: under 'Attack (d10)', 1 and 3 do not say which rolls succeed")
    screen.page.wait_for_timeout(600)  # to read it: a second click so soon is a double click
    screen.press("That number or less")
    links_to(
        screen,
        units=["Ogre"],
        attack=["1 or less on d10"],
        defence=["3 or less on d10"],
        attackers=["1"],
    )
    write(screen, "Attack, Ogre", "4+")
    write(screen, "Cost, Ogre", "1,000")
    screen.press("1000")
    links_to(screen, attack=["4+ on d10"], cost=["1000"])
    expect(cell(screen, "Cost, Ogre")).to_have_value("1000")


def test_a_page_may_have_two_tables_an_empty_one_or_one_without_names(visit):
    with server(streamlit_run("tests/browser/tables_app.py")) as site:
        screen = visit(f"{site.url}/purse")
        button, keys = partial(screen.page.get_by_role, "button"), screen.page.keyboard
        write(screen, "Counter, row 1", "coins")
        button(name="Add die").click()
        keys.type("Red")
        write(screen, "Start, food", "7")
        links_to(
            screen, counters=["coins", "food"], scored=["coins"], start=["3", "7"], dice=["Red"]
        )
        button(name="Delete Red").click()
        expect(button(name="Add die")).to_be_focused()
        screen.sees("Mean score: 3.")

        screen.page.goto(f"{site.url}/risk")
        button(name="Add territory").click()
        keys.type("4")
        button(name="Move territory 2 up").click()
        links_to(screen, defenders=["4", "10"])
        assert "Traceback" not in site.log()
