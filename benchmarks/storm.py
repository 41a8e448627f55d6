"""Three games as the Storm model checker reads them, and its answer for each."""

import tempfile
from pathlib import Path

import stormpy

_PRECISION = "1/1000000000000"


def _answer(model: str, question: str) -> float:
    """Reads the model, builds it and solves it."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.nm")
        path.write_text(f"mdp\n{model}", "utf-8")
        program = stormpy.parse_prism_program(str(path))
    [asked] = stormpy.parse_properties(question, program)
    built, settings = stormpy.build_model(program, [asked]), stormpy.Environment()
    settings.solver().min_max().precision = stormpy.Rational(_PRECISION)
    solved = stormpy.model_checking(built, asked, only_initial_states=True, environment=settings)
    return solved[built.initial_states[0]].value


def _pig(goal: int, turns: int | None) -> str:
    turn_ends = "(pot'=0)" + (" & (turns'=turns-1)" if turns else "")
    playing = "!won" + (" & turns>0" if turns else "")
    rolls = [f"1/6: {turn_ends}"]
    for face in range(2, 7):
        wins = f"banked+pot+{face}>={goal}"
        rolls.append(f"1/6: (won'={wins}) & (pot'={wins} ? 0 : pot+{face})")
    return f"""
        module pig
            banked: [0..{goal}]; pot: [0..{goal}]; won: bool;
            {f"turns: [0..{turns}] init {turns};" if turns else ""}
            [roll] {playing} -> {" + ".join(rolls)};
            [bank] {playing} & pot>0 -> (banked'=banked+pot) & {turn_ends};
            [over] !({playing}) -> true;
        endmodule
        rewards [roll] pot=0: 1; endrewards"""


def pig_rounds(goal: int) -> float:
    return _answer(_pig(goal, None), "Rmin=? [F won]")


def pig_win(goal: int, turns: int) -> float:
    return _answer(_pig(goal, turns), "Pmax=? [F won]")


def duel_win(health: int, potions: int) -> float:
    """A blow of each side misses, or does 1 to 4. One step holds both, so Storm has few states."""
    blows = [(0, "1/3"), *((damage, "1/6") for damage in range(1, 5))]
    strikes = [
        f"{p}*{q}: (foe'=max(0, foe-{mine})) & (health'=max(0, health-{theirs}))"
        for mine, p in blows
        for theirs, q in blows
    ]
    drinks = [
        f"{q}: (potions'=potions-1) & (health'=max(0, min({health}, health+8)-{theirs}))"
        for theirs, q in blows
    ]
    model = f"""
        module duel
            health: [0..{health}] init {health}; foe: [0..{health}] init {health};
            potions: [0..{potions}] init {potions};
            [] health>0 & foe>0 -> {" + ".join(strikes)};
            [] health>0 & foe>0 & potions>0 -> {" + ".join(drinks)};
            [] health=0 | foe=0 -> true;
        endmodule"""
    return _answer(model, "Pmax=? [F foe=0]")
