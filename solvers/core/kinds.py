"""The kinds of rule. One declaration gives a rule its checks, its text and its steps."""

import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np

from solvers.core.errors import Mention, RuleError, one_of, readings_of, shown
from solvers.core.numbers import as_decimal, read_number, read_whole, thousands_or_decimals
from solvers.dice.chances import read_chance
from solvers.dice.lists import mend_chance
from solvers.dice.spelled import spelled, spelling_of, tidied

T = TypeVar("T")
USUAL_FACES = 6
LONGEST_NAME = 60


@dataclass(frozen=True)
class Per:
    """What a rule has one value for, and the rule that says how many of those there are."""

    noun: str
    counted_by: str
    most: int
    fewest: int = 1  # 0 for a table of named rows that may be empty


@dataclass(eq=False)
class Rule(Generic[T]):
    """A rule's declaration. As a class attribute it reads back the value of an instance."""

    default: Any
    _: KW_ONLY
    label: str
    help: str = ""
    note: str = ""  # too important for a tooltip: always shown beside the control
    per: Per | None = None
    pad: Any = None  # what extends a carried list; its last entry if None
    common: bool = False
    unlike: bool = False  # its entries are different things, never changed or told of all at once
    has_lines: ClassVar[bool] = (
        False  # too many for `words`: exports list them, a flag takes a file
    )
    # For a column of a table:
    required: bool = False  # a row means nothing without it, so a file must have it
    heading: str = ""  # what a written file calls it, if not its name
    headings: tuple[str, ...] = ()  # what a file may call it, besides its name and label
    blank: Any = None  # what a new row and an empty cell get, where the default is a list
    if_lacking: Any = None  # what every row gets, where a file without the column would leave all 0
    entry_headings: tuple[str, ...] = ()  # of one entry of its list, which may have a cell each
    implied: Mapping[str, str] = field(default_factory=dict)  # its text, by another's heading
    name: str = field(init=False, default="")

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, rules: Any, owner: type) -> T:
        return self if rules is None else rules.__dict__[self.name]  # type: ignore[return-value]

    @property
    def accepts(self) -> str:
        raise NotImplementedError

    @property
    def mention(self) -> Mention:
        return Mention(self.name, f"“{self.label}”", self.name)

    def _accepted(self) -> str | Mention:
        return self.accepts

    @property
    def counts_itself(self) -> bool:
        return self.per is not None and self.per.counted_by == self.name

    @property
    def in_new_row(self) -> Any:
        """What a new row, or an empty cell, has in this column."""
        return self.default if self.blank is None else self.blank

    def convert(self, value: Any) -> T:
        """One value in its stored form. Raises ValueError, with any hint as its message."""
        raise NotImplementedError

    def read(self, value: Any, whose: str = "") -> T:
        try:
            return self.convert(value)
        except ValueError as error:
            got = f"{whose} has" if whose else "got"
            hint = f" ({error})" if str(error) else ""
            rest = f"; {got} {shown(value)}{hint}."
            raise RuleError(
                self.mention, " must be ", self._accepted(), rest, readings=readings_of(error)
            ) from None

    def is_list(self, value: Any) -> bool:
        return self.per is not None and (
            isinstance(value, list | tuple | range)
            or (isinstance(value, np.ndarray) and value.ndim == 1)
        )

    def from_link(self, text: str) -> str:
        """A + that was typed into an address bar arrives as a space; a kind may put it back."""
        return text

    def text(self, value: T) -> str:
        """As written in a link or a flag."""
        return str(value)

    def words(self, value: T) -> str:
        """As shown to a designer."""
        return self.text(value)

    def contrast(self, value: T, other: T) -> str:
        """As shown beside another value. A long one may give only what differs."""
        return self.words(value)

    def stored(self, value: T) -> Any:
        """As written in JSON."""
        return value

    def allowed(self, faces: int = USUAL_FACES) -> Sequence[Any]:
        """Every value that a search may try, lowest first."""
        return ()


