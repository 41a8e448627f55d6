"""How the names and signs of a formula are written, and its tidy form."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from solvers.core.numbers import plain_signs
from solvers.dice.symbols import EMOJI, WORD

if TYPE_CHECKING:
    from lark import Token

QUOTED = '"(?:[^"\\n]|"")+"|“[^”\\n]+”|„[^“”\\n]+[“”]|\'[^\'\\n]+\'|‘[^’\\n]+’'
NAMES = ("WORD", "EMOJI", "QUOTED")  # types of token
BEGINS_A_VALUE = ("NUMBER", *NAMES, "LPAR")
ENDS_A_VALUE = ("NUMBER", *NAMES, "RPAR")
_SIGNS = {"==": "=", "≥": ">=", "≤": "<=", "≠": "!=", "×": "*", "÷": "/"}

Spell = Callable[[Sequence["Token"], int], str]  # how the name at a place among tokens is written


def on_a_keyboard(text: str) -> str:
    """Names in quotation marks stay as they are."""
    if text.isascii():
        return text
    pieces = re.split(f"({QUOTED})", text)
    pieces[::2] = [unicodedata.normalize("NFC", plain_signs(piece)) for piece in pieces[::2]]
    return "".join(pieces)


def name_in(token: Token) -> str:
    """A name without its quotation marks."""
    if token.type != "QUOTED":
        return str(token)
    return token[1:-1].replace('""', '"') if token[0] == '"' else token[1:-1]


def sign_in(token: Token) -> str:
    return _SIGNS.get(token, token.lower())


def written_name(name: str) -> str:
    """A name as a formula must have it."""
    is_bare = re.fullmatch(f"{WORD}|{EMOJI}", name) and on_a_keyboard(name) == name
    return name if is_bare and name.lower() not in ("and", "or", "not") else quoted(name)


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def as_typed(tokens: Sequence[Token], place: int) -> str:
    token = tokens[place]
    return quoted(name_in(token)) if token.type == "QUOTED" else str(token)


def tidy_line(tokens: Sequence[Token], spell: Spell = as_typed) -> str:
    pieces = []
    for place, token in enumerate(tokens):
        follows_a_value = place > 0 and tokens[place - 1].type in ENDS_A_VALUE
        if token.type in NAMES:
            pieces.append(spell(tokens, place))
        elif token.type == "NUMBER":
            pieces.append(str(int(token)))
        elif token.type in ("COMMA", "NOT"):
            pieces.append(f"{token.lower()} ")
        elif follows_a_value and token.type not in ("LPAR", "RPAR", "DOT"):
            pieces.append(f" {sign_in(token)} ")
        else:
            pieces.append(sign_in(token))
    return "".join(pieces)
