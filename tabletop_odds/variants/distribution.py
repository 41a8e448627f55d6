"""What a game offers to be drawn for all its variants at once."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Distribution:
    """A column of one of the game's tables. Rows with one value there have their chances added."""

    label: str  # on the axis; variants are matched by it
    table: str  # which has a column `chance`
    column: str
    mean: str  # the figure that sums it up in the title: usually its mean
    where: tuple[str, str] | None = None  # a column and a value, if only those rows count
    judged_by: str = ""  # the figure that a grid opens on, if not the game's focus
    names: tuple[str, ...] = ()  # for the values 0, 1, …


SCORE = Distribution("Score", "scores", "score", "mean")
LENGTH = Distribution("Rounds played", "length", "round", "expected_rounds")
