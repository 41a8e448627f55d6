"""The solver and its views against a plain model that lists the hands."""

from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import example, given

from solvers.cards import PRESETS, Cards, CardsSolution
from solvers.cards.hands import FAMILIES
from solvers.cards.readings import Hand
from solvers.cards.rules import Sizes
from solvers.cards.simulator import Shuffled
from solvers.core.errors import Refused
from tabletop_odds import solve
from tests.agreement import assert_figures, close
from tests.findings import some
from tests.games.cards.examples import RANDOM_RULES
from tests.games.cards.plain import PlainCards

# With one A of two cards, the chance is 1/2 whether the hand is kept or not.
TIED = Cards(cards=[*"AB"], copies=[3, 3], hand=2, turns=1, score="A", need=2, mulligans=1)


@given(RANDOM_RULES)
@example(TIED)
@example(TIED.replace(mulligan_cost=0))
def test_figures_and_scores_are_those_of_every_hand_listed(rules):
    plain = PlainCards(rules)
    assert_figures(rules, plain.figures())
    table = solve(rules, exact=True).tables["scores"]
    assert dict(zip(table["score"], table["chance"], strict=True)) == plain.scores()


def test_a_hand_that_is_as_good_as_a_mulligan_is_kept():
    assert_figures(TIED.replace(mulligan_cost=0), {"mulligan_chance": Fraction(1, 5)})


@some
@given(RANDOM_RULES)
def test_each_turn_is_the_game_with_that_many_turns(rules):
    def success(turns):
        try:
            return solve(rules.replace(turns=turns), exact=True).figures["success"]
        except Refused:
            return None

    table, outlook = solve(rules, True).tables["by_turn"], solve(rules).view(CardsSolution.outlook)
    assert [*table["turn"]] == [*range(rules.turns + 1)]
    assert [*table["success"]] == [*map(success, table["turn"])]
    assert len(outlook) >= len(table)
    for turn, each in enumerate(outlook):
        seen = min(rules.hand + turn * rules.draws, len(PlainCards(rules).deck))
        assert each == (turn, seen, close(success(turn)))


@given(RANDOM_RULES)
def test_the_simulator_reads_a_hand_as_the_plain_model_does(rules):
    plain, every = PlainCards(rules), list(rules.deck.cards)
    sizes = Sizes(0, *rules.sizes(0)[::2])
    dealt = Shuffled(rules.deck, sizes, 12, np.random.default_rng(1))
    hands = (
        [[every[card] for card in each] for each in dealt.hand(hand)]
        for hand in (Hand.OWN, Hand.RIVAL)
    )
    expected = [plain.value(rules.formula, *both) for both in zip(*hands, strict=True)]
    assert dealt.value(rules.formula).tolist() == expected


def holds(plain, hand, kind, size):
    """Several sets are looked for with each wild card tried as each value."""
    if kind in FAMILIES:
        return plain.read(kind, plain.rules.deck.every_row, hand, 1, "") >= size
    sets = {"full house": [3, 2], "pairs": [2] * size, "threes": [3] * size}[kind]
    wilds = [card for card in hand if card[0] in plain.rules.deck.wild_rows]
    held = Counter(value for row, value in hand if (row, value) not in wilds)
    counts = sorted((held[value] for value in plain.rules.deck.all_values), reverse=True)
    short = sum(max(0, wanted - count) for wanted, count in zip(sets, counts, strict=False))
    return len(counts) >= len(sets) and short <= len(wilds)


@some
@given(RANDOM_RULES)
def test_each_ranked_hand_has_its_chance_and_none_is_left_out(rules):
    rules = rules.replace(hand=min(6, rules.deck.size - 1), turns=0)
    plain, result = PlainCards(rules), solve(rules)
    found = {
        each[:2]: each.chance
        for name in FAMILIES
        for each in result.view(CardsSolution.holdings, name)
    }
    suits = {row for row, _ in plain.deck} - {plain.blank, *rules.deck.wild_rows}
    kinds = [("full house", 5), ("pairs", 2), ("pairs", 3), ("threes", 2), ("alike", 2)]
    names = ["alike", "run", *(["suited", "suited_run"] if len(suits) > 1 else [])]
    kinds += [(name, size) for name in names for size in range(3, 7)]
    hands = plain.opening_hands(0)
    chances = {kind: sum(p for hand, p in hands if holds(plain, hand, *kind)) for kind in kinds}
    assert found == {kind: close(chance) for kind, chance in chances.items() if chance}


@some
@given(RANDOM_RULES.filter(lambda rules: rules.mulligans != 0))
def test_each_opening_hand_has_its_worth_and_its_choice(rules):
    plain, found = PlainCards(rules), solve(rules).view(CardsSolution.openings, 0)
    again = plain.from_deal(0 if rules.mulligans is None else 1)[0]
    chances, kept, endings = Counter(), Counter(), defaultdict(Counter)
    for hand, chance in plain.opening_hands(0):
        read = [plain.value(replace(each, hand=Hand.OWN), hand) for each in found.readings]
        capped = zip(read, found.caps, strict=True)
        values = tuple(value if cap is None else min(value, cap) for value, cap in capped)
        chances[values] += chance
        kept[values] += chance * plain.keeps(hand, again)
        endings[values].update({end: chance * each for end, each in plain.endings(hand).items()})
    assert len(found.hands) + found.unlisted == len(chances)
    assert (found.success_again, found.thrown_in) == (
        close(plain.success(again)),
        close(1 - kept.total()),
    )
    for values, *figures in found.hands:
        expected = chances[values], kept[values] / chances[values], plain.success(endings[values])
        assert figures == [*map(close, expected)]


def test_with_no_mulligan_left_there_is_nothing_to_choose():
    with pytest.raises(Refused, match="every hand is kept"):
        solve(Cards()).view(CardsSolution.openings, 0)


@pytest.mark.parametrize(
    ("rules", "caps"),
    [
        (Cards(mulligans=1, turns=2), [3]),
        (Cards(mulligans=1, keep="2 <= Land <= 5"), [6]),
        (Cards(mulligans=1, need=7), [None]),
        (PRESETS["A two-card combo by turn 4"], [1, 1, None]),
    ],
)
def test_opening_hands_are_joined_only_where_more_cards_change_nothing(rules, caps):
    assert solve(rules).view(CardsSolution.openings, 0).caps == caps


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"given": "Land > 7"}, "never holds"),
        ({"mulligans": None, "mulligan_cost": 0, "keep": "Land > 7"}, "never end"),
    ],
)
def test_a_game_that_never_counts_is_refused(given, reason):
    with pytest.raises(Refused, match=reason):
        solve(Cards(**given)).figures["success"]
