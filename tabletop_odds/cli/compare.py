"""`tabletop-odds compare`"""

import argparse
from collections.abc import Sequence
from typing import Any

from solvers.analysis.compare import figures_by_row, rows_of, valid_rules
from solvers.analysis.trials import known_figure
from solvers.analysis.variants import Variant, free_name
from solvers.core.errors import shown
from solvers.core.game import Game, Named
from solvers.core.rules import Rules
from tabletop_odds.cli import output
from tabletop_odds.cli.tools import rule_name
from tabletop_odds.files.design import Design, stored_rules
from tabletop_odds.variants.listing import crossed
from tabletop_odds.words.numbers import precise_value

_HEADINGS = {"variant": "Variant", "against": "Against", "gap": "Why missing"}


def add_flags(parser: argparse.ArgumentParser, game: Game) -> None:
    listed: dict[str, Any] = {"action": "append", "nargs": "+", "metavar": ("NAME", "RULE=VALUE")}
    parser.add_argument(
        "--variant",
        help="a name, then the rules that it changes. Repeat it for more; with none, a saved "
        "design's baseline and variants",
        **listed,
    )
    parser.add_argument("--against", help="the same, for a second list", **listed)
    parser.add_argument(
        "--figure", action="append", type=rule_name, help="repeat it for more; all by default"
    )
    output.add_flags(parser)


def _given(flags: Sequence[Sequence[str]]) -> Named:
    """A rule that is named again makes a list."""
    named = {}
    for name, *words in flags:
        if name in named:
            raise ValueError(f"Another variant is called {shown(name)}.")
        if "=" in name and not words:
            words = [name]
        values: dict[str, list[str]] = {}
        for word in words:
            rule, sign, value = word.partition("=")
            if not sign:
                raise ValueError(f"After its name, a variant takes RULE=VALUE; got {shown(word)}.")
            values.setdefault(rule_name(rule), []).append(value)
        named[name] = {rule: each if each[1:] else each[0] for rule, each in values.items()}
    return named


def _saved(variants: Sequence[Variant]) -> Named:
    return {each.name: each.changes for each in variants if not each.hidden}


def run(design: Design, flags: argparse.Namespace) -> None:
    against = _given(flags.against) if flags.against else _saved(design.against)
    saved = [each for each in design.first_list if not each.hidden]
    if saved and not _saved(design.variants):
        saved.append(Variant(free_name(saved, "Now")))
    if flags.variant:
        pairs = rows_of(design.rules, _given(flags.variant), against)
    elif saved:
        pairs = crossed(design, saved, against)
    else:
        raise ValueError("Give --variant NAME RULE=VALUE, or a saved design that has variants.")
    table = figures_by_row(design.rules, pairs, flags.figure, flags.limit)
    header = [*table.columns]
    rows = [[*map(output.number, row)] for row in table.itertuples(index=False)]
    if flags.json:
        listed = [dict(zip(header, row, strict=True)) for row in rows]
        output.print_json({"rules": stored_rules(design.rules), "rows": listed})
    elif flags.csv:
        output.print_rows(header, rows, csv=True)
    else:
        among = valid_rules(design.rules, [changes for _, changes in pairs])
        _print([*among, design.rules], header, rows)


def _print(among: Sequence[Rules], header: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    labels, columns = [], []
    for name, cells in zip(header, zip(*rows, strict=True), strict=True):
        figure = None if name in _HEADINGS else known_figure(name, among)
        labels.append(figure.label if figure else _HEADINGS[name])
        columns.append([precise_value(figure, cell) if figure else cell for cell in cells])
    output.print_rows(labels, zip(*columns, strict=True), csv=False)
