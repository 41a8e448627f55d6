"""Whether a choice is a real one: which options are ever right, and how often it is close."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from solvers.core.arithmetic import EQUAL_WITHIN
from solvers.core.cost import CALL
from solvers.core.work import Work
from solvers.own.decisions import Decisions
from solvers.own.solved import Solved
from solvers.own.steps import ChooseNumber, ChooseOption

_CLOSE = 0.01  # of a win, or of the usual score or length


class Option(NamedTuple):
    label: int
    name: str
    is_ever_right: bool  # in a position where the options are not all equal


@dataclass(frozen=True)
class Appraisal:
    """Of one `choose`, in one player's turn. Shares are of the decisions met under best play."""

    step: int  # its place among the choices of the text
    line: int
    seat: int  # whose turn it is
    chooser: int
    variable: str  # what a number is chosen for; empty for named options
    options: list[Option]  # those that are ever on offer beside another
    never_offered: list[str]
    has_limits: bool  # one of the options is not allowed in some position
    matters: bool  # in some position
    decisions: float  # in a game, on average
    margin: float  # a lead below this is close
    close: float
    tied: float  # these are among the close ones

    @property
    def never_right(self) -> list[Option]:
        return [option for option in self.options if self.matters and not option.is_ever_right]

    def name_of(self, label: int) -> str:
        return next(option.name for option in self.options if option.label == label)


def appraise(decisions: Decisions, work: Work) -> Appraisal:
    work.spend(60 * CALL + 100 * len(decisions.labels))
    place, solved, step = decisions.place, decisions.solved, decisions.place.step
    is_right = (decisions.shortfalls == 0) & decisions.matters.repeat(decisions.counts)
    right = set(np.unique(decisions.labels[is_right]).tolist())
    offered = np.unique(decisions.labels).tolist()
    work.spend(CALL * len(offered))
    written = step.options if isinstance(step, ChooseOption) else ()
    leads = np.asarray(decisions.leads / solved.rules.players, float)
    visits, margin = decisions.visits, _margin(solved)
    is_close = (leads == 0) | (leads < margin * (1 - 1000 * EQUAL_WITHIN))
    met = float(visits.sum())
    return Appraisal(
        step=solved.rules.read.choices.index(step),
        line=place.line,
        seat=place.seat.number,
        chooser=place.chooser,
        variable=step.variable.name if isinstance(step, ChooseNumber) else "",
        options=[Option(label, decisions.name_of(label), label in right) for label in offered],
        never_offered=[each.name for label, each in enumerate(written) if label not in offered],
        has_limits=bool(decisions.counts.min() < len(offered)),
        matters=bool(right),
        decisions=met,
        margin=margin,
        close=float((visits * is_close).sum()) / (met or 1),
        tied=float((visits * (leads == 0)).sum()) / (met or 1),
    )


def _margin(solved: Solved) -> float:
    """A hundredth of a win, or of the mean size of the score or the length, to one digit."""
    usual = 1.0
    if solved.rules.pursued == "speed":
        usual = float(solved.best.expected_rounds())
    elif solved.rules.pursued == "score":
        odds = solved.best.at_the_end(solved.flowchart.score).odds()
        usual = float(np.abs(odds.scores) @ np.asarray(odds.exactly, float))
    return float(f"{_CLOSE * usual:.1g}")
