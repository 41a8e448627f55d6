"""A strategy boiled down to a few clauses that a player can remember, and their exceptions."""

from dataclasses import dataclass

import numpy as np

from solvers.dice.throws import Throw
from solvers.risk.strategy import Strategy

MOST_CLAUSES = 3
MOST_EXCEPTIONS = 3


@dataclass(frozen=True)
class Rulebook:
    """The first clause that a throw meets, die for die, gives the dice; else `otherwise` does."""

    clauses: list[tuple[Throw, int]]
    otherwise: int
    exceptions: list[tuple[Throw, int]]
    # A throw that gets fewer dice than a stronger one does, and that one, each with its dice.
    non_monotone: tuple[tuple[Throw, int], tuple[Throw, int]] | None

    @property
    def is_short(self) -> bool:
        """It has few exceptions, and none is the very throw that a clause names."""
        named = {throw for throw, _ in self.clauses}
        excepted = {throw for throw, _ in self.exceptions}
        return len(excepted) <= MOST_EXCEPTIONS and not named & excepted


def rulebook(strategy: Strategy) -> Rulebook:
    throws, dice = strategy.throws, strategy.dice
    meets = np.ones((len(throws), len(throws)), bool)  # [threshold, throw]
    for faces in np.array(throws).T:
        meets &= faces >= faces[:, None]
    otherwise = int(
        dice.max() if (dice == dice.max()).mean() > 0.05 else np.bincount(dice).argmax()
    )
    said, clauses = np.full(len(throws), otherwise), list[tuple[Throw, int]]()
    while len(clauses) < MOST_CLAUSES:
        # A new clause goes first, so it overrides the others. It is true of the throw it names.
        right_before = meets[:, dice == said].sum(1)
        gains = {
            int(count): (meets[:, dice == count].sum(1) - right_before) * (dice == count)
            for count in np.unique(dice)
        }
        count = max(gains, key=lambda each: gains[each].max())
        threshold = int(gains[count].argmax())
        if gains[count][threshold] < (2 if clauses else 1):
            break
        clauses.insert(0, (throws[threshold], count))
        said[meets[threshold]] = count
    exceptions = [(throws[n], int(dice[n])) for n in np.flatnonzero(said != dice)]
    odd = meets & (dice > dice[:, None])
    weak, strong = (int(n) for n in np.unravel_index(odd.argmax(), odd.shape))
    pair = (throws[weak], int(dice[weak])), (throws[strong], int(dice[strong]))
    return Rulebook(clauses, otherwise, exceptions, pair if odd.any() else None)
