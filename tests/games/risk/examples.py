"""Small random rules with every rule in play, for this game's tests and the shared ones."""

from hypothesis import strategies as st

from tabletop_odds import Risk
from tests.random_rules import dice, each


@st.composite
def battles(draw):
    attackers, defenders = (
        draw(st.integers(1, 8)),
        draw(st.lists(st.integers(1, 5), min_size=1, max_size=3)),
    )
    attack, defend = draw(st.integers(1, 4)), draw(st.integers(1, 4))
    bonuses = st.sampled_from([0, 0, 0, 1, -1, 2, -3])
    return Risk(
        attackers=attackers,
        defenders=defenders,
        max_attack_dice=attack,
        max_defend_dice=defend,
        attack_die=draw(dice(-1)),
        defend_die=draw(each(dice(-1), len(defenders))),
        defence=draw(st.sampled_from(["classic", "ratio", "optimal", "optimal"])),
        ratio=draw(st.sampled_from([0, "0.1", "1/3", 1, 2, 10])),
        ties=draw(st.sampled_from(["defender", "attacker"])),
        retreat_at=draw(st.integers(0, attackers - 1) | st.just(0)),
        attack_bonus=draw(each(bonuses, attack)),
        defend_bonus=draw(each(bonuses, defend)),
        clamp=draw(st.booleans()),
    )


RANDOM_RULES = battles()
