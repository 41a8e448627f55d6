"""`tabletop-odds solve`"""

import argparse
import sys
from fractions import Fraction

from solvers.core.errors import TooLarge
from solvers.core.game import Game
from solvers.core.numbers import as_fraction
from solvers.core.result import Result
from solvers.games import solution_of
from tabletop_odds.cli import output
from tabletop_odds.files.design import Design, stored_rules
from tabletop_odds.presentation import presentation_of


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
        return
    if not flags.csv:
        print(presentation_of(design.game).sentence(design.rules), end="\n\n")
    rows = [(name, result.declared[name].label, value) for name, value in figures.items()]
    output.print_rows(["figure", "label", "value"], rows, flags.csv)
