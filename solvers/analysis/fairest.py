"""The head starts that even out the seats of a race."""

from dataclasses import dataclass
from typing import Generic, Protocol, runtime_checkable

from solvers.chains.head_starts import FairStart
from solvers.core.result import Result
from solvers.core.solution import R
from solvers.games import GAMES, game_of, solution_of


@runtime_checkable
class HasHeadStarts(Protocol):
    """The solution of a game with a rule `head_start`, and this view."""

    def fair_start(self) -> FairStart: ...


@dataclass(frozen=True)
class Fairest(FairStart, Generic[R]):
    """What `fairest` returns."""

    rules: R


def fairest(rules: R, *, limit: bool = True) -> Fairest[R]:
    """The same rules, with the head starts that bring `seat_gap` lowest.

    It leaves out those that make a winner less likely. Of the rest within half a point of the best
    gap, it gives the smallest. Where there are too many sets to try them all, `proven` is false.
    """
    solution = solution_of(rules)
    if not isinstance(solution, HasHeadStarts):
        races = [game.title for game in GAMES.values() if issubclass(game.solution, HasHeadStarts)]
        raise ValueError(
            f"{game_of(rules).title} has no head starts to even out its seats; "
            f"the games that have are: {', '.join(races)}."
        )
    found = Result(solution, limit).view(HasHeadStarts.fair_start)
    return Fairest(rules=rules.replace(head_start=found.head_start), **vars(found))
