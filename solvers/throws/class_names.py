"""What to call the faces that a formula cannot tell apart."""

from itertools import groupby

import numpy as np

from solvers.throws.model import Kind


def class_names(kind: Kind) -> list[str]:
    """A name for each class, such as "6", "7–10" or "hit or 2 hit". A lone long one is "other"."""
    die = kind.die
    if kind.classes == 1 and len(die) > 1:
        return ["any"]
    pieces: list[list[str]] = [[] for _ in range(kind.classes)]

    def stretch(face: int) -> tuple[int, int]:
        """Faces with numbers alone are written as a range if no other class comes between."""
        return kind.class_of[face], face if die.spellings or not die.has_number[face] else -1

    for (its_class, _), faces in groupby(np.argsort(die.numbers, kind="stable").tolist(), stretch):
        first, *others = faces
        between = " to " if die.numbers[first] < 0 else "–"
        pieces[its_class].append(between.join(map(die.written, [first, *others[-1:]])))
    is_long = [len(each) > 2 for each in pieces]
    if sum(is_long) == 1:
        pieces[is_long.index(True)] = ["other"]
    return [" or ".join(each) for each in pieces]
