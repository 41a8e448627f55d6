"""What the server gives up, and in which order, when it is short of memory."""

from contextlib import AbstractContextManager

from tabletop_odds.export.renderer import Renderer
from tabletop_odds.work.memory import kept_within, megabytes_in_use
from tabletop_odds.work.workers import Workers

_BROWSER_HEADROOM = 40  # megabytes: between two looks it takes far less than a worker can


def within_budget(
    megabytes: float, workers: Workers, renderer: Renderer
) -> AbstractContextManager[None]:
    def end_drawing() -> bool:
        has_room = not workers.are_busy and megabytes_in_use() <= megabytes - _BROWSER_HEADROOM
        return not has_room and renderer.end_for_memory()

    return kept_within(
        megabytes,
        lambda: workers.are_busy or renderer.is_drawing,
        [renderer.end_if_idle, workers.end_idle, workers.postpone_latest, end_drawing],
    )
