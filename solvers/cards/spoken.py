"""What is wanted, as people say it: “at least 2 Energy and a Rare Candy”, “a pair”."""

import re

from solvers.cards.deck import Deck
from solvers.dice.phrases import NUMBER_WORDS
from solvers.formula.spelling import written_name

_LONGEST = 500
_NUMBERS = {word: str(n) for n, word in enumerate(NUMBER_WORDS)} | {"no": "0", "a": "1", "an": "1"}
_SIGNS = {"exactly": "="} | dict.fromkeys(("at most", "no more than", "or fewer", "or less"), "<=")
_QUANTITY = (
    r"(?:(?P<before>at least|at most|no more than|exactly) )?"
    rf"(?:(?P<number>\d+|{'|'.join(_NUMBERS)})[x+]?\b\+? ?)?"
    r"(?:(?P<after>or more|or fewer|or less) ?)?"
)
_NAME = r"<(\d+)>"  # stands for a row or a tag, whose name may have any words in it
_RANGE = rf"\bbetween (\w+) and (\w+) ({_NAME}(?: or {_NAME})*)"
# Each with its reading, and the number that is meant if none is said. `#` is a quantity.
_PHRASES = (
    (rf"#(?:of |copies of )?(?P<names>{_NAME}(?: or {_NAME})*)", "", "1"),
    (r"(?:a )?pair", "alike", "2"),
    (r"#pairs", "sets(2)", ""),
    (r"#(?:cards )?of (?:a kind|one value)", "alike", ""),
    (r"(?:a )?(?:run|straight) of #", "run", ""),
    (r"(?:a )?(?:run|straight) of #in (?:one|a) suit", "suited_run", ""),
    (r"(?:a )?flush(?: of #)?", "suited", "5"),
    (r"#(?:cards )?of (?:one|a|the same) suit", "suited", ""),
    (r"(?:a )?total of #", "total", ""),
)


def as_formula(text: str, deck: Deck) -> str:
    """Text in other words only gets quotes round its names."""
    if len(text) > _LONGEST or re.search(_NAME, text):
        return text
    names = sorted(deck.groups, key=len, reverse=True)
    every = "|".join(f"({re.escape(name)})" for name in names)
    marked = re.sub(
        rf'(?i)"?(?<!\w)(?:{every})(?:e?s)?(?!\w)"?',
        lambda found: f"<{(found.lastindex or 1) - 1}>",
        " ".join(text.split()),
    )
    clauses = re.sub(r"^(?:i|you) (?:hold|have|draw) |\.$", "", marked.lower())
    clauses = re.sub(_RANGE, r"at least \1 \3 and at most \2 \3", clauses)
    tests = [*map(_test, re.split(r",? and |, ", clauses))]
    formula = " and ".join(tests) if all(tests) else marked
    return re.sub(_NAME, lambda found: written_name(names[int(found[1])]), formula)


def _test(clause: str) -> str:
    for phrase, reading, usual in _PHRASES:
        if found := re.fullmatch(phrase.replace("#", _QUANTITY), clause):
            said = found.groupdict("")
            number = said.get("number") or usual
            sign = _SIGNS.get(said.get("before") or said.get("after", ""), ">=")
            number = _NUMBERS.get(number, number)
            if number == "0" and not said["before"] + said["after"]:
                sign = "="
            names = said.get("names", "").split(" or ")
            held = f"either({', '.join(names)})" if names[1:] else names[0]
            return number and f"{reading or held} {sign} {number}"
    return ""
