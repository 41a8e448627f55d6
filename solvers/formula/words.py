"""A formula in words."""

from solvers.formula.functions import FUNCTIONS, Phrase
from solvers.formula.tree import Call, Chain, Formula, Number, Reading, Setting, parts_of

_MOST_PARTS = 9


def in_words(formula: Formula) -> str | None:
    """A phrase such as “the total plus 2”. None where the formula as it is written is plainer."""
    parts = list(parts_of(formula))
    names = [part.name for part in parts if isinstance(part, Call)]
    names += [part.signs[0] for part in parts if isinstance(part, Chain)]
    if len(parts) > _MOST_PARTS or not all(FUNCTIONS[name].words for name in names):
        return None
    return _phrase(formula).text


def number_words(number: int) -> str:
    return f"{number:,}".replace("-", "−")


def _phrase(part: Formula) -> Phrase:
    if isinstance(part, Number):
        return Phrase(number_words(part.value), is_number=True)
    if isinstance(part, Reading):
        return Phrase(part.words(lambda argument: f"{_phrase(argument)}"))
    if isinstance(part, Call):
        return Phrase(_said(part.name, *map(_phrase, part.operands)), is_compound=True)
    text = f"{_phrase(part.operands[0])}"
    for sign, operand in zip(part.signs, part.operands[1:], strict=True):
        adds_nothing = sign in "+-" and isinstance(operand, Setting) and not operand.value
        if not adds_nothing:
            text = _said(sign, Phrase(text), _phrase(operand))
    return Phrase(text, is_compound=True)


def _said(name: str, *operands: Phrase) -> str:
    words = FUNCTIONS[name].words
    assert words is not None
    return words(*operands)
