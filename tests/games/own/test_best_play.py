"""The Best play tab's sentences, tables and map say what the plain model finds."""

import math
from fractions import Fraction
from functools import cache

import pytest
from hypothesis import given, settings

from solvers.own import PRESETS, OwnGame, OwnSolution
from tabletop_odds import solve
from tabletop_odds.charts.chart import NoChart
from tabletop_odds.charts.marks import CLICKED
from tabletop_odds.games.own import aid, verdict
from tabletop_odds.games.own.best_play import chart, tables, words
from tabletop_odds.games.own.best_play.shown import Shown, value_pick
from tabletop_odds.words.numbers import amount, percent
from tests.findings import solved
from tests.games.own.examples import RISK, game, pig
from tests.games.own.plain_advice import PLAYED

DOORS = "choose: /  Left: gold = {} /  Right: gold = {} / win"


def at(rules, **values):
    return solved(rules, **{value_pick(name): value for name, value in values.items()})


def said(rules, number=0):
    result = solve(rules)
    appraisal = result.view(OwnSolution.appraisals)[number]
    habits, rule = (result.view(n, number) for n in (OwnSolution.habits, OwnSolution.rule_of_thumb))
    return [
        words.is_real(appraisal, habits),
        *words.findings(rules, appraisal, habits),
        words.rule_words(appraisal, rule),
        words.rule_cost(rules, rule),
    ]


def painted(drawn):
    """The legend's name for each cell that can be clicked, by its two values."""
    [targets] = [trace for trace in drawn.traces if CLICKED in trace]
    kinds = [trace for trace in drawn.traces if trace["type"] == "heatmap"]
    found = {}
    for x, y, cell in zip(targets["x"], targets["y"], targets[CLICKED], strict=True):
        [found[tuple(cell)]] = [n["name"] for n in kinds if not math.isnan(n["z"][int(y)][int(x)])]
    return found


def test_the_default_games_findings():
    assert said(OwnGame()) == [
        "This is a real choice: no one option will do every time.",
        "Best play gains 6.3 pp over always taking “Roll again”, "
        "and 54.8 pp over picking at random.",
        "It comes up 8.25 times a game, and in 11% of those the best two are within 1 pp.",
        "Rule of thumb: take “Bank” when pot is 15 or more, and otherwise “Roll again”.",
        "That gives away 5.9 pp, and no rule with one threshold does better.",
    ]
    assert verdict.verdict(solved(OwnGame())).endswith(
        "Best play gains 6.3 pp over always taking “Roll again”."
    )


def test_an_option_that_is_never_right_is_named():
    rules = game(DOORS.format("d6", "d4"), aim="score")
    assert said(rules)[:3] == [
        "This is no real choice: always taking “Left” is as good as the best play.",
        "Where it matters, “Right” is never right.",
        "Best play gains 0.50 points over picking at random.",
    ]
    assert words.in_brief(solved(rules)) == "“Right” is never right."
    assert words.in_brief(solved(pig(10, players=2))) == "“Bank” is never right."


def test_a_habit_that_only_a_resigned_opponent_lets_pass_is_not_called_the_best_play():
    """From 11 stones, taking 3 wins if the other always takes 1, and loses if they take 2."""
    nim = "choose n from 1 to 3 / stones -= n / if stones <= 0: win"
    rules = game(nim, {"stones": 11}, players=2, shared=True)
    real, *_, cost = said(rules)
    assert real.startswith("This is a real choice")
    assert cost.endswith("the other player can lead it astray.")
    assert words.in_brief(solved(rules)) == ""
    assert said(rules.replace(start=7))[0].startswith("This is no real choice")


def test_a_gain_too_small_to_notice_is_no_real_gain_unless_the_chance_is_as_small():
    rules = OwnGame().replace(start_3=25)
    assert said(rules)[0].startswith("This choice hardly matters: always taking “Bank”")
    assert (
        words.in_brief(solved(rules)) == "Always taking “Bank” is almost as good as the best play."
    )
    guess = "coin = d2 / choose n from 1 to 2 / if n = coin and chance(1/5000): win / lose"
    assert said(game(guess))[0].startswith("This is a real choice")


