import re
from itertools import product

from hypothesis import example, given, settings

from solvers.risk import PRESETS
from solvers.risk.solver import RiskSolution
from tabletop_odds import Risk
from tabletop_odds.files.design import Design
from tabletop_odds.games.risk import aid, charts, strategy_charts, words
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
@example(PRESETS["Campaign"])
@example(PRESETS["Capital"])
@example(Risk(attackers=5, defenders=5, max_attack_dice=4, max_defend_dice=4))
def test_the_printed_cards_give_the_right_dice_in_every_state(rules):
    design = solved(rules)
    cards = aid.tables(design)[:-1]
    for territory, armies in enumerate(rules.each("defenders")):
        attackers = range(rules.retreat_at + 1, rules.attackers - territory + 1)
        for left, defenders in product(attackers, range(1, armies + 1)):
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
        "Chance of conquering all 2 territories",
    ]
    assert "territory 1" in cards[-1].note


def test_no_rule_is_printed_where_no_short_one_is_true():
    capital = solved(PRESETS["Capital"])
    assert aid.tables(capital)[0].note == "Each cell is the number of dice to throw."
    assert words.rulebook(capital.result.view(RiskSolution.rulebook, 10, 10, 0)).startswith(
        "No short rule is true"
    )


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
