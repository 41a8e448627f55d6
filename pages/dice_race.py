from functools import partial

from solvers.race import GAME
from solvers.race.solver import RaceSolution
from tabletop_odds.ui.layout import game_page
from tabletop_odds.ui.page import Page
from tabletop_odds.ui.widgets import button, guarded, show, table, whole_number
from tabletop_odds.words import race as words
from tabletop_odds.words.figures import reading

METHOD = r"""
The chance of each set of scores $s$ after round $r$ follows from the round before. A game leaves
this sum in the round in which it ends:

$$
P_r(s) = \sum_{g} \Pr(\text{a round gives } g)\; P_{r-1}(s - g)
$$

That grid is too large for many players, so it is used only for catch-up, lead changes and
comebacks. **With one scorer a round**, the totals are independent once it is known who scored in
which rounds. If player $i$ scores with chance $p_i$ and reaches the target with their $k$-th score
with chance $c_i(k)$, and $o_i(m)$ is the chance that $m$ other rounds end nothing:

$$
\operatorname{win}_i(r) = \sum_{k=1}^{r} \binom{r-1}{k-1}\, p_i^{k}\, (1-p_i)^{r-k}\;
c_i(k)\; o_i(r-k)
$$

**When all add their own roll**, the players are independent. With $g_j(r)$ the chance that $j$ is
still short of the target after $r$ rolls, playing in turn gives:

$$
\operatorname{win}_i(r) = c_i(r) \prod_{j<i} g_j(r) \prod_{j>i} g_j(r-1)
$$

The winner's points per round is the mean of score ÷ rounds over won games: a mean of ratios, not a
ratio of means.
"""


def fairness_tab(page: Page) -> None:
    grid = page.cards()
    with grid.cell():
        page.chart("fairness")
    with grid.cell(), guarded():
        fair = page.result.view(RaceSolution.fair_start)
        show("finding", words.fair_start(page.result, fair))
        if words.evens_out(page.result, fair):
            table(words.fair_table(page.result, fair))
            button(
                "Apply these head starts", partial(page.desk.change, "head_start", fair.head_start)
            )


def length_tab(page: Page) -> None:
    page.charts("length", "score-spread")


def drama_tab(page: Page) -> None:
    if page.rules.players != 2:
        show("note", words.NEEDS_TWO)
        return
    names = ("lead_changes", "comeback", "winning_margin")
    show("readings", [reading(name, page.result, page.scene.baseline) for name in names])
    grid = page.cards()
    with grid.cell():
        page.chart("winning-margin")
    with grid.cell():
        page.chart("outlook")
        if last := page.rules.rounds:
            whole_number(
                page.desk, "round", "Before round", 1, last, page.scene.pick("round", 1, last)
            )


def dice_tab(page: Page) -> None:
    page.charts("rolls", "round-points")


game_page(
    GAME,
    {"Fairness": fairness_tab, "Length": length_tab, "Drama": drama_tab, "Dice": dice_tab},
    METHOD,
)
