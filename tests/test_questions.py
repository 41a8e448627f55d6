import pytest

from solvers.games import GAMES
from tabletop_odds.presentation import summary
from tabletop_odds.questions import questions_of
from tabletop_odds.solved import SolvedDesign
from tests.random_rules import examples_of


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_worked_question_opens_a_tab_of_a_design_that_has_an_answer(game):
    questions = questions_of(game)
    assert questions.main.endswith("?")
    assert len(questions.worked) >= 2
    for each in questions.worked:
        assert each.tab in [*examples_of(game).TABS, "compare"]
        assert each.design.baseline != each.design.rules
        assert summary(SolvedDesign(each.design)).verdict
