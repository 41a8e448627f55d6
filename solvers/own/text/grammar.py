"""The grammar of one line of a turn. `outline.py` puts the lines under each other."""

from __future__ import annotations

import re
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from solvers.formula.grammar import GRAMMAR, Part, require_small
from solvers.own.text.hints import guesses, usage
from solvers.own.text.slip import Slip

if TYPE_CHECKING:
    from lark import Lark, Token

KEYWORDS = (
    *("if", "else", "repeat", "times", "while", "stop", "throw", "draw", "discard", "shuffle"),
    *("choose", "chooses", "other", "from", "to", "win", "lose", "end", "and", "or", "not"),
)
DICE = r"[0-9]*d(?:[0-9]+|f|%|\{[^}]*\})(?:r[or][<>=]{0,2}-?[0-9]+|!!?(?!=)|[kd][hl]?[0-9]*)*(?!\w)"

_GRAMMAR = rf"""{GRAMMAR}
line: (_head ":" | _step? ";")* _step?
option: ["if"i test] [COLON line]

_head: if | else_if | else | repeat | while | choose
if: "if"i test
else_if: "else"i "if"i test
else: "else"i
repeat: "repeat"i (test "times"i)?
while: "while"i test
choose: chooser

_step: set | stop | take | put_back | choose_number | end
set: target ASSIGN test
stop: "stop"i
take: (THROW | DRAW) test row?
put_back: (DISCARD | SHUFFLE) row
choose_number: chooser target "from"i test "to"i test
end: (WIN | LOSE | END) ENDING?

chooser: OTHER? ("choose"i | "chooses"i)
target: (OTHER ".")? (WORD | EMOJI | QUOTED)
row: WORD | EMOJI | QUOTED | DICE

%extend signed: DICE -> roll
              | CHANCE (test | DECIMAL) PERCENT? ")" -> luck

THROW: "throw"i
DRAW: "draw"i
DISCARD: "discard"i
SHUFFLE: "shuffle"i
WIN: "win"i
LOSE: "lose"i
END: "end"i
OTHER: "other"i
COLON: ":"
PERCENT: "%"
ASSIGN: /[-+*\/]?=(?!=)/
ENDING: /"(?:[^"]|"")+"|[^\s;:][^;:]*/
DICE.3: /{DICE}/i
CHANCE.3: /chance\s*\(/i
DECIMAL.2: /[0-9]{{0,3}}\.[0-9]{{1,6}}/
"""
_OPTION_NAME = re.compile(r'\s*("(?:[^"]|"")+"|[^:]*?)(?=\s*(?::|\bif\b|$))', re.IGNORECASE)


class Parsed(NamedTuple):
    tree: Part
    tokens: list[Token]
    name: str = ""  # of an option, as it is written


def parse_line(text: str, number: int, is_option: bool) -> Parsed:
    """Raises Slip, with the line as it may have been meant."""
    from lark import UnexpectedInput, UnexpectedToken

    try:
        return _parse(text, is_option)
    except UnexpectedInput as error:
        ends_early = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        start = len(text.rstrip()) if ends_early else error.pos_in_stream or 0
    except ValueError as error:
        raise Slip(number, f"{error}.") from None
    columns = None if ends_early else (start, len(text.rstrip()))
    rest = text[start:].strip()[:20]
    fault = "This stops short." if ends_early else f"This cannot be read from {rest!r} on."
    mended = next((each for each in guesses(text) if _is_readable(each, is_option)), None)
    advice = f"Did you mean {mended.strip()!r}?" if mended else usage(text, is_option)
    raise Slip(number, f"{fault} {advice}", columns, mended)


def _parse(text: str, is_option: bool) -> Parsed:
    name = ""
    if is_option and (match := _OPTION_NAME.match(text)):
        name, text = match[1], " " * match.end() + text[match.end() :]
    parser: Any = _parser().parse_interactive(text, "option" if is_option else "line")
    tokens = parser.exhaust_lexer()
    tree = parser.feed_eof()
    if tokens:
        require_small(tree, tokens)
    return Parsed(tree, tokens, name)


def _is_readable(text: str, is_option: bool) -> bool:
    from lark import UnexpectedInput

    try:
        _parse(text, is_option)
    except (UnexpectedInput, ValueError):
        return False
    return True


@cache
def _parser() -> Lark:
    from lark import Lark

    return Lark(_GRAMMAR, start=["line", "option"], parser="lalr")
