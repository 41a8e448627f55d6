"""The head starts that even out the seats of any race, in words."""

from solvers.chains.head_starts import NEAR_ENOUGH, TIED, FairStart, Start
from tabletop_odds.words.numbers import amount, counted, listed, percent
from tabletop_odds.words.table import TextTable

_MUCH_SHORTER = 0.75


def evens_out(start: Start, before: Start) -> bool:
    return start.gap < before.gap - TIED


def finding(fair: FairStart) -> str:
    gap = fair.before.gap
    if not gap:
        return "Every seat has the same chance." if any(fair.before.wins) else "No seat can win."
    if evens_out(fair, fair.before):
        return f"{_named(fair)} narrows the gap between seats {_change(gap, fair.gap)}."
    if gap <= NEAR_ENOUGH:
        return f"The seats are only {percent(gap)} apart, which is too little to mend."
    tried = f"No head starts that were tried narrow the gap of {percent(gap)}"
    return f"{tried} by more than half a point. {_left_out(fair)}"


def _left_out(fair: FairStart) -> str:
    said = "Sets that leave too few games with a winner were left out"
    if fair.bars_squares:
        said += ", as were starts that skip a square's rule or risk a trap"
    if fair.proven:
        return f"{said}. Every other set was tried."
    return f"{said}. There are too many others to try them all, so a fairer one may exist."


def _named(start: Start) -> str:
    if not any(start.head_start):
        return "Starting everybody on 0"
    return f"Starting on {listed(start.head_start)}"


def _change(before: float, after: float) -> str:
    return f"from {percent(before)} to {percent(after)}"


def search(fair: FairStart) -> str:
    if fair.gap <= TIED:
        return ""
    if percent(fair.best_gap) == percent(fair.gap):
        return _left_out(fair)
    return (
        "These are the smallest within half a point of the least gap found, which is "
        f"{percent(fair.best_gap)}. {_left_out(fair)}"
    )


def warning(fair: FairStart) -> str:
    """What the fairest head starts cost the game."""
    said, before, after = [], fair.before.expected_rounds, fair.expected_rounds
    if before and after and after < before * _MUCH_SHORTER:
        said.append(f"That cuts the mean game from {amount(before)} to {counted(after, 'round')}.")
    return " ".join(filter(None, [*said, _fewer_winners(fair, fair.before)]))


def _fewer_winners(start: Start, before: Start) -> str:
    """Only a race that can end in a tie gets such head starts."""
    if start.no_winner <= before.no_winner + TIED:
        return ""
    return f"Games with no winner go up {_change(before.no_winner, start.no_winner)}."


def alternative(fair: FairStart) -> Start | None:
    """Head starts that leave somebody on 0, if they help and the fairest do not."""
    other = fair.from_zero
    return other if other and 0 not in fair.head_start and evens_out(other, fair.before) else None


def alternative_finding(fair: FairStart) -> str:
    if not (other := alternative(fair)):
        return ""
    length = f"a mean game of {_length(other)}" if other.expected_rounds else _length(other)
    return (
        f"To keep somebody on 0, start on {listed(other.head_start)}. That leaves a gap of "
        f"{percent(other.gap)} and {length}. "
        f"{_fewer_winners(other, fair.before)}"
    ).strip()


def _length(start: Start) -> str:
    rounds = start.expected_rounds
    return "no sure end" if rounds is None else counted(rounds, "round")


def table(fair: FairStart) -> TextTable:
    seats = enumerate(zip(fair.head_start, fair.before.wins, fair.wins, strict=True), 1)
    rows = [
        [f"Player {n} wins", str(start), percent(now), percent(then)]
        for n, (start, now, then) in seats
    ]
    rows.append(["Seat gap", "", percent(fair.before.gap), percent(fair.gap)])
    if fair.before.no_winner or fair.no_winner:
        rows.append(["No winner", "", percent(fair.before.no_winner), percent(fair.no_winner)])
    rows.append(["Mean length", "", _length(fair.before), _length(fair)])
    header = ["Figure", "Head start", "Now", "With them"]
    return TextTable("What those head starts do", header, rows, search(fair))
