"""How a turn is read, and how what is wrong with it is said."""

import pickle
import re
from fractions import Fraction

import pytest

from solvers.core.errors import RuleError
from solvers.own.rules import DEFAULT_TURN, OwnGame
from solvers.own.text.slip import TurnError
from tabletop_odds import solve
from tests.games.own.examples import game

ROWS = {"dice": {"Attack": "3x hit, 3x -"}, "decks": {"Events": "2x storm, 3x calm"}}


def slip_in(turn, **rules):
    with pytest.raises(TurnError) as refusal:
        game(turn, **ROWS | rules)
    return refusal.value.slip


@pytest.mark.parametrize(
    "written",
    [
        DEFAULT_TURN.upper(),
        DEFAULT_TURN.replace("    ", "\t").replace("\n", "\r\n"),
        "\n  # Pig\n  " + DEFAULT_TURN.replace("    ", " ").replace("\n", "  # so\n\n  "),
        DEFAULT_TURN.replace(": stop", ":\n          stop").replace("; stop", "\n            stop"),
        DEFAULT_TURN.replace(">=", "≥").replace("-=", "−=").replace("= 1:", "== 1:"),
        DEFAULT_TURN.replace("if turns <= 0: lose", "if turns > 0: end turn; else: lose"),
    ],
    ids=["capitals", "tabs", "comments", "blocks", "signs", "else"],
)
def test_the_same_turn_written_another_way(written):
    assert solve(OwnGame(turn=written)).figures["win_1"] == pytest.approx(0.7280830718)


@pytest.mark.parametrize(
    ("turn", "chance"),
    [
        ("if chance(40%): win", "2/5"),
        ("if chance(0.25): win", "1/4"),
        ("if chance(12.5%): win", "1/8"),
        ("if chance(gold/10): win", "3/10"),
        ("if chance(gold/2): win", "1"),
        ("if chance(1/2 * 1/3): win", "1/6"),
        ("if chance(d2/2): win", "3/4"),
        ("if (2d6) >= 7: win", "7/12"),
        ("if 2d6 >= gold + 4: win", "7/12"),
        ("if 2d20kh1 >= 11: win", "3/4"),
        ("if d6 = d6: win", "1/6"),
        ("if 2 < d6 < 5: win", "1/3"),
        ("n = d3 - 1 / if n > 0 and gold/n > 2: win", "1/3"),
        ("throw -2 Attack / if Attack.hit = 0: win", "1"),
        ("throw Attack / throw 0 Attack / if hit: win", "0"),
        ("draw 9 Events / if Events.storm = 2 and Events.left = 0: win", "1"),
        ("draw 4 Events / discard Events / draw Events / if storm: win", "2/5"),
        ("draw 4 Events / shuffle Events / if Events.left = 5 and not calm: win", "1"),
        ("choose n from 3 to 1 / if n = 3: win", "1"),
        ("choose: /  Never if 0: lose / win", "1"),
        ("gold=-1 / if gold = 1 or 0 > gold: win", "1"),
        ("ok = gold > 1 and gold = 3 / if ok: win", "1"),
        ("total = 2 / if total = 2: win", "1"),
        ('"draw" = d2 / if "draw" = 2: win', "1/2"),
    ],
)
def test_what_a_step_means(turn, chance):
    rules = game(f"{turn} / lose", {"gold": 3}, **ROWS)
    assert solve(rules, exact=True).figures["win_1"] == Fraction(chance)


@pytest.mark.parametrize(
    ("typed", "mended"),
    [
        ("if gold > 3 win", "if gold > 3: win"),
        ("if gold is at least 3 then win", "if gold >= 3: win"),
        ("if gold => 3: win", "if gold >= 3: win"),
        ("win if gold > 3", "if gold > 3: win"),
        ("add 2 to gold", "gold += 2"),
        ("gold + 2", "gold += 2"),
        ("gold++", "gold += 1"),
        ("lose 2 gold", "gold -= 2"),
        ("lose a turn", "end turn"),
        ("roll 2d6", "roll = 2d6"),
        ("throw 2d6", "roll = 2d6"),
        ("roll 3 Attack", "throw 3 Attack"),
        ("trhow 3 Attack", "throw 3 Attack"),
        ("throw 2 Events", "draw 2 Events"),
        ("draw 2 cards from Events", "draw 2 Events"),
        ("gold += glod  # twice", "gold += gold  # twice"),
        ("if 5d10 >= 7: win", "if (5d10) >= 7: win"),
        ("if gold = 1 or 2: win", "if gold = 1 or gold = 2: win"),
        ("gold =+ d6", "gold += d6"),
        ("gold =- 1", "gold -= 1"),
        ("if gold: gold = 0 and pot = 0", "if gold: gold = 0; pot = 0"),
        ("gold += 1 and win", "gold += 1; win"),
        ("gold += 1, pot -= 1", "gold += 1; pot -= 1"),
        ("draw 2 Events cards", "draw 2 Events"),
    ],
)
def test_a_slip_comes_with_the_line_that_would_be_right(typed, mended):
    slip = slip_in(f"gold += 1 / {typed}")
    assert (slip.line, slip.mended) == (2, mended)
    assert game(f"gold += 1 / {mended}", **ROWS)


