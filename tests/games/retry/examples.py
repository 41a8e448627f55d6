"""Small random rules with every rule in play, for this game's tests and the shared ones."""

from fractions import Fraction

from hypothesis import strategies as st

from tabletop_odds import RetryCost
from tests.random_rules import each


@st.composite
def retries(draw):
    count = draw(st.integers(1, 2))
    chances = st.sampled_from([0, 1, "5/6", "1/2", "1/3", "0.83", "1/8", "2/3"])

    def quarters(most):
        return Fraction(draw(st.integers(0, most)), 4)

    return RetryCost(
        actions=["Dig", "Swim"][:count],
        success=draw(each(chances, count)),
        wound=draw(each(chances, count)),
        adventure=draw(each(chances, count)),
        pawns=draw(each(st.integers(1, 3), count)),
        sure_extra=draw(each(st.integers(0, 3), count)),
        wound_cost=quarters(20),
        adventure_cost=quarters(8),
        morale_value=quarters(3),
        tasks=draw(st.integers(1, 5)),
        turns=draw(st.integers(1, 4)),
        budget=draw(st.integers(1, 5)),
    )


RANDOM_RULES = retries()
