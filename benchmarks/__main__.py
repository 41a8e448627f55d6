"""Prints the benchmarks as Markdown tables, and exits with 1 if a target is missed."""

import argparse
import importlib
import sys
from pathlib import Path

_OF_GAMES = [f"games.{path.stem}" for path in sorted(Path(__file__).parent.glob("games/*.py"))]
# Some hold only the rules on which `costs` tries a game.
GAMES = [
    name for name in _OF_GAMES if hasattr(importlib.import_module(f"benchmarks.{name}"), "run")
]
PARTS = (
    "refusals",
    "costs",
    "simulations",
    "solving",
    *GAMES,
    "tools",
    "exports",
    "redraw",
    "load",
    "heavy",
    "budget",
)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; all by default"
    )
    parts, met = parser.parse_args().parts or PARTS, True
    if unknown := set(parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    for part in parts:
        print(f"\n| {part} | measured | target | from |\n|---|---|---|---|")
        for line in importlib.import_module(f"benchmarks.{part}").run():
            print(line, flush=True)
            met &= line.met
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
