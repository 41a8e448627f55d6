"""The grammar of a score's formula, and its tidy written form. Names are given meaning later."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from solvers.core.numbers import plain_signs
from solvers.dice.symbols import EMOJI, WORD, key_of, spelled

if TYPE_CHECKING:
    from lark import Lark, Token

MOST_CHARACTERS = 1000
MOST_NESTING = 30  # of brackets, and of operations inside one another
MOST_DIGITS = 9
PAIRINGS = ("beats", "ties", "unblocked")
_FUNCTIONS = (*PAIRINGS, "highest", "lowest", "count", "min", "max", "if")

_QUOTED = '"(?:[^"]|"")+"|“[^”]+”|„[^“”]+[“”]|\'[^\']+\'|‘[^’]+’'
_GRAMMAR = rf"""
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
QUOTED: /{_QUOTED}/
NUMBER: /[0-9]+/
COMPARISON: /[<>=!]=|[<>=≥≤≠]/
SIGN: /[-+]/
OPERATOR: /[*\/×÷]/
%ignore /\s+/
"""
_SIGNS = {"==": "=", "≥": ">=", "≤": "<=", "≠": "!=", "×": "*", "÷": "/"}
_ENDS_A_VALUE = ("NUMBER", "WORD", "EMOJI", "QUOTED", "RPAR")
# How other languages and people write it. These are offered, never read in silence.
_RESPELLINGS = (
    (r"=>", ">="),
    (r"=<", "<="),
    (r"<>", "!="),
    (r"//", "/"),
    (r"&+", " and "),
    (r"\|+", " or "),
    (r"!(?!=)", " not "),
    (r";", ","),
    (r"[\[{]", "("),
    (r"[\]}]", ")"),
    (r"^\s*=|\(\s*\)", ""),
    (r"\(\s*([0-9]+)\s*\+\s*\)", r"(>=\1)"),
    (r"(?i)\b(highest|lowest)\s+([0-9]+)", r"\1(\2)"),
    (r"(?i)\bcount\s*([<>=]+\s*\w+)", r"count(\1)"),
    (r"(?i)^\s*if\s(.+)\sthen\s(.+)\selse\s(.+)", r"if(\1, \2, \3)"),
    (r"(?<=[\w)])\s+[xX]\s+(?=[\w(])", " * "),
    (r"(?i)\b([0-9]+)(?:x\b)?\s*(?!and\b|or\b)(?=[^\W\d]|\()", r"\1 * "),
    (r"([^\W\d]\w*(?: (?!and\b|or\b)\w+)+)(?=\.)", r'"\1"'),
)


Part = Any  # of a parse: a lark Token, or a Tree whose children are parts


class Parsed(NamedTuple):
    """A tree's children are tokens and trees, with brackets, dots and commas left out."""

    tree: Part
    written: str


class _Unreadable(ValueError):
    pass


@lru_cache(maxsize=128)
def parse_formula(text: str) -> Parsed:
    """Raises ValueError with the place that is wrong, and the nearest spelling that is right."""
    try:
        return _parse(text)
    except _Unreadable as error:
        raise ValueError(f"{error}{_hint(text)}") from None


def with_rows_renamed(text: str, names: Mapping[str, str]) -> str:
    """The formula in its tidy form, with each of these rows under its new name."""
    written, by_key = parse_formula(text).written, {key_of(old): new for old, new in names.items()}
    tokens = list(_parser().lex(written))
    for place, token in reversed(list(enumerate(tokens))):
        if _names_a_row(tokens, place) and (new := by_key.get(key_of(name_in(token)))):
            written = written[: token.start_pos] + written_name(new) + written[token.end_pos :]
    return written


def with_pluses_mended(text: str) -> str:
    """A + that is typed into an address bar arrives as a space between two values."""
    from lark import UnexpectedInput

    try:
        tokens = list(_parser().lex(text[:MOST_CHARACTERS]))
    except UnexpectedInput:
        return text
    for before, token in reversed(list(pairwise(tokens))):
        opens_brackets = token.type == "LPAR" and before.lower() not in _FUNCTIONS
        is_a_value = token.type in _ENDS_A_VALUE[:-1] or opens_brackets
        if before.type in _ENDS_A_VALUE and is_a_value and before.end_pos != token.start_pos:
            text = f"{text[: before.end_pos]} + {text[token.start_pos :]}"
    return text


def name_in(token: Token) -> str:
    """A name without its quotation marks."""
    if token.type != "QUOTED":
        return str(token)
    return token[1:-1].replace('""', '"') if token[0] == '"' else token[1:-1]


def sign_in(token: Token) -> str:
    return _SIGNS.get(token, token.lower())


