"""What the page shows of best play, against the plain model and against solving each pool."""

from fractions import Fraction
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solvers.core.errors import Refused
from solvers.games import solve
from solvers.pool import PRESETS, DicePool, PoolSolution
from solvers.pool.advice import MOST_OPTIONS
from solvers.pool.showing import example_throw, face_names
from solvers.pool.simulator import first_throw
from solvers.throws.sides import Shown, sides_of
from tests.agreement import close
from tests.games.pool.examples import pools
from tests.games.pool.plain import Die, Model

some = settings(max_examples=settings.default.max_examples // 4)


def plain_dice(rules, throw, marks, *roles):
    """The marked dice of these roles, as the plain model has them."""
    dice = []
    for row, faces, marked in zip(rules.rows, throw, marks, strict=True):
        for face, is_marked in zip(map(row.die.face, faces), marked, strict=True):
            symbols = tuple(name for name, amount in face.symbols for _ in range(amount))
            if is_marked and row.role in roles:
                dice.append(Die(row.name, face.number, symbols, face.has_number))
    return tuple(sorted(dice))


def each_die(throw, mark):
    return tuple(tuple(mark() for _ in faces) for faces in throw)


def opposite(marks):
    return tuple(tuple(not mark for mark in row) for row in marks)


@given(pools(), st.integers(0, 2**32))
def test_advice_is_the_plain_models_for_any_throw(rules, seed):
    random, model, left = Random(seed), Model(rules), seed % (rules.rerolls + 1) or rules.rerolls
    numbers = np.random.default_rng(seed)
    throw = tuple(tuple(first_throw(row, 1, numbers)[0].tolist()) for row in rules.rows)
    held = each_die(throw, lambda: rules.keeping == "one_more" and random.random() < 0.3)
    seen = plain_dice(rules, throw, each_die(throw, lambda: True), "fixed", "deck")
    state = plain_dice(rules, throw, held, "own"), plain_dice(rules, throw, opposite(held), "own")
    exact, floats = (
        solve(rules, exact).view(PoolSolution.advice, throw, left, held) for exact in (True, False)
    )
    # The plain model also lists keeps that differ only in faces that the score cannot tell apart.
    expected = list(dict.fromkeys(model.ranked(seen, *state, left)))
    found = list(dict.fromkeys((each.success, each.mean, each.thrown) for each in exact))
    assert found == (expected[: len(found)] if len(exact) == MOST_OPTIONS else expected)
    for option, rounded in zip(exact, floats, strict=True):
        kept = plain_dice(rules, throw, option.kept, "own")
        thrown = tuple(die.row for die in plain_dice(rules, throw, opposite(option.kept), "own"))
        assert (kept, thrown) in model.options(*state, left)
        assert model.keeping(seen, kept, thrown, left) == (option.success, option.mean)
        assert option.success_lost == exact[0].success - option.success
        assert (rounded.kept, rounded.mean_lost) == (option.kept, close(option.mean_lost))


def test_a_pair_is_kept_for_five_of_a_kind():
    rules, throw = PRESETS["Five of a kind"], ((4, 0, 3, 0, 2),)
    best, second, *_ = solve(rules, exact=True).view(PoolSolution.advice, throw, 1)
    assert (best.kept, best.success) == (((False, True, False, True, False),), Fraction(1, 216))
    assert second.success_lost == Fraction(1, 216) - Fraction(1, 1296)


@pytest.mark.parametrize("exact", [False, True])
def test_an_exact_tie_goes_to_throwing_fewer_dice(exact):
    rules = DicePool(faces="d7", count=3, rerolls=1, aim="mean", need=0)  # a 4 is just the mean
    best = solve(rules, exact).view(PoolSolution.advice, ((3, 3, 0),), 1)[0]
    assert best.kept == ((True, True, False),)


def test_floats_tell_certain_success_from_nearly_certain():
    """Throwing the 1 too has the higher mean, and fails once in 10²⁰ throws."""
    rules = DicePool(faces="-, 1, 98x 50", count=10, need=1, rerolls=1)
    best = solve(rules).view(PoolSolution.advice, ((1, *[0] * 9),), 1)[0]
    assert (best.thrown, best.success) == (9, 1)


@pytest.mark.parametrize(
    ("throw", "reason"),
    [(((0, 0),), "has only 1 of “ace”"), (((0,),), "each die"), (((0, 2),), "one of its faces")],
)
def test_an_impossible_hand_is_refused(throw, reason):
    rules = DicePool(faces="ace, 9x -", role="deck", count=2, score="ace")
    with pytest.raises(Refused, match=reason):
        solve(rules).view(PoolSolution.advice, throw, 0)


@some
@given(pools())
def test_the_first_throws_add_up_to_the_figures(rules):
    result, floats = solve(rules, exact=True), solve(rules)
    table = result.tables["keeps"]
    assert list(table["chance"]) == sorted(table["chance"], reverse=True)
    assert (table["chance"].sum(), table["throw"].is_unique) == (1, True)
    for name in "success", "mean":
        assert (table["chance"] * table[name]).sum() == result.figures[name]
    words = ["throw", "keep"]
    assert floats.tables["keeps"][words].equals(table[words])
    assert [line.keep for line in floats.view(PoolSolution.crib)] == list(table["keep"][:12])


def test_first_throws_are_written_as_a_player_would_say_them():
    keeps = solve(DicePool(rerolls=1, aim="mean")).tables["keeps"].set_index("throw")["keep"]
    assert len(keeps) == 56
    assert list(keeps[["6, 5, 4", "6, 4, 1", "3, 2, 2"]]) == ["All", "6, 4", "Nothing"]
    many = PRESETS["A success pool"].replace(count=20, need=14, rerolls=1)
    line = solve(many).view(PoolSolution.crib)[0]
    assert (line.throw, line.keep) == ("8 × 7–10, 12 × 1–6", "8 × 7–10")
    seen = PRESETS["Attack against defence"].replace(count=1, role_2="fixed", rerolls=1)
    throws = solve(seen).tables["keeps"].set_index("throw")["keep"]
    assert throws["Attack: blank; Defence: block"] == "Nothing"


@some
@given(pools(), st.data())
def test_each_cell_of_the_grid_is_that_pool_solved(rules, data):
    row = data.draw(st.integers(0, len(rules.rows) - 1))
    counts, needs, success = solve(rules).view(PoolSolution.grid, row)
    assert rules.rows[row].dice in counts
    assert (1 if rules.is_yes_or_no else rules.need) in needs
    assert success.shape == (len(counts), len(needs))
    for line in range(min(3, len(counts))):
        column = data.draw(st.integers(0, len(needs) - 1))
        cell = rules.replace(**{f"count_{row + 1}": counts[line]}, need=needs[column])
        assert success[line, column] == close(solve(cell).figures["success"])


def test_the_grid_of_a_success_pool_is_the_one_that_rulebooks_print():
    counts, needs, success = solve(PRESETS["A success pool"]).view(PoolSolution.grid, 0)
    assert (counts, needs[:5]) == ([*range(1, 11)], [1, 2, 3, 4, 5])
    assert list(success[1, :3]) == [close(0.64), close(0.16), 0]


def test_a_reroll_beside_one_more_die():
    reroll, die = solve(DicePool()).view(PoolSolution.additions)
    assert (reroll.row, reroll.success) == (None, close(2143 / 2592))
    assert (die.row, die.mean) == (0, close(14))
    whole_deck = DicePool(faces="1, 2, 3", role="deck")
    assert solve(whole_deck).view(PoolSolution.additions) == []


OTHER_VALUES = {
    "threshold": 7,
    "bonus": 9,
    "rerolls": 5,
    "reroll_most": 1,
    "keeping": "one_more",
    "locked": "1",
    "aim": "mean",
}


def all_that_is_shown(rules):
    result = solve(rules)
    return [
        dict(result.figures),
        [table.to_dict() for table in result.tables.values()],
        result.view(PoolSolution.additions),
        result.view(PoolSolution.grid, 0).success.tolist(),
        result.view(PoolSolution.advice, example_throw(rules), rules.rerolls),
    ]


@pytest.mark.parametrize(
    ("rules", "active"),
    [
        (DicePool(), ["rerolls"]),
        (DicePool(role="fixed", rerolls=2, score="total + bonus"), ["bonus"]),
        (DicePool(rerolls=1, score="count(>threshold)"), list(OTHER_VALUES.keys() - {"bonus"})),
    ],
)
def test_idle_rules_change_nothing_that_is_shown(rules, active):
    assert rules.idle().keys() == OTHER_VALUES.keys() - active
    changed = rules.replace(**{name: OTHER_VALUES[name] for name in rules.idle()})
    assert all_that_is_shown(changed) == all_that_is_shown(rules)


def test_faces_to_draw():
    symbols, exploding, summed = DicePool(
        dice=["A", "B", "C"], faces=["3x Hit, 2 + 2 hit!, -, 0", "d3!", "2d2"]
    ).rows
    assert sides_of(symbols) == [
        Shown(None, (("hit", 1),), 3, False, 1 / 2),
        Shown(2, (("hit", 2),), 1, True, 1 / 6),
        Shown(None, (), 1, False, 1 / 6),
        Shown(0, (), 1, False, 1 / 6),
    ]
    assert [side.explodes for side in sides_of(exploding)] == [False, False, True]
    assert [(side.number, side.chance) for side in sides_of(summed)] == [
        (2, 0.25),
        (3, 0.5),
        (4, 0.25),
    ]
    assert face_names(exploding)[:4] == ["1", "2", "4", "5"]
    assert face_names(symbols)[:4] == ["hit", "blank", "0", "2 + 3 hit"]
