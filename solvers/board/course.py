"""The race round by round: each player is followed alone, and their tables are multiplied.

With no round limit, floats follow it until the games still open could not move any figure.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from solvers.board.player import Player
from solvers.board.rules import BoardRace
from solvers.chains.first_passage import Field, Passage
from solvers.chains.lengths import Endings, over_by
from solvers.chains.walking import CROSSING, HOPEFUL, TRAPPED, still_open, whole_passage
from solvers.core.arithmetic import (
    ALMOST_ZERO,
    EQUAL_WITHIN,
    TABLE_CUT,
    Arithmetic,
    Array,
    Number,
    powers,
)
from solvers.core.errors import TooLarge

MOST_ROUNDS = 200_000
_UNFELT = 1e-14  # rounds that the games left open may still add to the mean length
Seat = tuple[Player, int]  # and its head start


def too_long(rounds: int) -> TooLarge:
    return TooLarge(
        f"Too large: some games on this board last over {rounds:,} rounds, which is the limit. "
        "Remove some slides, or set a round limit."
    )


class Course:
    def __init__(self, rules: BoardRace, players: Mapping[str, Player], arithmetic: Arithmetic):
        self._limit, self.arithmetic = rules.rounds, arithmetic
        dice, starts = rules.each("dice"), rules.each("head_start")
        self._seats = [(players[own], start) for own, start in zip(dice, starts, strict=True)]

    @cached_property
    def endless(self) -> bool:
        """Whether a game can go on for ever."""
        trappable = (player.may_never_finish(start) for player, start in self._seats)
        return self._limit is None and all(trappable)

    @cached_property
    def _marks(self) -> list[Array]:
        """For each seat, [round, mark], in floats."""
        if self._limit is None and not _can_end_in_time(self._seats):
            raise too_long(MOST_ROUNDS)
        players = list(dict.fromkeys(player for player, _ in self._seats))
        places = [(players.index(each), each.starts.index(start)) for each, start in self._seats]
        stretches: list[list[Array]] = []
        has_crossed, rounds = np.zeros(len(places), bool), -1
        for latest in zip(*(player.stretches() for player in players), strict=True):
            stretches.append([latest[player][start] for player, start in places])
            rounds += latest[0].shape[1]
            if self._limit is None:
                has_crossed |= [each[:-1, CROSSING].any() for each in stretches[-1]]
                if self._is_settled(np.array([each[-1] for each in stretches[-1]]), has_crossed):
                    break
                if rounds > MOST_ROUNDS:
                    raise too_long(MOST_ROUNDS)
            elif rounds >= self._limit:
                break
        rows = (self._limit or rounds) + 1
        return [np.concatenate(parts)[:rows] for parts in zip(*stretches, strict=True)]

    def _is_settled(self, marks: Array, has_crossed: Array) -> bool:
        """From [seat, mark]. A seat that can finish must have had its first chance to."""
        going = marks[:, HOPEFUL] + marks[:, TRAPPED]
        if not (going.all() and marks[:, HOPEFUL].any()):
            return True
        left = float(still_open(marks[:, HOPEFUL], going))
        return left <= _UNFELT / self._longest_rest and not marks[~has_crossed, HOPEFUL].any()

    @cached_property
    def _longest_rest(self) -> float:
        """The most rounds that a game which must end has left, on average, from any position."""
        sure = [player for player, start in self._seats if not player.may_never_finish(start)]
        return 1 + min((player.most_turns_to_settle for player in sure), default=0)

    @cached_property
    def _field(self) -> Field:
        if not self.arithmetic.exact:
            going = [marks[:, HOPEFUL] + marks[:, TRAPPED] for marks in self._marks]
            return Field([*map(Passage, going, (marks[:-1, CROSSING] for marks in self._marks))])
        passages = {
            (player, start): whole_passage(player.step, player.state_of(start), self._limit or 0)
            for player, start in set(self._seats)
        }
        return Field([passages[seat] for seat in self._seats])

    @cached_property
    def _wins(self) -> Array:
        """[round − 1, seat]"""
        wins = self._field.wins_in_turn()
        if self.arithmetic.exact:
            return wins
        return np.maximum(wins, self._field.possible().wins_in_turn() * ALMOST_ZERO)

    @cached_property
    def _going(self) -> Array:
        going = self._field.going()
        if self.arithmetic.exact:
            return going
        return np.maximum(going, self._field.possible().going() * ALMOST_ZERO)

    @cached_property
    def _wholes(self) -> Array:
        """[round]: what its weights are out of."""
        if not self.arithmetic.exact:
            return np.ones(len(self._going))
        unit = np.prod([each.unit for each in self._field.passages], dtype=object)
        return powers(unit, len(self._going))

    def _total(self, by_round: Array) -> Array:
        """Of rows that end with the last round, out of that round's whole."""
        if not self.arithmetic.exact:
            return np.ascontiguousarray(by_round.T).sum(-1)  # NumPy then adds in pairs
        total = by_round[0] * 0
        for row in by_round:
            total = total * self._wholes[1] + row
        return total

    @cached_property
    def _outcomes(self) -> list[Number]:
        """The weight of each seat's win, then of no winner."""
        unwon = self._going[-1] if self._limit else 0.0
        if self.endless:
            unwon = max(np.prod([marks[-1, TRAPPED] for marks in self._marks]), ALMOST_ZERO)
        return [*self._total(self._wins), unwon]

    def chance(self, outcome: int) -> Number:
        others = self._outcomes.copy()
        return self.arithmetic.chance(others.pop(outcome), sum(others))

    def expected_rounds(self) -> Number | None:
        if self.endless:
            return None
        return self.arithmetic.ratio(self._total(self._going[:-1]), self._wholes[-2])

    def over_by(self, tenths: int) -> Number | None:
        going = self._going
        if self.endless:  # the share of ended games may come ever closer, and never get there
            hopeful = sum(marks[:, HOPEFUL] for marks in self._marks) > 0
            going = np.where(hopeful, going.clip(min=self._outcomes[-1] + 2 * EQUAL_WITHIN), going)
        rounds = over_by(tenths, going, self._wholes, self.arithmetic) or self._limit
        return None if rounds is None else self.arithmetic.number(rounds)

    def endings(self) -> Endings:
        rows = self._limit or self._rows_worth_listing()
        unwon, after = self.arithmetic.zeros(rows), self._going[1 : rows + 1].copy()
        if self._limit:
            unwon[-1] = after[-1]
            after[-1] = 0
        return Endings(self._wins[:rows], unwon, after, self._wholes[1 : rows + 1], self.arithmetic)

    def _rows_worth_listing(self) -> int:
        still_to_end = self._wins.sum(1)[::-1].cumsum()
        return max(1, int(np.count_nonzero(still_to_end >= TABLE_CUT)))


def _can_end_in_time(seats: Sequence[Seat]) -> bool:
    """False if even the mean game of each seat that can finish is past the limit."""
    hopeful = [(player, start) for player, start in seats if player.moves.can_finish[start]]
    return not hopeful or any(each.turns_to_settle(start) < MOST_ROUNDS for each, start in hopeful)
