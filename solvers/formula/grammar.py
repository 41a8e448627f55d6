"""The grammar of a formula, and its lines. Names are given their meaning later.

Each line but the last names a part: `hits = hit + crit`. A semicolon ends a line too.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from solvers.dice.symbols import EMOJI, WORD
from solvers.formula.functions import NAMED
from solvers.formula.hints import guesses
from solvers.formula.spelling import (
    BEGINS_A_VALUE,
    ENDS_A_VALUE,
    NAMES,
    QUOTED,
    Spell,
    as_typed,
    on_a_keyboard,
    sign_in,
    tidy_line,
)

if TYPE_CHECKING:
    from lark import Lark, Token

MOST_CHARACTERS = 1000
MOST_NESTING = 30  # of brackets, and of operations inside one another
MOST_DIGITS = 9

# A larger grammar may take this in, and `%extend signed` with values of its own.
GRAMMAR = rf"""
?test: both (OR both)*
?both: negation (AND negation)*
?negation: NOT negation
         | comparison
?comparison: sum (COMPARISON sum)*
?sum: product (SIGN product)*
?product: signed (OPERATOR signed)*
?signed: SIGN signed
       | NUMBER
       | "(" test ")"
       | mention
mention: (_name ".")? _name arguments?
arguments: "(" COMPARISON? test ("," test)* ")"
_name: WORD | EMOJI | QUOTED

OR: "or"i
AND: "and"i
NOT: "not"i
WORD: /{WORD}/
EMOJI.2: /{EMOJI}/
QUOTED: /{QUOTED}/
NUMBER: /[0-9]+/
COMPARISON: /[<>=!]=|[<>=≥≤≠]/
SIGN: /[-+]/
OPERATOR: /[*\/×÷]/
%ignore /\s+/
"""
_BREAK = re.compile(r"[;\n]")

Part = Any  # of a parse: a lark Token, or a Tree whose children are parts


class Line(NamedTuple):
    name: Token | None
    tree: Part  # its children are tokens and trees, with brackets, dots and commas left out
    tokens: list[Token]  # all of them, from the name on


class _Unreadable(ValueError):
    pass


@lru_cache(maxsize=128)
def parse_formula(text: str) -> tuple[Line, ...]:
    """Raises ValueError with the place that is wrong, and the nearest spelling that is right."""
    try:
        return _parse(text)
    except _Unreadable as error:
        raise ValueError(f"{error}{_hint(text)}") from None


def tidy_formula(text: str, spell: Spell = as_typed) -> str:
    written = "\n".join(tidy_line(line.tokens, spell) for line in parse_formula(text))
    _require_short(written)
    return written


def with_pluses_mended(text: str, with_brackets: Collection[str]) -> str:
    """A + that is typed into an address bar arrives as a space between two values.

    `with_brackets` are the game's names that take arguments.
    """
    from lark import UnexpectedInput

    try:
        tokens = list(_parser().lex(text[:MOST_CHARACTERS]))
    except UnexpectedInput:
        return text
    for before, token in reversed(list(pairwise(tokens))):
        gap = text[before.end_pos : token.start_pos]
        is_call = token.type == "LPAR" and before.lower() in (*NAMED, *with_brackets)
        are_values = before.type in ENDS_A_VALUE and token.type in BEGINS_A_VALUE
        if are_values and gap and not is_call and not _BREAK.search(gap):
            text = f"{text[: before.end_pos]} + {text[token.start_pos :]}"
    return text


def place_of(token: Any) -> str:
    """Of a token, or of one of lark's errors."""
    line = f" of line {token.line}" if token.line > 1 else ""
    return f"character {token.column}{line}"


