"""Real throws, rerolled by the solver's choices."""

import numpy as np
import pytest

from solvers.analysis.simulate import simulate
from solvers.games import solve
from solvers.pool import GAME, PRESETS, DicePool

TWO = {"dice": ["A", "B"], "rerolls": 2}


@pytest.mark.parametrize(
    "rules",
    [
        DicePool(faces="4x -, hit!, 2 + hit!", score="total - hit", need=0, rerolls=1),
        DicePool(**TWO, role=["own", "fixed"], score="beats(A, B)", need=3),
        DicePool(**TWO, faces=["d4", "d6"], count=2, keeping="one_more", locked="1", need=16),
        DicePool(**TWO, faces=["d6", "d{1..6:2}"], role=["own", "deck"], score="alike", need=4),
        DicePool(**TWO, count=2, reroll_most=1, need=18, goal=50, bands="Low, High from 20"),
    ],
)
def test_real_throws_come_to_the_solvers_figures(rules):
    table, figures = simulate(rules, 40_000, seed=2), solve(rules).figures
    assert list(table.dropna().index) == [name for name in figures if figures[name] is not None]
    for name, _, low, high in table.dropna().itertuples():
        assert low - (high - low) / 4 <= figures[name] <= high + (high - low) / 4, name
    assert table.low["success"] > table.high["success_unaided"]


def test_in_a_sample_game_kept_dice_stay_and_the_score_is_that_of_the_last_throw():
    for seed in range(10):
        story = GAME.story(PRESETS["Keep one each throw"], np.random.default_rng(seed))
        throws = [list(map(int, shown.split(", "))) for shown in story["Shows"]]
        for count, (kept, then) in enumerate(zip(story["Keeps"], throws[1:], strict=False), 1):
            kept = list(map(int, kept.split(", ")))
            assert len(kept) >= count
            assert all(kept.count(face) <= then.count(face) for face in kept)
        assert story["End"].iloc[-1].startswith(f"Scores {sum(throws[-1])}:")
