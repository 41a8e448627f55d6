"""What a host can set, in environment variables. docs/hosting.md lists them."""

import os

BROWSER = "TABLETOP_ODDS_BROWSER"


def browser() -> str:
    return os.environ.get(BROWSER, "")


def site(otherwise: str = "http://localhost:8501") -> str:
    """Where the links in exports point."""
    return os.environ.get("TABLETOP_ODDS_URL") or otherwise


def workers() -> int:
    count = os.environ.get("TABLETOP_ODDS_WORKERS", "2")
    if not count.isdecimal() or not int(count):
        raise ValueError(f"TABLETOP_ODDS_WORKERS must be a whole number from 1; got {count!r}.")
    return int(count)
