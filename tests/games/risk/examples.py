"""What this game's tests and the shared ones try: small random rules, and awkward links."""

from hypothesis import strategies as st

from tabletop_odds import Risk, solve
from tests.random_rules import dice, each


@st.composite
def battles(draw):
    """Half of them have coins and blank dice alone, which make exact ties and zeros common."""
    die = draw(st.sampled_from([dice(-1), st.sampled_from(["d2", (1,), (1, 2, 2), (0, 3)])]))
    attackers, defenders = (
        draw(st.integers(1, 8)),
        draw(st.lists(st.integers(1, 5), min_size=1, max_size=3)),
    )
    attack, defend = draw(st.integers(1, 4)), draw(st.integers(1, 4))
    bonuses = st.sampled_from([0, 0, 0, 1, -1, 2, -3])
    leaders, spares = st.none() | st.none() | die, st.sampled_from([0, 0, 0, 1, 2])
    return Risk(
        attack_leader=draw(leaders),
        defend_leader=draw(each(leaders, len(defenders))),
        attack_spare=min(draw(spares), 5 - attack),
        defend_spare=min(draw(spares), 5 - defend),
        fort=draw(each(bonuses, len(defenders))),
        goal=draw(st.just(0) | st.integers(0, defenders[-1] - 1)),
        attackers=attackers,
        defenders=defenders,
        max_attack_dice=attack,
        max_defend_dice=defend,
        attack_die=draw(die),
        defend_die=draw(each(die, len(defenders))),
        defence=draw(st.sampled_from(["classic", "ratio", "optimal", "optimal"])),
        ratio=draw(st.sampled_from([0, "0.1", "1/3", 1, 2, 10])),
        ties=draw(st.sampled_from(["defender", "attacker", "nobody", "nobody", "both"])),
        retreat_at=draw(st.integers(0, attackers - 1) | st.just(0)),
        attack_bonus=draw(each(bonuses, attack)),
        defend_bonus=draw(each(bonuses, defend)),
        clamp=draw(st.booleans()),
    )


RANDOM_RULES = battles()


def chance_against(rules, figure):
    endings = solve(rules).tables["endings"]
    wiped_out = endings["attackers_left"] < len(rules.each("defenders"))
    return endings["chance"][wiped_out | (endings["defenders_left"] > rules.goal)].sum()


TABS = ["odds", "strategy", "battle"]
# Each worked question on Home, and what the page that it opens must say.
ANSWERS = {
    "How many armies take a territory of ten?": "An even chance takes 10 attackers",
    "What is a bunker worth?": "16.3% −29.3 pp",
    "What does one d8 commander among d6 troops change?": "72.0% +26.4 pp",
}
# A link's query, and what one of the tabs must say.
AWKWARD_LINKS = [
    ("attackers=1&defenders=1&base.attackers=3", "41.7% of battles"),
    ("attackers=2&defenders=1000&defence=optimal&base.max_defend_dice=5", "&lt;0.001%"),
    ("attackers=30&defenders=3&defenders=2&max_defend_dice=4&attack_die=dF&retreat_at=29", "both"),
    ("max_attack_dice=5&max_defend_dice=5&attack_die=d100&defend_die=d100", "Too large"),
    ("ties=nobody&attack_die=d1&defend_die=d1&defence=optimal&base.goal=9", "to a standstill"),
    ("defenders=3&defenders=2&goal=1&ties=both&defend_leader=none&defend_leader=d8", "leaving 1"),
]
LINKS_FOR_TOOLS = [AWKWARD_LINKS[n][0] for n in (0, 3)]

# What the file and the link in tests/files/format_1 hold, and the defaults of that format.
KEPT_RULES = Risk(
    attackers=16,
    defenders=[3, 2],
    defence="optimal",
    ratio="1/3",
    max_attack_dice=4,
    max_defend_dice=3,
    attack_die="d8",
    defend_die=["d6", "2d4"],
    ties="attacker",
    retreat_at=2,
    attack_bonus=-1,
    defend_bonus=[1, 0, 0],
    clamp=False,
)
KEPT_DEFAULTS = (
    "attackers=10&defenders=10&defence=ratio&ratio=1&max_attack_dice=3&max_defend_dice=2"
    "&attack_die=d6&defend_die=d6&ties=defender&retreat_at=0&attack_bonus=0"
    "&defend_bonus=0&clamp=true"
)
