"""Every kind of set, run and flush, ranked by rarity."""

from typing import NamedTuple

from solvers.cards.hands import FAMILIES, FULL_HOUSE, PAIRS, THREES, Holding
from solvers.cards.rules import Cards
from solvers.cards.solver import CardsSolution
from solvers.core.errors import TooLarge
from tabletop_odds.charts.chart import Chart, NoChart
from tabletop_odds.charts.style import BLUE, GREEN, ORANGE, PINK
from tabletop_odds.games.cards.charts import chance_bars
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import amount, counted, listed, percent, significant
from tabletop_odds.words.table import TextTable

_MOST_BARS = 26
_COLOURS = {"run": ORANGE, "suited": GREEN, "suited_run": PINK}
_FAMILY_WORDS = {
    "alike": "cards of one value",
    "sets": "several sets",
    "run": "runs",
    "suited": "flushes",
    "suited_run": "runs in one suit",
}


class Ranking(NamedTuple):
    hands: list[Holding]  # the rarest first
    left_out: str  # a sentence


def ranking(solved: SolvedDesign[Cards]) -> Ranking:
    if not solved.rules.deck.all_values:
        raise NoChart("Sets, runs and flushes need values. In the deck, give each suit 1..13, say.")
    hands, too_large = [], []
    for family in FAMILIES:
        try:
            hands += solved.result.view(CardsSolution.holdings, family)
        except TooLarge:
            too_large.append(_FAMILY_WORDS[family])
    left_out = f"Too large to work out: {listed(too_large)}. Lower the hand or the turns."
    if not hands:
        raise NoChart(left_out if too_large else "No set, run or flush can come up in this hand.")
    # Hands that are equally rare stay in one order, whatever a float's last digits say.
    hands.sort(key=lambda each: float(f"{each.chance:.11g}"))
    return Ranking(hands, left_out if too_large else "")


def name_of(hand: Holding) -> str:
    size = hand.size
    return {
        "alike": "A pair" if size == 2 else f"{size} of a kind",
        FULL_HOUSE: "A full house",
        PAIRS: f"{size} pairs",
        THREES: f"{size} sets of three",
        "run": f"A run of {size}",
        "suited": f"{size} of one suit",
        "suited_run": f"A run of {size} in one suit",
    }[hand.kind]


def _one_in(chance: float) -> str:
    return f"1 in {significant(1 / chance, 3) if chance > 1e-3 else amount(1 / chance)}"


def _cards(rules: Cards) -> str:
    return counted(rules.sizes(rules.turns).seen, "card")


def chart(solved: SolvedDesign[Cards]) -> Chart:
    hands, left_out = ranking(solved)
    how_often, shown = _one_in(hands[0].chance), hands[-_MOST_BARS:]
    tied = [name_of(each).lower() for each in hands if _one_in(each.chance) == how_often]
    title = f"In {_cards(solved.rules)}, the rarest is {listed(tied, 'or', 3)}: {how_often}"
    if len(shown) < len(hands):
        title += f". These are the {len(shown)} commonest"
    return chance_bars(
        [*map(name_of, shown)],
        [each.chance for each in shown],
        [_COLOURS.get(each.kind, BLUE) for each in shown],
        f"{title}. {left_out}" if left_out else title,
        "The chance of holding each kind of set, run and flush.",
    )


def table(solved: SolvedDesign[Cards]) -> TextTable:
    rules, (hands, left_out) = solved.rules, ranking(solved)
    notes = ["A hand counts whatever else it holds: three of a kind is also a pair.", left_out]
    if rules.mulligans != 0 or rules.given:
        notes.append("These are of all deals, with no mulligan and nothing given.")
    return TextTable(
        f"Hands in {_cards(rules)}, the rarest first",
        ["Hand", "Chance", "How often"],
        [[name_of(each), percent(each.chance, 2), _one_in(each.chance)] for each in hands],
        " ".join(filter(None, notes)),
    )
