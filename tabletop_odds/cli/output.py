"""Printing a table for a person, as CSV or as JSON."""

import argparse
import json
import math
from collections.abc import Iterable, Sequence
from typing import Any

from tabletop_odds.files.csv_text import write_csv
from tabletop_odds.words.numbers import is_missing


def add_flags(parser: argparse.ArgumentParser) -> None:
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--json", action="store_true", help="print JSON")
    either.add_argument("--csv", action="store_true", help="print CSV")


def number(value: Any) -> Any:
    """JSON has no NaN and no infinity."""
    return None if isinstance(value, float) and not math.isfinite(value) else value


def print_json(content: Any) -> None:
    print(json.dumps(content, ensure_ascii=False, indent=2, allow_nan=False))


def print_rows(header: Sequence[str], rows: Iterable[Sequence[Any]], csv: bool) -> None:
    if csv:
        cells = ([None if is_missing(cell) else cell for cell in row] for row in rows)
        print(write_csv(header, cells).decode("utf-8-sig").replace("\r\n", "\n"), end="")
        return
    lines = [list(header), *([*map(_text, row)] for row in rows)]
    widths = [min(44, max(map(len, column))) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(map(str.ljust, line, widths)).rstrip())


def _text(cell: Any) -> str:
    return "none" if is_missing(cell) else f"{cell:.10g}" if isinstance(cell, float) else str(cell)
