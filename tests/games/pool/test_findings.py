"""Every title, verdict, offer and table, against the plain model's fractions."""

import re
from fractions import Fraction
from functools import cache
from math import sqrt

from hypothesis import example, given, settings

from solvers.pool import PRESETS, PoolSolution
from solvers.pool.showing import example_throw
from tabletop_odds import DicePool, solve
from tabletop_odds.games.pool import aid, charts, rerolls, words
from tabletop_odds.words.numbers import amount, percent, rough
from tests.findings import solved, titles_of
from tests.games.pool.examples import pools
from tests.games.pool.plain import Model, chance_of

few = settings(max_examples=settings.default.max_examples // 5)
PLAIN_DICE = 4  # the plain model is slow with more


@cache
def figures_of(rules):
    if sum(rules.each("count")) <= PLAIN_DICE:
        return Model(rules).figures()
    return solve(rules, exact=True).figures


def scores_of(rules):
    """Keeps that tie can differ in their scores, so with rerolls these are the solver's."""
    if not rules.usable_rerolls:
        return dict(sorted(Model(rules).unaided_scores().items()))
    table = solve(rules, exact=True).tables["scores"]
    return dict(zip(table["score"], table["chance"], strict=True))


def number(text):
    return int(text.replace("−", "-").replace(",", ""))


def success_with(rules, count, need):
    return figures_of(rules.replace(count_1=count, need=need))["success"]


def assert_verdict(verdict, rules, scores):
    figures, need = figures_of(rules), amount(rules.need)
    if len(scores) == 1:
        assert f"always {amount(*scores)}" in verdict
    elif figures["success"] == 0:
        assert f"{need} cannot be reached: the highest is {amount(max(scores))}" in verdict
    elif figures["success"] == 1:
        assert f"cannot fail: the lowest score is {amount(min(scores))}" in verdict
    else:
        said = ["success", "success_unaided"] if rules.usable_rerolls else ["success"]
        assert re.findall(r"[<>\d.]+%", verdict) == [percent(figures[name]) for name in said]
        assert f" {need} or more" in verdict


def assert_offers(offers, rules):
    for offer in offers:
        changed = rules.replace(**{offer.rule: offer.value})
        if offer.rule == "need":
            success = figures_of(changed)["success"]
            assert 0 < success < 1
            assert offer.label.endswith(f"{amount(offer.value)}, which succeeds {rough(success)}")
        else:
            assert len(scores_of(rules)) == 1 < len(scores_of(changed))


def assert_tail(title, scores, end):
    if len(scores) == 1:
        assert title == f"The score is always {amount(*scores)}"
        return
    said, score = re.fullmatch(r"(\S+) of scores are (\S+) or \w+", title).groups()
    chance = chance_of(scores, **{end: number(score)})
    assert (said, 0 < chance < 1) == (rough(chance), True)


def assert_dice_needed(title, rules):
    if found := re.match(r"Success reaches (\d+)% with (\d+) .*: (\S+), up from (\S+)", title):
        level, count = Fraction(int(found[1]), 100), int(found[2])
        after, before = (success_with(rules, count - fewer, rules.need) for fewer in (0, 1))
        assert before < level <= after
        assert found.groups()[2:] == (rough(after), rough(before))
    else:
        assert not re.search(r"\d", title)


def additions_to(rules):
    """By what a title calls each, in lower case."""
    found = {}
    if rules.own_dice and rules.rerolls:
        found["one more reroll"] = rules.replace(rerolls=rules.rerolls + 1)
    elif rules.own_dice:
        free = {"reroll_most": None, "keeping": "free", "locked": "", "aim": "need"}
        found["a free reroll"] = rules.replace(rerolls=1, **free)
    for place, row in enumerate(rules.rows, 1):
        if row.role != "deck" or row.dice < row.die.weights.sum():
            name = f"one more {'card' if row.role == 'deck' else 'die'}"
            name += f" in {row.name.lower()}" if rules.rows[1:] else ""
            found[name] = rules.replace(**{f"count_{place}": row.dice + 1})
    return found


def assert_one_more(title, rules):
    by_mean = rules.usable_rerolls and rules.aim == "mean"
    figure, say = ("mean", amount) if by_mean else ("success", percent)
    now = figures_of(rules)[figure]
    then = {name: figures_of(each)[figure] for name, each in additions_to(rules).items()}
    if not then:
        assert title is None
        return
    named = [name for name in then if name in title.lower()]
    if "next to nothing" in title:
        assert (named, {say(value) for value in then.values()}) == ([*then], {say(now)})
        return
    best, worst = max(then.values()), min(then.values())
    assert ("lowers" in title) == (best <= now or say(best) == say(now))
    extreme = say(worst if "lowers" in title else best)
    assert title.endswith(f"from {say(now)} to {extreme}")
    assert named == [name for name, value in then.items() if say(value) == extreme]


def assert_success_table(table, rules):
    for down, (count, *cells) in enumerate(table.rows[:2]):
        for across, (need, cell) in enumerate(zip(table.header[1:5], cells, strict=False), 1):
            chance = success_with(rules, int(count), number(need))
            assert (cell, (down, across) in table.marked) == (
                percent(chance, 0, 0),
                2 * chance >= 1,
            )


@few
@given(pools(most_rerolls=2))
@example(DicePool(count=2, faces="d4", score="lowest", need=3))  # a further die only harms
@example(DicePool(count=1, faces="d10", score="count(>=7)", need=1))  # most throws score 0
@example(DicePool(count=3, faces="d3", role="fixed", score="total = 4", need=1))
@example(DicePool(faces="hit, 3", role="deck", count=2, score="hit"))  # no score can vary
def test_every_finding_is_true(rules):
    design, scores, figures = solved(rules), scores_of(rules), figures_of(rules)
    titles, mean = titles_of(design), figures["mean"]
    spread = sqrt(sum(chance * (score - mean) ** 2 for score, chance in scores.items()))

    assert_verdict(words.verdict(design), rules, scores)
    assert_offers(words.offers(design), rules)
    assert re.fullmatch(f".* {amount(mean)}, .* {amount(spread)}", titles.pop("scores"))
    assert_tail(titles.pop("at-least"), scores, "low")
    assert_tail(titles.pop("at-most"), scores, "high")
    assert_dice_needed(titles.pop("success-table"), rules)
    assert_one_more(titles.pop("one-more"), rules)
    assert not titles, "a chart's title is not checked"

    assert_success_table(aid.success(design), rules)
    assert aid.scores(design).rows == [
        [
            amount(score),
            percent(chance, 2),
            percent(chance_of(scores, low=score), 2),
            percent(chance_of(scores, high=score), 2),
        ]
        for score, chance in scores.items()
    ]


@few
@given(pools(most_rerolls=2).filter(lambda rules: rules.usable_rerolls))
def test_the_crib_and_the_next_best_say_what_fractions_say(rules):
    """The fractions themselves are held to the plain model in `test_views.py`."""
    exact, design, throw = solve(rules, exact=True), solved(rules), example_throw(rules)
    assert aid.crib(design).rows == [
        [line.throw, percent(line.chance), line.keep, percent(line.success), amount(line.mean)]
        for line in exact.view(PoolSolution.crib)
    ]
    options = [each.view(PoolSolution.advice, throw, 1) for each in (exact, design.result)]
    assert rerolls.next_best(rules, throw, options[0]) == rerolls.next_best(
        rules, throw, options[1]
    )


def test_a_reroll_that_is_too_large_is_not_left_out_in_silence():
    rules = DicePool(faces="d20", count=14, score="run", need=5)
    assert charts.one_more(solved(rules)).title.endswith("A free reroll could not be worked out")


def test_a_die_for_the_other_side_is_said_to_lower_success():
    rules = PRESETS["Attack against defence"].replace(role="fixed", score="0 - block", need=0)
    title = charts.one_more(solved(rules)).title
    assert title == "One more die in Defence lowers success from 29.6% to 19.8%"  # ⅔³ and ⅔⁴
