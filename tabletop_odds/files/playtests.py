"""A playtest log: a table with a row for each game played, and how its values are counted."""

import itertools
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any

from solvers.analysis.playtest import MOST_PLAYTESTS, chance_of
from solvers.core.errors import shown
from solvers.core.game import Log, Outcome
from solvers.core.numbers import plain_signs, read_whole
from solvers.core.result import Result
from solvers.games import game_of
from tabletop_odds.files.csv_text import write_for_editing
from tabletop_odds.files.file_table import FileTable, table_under
from tabletop_odds.files.header import find_header
from tabletop_odds.files.headings import heading, without_unit
from tabletop_odds.files.sheets import read_sheets
from tabletop_odds.files.text import Source

LEFT_OUT = "Leave out"
MOST_VALUES = 30  # that are matched one by one


@dataclass(frozen=True)
class LogValue:
    """All the cells of the outcome's column that say the same."""

    text: str  # as first written
    first_row: int
    games: Counter[str]  # by subject
    meaning: str | None  # an outcome's first word, if the value is plainly that


@dataclass
class PlaytestLog:
    """A log is parsed once. What its words mean changes with the rules, and with the user."""

    table: FileTable
    column: int | None  # of the outcomes
    file_name: str = ""
    matched: dict[str, str] = field(default_factory=dict)  # by text: a meaning, or LEFT_OUT
    _tallied: tuple[Any, list[LogValue]] = (None, [])  # for the last column and rules

    def values(self, log: Log) -> list[LogValue]:
        if self.column is None:
            raise ValueError(f"No one column is headed “{log.columns[0]}”, so pick it.")
        if self._tallied[0] != (self.column, log):
            self._tallied = (self.column, log), _tally(self.table, self.column, log)
        return self._tallied[1]

    def meaning(self, value: LogValue, log: Log) -> str | None:
        matched = self.matched.get(value.text)
        return matched if matched in (*meanings(log), LEFT_OUT) else value.meaning

    def counts(self, log: Log) -> list[dict[Outcome, int]]:
        """How often each outcome came up, for each subject that was played."""
        counts: dict[str, dict[Outcome, int]] = {}
        for value in self.values(log):
            meaning = self.meaning(value, log)
            if meaning is None:
                raise ValueError(
                    f"Row {value.first_row}: {log.columns[0]} must be one of "
                    f"{', '.join(meanings(log))}; got {shown(value.text)}."
                )
            for subject, games in value.games.items() if meaning != LEFT_OUT else []:
                outcomes = log.outcomes[subject]
                own = counts.setdefault(subject, dict.fromkeys(outcomes, 0))
                own[outcomes[meanings(log).index(meaning)]] += games
        return list(counts.values())

    def notes(self, log: Log) -> list[str]:
        table = self.table
        used = {self.column, _subject_column(table, log), *_seat_columns(table, log)}
        titled = [f"The headings are in row {table.header_row}."] if table.header_row > 1 else []
        return [*titled, *table.notes_when_reading(used)]


def meanings(log: Log) -> list[str]:
    """What a value can be counted as. Every subject has the same."""
    return [outcome.words[0] for outcome in next(iter(log.outcomes.values()))]


def read_playtests(source: Source, log: Log) -> PlaytestLog:
    words = _words(log)
    header = find_header(read_sheets(source), partial(_rank, log, words))
    table = table_under(header, MOST_PLAYTESTS, "playtests")
    column = _column_headed(table.titles, log.columns)
    if column is None and any(
        map(partial(_is_headed_by_a_value, words), table.titles, table.columns)
    ):
        raise ValueError(
            f"Row {header.row} looks like a game. Put a row of headings above it, "
            f"with “{log.columns[0]}” over the column that says how each game ended."
        )
    if column is None and len(table.filled_places()) == 1:
        [column] = table.filled_places()
    return PlaytestLog(table, column)


def _rank(log: Log, words: Mapping[str, str], cells: list[str], usual: int) -> tuple[int, ...]:
    """Where no heading is known, the header is the first row that is as full as most."""
    titles = [cell for cell in cells if cell and _word(cell) not in words]
    filled = sum(map(bool, cells))
    exact = any(without_unit(title) in (*log.columns, log.subject) for title in titles)
    named = any(_mentions(title, log.columns) for title in titles)
    is_header = (exact or named) and 2 * filled > usual
    return is_header or exact, usual, is_header, exact, is_header or filled >= usual


def _is_headed_by_a_value(words: Mapping[str, str], title: str, cells: Sequence[str]) -> bool:
    is_outcome = all(_word(cell) in words for cell in (title, *cells[:20]))
    return bool(title) and (is_outcome or title in cells)


