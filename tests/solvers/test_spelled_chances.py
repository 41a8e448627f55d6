import copy
import io
import pickle
from fractions import Fraction

import pytest

from tabletop_odds import RetryCost, Skirmish, read_table, solve
from tabletop_odds.charts.chart import Chart
from tabletop_odds.files.design import Design
from tabletop_odds.files.links import query_of, read_query
from tabletop_odds.files.row_tables import write_table
from tabletop_odds.files.saved import read_design, write_design
from tabletop_odds.games.skirmish import aid
from tabletop_odds.presentation import caption_of
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.ui.draft import Draft
from tabletop_odds.words.rules import chance_words

TYPED = ["2/10", "7+ on 2D6", "2 or less", "35%"]
SHOWN = ("2/10", "7+ on 2d6", "2 or less on d6", "35%")
PLAIN = [Fraction(1, 5), Fraction(7, 12), Fraction(1, 3), Fraction(7, 20)]


def test_a_spelling_changes_neither_the_rules_nor_their_figures():
    spelled, plain = RetryCost(success=TYPED), RetryCost(success=PLAIN)
    assert (spelled, hash(spelled), repr(spelled)) == (plain, hash(plain), repr(plain))
    assert dict(solve(spelled, exact=True).figures) == dict(solve(plain, exact=True).figures)
    assert RetryCost(success="5/10").success == 0.5


@pytest.mark.parametrize(
    "carried",
    [
        lambda rules: rules.replace(tasks=2, success=rules.success),
        lambda rules: pickle.loads(pickle.dumps(rules)),
        copy.deepcopy,
        lambda rules: read_query(Design(rules).game, query_of(Design(rules))).design.rules,
        lambda rules: read_design(io.BytesIO(write_design(Design(rules)).encode())).rules,
        lambda rules: read_table(
            RetryCost, io.BytesIO(write_table(rules, rules.row_tables["actions"]))
        ),
    ],
    ids=["replace", "pickle", "copy", "link", "saved", "table"],
)
def test_a_chance_stays_as_it_was_typed(carried):
    assert chance_words(carried(RetryCost(success=TYPED)))[:4] == SHOWN


def test_the_same_chance_typed_anew_takes_the_new_spelling():
    draft = Draft(Design(RetryCost()))
    draft = draft.with_table(draft.table("actions").with_texts({("0", "success"): "20%"}).settled())
    captions = []
    for each in draft, draft.with_entry("success_1", "2/10"):
        captions.append(caption_of(Chart("", "", [], {}, {}), SolvedDesign(each.design)))
    assert ("Explore 20%" in captions[0], "Explore 2/10" in captions[1]) == (True, True)


def test_an_aid_never_turns_a_roll_of_two_dice_into_one_of_a_d12():
    rules = Skirmish(attack="7+ on 2d6", defence=["9+ on 2d6", "2/10", "3/10"])
    units = aid.tables(SolvedDesign(Design(rules)))[0]
    assert [row[2:4] for row in units.rows[:2]] == [["7+ on 2d6", "9+ on 2d6"], ["7+ on 2d6", "9+"]]
    assert "Roll a d10 for each shot that names no dice." in units.note
