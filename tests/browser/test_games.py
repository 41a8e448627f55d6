import io

import pytest
from PIL import Image, ImageStat
from playwright.sync_api import expect

from scripts.harness import server, slider_of, streamlit_run

_WATCH_THE_CAMERA = """() => {
  const download = Plotly.downloadImage;
  Plotly.downloadImage = (figure, options) => {
    window.caption = figure.layout.title.subtitle.text;
    return download(figure, options);
  };
}"""


@pytest.mark.parametrize(
    ("link", "slider", "steps", "number", "file", "rules"),
    [
        (
            "/dice-race?v=1&dice=d6&dice=d8&target=18",
            "Target",
            2,
            "34.9%",
            "dice-race-win-chances",
            "target 20",
        ),
        (
            "/retry-cost?v=1&pawns=2&wound_cost=1.5",
            "Wound cost",
            -2,
            "3.60",
            "retry-cost-cost-table",
            "2 pawns a roll",
        ),
        (
            "/risk?v=1&defence=classic&attackers=9",
            "Attackers",
            1,
            "56.8%",
            "risk-strategy",
            "10 attackers against 10 defenders",
        ),
    ],
)
def test_a_deep_link_on_a_cold_server_a_slider_and_a_png(
    visit, link, slider, steps, number, file, rules
):
    with server(streamlit_run("app.py")) as fresh:
        screen = visit(fresh.url + link)
        screen.slide(slider, steps)
        expect(screen.page.locator(".odds-readings")).to_contain_text(number)
        screen.page.evaluate(_WATCH_THE_CAMERA)
        name, content = screen.download("Download plot as a PNG")
        assert name == f"{file}.png"
        assert rules in screen.page.evaluate("window.caption")
        assert ImageStat.Stat(Image.open(io.BytesIO(content)).convert("L")).stddev[0] > 10
        assert "Traceback" not in fresh.log()
    again = visit(screen.page.url.removeprefix(fresh.url))
    expect(again.page.locator(".odds-readings")).to_contain_text(number)


def test_a_bad_parameter_is_named_and_each_game_keeps_its_rules(visit):
    screen = visit("/dice-race?target=5000&rounds=7&utm_source=chat")
    screen.sees("“Target” must be a whole number from 1 to 1000")
    assert (screen.link["target"], screen.link["rounds"]) == (["20"], ["7"])
    screen.press("Risk", "link")
    screen.pick("Preset", "Zombies")
    screen.sees("95.6%")
    screen.press("Home", "link")
    screen.press("Dice race", "link")
    assert screen.link["rounds"] == ["7"]
    screen.press("Risk", "link")
    assert screen.link["ties"] == ["attacker"]


def test_a_bad_entry_is_kept_and_named_and_reset_can_be_undone(visit):
    screen = visit("/dice-race?rounds=7")
    screen.type("Target, typed", "lots")
    screen.sees("“Target” must be a whole number from 1 to 1000; got 'lots'")
    expect(screen.box("Target, typed")).to_have_value("lots")
    screen.type("Target, typed", "250")
    screen.pick("Dice", "4d6kh3")
    screen.tick("No round limit")
    assert [screen.link[name] for name in ("target", "dice", "rounds")] == [
        ["250"],
        ["4d6kh3"],
        ["none"],
    ]
    screen.press("Reset")
    screen.sees("96% of games end with no winner")
    screen.page.get_by_role("button", name="Change any rule").hover()  # it is just below
    screen.sees("Opens this design with its turn written out")
    screen.press("Undo")
    assert screen.link["target"] == ["250"]


def test_changes_faster_than_the_redraw_are_all_kept(visit):
    screen = visit("/dice-race")
    for label, presses in (("Target", 12), ("Round limit", 5)):
        slider_of(screen.page, label).focus()
        for pause in range(presses):
            screen.page.keyboard.press("ArrowRight")
            screen.page.wait_for_timeout(12 * pause)
    screen.press("Length", "tab")
    screen.sees("the first to 32 wins within 15 rounds")
    assert [screen.link[name] for name in ("target", "rounds", "tab")] == [
        ["32"],
        ["15"],
        ["length"],
    ]


def test_head_starts_even_out_a_race(visit):
    screen = visit("/dice-race?players=4&scoring=turns&target=30&rounds=none&tab=fairness")
    screen.press("Apply these head starts")
    assert screen.link["head_start"] == ["0", "1", "2", "3"]


def test_exact_fractions_on_request(visit):
    screen = visit("/dice-race?tab=method")
    expect(screen.page.locator(".katex-display").first).to_be_visible()
    screen.tick("Show the figures as exact fractions")
    screen.sees("436839551583809/457019805007872")


def test_a_cell_of_the_conquest_map_opens_the_defence_for_that_state(visit):
    screen = visit("/risk?defence=optimal&tab=strategy")
    screen.click_point(1, 3, 2)
    screen.sees("With 3 attackers against 2 defenders")


def test_charts_follow_a_change_of_theme_at_once(visit):
    page = visit("/risk", color_scheme="light").page
    expect(page.locator(".xtitle").first).to_have_css("fill", "rgb(28, 33, 40)")
    page.emulate_media(color_scheme="dark")
    expect(page.locator(".xtitle").first).to_have_css("fill", "rgb(236, 238, 241)")
    expect(page.locator(".main-svg").first).to_have_css("background-color", "rgba(0, 0, 0, 0)")
