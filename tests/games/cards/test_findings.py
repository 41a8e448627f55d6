"""Every title, verdict, offer and table, against the plain model's fractions."""

import re
from collections import defaultdict
from fractions import Fraction
from functools import cache
from math import comb

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from solvers.cards import PRESETS, Cards, CardsSolution
from solvers.cards.wanted import SIGNS, Wish, patterns_in, wanting, wishes_in
from solvers.core.errors import Refused
from tabletop_odds import solve
from tabletop_odds.files.design import Design
from tabletop_odds.games.cards import aid, charts, copies, hands, mulligans, words
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.ui.editor import Editor
from tabletop_odds.variants import lines
from tabletop_odds.words.numbers import amount, percent, rough
from tests.agreement import close
from tests.findings import solved, some, titles_of
from tests.games.cards.examples import RANDOM_RULES
from tests.games.cards.plain import PlainCards

# Success is exactly 50% on turn 4, and exactly 90% on turn 8.
ONE_IN_TEN = Cards(cards=[*"AB"], copies=[1, 9], hand=1, score="A", need=1)
COUNTED = st.builds(
    Cards,
    copies=st.tuples(st.integers(1, 5), st.integers(3, 5)),
    hand=st.integers(1, 4),
    turns=st.integers(0, 2),
    need=st.integers(1, 3),
    mulligans=st.integers(1, 2),
    mulligan_cost=st.integers(0, 1),
    keep=st.sampled_from(["", "", "1 <= Land <= 2"]),
)


@cache
def success_of(rules):
    """None if no game counts."""
    try:
        solve(rules).figures["success"]
    except Refused:
        return None
    return PlainCards(rules).figures()["success"]


def percents(text):
    return re.findall(r"[<>]?[0-9.]+%", text)


@some
@given(RANDOM_RULES)
def test_the_verdict_the_offers_and_the_mean(rules):
    design, figures = solved(rules), PlainCards(rules).figures()
    chances = [figures["success"]]
    if rules.mulligans != 0 and (figures["success"] or rules.is_yes_or_no):
        chances.append(success_of(rules.replace(mulligans=0)))
    assert percents(words.verdict(design)) == [percent(p) for p in chances if p is not None]
    for offer in words.offers(design):
        if offer.rule == "need":
            assert offer.label.endswith(rough(success_of(rules.replace(need=offer.value))))
    if not rules.is_yes_or_no:
        assert titles_of(design)["scores"].endswith(f" is {amount(figures['mean'])}")
    assert aid.tables(design)


@some
@given(RANDOM_RULES | COUNTED)
@example(ONE_IN_TEN)
def test_the_turns_that_a_title_names(rules):
    design = solved(rules)
    rows = aid.by_turn(design).rows
    chances = {int(turn): success_of(rules.replace(turns=int(turn))) for turn, _, _ in rows}
    assert [row[2] for row in rows] == [*map(percent, chances.values())]
    title = titles_of(design)["by-turn"]
    if title is None:
        assert len(set(chances.values())) == 1
        return
    title = title.replace("in the opening hand", "by turn 0")
    title = re.sub(r"passes both 50% and 90% on (.*)", r"reaches 50% by \1, and 90% by \1", title)
    claims = re.findall(r"(is|reaches|and) (\S+%) by turn ([0-9]+)", title)
    if not claims:
        assert {*map(rough, chances.values())} == {*percents(title)}
    for _, chance, turn in claims:
        if "reaches" in title and f"is {chance} by turn {turn}" not in title:
            level = Fraction(chance.removesuffix("%")) / 100
            assert int(turn) == min(each for each in chances if chances[each] >= level)
        else:
            assert chance == rough(chances[int(turn)])


def test_a_combo_is_followed_until_it_passes_90_percent():
    assert "90% by turn" in titles_of(solved(PRESETS["A two-card combo by turn 4"]))["by-turn"]


def test_a_chance_that_falls_is_not_followed_to_the_end_of_the_deck():
    rules = Cards(score="Land >= 2 and Land <= 4", need=1)
    last = rough(at_least(2, 24, 17) - at_least(5, 24, 17))
    assert titles_of(solved(rules))["by-turn"].endswith(f"and {last} by turn 10")


def test_a_typed_test_is_a_success_when_it_holds():
    editor = Editor(Design(Cards()))
    editor.change("score", "Spell")
    assert editor.rules.need == 3
    editor.change("score", "Land >= 2 and Spell >= 1")
    assert solve(editor.rules, True).figures["success"] == at_least(2, 24, 7) - at_least(7, 24, 7)


def at_least(need, copies, seen, size=60):
    ways = sum(comb(copies, k) * comb(size - copies, seen - k) for k in range(need, seen + 1))
    return Fraction(ways, comb(size, seen))


