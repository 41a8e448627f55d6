"""The odds while a slider is held."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from benchmarks.crowd import habit_of
from scripts.harness import settle, slider_of

_PLOTS = "[...document.querySelectorAll('.odds-plot')]"
_DRAWN = f"{_PLOTS}.map(plot => [plot.ariaLabel, plot.data.map(trace => [trace.x, trace.y])])"
_RANGES = f"{_PLOTS}.map(plot => [plot._fullLayout.xaxis.range, plot._fullLayout.yaxis.range])"


def shown(screen):
    page = screen.page
    return page.locator(".odds-summary dl").inner_text(), page.evaluate(_DRAWN)


def comes_to_show(screen, expected):
    for _ in range(300):
        if shown(screen) == expected:
            break
        screen.page.wait_for_timeout(100)
    assert shown(screen) == expected


def test_the_odds_follow_the_hand_and_a_release_is_one_step(site, visit):
    screen = visit("/dice-race?target=8")
    page = screen.page
    at_8, ranges_at_8 = shown(screen), page.evaluate(_RANGES)
    screen.type("Target, typed", "30")
    at_30, ranges_at_30, pages = (
        shown(screen),
        page.evaluate(_RANGES),
        page.evaluate("history.length"),
    )

    for value in (25, 50, 12, 8):
        screen.hold("Target", value)
    comes_to_show(screen, at_8)
    expect(screen.box("Target, typed")).to_have_value("8")
    assert screen.link["target"] == ["30"]
    scores = page.evaluate(_RANGES)[1][0]
    assert scores[1] >= ranges_at_30[1][0][1] > ranges_at_8[1][0][1]
    screen.let_go()
    assert (screen.link["target"], page.evaluate("history.length")) == (["8"], pages + 1)
    assert (shown(screen), page.evaluate(_RANGES)) == (at_8, ranges_at_8)
    expect(page.locator(".odds-behind")).to_have_count(0)

    page.emulate_media(color_scheme="dark")  # which hands each part its old data again
    settle(page)
    assert shown(screen) == at_8
    expect(screen.box("Target, typed")).to_have_value("8")
    screen.press("Undo")
    assert (screen.link["target"], shown(screen)) == (["30"], at_30)
    expect(slider_of(page, "Target")).to_have_value("30")

    for _ in range(22):
        slider_of(page, "Target").focus()
        page.keyboard.down("ArrowLeft")
    comes_to_show(screen, at_8)
    page.keyboard.up("ArrowLeft")
    screen.press("Undo")  # at once
    assert (screen.link["target"], shown(screen)) == (["30"], at_30)

    page.route(f"{site.url}/live/**", lambda route: route.fulfill(status=404))
    page.reload()
    settle(page)
    screen.hold("Target", 8)
    expect(page.locator(".odds-summary")).to_have_css("opacity", "0.35")
    screen.let_go()
    assert (screen.link["target"], shown(screen)) == (["8"], at_8)
    expect(page.locator(".odds-behind")).to_have_count(0)


def test_a_finger_drags_a_slider_and_costly_rules_wait_for_it_to_lift(visit):
    screen = visit("/risk?defence=classic", has_touch=True)
    page = screen.page
    finger = page.context.new_cdp_session(page)

    def drag_to_the_start(label):
        box = slider_of(page, label).first.bounding_box()
        for kind, share in (("touchStart", 0.2), ("touchMove", 0.1), ("touchMove", 0)):
            point = {"x": box["x"] + share * box["width"], "y": box["y"] + box["height"] / 2}
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})

    def lift():
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        settle(page)

    drag_to_the_start("Attackers")
    screen.sees("1 attacker with")
    assert screen.link["attackers"] == ["10"]
    lift()
    assert screen.link["attackers"] == ["1"]

    page.goto(page.url.partition("?")[0] + "?attackers=900&defenders=900")
    settle(page)
    drag_to_the_start("Ratio")
    expect(page.locator(".odds-summary")).to_have_css("opacity", "0.35")
    lift()
    expect(page.locator(".odds-behind")).to_have_count(0)
    screen.sees(f"at ratio {screen.link['ratio'][0]};")
    assert screen.link["ratio"] != ["1"]


def test_what_does_not_move_is_dimmed_until_the_release(visit):
    screen = visit("/risk?defence=optimal&tab=strategy")
    page = screen.page
    screen.slide("Attackers", 1)  # the first change draws the whole page, for its preset
    finding = page.locator(".stElementContainer:has(.odds-finding)")
    screen.hold("Defenders left", 2)
    screen.sees("11 attackers against 2 defenders")
    expect(finding).to_have_css("opacity", "0.35")
    screen.let_go()
    expect(finding).to_have_css("opacity", "1")
    screen.hold("Attackers", 5)
    screen.let_go()
    expect(slider_of(page, "Attackers left")).to_have_attribute("max", "5")


def test_typed_values_are_taken_and_the_keyboard_keeps_its_place(visit):
    screen = visit("/dice-race?tab=compare")
    page = screen.page
    screen.box("Dice").fill("4D6 kh3")
    screen.keys("Tab")
    screen.sees("add the highest three. From 3 to 18, on average 12.24.")
    screen.box("Dice").fill("d66")
    page.locator("h1").click()
    screen.sees("read as tens and units")
    screen.type("Target, typed", " 025")
    expect(screen.box("Target, typed")).to_have_value("25")
    expect(screen.box("Target, typed")).to_be_focused()

    page.get_by_role("button", name="Pin these rules").focus()
    screen.keys("Enter")
    expect(page.get_by_role("button", name="Unpin")).to_be_focused()
    screen.pick("Preset", "Rubber band")
    expect(page.get_by_role("combobox", name="Preset")).to_be_focused()

    screen.tick("More rules")
    screen.slide("Players", 1)
    screen.sees("leave out your last change")
    screen.slide("Catch-up bonus", -1)
    expect(page.locator(".odds-problem")).to_have_count(0)
    expect(slider_of(page, "Catch-up bonus")).to_have_value("0")
    screen.slide("Players", -1)
    assert [screen.link[name] for name in ("players", "catch_up")] == [["2"], ["0"]]


@pytest.mark.parametrize("habit", [habit_of(n, 0) for n in range(3)], ids=lambda it: it.slug)
def test_a_release_sends_no_chart_that_its_frame_had(site, habit):
    one, other = habit.values[1:3]

    async def visit():
        visitor = await habit.arrive(site.url)
        whole = visitor.screen
        frame = await visitor.frame(habit.label, one)
        framed = await visitor.release(habit.label, one)
        unframed = await visitor.release(habit.label, other)
        await visitor.leave()
        assert (framed.charts, unframed.charts) == ([], whole.charts)
        assert sorted(frame.charts) == sorted(whole.charts)
        assert framed.messages < unframed.messages < whole.messages / 2
        assert habit.shows(one, frame.text) and habit.shows(one, framed.text)
        assert habit.shows(other, unframed.text)

    with ThreadPoolExecutor(1) as thread:  # Playwright has this one's event loop
        thread.submit(asyncio.run, visit()).result()
