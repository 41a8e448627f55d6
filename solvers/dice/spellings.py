"""How AnyDice, Roll20, Foundry and chat bots write dice, where that has one meaning.

What could have two is in `doubts.py`.
"""

import re

from solvers.core.numbers import plain_signs
from solvers.dice.phrases import DICE, HIGH, LOW, Rewrite, as_notation, in_digits, rewritten

CHAT_COMMAND = r"[/!.?$](?:g|gm|b|p|s|blind|self|private|public)?r(?:oll)?(?![a-ce-z])"

_KEYBOARD = str.maketrans({"×": "*", "÷": "/", "≥": ">=", "≤": "<=", "…": "..", "’": "'"})
_NUMBERS = r"-?\d+(?: ?(?:,|\.\.|:) ?-?\d+)+"
_OPERAND = rf"{DICE}|\([^()]*\)"
# A label or a comment that seems to change the roll is not passed over.
_NO_RULE = rf"(?![^]]*\b(?:adv|dis|drop|keep|explod|re-?roll|half|double|{HIGH}|{LOW}))"

_WRAPPERS: list[Rewrite] = [
    (r"\s+", " "),
    (r""" named ["“][^"“”]*["”] ?$""", ""),
    (r"\[/?(roll|dice)\]|[`\"“”]", " "),
    (r"^ *\[\[((?:(?!\[\[).)*)\]\] *$", r"\1"),
    (r"\[\[([^][]*)\]\]", r"(\1)"),
    (rf"^ *{CHAT_COMMAND}( dice:)?|^ *(output|roll:|r\b|=)", ""),
    (rf"(?: #| //| \\|#(?=[a-z]{{2}})) ?{_NO_RULE}[a-z].*", ""),
    (rf"(?<=[\df%}}!)]) ?\[{_NO_RULE}[a-z][a-z ]*\]", ""),
    (r"^ +|[ .;?]+$", ""),
    ("=>", ">="),
    ("=<", "<="),
]
_ANYDICE: list[Rewrite] = [
    (r"(\d+)d\[explode 1?(d\d+)\]", r"\1\2!"),
    (rf"\[count \{{?(\d+)\}}? in ({DICE})\]", r"(\2=\1)"),
    (
        rf"\[count \{{({_NUMBERS})\}} in (\d*d(\d+))\]",
        lambda count: _count(count[2], _members(count[1]), int(count[3])) or count[0],
    ),
    (
        rf"(?<![\d,])(1|\{{(?:{_NUMBERS})\}}) ?@ ?({DICE})",
        lambda top: _highest(top[2], _members(top[1].strip("{}"))) or top[0],
    ),
    (r"(?<!d)\[([a-z][^][]*)\]", lambda call: _in_brackets(call[1]) or call[0]),
]
_KEEPS: list[Rewrite] = [
    (r"\bmax\(([^(),]+),([^(),]+)\)", r"{(\1),(\2)}kh1"),
    (r"\bmin\(([^(),]+),([^(),]+)\)", r"{(\1),(\2)}kl1"),
    (rf"\bhighest\(({DICE})\)", r"\1kh1"),
    (rf"\blowest\(({DICE})\)", r"\1kl1"),
    (rf"({DICE}) ?(?:kb|b|h|\^)(?=\d)", r"\1kh"),
    (rf"({DICE}) ?(?:kw|l)(?=\d)", r"\1kl"),
    (rf"({DICE}) ?p([hl])(?=\d)", r"\1d\2"),
    (rf"({DICE}) ?-(\d)([hl])\b", r"\1d\3\2"),
    (rf"\(({DICE})\)(?=k|d[hl])", r"\1"),
]
_EXPLOSIONS_AND_COUNTS: list[Rewrite] = [
    (r"d(\d+)(r[or]?[<>=]*\d+)? ?(?:!|ie|x=)\1\b", r"d\1\2!"),
    (r"d(\d+)x=?\1(?=cs)", r"d\1x"),
    (r"(?<=\d)(!!?)(r[or][<>=]*\d+)", r"\2\1"),
    (r"(?<=\d)(k[hl]?\d*|d[hl]\d*)(r[or][<>=]*\d+)", r"\2\1"),
    # Foundry's x makes further dice, and its cs counts them all.
    (rf"({DICE})x ?cs([<>=]+\d+)|({DICE})cs([<>=]+\d+)x$", r"\1\2\3\4!"),
    (rf"({DICE})x(?= ?[+-]|$)", r"\1!"),
    (r"(?<=[\df%}!]) ?cs(?=[<>]=|=)", ""),
    (r"(\d*d\d+) t(\d+)$", r"\1>=\2"),
]
_ARITHMETIC: list[Rewrite] = [
    (rf"\bfloor\(((?:{_OPERAND}) ?/ ?\d+)\)", r"(\1)"),
    (
        rf"\bceil\(({_OPERAND}) ?/ ?(\d{{1,4}})\)",
        lambda up: f"(({up[1]}+{int(up[2]) - 1})/{up[2]})",
    ),
    (r"(?<=[\d)]) ?// ?(?=\d)", "/"),
    (rf"^({_OPERAND}) (?:times|multiplied by) ", r"\1*"),
    (rf"^(?:half(?: of)? ({_OPERAND})|({_OPERAND}),? halved)", r"\1\2/2~"),
    (rf"^({_OPERAND}) divided by (\d+)", r"\1/\2~"),
    (r"(/\d+)~?,? \(?round(?:ed|ing)? down\)?$", r"\1"),
    (
        r"^(.+)/(\d{1,4})~?,? \(?round(?:ed|ing)? up\)?$",
        lambda up: (
            f"({up[1]}+{int(up[2]) - 1})/{up[2]}" if re.fullmatch(_OPERAND, up[1]) else up[0]
        ),
    ),
]
_FACES: list[Rewrite] = [
    (r"(?<=d\{)[^{}]*(?=\})", lambda faces: re.sub(r"(?<=\d) ?; ?(?=\d)", ",", faces[0])),
    (r"^rand(?:int|between)\((-?\d+), ?(\d+)\)$", r"d{\1..\2}"),
    (rf"(?:(?<=d)|^)[\[({{] ?({_NUMBERS}) ?[\])}}]", r"{\1}"),
    (rf"^\{{({_NUMBERS})\}}$", r"d{\1}"),
    (r"d\((\d+)\)", r"d\1"),
]