@some
@given(st.integers(1, 40), st.integers(0, 9), st.integers(1, 5), st.booleans())
def test_copies_are_those_of_a_deck_that_keeps_its_size(lands, turns, need, is_filled):
    deck = {"cards": "Land", "copies": lands, "deck_size": 60}
    rules = Cards(**deck if is_filled else {"copies": [lands, 60 - lands]}, turns=turns, need=need)
    design = solved(rules)
    table = copies.table(design)
    for count, *cells in table.rows:
        chances = [at_least(need, int(count), int(seen)) for seen in table.header[1:]]
        assert cells == [percent(each, 0, 0) for each in chances]
    now, more = (at_least(need, each, 7 + turns) for each in (lands, lands + 1))
    title = copies.chart(design).title
    assert percents(title) in ([rough(now), rough(more)], [percent(now), percent(more)]) or (
        percents(title) == [rough(now)] and percent(now) == percent(more)
    )
    assert "the deck stays at 60" in title
    for level, fewest, _ in copies.needed(design).rows:
        wanted = Fraction(level.removesuffix("%")) / 100
        assert int(fewest) == min(n for n in range(61) if at_least(need, n, 7 + turns) >= wanted)


@some
@given(COUNTED)
def test_the_hands_that_the_advice_throws_in(rules):
    plain, title = PlainCards(rules), mulligans.openings(solved(rules)).title
    again, keeps = plain.from_deal(1)[0], defaultdict(set)
    for hand, _ in plain.opening_hands(0):
        keeps[sum(row == 0 for row, _ in hand)].add(bool(plain.keeps(hand, again)))
    thrown = {lands for lands, kept in keeps.items() if kept == {False}}
    if len(thrown) in (0, len(keeps)):
        assert title == ("No hand is kept" if thrown else "Every hand is kept")
        return
    named, share = title.split(": ")
    said = {int(each) for each in re.findall("[0-9]+", named)}
    assert said | {lands for lands in keeps if "+" in named and lands > max(said)} == thrown
    assert share == f"{rough(plain.figures()['mulligan_chance'])} of hands"


@some
@given(COUNTED | RANDOM_RULES.filter(lambda rules: rules.mulligans != 0))
def test_what_the_mulligans_are_worth(rules):
    title = mulligans.worth(solved(rules)).title
    before, now = success_of(rules.replace(mulligans=0)), success_of(rules)
    if before is None or percent(before) == percent(now):
        assert title.endswith(f"leaves success at {percent(now)}")
    else:
        moves = "raises" if now > before else "lowers"
        assert title.endswith(f"{moves} success from {percent(before)} to {percent(now)}")


def test_poker_hands_are_ranked_by_their_published_counts():
    design = solved(PRESETS["Playing cards"])
    assert hands.chart(design).title.endswith("is a run of 5 in one suit: 1 in 72,193")
    ranked = [row[0] for row in hands.table(design).rows]
    known = ["4 of a kind", "A full house", "5 of one suit", "A run of 5", "3 of a kind", "2 pairs"]
    assert [name for name in ranked if name in known] == known


def test_the_hardest_wish_is_named():
    deck = Cards(cards=["Land", "Ramp", "Draw"], copies=[24, 4, 3], deck_size=60)
    rules = wanting(deck, [Wish(2, ("Land",)), Wish(1, ("Ramp", "Draw"))])
    assert "at least 2 Land and at least 1 of Ramp or Draw in" in words.verdict(solved(rules))
    title = charts.scores(solved(rules)).title
    assert f"is at least 1 of Ramp or Draw: {percent(at_least(1, 7, 7))}" in title


@some
@given(RANDOM_RULES, st.data())
def test_menus_show_what_was_chosen_in_them(rules, data):
    groups = st.lists(st.sampled_from(rules.deck.groups), min_size=1, max_size=2, unique=True)
    how = {"sign": st.sampled_from(SIGNS), "of_rival": st.booleans()}
    wish = st.builds(Wish, st.integers(-1, 3), groups.map(tuple), st.just(""), **how) | st.builds(
        Wish, st.integers(0, 3), st.just(()), st.sampled_from(patterns_in(rules)), **how
    )
    wishes = data.draw(st.lists(wish, min_size=1, max_size=3))
    assert wishes_in(wanting(rules, wishes)) == wishes


@pytest.mark.parametrize("preset", ["A two-card combo by turn 4", "Does my rival hold an ace?"])
def test_the_copies_that_are_found_for_a_chance_give_it(preset):
    fewest = solve(PRESETS[preset]).view(CardsSolution.copies_needed, 0).fewest
    assert fewest
    for level, trial in fewest.items():
        success = solve(trial.rules, exact=True).figures["success"]
        assert success >= Fraction(str(level))
        assert trial.turns[0].success == close(success)


@pytest.mark.parametrize("wanted", [{"score": "A"}, {"score": "A >= 1"}])
def test_variants_are_compared_by_their_success(wanted):
    rules = ONE_IN_TEN.replace(**wanted)
    title = lines.chart(SolvedDesign(Design(rules, baseline=rules.replace(hand=3)))).title
    assert title == "Success: from 10.0% for “Now” to 30.0% for “Baseline”"
