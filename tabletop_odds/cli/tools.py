"""`tabletop-odds sweep`, `seek`, `fairest` and `simulate`."""

import argparse
from dataclasses import asdict
from itertools import count
from typing import Any

from solvers.analysis.fairest import fairest
from solvers.analysis.seek import seek
from solvers.analysis.simulate import simulate
from solvers.analysis.sweep import MOST_ROWS, sweep
from solvers.analysis.trials import known_figure, variants
from solvers.core.game import Game
from solvers.core.kinds import USUAL_FACES, Rule
from solvers.core.numbers import read_whole
from solvers.core.rules import Rules
from solvers.games import solve
from tabletop_odds.cli import output
from tabletop_odds.files.design import Design, stored_rules
from tabletop_odds.files.values import read_values
from tabletop_odds.words import fair_seats
from tabletop_odds.words import tools as words
from tabletop_odds.words.numbers import precise_value
from tabletop_odds.words.rules import value_words


def rule_name(written: str) -> str:
    return written.strip().replace("-", "_")


def add_sweep_flags(parser: argparse.ArgumentParser, game: Game) -> None:
    parser.add_argument(
        "--vary",
        action="append",
        required=True,
        metavar="RULE[=VALUES]",
        help="such as target=5..30, target=10..50:5 or dice=d6,2d6; with no values, the everyday "
        "ones. Repeat it for more rules",
    )
    parser.add_argument(
        "--figure", action="append", type=rule_name, help="repeat it for more; all by default"
    )
    output.add_flags(parser)


