"""Every title, verdict, offer and aid of a dice race, against the plain model."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from solvers.race.solver import RaceSolution
from tabletop_odds import DiceRace, solve
from tabletop_odds.charts.chart import NoChart
from tabletop_odds.files.design import Design
from tabletop_odds.games.race import PRESENTATION
from tabletop_odds.solved import SolvedDesign
from tests.games.race import plain
from tests.games.race.claims import TINY, Race, check, lists, modes, numbers_in
from tests.games.race.examples import RANDOM_RULES, races


class Played(Race):
    """Round by round: in fractions, or in floats for a game that may be long."""

    def __init__(self, rules):
        self.rules, moves = rules, plain.moves_of(rules)
        number = Fraction if (rules.rounds or 99) <= 8 else float
        standing = {rules.each("head_start"): number(1)}
        self.standings, self.ends = [standing], Counter()  # {(round, scores, winner): chance}
        while sum(standing.values()) > 1e-13 and len(self.standings) <= (rules.rounds or 2000):
            played, following = len(self.standings), Counter()
            for scores, chance in standing.items():
                for after, step in moves(scores).items():
                    if max(after) < rules.target:
                        following[after] += chance * number(step)
                    else:
                        self.ends[played, after, plain.sole_leader(after)] += chance * number(step)
            standing = following
            self.standings.append(standing)
        going = [sum(each.values()) for each in self.standings]
        self.is_endless = rules.rounds is None and going[-1] > 0.5
        if rules.rounds or self.is_endless:
            for scores, chance in standing.items():
                winner = plain.sole_leader(scores) if rules.leader_wins else None
                self.ends[len(going) - 1, scores, winner] += chance
        if rules.rounds:
            going[-1] = 0
        by_winner = self.spread_of(lambda _, __, winner: winner)
        shares = {key: each / by_winner.total() for key, each in by_winner.items()}
        wins = [shares.get(seat, 0) for seat in range(rules.players)]
        super().__init__(wins, shares.get(None, 0), going)

    def spread_of(self, value):
        chances = Counter()
        for (played, scores, winner), chance in self.ends.items():
            chances[value(played, scores, winner)] += chance
        return chances

    def mean_if_won(self, value):
        won = {end: chance for end, chance in self.ends.items() if end[2] is not None}
        return sum(value(*end) * chance for end, chance in won.items()) / sum(won.values())

    def final(self, scores):
        return plain.final(self.rules, scores)

    def share_between(self, seat, rounds, low, high):
        places = [(end[1], chance) for end, chance in self.ends.items() if end[0] <= rounds]
        if rounds < len(self.standings) - 1:
            places += self.standings[rounds].items()
        elif self.is_endless:
            places = self.standings[-1].items()
        return sum(chance for scores, chance in places if low <= self.final(scores)[seat] <= high)


def likeliest_claims(what, by_seat):
    each = [*map(modes, by_seat)]
    return {
        f"The likeliest {what} is #": lambda n: all(own == [int(n)] for own in each),
        f"The likeliest {what}s are *": lambda text: all(lists(text, own) for own in each),
        f"The likeliest {what} runs from # to # by seat": lambda low, high: (
            (int(low), int(high)) == (min(map(min, each)), max(map(max, each)))
        ),
    }


def dice_claims(rules):
    faces = [plain.faces_of(die) for die in rules.each("dice")]
    level = rules.replace(target=1000, catch_up=0)
    rounds = [plain.after_round(level, [0] * rules.players, rolls) for rolls in product(*faces)]
    rolls, points = ([min(map(min, each)), max(map(max, each))] for each in (faces, rounds))
    bonus = " with no catch-up bonus" if rules.catch_up else ""
    return likeliest_claims("roll", map(Counter, faces)) | {
        "Every roll is #": lambda roll: rolls == [int(roll)] * 2,
        "Rolls run from # to #": lambda low, high: rolls == [int(low), int(high)],
        f"A round gives a player * points?{bonus}": lambda text: (
            numbers_in(text) == sorted({*points})
        ),
    }


def title_claims(rules, race):
    def pace(most):
        return race.mean_if_won(lambda n, scores, winner: min(scores[winner], most) / n)

    def margin(_, scores, winner):
        return race.final(scores)[winner] - race.final(scores)[1 - winner]

    def outlook(lead, said):
        return said.is_about(Played(rules.replace(head_start=[int(lead), 0])).wins[0])

    def typical(rounds, scores):
        low, high = numbers_in(scores)[0], numbers_in(scores)[-1]
        return all(race.share_between(n, int(rounds), low, high) >= 0.5 - TINY for n in seats)

    seats, when = range(rules.players), "before round 1" if rules.rounds else "in any round"
    finals = [race.spread_of(lambda _, scores, __, n=n: race.final(scores)[n]) for n in seats]
    earns = "The winner earns # points? a round"
    earns += " with any head start counted" if any(rules.each("head_start")) else ""
    return {
        **race.seat_claims,
        **race.length_claims,
        **race.ending_claims,
        **likeliest_claims("final score", finals),
        **dice_claims(rules),
        earns: lambda said: said.is_about(pace(1000)),
        f"{earns}, or # capped at the target": lambda said, capped: (
            said.is_about(pace(1000)) and capped.is_about(pace(rules.target))
        ),
        "The mean winning margin is # points?": lambda n: n.is_about(race.mean_if_won(margin)),
        f"Leading #–0 {when}, player 1 wins % of games": outlook,
        f"With no points scored {when}, player 1 wins % of games": lambda said: outlook(0, said),
        "After round #, a typical score is *": typical,
    }


def verdict_claims(rules, race):
    def seats(text):
        return check(text, race.seat_claims)

    def is_unwon(said):
        return said.is_about(race.no_winner)

    return {
        "Nobody can ever score with these dice.": lambda: (
            {scores for _, scores, _ in race.ends} == {rules.each("head_start")}
        ),
        "Scoring stops before anybody wins, so the game goes on for ever.": lambda: race.is_endless,
        "Nobody can win under these rules.": lambda: not any(race.wins),
        "% of games end with no winner.": lambda said: is_unwon(said) and race.gap < 0.05 + TINY,
        "% of games end with no winner. *.": lambda said, text: is_unwon(said) and seats(text),
        r"*\. % of games end with no winner.": lambda text, said: is_unwon(said) and seats(text),
        "*, and % of games have a winner.": lambda text, said: seats(text) and is_won(said, race),
        "*, and *.": lambda text, length: (
            seats(text) and check(length, race.length_claims) and not race.no_winner
        ),
    }


def is_won(said, race):
    """A float holds a tiny chance of no winner, but not 1 less that chance."""
    return said.is_about(1 - Fraction(race.no_winner))


def check_offer(offer, rules, race):
    then = Played(rules.replace(**{offer.rule: offer.value}))

    def mends(value, share):
        is_true = check(
            share, {"all": lambda: not then.no_winner, "% of": lambda n: is_won(n, then)}
        )
        return is_true and int(value) == offer.value and then.no_winner <= 0.05 + TINY

    def evens(starts, gap):
        keeps = 0.9 if rules.scoring == "together" or rules.leader_wins else 1
        assert sum(then.wins) >= keeps * sum(race.wins) - 1e-8
        assert then.gap <= race.gap / 2 + TINY
        said = gap.is_about(then.gap if then.gap > 1e-13 else 0)
        return said and tuple(numbers_in(starts)) == offer.value

    claims = {
        "Lower the target to #: * games get a winner": mends,
        "Allow # rounds: * games get a winner": mends,
        "Start on *: the seat gap falls to %": evens,
    }
    check(offer.label, claims)


def check_aid(tables, rules, race):
    *seats, nobody = tables[0].rows
    assert [row[1:3] for row in seats] == [
        [dice, str(start)]
        for dice, start in zip(rules.each("dice"), rules.each("head_start"), strict=True)
    ]
    for row, chance in zip([*seats, nobody], [*race.wins, race.no_winner], strict=True):
        check(row[3], {"%": lambda said, chance=chance: said.is_about(chance)})
    assert len(tables) == (1 if race.is_endless else 2)
    for table in tables[1:]:
        lengths = [sum(race.going), race.quantile(0.5), race.quantile(0.9)]
        for (_, said), length in zip(table.rows, lengths, strict=True):
            check(said, {"#": lambda said, length=length: said.is_about(length)})


@given(RANDOM_RULES)
@example(DiceRace(dice="d1", rounds=None, target=3))
@example(DiceRace(dice=["d{1}", "d{1}"], head_start=[2, 0], catch_up=1, rounds=None, target=5))
@example(DiceRace(dice="d{" + "1," * 110 + "2}", players=2, target=2, rounds=1))
@example(DiceRace(dice="d4", scoring="turns", target=5, rounds=1, time_up="leader"))
def test_every_finding_is_true(rules):
    solved, race = SolvedDesign(Design(rules)), Played(rules)
    check(PRESENTATION.verdict(solved), verdict_claims(rules, race))
    for offer in PRESENTATION.offers(solved):
        check_offer(offer, rules, race)
    check_aid(PRESENTATION.aid(solved), rules, race)
    claims, two = title_claims(rules, race), rules.players == 2
    is_drawn = dict.fromkeys(PRESENTATION.charts, True) | {
        "endings": not race.is_endless,
        "length": not race.is_endless,
        "points-per-round": any(race.wins),
        "winning-margin": two and any(race.wins),
        "outlook": two,
    }
    for name, chart in PRESENTATION.charts.items():
        if is_drawn[name]:
            check(chart(solved).title, claims)
        else:
            with pytest.raises(NoChart):
                chart(solved)


def test_a_title_gives_the_whole_range_though_its_ends_are_too_rare_to_draw():
    solved = SolvedDesign(Design(DiceRace(dice="4d6")))
    chart = PRESENTATION.charts["round-points"](solved)
    assert chart.title == "A round gives a player 0 to 20 points"  # 24 against 4
    assert max(chart.traces[0]["x"]) < 20
    assert "too low to see" in chart.xaxis["title"]["text"]


# One roll in twenty scores nothing, so exactly 5% of games are unwon after a round.
ONE_IN_TWENTY = DiceRace(dice=["d20", "d{1}"], scoring="point", target=1, rounds=1)


@settings(max_examples=settings.default.max_examples // 3)
@given(races(players=st.just(2)))
@example(ONE_IN_TWENTY)
@example(ONE_IN_TWENTY.replace(dice=["d20", "d20"]))
@example(ONE_IN_TWENTY.replace(dice=["d{0,1,1,1}", "d{0,1,1,1,1}"], scoring="turns"))
def test_the_searches_for_a_target_and_a_limit_agree_with_fractions(rules):
    def is_enough(**changes):
        return solve(rules.replace(**changes), exact=True).figures["no_winner"] <= Fraction(1, 20)

    lowest, result = max(rules.each("head_start")) + 1, solve(rules)
    if target := result.view(RaceSolution.highest_target):
        assert is_enough(target=target)
        assert rules.leader_wins or not is_enough(target=target + 1)
    else:
        assert not is_enough(target=lowest)
    if limit := result.view(RaceSolution.lowest_limit):
        assert is_enough(rounds=limit, time_up="no_winner")
        assert limit == 1 or not is_enough(rounds=limit - 1, time_up="no_winner")
    else:
        assert not is_enough(rounds=30, time_up="no_winner")
