"""Tables as the server exports them: in a worker, and only one at a time that needs much memory."""

import contextlib
from collections.abc import Iterable

from solvers.core.declarations import Request
from solvers.games import solution_of
from tabletop_odds.export import tables
from tabletop_odds.files.design import Design
from tabletop_odds.variants.listing import every_rules
from tabletop_odds.work.queueing import QueueLimit
from tabletop_odds.work.results import in_worker

_LARGE_BYTES = 100e6
LARGE_EXPORTS = QueueLimit(1)


def table_csv(design: Design, name: str) -> bytes:
    with _turn(design, [name]):
        return in_worker(tables.table_csv, design, name)


def workbook(design: Design, site: str) -> bytes:
    with _turn(design, tables.tables_of(design)):
        return in_worker(tables.workbook, design, site)


def _turn(design: Design, names: Iterable[str]) -> contextlib.AbstractContextManager[None]:
    if any(_bytes(design, name) > _LARGE_BYTES for name in names):
        return LARGE_EXPORTS.joined()
    return contextlib.nullcontext()


def _bytes(design: Design, name: str) -> float:
    if name in ("figures", tables.VARIANTS):
        every = [design.rules, design.baseline] if name == "figures" else every_rules(design)
        sides = [solution_of(rules) for rules in every if rules]
        costs = [side.cost_of(each.request) for side in sides for each in side.figures.values()]
    else:
        costs = [solution_of(design.rules).cost_of(Request(name))]
    return max((cost.bytes for cost in costs if cost.fits()), default=0)
