import pytest

from solvers.board import GAME
from solvers.games import GAMES


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(GAMES, GAME.slug, GAME)
