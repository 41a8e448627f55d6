"""The lines, the grid and their titles, against sums of dice that are counted out."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solvers.analysis.variants import Variant, variants_of
from solvers.games import GAMES
from tabletop_odds import DicePool, DiceRace
from tabletop_odds.files.design import Design
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.variants import comparison, grid, lines, words
from tabletop_odds.variants.making import preset_design
from tests.findings import highest, some

# 3d6, d20 and 7d2 share a mean, as do 2d6 and d13, and 2d3 and d7.
ROLLS = [(3, 6), (1, 20), (7, 2), (2, 6), (1, 13), (2, 3), (1, 7), (0, 6), (1, 4)]
rolls = st.lists(st.sampled_from(ROLLS), min_size=2, max_size=3).map(
    lambda drawn: dict(zip("ABC", drawn, strict=False))
)


def totals(count, sides):
    ways = Counter(map(sum, product(range(1, sides + 1), repeat=count)))
    return {total: Fraction(times, sides**count) for total, times in ways.items()}


def compared(named, needs=(), **picks):
    changes = {
        name: {"count": count, "faces": f"d{sides}"} for name, (count, sides) in named.items()
    }
    against = variants_of(DicePool, {f"{need}+": {"need": need} for need in needs})
    design = Design(DicePool(), variants=variants_of(DicePool, changes), against=against)
    return SolvedDesign(design, {comparison.WITHOUT_NOW: True, **picks})


def names_in(text):
    return re.findall("“(.*?)”", text)


@some
@given(rolls, st.sampled_from([*lines.READINGS]))
def test_each_line_has_its_variants_chances(named, reading):
    counts = {"Exactly": int.__eq__, "At least": int.__ge__, "At most": int.__le__}[reading]
    chart = lines.chart(compared(named, **{comparison.READING: reading}))
    assert [trace["name"] for trace in chart.traces] == [*named]
    for trace, roll in zip(chart.traces, named.values(), strict=True):
        odds = totals(*roll)
        expected = [
            sum(p for total, p in odds.items() if counts(total, int(x))) for x in trace["x"]
        ]
        assert [*trace["y"]] == pytest.approx(expected, abs=1e-5)
        assert odds.keys() <= {*trace["x"]}


@some
@given(rolls)
def test_the_title_names_the_lowest_and_highest_mean_or_else_the_widest_spread(named):
    title = lines.chart(compared(named)).title
    means = {name: Fraction(count * (sides + 1), 2) for name, (count, sides) in named.items()}
    spreads = {name: count * (sides**2 - 1) for name, (count, sides) in named.items()}
    if len({*means.values()}) > 1:
        low, high = title.split(" to ")
        assert names_in(low) == highest({name: -mean for name, mean in means.items()})
        assert names_in(high) == highest(means)
        assert float(high.split()[0]) == max(means.values())
    else:
        assert "for each" in title
        assert names_in(title) == (highest(spreads) if len({*spreads.values()}) > 1 else [])


@some
@given(rolls, st.sets(st.integers(0, 22), min_size=1, max_size=4), st.sampled_from([1, -1]))
def test_the_grid_points_out_exactly_those_that_are_nowhere_the_best(named, needs, sign):
    def success(roll, need):
        return sum(chance for total, chance in totals(*roll).items() if total >= need)

    best = [highest({n: sign * success(roll, need) for n, roll in named.items()}) for need in needs]
    never = [name for name in named if not any(name in column for column in best)]
    always = [name for name in named if all(name in column for column in best)]
    pick = {f"{comparison.BEST}.success": "Highest" if sign > 0 else "Lowest"}
    title = grid.chart(compared(named, needs, **pick)).title
    if always == [*named]:
        assert title.endswith("all alike")
    elif always and len(always) + len(never) == len(named):
        assert (names_in(title), title.endswith("the best against every one")) == (always, True)
    elif never:
        assert (names_in(title), title.endswith("nowhere the best")) == (never, True)
    else:
        assert title.endswith("each variant is the best somewhere")


def test_only_the_club_is_the_best_against_no_monster():
    design = preset_design(GAMES["dice-pool"], "Weapons against monsters")
    title = grid.chart(SolvedDesign(design)).title
    assert title == "Mean throws to the goal: “Club” is nowhere the best"


def test_an_invalid_variant_is_a_gap_of_which_nothing_is_claimed():
    named = {"Ahead": {"head_start_1": 5}, "Far ahead": {"head_start_1": 15}}
    against = {"Short": {"target": 10}, "Long": {"target": 16}}
    design = Design(DiceRace(), "", "", None, *(variants_of(DiceRace, x) for x in (named, against)))
    picks = {comparison.WITHOUT_NOW: True, comparison.FIGURE: "Player 2 wins"}
    solved = SolvedDesign(design, picks)
    assert "Far ahead" not in grid.chart(solved).title
    assert lines.chart(solved).title.endswith("(“Far ahead” cannot be drawn)")
    assert "“Far ahead”: “Head start” must be below" in words.figures_table(solved).note


def test_a_colour_stays_with_its_name_when_others_are_hidden_or_moved():
    def colours(*variants):
        traces = lines.chart(SolvedDesign(Design(DicePool(), variants=variants))).traces
        return {trace["name"]: trace["line"]["color"] for trace in traces}

    one, two = variants_of(DicePool, {"One": {"count": 1}, "Two": {"count": 2}})
    both = colours(one, two)
    assert len({*both.values()}) == 3
    assert colours(two, one) == both
    assert colours(Variant("One", one.changes, hidden=True), two).items() < both.items()


def test_a_line_shows_beside_an_identical_one_that_is_drawn_over_it():
    traces = lines.chart(compared({"A": (2, 6), "B": (1, 13), "C": (2, 6), "D": (2, 6)})).traces
    first, other, second, top = (trace["line"]["width"] for trace in traces)
    assert first > second > top == other


def test_a_yes_or_no_is_compared_by_the_chance_of_a_yes():
    variants = variants_of(DicePool, {"Two": {"count": 2}, "Three": {"count": 3}})
    against = variants_of(DicePool, {"Any": {}})
    solved = SolvedDesign(Design(DicePool(score="total >= 10"), variants=variants, against=against))
    assert grid.chart(solved).title == "Yes: “Three” is the best against every one"
    assert words.figures_table(solved).rows == [["Yes", "16.7%", "62.5%"]]


@pytest.mark.parametrize(("other", "title"), [("damage", "Score (damage)"), ("hit", "Score")])
def test_the_axis_has_the_unit_if_the_variants_agree_on_it(other, title):
    variants = variants_of(DicePool, {"Two": {"count": 2, "unit": other}})
    chart = lines.chart(SolvedDesign(Design(DicePool(unit="damage"), variants=variants)))
    assert chart.xaxis["title"]["text"] == title
