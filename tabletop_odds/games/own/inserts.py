"""The menus that write a step or a name into the turn, with this game's own names."""

from solvers.dice.faces import listed_faces
from solvers.own.rules import OwnGame
from solvers.own.text.names import in_a_turn
from solvers.throws.rows import Row
from tabletop_odds.games.own.over_time import changing_counters

Menu = dict[str, dict[str, str]]  # what is inserted, by its group and its label


def step_menu(rules: OwnGame) -> Menu:
    counter = in_a_turn([*changing_counters(rules), *rules.counters][0])
    menu = {
        "Counters": {
            "Add to a counter": f"{counter} += 1",
            "Take from a counter": f"{counter} -= 1",
            "Set a counter": f"{counter} = 0",
            "Add, up to a cap": f"{counter} = min(10, {counter} + 1)",
        },
        "Dice and cards": {
            "Roll a die": "roll = d6",
            "By chance": f"if chance(1/3): {counter} += 1",
            **_row_steps(rules),
        },
        "Tests and loops": {
            "If": f"if {counter} >= 5: {counter} += 1",
            "If, and else": f"if {counter} >= 5:\n    {counter} -= 1\nelse:\n    {counter} += 1",
            "Repeat so many times": f"repeat 3 times:\n    {counter} += d2",
            "Repeat until a stop": "repeat:\n    if d6 >= 5: stop",
            "While": f"while {counter} < 5:\n    {counter} += d6",
        },
        "Choices": {
            "Choose an option": f"choose:\n    Safe: {counter} += 3\n    Risky: {counter} += d6",
            "Choose a number": "choose stake from 0 to 3",
        },
        "Endings": {
            "Win": f"if {counter} >= 10: win",
            "Lose": f"if {counter} < 0: lose",
            "End with no winner": f"if {counter} < 0: end Draw",
            "End the turn": f"if {counter} < 0: end turn",
        },
    }
    if rules.players == 2:
        menu["Counters"]["Take from the other player"] = f"other.{counter} -= 1"
        menu["Choices"]["The other player chooses"] = (
            f"other chooses:\n    Pay: other.{counter} -= 1\n    Give: {counter} += 1"
        )
    return menu


def _row_steps(rules: OwnGame) -> dict[str, str]:
    """With no die or no deck yet, a step names one, and the box then offers to make it."""
    decks = rules.setup.decks
    dice = [name for name in rules.dice if name not in decks]
    steps = {f"Throw {name}": f"throw 2 {in_a_turn(name)}" for name in dice}
    for name in decks:
        steps[f"Draw from {name}"] = f"draw 1 {in_a_turn(name)}"
        steps[f"Discard from {name}"] = f"discard {in_a_turn(name)}"
        steps[f"Shuffle {name}"] = f"shuffle {in_a_turn(name)}"
    if not dice:
        steps["Throw dice of your own"] = "throw 2 Attack"
    if not decks:
        steps["Draw from a new deck"] = "draw 1 Events"
    return steps


def name_menu(rules: OwnGame) -> Menu:
    counters = [*map(in_a_turn, rules.counters)]
    if rules.players == 2:
        own = [name for name in rules.counters if name not in rules.setup.shared]
        counters += [f"other.{in_a_turn(name)}" for name in own]
    groups = {"Counters": counters + (["round"] if rules.rounds else [])}
    groups |= {f"What {row.name} shows": _readings(row) for row in rules.setup.rows}
    groups["Rolls"] = ["d6", "2d6", "d20", "4d6kh3", "d6!", "chance(1/3)"]
    return {group: {name: name for name in names} for group, names in groups.items()}


def _readings(row: Row) -> list[str]:
    listed = listed_faces(row.faces)
    readings = [*map(in_a_turn, listed.spellings.values())] if listed else []
    if row.die.numbers.any():
        readings += ["total", "highest", "lowest", "count(>=4)"]
    readings += ["alike", "different", *(["left"] if row.role == "deck" else [])]
    return [f"{in_a_turn(row.name)}.{reading}" for reading in readings]
