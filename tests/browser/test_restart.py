"""What is entered while the server is down takes effect when it is back."""

from playwright.sync_api import expect

from scripts.harness import free_port, server, settle


def test_rules_and_rows_that_were_entered_meanwhile_join_the_design(visit):
    port = free_port()
    with server(port=port) as first:
        screen = visit(f"{first.url}/dice-pool")
        page = screen.page
        screen.type("Score needed, typed", "9")
        screen.tick("Edit faces and kinds")
        screen.press("Add die")
        screen.press("Move Die 2 up")
    expect(page.locator("[data-test-connection-state=CONNECTED]")).to_have_count(0)
    screen.box("How many: Dice, typed").fill("5")
    screen.box("Faces, Die 2").fill("d8")
    screen.box("Rerolls, typed").fill("1")
    page.keyboard.press("Enter")
    with server(port=port) as second:
        page.wait_for_url("**d8**", timeout=90_000)
        settle(page)
        rules = {name: screen.link[name] for name in ("dice", "faces", "need", "rerolls")}
        assert rules == {
            "dice": ["Die 2", "Dice"],
            "faces": ["d8", "d6"],
            "need": ["9"],
            "rerolls": ["1"],
        }
        assert screen.link["count"][1] == "5"
        expect(screen.box("Rerolls, typed")).to_have_value("1")
        assert "Traceback" not in second.log()
