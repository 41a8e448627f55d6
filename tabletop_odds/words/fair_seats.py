"""The head starts that even out the seats of any race, in words."""

from solvers.chains.head_starts import NEAR_ENOUGH, FairStart, Start
from tabletop_odds.words.numbers import amount, counted, listed, percent
from tabletop_odds.words.table import TextTable

_MUCH_LESS = 0.75


def evens_out(start: Start, before: Start) -> bool:
    return start.gap < before.gap - 1e-9


def finding(fair: FairStart) -> str:
    gap = fair.before.gap
    if not gap:
        return "Every seat has the same chance." if any(fair.before.wins) else "No seat can win."
    if evens_out(fair, fair.before):
        return f"{_named(fair)} narrows the gap between seats {_change(gap, fair.gap)}."
    if gap <= NEAR_ENOUGH:
        return f"The seats are only {percent(gap)} apart, which is too little to mend."
    which = "No head starts" if fair.proven else "None of the head starts that were tried"
    return f"{which} narrow the gap of {percent(gap)} by more than half a point."


def _named(start: Start) -> str:
    if not any(start.head_start):
        return "Starting everybody on 0"
    return f"Starting on {listed(start.head_start)}"


def _change(before: float, after: float) -> str:
    return f"from {percent(before)} to {percent(after)}"


def search(fair: FairStart) -> str:
    if not fair.gap:
        return ""
    if not fair.proven:
        return "There are too many sets of head starts to try them all, so a fairer one may exist."
    if percent(fair.best_gap) == percent(fair.gap):
        return "Every set of head starts was tried, and none is fairer."
    return (
        "Every set of head starts was tried. These are the smallest within half a point of the "
        f"least gap, which is {percent(fair.best_gap)}."
    )


def warning(fair: FairStart) -> str:
    """What the fairest head starts cost the game, if that is much."""
    before, after = fair.before.expected_rounds, fair.expected_rounds
    won_before, won = min(sum(fair.before.wins), 1), sum(fair.wins)
    if won < won_before * _MUCH_LESS:
        return f"That cuts the share of games that have a winner {_change(won_before, won)}."
    if before and after and after < before * _MUCH_LESS:
        return f"That cuts the mean game from {amount(before)} to {counted(after, 'round')}."
    return ""


def has_alternative(fair: FairStart) -> bool:
    return fair.from_zero.head_start != fair.head_start and evens_out(fair.from_zero, fair.before)


def alternative(fair: FairStart) -> str:
    other = fair.from_zero
    return (
        f"With somebody on 0, the fairest is {listed(other.head_start)}. That leaves a gap of "
        f"{percent(other.gap)} and a mean game of {_length(other)}."
    )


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
    rows.append(["Mean length", "", _length(fair.before), _length(fair)])
    header = ["Figure", "Head start", "Now", "With them"]
    return TextTable("What those head starts do", header, rows, search(fair))
