"""A board race's figures, tables and views."""

from __future__ import annotations

import math
from functools import cached_property
from typing import Any

import numpy as np

from solvers.board import costs, views
from solvers.board.alone import mean_landings, turns_without_each
from solvers.board.course import Course
from solvers.board.fairness import search_of
from solvers.board.moves import jumps_on_board
from solvers.board.player import Player
from solvers.board.rules import BoardRace
from solvers.board.squares import read_jumps
from solvers.chains.head_starts import FairStart, Start, Starts, start_of
from solvers.chains.seats import PLAYER, gap_between
from solvers.core.arithmetic import FLOATS, Array, Number
from solvers.core.columns import Columns
from solvers.core.cost import Cost
from solvers.core.declarations import Figure, Table, View
from solvers.core.solution import Solution

_ENDLESS = "The game can go on for ever, because every player can be trapped."
_SELDOM_OVER = "Too many games go on for ever, because every player can be trapped."


class BoardSolution(Solution[BoardRace]):
    @cached_property
    def _in_floats(self) -> BoardSolution:
        return BoardSolution(self.rules) if self.arithmetic.exact else self

    @cached_property
    def _players(self) -> dict[str, Player]:
        all_dice = dict.fromkeys(self.rules.each("dice"))
        return {dice: Player(self.rules, dice, self.arithmetic) for dice in all_dice}

    def _seat(self, seat: int) -> tuple[Player, int]:
        return self._players[self.rules.each("dice")[seat]], self.rules.each("head_start")[seat]

    @cached_property
    def _course(self) -> Course:
        if self.arithmetic.exact and self.rules.rounds is None:
            return self._in_floats._course
        return Course(self.rules, self._players, self.arithmetic)

    @cached_property
    def _landings(self) -> Array:
        player, start = self._seat(0)
        return mean_landings(player.moves, start)

    @cached_property
    def _turns_without(self) -> dict[int, Number | None]:
        """By the square that the removed jump starts on."""
        player, start = self._seat(0)
        jumps = [square for square, _ in jumps_on_board(self.rules) if self._landings[square]]
        turns = turns_without_each(player.moves, start, jumps) if jumps else []
        unused = [square for square, _ in read_jumps(self.rules.jumps) if square not in jumps]
        unchanged = dict.fromkeys(unused, self.expected_turns(0)) if unused else {}
        return unchanged | dict(zip(jumps, turns, strict=True))

    @cached_property
    def _sizes(self) -> costs.Sizes:
        return costs.Sizes(self.rules, lambda: self._in_floats._players)

    def _course_cost(self, seat: int = 0) -> Cost:
        return self._sizes.course(self.arithmetic)

    def _by_round_cost(self) -> Cost:
        return self._sizes.course(self.arithmetic, by_round=True)

    def _means_cost(self, seat: int = 0) -> Cost:
        return self._sizes.means(self.arithmetic, seat)

    def _jumps_cost(self) -> Cost:
        return self._sizes.means(self.arithmetic, each_jump=True)

    def simulation_cost(self, games: int) -> Cost:
        return self._sizes.simulation(games)

    @Figure("{} wins", "chance", cost=_course_cost, per=PLAYER, has_fraction=False)
    def win(self, seat: int) -> Number:
        return self._course.chance(seat)

    @Figure(
        "No winner",
        "chance",
        "Time runs out, or every player is trapped.",
        cost=_course_cost,
        has_fraction=False,
    )
    def no_winner(self) -> Number:
        return self._course.chance(-1)

    @Figure(
        "Seat gap",
        "chance",
        "The highest win chance less the lowest.",
        cost=_course_cost,
        has_fraction=False,
        is_difference=True,
    )
    def seat_gap(self) -> Number:
        return gap_between([self.win(seat) for seat in range(self.rules.players)])

    @Figure(
        "Mean length",
        "rounds",
        "Over all games.",
        cost=_course_cost,
        undefined=_ENDLESS,
        has_fraction=False,
    )
    def expected_rounds(self) -> Number | None:
        return self._course.expected_rounds()

    @Figure(
        "Median length",
        "rounds",
        "Half of games are over by then.",
        cost=_course_cost,
        undefined=_SELDOM_OVER,
        has_fraction=False,
        cut_off=True,
    )
    def median_rounds(self) -> Number | None:
        return self._course.over_by(5)

    @Figure(
        "90% over by",
        "rounds",
        "Nine games in ten are over by then.",
        cost=_course_cost,
        undefined=_SELDOM_OVER,
        has_fraction=False,
        cut_off=True,
    )
    def rounds_90(self) -> Number | None:
        return self._course.over_by(9)

    @Figure(
        "{} alone takes",
        "turns",
        "Mean turns to finish, missed ones included, with no round limit.",
        cost=_means_cost,
        undefined="This player can be trapped, and then never finishes.",
        per=PLAYER,
    )
    def expected_turns(self, seat: int) -> Number | None:
        player, start = self._seat(seat)
        return player.expected_turns(start)

    @Table("Who wins in which round", cost=_by_round_cost)
    def rounds(self) -> Columns:
        return self._course.endings().wins_table()

    @Table(
        "Rounds played",
        cost=_by_round_cost,
        chances=("over_by",),
        headings={"chance": "Ends in this round", "over_by": "Over by this round"},
    )
    def length(self) -> Columns:
        return self._course.endings().length_table()

    @Table(
        "Player 1's mean landings on each square",
        cost=_means_cost,
        headings={"landings": "Mean landings a game"},
    )
    def squares(self) -> Columns:
        landings = self._column(self._landings)
        return {"square": np.arange(len(landings)), "landings": landings}

    @Table(
        "Each jump's use, and player 1's mean turns without it",
        cost=_jumps_cost,
        headings={
            "from": "From square",
            "to": "To square",
            "taken": "Mean times taken a game",
            "turns_without": "Mean turns without it",
        },
    )
    def jumps(self) -> Columns:
        jumps, in_play = read_jumps(self.rules.jumps), dict(jumps_on_board(self.rules))
        never = self.arithmetic.number(0)
        taken = [self._landings[start] if start in in_play else never for start, _ in jumps]
        starts, ends = np.array(jumps, int).reshape(-1, 2).T
        return {
            "from": starts,
            "to": ends,
            "taken": self._column(taken),
            "turns_without": self._column([self._turns_without[start] for start, _ in jumps]),
        }

    def _column(self, means: Any) -> Array:
        """With an empty cell for a mean that has no end."""
        cells = [None if mean == math.inf else mean for mean in means]
        return np.array(cells, self.arithmetic.dtype)

    @View(cost=lambda solution: solution._sizes.moves)
    def reach(self) -> views.Reach:
        return views.reach(self.rules, self._in_floats._players)

    @View(cost=lambda solution: solution._sizes.moves)
    def shortest_game(self) -> int | None:
        """The first round in which somebody can win; None if there is none within the limit."""
        seats = {self._in_floats._seat(seat) for seat in range(self.rules.players)}
        turns = [player.fewest_turns(start) for player, start in seats]
        last = self.rules.rounds or math.inf
        return min((each for each in turns if each and each <= last), default=None)

    @View(cost=lambda solution, seat, rounds: solution._sizes.position(rounds))
    def position(self, seat: int, rounds: int) -> views.Position:
        """Where a player, counted from 0, stands after so many turns alone."""
        if not 0 <= seat < self.rules.players or rounds < 0:
            raise ValueError(f"There is no player {seat + 1} after round {rounds}.")
        return views.position(*self._in_floats._seat(seat), rounds)

    @View(cost=lambda solution: solution._sizes.means(FLOATS))
    def landings(self) -> Array:
        """[square]: player 1's mean landings; infinite where a trapped player keeps landing."""
        return self._in_floats._landings

    @View(cost=lambda solution: solution._sizes.means(FLOATS, each_jump=True))
    def jump_effects(self) -> list[views.JumpEffect]:
        """The jumps that are in play, the largest effect on the length first."""
        floats = self._in_floats
        jumps = jumps_on_board(self.rules)
        if not jumps:
            return []
        turns = float(floats.expected_turns(0) or math.inf)
        effects = [
            views.JumpEffect(
                start,
                end,
                taken=float(floats._landings[start]),
                turns_with=turns,
                turns_without=float(floats._turns_without[start] or math.inf),
            )
            for start, end in jumps
        ]
        return views.ranked(effects)

    @View(cost=lambda solution: solution._sizes.fair_start())
    def fair_start(self) -> FairStart:
        def solved(starts: Starts) -> Start:
            rules = self.rules.replace(head_start=starts)
            race = self._in_floats if rules == self.rules else BoardSolution(rules)
            return start_of(starts, race)

        players = self._in_floats._players
        search = search_of(self.rules, {dice: each.moves for dice, each in players.items()})
        tried_all = search.run()
        return search.shortlist.result(solved, tried_all)
