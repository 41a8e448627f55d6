"""The scores that the page offers for a pool, filled in with its own symbols and rows."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from solvers.dice.faces import listed_faces
from solvers.dice.symbols import key_of
from solvers.formula.spelling import written_name
from solvers.pool.rules import DicePool
from solvers.throws.rows import Row

_MOST_SYMBOLS = 6  # that get a score of their own
# Nobody means to count these unless they say so, however early they are listed.
_FAILURES = {
    *("miss", "misses", "fail", "fails", "failure", "fumble", "botch", "dud", "skull", "lose"),
    *("loss", "no", "none", "nothing", "empty", "other", "others", "rest", "tails"),
    *("niete", "daneben", "fallo", "échec", "raté", "промах"),
}
_SUCCESSES = {"hit", "hits", "success", "successes", "win", "yes"}


class Usual(NamedTuple):
    """An entry of the menu of scores."""

    label: str
    score: str


def symbols_of(rules: DicePool, row: Row) -> list[str]:
    """The symbols on a row's faces, with the likeliest to be counted first."""
    listed = listed_faces(row.faces)
    return _likeliest_first(rules, listed.spellings if listed else ())


def _likeliest_first(rules: DicePool, keys: Iterable[str]) -> list[str]:
    ranked = sorted(keys, key=lambda key: (key in _FAILURES, key not in _SUCCESSES))
    return [rules.vocabulary.symbols[key] for key in ranked]


def _has_numbers(row: Row) -> bool:
    listed = listed_faces(row.faces)
    return listed is None or any(side.face.number for side in listed.sides)


def usual_scores(rules: DicePool) -> list[Usual]:
    """The likeliest score comes first. Each is tidy, so it can be compared with the pool's own."""
    found = [*_by_symbols(rules), *_by_numbers(rules), *_by_rows(rules)]
    found += [Usual("Most of a kind", "alike"), Usual("Different faces", "different")]
    # A symbol such as `run` hides the word of that name.
    hidden = [each for each in found if key_of(each.score) in rules.vocabulary.symbols]
    return [each for each in found if each not in hidden or each.label.startswith("Number of")]


def _by_symbols(rules: DicePool) -> Iterator[Usual]:
    symbols = _likeliest_first(rules, rules.vocabulary.symbols)
    rows = [row for row in rules.rows if symbols_of(rules, row)]
    against = list(_less_blocks(rules, rows[0], rows[-1])) if rows else []
    yield from against if rows[1:] else ()
    for symbol in symbols[:_MOST_SYMBOLS]:
        yield Usual(f"Number of “{symbol}”", written_name(symbol))
    yield from () if rows[1:] else against


def _less_blocks(rules: DicePool, mine: Row, yours: Row) -> Iterator[Usual]:
    """Hits less blocks, where the blocks are another symbol or the same one in another row."""
    hit, theirs = symbols_of(rules, mine)[0], symbols_of(rules, yours)
    blocks = [symbol for symbol in theirs if symbol not in symbols_of(rules, mine)]
    if mine != yours:  # the other side's misses block nothing
        blocks = [symbol for symbol in blocks if key_of(symbol) not in _FAILURES]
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
