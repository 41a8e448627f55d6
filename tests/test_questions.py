"""The worked questions on Home."""

import html
import re

import pytest

from solvers.games import GAMES
from tabletop_odds.files.links import query_of
from tabletop_odds.questions import questions_of
from tests.random_rules import examples_of
from tests.ui.test_pages import opened, text_of


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_worked_question_has_its_answer_on_the_page_that_it_opens(game):
    questions, answers = questions_of(game), examples_of(game).ANSWERS
    assert questions.main.endswith("?")
    assert len(questions.worked) >= 2
    assert [each.asks for each in questions.worked] == list(answers)
    for each in questions.worked:
        assert each.tab in [*examples_of(game).TABS, "compare"]
        assert each.design.baseline != each.design.rules
        page = text_of(opened(game, query_of(each.design, each.tab)))
        words = html.unescape(re.sub("<[^>]+>", " ", page)).split()
        assert answers[each.asks] in " ".join(words)
