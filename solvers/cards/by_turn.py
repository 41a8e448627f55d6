"""The chance of success in the game that ends after each number of turns."""

from collections.abc import Sequence
from typing import NamedTuple

from solvers.cards.allowance import Allowance
from solvers.cards.play import Play
from solvers.cards.rules import Cards
from solvers.core.arithmetic import FLOATS, Arithmetic, Number
from solvers.core.cost import LIGHT_SECONDS, OPERATIONS_A_SECOND
from solvers.throws.distribution import reaches

LIKELY = 0.9
_CARDS_AHEAD = (10, 18, 30, 60)
_CHEAP = LIGHT_SECONDS * OPERATIONS_A_SECOND / 2.5  # so that the next look ahead is still light


class Turn(NamedTuple):
    turn: int
    cards_seen: int  # with no mulligan taken
    success: Number | None  # None if no game counts


def by_turn(
    rules: Cards, turns: Sequence[int], arithmetic: Arithmetic, work: Allowance
) -> list[Turn]:
    play = Play(rules, turns, arithmetic, work, only_success=True)
    return [Turn(turn, rules.sizes(turn).seen, play.success(turn)) for turn in turns]


def outlook(rules: Cards, work: Allowance) -> list[Turn]:
    """From turn 0, and past the rules' own turns while that is cheap.

    It ends once success is likely, or has fallen to under half of its best.
    """
    found: list[Turn] = []
    for cards in _CARDS_AHEAD:
        last = max(rules.turns, min(-(-cards // max(1, rules.draws)), rules.last_turn))
        if last >= len(found):
            found += by_turn(rules, range(len(found), last + 1), FLOATS, work)
        chances = [each.success or 0 for each in found]
        if work.done > _CHEAP or first_to_reach(found, LIKELY) or chances[-1] < max(chances) / 2:
            break
    return found


def first_to_reach(turns: Sequence[Turn], level: float) -> Turn | None:
    return next((each for each in turns if reaches(each.success or 0, level)), None)  # type: ignore[arg-type]
