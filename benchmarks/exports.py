"""A warm sheet against kaleido's own time for its charts, and a server's memory as it exports."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any

from benchmarks.measure import Line, peak_megabytes, ratio, side_by_side
from benchmarks.visitor import Visitor
from scripts.harness import server
from solvers.games import GAMES
from tabletop_odds.charts.style import STYLES, Spec
from tabletop_odds.export import documents
from tabletop_odds.export.renderer import RENDERER
from tabletop_odds.files.design import Design
from tabletop_odds.presentation import MAIN_CHARTS
from tabletop_odds.solved import SolvedDesign

_LARGEST = "attackers=1000&defenders=1000&defence=optimal"
_SHEET, _WORKBOOK = ("One-page sheet", "PNG"), ("Tables", "Excel, all tables")


def _sheet(design: Design) -> None:
    documents.sheet(SolvedDesign(design), "png", "")


def _alone(figures: list[Spec]) -> None:
    """At kaleido's best: warm, and with all the charts handed to its tabs at once."""
    RENDERER.images(figures, "png")


async def _export(url: str, exports: list[tuple[str, str]], answers: Counter[str]) -> None:
    visitor = await Visitor.arrive(url, "risk", _LARGEST)
    await visitor.redraw("Export", True)
    for kind, button in exports:
        await visitor.redraw("What to export", kind)
        status, content = await visitor.download(button)
        if status not in (200, 503):
            raise AssertionError(f"The export failed: {kind}: {status} {content[:200]!r}")
        answers["made" if status == 200 else "refused"] += 1
    await visitor.leave()


async def _export_at_once(url: str, visitors: list[list[tuple[str, str]]]) -> Counter[str]:
    answers: Counter[str] = Counter()
    await asyncio.gather(*(_export(url, exports, answers) for exports in visitors))
    return answers


def memory() -> Iterator[Line]:
    """Alone, a visitor must get every file. A crowd may be told to try again."""
    in_turn = [_SHEET, _WORKBOOK] * 2
    crowds = {"one visitor": [in_turn], "four at once": [in_turn, in_turn[::-1]] * 2}
    with server() as site:
        for who, visitors in crowds.items():
            with peak_megabytes(site.process.pid) as seen:
                answers = asyncio.run(_export_at_once(site.url, visitors))
            what = f"Sheets and workbooks of 1000 against 1000, {who}"
            yield Line(f"{what}: server, workers and browser", max(seen), " MB", at_most=1000)
            refused = f"{answers['refused']} more were refused"
            least = len(in_turn) if len(visitors) == 1 else 1
            yield Line("Files made", answers["made"], "", at_least=least, detail=refused)


def _speed() -> Iterator[Line]:
    with contextlib.closing(RENDERER):
        for game in GAMES.values():
            solved: SolvedDesign[Any] = SolvedDesign(Design(game.rules()))
            charts = [*documents.first_charts(solved, MAIN_CHARTS)[0].values()]
            _sheet(solved.design)
            figures = [spec for _, spec in documents.sheet_specs(charts, STYLES["light"])]
            ours, theirs = side_by_side(partial(_sheet, solved.design), partial(_alone, figures))
            yield ratio(
                f"{game.title}: warm sheet ÷ kaleido for its charts", ours, theirs, at_most=1.5
            )


def run() -> Iterator[Line]:
    yield from _speed()
    yield from memory()
