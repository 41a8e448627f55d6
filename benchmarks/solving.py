"""The solvers against icepool, and how they grow."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from benchmarks import peer
from benchmarks.games.risk import HOUSE_RULES, battle
from benchmarks.measure import Line, peak, ratio, seconds
from solvers.core.rules import Rules
from solvers.games import solve
from solvers.race.rules import DiceRace
from solvers.retry.rules import RetryCost
from solvers.risk.rules import Risk
from tabletop_odds.files.design import stored_rules

_RACE_FIGURES = ("win_1", "win_2", "no_winner", "points_per_round", "expected_rounds")
EIGHT_DICE = ["d4", "d6", "d8", "d10", "d12", "2d4", "2d6", "d20"]


def figures(rules: Rules, names: Sequence[str] = (), exact: bool = False) -> list[Any]:
    found = solve(rules, exact).figures
    return [found[name] for name in names or found]


def _memory(what: str, rules: Rules, names: Sequence[str] = ()) -> Line:
    made = f"solve({type(rules).__name__}(**{stored_rules(rules)})).figures"
    return peak(what, f"found = {made}; [found[name] for name in {names!r} or found]")


def _same_answer() -> Iterator[Line]:
    for problem, what, rules, name in (
        (peer.race, "Race to 50 in 50 rounds", DiceRace(target=50, rounds=50), "win_1"),
        (
            peer.battle,
            "Classic 30 v 30",
            Risk(attackers=30, defenders=30, defence="classic"),
            "conquest",
        ),
    ):
        answer, theirs = peer.timed(problem)
        if (
            figures(rules, [name], True) != [answer]
            or abs(figures(rules, [name])[0] - answer) > 1e-12
        ):
            raise AssertionError(f"{what}: the answer differs from icepool's")
        for kind, exact, least in (("floats", False, 1000), ("fractions", True, 200)):
            ours = seconds(partial(figures, rules, [name], exact), 21)
            yield ratio(f"{what}: icepool ÷ {kind}", theirs, ours, at_least=least)


def _growth(what: str, large: Rules, quarter: Rules, names: Sequence[str] = ()) -> Iterator[Line]:
    taken = [seconds(partial(figures, rules, names)) for rules in (large, quarter)]
    yield ratio(f"{what} ÷ a quarter of its size", taken[0], taken[1], at_most=25)
    yield _memory(what, large, names)


def _largest() -> Iterator[Line]:
    chain = Risk(attackers=200, defenders=[10] * 20, defence="optimal")
    cases: list[tuple[str, Rules, Callable[[], Any]]] = [
        (
            "Optimal 1000 v 1000",
            Risk(attackers=1000, defenders=1000, defence="optimal"),
            peer.battle,
        ),
        ("Optimal 200 v 20 territories of 10", chain, peer.battle),
        ("The largest plan", RetryCost(tasks=30, turns=20, budget=12), peer.race),
    ]
    for scoring in vars(DiceRace)["scoring"].options:
        eight = DiceRace(players=8, dice=EIGHT_DICE, target=100, rounds=300, scoring=scoring)
        cases.append((f"Eight players to 100 in 300, `{scoring}`", eight, peer.race))
    for number, (what, rules, problem) in enumerate(cases):
        ours = seconds(partial(figures, rules))
        yield ratio(
            f"{what} ÷ icepool's {problem.__name__}", ours, peer.timed(problem)[1], at_most=0.1
        )
        if number:  # the first is measured with its growth
            yield _memory(what, rules)


def run() -> Iterator[Line]:
    yield from _same_answer()
    races = [DiceRace(target=n, rounds=n) for n in (1000, 250)]
    yield from _growth("Race to 1000 in 1000", races[0], races[1], _RACE_FIGURES)
    battles = [Risk(attackers=n, defenders=n, defence="optimal") for n in (1000, 250)]
    yield from _growth("Optimal 1000 v 1000", battles[0], battles[1])
    for ties in ("nobody", "both"):
        battles = [battle(n, "optimal", ties=ties, **HOUSE_RULES) for n in (1000, 250)]
        what = f"The same with leaders, spares, a fort, a goal and ties to `{ties}`"
        yield from _growth(what, battles[0], battles[1])
    yield from _largest()
