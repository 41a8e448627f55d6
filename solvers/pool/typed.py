"""Rules for dice as somebody types them: `4d6kh3` is four d6, scored by `highest(3)`.

The score has the distribution that the notation has. What no formula can say is one die.
"""

from typing import Any, NamedTuple

from solvers.core.errors import RuleError, labelled, readings_of, shown
from solvers.core.kinds import LONGEST_NAME
from solvers.dice.handful import Handful, read_handful
from solvers.dice.notation import parse
from solvers.dice.tree import Group, LikeDice, Roll, Sum, Times, alone
from solvers.formula.spelling import written_name
from solvers.pool.fitting import with_even_need
from solvers.pool.rules import DIE, LARGEST_SETTING, DicePool
from solvers.pool.usual_scores import usual_scores

BOX = "Type any dice"  # its label, on Home and on the pool's page


class _Term(NamedTuple):
    """Some dice, and what is read off them."""

    dice: dict[str, int]  # how many have each faces
    reading: str = "total"
    sign: str = "+"
    threshold: int | None = None


def from_dice(text: str) -> DicePool:
    """Raises RuleError, in words for the box that the text was typed in."""
    return from_handful(read_typed(text))


def read_typed(text: str, usual_kind: str = "") -> Handful:
    """Raises RuleError, in words for the box that the text was typed in."""
    try:
        handful = read_handful(text, usual_kind)
        if handful.kind:
            _one_row(handful)
    except ValueError as error:
        cause = labelled(error).removesuffix(".")
        raise RuleError(
            f"“{BOX}” takes dice such as 3d6, or faces such as hit, hit, miss; ",
            f"got {shown(text)} ({cause}).",
            readings=readings_of(error),
        ) from None
    return handful


def _one_row(handful: Handful) -> DicePool:
    count = 1 if handful.count is None else handful.count
    if handful.kind == "deck":
        return DicePool(dice="Deck", faces=handful.faces, count=count, role="deck")
    return DicePool(faces=handful.faces, count=count)


def from_handful(handful: Handful) -> DicePool:
    if handful.kind:
        row = _one_row(handful)
        return with_even_need(row.replace(score=usual_scores(row)[0].score))
    faces = handful.faces
    roll = alone(parse(faces))
    parts, constant = (roll.parts, roll.constant) if isinstance(roll, Sum) else ((roll,), 0)
    terms = [_term(part, is_alone=len(parts) == 1) for part in parts]
    if sum(len(term.dice) for term in terms) > DIE.most:
        terms, constant = [_Term({faces: 1})], 0
    return with_even_need(_rules(terms, constant))


def _faces(die: Roll) -> str:
    is_a_number = isinstance(die, Sum) and not die.parts
    return f"1x {die}" if is_a_number else str(alone(die))


def _term(roll: Roll, is_alone: bool) -> _Term:
    """A formula can look at one row or at all, so unlike dice in a group must be all there is."""
    if isinstance(roll, Times) and roll.factor == -1:
        return _term(roll.roll, is_alone)._replace(sign="-")
    group = Group((roll,), roll.count) if isinstance(roll, LikeDice) else roll
    if not isinstance(group, Group) or not (is_alone or len(group.dice) == 1):
        return _Term({_faces(roll): 1})
    dice: dict[str, int] = {}
    for die, count in group.dice.items():
        dice[_faces(die)] = dice.get(_faces(die), 0) + count
    if group.counted and group.keep < group.count:
        return _Term({_faces(roll): 1})
    if group.counted and is_alone and abs(group.counted.number) <= LARGEST_SETTING:
        return _Term(dice, f"count({group.counted.sign}threshold)", threshold=group.counted.number)
    if group.counted:
        return _Term(dice, f"count({group.counted})")
    if group.keep == group.count:
        return _Term(dice)
    end = "highest" if group.keeps_highest else "lowest"
    return _Term(dice, end if group.keep == 1 else f"{end}({group.keep})")


def _names(faces: list[str]) -> list[str]:
    if len(faces) == 1:
        return ["Dice"]
    if len(set(faces)) == len(faces) and max(map(len, faces)) <= LONGEST_NAME:
        return faces
    return list("ABCDEFGH"[: len(faces)])


def _rules(terms: list[_Term], constant: int) -> DicePool:
    faces = [each for term in terms for each in term.dice]
    names, settings = _names(faces), dict[str, Any]()
    if len(terms) == 1:
        score = terms[0].sign + terms[0].reading
    elif all((term.sign, term.reading) == ("+", "total") for term in terms):
        score = "total"
    else:
        by_row = zip(terms, map(written_name, names), strict=True)
        score = "".join(f"{term.sign}{name}.{term.reading}" for term, name in by_row)
    if terms[0].threshold is not None:
        settings["threshold"] = terms[0].threshold
    if abs(constant) > LARGEST_SETTING:
        score += f"{constant:+}"
    elif constant:
        score, settings["bonus"] = f"{score} + bonus", constant
    counts = [count for term in terms for count in term.dice.values()]
    return DicePool(
        dice=names, faces=faces, count=counts, score=score.removeprefix("+"), **settings
    )
