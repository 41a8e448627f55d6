"""A Risk battle in words."""

from collections import defaultdict
from contextlib import suppress
from functools import lru_cache
from typing import Any

from solvers.core.arithmetic import difference
from solvers.core.errors import Refused
from solvers.core.numbers import as_decimal
from solvers.dice.throws import Throw
from solvers.risk.defences import State
from solvers.risk.rulebook import Rulebook
from solvers.risk.rules import Risk
from solvers.risk.strategy import Strategy
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import MISSING, amount, counted, listed, percent
from tabletop_odds.words.rules import rule_words, unusual
from tabletop_odds.words.table import TextTable

_DICE = ("one die", "two dice", "three dice", "four dice", "five dice")
_RANKS = ("highest", "second", "third", "fourth", "fifth")
_TIES = {
    "defender": "ties go to the defender",
    "attacker": "ties go to the attacker",
    "nobody": "ties harm nobody",
    "both": "ties cost each side an army",
}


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


def defence_labels(rules: Risk) -> dict[str, str]:
    labels = dict(vars(Risk)["defence"].options)
    labels["ratio"] += f" at ratio {as_decimal(rules.ratio)}"
    return labels


def dice(count: int) -> str:
    return _DICE[count - 1]


def throw_words(throw: Throw) -> str:
    return (", " if min(throw) < 0 else "-").join(map(str, throw))


def after_bonus(rules: Risk) -> str:
    """For whatever names the attacker's dice: with a bonus, they are not the faces thrown."""
    return ", after the bonus" if any(rules.each("attack_bonus")) else ""


def bonus_note(rules: Risk) -> str:
    if not after_bonus(rules):
        return ""
    kept = ", keep each die within its faces," if rules.clamp else ""
    bonuses = _bonuses(rules.each("attack_bonus"))
    return f"The attacker's {bonuses}: add that{kept} and sort again before you look up a throw."


def _defenders(armies: tuple[int, ...]) -> str:
    if len(armies) == 1:
        return counted(armies[0], "defender")
    if len(set(armies)) == 1:
        return f"{len(armies)} territories of {armies[0]}"
    return f"territories of {listed(armies, most=20)}"


def sentence(rules: Risk) -> str:
    against = _defenders(rules.each("defenders"))
    choosing = {
        "classic": "always throws the most dice",
        "ratio": f"picks the best dice for the exchange, at ratio {as_decimal(rules.ratio)}",
        "optimal": "picks the best dice for the whole battle",
    }
    clauses = [
        f"{counted(rules.attackers, 'attacker')} with up to {rules.max_attack_dice} × "
        f"{rules.attack_die} against {against} with up to {rules.max_defend_dice} × "
        f"{rule_words(rules, 'defend_die').replace(', ', ' / ')}",
        f"the defender {choosing[rules.defence]}",
        _TIES[rules.ties],
    ]
    for side, name in (("attacker", "attack_bonus"), ("defender", "defend_bonus")):
        if any(rules.each(name)):
            past = "" if rules.clamp else ", even past their faces"
            clauses.append(f"the {side}'s {_bonuses(rules.each(name))}{past}")
    if rules.retreat_at:
        clauses.append(f"the attacker retreats at {rules.retreat_at}")
    return "; ".join(clauses) + "."


def _bonuses(bonuses: tuple[int, ...]) -> str:
    if len(set(bonuses)) == 1:
        return f"dice get {_signed(bonuses[0])} each"
    pairs = zip(_RANKS, bonuses, strict=False)
    return listed(f"{rank} die gets {_signed(bonus)}" for rank, bonus in pairs if bonus)


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def caption(rules: Risk) -> str:
    parts = [
        f"{counted(rules.attackers, 'attacker')} against {_defenders(rules.each('defenders'))}",
        f"{rules.max_attack_dice} × {rules.attack_die} against "
        f"{rules.max_defend_dice} × {rule_words(rules, 'defend_die')}",
        f"defence: {defence_labels(rules)[rules.defence].lower()}",
    ]
    said = ["attackers", "defenders", "defence", "ratio", "attack_die", "defend_die"]
    return " · ".join(parts + unusual(rules, [*said, "max_attack_dice", "max_defend_dice"]))


def verdict(solved: SolvedDesign[Risk]) -> str:
    count = len(solved.rules.each("defenders"))
    goal = "the territory" if count == 1 else f"all {count} territories"
    conquest = percent(solved.result.figures["conquest"])
    said = f"The attacker takes {goal} in {conquest} of battles."
    with suppress(Refused):
        classic = solved.result_of(solved.rules.replace(defence="classic")).figures["conquest"]
        if percent(classic) != conquest:
            said += f" Against the classic defence, always the most dice, it is {percent(classic)}."
    return said


def headline(solved: SolvedDesign[Risk]) -> list[str]:
    return ["conquest", "attackers_left", "defenders_left", "expected_exchanges"]


def main_rule(book: Rulebook) -> str:
    if not book.clauses:
        return f"{'Usually' if book.exceptions else 'Always'} throw {dice(book.otherwise)}"
    clauses = (
        f"{dice(count)} against {throw_words(least)} or better" for least, count in book.clauses
    )
    return "Throw " + "; else ".join(clauses)


def whole_rule(book: Rulebook) -> str:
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
    return f"{whole_rule(book)} {_exceptions(book)}".strip()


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
