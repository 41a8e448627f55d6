"""What every game's solver is built on."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from solvers.core.arithmetic import FLOATS, FRACTIONS, Array
from solvers.core.cost import Cost
from solvers.core.declarations import Declaration, Figure, Request, Table
from solvers.core.progress import Progress, unwatched
from solvers.core.rules import Rules

R = TypeVar("R", bound=Rules)


class Solution(Generic[R]):
    """A game's solver for one set of rules: a method under each Figure, Table and View."""

    declared: ClassVar[dict[str, Declaration]] = {}
    FIGURES: ClassVar[tuple[Figure, ...]]
    TABLES: ClassVar[dict[str, Table]]

    def __init_subclass__(cls) -> None:
        own = [each.declaration for each in vars(cls).values() if hasattr(each, "declaration")]
        cls.declared = cls.declared | {each.stem: each for each in own}
        cls.FIGURES = tuple(each for each in cls.declared.values() if isinstance(each, Figure))
        cls.TABLES = {name: each for name, each in cls.declared.items() if isinstance(each, Table)}

    def __init__(self, rules: R, exact: bool = False) -> None:
        self.rules = rules
        self.arithmetic = FRACTIONS if exact else FLOATS
        # For a solver that counts its work as it goes:
        self.limit = True
        self.progress: Progress = unwatched

    @cached_property
    def figures(self) -> dict[str, Figure]:
        return {each.name: each for kind in self.FIGURES for each in kind.for_each(self.rules)}

    def declared_table(self, name: str) -> Table:
        return self.TABLES[name]

    def simulation_cost(self, games: int) -> Cost:
        raise NotImplementedError

    def nested(self) -> tuple[str, ...]:
        """The rules for which solving the largest value also solves all smaller ones."""
        return ()

    def nested_cost(self) -> Cost:
        raise NotImplementedError

    def smaller(self, figures: Sequence[str], values: Mapping[str, Array]) -> dict[str, Array]:
        """Figures for many smaller values of the `nested` rules; NaN where those are invalid."""
        raise NotImplementedError

    def cost_of(self, request: Request) -> Cost:
        """What it takes, with nothing worked out yet."""
        return self.declared[request.stem].cost(self, *request.arguments)

    def lets_in(self, request: Request) -> bool:
        return self.cost_of(request).fits()

    def require(self, request: Request) -> None:
        """Raises TooLarge unless it fits the limits."""
        if not self.lets_in(request):
            self.cost_of(request).require(self.doing(request), self.arithmetic.exact)

    def doing(self, request: Request) -> str:
        """For a refusal: “working out “Success””."""
        declared = self.declared[request.stem]
        if isinstance(declared, Figure):
            declared = next(each for each in self.figures.values() if each.request == request)
        if isinstance(declared, Figure | Table):
            return f"working out “{declared.label}”"
        return "working this out"

    def answer(self, request: Request) -> Any:
        return self.declared[request.stem].method(self, *request.arguments)
