import re
from itertools import product
from operator import ge

import pytest
from hypothesis import example, given, settings

from solvers.risk import PRESETS
from solvers.risk.solver import RiskSolution
from tabletop_odds import Risk
from tabletop_odds.files.design import Design
from tabletop_odds.games.risk import aid, charts, rule_words, strategy_charts, words
from tabletop_odds.solved import SolvedDesign
from tests.games.risk.examples import RANDOM_RULES


def solved(rules, **picks):
    return SolvedDesign(Design(rules), picks)


def numbers(text):
    return [int(each) for each in re.findall(r"-?\d+", text)]


def holds(caption, attack_dice, defenders, territory):
    """Reads a card's heading as a player does."""
    if not (found := re.search(r"(.*) against (.*) attack di\w+, with (.*) defenders", caption)):
        return False
    where, attack, [left] = map(numbers, found.groups())
    enough = defenders >= left if "or more" in caption else defenders == left
    return enough and attack[0] <= attack_dice <= attack[-1] and territory in (where or [1])


def look_up(card, throw):
    def fits(name):
        spans = map(numbers, name.split(", then ")) if name != "Dice" else []
        return all(span[0] <= die <= span[-1] for span, die in zip(spans, throw[1:], strict=False))

    [row] = [row for row in card.rows if fits(row[0])]
    return int(row[card.header.index(str(throw[0]))])


