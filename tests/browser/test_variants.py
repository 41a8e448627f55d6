from playwright.sync_api import expect

from scripts.harness import settle

PASTE = """(field, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    field.dispatchEvent(new ClipboardEvent("paste", {clipboardData, cancelable: true}));
}"""


def keep(screen, name, button="Keep as a variant"):
    screen.box("Keep what was just changed, under a name").fill(name)
    screen.press(button)


def test_changes_are_kept_under_names_and_follow_a_drag(visit):
    screen = visit("/dice-race?tab=compare&title=Duel")
    screen.slide("Target", -2)
    keep(screen, "Short <b>")
    assert (screen.link["target"], screen.link["variant.1.target"]) == (["20"], ["18"])
    screen.slide("Players", 1)
    keep(screen, "Short <b>")
    screen.sees("Another variant is called")
    keep(screen, "Three")
    assert screen.link["variant"] == ["Short <b>", "Three"]
    figures = screen.page.get_by_role("table", name="Every figure")
    screen.hold("Round limit", 1)
    expect(figures.get_by_role("row", name="No winner")).to_have_text("No winner100%100%100%")
    screen.let_go()

    screen.box("Name, row 2").fill("Crowd")
    screen.press("Move Crowd up")
    screen.press("Shown, Short <b>", "checkbox")
    expect(figures.get_by_role("columnheader")).to_have_text(["Figure", "Now", "Crowd"])
    screen.press("Adopt, Crowd")
    assert (screen.link["players"], screen.link["variant.colour"]) == (["3"], ["2", "1"])
    screen.press("Undo")
    assert screen.link["players"] == ["2"]
    screen.page.goto(screen.page.url.partition("dice-race")[0])
    screen.press("Duel", "link")
    expect(screen.box("Name, row 2")).to_have_value("Short <b>")


def test_typed_dice_meet_a_pasted_second_list(visit):
    screen = visit("/")
    screen.box("Type any dice").fill("2d6, 3d6, d12")
    screen.press("See the odds")
    screen.sees("from 6.50 points for “d12” to 10.50 points for “3d6”")
    screen.type("Type any dice", "3d6 vs d20")
    screen.sees("“d20” varies the most")
    screen.press("Add a second list")
    screen.press("Add opponent")
    second = screen.page.get_by_role("group", name="The table of the second list")
    second.get_by_role("textbox").evaluate(PASTE, "Foe\tScore needed\nRat\t6\nOgre\tsix!\n")
    screen.sees("Row 2, Ogre: “Score needed” must be")
    screen.box("Score needed, Ogre").fill("16")
    settle(screen.page)
    screen.sees("each variant is the best somewhere")
    assert (screen.link["against"], screen.link["against.2.need"]) == (["Rat", "Ogre"], ["16"])


def test_a_sweep_takes_typed_values(visit):
    screen = visit("/dice-race?tab=explore")
    screen.type("Or type the values of “Target”", "12, 0")
    screen.sees("“Target” must be")
    screen.type("Or type the values of “Target”", "8, 20, 3..4")
    plot = screen.page.locator(".js-plotly-plot").first
    expect(plot.locator(".point")).to_have_count(4)
    screen.sees("95.6%")
