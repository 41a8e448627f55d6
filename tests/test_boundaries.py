import ast
import subprocess
import sys

import pytest

import tabletop_odds
from scripts.harness import ROOT
from solvers.games import GAMES


def imports(folder):
    found = {}
    for path in (ROOT / folder).rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        names = [alias.name for n in nodes if isinstance(n, ast.Import) for alias in n.names]
        names += [
            f"{n.module}.{a.name}" for n in nodes if isinstance(n, ast.ImportFrom) for a in n.names
        ]
        found[path.relative_to(ROOT).as_posix()] = names
    return found


GAME_PACKAGES = tuple(
    f"{parent}.{game.package}."
    for game in GAMES.values()
    for parent in ("solvers", "tabletop_odds.games")
)
SHARED = [
    *(
        f"solvers/{name}"
        for name in ("core", "dice", "formula", "throws", "chains", "process", "analysis")
    ),
    *(
        f"tabletop_odds/{name}"
        for name in ["charts", "words", "files", "export", "work", "ui", "cli"]
    ),
]


@pytest.mark.parametrize(
    ("folder", "forbidden", "but"),
    [
        ("solvers", ("tabletop_odds", "streamlit", "plotly"), ()),
        ("solvers", ("time.", "datetime."), ()),  # every machine must refuse the same rules
        ("solvers/process", ("solvers.dice", "solvers.formula", "solvers.throws"), ()),
        ("solvers/formula", ("solvers.throws",), ()),
        *[(folder, GAME_PACKAGES, ()) for folder in SHARED],
        ("tabletop_odds", GAME_PACKAGES, ("tabletop_odds/games/", "tabletop_odds/__init__.py")),
        ("tabletop_odds", ("streamlit", "tabletop_odds.ui"), ("tabletop_odds/ui/",)),
        ("tabletop_odds", ("pages", "app", "tests", "scripts", "benchmarks"), ()),
        ("tabletop_odds/ui", ("solvers.games.solve",), ()),
        ("pages", ("solvers.games.solve.", "tabletop_odds.solve."), ()),
    ],
)
def test_imports_run_one_way(folder, forbidden, but):
    files = imports(folder)
    assert files
    crossings = [
        (path, name)
        for path, names in files.items()
        for name in names
        if f"{name}.".startswith(forbidden) and not path.startswith(but)
    ]
    assert crossings == []


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_game_imports_another(game):
    others = tuple(each for each in GAME_PACKAGES if f".{game.package}." not in each)
    for folder in (f"solvers/{game.package}", f"tabletop_odds/games/{game.package}"):
        names = [name for names in imports(folder).values() for name in names]
        assert names
        assert [name for name in names if name.startswith(others)] == []


@pytest.mark.parametrize("folder", SHARED)
def test_shared_code_names_no_game(folder):
    """Not by its slug, its title or its class, which would need no import."""
    names = {name for g in GAMES.values() for name in (g.slug, g.title, g.rules.__name__)}
    names.discard("cards")  # an everyday word too
    for path in (ROOT / folder).rglob("*.py"):
        nodes = ast.walk(ast.parse(path.read_text("utf-8")))
        written = {n.value if isinstance(n, ast.Constant) else getattr(n, "id", "") for n in nodes}
        assert names & written == set(), path


def test_the_public_names_load_neither_streamlit_nor_plotly():
    code = "import sys, tabletop_odds; print({'streamlit', 'plotly'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "set()\n"


def test_the_command_solves_without_loading_pandas():
    code = "import sys, tabletop_odds.cli as cli; cli.main(['solve', 'risk']); print(*sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert ("numpy" in printed, "pandas" in printed) == (True, False)


def test_the_released_names_are_all_there():
    released = {
        "DiceRace",
        "RetryCost",
        "Risk",
        "seek",
        "simulate",
        "solve",
        "sweep",
    }
    games = {game.rules.__name__ for game in GAMES.values()}
    assert released | games | {"read_table", "fairest", "compare"} == set(tabletop_odds.__all__)
