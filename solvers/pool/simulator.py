"""Pools thrown with real random dice, rerolled as the solver advises, and scored as written."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from solvers.core.arithmetic import Array
from solvers.core.columns import pd
from solvers.core.cost import CALL, Cost
from solvers.core.grouping import places_in
from solvers.core.samples import Sample
from solvers.dice import rolling
from solvers.dice.faces import listed_faces
from solvers.formula.tree import Number, Reading, parts_of
from solvers.pool.plan import Plan
from solvers.pool.play import BestPlay
from solvers.pool.rules import DicePool
from solvers.throws.model import Kind
from solvers.throws.on_faces import Faces, value_on_faces
from solvers.throws.real_dice import throw_faces
from solvers.throws.rows import Row
from solvers.throws.summary import of_throws

_BATCH_NUMBERS = 500_000  # dice and cards, over all the games played side by side


def first_throw(row: Row, games: int, random: np.random.Generator) -> Array:
    if row.role != "deck":
        return throw_faces(row.faces, games * row.dice, random).reshape(games, row.dice)
    cards = np.arange(len(row.die), dtype=np.int16).repeat(row.die.weights.astype(int))
    decks, each_game = np.tile(cards, (games, 1)), np.arange(games)
    for drawn in range(row.dice):
        places = random.integers(drawn, len(cards), games)
        decks[:, drawn], decks[each_game, places] = decks[each_game, places], decks[:, drawn].copy()
    return decks[:, : row.dice]


def scores(rules: DicePool, faces: Faces) -> Array:
    return value_on_faces(rules.formula, rules.rows, faces)


def is_counted(rules: DicePool, faces: Faces) -> Array:
    """Whether what is given holds, in each game."""
    return value_on_faces(rules.formulas.get("given", Number(1)), rules.rows, faces) != 0


class Throws:
    """Games side by side. Dice that are thrown afterwards lie there unseen from the start."""

    def __init__(self, rules: DicePool, games: int, random: np.random.Generator) -> None:
        self._rules, self._games, self._random = rules, games, random
        self.faces = [first_throw(row, games, random) for row in rules.rows]
        self.kept = [np.zeros(faces.shape, bool) for faces in self.faces]
        self.going = np.ones(games, bool)

    def _side_by_side(self, kind: Kind, by_row: Sequence[Array]) -> Array:
        return np.hstack([by_row[row] for row in kind.rows])

    def _classes(self, kind: Kind) -> Array:
        return kind.class_of[self._side_by_side(kind, self.faces)]

    def _situations(self, play: BestPlay) -> Array:
        classes = {n: self._classes(play.pool.kinds[n]) for n in play.seen.kinds}
        seen = of_throws(play.pool, classes, np.ones(self._games))
        return places_in(play.seen.matrix(), seen.matrix())

    def choose(self, play: BestPlay, left: int) -> None:
        """Marks the dice to keep, and the games in which that is all of them."""
        kinds = [each.kind for each in play.keeps.kinds]
        classes = [self._classes(kind) for kind in kinds]
        held = [self._side_by_side(kind, self.kept) for kind in kinds]
        # Among dice of one class, those kept before come first, and so stay kept.
        orders = [
            np.argsort(2 * shown - was, axis=1) for shown, was in zip(classes, held, strict=True)
        ]
        classes = [np.take_along_axis(*each, axis=1) for each in zip(classes, orders, strict=True)]
        held = [np.take_along_axis(*each, axis=1) for each in zip(held, orders, strict=True)]
        chosen = play.choose(self._situations(play), classes, held, left)
        self.going &= play.keeps.dice_thrown[chosen.keeps] > 0
        for kind, in_order, order in zip(kinds, chosen.kept, orders, strict=True):
            kept = np.empty_like(in_order)
            np.put_along_axis(kept, order, in_order, axis=1)
            kept[~self.going] = True
            for row in kind.rows:
                self.kept[row], kept = np.hsplit(kept, [self._rules.rows[row].dice])

    def reroll(self) -> None:
        for row, faces, kept in zip(self._rules.rows, self.faces, self.kept, strict=True):
            if row.role == "own":
                faces[~kept] = throw_faces(row.faces, int((~kept).sum()), self._random)


def _best_play(rules: DicePool) -> BestPlay | None:
    return Plan(rules, rules.pool()).best_play() if rules.usable_rerolls else None


def _batch(
    rules: DicePool, best: BestPlay | None, games: int, random: np.random.Generator
) -> Array:
    """Each game's score before the rerolls and after them, and whether the game is counted."""
    throws = Throws(rules, games, random)
    unaided = scores(rules, throws.faces)
    if best is None:
        return np.array([unaided, unaided, is_counted(rules, throws.faces)])
    for left in range(rules.usable_rerolls, 0, -1):
        throws.choose(best, left)
        throws.reroll()
    return np.array([unaided, scores(rules, throws.faces), np.ones_like(unaided)])


def _cards(rules: DicePool) -> int:
    return sum(row.die.weights.sum() for row in rules.rows if row.role == "deck")


def _batch_size(rules: DicePool) -> int:
    return _BATCH_NUMBERS // (4 + sum(rules.each("count")) + _cards(rules) // 8)


