"""Hands of cards in icepool, each put in the fastest way found. Each gives every score's chance."""

from typing import Any

import icepool

from benchmarks.pool_peer import Chances, chances_of

KINDS = {"A": 4, "B": 4, "C": 6, "D": 6, "E": 8, "F": 8, "G": 10, "H": 12}


def suited_run() -> Chances:
    """A gap between the suits' numbers keeps a run within one."""
    deck: Any = icepool.Deck([20 * suit + rank for suit in range(4) for rank in range(13)])
    return chances_of(deck.deal(7).largest_straight())


def pairs() -> Chances:
    deck: Any = icepool.Deck(range(1, 14), times=4)
    return chances_of(deck.deal(13).keep_counts(">=", 2).unique().size())


def eight_kinds() -> Chances:
    """How many of them are held."""
    deck: Any = icepool.Deck(KINDS | {"other": 100 - sum(KINDS.values())})
    return chances_of(deck.deal(15).intersection([*KINDS]).size())
