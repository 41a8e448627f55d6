"""The own game's Best play tab, by mouse, keys and finger."""

from tests.browser.finger import IPHONE, Finger

TAB = "/own-game?tab=best-play"


def test_the_map_and_the_look_up_follow_clicks_sliders_and_pickers(visit):
    screen = visit(TAB)
    screen.sees("take “Bank” when pot is 15 or more")
    screen.click_point(0, 0, 20)  # the lowest pot is 2
    screen.sees("With turns 2, banked 0, pot 22: take “Bank”")
    screen.slide("banked now", 1)
    screen.sees("This is the nearest position")  # nobody can bank 1
    screen.slide("banked now", 1)
    screen.sees("With turns 2, banked 2, pot 22")
    screen.hold("turns now", 0)
    screen.sees("With turns 0, “Roll again” is always best")
    screen.let_go()
    screen.tick("Change the map")
    screen.pick("Across", "turns")
    screen.sees("With banked 2, turns 0, pot 22")


def test_a_tap_on_the_map_looks_up_that_position(visit):
    screen = visit(TAB, **IPHONE)
    Finger(screen.page).tap_on(0, 0, 20)
    screen.sees("With turns 2, banked 0, pot 22: take “Bank”")
