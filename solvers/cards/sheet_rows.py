"""A spreadsheet of a deck, with a header. Its rows may hold all that a list's lines do."""

from solvers.cards.list_lines import Entry
from solvers.cards.lists import APART, ASIDE, MAIN, TOTAL, is_a_section, left_out, naming
from solvers.core.listed import Rows
from solvers.core.numbers import read_whole

_SECTION_COLUMNS = ("board", "section", "zone")
_DESCRIBING = ("values", "tags", "wild")


def sift(rows: Rows) -> tuple[Rows, list[str]]:
    """Without headings, a sideboard and a total, and with a card's printings added up."""
    kept: Rows = {}
    aside: dict[str, list[Entry]] = {}
    section, headings = "", []
    for number, row in rows.items():
        name = row["cards"]
        if _is_heading(row) or _is_total(row, kept):
            headings.append(name)
            if ASIDE.fullmatch(name) or MAIN.fullmatch(name):
                section = "" if MAIN.fullmatch(name) else name
        elif where := section or _own_section(row):
            aside.setdefault(where, []).append(Entry(number, name, _count(row)))
        else:
            kept[number] = row
    if not kept:
        return rows, []
    notes = [left_out(where, entries) for where, entries in aside.items()]
    if headings:
        notes.append(naming("Read as headings, not cards", headings))
    kept, repeated = _added_up(kept)
    if repeated:
        notes.append(naming("Listed more than once, and added up", repeated))
    return kept, notes


def _count(row: dict[str, str]) -> int | None:
    return read_whole(row.get("copies") or "1")


def _is_heading(row: dict[str, str]) -> bool:
    name, is_alone = row["cards"], len(row) > 1 and sum(map(bool, row.values())) == 1
    return is_alone and (is_a_section(name.removesuffix(":")) or name.startswith("```"))


def _is_total(row: dict[str, str], above: Rows) -> bool:
    """A card may be called Total, so its count must be the sum too, or a formula's empty cell."""
    total = sum(_count(each) or 0 for each in above.values())
    is_their_sum = not row.get("copies") or _count(row) == total
    return len(above) > 1 and is_their_sum and bool(TOTAL.fullmatch(row["cards"].rstrip(":")))


def _own_section(row: dict[str, str]) -> str:
    cells = (row.get(column, "") for column in _SECTION_COLUMNS)
    return next((each for each in cells if ASIDE.fullmatch(each) or APART.fullmatch(each)), "")


def _added_up(rows: Rows) -> tuple[Rows, list[str]]:
    """Rows of one name that differ in more than their count stay apart, and are refused later."""
    merged: Rows = {}
    firsts: dict[tuple[str | None, ...], int] = {}
    repeated = []
    for number, row in rows.items():
        first = firsts.setdefault(tuple(map(row.get, ("cards", *_DESCRIBING))), number)
        earlier, count = _count(merged.get(first, row)), _count(row)
        if first == number or not row["cards"] or earlier is None or count is None:
            merged[number] = row
        else:
            merged[first] = merged[first] | {"copies": str(earlier + count)}
            repeated.append(row["cards"])
    return merged, [*dict.fromkeys(repeated)]
