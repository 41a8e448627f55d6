"""What this game's tests and the shared ones try: small random rules, and awkward links."""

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

TABS = ["odds", "jumps", "fairness"]
# Each worked question on Home, and what the page that it opens must say.
ANSWERS = {
    "How much longer is an exact finish?": "23.97 rounds 26.33 rounds +2.36",
    "Can a ladder make the game longer?": "The ladder from 20 to 22 makes the game longer",
}
# A link's query, and what one of the tabs must say.
AWKWARD_LINKS = [
    ("dice=d1&jumps=5>2&base.rounds=5", "Nobody can reach the finish"),
    ("players=1&squares=2&rounds=1&base.dice=d{0}", "No effect, for lack of room on 2 squares"),
    ("dice=2d6&dice=d6&finish=exact&base.players=8", "Player 1 can be trapped on square 29"),
    ("players=8&squares=500&jumps=3>400,+499>0&miss=7+9&base.squares=9", "square 7 or 9 loses"),
    (f"dice=d2&squares=60&jumps={','.join(f'{n}>0' for n in range(1, 60, 2))}", "Too large"),
]
LINKS_FOR_TOOLS = [AWKWARD_LINKS[n][0] for n in (0, 1)]

# What the file and the link in tests/files/format_1 hold, and the defaults of that format.
KEPT_RULES = BoardRace(
    players=3,
    dice=["2d6+1", "d{0,1,1,9}", "d6"],
    squares=40,
    jumps="2>20, 17>0, 31>40, 45>3",
    miss="10, 20",
    finish="bounce",
    again_on=6,
    head_start=[0, 3, 5],
    rounds=50,
)
KEPT_DEFAULTS = (
    "players=2&dice=d6&squares=30&jumps=3>11,6>17,9>18,14>4,19>8,21>27,24>16,28>12"
    "&miss=&finish=pass&again_on=none&head_start=0&rounds=none"
)
