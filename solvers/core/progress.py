"""How a long search or tool says how far it has got."""

from collections.abc import Callable

Progress = Callable[[float], None]  # told the share that is done


def unwatched(done: float) -> None:
    """Progress that nobody is watching."""
