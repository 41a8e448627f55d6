"""What is ambiguous is asked about on the page, and a button takes each reading."""

from solvers.games import GAMES
from tests.ui.test_pages import opened, text_of


def editor_of(app):
    return next(iter(app.session_state["editors"].values()))


def press(app, label):
    next(each for each in app.button if label in each.label).click().run()


def test_a_refused_rule_takes_the_reading_that_is_pressed():
    app = opened(GAMES["dice-race"], "v=2&tab=method")
    editor = editor_of(app)
    editor.change("dice", "2d6r1")
    assert "tools disagree" in text_of(app.run())
    press(app, "2d6rr1 to reroll until")
    assert (editor.rules.dice, editor.refused) == ("2d6rr1", {})


def test_the_pool_asks_once_whose_each_further_kind_is():
    query = "v=2&dice=A&dice=B&dice=C&faces=d2&count=1&score=A.total-B.total&rerolls=1&tab=method"
    app = opened(GAMES["dice-pool"], query)
    assert "Whose dice are “B”?" in text_of(app)
    press(app, "thrown after the rerolls")
    assert "Whose dice are “C”?" in text_of(app)
    press(app, "who may reroll them")
    assert "Whose dice" not in text_of(app)
    assert editor_of(app).rules.each("role") == ("own", "after", "own")
