"""Ready-made games. A designer starts from the nearest, so each is short and explains itself."""

from collections.abc import Mapping
from textwrap import dedent
from typing import Any

from solvers.core.presets import Presets
from solvers.own.rules import OwnGame


def _game(
    counters: Mapping[str, int],
    turn: str,
    dice: Mapping[str, str] | None = None,
    decks: Mapping[str, str] | None = None,
    **rules: Any,
) -> dict[str, Any]:
    """`counters` have their starts, and `dice` and `decks` their faces."""
    rows = {**(decks or {}), **(dice or {})}
    return {
        "counters": list(counters),
        "start": list(counters.values()),
        "dice": list(rows),
        "faces": list(rows.values()),
        "deck": [name in (decks or {}) for name in rows],
        "turn": dedent(turn).strip(),
        **rules,
    }


_PIG = _game(
    {"banked": 0, "goal": 20, "bust": 2},
    """
    # Classic Pig has a goal of 100, and busts on 1 alone.
    # The pot is a note: it starts every turn at 0.
    repeat:
        roll = d6
        if roll <= bust: end turn  # the pot is lost
        pot += roll
        if banked + pot >= goal: banked += pot; win
        choose:
            Roll again
            Bank: banked += pot; end turn
    """,
    players=2,
)
_BAG = _game(
    {"points": 0, "limit": 7},
    """
    # Draw chips one by one. Too much white, and you score nothing.
    while Bag.left > 0:
        draw Bag
        if Bag.white > limit: lose Exploded
        choose:
            Draw again
            Keep: stop
    points += Bag.total
    win Kept
    """,
    decks={"Bag": "4x 1 + white, 2x 2 + 2 white, 3 + 3 white, 1 + orange, 1 + green"},
    aim="score",
)
_BRAINS = _game(
    {"brains": 0, "lives": 3, "hand": 3},
    """
    repeat:
        # Dice that show feet are thrown again. Fill up from the cup.
        draw hand - feet Cup
        throw Green.feet + Cup.green Green
        throw Yellow.feet + Cup.yellow Yellow
        throw Red.feet + Cup.red Red
        discard Cup
        brains += brain
        lives -= shotgun
        if lives <= 0: brains = 0; lose Shot
        if Cup.left + feet < hand: win Fed  # too few dice to go on
        choose:
            Roll again
            Keep: win Fed
    """,
    decks={"Cup": "4x green, 3x yellow, 2x red"},
    dice={
        "Green": "3x brain, 2x feet, shotgun",
        "Yellow": "2x brain, 2x feet, 2x shotgun",
        "Red": "brain, 2x feet, 3x shotgun",
    },
    aim="score",
)
_DUPLICATE = _game(
    {"points": 0, "full": 4, "bonus": 10},
    """
    # A number that you already have ends it all.
    repeat:
        draw Cards
        if Cards.alike >= 2: lose Duplicate
        if Cards.different >= full:
            points += Cards.total + bonus
            win Full hand
        choose:
            Draw again
            Stay: points += Cards.total; win Stayed
    """,
    decks={"Cards": "1, 2x 2, 3x 3, 4x 4, 5x 5, 6x 6, 7x 7"},
    aim="score",
)
_HERO = _game(
    {"health": 12, "monster": 14, "potions": 1, "healing": 7, "most": 12},
    """
    choose:
        Attack: monster -= d6
        Drink if potions > 0:
            potions -= 1
            health = min(most, health + healing)
    if monster <= 0: win Monster slain

    # The monster strikes back.
    health -= d6
    if health <= 0: lose Hero falls
    """,
)
_SAVES = _game(
    {"slain": 0, "shots": 10, "to_hit": 3, "to_wound": 4, "to_save": 5, "models": 3},
    """
    # Each throw has as many dice as came through the last.
    throw shots Hit
    throw Hit.count(>= to_hit) Wound
    throw Wound.count(>= to_wound) Save
    slain += Save.count(< to_save)
    if slain >= models: slain = models; win Wiped out
    lose Still standing
    """,
    dice={"Hit": "d6", "Wound": "d6", "Save": "d6"},
)
_RENTS = _game(
    {"cash": 6, "goal": 12, "salary": 3, "rent": 4, "square": 0},
    """
    # Twelve squares in a loop, from 0 to 11.
    square += 2d6
    if square >= 12:  # past Go
        square -= 12
        cash += salary

    if square = 3 or square = 5: cash -= rent
    if square = 10: cash -= 2 * rent

    if cash < 0: lose Bankrupt
    if cash >= goal: win Rich
    """,
)
_BUMPING = _game(
    {"square": 0, "finish": 15, "bump": 6},
    """
    # Throw two dice, and move by one of them.
    throw 2 Dice
    choose:
        High die: square += Dice.highest
        Low die if Dice.lowest < Dice.highest: square += Dice.lowest
    if square >= finish: win

    # Land on your rival to send them back.
    if square = other.square:
        other.square = max(0, other.square - bump)
    """,
    dice={"Dice": "d6"},
    players=2,
)
_CITY = _game(
    {"ore": 0, "grain": 0, "ore_cost": 3, "grain_cost": 2, "farm": 0, "farm_cost": 2},
    """
    # Your hills are on 6 and 8. Your field is on 4, and a farm adds 5 and 9.
    roll = 2d6
    if roll = 6 or roll = 8: ore += 1
    if roll = 4: grain += 1
    if roll = 5 or roll = 9: grain += farm

    # Spare cards do not matter. Capping them keeps the game small.
    ore = min(ore, ore_cost + farm_cost)
    grain = min(grain, grain_cost)
    if ore >= ore_cost and grain >= grain_cost: win City built

    choose:
        Save up
        Buy the farm if farm = 0 and ore >= farm_cost:
            ore -= farm_cost
            farm = 1
    """,
    aim="speed",
)
_PILES = _game(
    {"dangers": 0, "fatal": 3, "pile": 6, "draws": 2, "work": 25, "drawn": 0, "hidden": 1},
    """
    # The deck is a stack of piles, with one danger card in each.
    repeat draws times:
        cards = max(1, pile - drawn)  # left in this pile
        if chance(hidden / cards): hidden -= 1; dangers += 1
        drawn += 1
        if drawn >= pile: drawn = 0; hidden = 1  # on to the next
    if dangers >= fatal: lose Overrun

    work -= d6
    if work <= 0: win Finished in time
    """,
)
_BETS = _game(
    {"gold": 5, "goal": 12, "luck": 45},
    """
    # Reach the goal before the rounds run out.
    choose stake from 0 to gold
    if chance(luck%): gold += stake
    else: gold -= stake
    if gold >= goal: win Rich
    if gold = 0: lose Broke
    """,
    rounds=5,
)

PRESETS = Presets(
    OwnGame,
    {
        "Push your luck": {},
        "Pig for two": _PIG,
        "A bag that explodes": _BAG,
        "Brains and shotguns": _BRAINS,
        "Stop before a duplicate": _DUPLICATE,
        "Hero, monster and potion": _HERO,
        "Hit, wound and save": _SAVES,
        "A looped board with rents": _RENTS,
        "A race with bumping": _BUMPING,
        "Saving for a city": _CITY,
        "A danger in each pile": _PILES,
        "Betting to a goal": _BETS,
    },
)
