"""A score's formula in words."""

from solvers.formula.tree import (
    TESTS,
    Call,
    Chain,
    Counted,
    Formula,
    Number,
    Paired,
    Setting,
    Statistic,
    Symbol,
    parts_of,
    value_of,
)
from solvers.pool.rules import DicePool
from tabletop_odds.words.numbers import amount, counted, listed

_MOST_PARTS = 9
_SIGNS = {"+": "plus", "-": "less", "*": "times", "/": "divided by"}
_SHOWING = {
    "=": "{}",
    "!=": "anything but {}",
    "<": "less than {}",
    "<=": "{} or less",
    ">": "more than {}",
    ">=": "{} or more",
}
_STATISTICS = {
    "total": "the total",
    "alike": "the most of a kind",
    "different": "the number of different faces",
    "run": "the longest run of numbers",
}


def score_words(rules: DicePool) -> str:
    """A phrase such as “the total plus 2”, or the formula itself where that is plainer."""
    parts = list(parts_of(rules.formula))
    if len(parts) > _MOST_PARTS or any(map(_is_test, parts)):
        settings = {part.name: None for part in parts if isinstance(part, Setting)}
        values = listed(f"{name} {amount(rules.settings[name])}" for name in settings)
        return f"{rules.score}, with {values}" if values else rules.score
    if isinstance(rules.formula, Symbol):
        return f"the number of {_words(rules.formula, rules)}"
    return _words(rules.formula, rules)


def _is_test(part: Formula) -> bool:
    if isinstance(part, Call):
        return part.name in ("if", "not")
    return isinstance(part, Chain) and part.signs[0] in TESTS


def _words(part: Formula, rules: DicePool) -> str:
    match part:
        case Number() | Setting():
            return amount(value_of(part, rules.settings))
        case Symbol():
            return f"“{part.name}”{_of(part.row)}"
        case Statistic():
            return _statistic(part, rules) + _of(part.row)
        case Counted():
            showing = _SHOWING[part.sign].format(amount(value_of(part.number, rules.settings)))
            return f"the number of dice{_of(part.row)} that show {showing}"
        case Paired():
            return _paired(part, rules)
        case Chain():
            return _arithmetic(part, rules)
        case Call():
            return _call(part, rules)


def _of(row: str | None) -> str:
    return f" in {row}" if row else ""


def _statistic(part: Statistic, rules: DicePool) -> str:
    if part.name in _STATISTICS:
        return _STATISTICS[part.name]
    dice = 1 if part.dice is None else value_of(part.dice, rules.settings)
    return f"the {part.name} die" if dice == 1 else f"the total of the {part.name} {dice} dice"


def _paired(part: Paired, rules: DicePool) -> str:
    if part.name == "unblocked":
        return f"the dice of {part.first} that {part.second} cannot block"
    most = ""
    if part.pairs is not None:
        most = f", of the top {counted(value_of(part.pairs, rules.settings), 'pair')}"
    verb = "beats" if part.name == "beats" else "ties with"
    return f"the pairs in which {part.first} {verb} {part.second}{most}"


def _bracketed(part: Formula, rules: DicePool) -> str:
    words = _words(part, rules)
    return f"({words})" if isinstance(part, Chain | Call) else words


def _arithmetic(part: Chain, rules: DicePool) -> str:
    words = [_bracketed(part.operands[0], rules)]
    for sign, operand in zip(part.signs, part.operands[1:], strict=True):
        if sign in "+-" and isinstance(operand, Setting) and not value_of(operand, rules.settings):
            continue
        words.append(f"{_SIGNS[sign]} {_bracketed(operand, rules)}")
        if sign == "/":
            words.append("(rounded down)")
    return " ".join(words)


def _call(part: Call, rules: DicePool) -> str:
    if part.name == "negative":
        return f"minus {_bracketed(part.operands[0], rules)}"
    fixed = [each for each in part.operands if isinstance(each, Number | Setting)]
    others = [each for each in part.operands if each not in fixed]
    if len(fixed) == len(others) == 1:
        bound = "never below" if part.name == "max" else "never above"
        return f"{_words(others[0], rules)}, but {bound} {_words(fixed[0], rules)}"
    end = "highest" if part.name == "max" else "lowest"
    return f"the {end} of {listed(_bracketed(each, rules) for each in part.operands)}"
