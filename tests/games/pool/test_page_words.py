from fractions import Fraction
from math import comb

import pytest

from solvers.core.errors import Refused
from solvers.pool import PRESETS
from solvers.pool.typed import from_dice
from tabletop_odds import DicePool, solve
from tabletop_odds.files.design import Design
from tabletop_odds.games.pool import dice_box, drawing, rerolls, success_table, whose, words
from tabletop_odds.games.pool.score_words import score_words
from tabletop_odds.markup.die_colours import colours_of
from tabletop_odds.presentation import summary
from tabletop_odds.solved import SolvedDesign


def solved(rules):
    return SolvedDesign(Design(rules))


@pytest.mark.parametrize(
    "typed",
    [
        "3d6",
        "4d6kh3",
        "2d20kl1-2",
        "5d10>=7",
        "2d6+1d8+3",
        "{1d8!,1d6!}kh1",
        "hit, hit, -",
        "d6*10+d6",
    ],
)
def test_the_box_shows_dice_that_mean_what_was_typed(typed):
    for before in (DicePool(), PRESETS["d20 with advantage"], PRESETS["Attack against defence"]):
        rules = dice_box.with_typed(before, typed)
        for same in (typed, dice_box.box_text(rules) or typed):
            assert (
                solve(from_dice(same), True)
                .tables["scores"]
                .equals(solve(rules, True).tables["scores"])
            )


def test_the_box_keeps_what_was_typed_until_the_dice_change():
    rules = from_dice("2D6 - d4")
    assert dice_box.box_text(rules, "2D6 - d4") == "2D6 - d4"
    assert dice_box.box_text(rules.replace(count=3), "2D6 - d4") == ""
    assert dice_box.box_text(PRESETS["d20 with advantage"], "3d6") == "2d20kh1+5"


def test_what_is_typed_over_a_deck_is_a_deck():
    hand = PRESETS["An opening hand of cards"].replace(count=5)
    assert dice_box.box_text(hand) == "5 cards from 24x land, 36x spell"
    assert dice_box.with_typed(hand, dice_box.box_text(hand)) == hand
    aces = dice_box.with_typed(hand, "4x ace, 48x -").replace(need=1)
    assert solve(aces, True).figures["success"] == 1 - Fraction(comb(48, 5), comb(52, 5))
    assert dice_box.with_typed(hand, "a, b, c").rows[0][1:] == ("a, b, c", 3, "deck")
    assert dice_box.with_typed(hand, "1..13").rows[0][1:] == ("d13", 5, "deck")
    assert dice_box.with_typed(hand, "3d6").rows[0][1:] == ("d6", 3, "own")


def test_listed_dice_keep_their_score_when_their_number_is_typed():
    monsters = PRESETS["Monster dice"]
    seven = dice_box.box_text(monsters).replace("6 dice", "7 dice")
    assert dice_box.with_typed(monsters, seven) == monsters.replace(count=7)


def test_plain_dice_keep_a_score_that_the_box_does_not_show():
    six = dice_box.with_typed(PRESETS["Five of a kind"], "6d6")
    assert six == PRESETS["Five of a kind"].replace(count=6)
    assert dice_box.with_typed(DicePool(), "2d10").need == 11
    assert dice_box.with_typed(DicePool(), "1d6").need == 4


@pytest.mark.parametrize(
    ("score", "said"),
    [
        ("highest(2) + bonus", "the total of the highest 2 dice plus 3"),
        ("count(>=threshold)", "the number of dice that show 4 or more"),
        ("max(0, A.total - B.total)", "the total in A less the total in B, but never below 0"),
        ("(total + 1) / 2", "(the total plus 1) divided by 2 (rounded down)"),
        ("mod(total, 3)", "what is left over when the total is divided by 3"),
        ("abs(A.total - 7)", "(the total in A less 7) without its sign"),
        (
            "A.count(> B.highest)",
            "the number of dice in A that show more than the highest die in B",
        ),
        ("beats(A, B, 2)", "the pairs in which A beats B, of the top 2 pairs"),
        ("if(alike > 2, bonus, 0)", "if(alike > 2, bonus, 0), with bonus 3"),
    ],
)
def test_a_score_in_words(score, said):
    assert score_words(DicePool(dice=["A", "B"], score=score, bonus=3)) == said


def test_a_pool_that_says_nothing_offers_a_way_out():
    [easier] = words.offers(solved(DicePool(need=19)))
    assert (easier.rule, easier.value) == ("need", 10)
    assert words.offers(solved(DicePool(faces="hit, -")))[0].value == "hit"
    assert words.offers(solved(DicePool())) == []


def test_the_success_table_holds_the_known_odds_of_3d6():
    chart = success_table.chart(solved(DicePool()))
    across, down = chart.xaxis["ticktext"].index("11"), chart.yaxis["ticktext"].index("3")
    assert chart.traces[0]["text"][down][across] == "50"
    assert chart.title == "Success reaches 90% with 5 dice: 97%, up from 84% with 4"


def scores_in_the_table(rules, typed=""):
    design = SolvedDesign(Design(rules), {success_table.RANGE: typed})
    return [int(need.replace("−", "-")) for need in success_table.table(design).header[1:]]


