"""A race as a walk over the joint state of all players, in fractions."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod


def faces_of(notation):
    """Only `dN` and `d{…}`."""
    sides = notation[1:]
    if sides == "F":
        return [-1, 0, 1]
    return [*map(int, sides[1:-1].split(","))] if "{" in sides else [*range(1, int(sides) + 1)]


def sole_leader(scores):
    return scores.index(max(scores)) if scores.count(max(scores)) == 1 else None


def after_round(rules, scores, rolls):
    scores, rolls = list(scores), list(rolls)

    def bonus(seat):
        return rules.catch_up if scores[seat] < max(scores) else 0

    if rules.scoring == "turns":
        for seat, roll in enumerate(rolls):
            scores[seat] += roll + bonus(seat)
            if scores[seat] >= rules.target:
                break
        return tuple(scores)
    rolls = [roll + bonus(seat) for seat, roll in enumerate(rolls)]
    if rules.scoring == "together":
        return tuple(score + roll for score, roll in zip(scores, rolls, strict=True))
    if (seat := sole_leader(rolls)) is not None:
        second, best = sorted(rolls)[-2:]
        scores[seat] += {"difference": best - second, "roll": best, "point": 1}[rules.scoring]
    return tuple(scores)


def moves_of(rules):
    dice = [faces_of(die) for die in rules.each("dice")]

    @cache
    def moves(scores):
        counts = Counter(after_round(rules, scores, rolls) for rolls in product(*dice))
        return {after: Fraction(n, prod(map(len, dice))) for after, n in counts.items()}

    return moves


def history(state, after):
    """(scores, last sole leader, who has been behind at the start of a round)"""
    scores, last, behind = state
    behind |= {seat for seat in (0, 1) if len(scores) == 2 and scores[seat] < max(scores)}
    leader = sole_leader(after) if len(scores) == 2 else None
    changed = None not in (leader, last) and leader != last
    return (after, last if leader is None else leader, behind), changed


def opening(rules):
    starts = rules.each("head_start")
    return starts, sole_leader(starts) if rules.players == 2 else None, frozenset()


def endings(rules, rounds):
    """{(round, state, winner): chance}, and the mean number of lead changes."""
    moves, going, ended, changes = moves_of(rules), {opening(rules): Fraction(1)}, Counter(), 0
    for number in range(1, rounds + 1):
        following = Counter()
        for state, chance in going.items():
            for after, step in moves(state[0]).items():
                new, changed = history(state, after)
                changes += changed * chance * step
                if max(after) >= rules.target:
                    ended[number, new, sole_leader(after)] += chance * step
                else:
                    following[new] += chance * step
        going = following
    for state, chance in going.items():
        ended[rounds, state, sole_leader(state[0]) if rules.time_up == "leader" else None] += chance
    return ended, changes


def final(rules, scores):
    return [min(score, rules.target) if rules.capped else score for score in scores]


def outcome_figures(rules, ended, changes):
    def given_a_win(value):
        wins = {end: chance for end, chance in ended.items() if end[2] is not None}
        total = sum(wins.values())
        return sum(value(*end) * chance for end, chance in wins.items()) / total if total else None

    def margin(_, state, winner):
        return final(rules, state[0])[winner] - final(rules, state[0])[1 - winner]

    wins = [sum(c for end, c in ended.items() if end[2] == n) for n in range(rules.players)]
    duel = rules.players == 2
    return {f"win_{seat}": chance for seat, chance in enumerate(wins, 1)} | {
        "no_winner": 1 - sum(wins),
        "seat_gap": max(wins) - min(wins),
        "lead_changes": changes if duel else None,
        "comeback": given_a_win(lambda _, state, winner: winner in state[2]) if duel else None,
        "winning_margin": given_a_win(margin) if duel else None,
        "points_per_round": given_a_win(
            lambda number, state, winner: Fraction(final(rules, state[0])[winner], number)
        ),
    }


def figures(rules):
    ended, changes = endings(rules, rules.rounds)

    def over_by(share):
        rounds = range(1, rules.rounds + 1)
        return next(r for r in rounds if sum(c for end, c in ended.items() if end[0] <= r) >= share)

    return outcome_figures(rules, ended, changes) | {
        "expected_rounds": sum(end[0] * chance for end, chance in ended.items()),
        "median_rounds": over_by(Fraction(1, 2)),
        "rounds_90": over_by(Fraction(9, 10)),
    }


def unlimited_figures(rules):
    """Visits the states in order of total score, skipping the rounds that change nothing."""
    moves, waiting, ended = moves_of(rules), Counter({opening(rules): Fraction(1)}), Counter()
    changes, rounds, endless = 0, 0, False
    while waiting:
        state = min(waiting, key=lambda each: sum(each[0]))
        chance, onward = waiting.pop(state), dict(moves(state[0]))
        leaving = 1 - onward.pop(state[0], 0)
        if not leaving:
            endless = True
            continue
        rounds += chance / leaving
        for after, step in onward.items():
            new, changed = history(state, after)
            changes += changed * chance * step / leaving
            if max(after) >= rules.target:
                ended[1, new, sole_leader(after)] += chance * step / leaving
            else:
                waiting[new] += chance * step / leaving
    found = outcome_figures(rules, ended, changes)
    del found["points_per_round"]
    return found | {"expected_rounds": None if endless else rounds}
