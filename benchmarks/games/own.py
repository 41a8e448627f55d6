"""A designer's own game beside the Storm model checker, as it grows, and at its limits."""

import math
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterator

from benchmarks.measure import Line, peak, ratio, seconds, side_by_side
from solvers.core.errors import Refused
from solvers.core.rules import Rules
from solvers.games import solve
from solvers.own import PRESETS
from solvers.own.rules import DEFAULT_TURN, OwnGame

SPREAD: list[Rules] = [*PRESETS.values()]

_PIG = "\n".join(DEFAULT_TURN.splitlines()[1:-1])
_DUEL = """\
choose:
    Strike: if chance(2/3): foe -= d4
    Drink if potions > 0: potions -= 1; health = min(full, health + 8)
if foe <= 0: win
if chance(2/3): health -= d4
if health <= 0: lose"""
_CAP = 2_000_000_000  # of address space, of which the libraries map much that they never use


def view_arguments(rules: OwnGame) -> dict[str, tuple[int]]:
    """The first choice, in a game that has one."""
    views = "habits", "rule_of_thumb", "guide", "always_if_quick"
    return dict.fromkeys(views, (0,)) if rules.read.choices else {}


def pig(goal: int, players: int = 1) -> OwnGame:
    counters = ["banked", "goal"]
    return OwnGame(counters=counters, start=[0, goal], turn=_PIG, players=players, aim="speed")


def duel(health: int, potions: int) -> OwnGame:
    counters = ["health", "foe", "full", "potions"]
    return OwnGame(counters=counters, start=[health, health, health, potions], turn=_DUEL)


# Each is refused: its counters, its turn, and the most seconds that this should take.
TOO_MUCH = {
    "A runaway counter": (["gold"], "gold += d6\nif chance(1/2): win", 2),
    "Two runaway counters": (["a", "b"], "a += d6\nb += d8\nif chance(1/2): win", 30),
    "A game that cannot end": (["gold"], "gold = mod(gold + d6, 5000)\nif gold < 0: win", 30),
    "Too many positions": (
        ["a", "b", "c", "d"],
        "a += d6\nb += d6\nc += d6\nd += d6\nif min(a, b, c, d) >= 200: win",
        30,
    ),
}


def answer(rules: OwnGame, figure: str = "win_1") -> float:
    return float(solve(rules).figures[figure] or 0)


def refuse(what: str) -> None:
    counters, turn, _ = TOO_MUCH[what]
    start = time.perf_counter()
    try:
        answer(OwnGame(counters=counters, start=0, turn=turn))
    except Refused:
        print(time.perf_counter() - start)
    else:
        raise AssertionError(f"{what} was not refused")


def _beside_storm(what: str, ours: Callable[[], float], theirs: Callable[[], float]) -> Line:
    answers: list[float] = []
    times = side_by_side(lambda: answers.append(ours()), lambda: answers.append(theirs()), 3)
    assert math.isclose(min(answers), max(answers), rel_tol=1e-9), answers
    return ratio(f"{what} ÷ Storm", *times, at_most=2)


def _refusal(what: str, most_seconds: int) -> Iterator[Line]:
    code = f"from benchmarks.games.own import refuse; refuse({what!r})"
    done = subprocess.run(
        [sys.executable, "-c", code],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (_CAP, _CAP)),
        capture_output=True,
        check=True,
    )
    yield Line(f"{what}: refused, under a cap", float(done.stdout), " s", at_most=most_seconds)
    yield peak(what, f"import contextlib\nwith contextlib.redirect_stdout(None):\n    {code}")


def run() -> Iterator[Line]:
    from benchmarks import storm  # here, so that its memory is not counted as ours

    yield _beside_storm(
        "Pig alone to 500",
        lambda: answer(pig(500), "expected_rounds"),
        lambda: storm.pig_rounds(500),
    )
    yield _beside_storm(
        "Pig to 200 within 25 rounds",
        lambda: answer(OwnGame(start=[0, 200, 25])),
        lambda: storm.pig_win(200, 25),
    )
    yield _beside_storm(
        "A duel of half a million positions",
        lambda: answer(duel(250, 7)),
        lambda: storm.duel_win(250, 7),
    )
    large, small = side_by_side(lambda: answer(duel(250, 7)), lambda: answer(duel(79, 7)), 3)
    yield ratio("The duel ÷ one with a tenth of its positions", large, small, at_most=15)
    for_two = "Pig for two to 100"
    yield Line(for_two, seconds(lambda: answer(pig(100, 2)), 1), " s", at_most=30)
    yield peak(for_two, "from benchmarks.games.own import answer, pig\nanswer(pig(100, 2))")
    for what, (_, _, most_seconds) in TOO_MUCH.items():
        yield from _refusal(what, most_seconds)
