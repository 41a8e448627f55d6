"""The player aid: a card for each different defence, and the chances of conquest."""

from collections import defaultdict
from itertools import groupby

from solvers.dice.throws import Throw
from solvers.risk.defences import Defence, State, arrivals, defences
from solvers.risk.rules import Risk
from solvers.risk.solver import RiskSolution
from solvers.risk.strategy import Strategy
from tabletop_odds.games.risk import words
from tabletop_odds.games.risk.rule_words import goal_words, in_territories, reading_notes
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import percent, span
from tabletop_odds.words.table import TextTable

_AID_SIZE = 12


def tables(solved: SolvedDesign[Risk]) -> list[TextTable]:
    return [*_cards(solved), _conquest(solved)]


def _cards(solved: SolvedDesign[Risk]) -> list[TextTable]:
    rules = solved.rules
    if rules.defence == "optimal":
        only = "The best defence changes as armies fall: this card is for that moment alone."
        return [
            _card(solved, state, f"Defence with {words.state_words(rules, state)}", only)
            for state in arrivals(rules)
        ]
    cards = [
        _card(solved, each.state, f"Defence {_where(rules, each)}")
        for each in defences(solved.result)
    ]
    caption = "Defence in every other case" if cards else "Defence"
    return [
        *cards,
        TextTable(caption, ["Attack", "Dice to throw"], [["Any", "As many as you may"]]),
    ]


def _where(rules: Risk, defence: Defence) -> str:
    fewest, most = defence.attack_dice[0], defence.attack_dice[-1]
    counts = f"{fewest} or {most}" if most == fewest + 1 else span(fewest, most)
    attack = f"{counts} attack {'die' if most == 1 else 'dice'}"
    more = " or more" if defence.defence_dice == rules.max_defend_dice else ""
    where = f"against {attack}, with {defence.defence_dice}{more} defenders left"
    return f"{in_territories(defence.territories)}, {where}" if rules.is_chain else where


def _card(solved: SolvedDesign[Risk], state: State, caption: str, warning: str = "") -> TextTable:
    strategy = solved.result.view(RiskSolution.strategy_at, *state)
    book = solved.result.view(RiskSolution.rulebook, *state)
    highs = sorted({throw[0] for throw in strategy.throws})
    rows, most = _rows(strategy, highs), str(len(strategy.regrets))
    fewer = frozenset(
        (down, across)
        for down, row in enumerate(rows)
        for across, cell in enumerate(row)
        if across and cell not in ("", most)
    )
    corners = {1: "Highest die →", 2: "Second die ↓ highest →"}
    corner = corners.get(len(strategy.throws[0]), "Lower dice ↓ highest →")
    rule = words.rulebook(book) if book.is_short else ""
    notes = ["Each cell is the number of dice to throw.", rule]
    notes += [*reading_notes(solved.rules, state.territory), warning]
    note = " ".join(filter(None, notes))
    return TextTable(caption, [corner, *map(str, highs)], rows, note, fewer)


def _rows(strategy: Strategy, highs: list[int]) -> list[list[str]]:
    """A row for each second die, split by the lower dice where those decide."""
    replies: dict[Throw, dict[int, int]] = defaultdict(dict)
    for throw, dice in strategy.replies.items():
        replies[throw[1:]][throw[0]] = dice
    rows = []
    for second, group in groupby(sorted(replies), lambda lower: lower[:1]):
        lowers = list(group)
        if all(replies[lower] == replies[lowers[0]] for lower in lowers):
            named = {str(second[0]) if second else "Dice": lowers[0]}
        else:
            runs = [[*run] for _, run in groupby(lowers, lambda it: (it[:-1], replies[it]))]
            named = {_run_name(run): run[0] for run in runs}
        for name, lower in named.items():
            rows.append([name, *(str(replies[lower].get(high, "")) for high in highs)])
    return rows


def _run_name(run: list[Throw]) -> str:
    """As in “4, then 1 to 3”."""
    return ", then ".join([*map(str, run[0][:-1]), span(run[0][-1], run[-1][-1])])


def _conquest(solved: SolvedDesign[Risk]) -> TextTable:
    grid = solved.result.view(RiskSolution.conquest_map, _AID_SIZE, 0)
    rows = [
        [str(defenders), *(percent(chance, 0, 0) for chance in chances)]
        for defenders, chances in zip(grid.defenders, grid.chances, strict=True)
    ]
    likely = frozenset((r, c + 1) for r, c in zip(*grid.at_least_even.nonzero(), strict=True))
    header = ["Defenders ↓ attackers →", *map(str, grid.attackers)]
    note = "Attackers are fighters only. Shaded: at least an even chance."
    if solved.rules.goal:
        note += f" Leaving {goal_words(solved.rules)} counts as a conquest."
    if not solved.rules.is_chain:
        return TextTable("Conquest chance", header, rows, note, likely)
    chain = words.all_territories(solved.rules)
    note = f"The defenders are those in territory 1; the others keep their armies. {note}"
    return TextTable(f"Chance of conquering {chain}", header, rows, note, likely)
