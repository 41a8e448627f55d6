"""What this game's tests and the shared ones try: small random rules, and awkward links."""

from fractions import Fraction

from hypothesis import strategies as st

from tabletop_odds import RetryCost
from tests.games.retry.plain import planner, scenario_planner
from tests.random_rules import each


@st.composite
def retries(draw):
    """Half of them have few chances and whole costs, which make exact ties and zeros common."""
    count, is_tied = draw(st.integers(1, 2)), draw(st.booleans())
    chances = [0, 1, "1/3", "2/3"] + ([] if is_tied else ["5/6", "1/2", "0.83", "1/8"])
    chances = st.sampled_from(chances)

    rolls = st.sampled_from(["any", "any", "failure", "success"])

    def quarters(most):
        return Fraction(draw(st.sampled_from(range(0, most + 1, 4 if is_tied else 1))), 4)

    return RetryCost(
        actions=["Dig", "Swim"][:count],
        success=draw(each(chances, count)),
        wound=draw(each(chances, count)),
        adventure=draw(each(chances, count)),
        pawns=draw(each(st.integers(1, 3), count)),
        sure_extra=draw(each(st.integers(0, 3), count)),
        wound_on=draw(each(rolls, count)),
        adventure_on=draw(each(rolls, count)),
        needed=draw(each(st.integers(0, 2), count)),
        wound_cost=quarters(20),
        adventure_cost=quarters(8),
        morale_value=quarters(3),
        tasks=draw(st.integers(1, 5)),
        turns=draw(st.integers(1, 4)),
        budget=draw(st.integers(1, 5)),
    )


@st.composite
def scenarios(draw):
    """With a third action, and some tasks."""
    rules = draw(retries()).replace(actions=["Dig", "Swim", "Climb"], turns=draw(st.integers(1, 3)))
    needed = [draw(st.integers(1, 2)), draw(st.integers(0, 2)), draw(st.integers(0, 1))]
    return rules.replace(needed=draw(st.permutations(needed)), success_3="1/2")


RANDOM_RULES = retries()


def chance_against(rules, figure):
    if figure == "finish_scenario":
        return 1 - scenario_planner(rules)[0](rules.turns, rules.each("needed"), 0)
    action = rules.action(int(figure.rpartition("_")[2]) - 1)
    return 1 - planner(action, rules.budget, "best")[0](rules.turns, rules.tasks, 0)


TABS = ["odds", "actions", "plan", "scenario", "real-choice"]
# Each worked question on Home, and what the page that it opens must say.
ANSWERS = {
    "Can the crew pull off the heist in time?": "Safe is the bottleneck",
    "When does a deadline make rolling right?": "paying alone cannot finish in time",
    "What would make rolling a real choice?": "Wound chance 3/6 → 1/6",
}
# A link's query, and what one of the tabs must say.
AWKWARD_LINKS = [
    ("success=0&base.success=1", "cannot succeed"),
    ("success=1&wound=0&adventure=0&budget=1&turns=1&tasks=1&base.success=0", "rolling beats"),
    ("actions=Dig&success=1/1000&pawns=10&base.actions=Fly", "11,000"),
    ("success=1e-20&tasks=30&turns=20&budget=12", "Too large"),
    ("needed=5&budget=30&turns=20", "Lower the scenario"),
    ("needed=1&success=0&sure_extra=10&base.needed=0&pawn_word=die/dice", "No play finishes"),
]
LINKS_FOR_TOOLS = [AWKWARD_LINKS[n][0] for n in (0, 1)]

# What the file and the link in tests/files/format_1 hold, and the defaults of that format.
KEPT_RULES = RetryCost(
    actions=["探索", "=1+1"],
    success=["5/6", "0.83"],
    wound="1/3",
    adventure=[0, 1],
    pawns=[1, 2],
    sure_extra=[2, 0],
    wound_cost=2,
    adventure_cost=0.75,
    morale_value=0.25,
    tasks=7,
    turns=4,
    budget=5,
)
KEPT_DEFAULTS = (
    "actions=Explore&actions=Gather&actions=Research&actions=Build"
    "&success=5/6&success=5/6&success=4/6&success=4/6"
    "&wound=3/6&wound=2/6&wound=2/6&wound=2/6"
    "&adventure=3/6&pawns=1"
    "&sure_extra=1&wound_cost=1&adventure_cost=1&morale_value=0&tasks=5&turns=3&budget=3"
)
