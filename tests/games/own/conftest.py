import pytest

from solvers.games import GAMES
from solvers.own import GAME


@pytest.fixture(autouse=True, scope="module")
def registered():
    GAMES[GAME.slug] = GAME
    yield
    del GAMES[GAME.slug]
