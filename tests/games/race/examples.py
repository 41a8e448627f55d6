"""Small random rules with every rule in play, for this game's tests and the shared ones."""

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
