"""Units and armies in words. A unit's name may be singular or plural, so it takes no verb."""

from collections.abc import Iterable
from fractions import Fraction

from solvers.core.numbers import as_decimal
from solvers.dice.spelled import is_a_roll, spelling_of
from solvers.skirmish.rules import Skirmish
from solvers.skirmish.sides import Side, Unit, battle_of
from tabletop_odds.words.numbers import counted, listed, percent
from tabletop_odds.words.rules import unusual

_DICE = (6, 10, 8, 12, 20, 100)
_MOST_DESCRIBED = 8  # kinds of unit in a caption, on both sides together


def _die_for(chances: list[Fraction]) -> int | None:
    return next((n for n in _DICE if not any(n % each.denominator for each in chances)), None)


def die_of(rules: Skirmish) -> int | None:
    """The faces of a usual die on which every chance can be rolled."""
    return _die_for([*rules.each("attack"), *rules.each("defence")])


def unnamed_die(rules: Skirmish) -> int | None:
    """The same, for the chances that do not name their own dice, if there are any."""
    every = [*rules.each("attack"), *rules.each("defence")]
    chances = [each for each in every if not is_a_roll(each)]
    return _die_for(chances) if chances else None


def roll(chance: Fraction, faces: int | None) -> str:
    """As it was typed, unless that was a mere number and a die has it."""
    if is_a_roll(chance) or (faces is None and spelling_of(chance)):
        return spelling_of(chance)
    if faces is None or not chance:
        return percent(chance, 0)
    return f"{faces + 1 - chance * faces}+"


def points(cost: Fraction | int) -> str:
    return f"{as_decimal(Fraction(cost))} {'point' if cost == 1 else 'points'}"


def several(count: int, name: str) -> str:
    return f"{count} × {name}"


def army(names: Iterable[str], counts: Iterable[int], most: int = 12) -> str:
    kinds = [several(count, name) for name, count in zip(names, counts, strict=True) if count]
    if len(kinds) > most:
        kinds[most - 1 :] = [f"{len(kinds) - most + 1} other kinds"]
    return listed(kinds)


def abilities(unit: Unit) -> list[str]:
    """What sets it apart from a unit with one shot and one life."""
    volley = [f"volley of {unit.volley}"] if unit.volley else []
    if not unit.health:
        return ["support", *volley]
    said = []
    if unit.shots != 1:
        said.append(f"{unit.shots} shots")
    if unit.health > 1:
        said.append(f"health {unit.health}")
    if unit.first_strike:
        said.append("first strike")
    return said + volley


def _price(side: Side) -> str:
    cost = sum(unit.cost * count for unit, count in side.present)
    return f" ({points(cost)})" if cost else ""


def _priced(rules: Skirmish, side: Side) -> str:
    return army(rules.units, side.counts, most=6) + _price(side)


def ending(rules: Skirmish) -> str:
    limits = []
    if rules.rounds:
        limits.append(f"after {counted(rules.rounds, 'round')}")
    if rules.retreat_at:
        limits.append(f"when down to {counted(rules.retreat_at, 'unit')}")
    if not limits:
        return "They fight to the last unit."
    return f"The attacker withdraws {', or '.join(limits)}."


def hits_taken(rules: Skirmish) -> str:
    if "damage" in rules.idle():
        return ""
    if rules.damage == "focus":
        return "One unit at a time takes the hits."
    return "Every unit soaks up what it can before any is lost."


def sentence(rules: Skirmish) -> str:
    battle = battle_of(rules)
    armies = f"{_priced(rules, battle.attacker)} against {_priced(rules, battle.defender)}."
    return " ".join(filter(None, [armies, ending(rules), hits_taken(rules)]))


def subtitle(rules: Skirmish) -> str:
    """For a sheet, whose table has the units. Large armies are only counted."""
    battle = battle_of(rules)
    if len(battle.attacker.present) + len(battle.defender.present) <= _MOST_DESCRIBED:
        return sentence(rules)
    armies = (
        counted(sum(side.counts), "unit") + _price(side)
        for side in (battle.attacker, battle.defender)
    )
    return f"{' against '.join(armies)}. {ending(rules)} {hits_taken(rules)}".strip()


def _described(side: Side, faces: int | None) -> str:
    return listed(
        f"{several(count, unit.name)} ({', '.join([roll(unit.chance, faces), *abilities(unit)])})"
        for unit, count in side.present
    )


def caption(rules: Skirmish) -> str:
    battle, faces = battle_of(rules), unnamed_die(rules)
    sides = battle.attacker, battle.defender
    if sum(len(side.present) for side in sides) > _MOST_DESCRIBED:
        parts = [" against ".join(army(rules.units, side.counts, most=4) for side in sides)]
    else:
        parts = [" against ".join(_described(side, faces) for side in sides)]
        if faces:
            parts.append(f"d{faces}")
    said = rules.row_tables["units"].column_names
    return " · ".join(parts + unusual(rules, [*said, "budget"]))