def play(rules: DicePool, games: int, random: np.random.Generator) -> Iterator[tuple[str, Sample]]:
    best, size = _best_play(rules), _batch_size(rules)
    batches = [_batch(rules, best, min(size, games - n), random) for n in range(0, games, size)]
    unaided, final, counted = np.hstack(batches)
    counted = counted.astype(bool)
    if rules.given:
        yield "given_chance", Sample("chance", counted)
    if not counted.any():
        return
    yield "success", Sample("chance", final >= rules.need, counted)
    yield "success_unaided", Sample("chance", unaided >= rules.need, counted)
    yield "mean", Sample("chance" if rules.is_yes_or_no else "mean", final.astype(float), counted)
    yield "median", Sample("quantile", final, counted)
    squares = (final - final[counted].mean()) ** 2
    yield "variance", Sample("mean", squares, counted)
    # These have the spread as their mean, and vary as much as an estimate of it does.
    spread = np.sqrt(squares[counted].mean())
    yield "spread", Sample("mean", (squares / spread + spread) / 2 if spread else squares, counted)
    for place, band in enumerate(rules.named_results, 1):
        yield f"band_{place}", Sample("chance", band.holds(final), counted)
    if rules.goal:
        throws = _throws_to(rules.goal, final, counted)
        yield "expected_throws", Sample("mean", throws, throws > 0)
        yield "median_throws", Sample("quantile", throws, throws > 0)
        yield "throws_90", Sample("quantile", throws, throws > 0, level=0.9)


def _throws_to(goal: int, scores: Array, counted: Array) -> Array:
    """The games are thrown one after another, and the total starts again at each goal.

    A game that reaches the goal gets the number of throws that this took, and any other 0.
    """
    games, throws = counted.nonzero()[0], np.zeros(len(scores))
    totals = np.concatenate([[0], scores[games].clip(0, goal).cumsum()])
    start, stops = 0, totals.searchsorted(totals + goal)
    while (stop := stops[start]) <= len(games):
        throws[games[stop - 1]], start = stop - start, stop
    return throws


def cost(plan: Plan, games: int) -> Cost:
    rules, rerolls = plan.rules, plan.rerolls
    parts = [part for formula in rules.formulas.values() for part in parts_of(formula)]
    readings = sum(isinstance(part, Reading) for part in parts)
    dice, a_game = sum(rules.each("count")), (900.0 if rules.goal else 300.0) + _cards(rules)
    for row in rules.rows:
        is_plain = row.role == "deck" or listed_faces(row.faces)
        throws = 1 + rerolls / 2 if row.role == "own" else 1
        a_game += row.dice * throws * (25 + 10 * (1 if is_plain else rolling.effort(row.faces)))
    a_game += (2 if rerolls else 1) * (readings * (30 + 8 * dice) + 3 * len(parts))
    a_game += rerolls * (200 + 100 * rules.own_dice + 20 * dice)
    calls = (1 + rerolls) * (100 + 10 * len(parts) + 20 * dice) * (1 + games / _batch_size(rules))
    advice = "Play fewer games, or lower the count of dice."
    playing = Cost(games * a_game + calls * CALL, games * 160 + _BATCH_NUMBERS * 80, advice)
    return playing + plan.cost if rerolls else playing


def _written(rules: DicePool, throws: Throws, *roles: str, only_kept: bool = False) -> str:
    """As in "Attack: hit, 2 hit, -; Defence: block"."""
    parts = []
    for row, faces, kept in zip(rules.rows, throws.faces, throws.kept, strict=True):
        shown = faces[0, kept[0]] if only_kept else faces[0]
        if row.role in roles and len(shown):
            name = f"{row.name}: " if len(rules.rows) > 1 else ""
            parts.append(name + ", ".join(map(row.die.written, shown)))
    return "; ".join(parts)


def _ending(rules: DicePool, faces: Faces) -> str:
    score = scores(rules, faces)[0]
    if not is_counted(rules, faces)[0]:
        return "Not counted: what is given does not hold"
    if rules.is_yes_or_no:
        return "Yes" if score else "No"
    named = [band.name for band in rules.named_results if band.holds(score)]
    return f"Scores {score}: {', '.join([*named, 'success' if score >= rules.need else 'failure'])}"


def story(rules: DicePool, random: np.random.Generator) -> pd.DataFrame:
    best, throws = _best_play(rules), Throws(rules, 1, random)
    rows = [["First throw", _written(rules, throws, "own", "fixed", "deck") or "Nothing", "", ""]]
    for left in range(rules.usable_rerolls, 0, -1):
        assert best is not None
        throws.choose(best, left)
        if not throws.going[0]:
            rows[-1][2] = "All"
            break
        rows[-1][2] = _written(rules, throws, "own", only_kept=True) or "Nothing"
        throws.reroll()
        rows.append([f"Reroll {len(rows)}", _written(rules, throws, "own"), "", ""])
    if later := _written(rules, throws, "after"):
        rows.append(["Afterwards", later, "", ""])
    rows[-1][3] = _ending(rules, throws.faces)
    table = pd.DataFrame(rows, columns=["Throw", "Shows", "Keeps", "End"])
    return table if best else table.drop(columns="Keeps")