def written_name(name: str) -> str:
    """A row's or a symbol's name as a formula must have it."""
    is_bare = re.fullmatch(f"{WORD}|{EMOJI}", name) and _on_a_keyboard(name) == name
    return name if is_bare and name.lower() not in ("and", "or", "not") else quoted(name)


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


@cache
def _parser() -> Lark:
    from lark import Lark

    return Lark(_GRAMMAR, start="test", parser="lalr", lexer="basic")


def _on_a_keyboard(text: str) -> str:
    """Names in quotation marks stay as they are."""
    if text.isascii():
        return text
    pieces = re.split(f"({_QUOTED})", text)
    pieces[::2] = [unicodedata.normalize("NFC", plain_signs(piece)) for piece in pieces[::2]]
    return "".join(pieces)


def _parse(text: str) -> Parsed:
    from lark import UnexpectedInput, UnexpectedToken

    _require_short(text)
    text = _on_a_keyboard(text)
    if not text.strip():
        raise ValueError("it is empty")
    try:
        parser: Any = _parser().parse_interactive(text)
        tokens = parser.exhaust_lexer()
        tree = parser.feed_eof()
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            raise _Unreadable(f"it stops short after {text.strip()[-12:]!r}") from None
        place = error.pos_in_stream or 0
        rest = text[place:][:12]
        raise _Unreadable(f"cannot read it from {rest!r} on, at character {place + 1}") from None
    _require_small(tree, tokens)
    written = _written(tokens)
    _require_short(written)
    return Parsed(tree, written)


def _require_short(text: str) -> None:
    if len(text) > MOST_CHARACTERS:
        raise ValueError(f"the limit is {MOST_CHARACTERS:,} characters, with spaces round signs")


def _require_small(tree: Part, tokens: list[Token]) -> None:
    if any(token.type == "NUMBER" and len(token) > MOST_DIGITS for token in tokens):
        raise ValueError(f"the limit is {MOST_DIGITS} digits in a number")
    depth = max(accumulate({"LPAR": 1, "RPAR": -1}.get(token.type, 0) for token in tokens))
    waiting = [(tree, 0)]
    while waiting:
        part, around = waiting.pop()
        depth = max(depth, around)
        if not isinstance(part, str):
            inside = around if part.data == "mention" else around + 1
            waiting += [(child, inside) for child in part.children]
    if depth > MOST_NESTING:
        raise ValueError(f"the limit is {MOST_NESTING} brackets or operations inside one another")


def _written(tokens: list[Token]) -> str:
    pieces = []
    for place, token in enumerate(tokens):
        follows_a_value = place > 0 and tokens[place - 1].type in _ENDS_A_VALUE
        if token.type == "QUOTED":
            pieces.append(quoted(name_in(token)))
        elif token.type in ("WORD", "EMOJI"):
            pieces.append(token if _names_a_row(tokens, place) else spelled(token))
        elif token.type == "NUMBER":
            pieces.append(str(int(token)))
        elif token.type in ("COMMA", "NOT"):
            pieces.append(f"{token.lower()} ")
        elif follows_a_value and token.type not in ("LPAR", "RPAR", "DOT"):
            pieces.append(f" {sign_in(token)} ")
        else:
            pieces.append(sign_in(token))
    return "".join(pieces)


def _names_a_row(tokens: list[Token], place: int) -> bool:
    """Rows keep their capitals: `Attack.hit`, and both in `beats(Attack, Defence)`."""
    before = [token.lower() for token in tokens[max(0, place - 4) : place]]
    is_first = len(before) >= 2 and before[-2] in PAIRINGS and before[-1] == "("
    is_second = len(before) == 4 and before[0] in PAIRINGS and before[1::2] == ["(", ","]
    return is_first or is_second or [token.type for token in tokens[place + 1 :][:1]] == ["DOT"]


def _hint(text: str) -> str:
    if len(text) > 200:
        return ""
    text = _on_a_keyboard(text)
    if re.search(r"(?i)\b[0-9]*d[0-9]+", text):
        return "; dice go in the faces, and the score looks at them, as in highest(3)"
    if re.search(r"[0-9]\.[0-9]", text):
        return "; numbers are whole: for half, write total / 2"
    for pattern, ours in _RESPELLINGS:
        text = re.sub(pattern, ours, text)
    unclosed = text.count("(") - text.count(")")
    mended = text + ")" * unclosed if unclosed > 0 else text
    for guess in (mended, text.rstrip(" +-*/<>=,."), text.rstrip().removesuffix(")")):
        try:
            return f"; did you mean {_parse(guess).written}?"
        except ValueError:
            continue
    return ""
