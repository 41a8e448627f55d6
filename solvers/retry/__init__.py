"""Paying for a sure success, against rolling and retrying."""

from solvers.core.game import Game, Log, Outcome
from solvers.retry import simulator
from solvers.retry.rules import RetryCost, sixths
from solvers.retry.solver import RetrySolution
from solvers.retry.written import written

PRESETS = {
    "First Martians": RetryCost(),
    "First Martians, four players": RetryCost(wound_cost=2),
    "Robinson Crusoe": RetryCost(
        actions=["Build", "Gather", "Explore"],
        success=sixths(4, 5, 5),
        wound=sixths(4, 1, 3),
        adventure=sixths(3, 3, 5),
    ),
    "Heist": RetryCost(
        actions=["Hack", "Safe", "Sneak", "Research"],
        success=sixths(4, 3, 5, 3),
        wound=sixths(4, 3, 6, 1),
        wound_on="failure",
        adventure=sixths(1, 2, 1, 2),
        pawns=[1, 2, 1, 1],
        sure_extra=[2, 3, 1, 1],
        needed=[2, 1, 3, 0],
        wound_cost=2,
        turns=4,
        budget=4,
        pawn_word="hour",
        wound_word="alarm",
        adventure_word="complication",
        morale_word="insight",
    ),
}


def _log(rules: RetryCost) -> Log:
    yes, no = (
        ("yes", "y", "true", "1", "finished", "won"),
        ("no", "n", "false", "0", "failed", "lost"),
    )
    outcomes = {
        name: (
            Outcome(f"{name}: plan finished", yes, f"finish_best_{number}"),
            Outcome(f"{name}: plan failed", no, f"finish_best_{number}", opposite=True),
        )
        for number, name in enumerate(rules.actions, 1)
    }
    if rules.has_scenario:
        finished = Outcome("Scenario finished", yes, "finish_scenario")
        failed = Outcome("Scenario failed", no, "finish_scenario", opposite=True)
        outcomes["The scenario" if "Scenario" in outcomes else "Scenario"] = finished, failed
    return Log(("finished", "result", "won"), outcomes, subject="action")


GAME = Game(
    slug="retry-cost",
    title="Retry cost",
    blurb=(
        "Players can gamble on a cheap roll that may fail or backfire, or spend more to be sure. "
        "See whether that is a real choice, and whether they can finish in time."
    ),
    rules=RetryCost,
    solution=RetrySolution,
    presets=PRESETS,
    play=simulator.play,
    story=simulator.story,
    log=_log,
    focus=("expected_cost_1", "success_1"),
    written=written,
)
