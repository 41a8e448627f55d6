from hypothesis import given

from solvers.retry.solver import RetrySolution
from tabletop_odds import RetryCost, solve
from tabletop_odds.files.design import Design
from tabletop_odds.games.retry import charts, plan_charts, words
from tabletop_odds.games.retry.cost_table import cost_table
from tabletop_odds.solved import SolvedDesign
from tests.games.retry.examples import RANDOM_RULES


def solved(rules, baseline=None, **picks):
    return SolvedDesign(Design(rules, baseline=baseline), picks)


@given(RANDOM_RULES)
def test_what_is_said_of_paying_is_true_and_no_advice_takes_a_die_away(rules):
    result = solve(rules)
    for index in range(len(rules.actions)):
        assert rules.can_pay(index) == (result.figures[f"finish_sure_{index + 1}"] == 1)
        for change in result.view(RetrySolution.changes, index, 6):
            assert change.rule in ("sure_extra", "morale_value") or 0 < change.value < 1


def test_the_verdict_offers_the_least_that_lets_paying_finish():
    offers = words.offers(solved(RetryCost()))
    assert [(each.rule, each.value) for each in offers] == [("turns", 5), ("budget", 4)]
    assert words.offers(solved(RetryCost(turns=5))) == []
    assert "cannot" not in words.verdict(solved(RetryCost(turns=5)))


def test_pawns_owed_change_the_one_chart_that_names_them():
    owing = solved(RetryCost(), owed=1)
    assert "73.1%" in words.when_to_roll(owing)
    assert "73%" in plan_charts.finish(owing).title
    assert "with 1 pawn owed" in plan_charts.best_play(owing).title


def test_a_plan_that_cannot_succeed_gets_no_first_move():
    assert words.when_to_roll(solved(RetryCost(tasks=10))).startswith("No play finishes 10 tasks")


def test_a_cell_of_the_cost_table_says_what_its_numbers_are():
    paying, _ = cost_table(solved(RetryCost(), RetryCost(wound_cost=2))).traces
    assert paying["text"][0][0] == "Roll 2.40<br>was 3<br>Pay 2"
    assert paying["textfont"]["size"] >= 11


def test_the_map_says_whose_regions_it_shades_where_actions_differ():
    def regions(rules):
        return [trace["name"] for trace in charts.choice_map(solved(rules)).traces[:2]]

    assert regions(RetryCost()) == ["Rolling is cheaper", "Paying is cheaper"]
    assert regions(RetryCost(pawns=[2, 1, 1, 1]))[0] == "Rolling is cheaper for Explore"


def test_the_verdict_of_an_even_action_also_names_the_others():
    rules = RetryCost(actions=["Hack", "Safe"], success=["1/2", "1/3"], wound=0, adventure=0)
    assert "the same for Hack, and paying is cheaper for Safe." in words.verdict(solved(rules))


def test_the_sentence_names_only_the_mishaps_that_can_happen():
    rules = RetryCost(pawn_word="time", wound_word="alarm", wound_on="failure", wound_cost=2)
    assert words.sentence(rules).endswith("alarm on a failure costs 2 time, each adventure 1.")
    assert words.sentence(rules.replace(adventure=0)).endswith("alarm on a failure costs 2 time.")
    assert words.sentence(rules.replace(wound=0)).endswith("sure; each adventure costs 1 time.")
    assert words.sentence(rules.replace(wound=0, adventure=0)).endswith("1 more to be sure.")


def test_the_sentence_says_that_a_scenario_leaves_morale_out():
    rules = RetryCost(needed=1, morale_value="0.5", morale_word="intel")
    assert words.sentence(rules).endswith("a turn, and does not count intel.")
    assert (
        len({solve(rules.replace(morale_value=n)).figures["finish_scenario"] for n in (0, 0.5)})
        == 1
    )
