"""The rules of a designer's own game in words. The turn speaks for itself."""

from solvers.dice.totals import cards_of
from solvers.own.rules import OwnGame
from solvers.throws.rows import Row
from tabletop_odds.words.numbers import amount, counted, listed

_LONGEST_FACES = 30  # letters; a longer list is only counted
_MOST_LISTED = 6


def aim_of(rules: OwnGame) -> str | None:
    """What the choices aim at. None if the turn has none."""
    return rules.pursued if rules.read.choices else None


def score_name(rules: OwnGame) -> str:
    return rules.score.replace("\n", "; ") or rules.counters[0]


def _starts(rules: OwnGame) -> list[str]:
    return [f"{name} {amount(start)}" for name, start in rules.setup.starts.items()]


def _row(row: Row) -> str:
    if row.role == "deck":
        return f"{row.name} ({counted(cards_of(row.faces).weights.sum(), 'card')})"
    faces = row.faces if len(row.faces) <= _LONGEST_FACES else counted(len(row.die), "result")
    return f"{row.name} ({faces})"


def dice_labels(rules: OwnGame) -> dict[Row, str]:
    return {row: _row(row) if row.role == "deck" else row.name for row in rules.setup.rows}


def _limit(rules: OwnGame) -> list[str]:
    return [f"at most {counted(rules.rounds, 'round')}"] if rules.rounds else []


def _aim(rules: OwnGame) -> list[str]:
    aim = aim_of(rules)
    return [f"choices aim at {rules.declared['aim'].words(aim).lower()}"] if aim else []


def sentence(rules: OwnGame, with_dice: bool = True) -> str:
    starts = listed(_starts(rules), most=_MOST_LISTED)
    if rules.players == 1:
        clauses = [f"One player starts with {starts}"]
    else:
        clauses = [f"Two players take turns, starting with {starts}"]
        if rules.setup.shared:
            clauses.append(f"they share {listed(rules.setup.shared, most=_MOST_LISTED)}")
    if rules.setup.rows and with_dice:
        clauses.append(f"played with {listed(map(_row, rules.setup.rows), most=_MOST_LISTED)}")
    return "; ".join([*clauses, *_limit(rules), *_aim(rules)]) + "."


def caption(rules: OwnGame) -> str:
    parts = [counted(rules.players, "player"), *_starts(rules), *map(_row, rules.setup.rows)]
    return " · ".join([*parts, *_limit(rules), *_aim(rules)])
