"""Rules of version 1, respelled so that version 2 reads them as version 1 did.

    in version 1    meant                            so it becomes
    d66, d666       dice with that many sides        d{1..66}, d{1..666}
    10d10!>=6       explosions added to their die    10d10!!>=6
    d6x+2           a product                        d6*+2
    2d6+d8          one die, and not a leader        (2d6+d8)
    W6, advantage   a symbol, as a pool's faces      "w6", "advantage"
    1,000           two faces; or the amount 1       1, 000; or 1

Text that version 1 refused is left for version 2 to read or refuse.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from solvers.core.game import Game
from solvers.core.kinds import Amount, Chance, Rule
from solvers.core.numbers import plain_signs, read_number, thousands_or_decimals
from solvers.dice.faces import MOST_CHARACTERS, names_a_die, read_list, written_as_list
from solvers.dice.leaders import TroopDie
from solvers.dice.rule import Dice
from solvers.dice.thousands import spaced
from solvers.dice.tree import DIGIT_DICE
from solvers.throws.rule import Faces


def from_version_1(game: Game, given: Mapping[str, Any]) -> dict[str, Any]:
    declared = game.rules.declared
    return {name: _value(declared.get(name), value) for name, value in given.items()}


def _value(rule: Rule[Any] | None, value: Any) -> Any:
    if isinstance(value, list):
        return [_value(rule, entry) for entry in value]
    if isinstance(value, str) and len(value) <= MOST_CHARACTERS:
        with suppress(ValueError):
            return _text(rule, value)
    return value


def _text(rule: Rule[Any] | None, text: str) -> str:
    if isinstance(rule, Faces) and not names_a_die(text):
        return written_as_list(read_list(text))
    if isinstance(rule, TroopDie):
        respelled = _dice(text)
        with suppress(ValueError):  # a link's dice may still lack a +
            return rule.convert(respelled)
    if isinstance(rule, Dice | Faces):
        return _dice(text)
    if isinstance(rule, Chance):
        roll = re.fullmatch(r"(?is)(\s*[0-9]+\s*\+\s*on\s*(?:an?\s)?)(.+)", plain_signs(text))
        return roll[1] + _dice(roll[2]) if roll else text
    if isinstance(rule, Amount) and thousands_or_decimals(text):
        return str(read_number(text))
    return text


def _dice(text: str) -> str:
    """Only the parser can tell the die `d66` from the drop in `100d6d66`."""
    text = spaced(text)
    if not re.search(r"66|[!xX]", text):  # most links need no parser loaded
        return text
    from solvers.dice.grammar import tokens_of

    for token, start, end in reversed(tokens_of(text)):
        die = re.fullmatch(r"([0-9]*)\D([0-9]+)", token) if token.type == "NUMBERED" else None
        if die and int(die[2]) in DIGIT_DICE:
            text = f"{text[:start]}{die[1]}d{{1..{int(die[2])}}}{text[end:]}"
        elif token in ("!", "x"):
            text = text[:start] + ("!!" if token == "!" else "*") + text[end:]
    return text