def _mentions(title: str, headings: Sequence[str]) -> bool:
    """`player_winner` and `matchWinner` mention "winner"."""
    spaced = heading(re.sub(r"(?<=[a-z])(?=[A-Z])|\W", " ", title[:100]))
    return len(spaced.split()) <= 4 and any(f" {each} " in f" {spaced} " for each in headings)


def _column_headed(titles: Sequence[str], headings: Sequence[str]) -> int | None:
    """By the earliest of the headings, and as it stands before among other words."""
    for each in headings:
        exact = [n for n, title in enumerate(titles) if without_unit(title) == each]
        places = exact or [n for n, title in enumerate(titles) if _mentions(title, [each])]
        if places:
            return places[0] if len(places) == 1 else None
    return None


@lru_cache(maxsize=256)
def _word(text: str) -> str:
    text = plain_signs(text)
    sign = "-" if re.match(r"- *\d", text) else ""
    return sign + re.sub(r"[.,]0+\Z", "", heading(text).replace(" ", ""))


def _words(log: Log) -> dict[str, str]:
    """The meaning of each word that a log may use."""
    outcomes = itertools.chain.from_iterable(log.outcomes.values())
    return {_word(word): each.words[0] for each in outcomes for word in (each.label, *each.words)}


def _seat_columns(table: FileTable, log: Log) -> dict[int, str]:
    """Columns such as "Player 1" or "Attacker", which may say who sat there in each game."""
    words = _words(log)
    titles = {n: _word(title) for n, title in enumerate(table.titles)}
    return {n: words[word] for n, word in titles.items() if word in words and not log.subject}


def _subject_column(table: FileTable, log: Log) -> int | None:
    return _column_headed(table.titles, [log.subject]) if log.subject else None


def _subjects(table: FileTable, log: Log) -> Sequence[str]:
    """What was played in each row."""
    column = _subject_column(table, log)
    if column is None:
        if len(log.outcomes) > 1:
            raise ValueError(f"This log needs one column headed “{log.subject}”.")
        return [*log.outcomes] * len(table.numbers)
    cells, known = table.columns[column], {heading(each): each for each in log.outcomes}
    subjects = {}
    for cell in dict.fromkeys(cells):
        subjects[cell] = cell if cell in log.outcomes else known.get(heading(cell), "")
        if not subjects[cell]:
            cause = f"{log.subject} must be one of {', '.join(log.outcomes)}; got {shown(cell)}."
            raise table.error(cells.index(cell), cause)
    return [subjects[cell] for cell in cells]


def _tally(table: FileTable, column: int, log: Log) -> list[LogValue]:
    cells, words = table.columns[column], _words(log)
    if _may_count_from_zero({_word(cell) for cell in set(cells) if len(cell) < 5}, words):
        words = {word: meaning for word, meaning in words.items() if not word.isdigit()}
    seats = {n: meaning for n, meaning in _seat_columns(table, log).items() if n != column}
    values: dict[str, LogValue] = {}
    for index, (text, subject) in enumerate(zip(cells, _subjects(table, log), strict=True)):
        word = _word(text)
        meaning = words.get(word)
        if meaning is None and seats and word and read_whole(word) is None:
            places = [n for n in seats if _word(table.columns[n][index]) == word]
            if len(places) == 1:
                text = word = f"the name under {table.titles[places[0]]}"
                meaning = seats[places[0]]
        if word not in values:
            if len(values) == MOST_VALUES:
                raise ValueError(
                    f"The column {shown(table.titles[column])} has more than {MOST_VALUES} "
                    "different values, which is the limit. Pick another column."
                )
            values[word] = LogValue(text, table.numbers[index], Counter(), meaning)
        values[word].games[subject] += 1
    return list(values.values())


def _may_count_from_zero(seen: set[str], words: Mapping[str, str]) -> bool:
    """With a 0 and never the last seat's number, 0 could be nobody or the first seat."""
    last_seat = max((int(word) for word in words if word.isdecimal()), default=0)
    return last_seat > 1 and "0" in seen and str(last_seat) not in seen


def sample_playtests(result: Result[Any]) -> bytes:
    """A made-up log in the right shape, with every outcome that these rules allow."""
    log = game_of(result.rules).log(result.rules)
    plays = [
        (subject, outcome)
        for subject, outcomes in log.outcomes.items()
        for outcome in outcomes
        if chance_of(outcome, result)
    ]
    games = itertools.islice(itertools.cycle(plays), max(12, len(plays)))
    rows = [[str(n), subject, outcome.words[0]] for n, (subject, outcome) in enumerate(games, 1)]
    if log.subject:
        return write_for_editing(["game", log.subject, log.columns[0]], rows)
    return write_for_editing(["game", log.columns[0]], [[n, word] for n, _, word in rows])
