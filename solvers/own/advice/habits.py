"""Simple ways to make one choice, while every other choice is made as in the best play.

    what a way gives away = Σ over positions of  its visits there · the loss of its option there

Nothing is subtracted, so a way that is as good as the best gives away exactly 0.
"""

from typing import NamedTuple

import numpy as np

from solvers.core.arithmetic import Array
from solvers.core.cost import CALL
from solvers.core.work import Work
from solvers.own.decisions import Decisions
from solvers.own.positions.places import Choosing
from solvers.own.solved import Play
from solvers.own.steps import ChooseOption
from solvers.process.course import positions_met

_MOST_NUMBERS = 24  # that are tried as habits
_MOST_IN_A_LARGE_GAME = 4
_LARGE = 100_000  # links


class Outcome(NamedTuple):
    """For the chooser, in what they aim at: a chance to win, a mean score or mean rounds."""

    result: float
    loss: float  # beside the best play
    is_fragile: bool = False  # it gives nothing away, but would if the other played otherwise


class Habits(NamedTuple):
    best: Outcome
    always: dict[int, Outcome]  # by label
    at_random: Outcome


def habitual_labels(decisions: Decisions) -> list[int]:
    """Every option; but of too many numbers, the two ends and the most promising between."""
    labels, places = np.unique(decisions.labels, return_inverse=True)
    is_large = len(decisions.solved.graph.links.targets) > _LARGE
    most = _MOST_IN_A_LARGE_GAME if is_large else _MOST_NUMBERS
    if len(labels) > most and not isinstance(decisions.place.step, ChooseOption):
        between = 1 + _guesses(decisions, places)[1:-1].argsort(kind="stable")[: most - 2]
        labels = labels[np.sort([0, *between, len(labels) - 1])]
    return list(labels.tolist())


def _guesses(decisions: Decisions, places: Array) -> Array:
    """What always taking each number would give away in the positions that best play meets.

    `places` has, for each option, the rank of its number.
    """
    lost = decisions.losses * decisions.visits.repeat(decisions.counts)
    where_allowed = np.bincount(places, lost)
    as_lowest, as_highest = (
        np.bincount(places[ends], lost[ends], len(where_allowed))
        for ends in (decisions.starts[:-1], decisions.starts[1:] - 1)
    )
    where_too_low = as_lowest.sum() - as_lowest.cumsum()
    where_too_high = as_highest.cumsum() - as_highest
    return where_allowed + where_too_low + where_too_high


def always(decisions: Decisions, label: int) -> Array:
    """For each position, the place of that option among those of the `decisions`.

    Where it is not allowed, that is the first that is, or the nearest number.
    """
    firsts = decisions.starts[:-1]
    if isinstance(decisions.place.step, ChooseOption):
        past_the_first = np.arange(len(decisions.labels)) - firsts.repeat(decisions.counts)
        return firsts + np.add.reduceat(past_the_first * (decisions.labels == label), firsts)
    lowest = decisions.labels[firsts].astype(np.int64)
    return firsts + np.clip(label - lowest, 0, decisions.counts - 1)


def outcome_of(decisions: Decisions, picked: Array, work: Work) -> Outcome:
    """`picked` are places among its options. Of several in a position, one is taken at random."""
    work.spend(60 * CALL + 60 * len(decisions.labels))
    solved, firsts = decisions.solved, decisions.starts[:-1]
    is_picked = np.zeros(len(decisions.labels), bool)
    is_picked[picked] = True
    taken = solved.best_options.copy()
    taken[decisions.options] = is_picked
    play = Play(solved, taken, work)
    visits = np.zeros(len(solved.graph))
    visits[play.course.positions] = play.course.visits
    losses = np.add.reduceat(decisions.losses * is_picked, firsts)
    losses /= np.add.reduceat(is_picked.astype(int), firsts)
    loss = float(visits[decisions.positions] @ losses)
    is_fragile = not loss and _can_be_led_to(
        decisions.positions[losses > 0], decisions, taken, work
    )
    return Outcome(_result(decisions, play), loss, is_fragile)


def _can_be_led_to(positions: Array, decisions: Decisions, taken: Array, work: Work) -> bool:
    """By the other player. One who is lost anyway has many best plays, and `taken` has only one."""
    solved, chooser = decisions.solved, decisions.place.chooser
    if solved.rules.players == 1 or not len(positions):
        return False
    is_theirs = solved.by_place(lambda each: isinstance(each, Choosing) and each.chooser != chooser)
    work.spend(100 * CALL + 15 * len(solved.graph.links.targets))
    met = positions_met(solved.graph, taken | is_theirs.repeat(solved.graph.option_counts))
    return bool(np.isin(positions, met).any())


def _result(decisions: Decisions, play: Play) -> float:
    rules = decisions.solved.rules
    if rules.players == 2:
        return float(play.wins(decisions.place.chooser) + play.wins(None) / 2)
    if rules.pursued == "win":
        return float(play.wins(0))
    return float(play.expected_rounds() if rules.pursued == "speed" else play.worth())


def of_always(decisions: Decisions, work: Work) -> dict[int, Outcome]:
    return {
        label: outcome_of(decisions, always(decisions, label), work)
        for label in habitual_labels(decisions)
    }


def habits_of(decisions: Decisions, work: Work) -> Habits:
    return Habits(
        Outcome(_result(decisions, decisions.solved.best), 0.0),
        of_always(decisions, work),
        outcome_of(decisions, np.arange(len(decisions.labels)), work),
    )
