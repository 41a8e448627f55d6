"""What a line that cannot be read may have been meant as. It is offered, never read in silence."""

import difflib
import re
from collections.abc import Iterator

from solvers.formula.hints import guesses as formula_guesses

_NAME = r"[^\W\d][\w.]*"
_AMOUNT = r"\w+"
_LONGEST = 300  # characters; a longer line gets no guess
_RESPELLINGS = (
    (r"\b(?:elif|elseif|elsif)\b", "else if"),
    (r"\botherwise\b", "else"),
    (r"^(?:when|whenever)\b", "if"),
    (r"^unless (.+?):", r"if not (\1):"),
    (r"^(?:repeat )?until (.+?):?$", r"while not (\1):"),
    (r"\s*,?\s*\bthen\b:?", ":"),
    (r"^(if [^:,]+),", r"\1:"),
    (r"^else (?!if\b)", "else: "),
    (r"\bbreak$", "stop"),
    (r"\b(?:you|i) (win|lose)\b", r"\1"),
    (r"^(?:loop|forever|repeat forever)\b", "repeat"),
    (rf"^(?:repeat|do) ({_AMOUNT})(?: times?|x)?:?$", r"repeat \1 times:"),
    (r"^(?:roll|throw) (?:an? )?([0-9]*d[0-9]+)$", r"roll = \1"),
    (r"^roll (?![-+*/]?=)", "throw "),
    (r"\b(draw|throw) (?:an?|one) (?:(?:card|die) )?(?:from |of )?", r"\1 1 "),
    (rf"\b(draw|throw) ({_AMOUNT}) (?:(?:cards?|dice) )?(?:from|of) ", r"\1 \2 "),
    (rf"\b((?:draw|throw) {_AMOUNT} {_NAME}) (?:cards?|dice|die)$", r"\1"),
    (rf"([-+]= ?{_AMOUNT})(?:,| and) (?={_NAME} ?[-+]=|win\b|lose\b|stop\b|end\b)", r"\1; "),
    (r"^(?:pick|select|decide)\b", "choose"),
    (rf"\b(chooses? {_NAME}) between (.+) and ", r"\1 from \2 to "),
    (rf"\b(?:add|gain) ({_AMOUNT}) (?:to )?({_NAME})$", r"\2 += \1"),
    (rf"\b(?:subtract|take|pay|spend) ({_AMOUNT}) (?:from )?({_NAME})$", r"\2 -= \1"),
    (rf"\b(?:set|let) ({_NAME}) (?:to|be|=) ", r"\1 = "),
    (rf"({_NAME})\s*([-+])\2$", r"\1 \2= 1"),
    (rf"(^|[:;]\s*)({_NAME})\s*([-+])\s*({_AMOUNT})$", r"\1\2 \3= \4"),
    (rf"^({_NAME})\s*(?:==|:=|<-)", r"\1 ="),
    (r"\b(?:opponent|rival|enemy|other)(?:'s |\.)", "other."),
    (r" is at least ", " >= "),
    (r" is at most ", " <= "),
    (r" is (?:more than|greater than|above|over) ", " > "),
    (r" is (?:less than|fewer than|below|under) ", " < "),
    (r" is not ", " != "),
    (r" (?:is|equals) ", " = "),
    (r"\bchance\(\s*([0-9]+) in ([0-9]+)", r"chance(\1/\2"),
    (r"\s*\{$", ":"),
)
_USAGES = {
    "if": "Write a test and a colon, as in: if gold >= 5:",
    "else": "Write else: or else if gold >= 5:",
    "repeat": "Write repeat: or repeat 3 times:",
    "while": "Write a test and a colon, as in: while gold > 0:",
    "throw": "Write how many and which dice, as in: throw 3 Attack",
    "draw": "Write how many and which deck, as in: draw 2 Events",
    "discard": "Name the dice or the deck, as in: discard Events",
    "shuffle": "Name the deck, as in: shuffle Events",
    "choose": "Write choose: with the options under it, or choose stake from 0 to gold",
    "other": "Write other.gold -= 1, or other chooses:",
    "stop": "Write stop alone; put ; between steps.",
}
_ANY_STEP = "A step is written like gold += 2, roll = d6, if gold >= 5: win, or choose:"
_AN_OPTION = "An option is a name, then perhaps a test, then its steps: Buy if gold >= 3: gold -= 3"


def guesses(line: str) -> Iterator[str]:
    """Whole lines, with their indent, the likeliest first."""
    if len(line) > _LONGEST:
        return
    indent, text = line[: len(line) - len(line.lstrip())], line.strip()
    for pattern, ours in _RESPELLINGS:
        text = re.sub(pattern, ours, text, flags=re.IGNORECASE)
    first, gap, rest = re.match(r"(\w*)(\W?)(.*)", text).groups()  # type: ignore[union-attr]
    near = difflib.get_close_matches(first.lower(), _USAGES, n=1, cutoff=0.75)
    for each in (text, *(word + gap + rest for word in near)):
        yield indent + each
        yield f"{indent}{each}:"
    yield indent + re.sub(r"(?i)\s+(?=(?:win|lose|stop|end)\b)", ": ", text, count=1)
    yield from (indent + each for each in formula_guesses(text))


def usage(line: str, is_option: bool) -> str:
    if re.search(r"[0-9]\.[0-9]", line):
        return "Numbers are whole: for half of something, divide it by 2."
    words = re.findall(r"\w+", line.lower())
    return _AN_OPTION if is_option else _USAGES.get(words[0] if words else "", _ANY_STEP)