@settings(max_examples=settings.default.max_examples // 2)
@given(RANDOM_RULES.filter(lambda rules: rules.defence != "optimal"))
@example(Risk(attackers=12, defenders=[1, 6, 5]))
@example(Risk(attackers=6, defenders=[4, 2], fort=[0, 1], attack_leader="d8", ties="nobody"))
@example(PRESETS["Campaign"])
@example(PRESETS["Capital"])
@example(PRESETS["Eight-sided commanders"])
@example(PRESETS["A fort on the way"].replace(attackers=6, defend_leader=["d8", None, None]))
@example(Risk(attackers=5, defenders=5, max_attack_dice=4, max_defend_dice=4))
def test_the_printed_cards_give_the_right_dice_in_every_state(rules):
    design = solved(rules)
    cards = aid.tables(design)[:-1]
    for territory, armies in enumerate(rules.each("defenders")):
        attackers = range(rules.retreat_at + 1, rules.attackers - territory + 1)
        fewest = rules.fewest_defenders(territory)
        for left, defenders in product(attackers, range(fewest, armies + 1)):
            dice = min(left, rules.max_attack_dice)
            own = [card for card in cards if holds(card.caption, dice, defenders, territory + 1)]
            assert len(own) <= 1
            strategy = design.result.view(RiskSolution.strategy_at, left, defenders, territory)
            for throw, best in strategy.replies.items():
                most = min(defenders, rules.max_defend_dice)
                assert best == (look_up(own[0], throw) if own else most)


def test_a_card_of_the_optimal_defence_names_its_one_state():
    cards = aid.tables(solved(Risk(attackers=6, defenders=[2, 3], defence="optimal")))
    assert [card.caption for card in cards] == [
        "Defence with 6 attackers against 2 defenders in territory 1",
        "Defence with 5 attackers against 3 defenders in territory 2",
        "Chance of conquering both territories",
    ]
    assert "territory 1" in cards[-1].note


def test_no_rule_is_printed_where_no_short_one_is_true():
    capital = solved(PRESETS["Capital"].replace(ratio="0.1"))
    assert aid.tables(capital)[0].note == "Each cell is the number of dice to throw."
    assert words.rulebook(capital.result.view(RiskSolution.rulebook, 10, 10, 0)).startswith(
        "No short rule is true"
    )


def follow(rule, throw):
    """Reads a rule of thumb as a player does."""
    main, _, exceptions = rule.partition("Exceptions: ")

    def parts(text):
        for part in text.split(";"):
            if count := re.search(r"(\w+) di(e|ce)", part):
                named = re.findall(r"\d+(?:-\d+)*", part)
                yield ["one", "two", "three", "four"].index(count[1]) + 1, named

    for dice, named in parts(exceptions):
        if words.throw_words(throw) in named:
            return dice
    for dice, named in parts(main):
        least = [map(int, each.split("-")) for each in named]
        if not least or any(all(map(ge, throw, each)) for each in least):
            return dice
    raise AssertionError(f"{rule} says nothing of {throw}")


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("ratio", ["0.5", 1])
def test_every_preset_has_a_rule_of_thumb_that_is_true(preset, ratio):
    rules = PRESETS[preset].replace(ratio=ratio)
    result, state = solved(rules).result, words.opening(rules)
    rule = words.rulebook(result.view(RiskSolution.rulebook, *state))
    replies = result.view(RiskSolution.strategy_at, *state).replies
    assert {throw: follow(rule, throw) for throw in replies} == replies


def test_a_chart_for_one_state_names_it():
    design = solved(Risk(), attackers_left=3, defenders_left=2)
    for draw in (strategy_charts.state_strategy, strategy_charts.flips):
        assert draw(design).title.startswith("With 3 attackers against 2 defenders")


def test_the_conquest_map_has_numbers_where_they_fit():
    assert charts.conquest_map(solved(Risk())).traces[0]["text"][-1][-1] == "46"
    assert "text" not in charts.conquest_map(solved(Risk(attackers=30))).traces[0]


def test_the_attackers_for_80_percent_are_printed():
    def conquest(attackers):
        return solved(Risk(attackers=attackers)).result.figures["conquest"]

    fewest = next(n for n in range(10, 40) if conquest(n) >= 0.8)
    assert f"80% takes {fewest}," in charts.needed(solved(Risk())).title


@pytest.mark.parametrize(
    ("rules", "ending"),
    [
        ({"ties": "nobody"}, "; ties harm nobody."),
        ({"ties": "both"}, "; ties cost each side an army."),
        ({"attack_leader": "d8"}, "; one attack die is a leader's d8."),
        ({"defend_spare": 1}, "; the defender throws one more die and drops the lowest."),
        ({"goal": 4}, "; the attacker wins by leaving 4 defenders or fewer."),
        ({"fort": -1, "clamp": False}, " the highest defence die −1, even past its faces."),
        (
            {"defenders": [1, 2, 3, 4], "fort": [1, 0, 1, 2]},
            " die +1 in territories 1 and 3, and +2 in territory 4, but never above 6.",
        ),
        ({"attack_bonus": 1, "attack_leader": "d8"}, " dice get +1 each, but never above 8."),
        ({"defend_bonus": [1, -1]}, " second die gets −1, but never below 1 or above 6."),
        ({"defenders": [1, 2], "defend_die": ["d6", "d4"], "fort": [0, 1]}, " never above 4."),
        ({"defenders": [1, 2], "defend_die": ["d6", "d4"], "fort": 1}, " of the dice there."),
        (
            {"defenders": [1, 2], "defend_leader": [None, "d10"]},
            "; one defence die is a leader's d10 in territory 2.",
        ),
    ],
)
def test_the_sentence_states_each_house_rule(rules, ending):
    assert rule_words.sentence(Risk(**rules)).endswith(ending)


def test_the_heatmap_grows_to_a_leaders_faces():
    heatmap = strategy_charts.opening_strategy(solved(Risk(attack_leader="d10")))
    assert list(heatmap.xaxis["ticktext"]) == [*map(str, range(1, 11))]
    assert list(heatmap.yaxis["ticktext"]) == [*map(str, range(1, 7))]


def test_a_card_says_which_dice_to_throw_in_its_own_territory():
    rules = Risk(defenders=[3, 3], defend_leader=[None, "d8"], defend_spare=1, goal=1)
    first, second, _, conquest = aid.tables(solved(rules))
    assert ("territory 1" in first.caption, "leader" in first.note) == (True, False)
    assert ("territory 2" in second.caption, "leader's d8" in second.note) == (True, True)
    assert "throws one more die and drops the lowest" in first.note
    assert "Leaving 1 defender or fewer in the last territory counts" in conquest.note


def test_territories_with_the_same_replies_share_a_card():
    rules = Risk(attackers=6, defenders=[4, 2], fort=[0, 1], attack_leader="d8", ties="nobody")
    card, _, _ = aid.tables(solved(rules))
    assert card.caption.startswith("Defence in territories 1 and 2,")


def test_no_state_past_the_goal_can_be_picked():
    assert words.picked(solved(Risk(goal=4), defenders_left=2)).defenders == 5
