"""Reads what is said of any race, and holds each claim to plainly computed values."""

import re
from dataclasses import dataclass

from tabletop_odds.words.numbers import percent

TINY = 1e-9  # the plain models use floats for long games
_PARTS = {"%": r"([<>]?[\d.]+%)", "#": r"(-?\d[\d,]*(?:\.\d+)?)", "*": r"(.+?)"}


def check(text, claims):
    """The text must have one of the wordings, and its test must hold.

    In a wording, % stands for a chance, # for a number and * for any words.
    """
    for wording, holds in claims.items():
        pattern = "".join(_PARTS.get(letter, letter) for letter in wording)
        if found := re.fullmatch(pattern, text):
            assert holds(*map(_read, found.groups())), text
            return True
    raise AssertionError(f"No test knows this wording: {text}")


def _read(part):
    return Said(part) if part and re.fullmatch(f"{_PARTS['%']}|{_PARTS['#']}", part) else part


class Said(str):
    """A number as it is printed."""

    @property
    def value(self):
        return float(self.strip("<>%").replace(",", ""))

    def __index__(self):
        return int(self.replace(",", ""))

    def is_about(self, true):
        """To its last digit. Only a sure thing may read as 0% or 100%."""
        half_digit = 0.5 * 10 ** -len(self.rstrip("%").partition(".")[2]) + TINY
        if not self.endswith("%"):
            return abs(self.value - true) <= half_digit and (self.value == 0) == (true == 0)
        if self in ("0%", "100%") or true in (0, 1) or self[0] in "<>":
            return self == percent(true)
        return abs(self.value - 100 * true) <= half_digit


def numbers_in(text):
    return [*map(int, re.findall(r"\d+", text))]


def modes(chances):
    return sorted(
        key for key, each in chances.items() if each >= max(chances.values()) * (1 - TINY)
    )


def lists(text, expected):
    """Such as “3, 4 and 2 more”."""
    named = numbers_in(text)
    more = named.pop() if text.endswith("more") else 0
    return named == expected[: len(named)] and len(named) + more == len(expected)


@dataclass
class Race:
    """What a plain model found."""

    wins: list
    no_winner: object
    going: list  # [round]: the chance that the game goes on after it

    @property
    def gap(self):
        return max(self.wins) - min(self.wins)

    def over(self, rounds):
        return 1 - self.going[min(int(rounds), len(self.going) - 1)]

    def quantile(self, share):
        return next((n for n in range(len(self.going)) if self.over(n) >= share - TINY), None)

    def _seat(self, seat, said, extreme):
        own = self.wins[int(seat) - 1]
        return said.is_about(own) and abs(own - extreme(self.wins)) <= TINY

    @property
    def seat_claims(self):
        wins = self.wins
        return {
            "Nobody can win": lambda: not any(wins),
            "The lone player finishes % of games": lambda said: said.is_about(*wins),
            "Each seat wins %": lambda said: all(map(said.is_about, wins)) and self.gap <= TINY,
            "Each seat wins about %": lambda said: (
                said.is_about(sum(wins) / len(wins)) and self.gap <= max(wins) / 100 + TINY
            ),
            "Player # wins % to player #'s %": lambda best, high, worst, low: (
                self._seat(best, high, max) and self._seat(worst, low, min) and self.gap > 0
            ),
            "The best and worst seats are % apart": lambda said: said.is_about(self.gap),
            "Every seat has an equal share": lambda: self.gap <= TINY and all(wins),
        }

    def _is_over(self, said, rounds, quantile):
        return said.is_about(self.over(rounds)) and int(rounds) == self.quantile(quantile)

    @property
    def length_claims(self):
        def median(text):
            return check(text, self.length_claims)

        return {
            "[Ee]very game is over in # rounds?": lambda n: (
                self.over(n) == 1 > self.over(int(n) - 1)
            ),
            "% of games are over in # rounds?": lambda said, n: self._is_over(said, n, 0.5),
            "*, and all in #": lambda text, n: median(text) and self.over(n) == 1,
            "*, and % in #": lambda text, said, n: median(text) and self._is_over(said, n, 0.9),
        }

    @property
    def ending_claims(self):
        ends = {n: self.going[n - 1] - self.going[n] for n in range(1, len(self.going))}
        return {
            "Every game ends in round #": lambda n: ends[int(n)] == 1,
            "% of games end in round #, the likeliest": lambda said, n: (
                modes(ends) == [int(n)] and said.is_about(ends[int(n)])
            ),
            "Rounds * each end % of games, and none ends more": lambda rounds, said: (
                lists(rounds, modes(ends)) and said.is_about(max(ends.values()))
            ),
        }
