"""The grammar of dice notation, and where a text departs from it."""

import re
from dataclasses import dataclass
from functools import cache

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from solvers.dice.limits import MOST_TERMS, require_shallow
from solvers.dice.spellings import on_a_keyboard

DIE_LETTERS = "dwtkдк"  # English, German, Swedish, Polish or Czech, and Russian

# It sees lower case with no spaces. After dice, d drops and k keeps; before them, both mean a die.
_GRAMMAR = rf"""
?sum: product (SIGN product)*
?product: signed (OPERATOR signed)*
?signed: SIGN? term
?term: NUMBER -> number
     | dice (KEEP | DROP)? COMPARISON? -> picked
     | (OPEN members ")" | BRACE members "}}") (KEEP | DROP)? COMPARISON? -> group
members: sum ("," sum)*
dice: (NUMBERED | CUSTOM faces "}}") REROLL? (EXPLODE | EACH_THROW)?
faces: run ("," run)*
run: FACE [".." FACE] [":" NUMBER]

NUMBERED.1: /[0-9]*[{DIE_LETTERS}]([0-9]+|f|%)|[0-9]+[dw]/
CUSTOM.2: /[0-9]*[{DIE_LETTERS}]\{{/
FACE: /[+-]?(([0-9]+\.?[0-9]*|\.[0-9]+)e[+-]?[0-9]+%?|[0-9]+(\.[0-9]+)?)/
REROLL: /r[or]([<>=]=?)?-?[0-9]+/
EXPLODE: /!!?(?!=)/
EACH_THROW.1: /[<>=]=?-?[0-9]+!(?![!=])/
KEEP: /k[hl]?[0-9]*/
DROP.1: /d[hl]?[0-9]*|-[hl]/
COMPARISON: /[<>=]=?-?[0-9]+/
NUMBER: /[0-9]+/
SIGN: /[+-]/
OPERATOR: /[*x\/]/
OPEN: "("
BRACE: "{{"
"""
_BARE_FACES = re.compile(r"(?=.*(,|\.\.))[-+0-9.:,]+")
_NOT_FACES = "faces are whole numbers with commas between them"


class Unreadable(ValueError):
    """The text makes no sense from some character on. The reason may be empty."""

    def __init__(self, place: int, reason: str = "") -> None:
        super().__init__(reason)
        self.place = place


@dataclass(frozen=True)
class Typed:
    """A text as the grammar sees it, and where each of its characters was typed."""

    text: str
    places: list[int]  # with one more, for the end

    def unreadable(self, token: Token, reason: str) -> Unreadable:
        return Unreadable(self.places[token.start_pos or 0], reason)

    def follows_a_space(self, token: Token) -> bool:
        start = token.start_pos or 0
        return start > 0 and self.places[start] > self.places[start - 1] + 1


def without_spaces(text: str) -> Typed:
    if gap := re.search(r"[0-9]\s+(?=[0-9])", text):
        raise Unreadable(gap.end(), "two numbers have only a space between them")
    letters = [
        (letter, place)
        for place, typed in enumerate(text)
        for letter in on_a_keyboard(typed).strip()
    ]
    places = [place for _, place in letters]
    return Typed("".join(letter for letter, _ in letters), [*places, len(text)])


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start=["sum", "faces"], parser="lalr", maybe_placeholders=True)


def syntax_of(typed: Typed) -> Tree[Token]:
    require_shallow(typed.text)
    start = "faces" if _BARE_FACES.fullmatch(typed.text) else "sum"
    try:
        tree = _parser().parse(typed.text, start)
    except UnexpectedInput as error:
        ends_early = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        place = len(typed.text) if ends_early else error.pos_in_stream or 0
        in_faces = re.search(rf"[{DIE_LETTERS}]\{{[^}}]*$", typed.text[:place])
        reason = _NOT_FACES if start == "faces" or (in_faces and not ends_early) else ""
        raise Unreadable(typed.places[place], reason) from None
    # Each of these makes the roll one level deeper, as a bracket does.
    if len(re.findall(r"[*x/]", typed.text)) > MOST_TERMS:
        raise ValueError(f"the limit is {MOST_TERMS} multiplications and divisions")
    return tree


def tokens_of(text: str) -> list[tuple[Token, int, int]]:
    """The parts of sound notation in order, each with where it starts and ends as it was typed."""
    typed = without_spaces(text)
    found = syntax_of(typed).scan_values(lambda each: isinstance(each, Token))
    return [
        (token, typed.places[token.start_pos or 0], typed.places[(token.end_pos or 0) - 1] + 1)
        for token in found
    ]
