from solvers.race import GAME
from tabletop_odds.games.race import words
from tabletop_odds.ui.fair_seats import fair_seats_card
from tabletop_odds.ui.layout import LiveTab, game_page
from tabletop_odds.ui.page import Page
from tabletop_odds.ui.widgets import show, whole_number
from tabletop_odds.words.figures import reading


def fairness_tab(page: Page) -> None:
    grid = page.cards()
    with grid.cell():
        page.chart("fairness")
    with grid.cell():
        fair_seats_card(page)


@LiveTab
def length_tab(page: Page) -> None:
    page.charts("length", "score-spread")


def drama_tab(page: Page) -> None:
    if page.rules.players != 2:
        show("note", words.NEEDS_TWO)
        return
    names = ("lead_changes", "comeback", "winning_margin")
    show("readings", [reading(name, page.result, page.solved.baseline) for name in names])
    grid = page.cards()
    with grid.cell():
        page.chart("winning-margin")
    with grid.cell():
        page.chart("outlook")
        if last := page.rules.rounds:
            whole_number(
                page.editor, "round", "Before round", 1, last, page.solved.pick("round", 1, last)
            )


@LiveTab
def dice_tab(page: Page) -> None:
    page.charts("rolls", "round-points")


game_page(
    GAME, {"Fairness": fairness_tab, "Length": length_tab, "Drama": drama_tab, "Dice": dice_tab}
)
