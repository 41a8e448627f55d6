"""From a table as somebody laid it out to cells that can each be read alone.

What could be meant in several ways raises an error whose readings are `FileTable`s, each of them
the table as it could have been written. One of those may raise again, for the next doubt.
"""

from solvers.core.errors import Ambiguous, Reading, shown
from solvers.core.kinds import Amount, Chance, Switch
from solvers.core.numbers import thousands_or_decimals
from solvers.core.row_table import RowTable
from tabletop_odds.files.cells import CROSSES, TICKS
from tabletop_odds.files.chance_columns import with_chances_as_headed
from tabletop_odds.files.columns import Places, column_places
from tabletop_odds.files.entries import with_lists_joined
from tabletop_odds.files.file_table import FileTable
from tabletop_odds.files.headings import without_unit


def plain_table(table: RowTable, file: FileTable) -> tuple[FileTable, Places]:
    """The file rewritten, and the places of the columns that it has."""
    file = with_lists_joined(table, file)
    file = _with_implied_columns(table, file, column_places(table, file))
    places = column_places(table, file)
    for place in places_of(Switch, places):
        _require_one_kind_of_tick(file, place)
    if file.separator == ";":
        file = _with_decimal_commas(file, places)
    return with_chances_as_headed(file, places_of(Chance, places)), places


def places_of(kind: type, places: Places) -> list[int]:
    return [place for rule, place in places.items() if isinstance(rule, kind)]


def _with_decimal_commas(file: FileTable, places: Places) -> FileTable:
    """Between semicolons, a cost of `2,500` is 2.5 if it cannot be as much as 2500."""
    decimals = {}
    for rule, place in places.items():
        for cell, text in file.texts([place]).items():
            if isinstance(rule, Amount) and "," in text and (both := thousands_or_decimals(text)):
                thousands, decimal = (reading.meant for reading in both)
                if int(thousands) > rule.high:
                    decimals[cell] = decimal
    return file.with_cells(decimals)


def _require_one_kind_of_tick(file: FileTable, place: int) -> None:
    texts = file.texts([place])
    crosses = [cell for cell, text in texts.items() if text.casefold() in CROSSES]
    tick = next((text for text in texts.values() if text.casefold() in (*TICKS, "yes")), "")
    if crosses and tick:
        cross = texts[crosses[0]]
        readings = [
            Reading(f"{cross} is {word}", file.with_cells(dict.fromkeys(crosses, word)))
            for word in ("no", "yes")
        ]
        message = (
            f"{shown(cross)} under {shown(file.titles[place])} could be a tick or, "
            f"beside {shown(tick)}, a cross. Write yes or no."
        )
        raise file.error(crosses[0].row, Ambiguous(message, readings))


def _with_implied_columns(table: RowTable, file: FileTable, places: Places) -> FileTable:
    """What one column's heading says of another: under "Cards", each row is a deck."""
    titles = {without_unit(file.titles[place]) for place in places.values()}
    for rule in table.columns:
        if text := next((text for title, text in rule.implied.items() if title in titles), ""):
            given = file.columns[places[rule]] if rule in places else [""] * len(file.numbers)
            place = places.get(rule, len(file.titles))
            file = file.with_column(place, rule.name, [cell or text for cell in given])
    return file
