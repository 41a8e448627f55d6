"""A board race played roll by roll, in fractions. A player is (square, must miss a turn)."""

import math
from collections import Counter
from fractions import Fraction
from functools import cache

from tests.games.race.plain import faces_of


def jumps_of(rules):
    pairs = [map(int, each.split(">")) for each in rules.jumps.split(",") if each]
    return {start: end for start, end in pairs if start < rules.squares and end <= rules.squares}


def landing(rules, square, roll):
    """None if the roll lands nowhere."""
    excess = square + roll - rules.squares
    if roll == 0 or (excess > 0 and rules.finish == "exact"):
        return None
    if excess > 0:
        return rules.squares if rules.finish == "pass" else max(0, rules.squares - excess)
    return square + roll


@cache
def turn(rules, seat, player, rolls_left=10):
    """{player: chance} after the turn, and {square: mean landings} during it."""
    (square, must_miss), faces = player, faces_of(rules.each("dice")[seat])
    if must_miss or square == rules.squares:
        return {(square, False): Fraction(1)}, {}
    after, landings, chance = Counter(), Counter(), Fraction(1, len(faces))
    for roll in faces:
        landed, stop, misses = landing(rules, square, roll), square, False
        if landed is not None:
            landings[landed] += chance
            stop = jumps_of(rules).get(landed, landed)
            misses = stop < rules.squares and str(stop) in rules.miss.split(", ")
        if roll != rules.again_on or misses or rolls_left == 1:
            after[stop, misses] += chance
            continue
        rest = turn(rules, seat, (stop, False), rolls_left - 1)
        for total, part in zip((after, landings), rest, strict=True):
            total.update({key: chance * value for key, value in part.items()})
    return after, landings


def opening(rules, seat):
    return rules.each("head_start")[seat], False


def positions(rules, seat, number=Fraction):
    """{player: chance} alone, after 0, 1, 2, … turns."""
    now = {opening(rules, seat): number(1)}
    while True:
        yield now
        following = Counter()
        for player, chance in now.items():
            for after, step in turn(rules, seat, player)[0].items():
                following[after] += chance * number(step)
        now = following


def wins(rules, rounds):
    """{(round, seat): chance}, from the joint state of all players."""
    going = {tuple(opening(rules, seat) for seat in range(rules.players)): Fraction(1)}
    won = Counter()
    for number in range(1, rounds + 1):
        for seat in range(rules.players):
            following = Counter()
            for players, chance in going.items():
                for after, step in turn(rules, seat, players[seat])[0].items():
                    if after[0] == rules.squares:
                        won[number, seat] += chance * step
                    else:
                        following[*players[:seat], after, *players[seat + 1 :]] += chance * step
            going = following
    return won


def long_run_wins(rules, rounds):
    """The same in floats, from each player alone, which can go on for many more rounds."""
    alone = [positions(rules, seat, float) for seat in range(rules.players)]
    going, won = [sum(next(each).values()) for each in alone], Counter()
    for number in range(1, rounds + 1):
        for seat, each in enumerate(alone):
            before = math.prod(going)
            going[seat] = sum(c for (square, _), c in next(each).items() if square < rules.squares)
            won[number, seat] = before - math.prod(going)
    return won


def figures(rules, won, rounds):
    """Of a game that ends after that many rounds."""
    by_seat = [sum(c for (_, n), c in won.items() if n == seat) for seat in range(rules.players)]
    over, going = 0, []
    for number in range(1, rounds + 1):
        going.append(1 - over)
        over += sum(won[number, seat] for seat in range(rules.players))
    return {f"win_{seat}": chance for seat, chance in enumerate(by_seat, 1)} | {
        "no_winner": 1 - over,
        "seat_gap": max(by_seat) - min(by_seat),
        "expected_rounds": sum(going),
        "median_rounds": sum(chance > Fraction(1, 2) for chance in going),
        "rounds_90": sum(chance > Fraction(1, 10) for chance in going),
    }


def reachable(rules, seat, player):
    seen, waiting = {player}, [player]
    while waiting:
        new = set(turn(rules, seat, waiting.pop())[0]) - seen
        seen |= new
        waiting += new
    return seen


def mean_visits(rules, seat):
    """{player: mean turns begun so}, infinite for a position that keeps coming back."""
    first = opening(rules, seat)
    players = sorted(reachable(rules, seat, first) - {(rules.squares, False)})
    onward = {each: reachable(rules, seat, each) for each in [*players, (rules.squares, False)]}
    passing = [each for each in players if any(each not in onward[n] for n in onward[each])]
    rows = [
        [(to == each) - turn(rules, seat, each)[0].get(to, Fraction(0)) for each in passing]
        + [Fraction(to == first)]
        for to in passing
    ]
    for n in range(len(rows)):
        rows[n] = [cell / rows[n][n] for cell in rows[n]]
        for m, row in enumerate(rows):
            if m != n and row[n]:
                rows[m] = [cell - row[n] * pivot for cell, pivot in zip(row, rows[n], strict=True)]
    solved = {each: row[-1] for each, row in zip(passing, rows, strict=True)}
    return dict.fromkeys(players, math.inf) | solved


def expected_turns(rules, seat):
    total = sum(mean_visits(rules, seat).values())
    return None if total == math.inf else total


def landings(rules):
    """[square], for player 1."""
    means = [0] * (rules.squares + 1)
    for player, visits in mean_visits(rules, 0).items():
        for square, times in turn(rules, 0, player)[1].items():
            means[square] += visits * times
    return means
