"""A board race, written as a turn."""

from solvers.board.moves import jumps_on_board, misses_on_board
from solvers.board.rules import MOST_ROLLS_A_TURN, BoardRace
from solvers.chains.seats import roll_in_turn, seat_the_players
from solvers.core.written import Written
from solvers.dice.notation import parse


def written(rules: BoardRace, row: int) -> Written:
    text = Written(rules.players, rules.rounds)
    starts, faces = rules.each("head_start"), rules.each("dice")
    dice = seat_the_players(text, "square", starts, faces, needs_seats=False)
    text.counter("finish", rules.squares, shared=True)
    if misses_on_board(rules):
        text.add(f"if {text.counter('resting')}: resting = 0; end turn")
    rolls_again = rules.again_on is not None
    with text.under(f"repeat {MOST_ROLLS_A_TURN} times" if rolls_again else None):
        roll_in_turn(text, dice)
        lands = ["roll > 0"] if any(parse(die).lowest == 0 for die in faces) else []
        lands += ["square + roll <= finish"] if rules.finish == "exact" else []
        with text.under(f"if {' and '.join(lands)}" if lands else None):
            _move(text, rules)
        if rolls_again:
            text.add(f"if roll != {text.counter('again_on', rules.again_on or 0, True)}: stop")
    return text


def _move(text: Written, rules: BoardRace) -> None:
    text.add("square = min(finish, square + roll)" if rules.finish == "pass" else "square += roll")
    if rules.finish == "bounce":
        text.add("if square > finish: square = max(0, finish - (square - finish))")
    text.first_of([f"square = {start}: square = {end}" for start, end in jumps_on_board(rules)])
    text.add("if square >= finish: win")
    text.add(*(f"if square = {each}: resting = 1; end turn" for each in misses_on_board(rules)))
