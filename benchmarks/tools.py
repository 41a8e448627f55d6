"""Sweeps and the simulator."""

import random
from collections.abc import Iterator

from benchmarks import peer
from benchmarks.measure import Line, ratio, seconds
from tabletop_odds import DiceRace, Risk, simulate, solve, sweep

GAMES = 1_000_000


def plain_loop(games: int) -> float:
    """The share of default races with no winner."""
    unwon = 0
    for _ in range(games):
        scores = [0, 0]
        for _ in range(10):
            lead = random.randint(1, 6) - random.randint(1, 6)
            scores[lead < 0] += abs(lead)
            if scores[0] >= 20 or scores[1] >= 20:
                break
        else:
            unwon += 1
    return unwon / games


def run() -> Iterator[Line]:
    thirty = dict.fromkeys(("target", "rounds"), range(1, 31))
    swept = seconds(lambda: sweep(DiceRace(), thirty, ["no_winner"]), 5)
    yield ratio(
        "30 × 30 sweep of `no_winner` ÷ icepool's race", swept, peer.timed(peer.race)[1], at_most=1
    )

    armies = dict.fromkeys(("attackers", "defenders"), range(1, 101))
    swept = seconds(lambda: sweep(Risk(), armies, ["conquest"]))
    largest = seconds(lambda: solve(Risk(attackers=100, defenders=100)).figures["conquest"])
    yield ratio("100 × 100 sweep of armies ÷ its largest battle", swept, largest, at_most=3)

    shares = []
    plain = seconds(lambda: shares.append(plain_loop(GAMES)), 1)
    if abs(shares[0] - (solve(DiceRace()).figures["no_winner"] or 0)) > 0.002:
        raise AssertionError("The plain loop plays another game")
    ours = seconds(lambda: simulate(DiceRace(), GAMES, 1), 5)
    yield ratio("A million races: plain loop ÷ `simulate`", plain, ours, at_least=20)
