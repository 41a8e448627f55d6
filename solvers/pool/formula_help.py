"""What a formula can say in this pool, as examples that use its own symbols and rows."""

from collections.abc import Iterator
from typing import NamedTuple

from solvers.formula.spelling import written_name
from solvers.pool.rules import DicePool
from solvers.pool.usual_scores import symbols_of


class Example(NamedTuple):
    """A line of the help: something that can be typed, and what it gives."""

    written: str
    meaning: str


def formula_examples(rules: DicePool) -> list[Example]:
    symbols = list(rules.vocabulary.symbols.values())
    examples = [Example(written_name(symbol), f"how many “{symbol}” show") for symbol in symbols]
    built_in = [
        Example("total", "the sum of the numbers"),
        Example("highest", "the highest number"),
        Example("highest(3)", "the sum of the 3 highest"),
        Example("lowest", "the lowest number"),
        Example("lowest(2)", "the sum of the 2 lowest"),
        Example("count(>=5)", "how many dice show 5 or more; also =, !=, <, <= and >"),
        Example("alike", "the most dice that show the same face"),
        Example("different", "how many different faces show"),
        Example("run", "the longest run of consecutive numbers"),
        Example("threshold", "the number set as Threshold"),
        Example("bonus", "the number set as Bonus"),
    ]
    examples += [each for each in built_in if each.written not in rules.vocabulary.symbols]
    examples += _examples_for_rows(rules) if rules.rows[1:] else []
    about = examples[0].written
    return [
        *examples,
        Example(f"{about} / 2", "half, rounded down; also +, - and *"),
        Example(f"max(0, {about} - 2)", "the larger; min is the smaller"),
        Example(f"{about} >= 2", "yes or no, which count as 1 and 0; join by and, or and not"),
        Example(f"if({about} >= 2, 5, 0)", "5 if the test holds, else 0"),
        Example(f"abs({about} - 7)", "how far it is from 7, either way"),
        Example(f"mod({about}, 2)", "what is left over when it is divided by 2"),
        Example(f"pick({about}, 0, 2, 5)", "0 for 1 or less, 2 for 2, and 5 for 3 or more"),
        Example(
            f"part = {about}\npart * part",
            "each line but the last names a part; Shift+Enter or ; ends one",
        ),
    ]


def _examples_for_rows(rules: DicePool) -> Iterator[Example]:
    for row in rules.rows:
        about = next(iter(symbols_of(rules, row)), "total")
        yield Example(f"{written_name(row.name)}.{written_name(about)}", f"for {row.name} alone")
    mine, yours = rules.dice[:2]
    both = f"{written_name(mine)}, {written_name(yours)}"
    yield Example(f"beats({both})", f"the pairs that {mine} wins, sorted and paired from the top")
    yield Example(f"ties({both})", "the pairs that are equal")
    yield Example(
        f"unblocked({both})",
        f"what is left of {mine} when each die of {yours} removes one no higher",
    )