def _axes(rules: Rules, flags: list[str]) -> dict[str, tuple[Rule[Any], list[Any]]]:
    axes = {}
    for flag in flags:
        written_name, _, written = flag.partition("=")
        name = rule_name(written_name)
        if name in axes:
            raise ValueError(f"--vary names {name} twice; list its values with commas.")
        rule = rules.locate(name)[0]
        values = read_values(rule, written, MOST_ROWS // 10) if written else rules.usual(name)
        axes[name] = rule, values
    return axes


def run_sweep(design: Design, flags: argparse.Namespace) -> None:
    axes = _axes(design.rules, flags.vary)
    vary = {name: values for name, (_, values) in axes.items()}
    table = sweep(design.rules, vary, flags.figure, limit=flags.limit)
    columns = {name: [*map(output.number, table[name].tolist())] for name in table.columns}
    if not (flags.json or flags.csv):
        _print_sweep(design.rules, vary, columns)
        return
    for name, (rule, _) in axes.items():
        columns[name] = [
            rule.stored(each) if flags.json or isinstance(each, int) else rule.text(each)
            for each in columns[name]
        ]
    rows = zip(*columns.values(), strict=True)
    if flags.json:
        listed = [dict(zip(columns, row, strict=True)) for row in rows]
        output.print_json({"rules": stored_rules(design.rules), "rows": listed})
    else:
        output.print_rows([*columns], rows, csv=True)


def _print_sweep(rules: Rules, vary: dict[str, list[Any]], columns: dict[str, list[Any]]) -> None:
    among = [each for name in vary for each in variants(rules, name, vary[name][:50])]
    header, cells = [], []
    for name, values in columns.items():
        if name in vary:
            header.append(rules.label_of(name))
            cells.append([value_words(rules.locate(name)[0], value) for value in values])
        elif name == "gap":
            header.append("Why missing")
            cells.append(values)
        else:
            figure = known_figure(name, among)
            header.append(figure.label)
            cells.append([precise_value(figure, value) for value in values])
    output.print_rows(header, zip(*cells, strict=True), csv=False)


def add_seek_flags(parser: argparse.ArgumentParser, game: Game) -> None:
    parser.add_argument("--figure", required=True, type=rule_name, help=f"such as {game.focus[0]}")
    parser.add_argument(
        "--wish", required=True, help="such as 0.05, 1/20, 'at least 5%%' or 'at most 12'"
    )
    parser.add_argument(
        "--vary",
        required=True,
        metavar="RULE[=VALUES]",
        help=f"such as {game.focus[1]}; with no values, all that it allows",
    )
    parser.add_argument("--faces", default=USUAL_FACES, help="of the die that chances step by")
    output.add_flags(parser)


def run_seek(design: Design, flags: argparse.Namespace) -> None:
    name, _, written = flags.vary.partition("=")
    rule = design.rules.locate(vary := rule_name(name))[0]
    among = read_values(rule, written, MOST_ROWS // 10) if written else None
    options = {"faces": flags.faces, "limit": flags.limit, "among": among}
    found = seek(design.rules, flags.figure, flags.wish, vary, **options)
    best = found.rules.value_of(vary)
    if flags.json:
        near = [{vary: rule.stored(value), flags.figure: each} for value, each in found.neighbours]
        answer = {"value": found.value, "reachable": found.reachable, "neighbours": near}
        answer["skipped"] = [*map(rule.stored, found.skipped)]
        answer["in_the_way"] = found.obstacle.rule if found.obstacle else None
        output.print_json({"rules": stored_rules(found.rules), **answer})
    elif flags.csv:
        rows = [(rule.text(v), each, "yes" if v == best else "no") for v, each in found.neighbours]
        output.print_rows([vary, flags.figure, "nearest"], rows, csv=True)
    else:
        figure, faces = solve(found.rules).declared[flags.figure], read_whole(flags.faces) or 0
        print(*words.sought(found, figure, vary, faces), end="\n\n")
        said = [
            (value_words(rule, v, faces), precise_value(figure, x)) for v, x in found.neighbours
        ]
        output.print_rows([found.rules.label_of(vary), figure.label], said, csv=False)


def add_fairest_flags(parser: argparse.ArgumentParser, game: Game) -> None:
    output.add_flags(parser)


def run_fairest(design: Design, flags: argparse.Namespace) -> None:
    fair = fairest(design.rules, limit=flags.limit)
    if flags.json:
        found = {"rules": stored_rules(fair.rules), "seat_gap": fair.gap}
        output.print_json(asdict(fair) | found)
    elif flags.csv:
        rows = zip(count(1), fair.head_start, fair.before.wins, fair.wins)
        output.print_rows(["player", "head_start", "win_before", "win"], rows, csv=True)
    elif fair_seats.evens_out(fair, fair.before):
        table = fair_seats.table(fair)
        print(f"{fair_seats.finding(fair)} {fair_seats.warning(fair)}".strip(), end="\n\n")
        output.print_rows(table.header, table.rows, csv=False)
        print(f"\n{table.note}\n{fair_seats.alternative_finding(fair)}".rstrip())
    else:
        print(fair_seats.finding(fair))


def add_simulate_flags(parser: argparse.ArgumentParser, game: Game) -> None:
    parser.add_argument("--games", default=100_000, help="how many to play (100000)")
    parser.add_argument("--seed", help="the same seed gives the same games")
    output.add_flags(parser)


def run_simulate(design: Design, flags: argparse.Namespace) -> None:
    table, result = (
        simulate(design.rules, flags.games, flags.seed, limit=flags.limit),
        solve(design.rules),
    )
    header = ["figure", *table.columns, "exact"]
    rows = [
        (name, *map(output.number, row), words.exact_value(result, name))
        for name, *row in table.itertuples()
    ]
    if flags.json:
        figures = {name: dict(zip(header[1:], row, strict=True)) for name, *row in rows}
        output.print_json({"rules": stored_rules(design.rules), "figures": figures})
    elif flags.csv:
        output.print_rows(header, rows, csv=True)
    else:
        said = [
            (figure.label, *(precise_value(figure, value) for value in values))
            for name, *values in rows
            for figure in [result.declared[name]]
        ]
        output.print_rows(["Figure", "Simulated", "99% from", "to", "Exact"], said, csv=False)
