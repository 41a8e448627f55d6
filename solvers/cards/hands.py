"""The chance of holding each kind of set, run and flush, among the cards seen by the last turn."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from solvers.cards.allowance import Allowance
from solvers.cards.deal import Deal
from solvers.cards.piles import Piles
from solvers.cards.readings import HELD, OfCards
from solvers.cards.rules import Cards, Sizes
from solvers.core.arithmetic import FLOATS, Array
from solvers.formula.tree import Number

# Each family of hands, and the fewest cards that are worth a name.
FAMILIES = {"alike": 2, "sets": 2, "run": 3, "suited": 3, "suited_run": 3}
FULL_HOUSE, PAIRS, THREES = "full house", "pairs", "threes"


class Holding(NamedTuple):
    """At least so many cards of a pattern, or so many `PAIRS` or `THREES`."""

    kind: str
    size: int
    chance: float


def holdings(rules: Cards, family: str, work: Allowance) -> list[Holding]:
    """Those that can come up. A deck of one suit has no flushes."""
    deck = rules.deck
    suits = [row for row in deck.named_rows if deck.row_sizes[row] and not deck.wild[row]]
    if family.startswith("suited") and len(suits) < 2:
        return []
    if family == "sets":
        readings = [OfCards("sets", tuple(suits), number=Number(size)) for size in (1, 2, 3)]
        readings.append(OfCards(HELD, deck.wild_rows))
    else:
        readings = [OfCards(family, deck.every_row)]
    sizes = Sizes(0, rules.sizes(rules.turns).seen, 0)
    deal = Deal(Piles(deck, readings), [sizes], FLOATS, work)
    weights, [most, *_] = deal.weights(sizes), deal.values
    if family == "sets":
        held = _several_sets(deal.values, sizes.seen, len(deck.all_values))
    else:
        held = ((family, size, most >= size) for size in range(FAMILIES[family], sizes.seen + 1))
    return [
        Holding(kind, size, float(FLOATS.chance(weights[holds].sum(), weights[~holds].sum())))
        for kind, size, holds in held
        if weights[holds].any()
    ]


def _several_sets(
    values: Sequence[Array], cards: int, ranks: int
) -> Iterator[tuple[str, int, Array]]:
    """Wild cards make up what the commonest values of the hand lack."""
    *at_least, wilds = values

    def holds(*sets: int) -> Array:
        natural = sum(
            np.minimum(held, sum(size > n for size in sets)) for n, held in enumerate(at_least)
        )
        return (natural + wilds >= sum(sets)) & (len(sets) <= ranks)

    yield FULL_HOUSE, 5, holds(3, 2)
    for kind, size in (PAIRS, 2), (THREES, 3):
        for sets in range(2, cards // size + 1):
            yield kind, sets, holds(*[size] * sets)
