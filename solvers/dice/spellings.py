"""How other tools, and people, write dice. These are only ever offered, never read in silence."""

import re
from collections.abc import Callable
from fractions import Fraction

NUMBER_WORDS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    *("nineteen", "twenty"),
)
_Rewrite = tuple[str, str | Callable[[re.Match[str]], str]]

_DICE = r"\d*d(?:\d+|f|%|\{[^{}]*\})"
_AFTER_DICE = r"(?<=[\df%}!])\s*"
_HIGH = r"(?:highest|high|best|top|higher)"
_LOW = r"(?:lowest|low|worst|bottom|lower)"
_NUMBERS = r"-?\d+(?:\s*(?:,|\.\.|:)\s*-?\d+)+"

_WRAPPERS: list[_Rewrite] = [
    (r"^\s*\d+(\s*#\s*|\s+(?=\d))(?=\d*d)", ""),  # a bot's "roll this six times"
    (r"\s*(#|//\s*[a-z]|\\).*|\s+named\s.*", ""),
    (r"\[/?(roll|dice)\]|\[\[|\]\]|[`\"'“”]", " "),
    (r"^\s*[/!.?$]+(?!d\d)[a-z]+?(?=\s|\d|d[\df%]|$)", ""),
    (r"^\s*((output|roll|dice|r)\b[\s:]*)+|^\s*[/!=]", ""),
    (r"(?<=[\df%}!])\s*\[[a-z ]+\]", ""),  # a label, such as [fire]
    (r"^\s+|[\s.;]+$", ""),
]
_WORDS: list[_Rewrite] = [
    (rf"\b({'|'.join(NUMBER_WORDS)})\b", lambda word: str(NUMBER_WORDS.index(word[1]))),
    (r"\b(an?|the)\s+", ""),
    (r"(?:(\d+)\s+)?(\d+)[- ]sided(\s+dic?e)?", r"\1d\2"),
    (r"(?:(\d+)\s*)?(fudge|fate)(\s+dic?e)?", r"\1df"),
    (r"(?:(\d+)\s*)?(coins?|dc$)", r"\1d2"),
    (r"percentile(\s+dic?e)?", "d100"),
    (r"^(\d*)\s*(dic?e|[dwtk])$", r"\1d6"),
    (r"^(\d+)\s*(?:[x*]|dd)\s*(\d+)$", r"\1d\2"),
    (r"(?<=\d)\s*s\b", ""),
    (r"\bplus\b", "+"),
    (r"\bminus\b", "-"),
    (r"\btimes\b", "*"),
    (r",?\s*(and\s+)?re-?roll(ing)?\s*([<>=]*\s*\d+)\s+once", r"ro\3"),
    (r",?\s*(and\s+)?re-?roll(ing)?\s*", "r"),
]
_KEEPS: list[_Rewrite] = [
    (r"^(adv|advantage|dis|disadv|disadvantage)\b(?!.*d\d)", r"d20 \1"),
    (r"^(adv|advantage|dis|disadv|disadvantage)\s*\(?(1?d\d+)\)?(.*)", r"\2\3 \1"),
    (r"^1?(d\d+)(.*?)\s*(with\s+)?(disadvantage|disadv|dis)\b", r"2\1kl1\2"),
    (r"^1?(d\d+)(.*?)\s*(with\s+)?(advantage|adv|a)\b", r"2\1kh1\2"),
    (rf"\[?{_HIGH} of (\w+) and (\w+)\]?", r"max(\1,\2)"),
    (rf"\[?{_LOW} of (\w+) and (\w+)\]?", r"min(\1,\2)"),
    (rf"\[?{_HIGH}\s*(\d*)\s*of\s*({_DICE})\]?", r"\2kh\1"),
    (rf"\[?{_LOW}\s*(\d*)\s*of\s*({_DICE})\]?", r"\2kl\1"),
    (rf",?\s*(?:and\s+)?drop\s*(\d*)\s*{_LOW}\s*", r"dl\1"),
    (rf",?\s*(?:and\s+)?drop\s*(\d*)\s*{_HIGH}\s*", r"dh\1"),
    (rf",?\s*(?:and\s+)?(?:keep|take)\s*(\d*)\s*{_LOW}\s*", r"kl\1"),
    (rf",?\s*(?:and\s+)?(?:keep|take)\s*(\d*)\s*{_HIGH}?\s*", r"kh\1"),
    (r",?\s*(?:and\s+)?drop\s*", "dl"),
    (rf"(?:1|\{{1(?:\.\.|,|,2,|,2,3,)(\d+)\}})@({_DICE})", r"\2kh\1"),
    (r"max\(([^(),]+),([^(),]+)\)", r"{(\1),(\2)}kh1"),
    (r"min\(([^(),]+),([^(),]+)\)", r"{(\1),(\2)}kl1"),
    (rf"(?:max|highest)\(({_DICE})\)", r"\1kh1"),
    (rf"(?:min|lowest)\(({_DICE})\)", r"\1kl1"),
    (rf"({_DICE})\s*(?:kb|b|h|\^)(?=\d|$)", r"\1kh"),
    (rf"({_DICE})\s*(?:kw|l)(?=\d|$)", r"\1kl"),
    (rf"({_DICE})\s*p([hl])", r"\1d\2"),
    (rf"({_DICE})\s*-(\d*)([hl])(\d*)\b", r"\1d\3\2\4"),
    (rf"\(({_DICE})\)(?=k|d[hl])", r"\1"),
]
_EXPLOSIONS: list[_Rewrite] = [
    (r"(\d+)d\[explode 1?(d\d+)\]", r"\1\2!"),
    (r"\[explode (1?d\d+)\]", r"\1!"),
    (rf"^explod(?:e|ing)\s*\(?({_DICE})\)?", r"\1!"),
    (rf"({_DICE}),?\s*(?:explod(?:e|es|ing)|aces?|ex|e|x)(?![a-z\d<>=\s])", r"\1!"),
    (r"d(\d+)\s*(?:!!?=?|i?e|x=)\1\b", r"d\1!"),
    (r"(k[hl]?\d*|d[hl]\d*)(r[or][<>=]*\d+|!+)", r"\2\1"),
    (r"(!+)(r[or][<>=]*\d+)", r"\2\1"),
]
_COUNTS: list[_Rewrite] = [
    ("=>", ">="),
    ("=<", "<="),
    (rf"\[count \{{?(\d+)\}}? in ({_DICE})\]", r"\2=\1"),
    (r"\[count \{(\d+)\.\.(\d+)\} in (\d*d\2)\]", r"\3>=\1"),
    (rf"{_AFTER_DICE}cs(?=[<>=])", ""),
    (rf"({_DICE}!?)\s*(?:t|tn|target)\s*(\d+)", r"\1>=\2"),
    (rf"({_DICE}!?)\s+(?:count\s+|hit\w* on\s+)?(\d+)\+$", r"\1>=\2"),
    (r"^(.+?)\s*(?:vs\.?\s*(?:dc|ac)?|dc|ac)\s*(\d+)$", r"(\1)>=\2"),
]
_ARITHMETIC: list[_Rewrite] = [
    (r"floor\(", "("),
    (r"ceil\((\w+)/(\d+)\)", lambda up: f"(({up[1]}+{int(up[2]) - 1})/{up[2]})"),
    ("//", "/"),
    (r"^(\d+[./]\d+)\s*[*x]\s*(\w+)$", r"\2*\1"),
    (r"[*x]\s*(\d*\.\d+)", lambda by: "*{}/{}".format(*Fraction(by[1]).as_integer_ratio())),
    (r"\s+and\s+|\s*&\s*", "+"),
]
_FACES: list[_Rewrite] = [
    (r"^-?\d+([\s;]+-?\d+)+$", lambda faces: re.sub(r"[\s;]+", ",", faces[0])),
    (r"(?<=d\{)[^{}]*(?=\})", lambda faces: re.sub(r"(?<=\d)[\s;]+(?=\d)", ",", faces[0])),
    (r"^(?:rand\w*\((-?\d+),\s*(\d+)\)|(\d+)\s*(?:-|to)\s*(\d+))$", r"d{\1\3..\2\4}"),
    (rf"(?:(?<=d)|^)[\[({{]\s*({_NUMBERS})\s*[\])}}]", r"{\1}"),
    (rf"^\{{({_NUMBERS})\}}", r"d{\1}"),
    (r"d\((\d+)\)", r"d\1"),
    (r"^\((\d+)\)d", r"\1d"),
]
_REWRITES = [*_WRAPPERS, *_WORDS, *_KEEPS, *_EXPLOSIONS, *_COUNTS, *_ARITHMETIC, *_FACES]

