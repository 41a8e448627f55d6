"""The usual scores and the names for a formula, filled in with a pool's own symbols and rows."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from solvers.core.arithmetic import EQUAL_WITHIN
from solvers.core.errors import RuleError
from solvers.dice.faces import listed_faces
from solvers.dice.symbols import key_of
from solvers.dice.totals import sketch_of
from solvers.formula.spelling import written_name
from solvers.pool.plan import Plan
from solvers.pool.rules import LARGEST_NEED, SCORE, DicePool
from solvers.throws.rows import Row
from solvers.throws.sizes import score_span

_MOST_SYMBOLS = 6  # that get a score of their own
_QUICK = 0.03  # seconds


class Usual(NamedTuple):
    label: str
    score: str


class Name(NamedTuple):
    written: str
    meaning: str


def _symbols(rules: DicePool, row: Row) -> list[str]:
    listed = listed_faces(row.faces)
    return [rules.vocabulary.symbols[key] for key in listed.spellings] if listed else []


def _has_numbers(row: Row) -> bool:
    listed = listed_faces(row.faces)
    return listed is None or any(side.face.number for side in listed.sides)


def usual_scores(rules: DicePool) -> list[Usual]:
    """The likeliest first. Each score is in its tidy form, so it can be compared with the rule."""
    found = [*_by_symbols(rules), *_by_numbers(rules), *_by_rows(rules)]
    found += [Usual("Most of a kind", "alike"), Usual("Different faces", "different")]
    # A symbol such as `run` hides the word of that name.
    hidden = [each for each in found if key_of(each.score) in rules.vocabulary.symbols]
    return [each for each in found if each not in hidden or each.label.startswith("Number of")]


def _by_symbols(rules: DicePool) -> Iterator[Usual]:
    symbols = list(rules.vocabulary.symbols.values())
    rows = [row for row in rules.rows if _symbols(rules, row)]
    against = list(_less_blocks(rules, rows[0], rows[-1])) if rows else []
    yield from against if rows[1:] else ()
    for symbol in symbols[:_MOST_SYMBOLS]:
        yield Usual(f"Number of “{symbol}”", written_name(symbol))
    yield from () if rows[1:] else against


def _less_blocks(rules: DicePool, mine: Row, yours: Row) -> Iterator[Usual]:
    hit, theirs = _symbols(rules, mine)[0], _symbols(rules, yours)
    blocks = [symbol for symbol in theirs if symbol not in _symbols(rules, mine)]
    if mine != yours and not blocks and hit in theirs:
        first, second = (f"{written_name(row.name)}.{written_name(hit)}" for row in (mine, yours))
        label = f"“{hit}” of {mine.name} less those of {yours.name}"
        yield Usual(label, f"max(0, {first} - {second})")
    elif block := next((symbol for symbol in blocks + theirs if symbol != hit), None):
        score = f"max(0, {written_name(hit)} - {written_name(block)})"
        yield Usual(f"“{hit}” less “{block}”", score)


def _by_numbers(rules: DicePool) -> Iterator[Usual]:
    if not any(map(_has_numbers, rules.rows)):
        return
    yield Usual("Sum of the numbers", "total")
    yield Usual("Sum plus a bonus", "total + bonus")
    yield Usual("Successes at a threshold", "count(>=threshold)")
    yield Usual("Highest die", "highest")
    yield Usual("Highest die plus a bonus", "highest + bonus")
    for kept in range(2, min(4, sum(rules.each("count")))):
        yield Usual(f"Highest {kept} dice", f"highest({kept})")
    yield Usual("Lowest die", "lowest")
    yield Usual("Longest run", "run")


def _by_rows(rules: DicePool) -> Iterator[Usual]:
    names = [row.name for row in rules.rows if _has_numbers(row)]
    if len(names) < 2:
        return
    mine, yours = map(written_name, names[:2])
    against = f"{names[0]} against {names[1]}"
    yield Usual(f"{against}: lead in the sum", f"{mine}.total - {yours}.total")
    yield Usual(f"{against}: lead of the highest die", f"{mine}.highest - {yours}.highest")
    yield Usual(f"{against}: pairs won, as in Risk", f"beats({mine}, {yours})")
    yield Usual(f"{against}: dice left unblocked", f"unblocked({mine}, {yours})")


def names_in(rules: DicePool) -> list[Name]:
    """What a formula for this pool can be made of, each as an example that can be typed."""
    symbols = list(rules.vocabulary.symbols.values())
    names = [Name(written_name(symbol), f"how many “{symbol}” show") for symbol in symbols]
    built_in = [
        Name("total", "the sum of the numbers"),
        Name("highest", "the highest number"),
        Name("highest(3)", "the sum of the 3 highest"),
        Name("lowest", "the lowest number"),
        Name("lowest(2)", "the sum of the 2 lowest"),
        Name("count(>=5)", "how many dice show 5 or more; also =, !=, <, <= and >"),
        Name("alike", "the most dice that show the same face"),
        Name("different", "how many different faces show"),
        Name("run", "the longest run of consecutive numbers"),
        Name("threshold", "the number set as Threshold"),
        Name("bonus", "the number set as Bonus"),
    ]
    names += [name for name in built_in if name.written not in rules.vocabulary.symbols]
    names += _names_of_rows(rules) if rules.rows[1:] else []
    about = names[0].written
    return [
        *names,
        Name(f"{about} / 2", "half, rounded down; also +, - and *"),
        Name(f"max(0, {about} - 2)", "the larger; min is the smaller"),
        Name(f"{about} >= 2", "1 if that is so, else 0; join tests by and, or and not"),
        Name(f"if({about} >= 2, 5, 0)", "5 if the test holds, else 0"),
        Name(f"abs({about} - 7)", "how far it is from 7, either way"),
        Name(f"mod({about}, 2)", "what is left over when it is divided by 2"),
        Name(f"pick({about}, 0, 2, 5)", "0 for 1 or less, 2 for 2, and 5 for 3 or more"),
        Name(f"part = {about}\npart * part", "each line but the last gives a part a name"),
    ]


def _names_of_rows(rules: DicePool) -> Iterator[Name]:
    for row in rules.rows:
        about = next(iter(_symbols(rules, row)), "total")
        yield Name(f"{written_name(row.name)}.{written_name(about)}", f"for {row.name} alone")
    mine, yours = rules.dice[:2]
    both = f"{written_name(mine)}, {written_name(yours)}"
    yield Name(f"beats({both})", f"the pairs that {mine} wins, sorted and paired from the top")
    yield Name(f"ties({both})", "the pairs that are equal")
    yield Name(
        f"unblocked({both})",
        f"what is left of {mine} when each die of {yours} removes one no higher",
    )


def is_meaningless(rules: DicePool) -> bool:
    """Whether dice are thrown, and the score is plainly the same whatever they show."""
    span = score_span(rules.pool(sketch_of))
    return any(rules.each("count")) and span.low == span.high


def with_even_need(rules: DicePool) -> DicePool:
    """With the lowest need that one throw meets at most half the time, or else the highest."""
    plan = Plan(rules, rules.pool(sketch_of))
    if plan.unaided_cost.fits(_QUICK):
        odds = plan.unaided.odds()
        easier = int((odds.at_least > 0.5 + EQUAL_WITHIN).sum())
        need = int(odds.scores[min(easier, len(odds.scores) - 1)])
    else:
        span = score_span(plan.pool)
        need = (span.low + span.high + 1) // 2
    return rules.replace(need=int(np.clip(need, -LARGEST_NEED, LARGEST_NEED)))


def rescored(rules: DicePool, score: str) -> DicePool:
    """With this score, and with another need if the present one would always or never be met."""
    changed = rules.replace(score=score)
    span = score_span(changed.pool(sketch_of))
    return changed if span.low < changed.need <= span.high else with_even_need(changed)


def refitted(rules: DicePool, **changes: Any) -> DicePool:
    """With changes to the dice, and a score and a locked face that fit them.

    The score stays if it still means something, and follows a row that is renamed.
    Raises RuleError if the changes are wrong in themselves.
    """
    bare = rules.replace(**changes | {"score": "0", "locked": ""})
    with suppress(RuleError):
        bare = bare.replace(locked=changes.get("locked", rules.locked))
    places = zip(rules.dice, bare.dice, strict=False)
    renamed = {old: new for old, new in places if old not in bare.dice and new not in rules.dice}
    with suppress(ValueError):
        kept = bare.replace(
            score=SCORE.with_rows_renamed(changes.get("score", rules.score), renamed)
        )
        if not is_meaningless(kept):
            return kept
    return rescored(bare, usual_scores(bare)[0].score)
