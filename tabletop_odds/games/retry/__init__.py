"""The retry game, as it is put before a person."""

from solvers.retry.rules import RetryCost
from tabletop_odds.games.retry import (
    aid,
    charts,
    plan_charts,
    scenario_charts,
    scenario_words,
    words,
)
from tabletop_odds.games.retry.cost_table import cost_table
from tabletop_odds.presentation import Presentation
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.variants.distribution import Distribution


def _distributions(solved: SolvedDesign[RetryCost]) -> list[Distribution]:
    action, mean = solved.rules.actions[solved.picked_row], solved.for_picked_row("expected_cost_1")
    label = f"{action}: cost of rolling"
    return [Distribution(label, "distribution", "cost", mean, where=("action", action))]


PRESENTATION = Presentation(
    sentence=words.sentence,
    caption=words.caption,
    verdict=words.verdict,
    offers=words.offers,
    headline=words.headline,
    aid=aid.tables,
    charts={
        "cost-table": cost_table,
        "cost-distribution": charts.cost_distribution,
        "scenario-map": scenario_charts.by_turns_and_budget,
        "bottleneck": scenario_charts.bottleneck,
        "scenario-gain": scenario_charts.gain,
        "break-even": charts.break_even,
        "finish": plan_charts.finish,
        "best-play": plan_charts.best_play,
        "choice-map": charts.choice_map,
        "cost-sources": charts.cost_sources,
        "rolls-needed": charts.rolls_needed,
    },
    distributions=_distributions,
    lower_is_better=("expected_rolls", "expected_cost", "sure_cost", "cost_variance"),
    tables={"this-turn": scenario_words.this_turn},
)
