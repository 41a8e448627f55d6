"""Results that are worked out when first read, and only if the work fits the limits."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Generic, TypeVar, TypeVarTuple

from solvers.core.arithmetic import Number
from solvers.core.columns import Columns, pd
from solvers.core.cost import Cost
from solvers.core.declarations import Figure, Request, Table
from solvers.core.errors import shown
from solvers.core.rules import Rules
from solvers.core.solution import Solution

R_co = TypeVar("R_co", bound=Rules, covariant=True)
T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class _Lazy(Mapping[str, T]):
    def __init__(self, kind: str, names: Sequence[str], read: Callable[[str], T]) -> None:
        self._kind, self._names, self._read = kind, names, read

    def __getitem__(self, name: str) -> T:
        if name not in self._names:
            raise KeyError(f"No {self._kind} {shown(name)}; there are {', '.join(self._names)}.")
        return self._read(name)

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __repr__(self) -> str:
        return f"<{self._kind}s: {', '.join(self._names)}>"


class Result(Generic[R_co]):
    """What `solve` returns: `rules`, and `figures` and `tables` by name."""

    def __init__(self, solution: Solution[R_co], limit: bool = True) -> None:
        self.rules = solution.rules
        self._solution, solution.limit = solution, limit
        self._known: dict[Request, Any] = {}

    @property
    def figures(self) -> Mapping[str, Number | None]:
        declared = self.declared
        return _Lazy("figure", list(declared), lambda name: self._get(declared[name].request))

    @property
    def tables(self) -> Mapping[str, pd.DataFrame]:
        names = list(self._solution.TABLES)
        return _Lazy("table", names, lambda name: pd.DataFrame(self.columns(name)))

    def columns(self, table: str) -> Columns:
        """A table without its DataFrame, which takes longer to make than a light solve."""
        return self._get(Request(table))

    @property
    def declared(self) -> dict[str, Figure]:
        """Each figure's label and unit."""
        return self._solution.figures

    def declared_table(self, name: str) -> Table:
        """A table's label and headings."""
        return self._solution.declared_table(name)

    def view(self, method: Callable[[Any, *Arguments], T], *arguments: *Arguments) -> T:
        """What a method of the solution gives, as in `view(RaceSolution.outlook, 3)`."""
        return self._get(Request(method.__name__, arguments))

    def cost(self, request: Request) -> Cost:
        return self._solution.cost_of(request)

    def _get(self, request: Request) -> Any:
        if request not in self._known:
            self._known[request] = self._work_out(request)
        return self._known[request]

    def _work_out(self, request: Request) -> Any:
        if self._solution.limit:
            self._solution.require(request)
        return self._solution.answer(request)

    def __repr__(self) -> str:
        return f"Result({self.rules!r})"
