"""A row: some dice with the same faces, or some cards of one deck."""

from typing import NamedTuple

from solvers.dice.faces import listed_faces
from solvers.dice.notation import parse
from solvers.dice.totals import Totals, cards_of, totals_of


class Row(NamedTuple):
    name: str
    faces: str
    dice: int  # thrown, or drawn
    role: str = "own"  # "deck" for cards. Any other is the game's word, and keeps rows apart

    @property
    def die(self) -> Totals:
        """Its different faces, tabulated. A throw gives each die's face as a place among these."""
        return cards_of(self.faces) if self.role == "deck" else totals_of(self.faces)


def largest_face(faces: str) -> int:
    """The most that one die can add to a total or to a symbol's count, either way."""
    if listed_faces(faces) is None:
        return max(1, -parse(faces).lowest, parse(faces).highest)
    totals = totals_of(faces)
    amounts = (amount for face in totals.listed for _, amount in face.symbols)
    return max(1, int(abs(totals.numbers).max()), *amounts)
