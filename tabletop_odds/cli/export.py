"""`tabletop-odds export`. It imports its writers late, so that other commands start sooner."""

import argparse
import contextlib
import os
import shutil
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from solvers.core.errors import shown
from solvers.core.game import Game
from solvers.games import solve
from tabletop_odds import settings
from tabletop_odds.charts.style import STYLES
from tabletop_odds.export.names import FORMATS
from tabletop_odds.files.design import Design
from tabletop_odds.files.saved import write_design
from tabletop_odds.presentation import presentation_of
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.variants.cards import CHARTS
from tabletop_odds.words.numbers import listed

_FORMATS = {
    "the whole design": (*FORMATS["sheet"], *FORMATS["report"], "xlsx", "json"),
    "a sheet": FORMATS["sheet"],
    "a chart": FORMATS["chart"],
    "a table": ("csv", "xlsx"),
    "the player aid": FORMATS["aid"],
}


def add_flags(parser: argparse.ArgumentParser, game: Game) -> None:
    from tabletop_odds.export import tables

    parser.add_argument(
        "-o",
        "--output",
        required=True,
        type=Path,
        metavar="FILE",
        help="png or pdf: the sheet; html: the report; xlsx: the workbook; json: the design",
    )
    part = parser.add_mutually_exclusive_group()
    charts, names = [*presentation_of(game).charts, *CHARTS], [*tables.table_names(game)]
    part.add_argument("--chart", choices=charts, help="as png, svg or pdf")
    part.add_argument(
        "--charts", choices=charts, nargs="+", metavar="CHART", help="those on the sheet, in order"
    )
    part.add_argument("--table", choices=[*names, tables.VARIANTS], help="as csv or xlsx")
    part.add_argument("--aid", action="store_true", help="the player aid, as pdf, png or html")
    parser.add_argument(
        "--style", choices=STYLES, help="light, or for the player aid print, by default"
    )
    parser.add_argument("--title", help="the design's title")
    parser.add_argument("--site", default=settings.site(), metavar="URL", help="where links point")


def run(design: Design, flags: argparse.Namespace) -> None:
    format = flags.output.suffix.lower().removeprefix(".")
    what = (
        "a chart"
        if flags.chart
        else "a table"
        if flags.table
        else "the player aid"
        if flags.aid
        else "a sheet"
        if flags.charts
        else "the whole design"
    )
    if format not in _FORMATS[what]:
        endings = listed((f".{each}" for each in _FORMATS[what]), "or")
        hint = {"svg": " Add --chart NAME.", "csv": " Add --table NAME."}.get(format, "")
        raise ValueError(
            f"For {what}, the file must end in {endings}; got {shown(flags.output.name)}.{hint}"
        )
    if flags.title is not None:
        design = replace(design, title=flags.title)
    _replace_file(flags.output, _content(design, format, flags))


def _content(design: Design, format: str, flags: argparse.Namespace) -> bytes:
    from tabletop_odds.export import tables

    if format == "json":
        return write_design(design).encode()
    if format == "csv":
        return tables.table_csv(design, flags.table, flags.limit)
    if format == "xlsx":
        return tables.workbook(
            design, flags.site, [flags.table] if flags.table else [], flags.limit
        )

    from tabletop_odds.export import documents, renderer  # kaleido and plotly are slow to import

    solved: SolvedDesign[Any] = SolvedDesign(design, solver=partial(solve, limit=flags.limit))
    style = flags.style or ("print" if flags.aid else "light")
    with contextlib.closing(renderer.RENDERER):
        if flags.chart:
            return documents.chart_image(solved, flags.chart, format, style)
        if flags.aid:
            return documents.aid(solved, format, flags.site, style)
        if format == "html":
            return documents.report(solved, flags.site, style)
        return documents.sheet(solved, format, flags.site, style, flags.charts or ())


def _replace_file(path: Path, content: bytes) -> None:
    """All or nothing: a file that is there already survives any failure."""
    real = Path(os.path.realpath(path))
    draft = real.with_name(f".tabletop-odds-{os.getpid()}.part")
    try:
        draft.write_bytes(content)
        if real.exists():
            shutil.copymode(real, draft)
        draft.replace(real)
    except OSError as error:
        raise ValueError(f"Cannot write {shown(str(path))}: {error.strerror}.") from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
