"""What this game's tests and the shared ones try: small random rules, and awkward links."""

from hypothesis import strategies as st

from solvers.skirmish.rules import Skirmish

CHANCES = st.sampled_from(["1/6", "1/3", "1/2", "7/10", "1/2", 0, 1])


@st.composite
def skirmishes(draw, most=2):
    """In half of them the units differ in little but name, which makes exact ties common."""
    kinds, is_tied = draw(st.sampled_from([1, 2, 2, 3, 3])), draw(st.booleans())

    def column(values):
        if is_tied and draw(st.integers(0, 3)):
            return [draw(values)] * kinds
        return draw(st.lists(values, min_size=kinds, max_size=kinds))

    health = column(st.sampled_from([1, 1, 1, 2, 2, 3, 0]))
    fighter = draw(st.integers(0, kinds - 1))
    health[fighter] = health[fighter] or 1
    armies = []
    for _ in range(2):
        counts = column(st.integers(0, most))
        if not any(count and lives for count, lives in zip(counts, health, strict=True)):
            counts[fighter] = draw(st.integers(1, most))
        armies.append(counts)
    on_the_field = sum(count for count, lives in zip(armies[0], health, strict=True) if lives)
    attack = column(CHANCES)
    return Skirmish(
        units=["Spear", "Bow", "Horse"][:kinds],
        attackers=armies[0],
        defenders=armies[1],
        attack=attack,
        defence=attack if is_tied else column(CHANCES),
        shots=column(st.sampled_from([1, 1, 2, 0])),
        health=health,
        cost=column(st.sampled_from([2, 3, "2.5", 4, 7, 0])),
        first_strike=column(st.booleans()),
        volley=column(st.sampled_from([0, 0, 1, 2])),
        damage=draw(st.sampled_from(["spread", "focus"])),
        rounds=draw(st.none() | st.integers(1, 4)),
        retreat_at=draw(st.just(0) | st.integers(0, on_the_field - 1)),
        budget=draw(st.sampled_from([6, 5, 7, 3])),
    )


RANDOM_RULES = skirmishes()

TABS = ["odds", "balance", "best-play"]
# Each worked question on Home, and what the page that it opens must say.
ANSWERS = {
    "Can one hero beat a horde?": "The attacker wins 70% of battles",
    "Do archers, pikes and cavalry form a cycle?": "The units form a cycle",
}
# A link's query, and what one of the tabs must say.
AWKWARD_LINKS = [
    ("attack=0&defence=0&cost=0&base.rounds=2", "Nobody can hit"),
    ("attackers=200&defenders=200&health=20&shots=10&budget=1000", "Too large"),
    ("units=<b>*Orc*&attackers=1&defenders=1&attack=1&volley=1&budget=1", "buys no army"),
    ("cost=20&cost=22&cost=24&rounds=3&retreat_at=1", "buys no army above"),
]
LINKS_FOR_TOOLS = [AWKWARD_LINKS[0][0], f"{AWKWARD_LINKS[1][0]}&attack=1/1000&defence=1/1000"]

# What the file and the link in tests/files/format_1 hold, and the defaults of that format.
KEPT_RULES = Skirmish(
    units=["Spear & shield", "Knight", "Catapult"],
    attackers=[4, 2, 0],
    defenders=[5, 0, 1],
    attack=["1/3", "7/10", 0],
    defence="1/2",
    shots=[1, 2, 0],
    health=[1, 2, 0],
    cost=[2, "7.5", 4],
    first_strike=[True, False, False],
    volley=[0, 0, 3],
    damage="focus",
    rounds=5,
    retreat_at=1,
    budget=30,
)
KEPT_DEFAULTS = (
    "units=Infantry&units=Artillery&units=Tank&attackers=3&attackers=1&attackers=2"
    "&defenders=6&defenders=0&defenders=0&attack=1/6&attack=2/6&attack=3/6"
    "&defence=2/6&defence=2/6&defence=3/6&shots=1&health=1&cost=3&cost=4&cost=6"
    "&first_strike=false&volley=0&damage=spread&rounds=none&retreat_at=0&budget=24"
)
