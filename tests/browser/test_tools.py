from playwright.sync_api import expect


def test_pin_a_baseline_seek_a_value_and_apply_it(visit):
    screen = visit("/dice-race?tab=compare")
    screen.press("Pin these rules")
    screen.press("Explore", "tab")
    screen.tick("Find a value")
    screen.type("should be", "5%")
    screen.sees("“Target” at 8 makes “No winner” 4.87%.")
    screen.press("Apply")
    screen.sees("−90.7 pp from baseline")
    assert (screen.link["target"], screen.link["base.target"]) == (["8"], ["20"])
    screen.press("Compare", "tab")
    expect(screen.page.get_by_role("table", name="Rules that differ")).to_contain_text("Target208")


def test_a_race_is_mended_evened_out_and_searched_within_a_range(visit):
    screen = visit("/dice-race?tab=explore")
    screen.tick("Find a value")
    screen.pick("Figure", "Mean length")
    screen.type("should be", "15")
    screen.sees("“Round limit” at 10 is in the way")
    screen.press("Lower the target to 8")
    assert screen.link["target"] == ["8"]
    screen.pick("Figure", "No winner")
    screen.pick("taken as", "At most that")
    screen.type("should be", "4%")
    screen.sees("“Target” at 7 makes")
    screen = visit("/dice-race?players=4&scoring=turns&target=8&tab=fairness")
    screen.sees("That cuts the mean game from 2.12 to 1.05 rounds.")
    screen.press("Apply these head starts")
    assert screen.link["head_start"] == ["2", "3", "4", "6"]
    screen.sees("No head starts that were tried narrow the gap of 9.2%")


def test_a_point_of_a_sweep_is_adopted_and_undone(visit):
    screen = visit("/risk?tab=explore")
    screen.pick("and against", "Defenders")
    screen.pick("Shade wish 1", "Conquest")
    screen.type("Wish 1's value", "50%")
    screen.sees("combinations have")
    screen.click_point(0, 30, 20)
    assert (screen.link["attackers"], screen.link["defenders"]) == (["30"], ["20"])
    screen.press("Undo")
    assert screen.link["attackers"] == ["10"]


def test_long_work_shows_progress_and_gives_way_to_new_rules(visit):
    screen = visit("/dice-race?rounds=300&tab=explore")
    screen.tick("Find a value")
    screen.tick("Widen “Target” to every value, 1 to 1000")
    screen.box("should be").fill("5%")
    screen.page.keyboard.press("Enter")
    screen.sees("Trying every value")
    screen.type("Round limit, typed", "10")
    screen.sees("“Target” at 8")


def test_playtests_are_typed_or_uploaded(visit):
    screen = visit("/dice-race?rounds=none&base.scoring=turns&tab=check")
    screen.sees("Exact against simulated")
    screen.tick("Playtests")
    screen.sees("Not surprising: luck alone gives a result as unlikely as this 14.6% of the time")
    screen.sees("playtests to tell these rules")
    name, sample = screen.download("Sample file")
    screen.upload(name, sample + b"13,Nobody\r\n")
    screen.sees("Impossible under these rules")  # it has a game with no winner
    expect(screen.page.get_by_text("playtests to tell these rules")).to_have_count(2)


def test_the_chart_of_a_tool_is_exported_while_it_is_on_screen(visit):
    screen = visit("/dice-race?tab=explore&title=Duel")
    screen.pick("Figure", "Seat gap")
    screen.press("Export")
    screen.pick("What to export", "One chart")
    name, svg = screen.download("SVG")
    assert name == "dice-race-Duel-sweep.svg"
    assert "“Seat gap” stays at 0%".encode() in svg and b"Duel" in svg
    screen.keys("Escape")
    screen.tick("Find a value")
    screen.press("Export")
    assert screen.download("SVG")[0] == "dice-race-Duel-win-chances.svg"
