"""Small random rules with every rule in play, for this game's tests and the shared ones."""

from hypothesis import strategies as st

from solvers.board.rules import BoardRace
from tests.random_rules import dice, each


@st.composite
def boards(draw, rounds=st.none(), players=st.sampled_from([1, 2, 2, 3]), most_squares=12):  # noqa: B008
    seats, squares = draw(players), draw(st.integers(2, most_squares))
    square = st.integers(0, squares + 1)  # so some do not fit on the board
    jumps = draw(st.dictionaries(square, square, max_size=5))
    return BoardRace(
        players=seats,
        dice=draw(each(dice(), seats)),
        squares=squares,
        jumps={start: end for start, end in jumps.items() if start != end},
        miss=draw(st.lists(square, max_size=3)),
        finish=draw(st.sampled_from(list(BoardRace.finish.options))),
        again_on=draw(st.none() | st.integers(0, 4)),
        head_start=draw(each(st.integers(0, squares - 1), seats) | st.just(0)),
        rounds=draw(rounds),
    )


RANDOM_RULES = boards(rounds=st.none() | st.integers(1, 8), most_squares=8)
