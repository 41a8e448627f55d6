"""A deck list or a spreadsheet, pasted or uploaded, in place of the deck."""

from solvers.cards.fitting import refitted
from solvers.cards.rules import Cards
from tabletop_odds.files.row_tables import read_files
from tabletop_odds.files.text import Source
from tabletop_odds.words.numbers import counted
from tabletop_odds.words.rules import rule_words


def with_deck(rules: Cards, source: Source) -> tuple[Cards, list[str]]:
    """The rules, and notes on all that was left out or had to change. Raises ValueError."""
    columns, notes = read_files(rules, [source])
    changed = refitted(rules, **columns)
    for name, rule in rules.declared.items():
        if not rule.per and changed.value_of(name) != rules.value_of(name):
            notes.append(f"To fit the deck, “{rule.label}” is now {rule_words(changed, name)}.")
    cards, kinds = counted(changed.deck.listed, "card"), counted(len(changed.cards), "kind")
    return changed, [f"Read {cards} of {kinds}.", *notes]