@dataclass(eq=False)
class Numeric(Rule[T]):
    low: int | Fraction = 0
    high: int | Fraction = 1
    everyday: int | None = None  # where a slider ends, if before `high`
    everyday_low: int | None = None  # where it starts, if after `low`

    def step(self, faces: int = USUAL_FACES) -> int | Fraction:
        return 1

    def allowed(self, faces: int = USUAL_FACES) -> Sequence[Any]:
        step = self.step(faces)
        return [self.low + index * step for index in range((self.high - self.low) // step + 1)]

    def plain(self, value: Any) -> Any:
        """The value, unless it is a text such as `1,000`, which could be 1 or 1000."""
        if not (both := thousands_or_decimals(value)):
            return value
        accepted = []
        for reading in both:
            with suppress(ValueError):
                self.convert(reading.meant)
                accepted.append(reading)
        if "." in value and both[0] not in accepted:  # as a spreadsheet writes 2.5 to three places
            return value
        cause = f"that could be {both[0].label} or {both[1].label}"
        raise one_of(cause, accepted) if accepted else ValueError(cause)

    def within(self, number: Any) -> Any:
        if number is None or not self.low <= number <= self.high:
            raise ValueError
        return number


class Count(Numeric[int]):
    @property
    def accepts(self) -> str:
        return f"a whole number from {self.low} to {self.high}"

    def convert(self, value: Any) -> int:
        return self.within(read_whole(self.plain(value)))


class CountOrNone(Numeric[int | None]):
    """A limit that can be switched off."""

    @property
    def accepts(self) -> str:
        return f"a whole number from {self.low} to {self.high}, or none for no limit"

    def convert(self, value: Any) -> int | None:
        if value is None or (isinstance(value, str) and value.strip().lower() == "none"):
            return None
        return self.within(read_whole(self.plain(value)))

    def text(self, value: int | None) -> str:
        return "none" if value is None else str(value)


@dataclass(eq=False)
class Amount(Numeric[Fraction]):
    unit: Fraction = Fraction(1, 4)
    between_steps: bool = False

    @property
    def accepts(self) -> str:
        steps = "" if self.between_steps else f", in steps of {as_decimal(self.unit)}"
        return f"a number from {self.low} to {as_decimal(Fraction(self.high))}{steps}"

    def step(self, faces: int = USUAL_FACES) -> Fraction:
        return self.unit

    def convert(self, value: Any) -> Fraction:
        number = self.within(read_number(self.plain(value)))
        if not self.between_steps and number % self.unit:
            raise ValueError
        return number

    def text(self, value: Fraction) -> str:
        return as_decimal(value)

    def stored(self, value: Fraction) -> Any:
        if value.denominator == 1:
            return int(value)
        return self.text(value) if "/" in self.text(value) else float(value)


class Chance(Numeric[Fraction]):
    accepts = "a chance from 0 to 1, such as 5/6, 0.83, 83%, 5+ or 7+ on d10"

    def step(self, faces: int = USUAL_FACES) -> Fraction:
        return Fraction(1, faces)

    def convert(self, value: Any) -> Fraction:
        chance = self.within(read_chance(value))
        spelling = tidied(value) if isinstance(value, str) else spelling_of(value)
        is_usual = spelling in ("", self.text(chance), self.words(chance))
        return chance if is_usual else spelled(chance, spelling)

    def from_link(self, text: str) -> str:
        return mend_chance(text)

    def text(self, value: Fraction) -> str:
        usual = as_decimal(value) if value.denominator in (25, 50, 100) else str(value)
        return spelling_of(value) or usual

    def words(self, value: Fraction, faces: int = USUAL_FACES) -> str:
        """As it was typed, or in faces of the die where it is a whole number of them: 3/6, not 1/2.

        What was probably written as a decimal is a percentage: 83.33%, not 8333/10000.
        """
        if spelling := spelling_of(value):
            return spelling
        below = value.denominator
        if 0 < value < 1 and faces % below == 0:
            return f"{value * faces}/{faces}"
        if below > 20 and below % 5 == 0 and 10**8 % below == 0:
            return f"{as_decimal(100 * value)}%"
        return self.text(value)

    def stored(self, value: Fraction) -> str:
        return self.text(value)


@dataclass(eq=False)
class Choice(Rule[str]):
    options: dict[str, str]  # each name, and how a designer would say it

    @property
    def accepts(self) -> str:
        return "one of " + ", ".join(self.options)

    def _accepted(self) -> Mention:
        labels = ", ".join(f"“{label}”" for label in self.options.values())
        return Mention(self.accepts, f"one of {labels}")

    def convert(self, value: Any) -> str:
        word = value.strip().casefold() if isinstance(value, str) else ""
        for name, label in self.options.items():
            if word.replace("-", "_") == name or word == label.casefold():
                return name
        raise ValueError

    def mention_option(self, name: str) -> Mention:
        return Mention(name, f"“{self.options[name]}”")

    def words(self, value: str) -> str:
        return self.options[value]

    def allowed(self, faces: int = USUAL_FACES) -> Sequence[str]:
        return list(self.options)


class Switch(Rule[bool]):
    accepts = "true or false"

    def convert(self, value: Any) -> bool:
        word = str(value).strip().lower() if isinstance(value, str | int | np.bool_) else ""
        if word not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
            raise ValueError
        return word in ("true", "yes", "on", "1")

    def text(self, value: bool) -> str:
        return "true" if value else "false"

    def words(self, value: bool) -> str:
        return "yes" if value else "no"

    def allowed(self, faces: int = USUAL_FACES) -> Sequence[bool]:
        return [False, True]


@dataclass(eq=False)
class Text(Rule[Any]):
    """One line of text, which may be empty. A subclass can parse it, and tidy it, in `convert`."""

    longest: int = 1000

    @property
    def accepts(self) -> str:
        return f"text of at most {self.longest:,} characters on one line"

    def convert(self, value: Any) -> str:
        if not isinstance(value, str) or len(value) > self.longest or not is_one_line(value):
            raise ValueError
        return value.strip()

    def words(self, value: str) -> str:
        return value or "none"


@dataclass(eq=False)
class Names(Rule[tuple[str, ...]]):
    """The names of a table's rows; the rules with the same `per` are its columns.

    Always a tuple, even of one. A row keeps its values with its name, and a new name gets those of
    a new row. A link or a flag writes a table with no rows as one empty name.
    """

    _: KW_ONLY
    blank: Any = ""
    inherits: bool = False  # in the constructor and `replace`, a new name keeps its place's values

    accepts = f"text of 1 to {LONGEST_NAME} characters on one line"

    def convert(self, value: Any) -> Any:
        name = value.strip() if isinstance(value, str) else ""
        if not 0 < len(name) <= LONGEST_NAME or not is_one_line(name):
            raise ValueError
        return name


def is_one_line(text: str) -> bool:
    """Free of line breaks, and of characters that a link, XML or UTF-8 cannot hold."""
    return not any(
        unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") or letter in "\ufffe\uffff"
        for letter in text
    )
