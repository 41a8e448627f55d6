"""Risk's rules in words: the sentence, the caption, and what a player must know to read a card."""

from collections.abc import Callable, Iterator, Sequence
from itertools import compress
from typing import Any

from solvers.core.numbers import as_decimal
from solvers.risk.rules import Risk
from solvers.risk.side import Side
from tabletop_odds.words.numbers import counted, listed
from tabletop_odds.words.rules import rule_words, unusual

_RANKS = ("highest", "second", "third", "fourth", "fifth")
_TIES = {
    "defender": "ties go to the defender",
    "attacker": "ties go to the attacker",
    "nobody": "ties harm nobody",
    "both": "ties cost each side an army",
}
_SPARES = {1: "one more die and drops the lowest", 2: "two more dice and drops the lowest two"}


def defence_labels(rules: Risk) -> dict[str, str]:
    labels = dict(vars(Risk)["defence"].options)
    labels["ratio"] += f" at ratio {as_decimal(rules.ratio)}"
    return labels


def in_territories(territories: Sequence[int]) -> str:
    """They are counted from 0."""
    noun = "territory" if len(territories) == 1 else "territories"
    return f"in {noun} {listed((n + 1 for n in territories), most=20)}"


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def _bonuses(bonuses: tuple[int, ...]) -> str:
    if len(set(bonuses)) == 1:
        return f"dice get {_signed(bonuses[0])} each"
    pairs = zip(_RANKS, bonuses, strict=False)
    return listed(f"{rank} die gets {_signed(bonus)}" for rank, bonus in pairs if bonus)


def _defenders(armies: tuple[int, ...]) -> str:
    if len(armies) == 1:
        return counted(armies[0], "defender")
    if len(set(armies)) == 1:
        return f"{len(armies)} territories of {armies[0]}"
    return f"territories of {listed(armies, most=20)}"


def _by_territory(values: tuple[Any, ...], words: Callable[[Any], str]) -> str:
    """As in “+1 in territories 1 and 3, and +2 in territory 4”."""
    if len(set(values)) == 1:
        return words(values[0])
    return ", and ".join(
        f"{words(value)} {in_territories([n for n, each in enumerate(values) if each == value])}"
        for value in dict.fromkeys(filter(None, values))
    )


def goal_words(rules: Risk) -> str:
    where = " in the last territory" if rules.is_chain else ""
    return f"{counted(rules.goal, 'defender')} or fewer{where}"


def _dice_clauses(rules: Risk) -> Iterator[str]:
    if rules.attack_leader:
        yield f"one attack die is a leader's {rules.attack_leader}"
    if any(leaders := rules.each("defend_leader")):
        yield f"one defence die is a leader's {_by_territory(leaders, str)}"
    for side, spare in (("attacker", rules.attack_spare), ("defender", rules.defend_spare)):
        if spare:
            yield f"the {side} throws {_SPARES[spare]}"
    attack, defence = [rules.attack_side], rules.defend_sides
    for who, name, sides in (("attacker", "attack", attack), ("defender", "defend", defence)):
        if any(bonuses := rules.each(f"{name}_bonus")):
            yield f"the {who}'s {_bonuses(bonuses)}{_limit(sides, bonuses, 'their')}"
    if any(forts := rules.each("fort")):
        limit = _limit([*compress(defence, forts)], forts, "its")
        yield f"a fort gives the highest defence die {_by_territory(forts, _signed)}{limit}"


def _limit(sides: Sequence[Side], bonuses: tuple[int, ...], whose: str) -> str:
    """How far a bonus can take a die of these sides."""
    if not sides[0].clamp:
        return f", even past {whose} faces"
    (lowest, highest), *others = {side.span for side in sides}
    if others:
        return ", but never past the faces of the dice there"
    ends = {f"below {lowest}": min(bonuses) < 0, f"above {highest}": max(bonuses) > 0}
    return f", but never {listed(compress(ends, ends.values()), 'or')}"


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
        *_dice_clauses(rules),
    ]
    if rules.retreat_at:
        clauses.append(f"the attacker retreats at {rules.retreat_at}")
    if rules.goal:
        clauses.append(f"the attacker wins by leaving {goal_words(rules)}")
    return "; ".join(clauses) + "."


def caption(rules: Risk) -> str:
    parts = [
        f"{counted(rules.attackers, 'attacker')} against {_defenders(rules.each('defenders'))}",
        f"{rules.max_attack_dice} × {rules.attack_die} against "
        f"{rules.max_defend_dice} × {rule_words(rules, 'defend_die')}",
        f"defence: {defence_labels(rules)[rules.defence].lower()}",
    ]
    said = ["attackers", "defenders", "defence", "ratio", "attack_die", "defend_die"]
    return " · ".join(parts + unusual(rules, [*said, "max_attack_dice", "max_defend_dice"]))


def after_bonus(rules: Risk) -> str:
    """For whatever names the attacker's dice: with a bonus, they are not the faces thrown."""
    return ", after the bonus" if any(rules.each("attack_bonus")) else ""


def besides_spares(rules: Risk) -> str:
    """For whatever tells the defender how many dice to throw."""
    return {0: "", 1: " (plus the spare die)", 2: " (plus the spare dice)"}[rules.defend_spare]


def reading_notes(rules: Risk, territory: int) -> Iterator[str]:
    """How to look up an attack, and which dice to throw against it."""
    if rules.attack_spare:
        yield f"The attacker throws {_SPARES[rules.attack_spare]}: count only the dice that stay."
    if after_bonus(rules):
        kept = ", keep each die within its faces," if rules.clamp else ""
        bonuses = _bonuses(rules.each("attack_bonus"))
        yield f"The attacker's {bonuses}: add that{kept} and sort again before you look up a throw."
    if leader := rules.each("defend_leader")[territory]:
        yield f"One of the defender's dice is always the leader's {leader}."
    if rules.defend_spare:
        yield f"Whatever the number, the defender throws {_SPARES[rules.defend_spare]}."
