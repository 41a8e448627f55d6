"""A playtest log: a CSV file with a row for each game played."""

import itertools

from solvers.core.errors import shown
from solvers.core.game import Log, Outcome
from tabletop_odds.files.table import Row, heading, read_rows, write_csv
from tabletop_odds.files.text import Source


def read_playtests(source: Source, log: Log) -> list[dict[Outcome, int]]:
    """How often each outcome came up, for each subject that was played."""
    column, *others = log.columns
    columns: dict[str, list[str]] = {column: others} | ({log.subject: []} if log.subject else {})
    required = list(columns) if len(log.outcomes) > 1 else [column]
    subjects = {heading(subject): subject for subject in log.outcomes}
    meanings = {
        subject: {
            _word(word): outcome for outcome in outcomes for word in (outcome.label, *outcome.words)
        }
        for subject, outcomes in log.outcomes.items()
    }
    counts: dict[str, dict[Outcome, int]] = {}
    for row in read_rows(source, columns, required):
        subject = _subject(row, log, subjects)
        outcome = meanings[subject].get(_word(row.cells[column]))
        if outcome is None:
            words = ", ".join(each.words[0] for each in log.outcomes[subject])
            raise row.error(f"{column} must be one of {words}; got {shown(row.cells[column])}.")
        counts.setdefault(subject, dict.fromkeys(log.outcomes[subject], 0))[outcome] += 1
    return list(counts.values())


def _word(text: str) -> str:
    return heading(text).replace(" ", "").removesuffix(".0").removesuffix(",0")


def _subject(row: Row, log: Log, subjects: dict[str, str]) -> str:
    cell = row.cells.get(log.subject, next(iter(log.outcomes)))
    if cell in log.outcomes:
        return cell
    if heading(cell) not in subjects:
        raise row.error(
            f"{log.subject} must be one of {', '.join(log.outcomes)}; got {shown(cell)}."
        )
    return subjects[heading(cell)]


def sample_playtests(log: Log) -> bytes:
    """A made-up log in the right shape, with every word that its columns take."""
    plays = [
        (subject, outcome) for subject, outcomes in log.outcomes.items() for outcome in outcomes
    ]
    games = itertools.islice(itertools.cycle(plays), max(12, len(plays)))
    rows = [[n, subject, outcome.words[0]] for n, (subject, outcome) in enumerate(games, 1)]
    if log.subject:
        return write_csv(["game", log.subject, log.columns[0]], rows)
    return write_csv(["game", log.columns[0]], [[n, word] for n, _, word in rows])
