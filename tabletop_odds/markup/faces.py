"""Dice drawn as their faces, in HTML."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from solvers.dice.describe import describe
from solvers.dice.faces import listed_faces
from solvers.dice.notation import parse
from solvers.dice.tree import LikeDice
from solvers.throws.rows import Row
from solvers.throws.sides import Shown, sides_of
from tabletop_odds import markup
from tabletop_odds.markup.die_colours import Colour, colours_of
from tabletop_odds.words.numbers import amount

_MOST_TILES = 20


@dataclass(frozen=True)
class Tile:
    text: str
    under: str = ""  # how many there are of it, or what to do with it
    look: str = ""  # a class in faces.html


@dataclass(frozen=True)
class Strip:
    label: str
    colour: Colour
    tiles: Sequence[Tile]
    note: str = ""


_GAP = Tile("…", look="gap")


def drawn(strips: Sequence[Strip], remarks: Sequence[str] = ()) -> str:
    return markup.render("faces.html", strips=strips, remarks=remarks)


def strips_of(labels: Mapping[Row, str]) -> list[Strip]:
    """One for each row, with all the faces of its die."""
    colours = colours_of([row.name for row in labels])
    return [
        Strip(label, colour, *_tiles_and_note(row))
        for (row, label), colour in zip(labels.items(), colours, strict=True)
    ]


def _tiles_and_note(row: Row) -> tuple[list[Tile], str]:
    if listed_faces(row.faces):
        return _tiles(sides_of(row)), ""
    roll = parse(row.faces)
    if isinstance(roll, LikeDice) and roll.count == 1 and not roll.reroll:
        return _tiles(sides_of(row)), describe(row.faces) if roll.is_digits or roll.counted else ""
    return [Tile(amount(roll.lowest)), _GAP, Tile(amount(roll.highest))], describe(row.faces)


def _tiles(sides: list[Shown]) -> list[Tile]:
    if sum(side.copies for side in sides) <= _MOST_TILES:
        return [Tile(_printed(side)) for side in sides for _ in range(side.copies)]
    tiles = [Tile(_printed(side), f"× {side.copies}" if side.copies > 1 else "") for side in sides]
    is_a_range = all(side.number is not None and side.copies == 1 for side in sides)
    most = 8 if is_a_range else 3 * _MOST_TILES
    return tiles if len(tiles) <= most else [*tiles[: most - 2], _GAP, *tiles[-2:]]


def _printed(side: Shown) -> str:
    parts = [] if side.number is None else [amount(side.number)]
    parts += [name if times == 1 else f"{times} {name}" for name, times in side.symbols]
    return " + ".join(parts) + ("!" if side.explodes else "")
