"""Outcomes that a run of extreme luck brings about, though a float may round them to 0."""

import math
from collections.abc import Iterator

from solvers.race.round import Gain, Round
from solvers.race.rules import ONE_SCORER, DiceRace


def _points(gain: Gain) -> list[int]:
    return [points for points, weight in enumerate(gain) if weight] or [0]


def lucky_outcomes(rules: DiceRace, each_round: Round) -> list[bool]:
    """For each seat, then for no winner. False leaves it open: other rolls may still do it."""
    if rules.catch_up:
        return [False] * (rules.players + 1)
    starts, alone = rules.each("head_start"), rules.scoring in ONE_SCORER
    least = [0 if alone else _points(gain)[0] for gain in each_round.gains]

    def wins(seat: int) -> bool:
        """With their best roll in every round, and the others' worst."""
        most = _points(each_round.gains[seat])[-1]
        if not most:
            return False
        needed = -(-(rules.target - starts[seat]) // most)
        last = min(needed, rules.rounds or needed)
        others = [(n, starts[n] + least[n] * last) for n in range(rules.players) if n != seat]
        ahead = all(score < starts[seat] + most * last for _, score in others)
        if last < needed:
            return rules.time_up == "leader" and ahead
        if rules.scoring == "turns":
            return all((x - least[n] if n > seat else x) < rules.target for n, x in others)
        return ahead and all(score - least[n] < rules.target for n, score in others)

    too_slow = (
        rules.rounds is not None
        and rules.time_up == "no_winner"
        and (each_round.blank > 0 or not alone)
        and all(s + low * rules.rounds < rules.target for s, low in zip(starts, least, strict=True))
    )
    return [*map(wins, range(rules.players)), too_slow]


def finishing_floors(rules: DiceRace, each_round: Round, rounds: int) -> Iterator[float]:
    """Logarithms of lower bounds on the chance that the target is reached in that many rounds.

    Each is for one seat gaining at least so much, often enough. There are none if no seat can.
    Every round is taken to be `each_round`, so with catch-up they are only a guide.
    """
    for gain, start in zip(each_round.gains, rules.each("head_start"), strict=True):
        room, total = rules.target - start, sum(gain)
        fewest = -(-room // rounds)
        enough = sum(gain[fewest:])
        for points in range(fewest, len(gain)):
            if gain[points]:
                yield _log_at_least(-(-room // points), rounds, enough, total)
            enough -= gain[points]


def _log_at_least(needed: int, rounds: int, weight: int, total: int) -> float:
    """A floor for that many hits: a half if no more than the mean, else exactly that many."""
    if rounds * weight >= needed * total:
        return math.log(0.5)
    ways = math.lgamma(rounds + 1) - math.lgamma(needed + 1) - math.lgamma(rounds - needed + 1)
    hits = needed * math.log(weight) + (rounds - needed) * math.log(total - weight)
    return ways + hits - rounds * math.log(total)
