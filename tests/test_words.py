import math
from fractions import Fraction

import pytest

from solvers.risk.solver import RiskSolution
from tabletop_odds import DiceRace, RetryCost, Risk, seek, solve, sweep
from tabletop_odds.charts import winners
from tabletop_odds.charts.style import in_grey
from tabletop_odds.charts.tools import Varied, sweep_map
from tabletop_odds.files.design import Design
from tabletop_odds.games.retry import words as retry
from tabletop_odds.games.retry.charts import cost_sources
from tabletop_odds.games.risk import strategy_charts as risk_strategy
from tabletop_odds.games.risk import words as risk
from tabletop_odds.presentation import summary
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words import tools
from tabletop_odds.words.figures import precise_table
from tabletop_odds.words.numbers import amount, figure_shift, figure_value, percent, precise_value


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (0, "0%"),
        (1, "100%"),
        (0.956, "95.6%"),
        (0.0002, "0.02%"),
        (0.9999, "99.99%"),
        (5e-324, "<0.001%"),
        (Fraction(1, 10**400), "<0.001%"),
        (math.nextafter(1, 0), ">99.999%"),
    ],
)
def test_only_a_sure_thing_reads_as_0_or_100_percent(chance, text):
    assert percent(chance) == text


def test_no_number_is_written_as_a_program_would():
    chance, rounds = (solve(DiceRace()).declared[name] for name in ("win_1", "expected_rounds"))
    assert [amount(each) for each in (-1.3e-8, 2.5e-5, 1.26e12)] == [
        "almost 0",
        "0.000025",
        "1.3 × 10¹²",
    ]
    assert figure_shift(chance, -1.3e-10) == "almost no change"
    assert [figure_value(rounds, each) for each in (1, 1.5)] == ["1 round", "1.50 rounds"]
    chances = (0.456533968, 1, 1 - 1e-12, 1.234567e-20, Fraction(1, 10**400))
    assert [precise_value(chance, each) for each in chances] == [
        "45.6534%",
        "100%",
        ">99.9999%",
        "1.23457 × 10⁻¹⁸%",
        "<0.0001%",
    ]


def test_method_gives_six_digits_beside_each_fraction():
    rows = precise_table(solve(DiceRace()), solve(DiceRace(), exact=True)).rows
    assert ["2.29392 points", "6480877805871607/2825235479368820"] in [row[1:3] for row in rows]


def test_amounts():
    assert [amount(each) for each in (2, 2.4, -0.0, -1.5, 0.00077, 12345.6)] == [
        "2",
        "2.40",
        "0",
        "−1.50",
        "0.00077",
        "12,346",
    ]


@pytest.mark.parametrize(
    ("rules", "verdict"),
    [
        (DiceRace(), "96% of games end with no winner."),
        (DiceRace(dice="d1", rounds=None), "Nobody can ever score with these dice."),
        (DiceRace(target=1000), "Nobody can win under these rules."),
        (
            DiceRace(target=2, rounds=100),
            "Each seat wins 50.0%, and >99.999% of games have a winner.",
        ),
        (
            RetryCost(),
            "On average, paying beats rolling for every action. "
            "But paying alone cannot finish the plan of 5 tasks in 3 turns.",
        ),
        (
            RetryCost(sure_extra=[1, 1, 1, 2], turns=5),
            "On average, rolling beats paying for Build.",
        ),
        (
            Risk(),
            "The attacker takes the territory in 45.7% of battles. "
            "Against the classic defence, always the most dice, it is 56.8%.",
        ),
    ],
)
def test_verdicts(rules, verdict):
    assert summary(SolvedDesign(Design(rules))).verdict == verdict


def test_an_undefined_figure_says_why():
    pace = summary(SolvedDesign(Design(DiceRace(target=1000)))).readings[-1]
    assert (pace.value, pace.why_missing) == ("–", "Nobody can win under these rules.")


@pytest.mark.parametrize(
    ("ratio", "sentence"),
    [
        (1, "Throw one die against 5-4 or better; otherwise two dice."),
        (
            0.1,
            "Throw one die against 3-3 or better; otherwise two dice. "
            "Exceptions: one die against 2-2 and 6-2.",
        ),
    ],
)
def test_the_rulebook_sentence(ratio, sentence):
    assert (
        risk.rulebook(
            SolvedDesign(Design(Risk(ratio=ratio))).result.view(RiskSolution.rulebook, 10, 10, 0)
        )
        == sentence
    )


