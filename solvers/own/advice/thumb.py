"""The best rule of thumb: one option where a feature is at least some number, and else another.

Solving every such rule would be slow. But no loss is below 0, so what a rule gives away in a game's
first n moves is a lower bound on all that it gives away:

    boundₙ(position) = loss(its option) + Σ chance · boundₙ₋₁(outcome)

The bounds of many rules rise together, and a rule is dropped once it cannot beat the best so far.
"""

from typing import Any, NamedTuple

import numpy as np

from solvers.core.arithmetic import Array
from solvers.core.cost import CALL, OPERATIONS_A_SECOND
from solvers.core.work import Work
from solvers.own.advice.features import features_of
from solvers.own.advice.habits import Outcome, always, habitual_labels, outcome_of
from solvers.own.decisions import Decisions
from solvers.process.links import Links

_SEARCH_SECONDS = 4
_MOST_BOUNDS = 1_000_000  # positions × rules, at once
_MOVES_BETWEEN_TRIES = 24
_BETTER = 1 - 1e-9  # a later rule must give away less than this share, or rounding would choose
_BYTES_A_RULE = 100
_LEAST_A_BOUND = 30  # operations, for one position and one rule
_STRIDES = (3, -3, 1, -1)


class RuleOfThumb(NamedTuple):
    feature: str  # empty if no threshold beats always taking one option
    threshold: int
    at_or_above: int  # the label of the option
    below: int
    outcome: Outcome
    is_proven: bool  # false if there were too many rules to rule out all the others


def rule_of_thumb(decisions: Decisions, work: Work) -> RuleOfThumb:
    return _Search(decisions, work).run()


