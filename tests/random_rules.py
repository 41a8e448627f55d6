"""Hypothesis strategies for small random rules, with every rule in play."""

from fractions import Fraction

from hypothesis import strategies as st

from tabletop_odds import DiceRace, RetryCost, Risk


def dice(lowest=0, sides=4):
    faces = st.lists(st.integers(lowest, 5), min_size=1, max_size=sides)
    return st.sampled_from([f"d{n}" for n in range(2, sides + 1)]) | faces.map(tuple)


def each(values, count):
    return st.lists(values, min_size=count, max_size=count) | values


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


BY_GAME = {
    "dice-race": races(rounds=st.none() | st.integers(1, 8)),
    "retry-cost": retries(),
    "risk": battles(),
}
