"""Numbers as people type them, read exactly: `5/6`, `0.5`, `0,5`, `50%`."""

import math
import re
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Rational, Real

from solvers.core.errors import Reading

MOST_DIGITS = 30

_FULL_WIDTH = {chr(code + 0xFEE0): chr(code) for code in range(ord("!"), ord("~") + 1)}
_PLAIN = str.maketrans(dict.fromkeys("−–—‐‑﹣", "-") | {"⁄": "/"} | _FULL_WIDTH)
_WHOLE = re.compile(r"([+-]?[0-9]{1,30})(?:[.,]00?)?")
_FRACTION = re.compile(r"([+-]?[0-9]+)\s*/\s*([0-9]+)")
_DECIMAL = re.compile(r"([+-]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+))(?:[eE]([+-]?[0-9]+))?\s*(%?)")
_THOUSANDS = re.compile(r"([+-]?[1-9][0-9]{0,2})(?:,([0-9]{3})|\.([0-9]{2}0))")
_VULGAR = dict(
    zip("½⅓⅔¼¾⅙⅚", ["1/2", "1/3", "2/3", "1/4", "3/4", "1/6", "5/6"], strict=True),
)


class TooManyDigits(ValueError):
    def __init__(self) -> None:
        super().__init__(f"the limit is {MOST_DIGITS} digits")


def plain_signs(text: str) -> str:
    """Typographic minus and slash signs, and full-width characters, as their keyboard forms."""
    return text.translate(_PLAIN)


def thousands_or_decimals(value: object) -> list[Reading]:
    """The two readings of a text such as `1,000` or `1.500`. Any other value has none.

    `1.125` has none, since that is how links and files write a decimal.
    """
    found = _THOUSANDS.fullmatch(plain_signs(value).strip()) if isinstance(value, str) else None
    if not found:
        return []
    thousands = int(found[1] + (found[2] or found[3]))
    return [Reading(text, text) for text in (str(thousands), as_decimal(Fraction(thousands, 1000)))]


def read_whole(value: object) -> int | None:
    """The whole number meant, or None. `1,000` is refused: it could be 1 or 1000."""
    if isinstance(value, bool):
        return None
    if isinstance(value, int | Integral):
        return int(value)
    if isinstance(value, str) and "e" not in value.lower():  # a spreadsheet may write 1.00E+01
        match = _WHOLE.fullmatch(plain_signs(value).strip())
        return int(match[1]) if match else None
    number = read_number(value)
    return int(number) if number is not None and number.denominator == 1 else None


def read_number(value: object) -> Fraction | None:
    """The exact number meant, or None if there is none."""
    number: Fraction | None
    if isinstance(value, bool):
        return None
    if isinstance(value, Rational):
        number = Fraction(int(value.numerator), int(value.denominator))
    elif isinstance(value, Real):
        number = _from_float(float(value))
    elif isinstance(value, str | Decimal):
        number = _from_text(str(value))
    else:
        return None
    if number is not None and max(abs(number.numerator), number.denominator) > 10**MOST_DIGITS:
        raise TooManyDigits
    return number


def _from_float(value: float) -> Fraction | None:
    if not math.isfinite(value):
        return None
    # Python has already rounded a typed 5/6; this recovers it.
    simple = Fraction(value).limit_denominator(1000)
    return simple if float(simple) == value else _from_text(repr(value))


def _from_text(text: str) -> Fraction | None:
    text = plain_signs(text).strip()
    text = _VULGAR.get(text, text)
    if len(text) > 3 * MOST_DIGITS:
        raise TooManyDigits
    if match := _FRACTION.fullmatch(text):
        return Fraction(int(match[1]), int(match[2])) if int(match[2]) else None
    if match := _DECIMAL.fullmatch(text):
        exponent = int(match[2] or 0)
        if abs(exponent) > 2 * MOST_DIGITS:
            raise TooManyDigits
        digits = match[1].replace(",", ".")
        scale = Fraction(10) ** (exponent - 2 if match[3] else exponent)
        last_place = scale / 10 ** len(digits.partition(".")[2])
        return _unrounded(Fraction(digits) * scale, last_place)
    return None


def _unrounded(number: Fraction, last_place: Fraction) -> Fraction:
    """A spreadsheet saves =5/6 as 0.833333333333333, or with as few as nine decimals."""
    simple = number.limit_denominator(1000)
    is_rounded = last_place <= Fraction(1, 10**9) and 2 * abs(simple - number) <= last_place
    return simple if is_rounded else number


def as_decimal(number: Fraction) -> str:
    """`0.25` where a short decimal is exact, else `1/3`."""
    if 10**6 % number.denominator or abs(number) > 10**6:
        return str(number)
    return f"{float(number):.6f}".rstrip("0").rstrip(".")


def as_fraction(number: Fraction) -> str:
    """`5/6` with any number of digits; `str` refuses beyond 4,300."""
    above = f"{Decimal(number.numerator):f}"
    return above if number.denominator == 1 else f"{above}/{Decimal(number.denominator):f}"
