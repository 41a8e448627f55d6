"""A pool's dice drawn as their faces, in HTML."""

import re

from solvers.pool.advice import Option, Throw
from solvers.pool.rules import DicePool
from solvers.pool.showing import face_names
from solvers.throws.rows import Row
from tabletop_odds.games.pool.words import taken
from tabletop_odds.markup.die_colours import colours_of
from tabletop_odds.markup.faces import Strip, Tile, drawn, strips_of


def labels(rules: DicePool) -> dict[Row, str]:
    """What goes before each row's faces."""
    return {row: _named(rules, row, taken(row)) for row in rules.rows}


def faces(rules: DicePool) -> str:
    return drawn(strips_of(labels(rules)), _remarks(rules))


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
    return drawn(strips)
