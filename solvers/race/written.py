"""A dice race, written as a turn."""

from collections.abc import Sequence

from solvers.chains.seats import roll_in_turn, seat_the_players
from solvers.core.written import Written
from solvers.race.rules import DiceRace


def written(rules: DiceRace, row: int) -> Written:
    in_turn = rules.scoring == "turns"
    score = "min(points, target)" if rules.capped else ""
    text = Written(rules.players, None if rules.leader_wins else rules.rounds, score)
    starts, needs_seats = rules.each("head_start"), rules.leader_wins or not in_turn
    dice = seat_the_players(text, "points", starts, rules.each("dice"), needs_seats)
    text.counter("target", rules.target, shared=True)
    if rules.catch_up:
        text.counter("catch_up", rules.catch_up, shared=True)
    (_one_player_rolls if in_turn else _both_roll)(text, rules, dice)
    if rules.leader_wins and rules.rounds:
        text.counter("rounds_left", rules.rounds, shared=True)
        text.add("if seat = 2: rounds_left -= 1" if in_turn else "rounds_left -= 1")
        _the_leader_wins(text, "rounds_left <= 0", "Time up")
    return text


def _one_player_rolls(text: Written, rules: DiceRace, dice: Sequence[str]) -> None:
    roll_in_turn(text, dice)
    if rules.catch_up:
        text.add("if points < other.points: roll += catch_up")
    text.add("points += roll", "if points >= target: win")


def _both_roll(text: Written, rules: DiceRace, dice: Sequence[str]) -> None:
    text.add("# Both roll at once, so player 1's turn is the whole round.", "if seat = 2: end turn")
    for note, die in zip(("mine", "theirs"), dice, strict=True):
        text.add(f"throw {die}; {note} = {die}.total")
    if rules.catch_up:
        text.add("if points < other.points: mine += catch_up")
        text.add("if other.points < points: theirs += catch_up")
    if rules.scoring == "together":
        text.add("points += mine", "other.points += theirs")
        _the_leader_wins(text, "points >= target or other.points >= target", "Draw")
        return
    gain = {"difference": "{} - {}", "roll": "{}", "point": "1"}[rules.scoring]
    text.add(
        f"if mine > theirs: points += {gain.format('mine', 'theirs')}",
        f"if theirs > mine: other.points += {gain.format('theirs', 'mine')}",
        "if points >= target: win",
        "if other.points >= target: lose",
    )


def _the_leader_wins(text: Written, when: str, otherwise: str) -> None:
    with text.under(f"if {when}"):
        text.add("if points > other.points: win", "if points < other.points: lose")
        text.add(f"end {otherwise}")
