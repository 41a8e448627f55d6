"""Real shuffles, with mulligans as the rules or the solver say, and hands scored as written."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

import numpy as np

from solvers.cards.allowance import Allowance, Job
from solvers.cards.deck import Card, Deck
from solvers.cards.play import Outcome, Play
from solvers.cards.readings import HELD, WITH_WILDS, Hand, OfCards
from solvers.cards.refusals import what_to_lower
from solvers.cards.rules import Cards, Sizes
from solvers.core.arithmetic import FLOATS, Array
from solvers.core.columns import pd
from solvers.core.cost import CALL, Cost
from solvers.core.grouping import places_in
from solvers.core.samples import Sample, squared_spread
from solvers.formula.functions import apply
from solvers.formula.tree import Formula, parts_of
from solvers.formula.values import value_of
from solvers.throws.measures import NO_NUMBER, Highest, Lowest

_BATCH_CARDS = 1_000_000  # over all the games played side by side
_PATIENCE = 20  # with no limit on mulligans, a game that needs more is not counted


class Shuffled:
    """Games side by side. `cards` is [game, place from the top]: a place among `deck.cards`."""

    def __init__(self, deck: Deck, sizes: Sizes, games: int, random: np.random.Generator) -> None:
        self.deck, self.sizes = deck, sizes
        ordered = np.arange(len(deck.cards), dtype=np.int16).repeat([*deck.cards.values()])
        self.cards = random.permuted(np.tile(ordered, (games, 1)), axis=1)
        self._rows = np.array([card.row for card in deck.cards], np.int64)
        values = [NO_NUMBER if card.value is None else card.value for card in deck.cards]
        self._values = np.array(values, np.int64)

    def hand(self, hand: Hand) -> Array:
        opening, seen = self.sizes.opening, self.sizes.seen
        ends = {
            Hand.OPENING: (0, opening),
            Hand.OWN: (0, seen),
            Hand.RIVAL: (seen, sum(self.sizes)),
        }
        return self.cards[:, slice(*ends[hand])]

    def value(self, formula: Formula) -> Array:
        return np.broadcast_to(value_of(formula, self._read), len(self.cards))

    def _read(self, reading: OfCards) -> Array:
        cards, name = self.hand(reading.hand), reading.name
        rows, values = self._rows[cards], self._values[cards]
        is_wild = np.isin(rows, self.deck.wild_rows if name in WITH_WILDS else ())
        counts, has_value = np.isin(rows, reading.rows) & ~is_wild, values != NO_NUMBER
        worth, wilds = values * has_value, is_wild.sum(axis=1)
        number = 1 if reading.number is None else value_of(reading.number, self._read)
        if name in (HELD, "total", "count"):
            if name == "count":
                worth = apply(reading.sign, worth, np.asarray(number)[..., None])
            return (counts if name == HELD else counts * worth).sum(axis=1)
        if name in ("highest", "lowest"):
            measure = (Highest if name == "highest" else Lowest)((), int(number))
            never = -NO_NUMBER if name == "lowest" else NO_NUMBER
            telling = measure.telling(np.where(counts, worth, never))
            return (telling * (telling != never)).sum(axis=1)
        if name.endswith("run"):
            apart = rows * -NO_NUMBER if name == "suited_run" else 0
            return self._run(values + apart, counts & has_value, wilds)
        if name in ("suited", "different"):
            nth = _nth_alike(rows, counts & (rows < len(self.deck.names)))
        else:
            nth = _nth_alike(values, counts & has_value)
        return (
            nth.max(axis=1, initial=0) + wilds
            if name in WITH_WILDS
            else (nth == number).sum(axis=1)
        )

    def _run(self, values: Array, counts: Array, wilds: Array) -> Array:
        """Tries each card as the lowest of a run, with each number of the cards above it."""
        firsts = np.sort(np.where(_nth_alike(values, counts) == 1, values, np.inf), axis=1)
        firsts[np.isinf(firsts)] = np.nan
        most = counts.any(axis=1).astype(np.int64)
        for more in range(1, firsts.shape[1]):
            gaps = firsts[:, more:] - firsts[:, :-more] - more
            most += (gaps <= wilds[:, None]).any(axis=1)
        every = self.deck.all_values
        return np.minimum(most + wilds, every[-1] - every[0] + 1 if every else 0)


def _nth_alike(marks: Array, counts: Array) -> Array:
    """For each card that counts, which it is of those with its mark, from 1. Any other has 0."""
    order = np.lexsort((marks, counts))
    ascending, places = np.take_along_axis(marks * 2 + counts, order, 1), np.arange(marks.shape[1])
    starts = np.maximum.accumulate(places * (np.diff(ascending, prepend=0) != 0), axis=1)
    nth = np.empty_like(marks)
    np.put_along_axis(nth, order, places - starts + 1, 1)
    return nth * counts


class Player:
    """Keeps a hand by the rules' own test, or as the best play does."""

    def __init__(self, rules: Cards) -> None:
        self.rules, self.most = rules, _PATIENCE if rules.mulligans is None else rules.mulligans
        if rules.plays_best:
            self._play, self._outcomes = Job(self._solve, partial(what_to_lower, rules)).result()

    def _solve(self, work: Allowance) -> tuple[Play, list[Outcome]]:
        play = Play(self.rules, [self.rules.turns], FLOATS, work, only_success=True)
        return play, play.outcomes(self.rules.turns)

    def deal(self, taken: int, games: int, random: np.random.Generator) -> tuple[Shuffled, Array]:
        """The games after so many mulligans, and which of their hands are kept."""
        rules = self.rules
        dealt = Shuffled(rules.deck, rules.sizes(rules.turns, taken), games, random)
        if taken == rules.mulligans:
            return dealt, np.ones(games, bool)
        if rules.keep_test:
            return dealt, dealt.value(rules.keep_test) != 0
        return dealt, self._outcomes[taken].kept[places_in(self._play.openings, self._seen(dealt))]

    def _seen(self, dealt: Shuffled) -> Array:
        """As in `Play.openings`."""
        if not self._play.tells_openings:
            return (dealt.value(self.rules.formula) >= self.rules.need)[None].astype(np.int64)
        places = {card: place for place, card in enumerate(dealt.deck.cards)}
        piles = ([places[card] for card in pile.cards] for pile in self._play.piles.piles)
        held = [np.isin(dealt.hand(Hand.OPENING), pile).sum(axis=1) for pile in piles]
        return np.array(held, np.int64).reshape(len(held), len(dealt.cards))