def test_when_to_roll():
    said = retry.when_to_roll(SolvedDesign(Design(RetryCost())))
    assert "In the first turn, pay for 1 task and roll for 1 task." in said
    assert "73.1%" in said
    assert "never" in retry.when_to_roll(SolvedDesign(Design(RetryCost(sure_extra=0))))


def test_the_heatmap_prints_one_die_on_the_known_throws_and_marks_a_cautious_defence():
    one, _ = risk_strategy.opening_strategy(SolvedDesign(Design(Risk()))).traces
    cells = {
        (x + 1, y + 1) for y, row in enumerate(one["text"]) for x, text in enumerate(row) if text
    }
    assert cells == {(5, 4), (5, 5), (6, 4), (6, 5), (6, 6)}
    # Against 6-6 each six kills: one die is worth 1/6 − 5/6, and two are worth 2/6 − 10/6.
    assert "Two dice: losses 0.33 : 1.67, worse by 0.67 armies" in one["hovertext"][5][5]
    rings = risk_strategy.state_strategy(SolvedDesign(Design(Risk(ratio=0.1)))).traces[-1]
    assert (1, 1) in zip(rings["x"], rings["y"], strict=True)  # 2-2


def test_the_win_chances_chart_draws_the_figures_and_the_baseline():
    design = Design(DiceRace(dice=["d6", "d8"]), baseline=DiceRace())
    seats, _, baseline = winners.win_chances(SolvedDesign(design)).traces
    assert seats["y"] == pytest.approx([0.005094253, 0.349382077], abs=1e-9)
    assert baseline["y"][2] == pytest.approx(436839551583809 / 457019805007872)


def test_a_lone_task_and_a_price_have_their_units():
    assert "roll for 1 task." in retry.when_to_roll(
        SolvedDesign(Design(RetryCost(tasks=1, turns=1, budget=1)))
    )
    assert (
        retry.balance_table(SolvedDesign(Design(RetryCost())))
        .rows[0][3]
        .endswith("paying 2 pawns)")
    )


def test_a_search_with_no_answer_names_the_figure_and_rule_by_their_labels():
    with pytest.raises(ValueError, match=r"“Lead changes” is undefined .* of “Scoring”"):
        seek(DiceRace(players=3), "lead_changes", 1, vary="scoring")


def test_the_playtests_needed_for_a_log_go_by_its_most_telling_outcome():
    now, before = solve(DiceRace(dice=["d6", "d8"])), solve(DiceRace())
    outcomes = [*tools.playtest_outcomes(now).values()]
    said = tools.needed(outcomes, now, before)
    assert "“Player 2 won”" in said and "(34.9%) from the baseline (2.2%)" in said
    assert tools.needed(outcomes, now, now).startswith("Each outcome is as likely")


def test_one_hopeless_action_does_not_flatten_the_others():
    chart = cost_sources(SolvedDesign(Design(RetryCost(success=["1/1000", "5/6", 0, "4/6"]))))
    assert chart.xaxis["range"] == pytest.approx([0, 1.2 * 2.75])
    label = chart.yaxis["ticktext"][0].replace("<br>", " ")
    assert label == "Explore (2,000 pawns, off the scale)"
    assert "range" not in cost_sources(SolvedDesign(Design(RetryCost(success="1/1000")))).xaxis
    pinned = Design(RetryCost(success=["1/1000", 1, 1, 1]), baseline=RetryCost(pawns=2))
    assert cost_sources(SolvedDesign(pinned)).xaxis["range"] == pytest.approx([0, 1.2 * 4.25])


def test_a_printed_sweep_states_its_wish_and_shows_through_the_shading():
    solved, axes = SolvedDesign(Design(Risk())), {"defenders": [1, 9], "attackers": [1, 9]}
    table, declared = sweep(Risk(), axes, ["conquest"]), solved.result.declared["conquest"]
    wishes = {tools.wish(declared, "at least", 0.9): table["conquest"].to_numpy() >= 0.9}
    up, across = (Varied(solved, *each) for each in axes.items())
    chart = sweep_map(table, declared, across, up, wishes)
    assert chart.title == f"1 of 4 combinations has “{declared.label}” at least 90%"
    [shading] = [each for each in chart.traces if each["name"] == "Meets the wishes"]
    assert in_grey(shading)["colorscale"][0][1] == "rgba(0,0,0,0.36)"
