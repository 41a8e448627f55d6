"""What this game's tests and the shared ones try: small random rules, and awkward links."""

from hypothesis import strategies as st

from tabletop_odds import DiceRace
from tests.random_rules import dice, each


@st.composite
def races(draw, rounds=st.integers(1, 6), players=st.sampled_from([2, 2, 2, 3, 4])):  # noqa: B008
    seats, scoring = draw(players), draw(st.sampled_from(list(DiceRace.scoring.options)))
    target = draw(st.integers(1, {2: 9, 3: 6, 4: 4}.get(seats, 3)))
    faces = dice(-2 if scoring in ("difference", "point") else 0, {2: 4, 3: 3}.get(seats, 2))
    return DiceRace(
        players=seats,
        dice=draw(each(faces, seats)),
        target=target,
        rounds=draw(rounds),
        scoring=scoring,
        capped=draw(st.booleans()),
        head_start=draw(each(st.integers(0, target - 1), seats) | st.just(0)),
        time_up=draw(st.sampled_from(["no_winner", "leader"])),
        catch_up=draw(st.sampled_from([0, 0, 1, 3])) if seats == 2 else 0,
    )


RANDOM_RULES = races(rounds=st.none() | st.integers(1, 8))

TABS = ["odds", "fairness", "length", "drama", "dice"]
# Each worked question on Home, and what the page that it opens must say.
ANSWERS = {
    "Which head starts even out four players?": "Starting on 0, 1, 2 and 3 narrows the gap",
    "Does a swingy d12 beat a steady 2d6?": "Player 2 wins 65.7% to player 1's 34.3%",
}
# A link's query, and what one of the tabs must say.
AWKWARD_LINKS = [
    ("dice=d1&rounds=none&base.rounds=5", "Nobody can ever score"),
    ("target=1&rounds=1&base.dice=d1&base.rounds=none", "1 round"),
    ("players=8&target=1000&rounds=1000&scoring=turns&base.players=2", "8 players"),
    ("target=1000&rounds=1000&catch_up=1", "Too large"),
    ("dice=d8-d4&dice=dF&rounds=none&base.players=5", "d8-d4 and dF"),
]
LINKS_FOR_TOOLS = [AWKWARD_LINKS[n][0] for n in (0, 1)]

# What the file and the link in tests/files/format_1 hold, and the defaults of that format.
KEPT_RULES = DiceRace(
    players=2,
    dice=["2d6+1", "d{0,0,1,9}"],
    target=30,
    rounds=None,
    scoring="turns",
    capped=True,
    head_start=[0, 3],
    time_up="leader",
    catch_up=2,
)
KEPT_DEFAULTS = (
    "players=2&dice=d6&target=20&rounds=10&scoring=difference&capped=false"
    "&head_start=0&time_up=no_winner&catch_up=0"
)