def _batch(player: Player, games: int, random: np.random.Generator) -> Array:
    """[score, whether what is given holds, mulligans taken; game], or −1 if no hand is kept."""
    rules, ends, waiting = player.rules, np.full((3, games), -1), np.arange(games)
    for taken in range(player.most + 1):
        if len(waiting):
            dealt, kept = player.deal(taken, len(waiting), random)
            holds = dealt.value(rules.condition)[kept] != 0 if rules.condition else 1
            for line, found in enumerate((dealt.value(rules.formula)[kept], holds, taken)):
                ends[line, waiting[kept]] = found
            waiting = waiting[~kept]
    return ends


def _batch_size(rules: Cards) -> int:
    return _BATCH_CARDS // (10 + rules.deck.size)


def play(rules: Cards, games: int, random: np.random.Generator) -> Iterator[tuple[str, Sample]]:
    player, size = Player(rules), _batch_size(rules)
    batches = [_batch(player, min(size, games - n), random) for n in range(0, games, size)]
    scores, holds, taken = np.hstack(batches)
    counted = holds == 1
    spread = np.zeros(games)
    if counted.any():
        spread[counted] = squared_spread(scores[counted])
    yield "success", Sample("chance", scores >= rules.need, counted)
    yield "mean", Sample("mean", scores.astype(float), counted)
    yield "median", Sample("quantile", scores, counted)
    yield "variance", Sample("mean", spread, counted)
    # With no limit, the first hand has no bearing on the last, which may not have been reached.
    yield "mulligan_chance", Sample("chance", taken != 0, counted if rules.mulligans else None)
    if rules.given:
        yield "given_chance", Sample("chance", counted, taken >= 0)


def cost(rules: Cards, games: int) -> Cost:
    formulas = filter(None, (rules.formula, rules.condition, rules.keep_test))
    parts = [part for formula in formulas for part in parts_of(formula)]
    cards, a_game = sum(rules.sizes(rules.turns)), 100.0 + 15 * rules.deck.size + 3 * len(parts)
    for name in (part.name for part in parts if isinstance(part, OfCards)):
        a_game += 100 + cards * (40 if name == HELD else 120 + 3 * cards * name.endswith("run"))
    deals = 1 + (_PATIENCE if rules.mulligans is None else rules.mulligans)
    calls = (100 + 40 * len(parts)) * (1 + games / _batch_size(rules))
    return Cost(
        deals * (games * a_game + calls * CALL),
        games * 80 + _BATCH_CARDS * 120,
        "Play fewer games, or allow fewer mulligans or cards.",
    )


def _written(deck: Deck, cards: Array) -> str:
    def name(card: Card) -> str:
        row = deck.names[card.row] if card.row < len(deck.names) else "Blank"
        return row if card.value is None else f"{row} {card.value}"

    every = list(deck.cards)
    return ", ".join(name(every[place]) for place in sorted(cards.tolist())) or "Nothing"


def story(rules: Cards, random: np.random.Generator) -> pd.DataFrame:
    player, rows = Player(rules), []
    for taken in range(player.most + 1):
        dealt, [is_kept] = player.deal(taken, 1, random)
        name = f"Mulligan {taken}" if taken else "Opening hand"
        rows.append(
            [
                name,
                _written(rules.deck, dealt.hand(Hand.OPENING)[0]),
                "" if is_kept else "Thrown in",
            ]
        )
        if is_kept:
            rows += _after_keeping(rules, dealt)
            rows[-1][2] = _ending(rules, dealt)
            break
    return pd.DataFrame(rows, columns=["When", "Cards", "End"])


def _after_keeping(rules: Cards, dealt: Shuffled) -> list[list[str]]:
    later = dealt.hand(Hand.OWN)[0, dealt.sizes.opening :]
    starts = enumerate(range(0, len(later), rules.draws or 1), 1)
    drawn = {f"Turn {turn}": later[start : start + rules.draws] for turn, start in starts}
    if dealt.sizes.rival:
        drawn["The rival"] = dealt.hand(Hand.RIVAL)[0]
    return [[when, _written(rules.deck, cards), ""] for when, cards in drawn.items()]


def _ending(rules: Cards, dealt: Shuffled) -> str:
    if rules.condition and not dealt.value(rules.condition)[0]:
        return "Not counted: what is given does not hold"
    score = dealt.value(rules.formula)[0]
    return f"Scores {score}: {'success' if score >= rules.need else 'failure'}"
