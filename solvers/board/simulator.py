"""Board races played with real random dice, many at a time.

Players never affect each other, so each plays alone to the finish, and the first there has won.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from solvers.board.rules import MOST_ROLLS_A_TURN, BoardRace
from solvers.board.squares import read_jumps, read_misses
from solvers.chains.reach import leading_to, reached_from
from solvers.core.arithmetic import Array
from solvers.core.columns import pd
from solvers.core.samples import UNDEFINED, Sample
from solvers.dice.die import die_of
from solvers.dice.rolling import roll

BATCH = 65_536  # games that are played side by side
_NEVER = np.iinfo(np.int32).max
_LONGEST_STORY = 2000  # rows


@dataclass(frozen=True)
class Move:
    lands: Array  # false for a roll of 0 or a lost roll
    landing: Array
    square: Array
    misses: Array


class Track:
    def __init__(self, rules: BoardRace) -> None:
        self.rules, self.finish = rules, rules.squares
        self._leads_to = np.arange(self.finish + 1, dtype=np.int32)
        for start, end in read_jumps(rules.jumps):
            if start < self.finish and end <= self.finish:
                self._leads_to[start] = end
        self._misses = np.isin(np.arange(self.finish + 1), read_misses(rules.miss))
        self._misses[self.finish] = False

    def move(self, squares: Array, rolls: Array) -> Move:
        ahead = squares + rolls
        lands = rolls > 0
        if self.rules.finish == "exact":
            lands = lands & (ahead <= self.finish)
        if self.rules.finish == "bounce":
            ahead = np.maximum(self.finish - abs(ahead - self.finish), 0)
        landing = np.minimum(ahead, self.finish)
        square = np.where(lands, self._leads_to[landing], squares)
        return Move(lands, landing, square, lands & self._misses[square])

    def links(self, dice: str) -> Array:
        """[square, square]: some roll leads from one to the other."""
        faces = np.unique(np.minimum(die_of(dice).faces, 2 * self.finish))
        squares = np.arange(self.finish)[:, None]
        links = np.zeros((self.finish + 1, self.finish + 1), bool)
        links[squares, self.move(squares, faces).square] = True
        return links


class Runner:
    """One seat."""

    def __init__(self, track: Track, dice: str, start: int, random: np.random.Generator) -> None:
        self._track, self._dice, self.start, self._random = track, dice, start, random
        links = track.links(dice)
        self.trapped = ~leading_to(links, [track.finish])  # [square]
        self.may_never_finish = bool(self.trapped[reached_from(links, [start])].any())

    def throw(self, squares: Array, rolls_made: Array) -> tuple[Array, Move, Array]:
        """One roll in each game, its move, and whether the turn goes on."""
        rolls, again_on = roll(self._dice, len(squares), self._random), self._track.rules.again_on
        move = self._track.move(squares, rolls)
        if again_on is None:
            return rolls, move, np.zeros(len(squares), bool)
        return (
            rolls,
            move,
            (rolls == again_on) & ~move.misses & (rolls_made + 1 < MOST_ROLLS_A_TURN),
        )

    def turns_to_finish(self, games: int) -> Array:
        finished_in = np.full(games, _NEVER, np.int32)
        stops = self.trapped.copy()
        stops[-1] = True
        playing, squares = np.arange(games), np.full(games, self.start, np.int32)
        turn, rolls_made = np.ones(games, np.int32), np.zeros(games, np.int32)
        while len(playing):
            _, move, goes_on = self.throw(squares, rolls_made)
            there = (move.square == self._track.finish).nonzero()[0]
            finished_in[playing[there]] = turn[there]
            turn += ~goes_on
            turn += move.misses
            squares, rolls_made = move.square, np.where(goes_on, rolls_made + 1, 0)
            if (stopped := stops[squares]).any():
                left = (~stopped).nonzero()[0]
                playing, squares = playing[left], squares[left]
                turn, rolls_made = turn[left], rolls_made[left]
        return finished_in


def _runners(rules: BoardRace, random: np.random.Generator) -> list[Runner]:
    track, seats = Track(rules), zip(rules.each("dice"), rules.each("head_start"), strict=True)
    return [Runner(track, dice, start, random) for dice, start in seats]


def play(rules: BoardRace, games: int, random: np.random.Generator) -> Iterator[tuple[str, Sample]]:
    runners = _runners(rules, random)
    turns = np.empty((rules.players, games), np.int32)
    for runner, row in zip(runners, turns, strict=True):
        for first in range(0, games, BATCH):
            row[first : first + BATCH] = runner.turns_to_finish(min(BATCH, games - first))
    played = turns.min(0)
    won = played <= (rules.rounds or _NEVER - 1)
    winners, open_games = np.zeros(turns.shape, bool), won.copy()
    for seat, row in enumerate(turns):
        winners[seat] = open_games & (row == played)
        open_games &= ~winners[seat]
        yield f"win_{seat + 1}", Sample("chance", winners[seat])
    yield "no_winner", Sample("chance", ~won)
    yield "seat_gap", Sample("gap", winners)
    endless = rules.rounds is None and all(runner.may_never_finish for runner in runners)
    played[~won] = rules.rounds or played[won].max(initial=0) + 1
    yield "expected_rounds", UNDEFINED if endless else Sample("mean", played)
    # The share of games that end is itself an estimate, so it gets the benefit of the doubt.
    may_end = won.mean() + 2 / math.sqrt(games) if endless else 1
    for name, level in (("median_rounds", 0.5), ("rounds_90", 0.9)):
        defined = level <= may_end and (won.any() or not endless)
        yield name, Sample("quantile", played, level=level) if defined else UNDEFINED
    for seat, (runner, row) in enumerate(zip(runners, turns, strict=True), 1):
        sample = UNDEFINED if runner.may_never_finish else Sample("mean", row)
        yield f"expected_turns_{seat}", sample


def story(rules: BoardRace, random: np.random.Generator) -> pd.DataFrame:
    runners, rows = _runners(rules, random), list[list[str]]()
    squares, waiting = [runner.start for runner in runners], [False] * rules.players
    ending = "Still going; the rest is not shown"
    for number in range(_LONGEST_STORY):
        played, seat = divmod(number, rules.players)
        if played == rules.rounds:
            ending = "No winner"
            break
        if all(runner.trapped[square] for runner, square in zip(runners, squares, strict=True)):
            ending = "No winner: nobody can reach the finish any more"
            break
        if waiting[seat]:
            turn = Turn([], ["misses this turn"], squares[seat], misses=False)
        else:
            turn = _turn(runners[seat], squares[seat], rules.squares)
        squares[seat], waiting[seat] = turn.square, turn.misses
        rolled, events = ", ".join(map(str, turn.rolls)), "; ".join(turn.events).capitalize()
        rows.append([str(played + 1), f"Player {seat + 1}", rolled, events, str(turn.square)])
        if turn.square == rules.squares:
            ending = f"Player {seat + 1} wins"
            break
    rows.append(["End", "", "", ending, ", ".join(map(str, squares))])
    return pd.DataFrame(rows, columns=["Round", "Player", "Rolls", "What happens", "Square"])


@dataclass
class Turn:
    rolls: list[int]
    events: list[str]
    square: int
    misses: bool


def _turn(runner: Runner, square: int, finish: int) -> Turn:
    turn = Turn([], [], square, misses=False)
    while True:
        rolls, move, goes_on = runner.throw(np.array([turn.square]), np.array([len(turn.rolls)]))
        turn.rolls.append(int(rolls[0]))
        turn.events.append(_event(move, turn.square + turn.rolls[-1], finish))
        turn.square, turn.misses = int(move.square[0]), bool(move.misses[0])
        if turn.square == finish or not goes_on[0]:
            return turn


def _event(move: Move, ahead: int, finish: int) -> str:
    landing, square = int(move.landing[0]), int(move.square[0])
    if not move.lands[0]:
        return "rolls too high and stays" if ahead > finish else "stays"
    event = f"bounces back to {landing}" if landing < min(ahead, finish) else f"moves to {landing}"
    if square != landing:
        event += f", {'climbs' if square > landing else 'slides'} to {square}"
    return f"{event} and will miss a turn" if move.misses[0] else event
