"""The best keep for one throw that a player has in front of them, and the next best."""

import math
from typing import NamedTuple

import numpy as np

from solvers.core.arithmetic import Array, Number, difference
from solvers.core.cost import CALL, Cost
from solvers.core.errors import Refused
from solvers.pool.keeps import FORBIDDEN, KindKeeps
from solvers.pool.plan import SEEN, Plan
from solvers.pool.play import BestPlay
from solvers.pool.rules import DicePool
from solvers.throws.model import Kind
from solvers.throws.summary import of_throws

MOST_OPTIONS = 5

Throw = tuple[tuple[int, ...], ...]  # for each row, each die's place among the row's faces
Marked = tuple[tuple[bool, ...], ...]  # for each row, something about each die


class Option(NamedTuple):
    kept: Marked  # true too for dice that are not the player's own
    thrown: int  # 0 to stop
    success: Number
    mean: Number
    success_lost: Number  # beside the best option; what is not aimed for may be gained instead
    mean_lost: Number


def advice_cost(plan: Plan, left: int) -> Cost:
    rerolls = max(0, min(left, plan.rerolls))
    kinds = [plan.pool.kinds[n] for n in plan.pool.playing("own")]
    options = list(map(_most_ways_to_keep, kinds))
    dice = sum(each * kind.dice for each, kind in zip(options, kinds, strict=True))
    listing = Cost(math.prod(options) * 100 + dice * 30 + 200 * CALL, dice * 30)
    return plan.advised(plan.play_cost(1, rerolls) + (listing if rerolls else Cost()), rerolls)


def _most_ways_to_keep(kind: Kind) -> float:
    showing = min(kind.dice, kind.classes)
    return float((1 + kind.dice / showing) ** showing)


def advice(plan: Plan, throw: Throw, left: int, held: Marked) -> list[Option]:
    """The best few options, in order. `held` marks dice kept before, if those must stay kept."""
    pool, rules = plan.pool, plan.rules
    held = held if held and rules.keeping == "one_more" else _all(False, throw)
    _require_possible(rules, throw, held)
    seen = {n: _classes(pool.kinds[n], throw)[None] for n in pool.playing(*SEEN)}
    situation = of_throws(pool, seen, plan.arithmetic.ones(1))
    play = plan.best_play_in(situation, max(0, min(left, plan.rerolls)))
    if play.rerolls:
        return _options(play, throw, held)
    own = [np.sort(_classes(pool.kinds[n], throw))[None] for n in play.own.kinds]
    place = play.keeps.state_of(own, []) if own else np.zeros(1, int)
    success, mean = (each.item() for each in play.from_stopping(np.zeros(1, int), place))
    nothing = plan.arithmetic.number(0)
    return [Option(_all(True, throw), 0, success, mean, nothing, nothing)]


def _all(mark: bool, throw: Throw) -> Marked:
    return tuple((mark,) * len(faces) for faces in throw)


def _require_possible(rules: DicePool, throw: Throw, held: Marked) -> None:
    if not len(throw) == len(held) == len(rules.rows):
        raise Refused(f"A throw must have an entry for each of the {len(rules.rows)} kinds of die.")
    for row, faces, marks in zip(rules.rows, throw, held, strict=True):
        if row.role == "after":
            continue
        if len(faces) != row.dice or not all(0 <= face < len(row.die) for face in faces):
            raise Refused(f"A throw must give one of its faces for each die of “{row.name}”.")
        if row.role == "own" and len(marks) != row.dice:
            raise Refused(f"Say for each die of “{row.name}” whether it was kept.")
        for face in faces if row.role == "deck" else ():
            if faces.count(face) > row.die.weights[face]:
                cards, name = row.die.weights[face], row.die.written(face)
                raise Refused(f"“{row.name}” has only {cards} of “{name}” to draw.")


def _classes(kind: Kind, throw: Throw) -> Array:
    return kind.class_of[[face for row in kind.rows for face in throw[row]]]


def _ways_to_keep(keeps: KindKeeps, throw: Throw, held: Marked) -> tuple[Array, Array]:
    """Each different keep of one kind: its place, and [keep, die] which dice it has."""
    kind, classes = keeps.kind, _classes(keeps.kind, throw)
    must = kind.locked[classes] | [mark for row in kind.rows for mark in held[row]]
    heights = kind.die.numbers[[face for row in kind.rows for face in throw[row]]]
    kept = must[None]
    for its_class in set(classes[~must].tolist()):
        free = np.flatnonzero((classes == its_class) & ~must)
        more = np.zeros((len(free) + 1, kind.dice), bool)
        more[:, free[np.argsort(-heights[free], kind="stable")]] = np.tri(len(more), len(free), -1)
        kept = (kept[:, None] | more).reshape(-1, kind.dice)
    kept = kept[kept.sum(axis=1) >= keeps.levels[0]]
    order = classes.argsort()
    return keeps.place_of(classes[None, order], kept[:, order]), kept


def _options(play: BestPlay, throw: Throw, held: Marked) -> list[Option]:
    keeps, rules = play.keeps, play.rules
    ways = [_ways_to_keep(kind, throw, held) for kind in keeps.kinds]
    places = np.ravel_multi_index(np.ix_(*(each for each, _ in ways)), keeps.shape)
    ranks, thrown = play.ranks[0, places], keeps.dice_thrown[places]
    was_held = sum(held[row].count(True) for each in keeps.kinds for row in each.kind.rows)
    if rules.keeping == "one_more":
        ranks[(thrown > 0) & (thrown == rules.own_dice - was_held)] = FORBIDDEN
    allowed = np.count_nonzero(ranks != FORBIDDEN)
    best = np.unravel_index(
        np.argsort(-ranks, axis=None)[: min(allowed, MOST_OPTIONS)], ranks.shape
    )
    success, mean = (each.tolist() for each in play.from_keeps(0, places[best]))
    options = []
    for n, chosen in enumerate(zip(*best, strict=True)):
        kept = list(_all(True, throw))
        for each, (_, marks), way in zip(keeps.kinds, ways, chosen, strict=True):
            dice = iter(marks[way].tolist())
            for row in each.kind.rows:
                kept[row] = tuple(next(dice) for _ in throw[row])
        lost = _less(success[0], success[n]), _less(mean[0], mean[n])
        options.append(Option(tuple(kept), int(thrown[chosen]), success[n], mean[n], *lost))
    return options


def _less(best: Number, other: Number) -> Number:
    return difference(float(other), best) if isinstance(best, float) else best - other
