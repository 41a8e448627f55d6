"""The engine against the plain model, on random turns."""

from collections import Counter

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from solvers.own.refusals import Endless
from tabletop_odds import simulate, solve
from tests.agreement import assert_figures, close
from tests.games.own.plain import Model, can_go_on_for_ever
from tests.games.own.random_turns import random_game

GAMES = st.integers(0, 2**32).map(random_game)
some = settings(max_examples=settings.default.max_examples // 4)


def explored(rules):
    model = Model(rules)
    game = model.explored(most=400)
    assume(game)
    return model, game


@given(GAMES)
def test_random_turns_match_the_plain_model(rules):
    model, game = explored(rules)
    if can_go_on_for_ever(game):
        with pytest.raises(Endless):
            solve(rules).figures["win_1"]
    else:
        assert_figures(rules, model.figures(game))


def point(chances, tenths):
    return min(n for n in chances if 10 * sum(p for m, p in chances.items() if m <= n) >= tenths)


@some
@given(GAMES)
def test_each_round_stands_as_in_the_plain_model(rules):
    model, game = explored(rules)
    assume(not can_go_on_for_ever(game))
    result = solve(rules)
    length, course = (
        result.tables["length"],
        result.tables["course"].set_index(["round", "counter"]),
    )
    for number, standing in enumerate(model.after_each_round(game, min(3, len(length))), 1):
        over = sum(chance for state, chance in standing.items() if state.ending)
        assert length["over_by"][number - 1] == close(over)
        assert (result.figures["median_rounds"] <= number) == (2 * over >= 1)
        assert (result.figures["rounds_90"] <= number) == (10 * over >= 9)
        for name in rules.counters:
            chances = Counter()
            for state, chance in standing.items():
                chances[model.at_the_end(name, state)] += chance
            mean = sum(value * chance for value, chance in chances.items())
            points = [point(chances, tenths) for tenths in (1, 5, 9)]
            assert course.loc[number, name].tolist() == [close(mean), *points]
    assert (length["round"] * length["chance"]).sum() == pytest.approx(
        result.figures["expected_rounds"]
    )


@some
@given(GAMES)
def test_floats_and_fractions_make_the_same_choices(rules):
    assume(not can_go_on_for_ever(explored(rules)[1]))
    floats, exact = (solve(rules, exact).tables["choices"] for exact in (False, True))
    assert list(floats["best"]) == list(exact["best"])
    for column in "chance", "lead":
        assert list(floats[column]) == list(map(close, exact[column]))
    assert list(floats["lead"] == 0) == list(exact["lead"] == 0)


@some
@given(GAMES)
def test_games_with_real_dice_agree(rules):
    assume(not can_go_on_for_ever(explored(rules)[1]))
    figures, played = solve(rules).figures, simulate(rules, 2000, seed=1)
    for name, (estimate, low, high) in played.iterrows():
        assert abs(figures[name] - estimate) <= high - low + 1e-12, name
