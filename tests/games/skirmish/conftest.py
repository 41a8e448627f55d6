import pytest

from solvers.games import GAMES
from solvers.skirmish import GAME


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(GAMES, GAME.slug, GAME)
