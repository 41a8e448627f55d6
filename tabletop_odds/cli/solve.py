"""`tabletop-odds solve`"""

import argparse
import sys
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from solvers.core.declarations import Figure
from solvers.core.errors import TooLarge
from solvers.core.game import Game
from solvers.core.numbers import as_fraction
from solvers.core.result import Result
from solvers.games import solution_of
from tabletop_odds.cli import output
from tabletop_odds.files.design import Design, stored_rules
from tabletop_odds.presentation import presentation_of
from tabletop_odds.words.numbers import MISSING, precise_value


def add_flags(parser: argparse.ArgumentParser, game: Game) -> None:
    parser.add_argument("--exact", action="store_true", help="in fractions")
    output.add_flags(parser)


def run(design: Design, flags: argparse.Namespace) -> None:
    solution, left_out = solution_of(design.rules, flags.exact), {}
    # Everything is checked first, so that a refusal comes at once.
    for name, figure in solution.figures.items() if flags.limit else ():
        try:
            solution.require(figure.request)
        except TooLarge as refusal:
            if not figure.extra:
                raise TooLarge(f"{refusal} --no-limit lifts the limit.") from None
            left_out[name] = refusal
    if left_out:
        reason = next(iter(left_out.values()))
        print(f"tabletop-odds: left out {', '.join(left_out)}. {reason}", file=sys.stderr)
    result = Result(solution, limit=False)
    found = {name: result.figures[name] for name in result.declared if name not in left_out}
    figures = {k: as_fraction(v) if isinstance(v, Fraction) else v for k, v in found.items()}
    if flags.json:
        output.print_json({"rules": stored_rules(design.rules), "figures": figures})
    elif flags.csv:
        rows = [(name, result.declared[name].label, value) for name, value in figures.items()]
        output.print_rows(["figure", "label", "value"], rows, csv=True)
    else:
        print(presentation_of(design.game).sentence(design.rules), end="\n\n")
        _print_table({result.declared[name]: value for name, value in found.items()}, flags.exact)


def _print_table(values: Mapping[Figure, Any], exact: bool) -> None:
    """The names are those that `--figure` takes."""
    kinds = {figure.stem: figure.per for figure in values}
    tables = set(filter(None, kinds.values()))
    if not exact and len(tables) == 1 and 2 * [*kinds.values()].count(None) < len(kinds):
        _print_side_by_side({figure: value for figure, value in values.items() if figure.per})
        values = {figure: value for figure, value in values.items() if not figure.per}
        if all(value is None for value in values.values()):
            return
        print()
    header, rows = ["Figure", "Value", "Name"], []
    for figure, value in values.items():
        rows.append([figure.label, precise_value(figure, value), figure.name])
        if exact:
            rows[-1].append(as_fraction(value) if isinstance(value, Fraction) else MISSING)
    output.print_rows([*header, "Exactly"] if exact else header, rows, csv=False)


def _print_side_by_side(values: Mapping[Figure, Any]) -> None:
    """A column for each entry, where most figures are given for each."""
    entries = [*dict.fromkeys(figure.entry for figure in values)]
    rows: dict[str, list[str]] = {}
    for figure, value in values.items():
        label = figure.label.removeprefix(figure.entry).lstrip(": ").capitalize()
        row = rows.setdefault(figure.stem, [label, *(MISSING for _ in entries), f"{figure.stem}_N"])
        row[1 + entries.index(figure.entry)] = precise_value(figure, value)
    output.print_rows(["Figure", *entries, "Name"], rows.values(), csv=False)