def test_options_that_tie_exactly_make_no_difference():
    rules = game(DOORS.format("3d6", "d20"), aim="score")
    assert said(rules)[0].startswith("This choice makes no difference")
    assert words.in_brief(solved(rules)) == "No choice makes a difference."
    assert tables.look_up(solved(rules)).rows == [["Left", "Equal best"], ["Right", "Equal best"]]
    with pytest.raises(NoChart, match="always made in the same position"):
        chart.best_play(solved(rules))


@pytest.mark.parametrize(
    ("turn", "why"),
    [("win", "has no choice"), ("choose: /  Go /  Wait if gold > 0 / win", "ever has two options")],
)
def test_with_nothing_to_decide_the_cards_say_why(turn, why):
    design = solved(game(turn))
    for part in chart.best_play, tables.look_up:
        with pytest.raises(NoChart, match=why):
            part(design)
    assert words.in_brief(design) == ""
    assert [each.caption for each in aid.tables(design)] == ["How the game ends"]


@cache
def worths(turns, banked, pot):
    """Of rolling and of banking in the default game, with that many turns after this one."""

    def next_turn(banked):
        return worths(turns - 1, banked, 0)[0] if turns else 0

    def after(roll):
        return 1 if banked + pot + roll >= 30 else max(worths(turns, banked, pot + roll))

    rolling = (next_turn(banked) + sum(map(after, range(2, 7)))) / Fraction(6)
    return rolling, next_turn(banked + pot)


def test_the_default_games_map_and_look_up_are_those_of_a_plain_recursion():
    drawn = chart.best_play(solved(OwnGame()))
    cells = painted(drawn)
    assert set(cells) == {(n, pot) for n in range(28) if n != 1 for pot in range(2, 30 - n)}
    for cell, name in cells.items():
        rolling, banking = worths(2, *cell)
        assert name == ("Bank" if banking > rolling else "Roll again")
    rolls, banks = (sum(n == name for n in cells.values()) for name in ("Roll again", "Bank"))
    assert drawn.title == (
        f"With turns 2, “Roll again” is best in {rolls} of {len(cells)} cells and “Bank” in {banks}"
    )
    rolling, banking = worths(3, 0, 20)
    table = tables.look_up(at(OwnGame(), turns=3, banked=0, pot=20))
    assert table.caption == "With turns 3, banked 0, pot 20: take “Bank”"
    lead = amount(100 * (banking - rolling), 1)
    assert table.rows == [["Roll again", f"Worse by {lead} pp"], ["Bank", "Best"]]


def test_a_number_between_the_ends_can_be_the_one_to_take_every_time():
    turn = "luck = d2 / choose n from 0 to {} / gold = luck * n * (14 - n) / win"
    for top in 12, 200:
        rules = game(turn.format(top), aim="score")
        real, *_, rule, cost = said(rules)
        assert real == "This is no real choice: always taking n 7 is as good as the best play."
        assert (rule, cost) == (
            "Rule of thumb: always take n 7.",
            "That is as good as the best play.",
        )
        assert ["Always n 7", "73.50", "nothing"] in tables.ways_to_play(solved(rules), 0).rows


def test_of_too_many_numbers_no_more_is_claimed_than_was_tried():
    turn = "aim = d6 / choose n from 0 to 200 / gold = n * (20 * aim - n) / win"
    real, *_, cost = said(game(turn, aim="score"))
    assert real.startswith("This looks like a real choice: none of the 24 numbers")
    assert cost.endswith("a better one may exist.")


def test_a_slider_stays_on_a_value_that_never_arises():
    shown = Shown(at(OwnGame(), banked=1))
    assert shown.values["banked"] == 0
    assert ("banked", 1, 0, 27) in shown.sliders


def test_a_map_that_holds_nothing_shows_where_the_rest_decides():
    design = solved(OwnGame())
    cells = painted(chart.best_play(solved(OwnGame(), **{Shown(design).held_pick: ()})))
    assert (cells[0, 2], cells[0, 16]) == ("Roll again", "Depends on the rest")


