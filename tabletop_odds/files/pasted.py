"""Cells that were copied in a spreadsheet and pasted into a game's table."""

import io

from solvers.core.errors import shown
from solvers.core.kinds import Choice, Rule, Switch
from solvers.core.rules import Rules
from tabletop_odds.files.named_rows import read_cell
from tabletop_odds.files.table import _records, heading
from tabletop_odds.files.text import read_text


def read_pasted(
    rules: Rules, text: str, first_row: int, first_column: str
) -> tuple[list[dict[str, str]], list[str]]:
    """Each row's texts by rule, and a note on whatever was left out.

    Under a header, cells go to the columns that it names; without one, from `first_column` on.
    """
    columns = rules.columns()
    per = columns[0].per
    assert per
    lines = [cells for _, cells in _records(read_text(io.StringIO(text)), "\t")]
    known = {heading(t): r.name for r in columns for t in (r.name, r.label, *r.headings)}
    header = [known.get(heading(cell)) for cell in lines[0]] if lines else []
    notes = []
    if len(lines) > 1 and len(set(header) - {None}) >= min(2, len(header)):
        lines = lines[1:]
    else:
        names = [rule.name for rule in columns]
        header = [*names[names.index(first_column) :]]
    if extra := [cell for cells in lines for cell in cells[len(header) :] if cell]:
        notes.append(f"Cells past the last column were left out, such as {shown(extra[0])}.")
    room = per.most - first_row
    if len(lines) > room:
        notes.append(f"The limit is {per.most} rows, so only {room} of {len(lines):,} were pasted.")
    rows = [
        {
            name: _as_offered(rules.declared[name], cell)
            for name, cell in zip(header, cells, strict=False)
            if name
        }
        for cells in lines[:room]
    ]
    return rows, notes


def _as_offered(rule: Rule[object], cell: str) -> str:
    """A choice or a switch in the words of its control: TRUE is "yes"."""
    try:
        return rule.words(read_cell(rule, cell)) if isinstance(rule, Choice | Switch) else cell
    except ValueError:
        return cell
