"""Every title, verdict, offer and table, against the plain model's fractions."""

import re
from fractions import Fraction
from itertools import accumulate, product

from hypothesis import assume, example, given

from tabletop_odds import Skirmish
from tabletop_odds.games.skirmish import aid, balance, balance_charts, charts, retreat, verdict
from tabletop_odds.words.numbers import amount, counted, listed, percent, rough
from tests.findings import highest, solved, some
from tests.games.skirmish import plain
from tests.games.skirmish.examples import RANDOM_RULES
from tests.games.skirmish.test_balance import CLEAR, bought

SIDES = ("attacker", "defender")
CHANCES = r"[<>\d.]+%"
MIRROR = Skirmish(units="Guard", attackers=1, defenders=1, attack="2/5", defence="2/5")


def wins(rules, **changes):
    return plain.Battle.of(rules.replace(**changes)).wins()


@some
@given(RANDOM_RULES)
@example(MIRROR)  # each side wins 37.5%
@example(MIRROR.replace(attack="9/10", defence=0))  # just 9 in 10 end in the first round
def test_what_is_said_of_the_battle_is_true(rules):
    design, battle = solved(rules), plain.Battle.of(rules)
    figures, said = battle.figures(), verdict.verdict(design)
    outcome = highest({name: figures[name] for name in verdict.OUTCOMES})[0]
    chance, title = rough(figures[outcome]), charts.outcomes(design).title
    if outcome.endswith("wins"):
        side = SIDES.index(outcome.removesuffix("_wins"))
        other = rough(figures[f"{SIDES[1 - side]}_wins"])
        assert re.findall(CHANCES, said) == [*dict.fromkeys([chance, other])]
        assert said.startswith("An even fight" if chance == other else f"The {SIDES[side]} wins")
        ends = battle.spread(battle.left).items()
        *fewer, most = sorted(highest({n[side]: p for n, p in ends if n[side] and not n[1 - side]}))
        usual = listed([*fewer, counted(most, "unit")], "or")
        assert title == f"The {SIDES[side]} wins {chance} of battles, most often with {usual} left"
    else:
        word = "withdraw" if outcome == "withdrawn" else "destroyed"
        assert word in said and word in title and title.startswith(f"{chance} ")
        assert f" {chance} " in said or figures["expected_rounds"] == 0

    left = [counted(figures[f"{side}s_left"], side) for side in SIDES]
    assert charts.survivors(design).title == f"On average {left[0]} and {left[1]} survive"
    if any(lost := [figures[f"{side}_cost_lost"] for side in SIDES]):
        losses = f"loses {counted(lost[0], 'point')}, and the defender {amount(lost[1])}"
        assert charts.losses(design).title.endswith(losses)

    more = wins(rules, attackers_1=rules.each("attackers")[0] + 1)[0]
    chances = [*dict.fromkeys(map(rough, [figures["attacker_wins"], more]))]
    assert re.findall(CHANCES, charts.reinforcements(design).title) == chances

    title = charts.length(design).title
    last = 0 if "before the first" in title else int(re.findall(r"\d+", title)[-1])
    lengths = battle.lengths(last)
    assert [each >= Fraction(9, 10) for each in accumulate(lengths)] == [False] * last + [True]
    assert title.startswith(
        f"{rough(lengths[0])} of"
        if not last
        else "Every battle lasts"
        if lengths[-1] == 1
        else f"Battles average {counted(figures['expected_rounds'], 'round')},"
    )

    for offer in verdict.offers(design) if outcome != "withdrawn" else ():
        before, after = battle.wins(), wins(rules, **{offer.rule: offer.value})
        assert offer.label.endswith(f" wins {rough(after[offer.rule.startswith('defenders')])}")
        leads = [abs(won - lost) / (won + lost) for won, lost in (before, after)]
        assert 2 * leads[1] <= leads[0]


