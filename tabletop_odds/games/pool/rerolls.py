"""A throw as it is typed, and the advice on it in words."""

import re
from collections.abc import Sequence

from solvers.core.arithmetic import Number
from solvers.core.errors import Refused, shown
from solvers.dice.faces import Face, read_list
from solvers.pool.advice import Option, Throw
from solvers.pool.rules import DicePool
from solvers.pool.showing import face_names
from solvers.throws.rows import Row
from tabletop_odds.games.pool.score_words import in_units
from tabletop_odds.games.pool.words import noun_of
from tabletop_odds.words.numbers import amount, counted, listed, percent
from tabletop_odds.words.table import TextTable


def written(row: Row, faces: Sequence[int]) -> str:
    names = face_names(row)
    return ", ".join(names[face] for face in faces)


def read_throw(row: Row, text: str) -> tuple[int, ...]:
    """Faces with commas; or numbers, or single words, with spaces; or digits, as in 66321."""
    if re.fullmatch(rf"[0-9]{{{row.dice}}}", text.strip()):
        text = " ".join(text.strip())
    if "," not in text and len(text.split()) == row.dice:
        text = ",".join(text.split())
    try:
        sides = read_list(text.strip().rstrip(",")).sides
    except ValueError as error:
        raise Refused(f"{row.name}: {error}.") from None
    places: dict[Face, int] = {row.die.face(place): place for place in range(len(row.die))}
    for side in sides:
        if side.face not in places:
            known = listed(face_names(row), "or")
            raise Refused(f"{row.name} cannot show {shown(side.written)}, only {known}.")
    faces = tuple(places[side.face] for side in sides for _ in range(side.copies))
    if len(faces) != row.dice:
        have = counted(row.dice, noun_of(row))
        raise Refused(f"{row.name} has {have}; you gave {len(faces)}. Put commas between them.")
    return faces


def move(rules: DicePool, throw: Throw, option: Option) -> str:
    if not option.thrown:
        return "Stop, and keep everything"
    kept, own_rows = [], rules.each("role").count("own")
    for row, faces, stays in zip(rules.rows, throw, option.kept, strict=True):
        own = [face for face, stay in zip(faces, stays, strict=False) if stay]
        if own and row.role == "own":
            kept.append(written(row, own) + (f" of {row.name}" if own_rows > 1 else ""))
    if not kept:
        return f"Keep nothing, and reroll {counted(option.thrown, 'die')}"
    return f"Keep {listed(kept)}, and reroll {counted(option.thrown, 'die')}"


def _yes(rules: DicePool, success: Number, mean: Number) -> str:
    """The mean is the chance of a yes, but only a success is kept clear of 0 and 1 in floats."""
    return percent(success if rules.need == 1 else round(mean, 12))


def outlook(rules: DicePool, option: Option) -> str:
    if rules.is_yes_or_no:
        return f"That gives a yes {_yes(rules, option.success, option.mean)} of the time."
    mean = in_units(rules, option.mean)
    return f"That succeeds {percent(option.success)} of the time, and averages {mean}."


def prospects_header(rules: DicePool) -> list[str]:
    return ["Yes"] if rules.is_yes_or_no else ["Success", "Mean score"]


def prospects(rules: DicePool, success: Number, mean: Number) -> list[str]:
    return [_yes(rules, success, mean)] if rules.is_yes_or_no else [percent(success), amount(mean)]


def next_best(rules: DicePool, throw: Throw, options: Sequence[Option]) -> TextTable:
    rows = [
        [move(rules, throw, each), *prospects(rules, each.success, each.mean), _cost(rules, each)]
        for each in options[1:]
    ]
    return TextTable("The next best", ["Choice", *prospects_header(rules), "It costs"], rows)


def _cost(rules: DicePool, option: Option) -> str:
    chance_lost = option.mean_lost if rules.is_yes_or_no else option.success_lost
    losses = [
        (chance_lost, f"{percent(chance_lost)} of tries"),
        (option.mean_lost, f"{amount(option.mean_lost)} of the mean"),
    ]
    if rules.aim == "mean" and not rules.is_yes_or_no:
        losses.reverse()
    return next((words for lost, words in losses if lost > 0), "Nothing")
