"""A file's columns of chances, rewritten so that each cell can be read without its heading."""

import re
from collections.abc import Sequence
from decimal import Decimal

from solvers.core.errors import Ambiguous, Reading, shown
from solvers.core.numbers import plain_signs
from solvers.dice.chances import on_dice
from tabletop_odds.files.file_table import Cell, FileTable
from tabletop_odds.files.rolls import (
    Doubt,
    dice_named,
    doubts_of,
    is_rating,
    other_dice,
)

_NUMBER = re.compile(r"([0-9]{1,3}([.,][0-9]{0,20})?|[.,][0-9]{1,20})([eE][+-]?[0-9]{1,2})?")
_WAYS = {
    " or less": re.compile(r"or (less|lower|under|below)|roll.?under|≤|<=", re.IGNORECASE),
    "+": re.compile(r"or (more|higher|over|above)|roll.?over|≥|>=|\+(?! ?\d)", re.IGNORECASE),
}


def with_chances_as_headed(file: FileTable, places: Sequence[int]) -> FileTable:
    file = _with_percent_signs(file, [place for place in places if "%" in file.titles[place]])
    texts = file.texts(places)
    return file.with_cells(
        {cell: _as_headed(text, file.titles[cell.place]) for cell, text in texts.items()}
    )


def require_plain_rolls(file: FileTable, places: Sequence[int], dice: str = "") -> None:
    """`dice` are those in which whoever brought the file counts chances, if that is known."""
    texts = file.texts(places)
    headed = [dice_named(file.titles[place]) for place in places]
    has_sixths = any(re.search(r"(/| d)6\Z", text) for text in texts.values())
    others = other_dice([dice, *headed, *([] if has_sixths else texts.values())])
    if doubts := doubts_of(texts, others):
        raise _question(file, doubts[0])


def _as_headed(text: str, title: str) -> str:
    """Under "Attack (d10)", `5+` is `5+ on d10`. Under "Attack (or less)", 2 is `2 or less`."""
    dice = dice_named(title)
    if not is_rating(text) or " on " in text:
        return on_dice(text, dice)
    if way := next((way for way, words in _WAYS.items() if words.search(title)), ""):
        return on_dice(re.split("[.,]", text)[0] + way, dice)
    return f"{text} on {dice}" if dice else text


def _question(file: FileTable, doubt: Doubt[Cell]) -> ValueError:
    first = doubt.cells[0]
    title = file.titles[first.place]
    readings = [Reading(label, file.with_cells(texts)) for label, texts in doubt.readings.items()]
    example = f"{title.partition('(')[0].strip()} ({doubt.unit})"
    message = f"under {shown(title)}, {doubt.cause}, or say so in the headings: “{example}”."
    return file.error(first.row, Ambiguous(message, readings))


def _with_percent_signs(file: FileTable, places: Sequence[int]) -> FileTable:
    """Under "Success (%)", 83 is 83%. But a workbook's cell that shows 83% holds 0.83."""
    texts = {cell: plain_signs(text) for cell, text in file.texts(places).items()}
    numbers = {
        cell: Decimal(text.replace(",", "."))
        for cell, text in texts.items()
        if _NUMBER.fullmatch(text)
    }
    as_written = {cell: f"{texts[cell]}%" for cell in numbers}
    small = [cell for cell, number in numbers.items() if 0 < number <= 1]
    scaled = as_written | {cell: f"{(100 * numbers[cell]).normalize():f}%" for cell in small}
    with_large = {cell.place for cell, number in numbers.items() if number > 1}
    below_one = [cell for cell in small if numbers[cell] < 1]

    def noted(read: dict[Cell, str], cell: Cell) -> FileTable:
        shows = f"{float(read[cell][:-1].replace(',', '.')):.4g}%"
        note = f"Under {shown(file.titles[cell.place])}, {texts[cell]} was read as {shows}."
        return file.with_cells(read).with_note(note)

    if not small:
        return file.with_cells(as_written)
    if not with_large:
        return noted(scaled, small[0])
    if not file.is_workbook:  # whose cells show what they hold
        return noted(as_written, below_one[0]) if below_one else file.with_cells(as_written)
    formatted = {cell.place for cell in below_one} - with_large
    unsure = next((cell for cell in small if cell.place not in formatted), None)
    if unsure is None:
        return noted(scaled, small[0])
    sure = as_written | {cell: scaled[cell] for cell in small if cell.place in formatted}
    text, readings = texts[unsure], []
    for read in (scaled, sure):
        readings.append(Reading(f"{text} is {read[unsure]}", file.with_cells(read)))
    message = (
        f"{text} under {shown(file.titles[unsure.place])} could be {scaled[unsure]} or "
        f"{sure[unsure]}. Format all the chances as percentages, or none of them."
    )
    raise file.error(unsure.row, Ambiguous(message, readings))
