"""Dice drawn as their faces, in HTML."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from jinja2 import Template

from solvers.dice.describe import describe
from solvers.dice.faces import listed_faces
from solvers.dice.notation import parse
from solvers.dice.tree import LikeDice
from solvers.pool.advice import Option, Throw
from solvers.pool.rules import DicePool
from solvers.pool.showing import Shown, face_names, sides_of
from solvers.throws.rows import Row
from tabletop_odds.games.pool.colours import Colour, colours_of
from tabletop_odds.games.pool.words import taken
from tabletop_odds.words.numbers import amount

_MOST_TILES = 20


@dataclass(frozen=True)
class Tile:
    text: str
    under: str = ""  # how many there are of it, or what to do with it
    look: str = ""  # a class in drawing.html


@dataclass(frozen=True)
class Strip:
    label: str
    colour: Colour
    tiles: Sequence[Tile]
    note: str = ""


_GAP = Tile("…", look="gap")


@cache
def _template() -> Template:
    return Template(Path(__file__).with_suffix(".html").read_text("utf-8"), autoescape=True)


def faces(rules: DicePool) -> str:
    strips = []
    for row, colour in zip(rules.rows, colours_of(rules.dice), strict=True):
        strips.append(Strip(_named(rules, row, taken(row)), colour, *_tiles_and_note(row)))
    return _template().render(strips=strips, remarks=_remarks(rules))


def _remarks(rules: DicePool) -> list[str]:
    """What the rows do that a designer may not have meant."""
    remarks = []
    if rules.each("role").count("deck") > 1:
        remarks.append(
            "Each row of cards is a deck of its own. For one deck, list all its cards in one row."
        )
    if counted := re.fullmatch(r"count\((>=?)(threshold|[0-9]+)\)( \+ bonus)?", rules.score):
        test = counted[1] + counted[2].replace("threshold", str(rules.threshold))
        for row in rules.rows:
            die = re.fullmatch(r"d([0-9]+)!", row.faces)
            if die and int(test.lstrip(">=")) + (counted[1] == ">") <= int(die[1]):
                remarks.append(
                    f"A {row.faces} counts once however often it explodes. For further successes, "
                    f"type {row.dice}d{die[1]}{test}! as the dice."
                )
    return remarks


def _named(rules: DicePool, row: Row, label: str) -> str:
    return ": ".join(filter(None, [row.name, label])) if len(rules.rows) > 1 else label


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


def keep(rules: DicePool, throw: Throw, option: Option) -> str:
    """A throw, with the dice to keep picked out."""
    strips = []
    for row, colour, shown, kept in zip(
        rules.rows, colours_of(rules.dice), throw, option.kept, strict=True
    ):
        if row.role == "after" or not row.dice:
            continue
        names, tiles = face_names(row), []
        for face, stays in zip(shown, kept, strict=True):
            text = names[face]
            if row.role != "own":
                tiles.append(Tile(text, "fixed"))
            else:
                tiles.append(
                    Tile(text, "keep", "kept") if stays else Tile(text, "reroll", "thrown")
                )
        strips.append(Strip(_named(rules, row, ""), colour, tiles))
    return _template().render(strips=strips)
