"""Where typed dice go in a pool of several kinds, which they must not wipe out unasked."""

from contextlib import suppress
from itertools import count
from typing import Any, cast

from solvers.core.kinds import LONGEST_NAME
from solvers.dice.faces import listed_faces
from solvers.dice.several import several_rolls
from solvers.pool.fitting import refitted
from solvers.pool.rules import DicePool
from solvers.pool.typed import from_dice, from_handful, read_typed
from tabletop_odds.files.design import Design
from tabletop_odds.games.pool.dice_box import box_text, with_typed
from tabletop_odds.variants.making import with_dice


def must_ask(rules: DicePool, last_typed: str) -> bool:
    """Whether there are several kinds, and more to them than the box says."""
    if len(rules.dice) == 1:
        return False
    shown = box_text(rules, last_typed)
    return not shown or _rows(from_dice(shown)) != _rows(rules)


def placings(rules: DicePool, text: str) -> dict[str, DicePool]:
    """The pools that the typed dice could give, by their buttons' labels. Raises RuleError."""
    rows, tables = _rows(rules), {}
    for place, row in enumerate(rows):
        typed = _as_one_kind(text, row["role"])
        changed = row | typed
        if row["dice"] == row["faces"]:  # named after its faces
            changed["dice"] = _free_name(typed["faces"], rows[:place] + rows[place + 1 :])
        tables[f"Replace “{row['dice']}”"] = [*rows[:place], changed, *rows[place + 1 :]]
    typed = _as_one_kind(text, "deck" if set(rules.each("role")) == {"deck"} else "own")
    new = {"dice": _free_name(typed["faces"], rows), "count": 1}
    tables["Add as another kind"] = [*rows, new | typed]
    pools = {}
    for label, table in tables.items():
        columns = {name: [row[name] for row in table] for name in rows[0]}
        with suppress(ValueError):  # such as a ninth kind
            pools[label] = refitted(rules, **columns)
    everything = "Replace both" if len(rows) == 2 else "Replace the whole pool"
    return pools | {everything: with_typed(rules, text)}


def placed_designs(design: Design, text: str) -> dict[str, Design]:
    """As `placings`, also of several rolls, each of which is a variant. Raises ValueError."""
    rules = cast(DicePool, design.rules)
    pools = {roll: placings(rules, roll) for roll in several_rolls(text) or [text]}
    designs, errors = {}, []
    for label in next(iter(pools.values())):
        placed = {roll: each[label] for roll, each in pools.items() if label in each}
        try:
            if len(placed) == len(pools):
                designs[label] = with_dice(design, text, placed.__getitem__)
        except ValueError as error:
            errors.append(error)
    if not designs:
        raise errors[-1]
    return designs


def _rows(rules: DicePool) -> list[dict[str, Any]]:
    columns = rules.row_tables["dice"].column_names
    rows = zip(*map(rules.each, columns), strict=True)
    return [dict(zip(columns, row, strict=True)) for row in rows]


def _as_one_kind(text: str, role: str) -> dict[str, Any]:
    """The row that the text gives in place of one with this role.

    A bare list of faces does not say how many. Dice with a score of their own are one die.
    """
    handful = read_typed(text, "deck" if role == "deck" else "")
    as_dice = "own" if role == "deck" else role
    row = {"faces": handful.faces, "role": "deck" if handful.kind == "deck" else as_dice}
    if handful.kind:
        return row if handful.count is None else row | {"count": handful.count}
    typed = from_handful(handful)
    if typed.score == "total" and len(typed.dice) == 1:
        return row | {"faces": typed.value_of("faces"), "count": typed.value_of("count")}
    return row | {"count": 1}


def _free_name(faces: str, rows: list[dict[str, Any]]) -> str:
    taken = {row["dice"] for row in rows}
    if not listed_faces(faces) and len(faces) <= LONGEST_NAME and faces not in taken:
        return faces
    return next(name for number in count(len(rows) + 1) if (name := f"Die {number}") not in taken)
