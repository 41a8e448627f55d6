"""The `tabletop-odds` command, also `python -m tabletop_odds`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import metadata
from typing import NoReturn

from solvers.games import GAMES
from tabletop_odds.cli import compare, designs, export, serve, solve, tools

_COMMANDS = {
    "solve": (solve.add_flags, solve.run, "print every figure"),
    "compare": (compare.add_flags, compare.run, "figures for named variants of the rules"),
    "sweep": (tools.add_sweep_flags, tools.run_sweep, "figures for every value of some rules"),
    "seek": (tools.add_seek_flags, tools.run_seek, "the value of a rule that meets a wish"),
    "fairest": (tools.add_fairest_flags, tools.run_fairest, "the head starts that even out a race"),
    "simulate": (tools.add_simulate_flags, tools.run_simulate, "play with real random dice"),
    "export": (export.add_flags, export.run, "write a sheet, chart, report, table or design"),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(message)


def _version() -> str:
    try:
        return metadata.version("tabletop-odds")
    except metadata.PackageNotFoundError:
        return "not installed"


def _parser(words: list[str]) -> argparse.ArgumentParser:
    """With the flags of the one command and game that are asked for, to start quickly."""
    parser = _Parser(prog="tabletop-odds", description="Exact odds for a board game's rules.")
    parser.add_argument("--version", action="version", version=_version())
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    serve.add_flags(commands.add_parser("serve", help="start the dashboard"))
    for name, (add_flags, _, summary) in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        games = command.add_subparsers(dest="game", required=True, metavar="GAME or DESIGN.json")
        for game in GAMES.values():
            own = games.add_parser(game.slug, help=game.blurb, allow_abbrev=False)
            if words[:2] == [name, game.slug]:
                add_flags(own, game)
                designs.add_flags(own, game)
    return parser


def _run(words: list[str]) -> None:
    saved = None
    if words and words[0] in _COMMANDS:
        words[1:], saved = designs.game_first(words[1:])
    flags = _parser(words).parse_args(words)
    if flags.command == "serve":
        serve.run(flags)
    else:
        _COMMANDS[flags.command][1](designs.design_of(flags, saved), flags)


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    try:
        _run(list(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
    except ValueError as error:
        print("tabletop-odds:", *str(error).splitlines(), file=sys.stderr)
        return 2
    except BrokenPipeError:  # as with `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0
