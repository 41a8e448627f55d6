"""Cards against icepool's decks, and the decks on which the limits are checked."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from benchmarks import cards_peer, peer
from benchmarks.measure import Line, ratio, seconds
from benchmarks.pool_peer import Chances
from benchmarks.promised import EVERY_READING
from benchmarks.scores import beside_icepool
from solvers.cards import PRESETS, Cards, CardsSolution
from solvers.cards.columns import values_in
from solvers.cards.deal import binomials
from solvers.core.rules import Rules
from solvers.formula.grammar import parse_formula
from solvers.games import solve

Given = dict[str, Any]

_PLAYING_CARDS: Given = {"cards": [*"CDHS"], "copies": 1, "values": "1..13"}
_EIGHT_KINDS: Given = {
    "cards": [*cards_peer.KINDS],
    "copies": [*cards_peer.KINDS.values()],
    "deck_size": 100,
    "hand": 15,
    "score": " + ".join(f"({name} >= 1)" for name in cards_peer.KINDS),
}
BESIDE_ICEPOOL: dict[str, tuple[Given, Callable[[], Chances]]] = {
    "`suited_run` in 7 of 52": (_PLAYING_CARDS | {"score": "suited_run"}, cards_peer.suited_run),
    "`sets(2)` in 13 of 52": (_PLAYING_CARDS | {"hand": 13, "score": "sets(2)"}, cards_peer.pairs),
    "Eight named kinds in 15 of 100": (_EIGHT_KINDS, cards_peer.eight_kinds),
}
_HUNDRED = [f"Card{number}" for number in range(100)]

SPREAD: list[Rules] = [
    *PRESETS.values(),
    *(Cards(**given) for given, _ in BESIDE_ICEPOOL.values()),
    *(rules for rules in EVERY_READING if rules.score in ("suited_run", "total")),
    EVERY_READING[0].replace(score="run + suited_run + alike + sets(2)", hand=20),
    Cards(copies=200, hand=100, draws=6, turns=50, need=200),
    Cards(copies=200, hand=50, turns=50, mulligans=7, need=55),
    Cards(copies=200, hand=100, rival=100, score="Land - Rival.Land", given="Rival.Spell > 40"),
    Cards(**_EIGHT_KINDS).replace(hand=7, turns=8, mulligans=2, need=6),
    Cards(cards=_HUNDRED, copies=5, hand=100, score="different", need=70),
    Cards(cards=_HUNDRED, copies=1, hand=7, turns=10, score="Card1", need=1, mulligans=3),
    Cards(cards=[*"ABCDE"], copies=1, values="1..100", hand=100, score="suited_run"),
    Cards(**_PLAYING_CARDS, hand=13, rival=13, score="highest(5) - Rival.highest(5)"),
    Cards(**_PLAYING_CARDS, hand=7, turns=5, mulligans=1, score="suited_run"),
]


def view_arguments(rules: Cards) -> dict[str, tuple[Any, ...]]:
    by_row = dict.fromkeys(("copies_table", "copies_needed"), (0,))
    return {**by_row, "holdings": ("suited_run",), "openings": (0,)}


def chances(given: Given, exact: bool = False) -> dict[int, Any]:
    """Reading the deck and the formula is part of the work."""
    for cached in values_in, binomials, parse_formula:
        cached.cache_clear()
    odds = solve(Cards(**given), exact).view(CardsSolution.odds)
    return dict(zip(odds.scores.tolist(), odds.exactly.tolist(), strict=True))


def _success(rules: Cards) -> None:
    solve(rules).figures["success"]


def run() -> Iterator[Line]:
    for what, (given, problem) in BESIDE_ICEPOOL.items():
        yield from beside_icepool(what, partial(chances, given), problem)
    slowest = max(seconds(partial(_success, rules), 3) for rules in EVERY_READING)
    race = peer.timed(peer.race)[1]
    yield ratio("The slowest reading of ten cards from 115 ÷ icepool's race", slowest, race)