@pytest.mark.parametrize(
    ("turn", "said"),
    [
        ("", "line 1: The turn is empty"),
        ("win / gold += wood", "line 2: 'wood' is never set. The counters are gold."),
        ("if 5d10 >= 7: win", "(5d10) >= 7. To count the dice"),
        ("if 5d10 >= 7: win", "throw 5 Dice and then Dice.count(>=7)"),
        ("if round > 3: win", "needs a round limit"),
        ("other.gold += 1", "there is only one"),
        ("other chooses n from 1 to 2", "only one player"),
        ("stop", "is in none. Write end turn"),
        ("else: win", "must follow an if"),
        ("if gold: win / else: lose / else: end", "line 3: An else must follow"),
        ("if gold:", "Nothing follows the colon"),
        ("win /     lose", "line 2: This is indented, but line 1 ends in no colon"),
        ("if gold: /     win /   lose", "line 3: Its indent matches none"),
        ("choose: /  A if d6 > 3", "take no dice"),
        ("choose n from 1 to d6", "take no dice"),
        ("choose: /  gold += 1", "begins with a short name"),
        ("choose: /  A /  a", "two options called a"),
        ("choose: win", "each option on a line of its own"),
        ("if chance(40): win", "a fraction or a percentage"),
        ("if chance(7/6): win", "from 0 to 1"),
        ("gold = 1/0", "divide by a whole number above 0"),
        ("gold = 1.5", "Numbers are whole"),
        ("if d6 = 1 or 2: win", "is a whole test"),
        ("if gold != 1 and 2: win", "is a whole test"),
        ("if Events.storms: win", "is on no face of Events. Did you mean storm?"),
        ("gold = d0", "is not a roll"),
        ("gold = Attack.left", "Attack is not one"),
        ("throw Atack", "Did you mean Attack?"),
        ("win = 3", "needs another name"),
        ("end if", "ends where its indent does"),
        ("__import__('os').system('x')", "cannot be read"),
        ("if 1: " * 30 + "win", "The limit is 20 blocks"),
        ("gold = " + "(" * 31 + "1" + ")" * 31, "the limit is 30 brackets"),
        ("end;" * 601, "The limit is 600 steps"),
    ],
    ids=lambda text: text[:24],
)
def test_a_slip_is_refused_on_its_line(turn, said):
    assert said in str(slip_in(turn))


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ({"turn": "win\n" * 201}, "at most 200 lines"),
        ({"turn": "win\0"}, "line 1 has a character that is not text"),
        ({"aim": "speed"}, "has lose on line 10"),
        ({"score": "pot"}, "'pot' at character 1, which is never set"),
        ({"score": "banked / 0"}, "score must divide by a whole number above 0"),
        ({"dice": ["Red"], "score": "Red.total"}, "must name only counters"),
        ({"dice": ["Red"], "faces": "d6!", "deck": True}, "must list cards"),
        ({"counters": ["banked", "goal", "turns", "Goal"]}, "more than letter case"),
    ],
)
def test_rules_that_do_not_go_together_are_refused(rules, said):
    with pytest.raises(RuleError, match=re.escape(said)):
        OwnGame(**rules)


def test_an_unknown_name_could_become_a_counter():
    slip = slip_in("if Wood > 2: win")
    assert (slip.unknown, slip.columns) == ("Wood", (3, 7))
    assert pickle.loads(pickle.dumps(TurnError(OwnGame.declared["turn"].mention, slip))).slip.line


def test_what_is_never_read_or_used_is_pointed_out():
    turn = "pot += 1 / choose: /  Stop /  Go: gold += 1 / win"
    remarks = game(turn, {"gold": 0, "wood": 0}, dice={"Red": "d6"}).remarks
    assert [(line, words[:20]) for line, words in remarks] == [
        (1, "The note pot is set,"),
        (3, "Stop is only the opt"),
        (None, "The counter wood is "),
        (None, "The die or deck Red "),
    ]
    assert OwnGame().remarks == []


def test_dice_that_are_never_thrown_and_a_turn_with_no_ending_are_pointed_out():
    rules = game("gold += Red.total", dice={"Red": "d6"})
    assert [words[:16] for _, words in rules.remarks] == ["No step throws o", "No step ends the"]
    assert rules.replace(turn="throw Red; gold += Red.total", rounds=2).remarks == []


def test_a_deck_that_seems_to_lack_its_xs_is_pointed_out():
    rules = game("draw Cave / win", decks={"Cave": "6 gem, 4 bat"})
    assert [n.words for n in rules.remarks] == ["In Cave, 6 gem is one card. For copies: 6x gem"]
    assert rules.replace(faces="2 gem, 4x bat").remarks == []


def test_a_counter_may_be_called_total():
    assert solve(game("total += d6 / win", {"total": 1})).figures["mean_score"] == 4.5


def test_a_new_row_inherits_nothing():
    rules = OwnGame(counters=["a", "goal", "b"], dice=["Red"], turn="win")
    assert (rules.each("start"), rules.each("faces")) == ((0, 30, 0), ("d6",))


def test_renaming_a_row_renames_it_in_the_text_and_the_score():
    turn = "throw gold Red  # gold\nGold += Red.gold + other.gold; wood = 1\nwin gold"
    rules = game(turn, {"gold": 1, "wood": 0}, {"Red": "gold, -"}, players=2, score="2*gold-wood")
    assert rules.renaming("counters", {"gold": "my coins", "wood": "gold"}) == {
        "turn": 'throw "my coins" Red  # gold\n'
        '"my coins" += Red.gold + other."my coins"; gold = 1\nwin gold',
        "score": '2 * "my coins" - gold',
    }
    assert rules.renaming("dice", {"Red": "d8"})["turn"].count('"d8"') == 2
