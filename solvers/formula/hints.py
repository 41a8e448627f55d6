"""How other languages and people write a formula. These are offered, never read in silence."""

import re
from collections.abc import Iterator

_RESPELLINGS = (
    (r"=>", ">="),
    (r"=<", "<="),
    (r"<>", "!="),
    (r"//", "/"),
    (r"&+", " and "),
    (r"\|+", " or "),
    (r"!(?!=)", " not "),
    (r"[\[{]", "("),
    (r"[\]}]", ")"),
    (r";(?=[^(]*\))", ","),
    (r"^\s*=|\(\s*\)", ""),
    (r"\(\s*([0-9]+)\s*\+\s*\)", r"(>=\1)"),
    (r"([\w.]+)\s*%\s*(\w+)", r"mod(\1, \2)"),
    (r"(?i)\b(highest|lowest)\s+([0-9]+)", r"\1(\2)"),
    (r"(?i)\bcount\s*([<>=]+\s*\w+)", r"count(\1)"),
    (r"(?i)^\s*if\s(.+)\sthen\s(.+)\selse\s(.+)", r"if(\1, \2, \3)"),
    (r"(?<=[\w)])\s+[xX]\s+(?=[\w(])", " * "),
    (r"(?i)\b([0-9]+)(?:x\b)? *(?!and\b|or\b)(?=[^\W\d]|\()", r"\1 * "),
    (r"([^\W\d]\w*(?: (?!and\b|or\b)\w+)+)(?=\.)", r'"\1"'),
)


def guesses(text: str) -> Iterator[str]:
    """What an unreadable formula may have been meant as, the likeliest first."""
    for pattern, ours in _RESPELLINGS:
        text = re.sub(pattern, ours, text)
    yield text + ")" * max(0, text.count("(") - text.count(")"))
    yield text.rstrip(" +-*/<>=,.")
    yield text.rstrip().removesuffix(")")
