"""Numbers and lists in words. A chance that is neither 0 nor 1 never reads as 0% or 100%."""

import math
import re
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from solvers.core.declarations import Figure

MISSING = "–"
_ONE = ("1", "−1")
_MOST_DIGITS = 3
_NEGLIGIBLE = 1e-5
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def is_missing(value: Any) -> bool:
    return value is None or (isinstance(value, float) and math.isnan(value))


def _settled(value: Any) -> float:
    """Without a float's last digits, which would decide how a half or a whole is printed."""
    return float(f"{float(value):.12g}")


def percent(chance: Any, digits: int = 1, most_digits: int = _MOST_DIGITS) -> str:
    """With more than `digits` decimals only where that keeps it clear of 0% and 100%."""
    if 0.01 <= chance <= 0.99:
        return f"{_settled(100 * chance):.{digits}f}%"
    if chance in (0, 1):
        return "100%" if chance else "0%"
    for places in range(digits, most_digits + 1):
        text = f"{_settled(100 * chance):.{places}f}"
        if float(text) not in (0, 100):
            return f"{text}%"
    least = 10.0**-most_digits
    return f"<{least:.{most_digits}f}%" if chance < 0.5 else f">{100 - least:.{most_digits}f}%"


def rough(chance: Any) -> str:
    """For a sentence."""
    return percent(chance, 0)


def significant(value: Any, digits: int = 6) -> str:
    """With a power of ten only where the zeros would be hard to count."""
    number = Decimal(f"{_settled(value) + 0:.{digits}g}")
    power = number.adjusted()
    if -6 <= power < 9:
        return f"{number:,f}".replace("-", "−")
    leading = f"{number.scaleb(-power):f}".replace("-", "−")
    return f"{leading} × 10{str(power).translate(_SUPERSCRIPTS)}"


def amount(value: Any, digits: int = 2) -> str:
    number = _settled(value)
    if 0 < abs(number) < _NEGLIGIBLE:
        return "almost 0"
    if number and not 0.5 * 10**-digits <= abs(number) < 1e9:
        return significant(number, 2)
    places = 0 if number == round(number, 0) or abs(number) >= 1000 else digits
    return f"{number + 0:,.{places}f}".replace("-", "−")


def counted(value: Any, noun: str) -> str:
    number = amount(value)
    return f"{number} {noun if number in _ONE else plural(noun)}"


def span(low: object, high: object) -> str:
    return str(low) if low == high else f"{low} to {high}"


def plural(noun: str) -> str:
    return "dice" if noun == "die" else noun[:-1] + "ies" if noun.endswith("y") else noun + "s"


def singular(nouns: str) -> str:
    """Of the first word, as in “points a round”."""
    first, space, rest = nouns.partition(" ")
    word = first.removesuffix("²")
    one = "die" if word == "dice" else re.sub("ies$", "y", word).removesuffix("s")
    return one + first[len(word) :] + space + rest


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


def unit_of(figure: Figure, number: str = "") -> str:
    """As it follows that printed number: a value that only rounds to “1” takes the singular too."""
    if figure.unit == "chance":
        return ""
    return (figure.one or singular(figure.unit)) if number in _ONE else figure.unit


def axis_title(label: str, unit: str) -> str:
    """With the unit, unless the label says it already."""
    return label if unit.lower() in label.lower() else f"{label} ({unit})"


def _with_unit(figure: Figure, number: str) -> str:
    return f"{number} {unit_of(figure, number)}".strip()


def figure_value(figure: Figure, value: Any, digits: int = 0) -> str:
    return MISSING if is_missing(value) else _with_unit(figure, bare_value(figure, value, digits))


def precise_value(figure: Figure, value: Any) -> str:
    """To six significant digits."""
    if is_missing(value):
        return MISSING
    if figure.unit != "chance":
        return _with_unit(figure, significant(value))
    text = significant(100 * value)
    return percent(value, 4, 4) if text in ("0", "100") else f"{text}%"


def wish_value(figure: Figure, value: float) -> str:
    """A number that the user typed: 5%, not 5.0%."""
    if figure.unit == "chance":
        return f"{significant(100 * value)}%"
    return _with_unit(figure, significant(value))


def figure_shift(figure: Figure, change: float | None) -> str:
    """A change in a chance is in percentage points."""
    if not change:
        return MISSING if change is None else "no change"
    if abs(change) < _NEGLIGIBLE:
        return "almost no change"
    size = f"{amount(100 * abs(change), 1)} pp" if figure.unit == "chance" else amount(abs(change))
    return ("+" if change > 0 else "−") + size