def on_a_keyboard(text: str) -> str:
    """In lower case, and with typographic signs as their keyboard forms."""
    return plain_signs(text).translate(_KEYBOARD).lower()


def unwrapped(text: str) -> str:
    """The dice alone, without a command or labels, and with numbers as digits."""
    return in_digits(rewritten(on_a_keyboard(text), _WRAPPERS))


def respelled(text: str) -> str:
    """Text that is `unwrapped`, with all that is plain in it put into our notation."""
    text = as_notation(rewritten(text, _ANYDICE))
    return rewritten(text, [*_KEEPS, *_EXPLOSIONS_AND_COUNTS, *_ARITHMETIC, *_FACES])


def _in_brackets(phrase: str) -> str:
    """AnyDice compares totals, so `[highest of 2d6 and d8]` has only one meaning there."""
    if two := re.fullmatch(r"(high|low)est of ([^a-ce-z,]+) and ([^a-ce-z,]+)", phrase):
        return f"{{({two[2]}),({two[3]})}}k{two[1][0]}1"
    notation = as_notation(phrase := in_digits(phrase))
    return f"({notation})" if notation != phrase else ""


def _members(listed: str) -> list[int]:
    """The numbers of `1,2,3` or `1..3`, or none for any other list."""
    if ends := re.fullmatch(r"(\d{1,3}) ?\.\. ?(\d{1,3})", listed):
        return list(range(int(ends[1]), int(ends[2]) + 1))
    return sorted(map(int, listed.split(","))) if re.fullmatch(r"[\d, ]+", listed) else []


def _is_a_run(numbers: list[int]) -> bool:
    return bool(numbers) and numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def _count(dice: str, faces: list[int], sides: int) -> str:
    if _is_a_run(faces) and faces[-1] == sides:
        return f"({dice}>={faces[0]})"
    return f"({dice}<={faces[-1]})" if _is_a_run(faces) and faces[0] == 1 else ""


def _highest(dice: str, places: list[int]) -> str:
    return f"{dice}kh{len(places)}" if _is_a_run(places) and places[0] == 1 else ""
