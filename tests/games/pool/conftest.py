import pytest

from solvers import pool
from solvers.games import GAMES


@pytest.fixture(autouse=True, scope="package")
def registered():
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(GAMES, pool.GAME.slug, pool.GAME)
        yield