def test_picks_from_another_game_are_passed_over():
    shown = Shown(solved(OwnGame(), choice=7, across="pot", up="health"))
    assert (shown.number, shown.sides) == (0, ["pot", "banked"])
    assert "nearest position" in tables.look_up(at(OwnGame(), banked=1, turns=2)).note


def test_cells_that_differ_from_the_baseline_are_framed():
    now, before = PRESETS["Hero, monster and potion"], {"start_4": 9}
    old, new = (painted(chart.best_play(solved(n))) for n in (now.replace(**before), now))
    options = {"Attack", "Drink"}
    changed = [cell for cell in new if {old.get(cell), new[cell]} == options]
    drawn = chart.best_play(solved(now, now.replace(**before)))
    [frames] = [each for each in drawn.traces if each["name"] == "Differs from the baseline"]
    assert len(frames["x"]) == 6 * len(changed) > 0


def test_when_the_other_player_chooses_the_findings_are_theirs():
    armies, dice = {"attackers": 3, "defenders": 2}, {"Attack": "d6", "Defence": "d6"}
    rules = game(RISK, armies, dice, players=2, shared=True)
    table = tables.ways_to_play(solved(rules), 0)
    assert table.caption == "Ways to play for player 2"
    assert table.rows[0] == ["Best play", percent(1 - 0.6390998808), "nothing"]
    assert [row[0] for row in table.rows[2:4]] == ["Always the lowest n", "Always the highest n"]


def test_the_aid_has_the_rule_and_a_map_for_each_turn_that_needs_one():
    card, *maps, _ = aid.tables(solved(OwnGame()))
    assert "take “Bank” when pot is 15 or more" in card.caption
    assert [each.title.partition(",")[0] for each in maps] == ["With turns 2", "With turns 3"]
    assert all(f"With turns {n}, “Roll again” is always best." in card.note for n in (0, 1))


def check_sentences(played, number, plain):
    rules = played.model.rules
    appraisal = solve(rules).view(OwnSolution.appraisals)[number]
    real, *findings, _, _ = said(rules, number)
    labels = sorted({label for each in plain.labels.values() for label in each})
    best = plain.result(plain.best)
    least = min(abs(best - plain.always(label)) for label in labels)
    assert ("no one option" in real or "hardly matters" in real) == bool(least)
    assert "hardly matters" not in real or least < abs(best) / 50
    at_random = abs(best - plain.result(plain.labels.get))
    for loss, way in (least, "always taking"), (at_random, "picking at random"):
        assert (f"{words.gap(rules, loss)} over {way}" in " ".join(findings)) == bool(loss)
    mattering = [each for each in map(plain.losses, plain.states) if any(each.values())]
    never = [n for n in labels if mattering and all(each.get(n, 1) for each in mattering)]
    sentence = "".join(each for each in findings if each.endswith("never right."))
    assert bool(sentence) == bool(never)
    assert all(words.option_words(appraisal, label) in sentence for label in never[:5])


def check_look_up(played, number, plain):
    rules, state = played.model.rules, plain.states[-1]
    shown = Shown(solved(rules, choice=number))
    if any("[" in name or " left" in name for name in shown.guide.features):
        return  # no formula reads those
    picks = {value_pick(name): plain.model.sure(name, state) for name in shown.guide.features}
    table, losses = tables.look_up(solved(rules, choice=number, **picks)), plain.losses(state)
    assert [row[1].lower().endswith("best") for row in table.rows] == [
        not n for n in losses.values()
    ]
    answer = f"take {words.option_words(shown.appraisal, *plain.best(state))}"
    assert table.caption.endswith(answer if any(losses.values()) else "it makes no difference")


@settings(max_examples=settings.default.max_examples // 10)
@given(PLAYED)
def test_what_is_said_of_each_choice_of_a_random_game_is_what_the_plain_model_finds(played):
    for number, plain in enumerate(played.choices().values()):
        check_sentences(played, number, plain)
        check_look_up(played, number, plain)
    assert "Rule of thumb" in aid.tables(solved(played.model.rules))[0].caption
