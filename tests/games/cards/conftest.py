import pytest

from solvers.cards import GAME
from solvers.games import GAMES


@pytest.fixture(autouse=True, scope="module")
def registered():
    GAMES[GAME.slug] = GAME
    yield
    del GAMES[GAME.slug]
