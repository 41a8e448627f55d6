"""What a game brings to the registry."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from solvers.core.columns import pd
from solvers.core.rules import Rules
from solvers.core.samples import Sample
from solvers.core.solution import Solution
from solvers.core.written import Written

Named = Mapping[str, Mapping[str, Any]]  # variants: by its name, the rules that each changes


@dataclass(frozen=True)
class Outcome:
    """One way in which a playtest can end."""

    label: str  # as in "<label>: 9 of 12"
    words: tuple[str, ...]  # what a log may call it; the sample file uses the first
    figure: str
    opposite: bool = False  # its chance is 1 − the figure


@dataclass(frozen=True)
class Log:
    """The shape of a playtest log: a row a game, with its outcome in one column."""

    columns: tuple[str, ...]  # headings for that column, the usual one first
    outcomes: Mapping[str, tuple[Outcome, ...]]  # by the value of `subject`, or under ""
    subject: str = ""  # a column that says what was played, if that can differ


SUCCESS_OR_FAILURE = Log(
    ("result", "outcome", "success"),
    {
        "": (
            Outcome("Succeeded", ("Success", "succeeded", "pass", "hit", "yes", "win"), "success"),
            Outcome(
                "Failed",
                ("Failure", "failed", "fail", "miss", "no", "loss"),
                "success",
                opposite=True,
            ),
        )
    },
)


@dataclass(frozen=True, eq=False)
class Game:
    slug: str
    title: str
    blurb: str
    rules: type[Rules]
    solution: type[Solution[Any]]
    presets: Mapping[str, Rules]
    play: Callable[[Any, int, np.random.Generator], Iterator[tuple[str, Sample]]]
    story: Callable[[Any, np.random.Generator], pd.DataFrame]  # one game, a row a round
    log: Callable[[Any], Log]
    focus: tuple[str, str]  # the figure and the rule that the tools open on
    from_dice: Callable[[str], Rules] | None = None  # rules for typed dice alone, if it has such
    # For a typed list that is no dice: the rules, and notes on what was left out.
    from_list: Callable[[str], tuple[Rules, list[str]] | None] | None = None
    # The two lists of variants that a preset comes with, by its name.
    preset_variants: Mapping[str, tuple[Named, Named]] = field(default_factory=dict)
    written: Callable[[Any, int], Written] | None = None  # as a turn, for a picked row

    @property
    def package(self) -> str:
        """The name of its folder in `solvers`, in `tabletop_odds/games` and in `tests/games`."""
        return self.rules.__module__.removeprefix("solvers.").partition(".")[0]