def require_small(tree: Part, tokens: Sequence[Token]) -> None:
    if any(token.type == "NUMBER" and len(token) > MOST_DIGITS for token in tokens):
        raise ValueError(f"the limit is {MOST_DIGITS} digits in a number")
    depth = max(_depths(tokens))
    waiting = [(tree, 0)]
    while waiting:
        part, around = waiting.pop()
        depth = max(depth, around)
        if part is not None and not isinstance(part, str):
            inside = around if part.data == "mention" else around + 1
            waiting += [(child, inside) for child in part.children]
    if depth > MOST_NESTING:
        raise ValueError(f"the limit is {MOST_NESTING} brackets or operations inside one another")


@cache
def _parser() -> Lark:
    from lark import Lark

    return Lark(f'{GRAMMAR}%ignore ";"', start="test", parser="lalr", lexer="basic")


def _parse(text: str) -> tuple[Line, ...]:
    from lark import UnexpectedInput, UnexpectedToken

    _require_short(text)
    text = on_a_keyboard(text)
    try:
        *named, last = _lines(text, list(_parser().lex(text)))
        return (*map(_named_line, named), Line(None, _tree(last), last))
    except UnexpectedInput as error:
        start = error.pos_in_stream or 0
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            so_far = text[: error.token.end_pos].strip()
            raise _Unreadable(f"it stops short after {so_far[-12:]!r}") from None
        rest = text[start:].partition("\n")[0][:12]
        raise _Unreadable(f"cannot read it from {rest!r} on, at {place_of(error)}") from None


def _lines(text: str, tokens: list[Token]) -> list[list[Token]]:
    """A line goes on after a break that is within brackets, or is beside a sign."""
    if not tokens:
        raise ValueError("it is empty")
    lines = [tokens[:1]]
    for (before, token), depth in zip(pairwise(tokens), _depths(tokens), strict=False):
        is_break = _BREAK.search(text, before.end_pos or 0, token.start_pos or 0)
        may_end = is_break and not depth and before.type in ENDS_A_VALUE
        # A formula that starts with a minus sign can only be the last, after a line with a name.
        is_last = not _BREAK.search(text.rstrip("; \n"), token.start_pos or 0)
        negates = token == "-" and is_last and _is_named(lines[-1])
        if may_end and (token.type in (*BEGINS_A_VALUE, "NOT") or negates):
            lines.append([])
        lines[-1].append(token)
    return lines


def _depths(tokens: Sequence[Token]) -> list[int]:
    """How many brackets are open after each token."""
    return list(accumulate({"LPAR": 1, "RPAR": -1}.get(token.type, 0) for token in tokens))


def _is_named(tokens: list[Token]) -> bool:
    return len(tokens) > 2 and tokens[0].type in NAMES and sign_in(tokens[1]) == "="


def _named_line(tokens: list[Token]) -> Line:
    if not _is_named(tokens):
        raise ValueError(
            "each line but the last must name a part, as in hits = hit + crit; "
            f"{tidy_line(tokens[:8])[:30]!r} does not"
        )
    return Line(tokens[0], _tree(tokens[2:]), tokens)


def _tree(tokens: list[Token]) -> Part:
    parser: Any = _parser().parse_interactive()
    for token in tokens:
        parser.feed_token(token)
    tree = parser.feed_eof(tokens[-1])
    require_small(tree, tokens)
    return tree


def _require_short(text: str) -> None:
    if len(text) > MOST_CHARACTERS:
        raise ValueError(f"the limit is {MOST_CHARACTERS:,} characters, with spaces round signs")


def _hint(text: str) -> str:
    if len(text) > 200:
        return ""
    text = on_a_keyboard(text)
    if re.search(r"(?i)\b[0-9]*d[0-9]+", text):
        return "; a formula rolls no dice, but looks at what shows, as in highest(3)"
    if re.search(r"[0-9]\.[0-9]", text):
        return "; numbers are whole: for half of something, divide it by 2"
    for guess in guesses(text):
        try:
            return f"; did you mean {'; '.join(tidy_line(line.tokens) for line in _parse(guess))}?"
        except ValueError:
            continue
    return ""