class _Search:
    """A rule is a column of four: a feature, a threshold, and the habits at or above and below it.

    Feature 0 is the same everywhere, for the rules that have no threshold.
    """

    def __init__(self, decisions: Decisions, work: Work) -> None:
        self._decisions, self._work = decisions, work
        self._until = work.done + _SEARCH_SECONDS * OPERATIONS_A_SECOND
        features, size = features_of(decisions, work), len(decisions.positions)
        self._names = ["", *(each.name for each in features)]
        self._values = np.array([np.zeros(size, np.int32), *(each.values for each in features)])
        self._labels = habitual_labels(decisions)
        work.spend(len(self._labels) * (10 * CALL + 20 * len(decisions.labels)))
        work.hold(decisions.solved.graph.bytes / 2 + 24 * size * len(self._labels))
        self._habits = np.array([always(decisions, label) for label in self._labels])
        self._best: RuleOfThumb | None = None

    def run(self) -> RuleOfThumb:
        """The likeliest rules come first, so that a search which is cut short has a good one."""
        for rule in self._plain_rules().T:
            self._try(rule)
        rules = self._rules_with_thresholds()
        if rules.size:
            self._climb(rules[:, 0])
        is_proven = self._rule_out_all(rules[:, 1:])
        assert self._best
        has_every_option = len(self._labels) == len(np.unique(self._decisions.labels))
        return self._best._replace(is_proven=is_proven and has_every_option)

    def _climb(self, rule: Array) -> None:
        """Tries it, and then moves its threshold either way for as long as that helps."""
        levels = np.unique(self._values[rule[0]])[1:]
        place, least = int(levels.searchsorted(rule[1])), self._try(rule)
        for stride in _STRIDES:
            while 0 <= place + stride < len(levels) and self._work.done <= self._until:
                loss = self._try(np.array([rule[0], levels[place + stride], *rule[2:]]))
                if loss >= least:
                    break
                place, least = place + stride, loss

    def _rule_out_all(self, rules: Array) -> bool:
        """False at once for a game so large that a few moves for each rule would take too long."""
        if not (rules.size and self._to_beat):
            return True
        positions = len(self._decisions.solved.graph)
        if self._work.done + _LEAST_A_BOUND * positions * rules.shape[1] > self._until:
            return False
        at_once, moves = max(1, _MOST_BOUNDS // positions), _Moves(self._decisions, self._work)
        batches = (rules[:, first : first + at_once] for first in range(0, rules.shape[1], at_once))
        return all(self._rule_out(batch, moves) for batch in batches)

    def _plain_rules(self) -> Array:
        habits = np.arange(len(self._labels))
        return np.array([0 * habits, 0 * habits, habits, habits])

    def _rules_with_thresholds(self) -> Array:
        """In the order of how often they would be wrong in the positions that best play meets.

        The size of the loss would mislead: one step too far costs little, and best play never
        meets the later steps. Each option's mistakes count alike in all, so a rare one is not lost.
        """
        decisions, habits = self._decisions, len(self._labels)
        mistakes = (decisions.losses[self._habits] > 0) * decisions.visits
        mistakes /= np.maximum(mistakes.sum(axis=1, keepdims=True), np.finfo(float).tiny)
        above, below = (~np.eye(habits, dtype=bool)).nonzero()
        rules, guesses = [np.zeros((4, 0), np.int64)], [np.zeros(0)]
        for feature, values in enumerate(self._values[1:], 1):
            levels, at = np.unique(values, return_inverse=True)
            listed = sum(map(len, guesses)) + len(levels) * len(above)
            self._work.hold(decisions.solved.graph.bytes / 2 + listed * _BYTES_A_RULE)
            self._work.spend(30 * CALL + len(at) * (80 + 5 * habits) + 50 * listed)
            up_to = np.array([np.bincount(at, each) for each in mistakes]).cumsum(axis=1)
            guesses.append(((up_to[:, -1:] - up_to)[above] + up_to[below])[:, :-1].ravel())
            parts = np.broadcast_arrays(feature, levels[1:], above[:, None], below[:, None])
            rules.append(np.reshape(parts, (4, -1)))
        return np.hstack(rules)[:, np.concatenate(guesses).argsort(kind="stable")]

    def _picked(self, rules: Array) -> Array:
        """[position, rule]: the place of the option taken."""
        features, thresholds, above, below = rules
        is_above = self._values[features] >= thresholds[:, None]
        return np.where(is_above, self._habits[above], self._habits[below]).T

    @property
    def _to_beat(self) -> float:
        return self._best.outcome.loss * _BETTER if self._best else np.inf

    def _try(self, rule: Array) -> float:
        """Keeps it if it is the best so far, and gives its loss; infinity if none can be better."""
        if not self._to_beat:
            return np.inf
        outcome = outcome_of(self._decisions, self._picked(rule[:, None])[:, 0], self._work)
        if outcome.loss < self._to_beat:
            feature, threshold, above, below = rule.tolist()
            labels = self._labels[above], self._labels[below]
            self._best = RuleOfThumb(self._names[feature], threshold, *labels, outcome, True)
        return outcome.loss

    def _rule_out(self, rules: Array, moves: "_Moves") -> bool:
        """Tries or drops each of them. False if the search runs out of time first."""
        picked, made = self._picked(rules), 0
        bounds = np.zeros((len(self._decisions.solved.graph), rules.shape[1]))
        while rules.size and self._to_beat > 0:
            if self._work.done > self._until:
                return False
            bounds, made = moves.one_more(bounds, picked), made + 1
            is_left = bounds[0] < self._to_beat
            if made % _MOVES_BETWEEN_TRIES == 0 and is_left.any():
                likeliest = bounds[0].argmin()
                self._try(rules[:, likeliest])
                is_left[likeliest] = False
            if not is_left.all():
                rules, picked, bounds = (n.compress(is_left, 1) for n in (rules, picked, bounds))
        return True


class _Moves:
    """The moves of the best play outside one choice, and of every option within it."""

    def __init__(self, decisions: Decisions, work: Work) -> None:
        solved, graph = decisions.solved, decisions.solved.graph
        self._decisions, self._work = decisions, work
        work.spend(200 * CALL + 30 * len(graph.links.targets))
        assert solved.best_play
        is_elsewhere = graph.option_counts > 0
        is_elsewhere[decisions.positions] = False
        self._elsewhere = is_elsewhere.nonzero()[0]
        options = np.concatenate([decisions.options, solved.best_play.choices[self._elsewhere]])
        self._matrix = _matrix(graph.links.take(options), len(graph))

    def one_more(self, bounds: Array, picked: Array) -> Array:
        """From [position, rule] for some number of moves, to the same for one more."""
        decisions, options = self._decisions, len(self._decisions.options)
        self._work.spend(30 * CALL + (bounds.shape[1] + 2) * (self._matrix.nnz + 8 * len(bounds)))
        after = self._matrix @ bounds
        after[:options] += decisions.losses[:, None]
        bounds[decisions.positions] = np.take_along_axis(after, picked, axis=0)
        bounds[self._elsewhere] = after[options:]
        return bounds


def _matrix(links: Links, positions: int) -> Any:
    from scipy.sparse import csr_array

    chances = np.asarray(links.chances, float)
    return csr_array((chances, links.targets, links.starts), shape=(len(links), positions))
