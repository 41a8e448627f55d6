"""What the games' strategies for random rules share, and how the shared tests find them."""

import importlib

from hypothesis import strategies as st


def dice(lowest=0, sides=4):
    faces = st.lists(st.integers(lowest, 5), min_size=1, max_size=sides)
    return st.sampled_from([f"d{n}" for n in range(2, sides + 1)]) | faces.map(tuple)


def each(values, count):
    return st.lists(values, min_size=count, max_size=count) | values


def examples_of(game):
    return importlib.import_module(f"tests.games.{game.package}.examples")


def rules_of(game):
    return examples_of(game).RANDOM_RULES
