"""A design's baseline, present rules and variants, each solved when it is first read."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from solvers.analysis.changes import counterpart
from solvers.analysis.compare import OUT_OF_TIME
from solvers.analysis.tally import Tally
from solvers.analysis.trials import TOOL_SECONDS
from solvers.analysis.variants import Variant
from solvers.core.cost import MOST_SECONDS
from solvers.core.declarations import Figure, Request
from solvers.core.errors import Refused, TooLarge, labelled
from solvers.core.result import Result
from solvers.core.rules import Rules
from tabletop_odds.files.design import Design, Pinned, unpinned
from tabletop_odds.presentation import presentation_of
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.variants.distribution import Distribution

T = TypeVar("T")
BASELINE, NOW = -1, 0  # in place of a variant's colour

# The picks of the Compare tab.
WITHOUT_NOW, AGAINST = "compare.without now", "compare.against"
DISTRIBUTION, READING = "compare.distribution", "compare.reading"
FIGURE, BEST = "compare.figure", "compare.best"


@dataclass(frozen=True)
class Contender:
    """One line of the chart, one column of the table, or one cell of the grid."""

    name: str
    colour: int
    rules: Rules | None  # None if the changes do not go with the design's other rules
    problem: str = ""


class Value(NamedTuple):
    number: float | None
    figure: Figure | None = None  # as these rules declare it, in their own unit
    gap: str = ""  # why it is missing, unless it is just undefined


def has_variants(design: Design) -> bool:
    return any(not each.hidden for each in (*design.variants, *design.against))


class Comparison:
    def __init__(self, solved: SolvedDesign[Any]) -> None:
        self.solved, self.design = solved, solved.design
        self.presentation = presentation_of(self.design.game)
        self.against = [each for each in self.design.against if not each.hidden]
        self._seconds: dict[Rules, float] = {}  # the bound of what has been solved for each

    def _picked(self, pick: str, options: dict[str, T], usual: T) -> T:
        return options.get(str(self.solved.picks.get(pick)), usual)

    def laid_over(self, variant: Variant, other: Variant | None = None) -> Contender:
        """`other` is of the second list."""
        rules, changes, colour = self.design.rules, variant.changes, variant.colour
        if self.design.baseline and isinstance(variant, Pinned):
            rules, changes, colour = self.design.baseline, {}, BASELINE
        elif variant is self._now:
            colour = NOW
        try:
            rules = rules.replace(**changes, **(other.changes if other else {}))
        except ValueError as error:
            return Contender(variant.name, colour, None, labelled(error))
        return Contender(variant.name, colour, rules)

    @cached_property
    def _now(self) -> Variant:
        is_taken = any(each.name == "Now" for each in self.design.first_list)
        return Variant("Now (no variant)" if is_taken else "Now")

    @cached_property
    def now_is_a_variant(self) -> bool:
        design = self.design
        if design.baseline == design.rules and not design.pin.hidden:
            return True
        return any(self.laid_over(each).rules == design.rules for each in design.variants)

    @cached_property
    def variants(self) -> list[Variant]:
        """Those on show, with the present rules unless one of the variants has them."""
        shown = [each for each in self.design.first_list if not each.hidden]
        if unpinned(shown) and (self.now_is_a_variant or self.solved.picks.get(WITHOUT_NOW)):
            return shown
        place = int(bool(shown) and isinstance(shown[0], Pinned))
        return [*shown[:place], self._now, *shown[place:]]

    @cached_property
    def opponent(self) -> Variant | None:
        """The one of the second list for which the chart and the table are drawn.

        Until one is picked, it is the one that the design has, or else the first.
        """
        if not self.against:
            return None
        usual = min(self.against, key=lambda each: self.laid_over(each).rules != self.design.rules)
        return self._picked(AGAINST, {each.name: each for each in self.against}, usual)

    @cached_property
    def lineup(self) -> list[Contender]:
        return [self.laid_over(each, self.opponent) for each in self.variants]

    @cached_property
    def grid(self) -> list[list[Contender]]:
        """[variant][one of the second list]."""
        return [[self.laid_over(each, other) for other in self.against] for each in self.variants]

    def _read(self, who: Contender, request: Request, read: Callable[[Result[Any]], T]) -> T:
        """Raises Refused, also once the bounds of all the solves add up to a tool's limit."""
        assert who.rules
        if who.rules not in self._seconds and sum(self._seconds.values()) > TOOL_SECONDS:
            raise TooLarge(f"{OUT_OF_TIME} Hide some variants.")
        result = self.solved.result_of(who.rules)
        answer = read(result)
        if len(self.variants) * max(1, len(self.against)) * MOST_SECONDS > TOOL_SECONDS:
            seconds = min(result.cost(request).seconds, MOST_SECONDS)
            self._seconds[who.rules] = max(seconds, self._seconds.get(who.rules, 0))
        return answer

    def value(self, who: Contender, figure: Figure) -> Value:
        """Of the same figure, for the row or player of the same name."""
        if who.rules is None:
            return Value(None, gap=who.problem)
        own = counterpart(figure, self.solved.result_of(who.rules))
        if own is None:
            return Value(None)
        try:
            number = self._read(who, own.request, lambda result: result.figures[own.name])
        except Refused as refusal:
            return Value(None, own, str(refusal))
        return Value(None if number is None else float(number), own)

    def figures_of(self, contenders: Sequence[Contender]) -> list[Figure]:
        """Each that any of them has."""
        found: dict[tuple[str, str], Figure] = {}
        for rules in [each.rules for each in contenders if each.rules] or [self.design.rules]:
            idle = self.presentation.idle_figures(rules)
            for figure in self.solved.result_of(rules).declared.values():
                if figure.name not in idle:
                    found.setdefault((figure.stem, figure.entry), figure)
        return [*found.values()]

    @cached_property
    def _offers(self) -> dict[Rules, dict[str, Distribution]]:
        """By label. The baseline's come last, so that the main one is that of the variants."""
        offers = {}
        for who in sorted(self.lineup, key=lambda each: each.colour == BASELINE):
            if who.rules:
                with suppress(Refused):
                    own = replace(self.solved, design=Design(who.rules))
                    found = self.presentation.distributions(own)
                    offers[who.rules] = {each.label: each for each in found}
        return offers

    @cached_property
    def distributions(self) -> dict[str, Distribution]:
        return {label: each for own in self._offers.values() for label, each in own.items()}

    @cached_property
    def distribution(self) -> Distribution | None:
        """The one on show."""
        main = next(iter(self.distributions.values()), None)
        return self.distributions.get(str(self.solved.picks.get(DISTRIBUTION)), main)

    def tally(self, who: Contender, label: str) -> tuple[Tally, Value]:
        """With its mean. Raises Refused with the reason if there is none."""
        if who.rules is None:
            raise Refused(who.problem)
        if (own := self._offers.get(who.rules, {}).get(label)) is None:
            raise Refused(f"These rules have no “{label}”.")
        table = self._read(who, Request(own.table), lambda result: result.columns(own.table))
        tally = Tally.of(table, own.column, own.where)
        mean = self.value(who, self.solved.result_of(who.rules).declared[own.mean])
        if not len(tally.values):
            raise Refused(mean.figure.undefined if mean.figure else "")
        return tally, mean

    @cached_property
    def grid_figures(self) -> dict[str, Figure]:
        """By label."""
        every = [who for row in self.grid for who in row]
        return {figure.label: figure for figure in self.figures_of(every)}

    @cached_property
    def grid_figure(self) -> Figure:
        main, figures = next(iter(self.distributions.values()), None), self.grid_figures.values()
        usual = self.solved.for_picked_row((main and main.judged_by) or self.design.game.focus[0])
        first = min(figures, key=lambda figure: figure.name != usual)
        return self._picked(FIGURE, self.grid_figures, first)

    @property
    def best_pick(self) -> str:
        return f"{BEST}.{self.grid_figure.stem}"

    @property
    def best(self) -> str:
        """“Lowest” or “Highest”, of the grid's figure."""
        is_lower = self.grid_figure.stem in self.presentation.lower_is_better
        ends = {end: end for end in ("Highest", "Lowest")}
        return self._picked(self.best_pick, ends, "Lowest" if is_lower else "Highest")
