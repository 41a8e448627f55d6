"""A small game with two tables, one of which may be empty, and a text that names a row."""

import numpy as np
import pandas as pd

from solvers.core.cost import Cost
from solvers.core.declarations import Figure
from solvers.core.game import Game, Log, Outcome
from solvers.core.kinds import Count, Names, Per, Switch, Text
from solvers.core.rules import Rules
from solvers.core.samples import Sample
from solvers.core.solution import Solution
from solvers.dice.die import die_of
from solvers.dice.mean import quick_mean
from solvers.dice.rule import Dice

COUNTER = Per("counter", "counters", most=24)
DIE = Per("die", "dice", most=12, fewest=0)


class Purse(Rules):
    """Throw every die once, and add them all to one counter."""

    counters = Names(("gold", "food"), label="Counter", per=COUNTER, common=True)
    start = Count((3, 30), -100, 100, label="Start", per=COUNTER, blank=0, common=True)
    shared = Switch(False, label="Shared", per=COUNTER)
    dice = Names((), label="Die", per=DIE, common=True)
    faces = Dice("d6", label="Faces", per=DIE, common=True)
    scored = Text("gold", label="Scored", common=True)

    def check(self):
        if self.scored not in self.counters:
            raise self.error("{scored} must be a {counters}.")

    def renaming(self, table, new_names):
        return {"scored": new_names.get(self.scored, self.scored)} if table == "counters" else {}

    @property
    def at_first(self):
        return self.each("start")[self.counters.index(self.scored)]


class PurseSolution(Solution):
    def simulation_cost(self, games):
        return Cost(games * 100)

    @Figure("Mean score", "points", cost=lambda solution: Cost(100))
    def mean(self):
        means = map(quick_mean, self.rules.each("faces"))
        return self.arithmetic.number(self.rules.at_first + sum(means))


def play(rules, games, random):
    scores = np.full(games, rules.at_first)
    for die in map(die_of, rules.each("faces")):
        scores += random.choice(die.faces, games, p=np.array(die.weights) / die.total)
    yield "mean", Sample("mean", scores)


GAME = Game(
    slug="purse",
    title="Purse",
    blurb="Throw for gold.",
    rules=Purse,
    solution=PurseSolution,
    presets={"No dice": Purse(), "Two dice": Purse(dice=["Red", "Blue"], faces=["d4", "d8"])},
    play=play,
    story=lambda rules, random: pd.DataFrame({"Score": [rules.at_first]}),
    log=lambda rules: Log(("score",), {"": (Outcome("Score", ("yes",), "mean"),)}),
    focus=("mean", "start"),
)
