"""Small random rules with every rule in play, for this game's tests and the shared ones."""

from hypothesis import strategies as st

from solvers.skirmish.rules import Skirmish

CHANCES = st.sampled_from(["1/6", "1/3", "1/2", "7/10", "1/2", 0, 1])


@st.composite
def skirmishes(draw, most=2):
    kinds = draw(st.sampled_from([1, 2, 2, 3, 3]))

    def column(values):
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
    return Skirmish(
        units=["Spear", "Bow", "Horse"][:kinds],
        attackers=armies[0],
        defenders=armies[1],
        attack=column(CHANCES),
        defence=column(CHANCES),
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
