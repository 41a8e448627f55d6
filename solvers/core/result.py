"""Results that are worked out when first read, and only if the work fits the limits."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Generic, Literal, TypeVar

from solvers.core.arithmetic import FLOATS, FRACTIONS, Array, Number
from solvers.core.cost import Cost
from solvers.core.errors import shown
from solvers.core.frames import pd
from solvers.core.kinds import Per
from solvers.core.rules import Rules

R = TypeVar("R", bound=Rules)
R_co = TypeVar("R_co", bound=Rules, covariant=True)
T = TypeVar("T")


@dataclass(frozen=True)
class Figure:
    """One number that a game reports."""

    stem: str
    label: str  # with {} where the player or action goes
    unit: str  # "chance", or what it counts
    help: str = ""
    undefined: str = ""  # why it can be None
    per: Per | None = None
    extra: bool = False  # may be left out of a full listing when it alone is too large
    index: int | None = None
    entry: str = ""

    @property
    def name(self) -> str:
        return self.stem if self.index is None else f"{self.stem}_{self.index + 1}"

    def for_each(self, rules: Rules) -> list[Figure]:
        if self.per is None:
            return [self]
        return [
            replace(self, index=index, entry=entry, label=self.label.format(entry))
            for index, entry in enumerate(rules.entries(self.per))
        ]


@dataclass(frozen=True)
class Want:
    """A figure, a table, or a view: a value for the pages alone, which may take arguments."""

    kind: Literal["figure", "table", "view"]
    name: str
    arguments: tuple[Any, ...] = ()


class Solution(Generic[R]):
    """A game's solver for one set of rules.

    A subclass lists its FIGURES and TABLES, and has a method for each: `figure_<stem>` (given
    the entry's index, if it has one), `table_<name>`, and any `view_<name>`.
    """

    FIGURES: ClassVar[tuple[Figure, ...]]
    TABLES: ClassVar[dict[str, str]]  # each name, and what the table holds

    def __init__(self, rules: R, exact: bool = False) -> None:
        self.rules = rules
        self.arithmetic = FRACTIONS if exact else FLOATS

    @cached_property
    def figures(self) -> dict[str, Figure]:
        return {each.name: each for kind in self.FIGURES for each in kind.for_each(self.rules)}

    def cost(self, stem: str, *arguments: Any) -> Cost:
        """What a figure, table or view takes, with nothing worked out yet."""
        raise NotImplementedError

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

    def cost_of(self, want: Want) -> Cost:
        return self.cost(*self._call(want))

    def work_of(self, want: Want) -> object:
        """Tells apart figures that cost the same but share no work."""
        return None

    def _call(self, want: Want) -> tuple[Any, ...]:
        """The stem of the method that answers, and its arguments."""
        if want.kind != "figure":
            return (want.name, *want.arguments)
        figure = self.figures[want.name]
        return (figure.stem,) if figure.index is None else (figure.stem, figure.index)

    def require(self, want: Want) -> None:
        if want.kind == "figure":
            what = f"working out “{self.figures[want.name].label}”"
        elif want.kind == "table":
            what = f"working out “{self.TABLES[want.name]}”"
        else:
            what = "working this out"
        self.cost_of(want).require(what, self.arithmetic.exact)

    def answer(self, want: Want) -> Any:
        stem, *arguments = self._call(want)
        return getattr(self, f"{want.kind}_{stem}")(*arguments)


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
        self._solution, self._limit = solution, limit
        self._known: dict[Want, Any] = {}

    @property
    def figures(self) -> Mapping[str, Number | None]:
        return _Lazy("figure", list(self.about), lambda name: self._get(Want("figure", name)))

    @property
    def tables(self) -> Mapping[str, pd.DataFrame]:
        names = list(self._solution.TABLES)
        return _Lazy("table", names, lambda name: self._get(Want("table", name)).copy(deep=False))

    @property
    def about(self) -> dict[str, Figure]:
        """Each figure's label and unit."""
        return self._solution.figures

    def view(self, name: str, *arguments: Any) -> Any:
        return self._get(Want("view", name, arguments))

    def cost(self, want: Want) -> Cost:
        return self._solution.cost_of(want)

    def _get(self, want: Want) -> Any:
        if want not in self._known:
            self._known[want] = self._work_out(want)
        return self._known[want]

    def _work_out(self, want: Want) -> Any:
        if self._limit:
            self._solution.require(want)
        return self._solution.answer(want)

    def __repr__(self) -> str:
        return f"Result({self.rules!r})"