@some
@given(RANDOM_RULES)
def test_what_is_said_of_the_prices_is_true(rules):
    counts = {row: count for row, count in bought(rules).items() if count}
    assume(counts)
    design, names = solved(rules), rules.units
    duels = {(a, d): plain.duel(rules, a, counts[a], d, counts[d]) for a in counts for d in counts}
    shares = {(a, b): plain.share(rules, a, counts[a], b, counts[b]) for a, b in duels}
    beats = {(names[a], names[b]) for (a, b), share in shares.items() if share >= CLEAR}
    rivals = {names[row] for row in counts}

    said = " ".join(balance.findings(balance.balance_of(design)))
    title = balance_charts.matchups(design).title
    for name in names:
        others = rivals - {name}
        is_best = bool(others) and all((name, other) in beats for other in others)
        assert (f"unit loses to {name}." in said) == (f"best buy is {name}" in title) == is_best
        assert name in rivals or (name in said and "left out" in title)
    for worse, better in re.findall(r"buying: (.*?), outclassed by (\w+)", said):
        assert {(better, name) for name in names if name in worse} <= beats
    assert ("prices are fair" in said) == (len(rivals) > 1 and not beats)

    card = aid.tables(design)[1]
    for (down, a), (across, d) in product(enumerate(counts), enumerate(counts, 1)):
        won, lost = duels[a, d]
        assert card.rows[down][across] == percent(won, 0, 0)
        assert ((down, across) in card.marked) == (won > lost)


@some
@given(RANDOM_RULES.filter(lambda rules: sum(map(bool, bought(rules).values())) > 1))
def test_a_cost_that_is_advised_is_nearer_to_even_and_its_share_is_the_one_named(rules):
    design, counts = solved(rules), bought(rules)
    priced = [(each, balance.yardstick(design)) for each in balance.break_evens(design)]
    for found, against in filter(None, [*priced, balance.own_price(design)]):
        if found.price is None or found.price.count > 6:  # the plain model is slow
            continue
        row, rival = rules.units.index(found.unit), (against, counts[against])
        share = plain.share(rules, row, rules.budget // found.price.cost, *rival)
        assert f" a {percent(share)} share" in balance.reason(rules, found, against)
        if "keep" not in balance.advice(rules, found) and counts.get(row):
            assert abs(2 * share - 1) < abs(2 * plain.share(rules, row, counts[row], *rival) - 1)
    title = balance_charts.break_even(design).title
    changes = [balance.advice(rules, each) for each, _ in priced]
    if said := re.search(r", (\w+) should cost ([\d.]+) points?, not ([\d.]+)", title):
        assert any(
            each.startswith(said[1]) and f"{said[3]} to {said[2]}." in each for each in changes
        )
    else:
        assert not any(" the cost from " in each for each in changes)


@some
@given(RANDOM_RULES.filter(lambda rules: any(rules.each("cost"))))
def test_what_is_said_of_leaving_is_true(rules):
    design, battle = solved(rules), plain.Battle.of(rules)
    whole = [tuple(unit.health for unit in army) for army in battle.armies]
    healths = [range(1, sum(each) + 1) for each in whole]
    pays = {
        left: battle.gain_of_a_round(
            tuple(battle.hurt(army, sum(army) - n) for army, n in zip(whole, left, strict=True))
        )
        > 0
        for left in product(*healths)
    }
    starts = battle.after_the_volley().items()
    best = sum(chance * battle.best_gain_from(state, rules.rounds) for state, chance in starts)
    ruled, title = battle.mean(battle.gain), retreat.chart(design).title
    assert f"is {amount(ruled)} under the rules, and {amount(best)} " in retreat.summary(
        retreat.map_of(design)
    )
    if len(set(pays.values())) == 1:
        assert ("always pays" if pays[1, 1] else "never gains") in title
    else:
        assert (f"worth {amount(best - ruled)} " if best - ruled >= 0.005 else "next to") in title

    def spanned(text):
        ends = (re.findall(r"\d+", part) for part in re.split(", | or ", text))
        return [n for each in ends if each for n in range(int(each[0]), int(each[-1]) + 1)]

    told = set()
    for attackers, advice in retreat.table(design).rows:
        against = healths[1] if advice == "Always fight on" else spanned(advice)
        told |= set(product(spanned(attackers), against))
    assert told == {left for left in pays if pays[left]}


def test_a_first_unit_that_is_too_cheap_is_offered_a_higher_cost():
    rules = Skirmish(attack="1/2", defence="1/2", cost=[1, 4, 4])
    found, against = balance.own_price(solved(rules))
    assert balance.advice(rules, found) == "Infantry: raise the cost from 1 to 4."
    assert against != 0
    assert balance.own_price(solved(found.price.rules)) is None
