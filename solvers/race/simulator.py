"""Dice races played with real random dice, many at a time."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from solvers.core.arithmetic import Array
from solvers.core.columns import pd
from solvers.core.samples import UNDEFINED, Sample
from solvers.dice.notation import parse
from solvers.dice.rolling import roll
from solvers.race.rules import ONE_SCORER, DiceRace

_BATCH = 32_768  # small enough to stay in the processor's cache
_LONGEST_STORY = 2000


class Races:
    """Games side by side. Arrays are [seat, game] or [game]."""

    def __init__(self, rules: DiceRace, games: int, random: np.random.Generator) -> None:
        self.rules, self.random = rules, random
        starts = np.array(rules.each("head_start"), np.int32)
        self.scores = np.repeat(starts[:, None], games, axis=1)
        self.going = np.ones(games, bool)
        self.played, self.changes = np.zeros((2, games), np.int32)
        self.leading = self._ahead()  # with two players: who led last
        self.has_led = self.leading.copy()

    def _ahead(self) -> Array:
        return self.scores[:2] > self.scores[1::-1]

    def play_round(self) -> Array:
        """Returns the rolls, bonuses included."""
        rules, scores = self.rules, self.scores
        rolls = np.stack([roll(dice, len(self.going), self.random) for dice in rules.each("dice")])
        self.played += self.going
        if rules.scoring == "turns":
            for seat in range(rules.players):
                if rules.catch_up:
                    rolls[seat] += rules.catch_up * self._ahead()[1 - seat]
                scores[seat] += rolls[seat] * self.going
                self.going &= scores[seat] < rules.target
        else:
            if rules.catch_up:
                rolls += rules.catch_up * self._ahead()[::-1]
            scores += self._points(rolls) * self.going
            self.going &= scores.max(0) < rules.target
        if rules.players == 2:
            ahead = self._ahead()
            self.changes += (ahead & self.leading[::-1]).any(0)
            self.leading = ahead | (self.leading & ~ahead[::-1])
            self.has_led |= ahead
        return rolls

    def _points(self, rolls: Array) -> Array:
        if self.rules.scoring == "together":
            return rolls
        lead = (rolls - _best_of_others(rolls)).clip(min=0)
        if self.rules.scoring == "difference":
            return lead
        return (lead > 0) * (rolls if self.rules.scoring == "roll" else np.int32(1))

    def can_score(self) -> bool:
        """Dice that cannot score involve no luck, so the first game stands for them all."""
        dice = [parse(notation) for notation in self.rules.each("dice")]
        ends = np.array([[die.lowest, die.highest] for die in dice])
        if self.rules.catch_up:
            if (ends[:, 0] < ends[:, 1]).any():
                return True
            ends += self.rules.catch_up * self._ahead()[::-1, :1]
        to_beat = _best_of_others(ends[:, 0]) if self.rules.scoring in ONE_SCORER else 0
        return bool((ends[:, 1] > to_beat).any())

    def rounds(self) -> Iterator[Array]:
        """Plays to the end, giving each round's rolls."""
        limit, played = self.rules.rounds, 0
        while self.going.any() and played != limit and (limit or self.can_score()):
            played += 1
            yield self.play_round()

    def winners(self) -> Array:
        on_time = self.rules.time_up == "leader" and self.rules.rounds is not None
        return (self.scores > _best_of_others(self.scores)) & (~self.going | on_time)


def _best_of_others(values: Array) -> Array:
    if len(values) == 2:
        return values[::-1]
    best, second = np.maximum(values[0], values[1]), np.minimum(values[0], values[1])
    for row in values[2:]:
        best, second = np.maximum(best, row), np.maximum(second, np.minimum(best, row))
    return np.where(values == best, second, best)


def _batch(rules: DiceRace, games: int, random: np.random.Generator) -> list[Array]:
    races = Races(rules, games, random)
    for _ in races.rounds():
        pass
    final = races.scores.clip(max=rules.target) if rules.capped else races.scores
    endless = races.going & (rules.rounds is None)
    margin, swapped = abs(final[0] - final[1]), races.has_led[0] & races.has_led[1]
    return [races.winners(), final.max(0), races.played, endless, races.changes, swapped, margin]


def play(rules: DiceRace, games: int, random: np.random.Generator) -> Iterator[tuple[str, Sample]]:
    batches = [_batch(rules, min(_BATCH, games - n), random) for n in range(0, games, _BATCH)]
    winners, best, played, endless, changes, swapped, margin = (
        np.concatenate(parts, axis=-1) for parts in zip(*batches, strict=True)
    )
    won, ends, duel = np.asarray(winners.any(0)), not endless.any(), rules.players == 2
    for seat, wins in enumerate(winners, 1):
        yield f"win_{seat}", Sample("chance", wins)
    yield "no_winner", Sample("chance", ~won)
    yield "points_per_round", Sample("mean", best / played.clip(min=1), won)
    yield "expected_rounds", Sample("mean", played) if ends else UNDEFINED
    yield "median_rounds", Sample("quantile", played, level=0.5) if ends else UNDEFINED
    yield "rounds_90", Sample("quantile", played, level=0.9) if ends else UNDEFINED
    yield "seat_gap", Sample("gap", winners)
    yield "lead_changes", Sample("mean", changes) if duel else UNDEFINED
    yield "comeback", Sample("chance", swapped, won) if duel else UNDEFINED
    yield "winning_margin", Sample("mean", margin, won) if duel else UNDEFINED


def story(rules: DiceRace, random: np.random.Generator) -> pd.DataFrame:
    race, rows = Races(rules, 1, random), list[list[str]]()
    before = race.scores[:, 0].tolist()
    for rolls in race.rounds():
        scores, thrown = race.scores[:, 0].tolist(), rolls[:, 0].tolist()
        if rules.scoring == "turns" and not race.going[0]:
            thrown = thrown[: scores.index(max(scores)) + 1]
        gains = [
            f"Player {seat + 1} +{score - before[seat]}"
            for seat, score in enumerate(scores)
            if score > before[seat]
        ]
        listed = [
            ", ".join(map(str, each)) for each in (thrown, gains or ["Nobody scores"], scores)
        ]
        rows.append([str(len(rows) + 1), *listed])
        before = scores
        if len(rows) == _LONGEST_STORY:
            break
    winners = np.flatnonzero(race.winners()[:, 0])
    ending = f"Player {winners[0] + 1} wins" if len(winners) else "No winner"
    if len(rows) == _LONGEST_STORY and race.going[0]:
        ending = "Still going; the rest is not shown"
    rows.append(["End", "", ending, ", ".join(map(str, before))])
    return pd.DataFrame(rows, columns=["Round", "Rolls", "What happens", "Scores"])