_ADVICE = [
    (r"!=|≠|<>", "count by =, <, <=, > or >=; for exploding dice that equal 6, write {3d6!}=6"),
    (
        r"![\dpo<>]|explod|\di?e\d|\dx[o<>]",
        "only the highest face explodes, and each throw is added in full, as in 3d6!",
    ),
    (
        r"middle|@\d*d\d|(k[hl]?|d[hl])\d*(k|d[hl])",
        "keep or drop at one end only, as in 4d6kh3 or 2d20kl1",
    ),
    (r"r[or]\D*\d+r[or]|r[or]\s*$", "say once which faces are rerolled, as in 2d6ro1 or 2d6ro<3"),
    (r"\d\s*(mi|min|ma|max)\d", "for a least or a most, keep from a group, as in {d20,10}kh1"),
    (r"[\df]c?f[<>=]*\d", "to take failures from successes, use the dice pool"),
    (r"count|success|hits", "to count the dice that show 7 or more, write 5d10>=7"),
    (r"\)d|d\(", "the number of dice and of sides is a plain number, as in 2d6"),
    (r"\d\s*\(", "to multiply one roll, write 2*(d6+1); for two rolls, 2d6+2"),
    (r"^[^({]*d[^({]*,", "to add dice, write d6+d8; to keep the highest, {d6,d8}kh1"),
    (r"\d\.\d", "numbers are whole; for half a roll, write d6/2"),
    (r"d\{[^}]*[a-z]", "for faces with symbols, use the dice pool"),
    (r"@|[+-]\s*[a-ce-z]{2}", "write a modifier as a number, as in d20+3"),
    (r"^\s*([/!.?$]|output|roll)", "write only the dice, as in 2d6"),
]


def respelled(text: str) -> str:
    """Text in lower case, with all that is known of other spellings put into ours."""
    for pattern, ours in _REWRITES:
        text = re.sub(pattern, ours, text)
    return text


def advice_on(text: str) -> str:
    """For what has no spelling here: what can be written."""
    return next((advice for pattern, advice in _ADVICE if re.search(pattern, text)), "")
