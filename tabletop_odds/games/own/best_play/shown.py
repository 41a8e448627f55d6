"""Which choice is on show, by which features, and at which position."""

from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

from solvers.own.advice.appraisal import Appraisal
from solvers.own.advice.guide import Guide, LookUp, Setting
from solvers.own.rules import OwnGame
from solvers.own.solver import OwnSolution
from tabletop_odds.charts.chart import NoChart
from tabletop_odds.solved import SolvedDesign

CHOICE_PICK, SIDE_PICKS = "choice", ("across", "up")


def value_pick(feature: str) -> str:
    """A designer's name could not stand in a widget's key."""
    return f"value_{crc32(feature.encode())}"


def appraisals_of(solved: SolvedDesign[OwnGame]) -> list[Appraisal]:
    """Raises NoChart if there are none."""
    if not solved.rules.read.choices:
        raise NoChart(
            "This turn has no choice in it, so there is no better or worse way to play. "
            "A choose step gives the player one."
        )
    if appraisals := solved.result.view(OwnSolution.appraisals):
        return appraisals
    raise NoChart("No choose step ever has two options, so there is nothing to decide.")


def main_choice(appraisals: list[Appraisal]) -> int:
    """The first that matters and comes up, player 1's if possible."""

    def doubts(number: int) -> tuple[bool, bool, int]:
        each = appraisals[number]
        return not each.matters, not each.decisions, each.chooser

    return min(range(len(appraisals)), key=doubts)


@dataclass(frozen=True)
class Shown:
    solved: SolvedDesign[OwnGame]

    @cached_property
    def number(self) -> int:
        appraisals = appraisals_of(self.solved)
        picked = self.solved.picks.get(CHOICE_PICK)
        is_valid = isinstance(picked, int) and 0 <= picked < len(appraisals)
        return int(str(picked)) if is_valid else main_choice(appraisals)

    @property
    def appraisal(self) -> Appraisal:
        return appraisals_of(self.solved)[self.number]

    @property
    def guide(self) -> Guide:
        return self.solved.result.view(OwnSolution.guide, self.number)

    @cached_property
    def sides(self) -> list[str]:
        """Across, and then up. The usual two are in the text's order, so a drag keeps them."""
        guide = self.guide
        usual = [name for name in guide.features if name in guide.telling[:2]]
        sides: list[str] = []
        for pick, fallback in zip(SIDE_PICKS, usual, strict=False):
            candidates = str(self.solved.picks.get(pick)), fallback, *usual
            sides.append(next(n for n in candidates if n in guide.features and n not in sides))
        return sides

    @property
    def others(self) -> list[str]:
        return [name for name in self.guide.features if name not in self.sides]

    @property
    def held_pick(self) -> str:
        return value_pick(repr(sorted(self.sides)))

    @cached_property
    def held(self) -> list[str]:
        """The features that have one value all over the map."""
        picked = self.solved.picks.get(self.held_pick)
        if isinstance(picked, tuple):
            return [name for name in self.others if name in picked]
        return self.guide.worth_holding(self.sides)

    @cached_property
    def wanted(self) -> dict[str, int]:
        picks = {name: self.solved.picks.get(value_pick(name)) for name in self.guide.features}
        return {name: value for name, value in picks.items() if isinstance(value, int)}

    @cached_property
    def position(self) -> LookUp:
        return self.guide.look_up([*self.held, *self.sides], len(self.held), self.wanted)

    @property
    def values(self) -> dict[str, int]:
        return {each.feature: each.value for each in self.position.settings}

    @property
    def settings(self) -> list[Setting]:
        """Without the features that follow from those before them."""
        always = {*self.held, *self.sides}
        return [n for n in self.position.settings if n.low < n.high or n.feature in always]

    @property
    def sliders(self) -> list[Setting]:
        """Each stays where it was put, so the arrow keys can pass a value that never arises."""
        return [
            each._replace(
                value=self.solved.pick(value_pick(each.feature), each.low, each.high, each.value)
            )
            for each in self.settings
        ]
