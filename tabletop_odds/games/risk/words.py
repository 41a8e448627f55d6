"""What is found about a Risk battle, in words."""

from collections import defaultdict
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from typing import Any

from solvers.core.arithmetic import difference
from solvers.core.errors import Refused
from solvers.dice.throws import Throw
from solvers.risk.defences import State
from solvers.risk.rulebook import Rulebook
from solvers.risk.rules import Risk
from solvers.risk.solver import RiskSolution
from solvers.risk.strategy import Strategy
from tabletop_odds.games.risk.rule_words import defence_labels, goal_words
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import MISSING, amount, counted, listed, percent
from tabletop_odds.words.table import TextTable

_DICE = ("one die", "two dice", "three dice", "four dice", "five dice")


def opening(rules: Risk) -> State:
    return State(rules.attackers, rules.each("defenders")[0], 0)


def picked(solved: SolvedDesign[Risk]) -> State:
    """The state of the battle on show."""
    rules, armies = solved.rules, solved.rules.each("defenders")
    territory = solved.pick("territory", 1, len(armies)) - 1
    attackers = solved.pick(
        "attackers_left", rules.retreat_at + 1, rules.attackers, rules.attackers
    )
    fewest, most = rules.fewest_defenders(territory), armies[territory]
    return State(attackers, solved.pick("defenders_left", fewest, most, most), territory)


def state_words(rules: Risk, state: State) -> str:
    place = f" in territory {state.territory + 1}" if rules.is_chain else ""
    return f"{armies_words(state.attackers, state.defenders)}{place}"


@lru_cache(maxsize=4096)  # a map says this of every cell, in every frame
def armies_words(attackers: int, defenders: int) -> str:
    return f"{counted(attackers, 'attacker')} against {counted(defenders, 'defender')}"


def dice(count: int) -> str:
    return _DICE[count - 1]


def throw_words(throw: Throw) -> str:
    return (", " if min(throw) < 0 else "-").join(map(str, throw))


def all_territories(rules: Risk) -> str:
    count = len(rules.each("defenders"))
    return {1: "the territory", 2: "both territories"}.get(count, f"all {count} territories")


def _success(rules: Risk) -> str:
    if rules.goal:
        return f"wins, leaving {goal_words(rules)},"
    return f"takes {all_territories(rules)}"


def verdict(solved: SolvedDesign[Risk]) -> str:
    conquest = percent(solved.result.figures["conquest"])
    said = f"The attacker {_success(solved.rules)} in {conquest} of battles."
    with suppress(Refused):
        classic = solved.result_of(solved.rules.replace(defence="classic")).figures["conquest"]
        if percent(classic) != conquest:
            said += f" Against the classic defence, always the most dice, it is {percent(classic)}."
    with suppress(Refused):
        if solved.result.figures["expected_exchanges"] is None:
            still = percent(solved.result.view(RiskSolution.standstill))
            said += f" {still} of battles come to a standstill, where nobody can be hurt."
    return said


def headline(solved: SolvedDesign[Risk]) -> list[str]:
    return ["conquest", "attackers_left", "defenders_left", "expected_exchanges"]


def main_rule(book: Rulebook) -> str:
    if not book.clauses:
        return f"{'Usually' if book.exceptions else 'Always'} throw {dice(book.otherwise)}"
    clauses = []
    for count, alike in groupby(book.clauses, key=lambda clause: clause[1]):
        throws = (f"{throw_words(least)} or better" for least, _ in sorted(alike))
        clauses.append(f"{dice(count)} against {', or '.join(throws)}")
    return "Throw " + "; else ".join(clauses)


def _whole_rule(book: Rulebook) -> str:
    return main_rule(book) + (f"; otherwise {dice(book.otherwise)}." if book.clauses else ".")


def _exceptions(book: Rulebook) -> str:
    by_dice = defaultdict(list)
    for throw, count in book.exceptions:
        by_dice[count].append(throw_words(throw))
    parts = [f"{dice(n)} against {listed(by_dice[n])}" for n in sorted(by_dice)]
    return f"Exceptions: {'; '.join(parts)}." if parts else ""


def rulebook(book: Rulebook) -> str:
    if not book.is_short:
        return "No short rule is true here: read the dice to throw from the chart."
    return f"{_whole_rule(book)} {_exceptions(book)}".strip()


def non_monotone(book: Rulebook) -> str:
    if book.non_monotone is None:
        return ""
    (weak, few), (strong, many) = book.non_monotone
    return (
        f"This strategy is not monotone: it throws {dice(few)} against {throw_words(weak)}, "
        f"but {dice(many)} against the stronger {throw_words(strong)}."
    )


def regret(defence: str, size: Any) -> str:
    """What a wrong choice costs, in the defence's own unit."""
    if defence == "optimal":
        return f"{counted(100 * size, 'percentage point')} of conquest"
    return counted(size, "army")


def by_cell(strategy: Strategy) -> dict[Throw, list[int]]:
    """The numbers of the throws that share their two highest dice."""
    cells = defaultdict(list)
    for number, throw in enumerate(strategy.throws):
        cells[throw[:2]].append(number)
    return cells


def cell_text(strategy: Strategy, numbers: list[int]) -> str:
    return " or ".join(map(str, sorted({int(strategy.dice[number]) for number in numbers})))


def defences_table(solved: SolvedDesign[Risk]) -> TextTable:
    def figures(defence: str) -> Any:
        return solved.result_of(solved.rules.replace(defence=defence)).figures

    rows = []
    note = "Given away: the conquest chance above that of the best defence, in percentage points."
    for defence, label in defence_labels(solved.rules).items():
        row = [label]
        try:
            own = figures(defence)
            row += [
                percent(own["conquest"]),
                amount(own["attacker_loss"]),
                amount(own["defender_loss"]),
            ]
            given = difference(figures("optimal")["conquest"], own["conquest"])
            row.append(amount(100 * given) if given > 0 else "nothing")
        except Refused as refusal:
            note = str(refusal)
        rows.append(row + [MISSING] * (5 - len(row)))
    header = ["Defence", "Conquest", "Attacker's loss", "Defender's loss", "Given away"]
    return TextTable(
        "The three defences",
        header,
        rows,
        f"Losses are means, in armies, in the first exchange. {note}",
    )
