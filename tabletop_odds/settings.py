"""What a host can set, in environment variables. docs/hosting.md lists them."""

import os

BROWSER = "TABLETOP_ODDS_BROWSER"


def browser() -> str:
    return os.environ.get(BROWSER, "")


def site(otherwise: str = "http://localhost:8501") -> str:
    """Where the links in exports point."""
    return os.environ.get("TABLETOP_ODDS_URL") or otherwise


def workers() -> int:
    return _count("TABLETOP_ODDS_WORKERS", 2)


def megabytes() -> int:
    """The memory that the server, its workers and its browser keep within together."""
    return _count("TABLETOP_ODDS_MEGABYTES", 1000)


def _count(variable: str, default: int) -> int:
    count = os.environ.get(variable, str(default))
    if not count.isdecimal() or not int(count):
        raise ValueError(f"{variable} must be a whole number from 1; got {count!r}.")
    return int(count)
