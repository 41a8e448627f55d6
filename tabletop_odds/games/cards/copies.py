"""Success by the copies of the picked card: the table that deck builders print."""

import numpy as np

from solvers.cards.by_turn import LIKELY, first_to_reach
from solvers.cards.copies import LEVELS, Trial
from solvers.cards.rules import Cards
from solvers.cards.solver import CardsSolution
from tabletop_odds.charts import marks
from tabletop_odds.charts.chart import Chart
from tabletop_odds.charts.marks import hover
from tabletop_odds.charts.style import BLUE, towards
from tabletop_odds.games.cards.words import when
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import MISSING, counted, listed, percent, rough
from tabletop_odds.words.table import TextTable


def _trials(solved: SolvedDesign[Cards]) -> list[Trial]:
    return solved.result.view(CardsSolution.copies_table, solved.picked_row)


def _card(solved: SolvedDesign[Cards]) -> str:
    return solved.rules.cards[solved.picked_row]


def _room(solved: SolvedDesign[Cards], trials: list[Trial]) -> str:
    """What else changes with the copies, as a clause."""
    deck, row = solved.rules.deck, solved.picked_row
    if any(each.rules.deck.size != deck.size for each in trials):
        return "the deck grows with the copies"
    others = [
        name
        for place, name in enumerate(deck.names)
        if place != row
        and any(each.rules.deck.copies[place] != deck.copies[place] for each in trials)
    ]
    return f"the deck stays at {deck.size}" + (
        f", as {listed(others, most=3)} make{'s' * (len(others) == 1)} room" if others else ""
    )


def _cell(chance: object, digits: int = 0) -> str:
    return MISSING if chance is None else percent(chance, digits, digits)


def _title(solved: SolvedDesign[Cards], trials: list[Trial], column: int) -> str:
    """It names the step from the present copies to the next number in the table."""
    now = solved.rules.deck.copies[solved.picked_row]
    chances = {each.copies: each.turns[column].success for each in trials}
    step, other = ("more", now + 1) if now + 1 in chances else ("fewer", now - 1)
    before, after = chances[now], chances.get(other)
    if before is None or after is None:
        return f"Success by the copies of {_card(solved)}"
    say = rough if rough(before) != rough(after) else percent
    change = f"One {step} copy of {_card(solved)}"
    if say(before) == say(after):
        return f"{change} leaves success at {rough(before)}"
    return f"{change} takes success from {say(before)} to {say(after)}"


def chart(solved: SolvedDesign[Cards]) -> Chart:
    rules, trials = solved.rules, _trials(solved)
    row = [each.copies for each in trials].index(rules.deck.copies[solved.picked_row])
    turns = trials[row].turns
    column = [each.turn for each in turns].index(rules.turns)
    chances = [[np.nan if p is None else p for _, _, p in each.turns] for each in trials]
    hovers = [
        [
            hover(f"{counted(each.copies, 'copy')}, {when(turn)}: {_cell(p, 1)}")
            for turn, _, p in each.turns
        ]
        for each in trials
    ]
    texts = [[hover(_cell(p).removesuffix("%")) for _, _, p in each.turns] for each in trials]
    across, down = range(len(turns)), range(len(trials))
    return Chart(
        f"{_title(solved, trials, column)}; {_room(solved, trials)}",
        "A table of the chance of success, by the copies of one card and the cards seen.",
        [
            marks.cells(across, down, chances, towards(BLUE), hovers, texts, zmin=0, zmax=1.4),
            marks.outlines([column], [row], "Now"),
        ],
        marks.named_axis(
            "Cards seen (cells: success in %)",
            [str(each.cards_seen) for each in turns],
            range=marks.cell_range(across),
        ),
        marks.named_axis(
            "Copies", [str(each.copies) for each in trials], range=marks.cell_range(down)[::-1]
        ),
    )


def table(solved: SolvedDesign[Cards]) -> TextTable:
    trials = _trials(solved)
    now = next(
        each for each in trials if each.copies == solved.rules.deck.copies[solved.picked_row]
    )
    likely = frozenset(
        (down, across)
        for down, each in enumerate(trials)
        for across, turn in enumerate(each.turns, 1)
        if first_to_reach([turn], LIKELY)
    )
    return TextTable(
        f"Success by the copies of {_card(solved)}",
        ["Copies ↓ cards seen →", *(str(each.cards_seen) for each in now.turns)],
        [[str(each.copies), *(_cell(turn.success) for turn in each.turns)] for each in trials],
        f"Shaded: at least 90%. Here {_room(solved, trials)}.",
        likely,
    )


def needed(solved: SolvedDesign[Cards]) -> TextTable:
    fewest, most_tried = solved.result.view(CardsSolution.copies_needed, solved.picked_row)
    rows = [
        [f"{level:.0%}", str(found.copies), percent(found.turns[0].success)]
        if (found := fewest.get(level))
        else [f"{level:.0%}", f"none up to {most_tried}", MISSING]
        for level in LEVELS
    ]
    return TextTable(
        f"The fewest copies of {_card(solved)} for success {when(solved.rules.turns)}",
        ["For", "Copies", "Which gives"],
        rows,
        f"Here {_room(solved, [*fewest.values()])}." if fewest else "",
        frozenset({(LEVELS.index(LIKELY), 1)}),
    )