def test_the_success_table_has_every_score_that_fits():
    assert scores_in_the_table(DicePool()) == [*range(3, 19)]
    assert scores_in_the_table(DicePool(faces="d20", count=1, need=18)) == [*range(5, 21)]
    assert scores_in_the_table(DicePool(faces="d100", count=1, need=50))[:3] == [10, 20, 30]
    exported = solve(DicePool(), exact=True).tables["success_table"].set_index(["count", "need"])
    assert list(exported.success[3][[10, 11, 12]]) == [Fraction(n, 8) for n in (5, 4, 3)]
    assert exported.success[10][45] == solve(DicePool(count=10, need=45), True).figures["success"]


@pytest.mark.parametrize("typed", ["40 to 45", "40-45", "45 – 40", "40..45", "from 40 to 45"])
def test_the_scores_in_the_success_table_can_be_picked(typed):
    rules = DicePool(faces="d100", count=1)
    assert scores_in_the_table(rules, typed) == [*range(40, 46)]


def test_a_range_of_scores_may_be_negative_and_must_be_a_range():
    assert scores_in_the_table(DicePool(faces="dF"), "-3 to -1") == [-3, -2, -1]
    with pytest.raises(Refused, match="a range such as 5 to 20, or empty; got '45'"):
        scores_in_the_table(DicePool(), "45")


def test_the_score_needed_spans_the_present_dice():
    assert DicePool().everyday("need") == (3, 18)
    assert DicePool(faces="d100", count=1).everyday("need") == (1, 100)
    assert DicePool(need=25).everyday("need") == (3, 25)
    assert DicePool(count=0, need=0).everyday("need") == (0, 1)
    # 31 takes five sixes in a row, which is once in 7,776 throws, and 32 is nearly as likely.
    assert DicePool(faces="d6!", count=1).everyday("need") == (1, 32)


def test_a_yes_or_no_formula_gives_a_yes_or_no_answer():
    said = summary(solved(DicePool(score="total >= 15")))
    assert said.verdict == "The answer is yes in 9.3% of throws."  # 20 of 216
    assert [(each.label, each.value, each.unit) for each in said.readings] == [("Yes", "9.3%", "")]


def test_the_designers_words_are_used():
    rules = PRESETS["Attack against defence"].replace(goal=10, bands="Graze, Wound from 3")
    assert words.sentence(rules).endswith(
        "success takes 3 damage or more. Graze is 2 or less and Wound is 3 or more. "
        "The scores add up to a goal of 10 damage."
    )
    labels = [(each.label, each.unit) for each in summary(solved(rules)).readings]
    assert labels == [
        ("Graze", ""),
        ("Wound", ""),
        ("Mean score", "damage"),
        ("Spread", "damage"),
        ("Mean throws to the goal", "throws"),
    ]


def test_a_die_is_drawn_in_the_colour_of_its_name():
    red, other, prepared = colours_of(["Big RED dice", "Shield", "Prepared"])
    redness, *others = bytes.fromhex(red.face[1:])
    assert redness > 3 * max(others)
    assert other == prepared != red
    assert red.face in drawing.faces(DicePool(dice="Red"))


@pytest.mark.parametrize("typed", ["6, 6, 1", "6 6 1", "661", " 2x 6, 1,"])
def test_a_throw_is_read_however_it_is_typed(typed):
    assert rerolls.read_throw(DicePool().rows[0], typed) == (5, 5, 0)


@pytest.mark.parametrize(
    ("typed", "reason"), [("6 6 7", "cannot show '7'"), ("6, 6", "has 3 dice; you gave 2")]
)
def test_a_throw_that_cannot_be_says_why(typed, reason):
    with pytest.raises(Refused, match=reason):
        rerolls.read_throw(DicePool().rows[0], typed)


def test_each_face_is_drawn_and_a_name_stays_text():
    html = drawing.faces(DicePool(dice=["<i>", "B"], faces=["2x hit, 2 hit + 3!, -", "d2"]))
    drawn = [part.partition("</b>")[0] for part in html.split("<b>")[1:]]
    assert drawn == ["hit", "hit", "3 + 2 hit!", "", "1", "2"]
    assert "<i>" not in html


def test_a_deck_says_its_size_and_two_say_that_they_are_two():
    hand = PRESETS["An opening hand of cards"]
    for said in (drawing.faces(hand), words.sentence(hand)):
        assert "7 cards from a deck of 60" in said
    assert "a deck of its own" not in drawing.faces(hand)
    assert "a deck of its own" in drawing.faces(DicePool(dice=["A", "B"], role="deck"))


def test_an_explosion_that_cannot_change_the_count_is_pointed_out():
    rules = DicePool(faces="d10!", count=10, score="count(>=threshold)", threshold=10)
    assert "type 10d10&gt;=10! as the dice" in drawing.faces(rules)
    assert "counts once" not in drawing.faces(rules.replace(threshold=11))


def test_dice_that_may_be_an_opponents_are_in_doubt_once_there_are_rerolls():
    both_own = PRESETS["Attack against defence"].replace(role="own", rerolls=1)
    assert whose.rows_in_doubt(both_own) == [1]
    for settled in ({"rerolls": 0}, {"role_2": "fixed"}, {"score": "hit + count(>=2)"}):
        assert whose.rows_in_doubt(both_own.replace(**settled)) == []


def test_a_bonus_of_nothing_is_not_said():
    assert "the score is the total;" in words.sentence(DicePool(score="total + bonus"))
