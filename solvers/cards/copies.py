"""More or fewer copies of one card, as a deck builder means it: in a deck of the same size."""

from collections.abc import Iterator
from typing import NamedTuple

from solvers.cards.allowance import Allowance
from solvers.cards.by_turn import Turn, by_turn, first_to_reach
from solvers.cards.columns import values_in
from solvers.cards.readings import WITH_WILDS
from solvers.cards.rules import MOST_COPIES, Cards
from solvers.core.arithmetic import FLOATS
from solvers.core.cost import CALL, OPERATIONS_A_SECOND
from solvers.core.errors import RuleError

_ROWS, _COLUMNS = 9, 8  # of the table
LEVELS = (0.5, 0.75, 0.9, 0.95, 0.99)
_SEARCH = OPERATIONS_A_SECOND


class Trial(NamedTuple):
    """The odds with so many copies. `rules` have them, and any other row that made room."""

    copies: int
    rules: Cards
    turns: list[Turn]


class Needed(NamedTuple):
    fewest: dict[float, Trial]  # by each of the `LEVELS` that is reached
    most_tried: int


def fillers(rules: Cards, row: int) -> list[int]:
    """The other rows that no formula looks at, the largest first. Blanks leave no need of them."""
    deck, read = rules.deck, {each for reading in rules.readings for each in reading.rows}
    if any(reading.name in WITH_WILDS for reading in rules.readings):
        read.update(deck.wild_rows)
    unread = [n for n in deck.named_rows if n != row and n not in read and not deck.values[n]]
    is_needed = row in read or deck.filled_to
    return sorted(unread, key=lambda n: -deck.copies[n]) if is_needed else []


def with_copies(rules: Cards, row: int, copies: int) -> Cards:
    """Blanks make room first, and then fillers. With neither, the deck changes its size.

    Raises RuleError if there is no room.
    """
    deck, others = rules.deck, fillers(rules, row)
    changed = list(deck.copies)
    changed[row] = copies
    more = (copies - deck.copies[row]) * (len(values_in(deck.values[row])) or 1)
    if deck.filled_to:
        more = max(0, more - deck.blanks)
    for other in others:
        changed[other] = min(max(deck.copies[other] - more, 0), MOST_COPIES)
        more -= deck.copies[other] - changed[other]
    if others and more:
        raise rules.error("{copies} leave no room in a deck of {}.", deck.size)
    return rules.replace(copies=changed)


def _trials(
    rules: Cards, row: int, copies: range, turns: range, work: Allowance
) -> Iterator[Trial]:
    for each in copies:
        work.spend((150 + 20 * len(rules.cards) + len(rules.deck.cards) + len(rules.score)) * CALL)
        try:
            changed = with_copies(rules, row, each)
        except RuleError:
            if each > rules.deck.copies[row]:  # there is no room for more
                return
            continue
        yield Trial(each, changed, by_turn(changed, turns, FLOATS, work))


def copies_table(rules: Cards, row: int, work: Allowance) -> list[Trial]:
    """Around the present copies and turn."""
    now = rules.deck.copies[row]
    fewest = max(min(now, 1), now - _ROWS // 2)
    last = max(rules.turns, min(max(rules.turns + 2, _COLUMNS - 1), rules.last_turn))
    turns = range(max(0, last + 1 - _COLUMNS) if rules.draws else last, last + 1)
    copies, trials, spent = range(fewest, fewest + _ROWS), [], []
    for trial in _trials(rules, row, copies, turns, work):
        trials.append(trial)
        spent.append(work.done)
        work.look_ahead(spent, len(copies))
    return trials


def copies_needed(rules: Cards, row: int, work: Allowance) -> Needed:
    """Tries each number of copies from none up, for as long as that is quick."""
    found: dict[float, Trial] = {}
    turns, tried = range(rules.turns, rules.turns + 1), 0
    for trial in _trials(rules, row, range(MOST_COPIES + 1), turns, work):
        tried = trial.copies
        found = {level: trial for level in LEVELS if first_to_reach(trial.turns, level)} | found
        if len(found) == len(LEVELS) or work.done > _SEARCH:
            break
    return Needed(found, tried)
