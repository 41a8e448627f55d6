"""What the server gives up, and in which order, when it is short of memory."""

from contextlib import AbstractContextManager

from tabletop_odds.export.renderer import Renderer
from tabletop_odds.work.memory import kept_within
from tabletop_odds.work.workers import Workers


def within_budget(
    megabytes: float, workers: Workers, renderer: Renderer
) -> AbstractContextManager[None]:
    return kept_within(
        megabytes,
        lambda: workers.are_busy or renderer.is_drawing,
        [renderer.end_if_idle, workers.end_idle, workers.postpone_latest, renderer.end_for_memory],
    )
