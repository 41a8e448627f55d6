"""What a formula can say of this deck, as examples that use its own rows."""

from solvers.cards.rules import Cards
from solvers.cards.vocabulary import RIVAL
from solvers.formula.spelling import written_name


def formula_examples(rules: Cards) -> list[tuple[str, str]]:
    """Each is something that can be typed, and what it gives."""
    first, other = written_name(rules.cards[0]), written_name(rules.cards[-1])
    of_values = [
        ("total", "the sum of the values"),
        ("highest(2)", "the sum of the 2 highest; also highest, lowest and lowest(2)"),
        ("count(>=10)", "how many cards are worth 10 or more"),
        ("alike", "the most cards of one value"),
        ("sets(2)", "how many values are held at least twice"),
        ("run", "the longest run of values"),
        ("suited_run", "the longest run within one row"),
        (f"{first}.total", "any of these, for one row or tag"),
    ]
    return [
        (first, "how many such cards are held; a tag works too"),
        (f"either({first}, {other})", "how many are one or the other"),
        (f"{RIVAL}.{first}", "how many the rival has"),
        ("suited", "the most cards of one row"),
        ("different", "how many different rows are held"),
        *(of_values if rules.deck.all_values else []),
        (f"2 <= {first} <= 5", "yes or no, which count as 1 and 0; join by and, or and not"),
        (f"2 * {first} + {other}", "also - and /, min, max, abs, mod, if and pick"),
        (f"part = {first}; part * part", "a name for a part of the formula"),
    ]
