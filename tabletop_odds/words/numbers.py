"""Numbers and lists in words. A chance that is neither 0 nor 1 never reads as 0% or 100%."""

import math
from collections.abc import Iterable
from typing import Any

from solvers.core.declarations import Figure

MISSING = "–"
_MOST_DIGITS = 3


def is_missing(value: Any) -> bool:
    return value is None or (isinstance(value, float) and math.isnan(value))


def percent(chance: Any, digits: int = 1, most_digits: int = _MOST_DIGITS) -> str:
    """With more than `digits` decimals only where that keeps it clear of 0% and 100%."""
    if chance in (0, 1):
        return "100%" if chance else "0%"
    for places in range(digits, most_digits + 1):
        text = f"{100 * float(chance):.{places}f}"
        if float(text) not in (0, 100):
            return f"{text}%"
    least = 10.0**-most_digits
    return f"<{least:.{most_digits}f}%" if chance < 0.5 else f">{100 - least:.{most_digits}f}%"


def rough(chance: Any) -> str:
    """For a sentence."""
    return percent(chance, 0)


def amount(value: Any, digits: int = 2) -> str:
    number = float(value)
    if number and not 0.5 * 10**-digits <= abs(number) < 1e9:
        return f"{number:.2g}".replace("-", "−")
    places = 0 if number == round(number, 0) or abs(number) >= 1000 else digits
    return f"{number + 0:,.{places}f}".replace("-", "−")


def counted(value: Any, noun: str) -> str:
    return f"{amount(value)} {noun if value == 1 else plural(noun)}"


def span(low: object, high: object) -> str:
    return str(low) if low == high else f"{low} to {high}"


def plural(noun: str) -> str:
    return "dice" if noun == "die" else noun[:-1] + "ies" if noun.endswith("y") else noun + "s"


def listed(items: Iterable[object], last: str = "and", most: int = 12) -> str:
    words = list(map(str, items))
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def bare_value(figure: Figure, value: Any, digits: int = 0) -> str:
    """`digits` more than usual."""
    if is_missing(value):
        return MISSING
    return percent(value, 1 + digits) if figure.unit == "chance" else amount(value, 2 + digits)


def unit_of(figure: Figure) -> str:
    return "" if figure.unit == "chance" else figure.unit


def figure_value(figure: Figure, value: Any, digits: int = 0) -> str:
    unit = "" if is_missing(value) else unit_of(figure)
    return f"{bare_value(figure, value, digits)} {unit}".strip()


def wish_value(figure: Figure, value: float) -> str:
    """A number that the user typed: 5%, not 5.0%."""
    return f"{100 * value:.6g}%" if figure.unit == "chance" else f"{value:.6g} {figure.unit}"


def figure_shift(figure: Figure, change: float | None) -> str:
    """A change in a chance is in percentage points."""
    if not change:
        return MISSING if change is None else "no change"
    size = f"{amount(100 * abs(change), 1)} pp" if figure.unit == "chance" else amount(abs(change))
    return ("+" if change > 0 else "−") + size
