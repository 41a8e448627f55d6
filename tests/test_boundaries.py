import ast
import subprocess
import sys

import pytest

import tabletop_odds
from scripts.harness import ROOT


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


GAME_PACKAGES = ("solvers.race", "solvers.retry", "solvers.risk")


@pytest.mark.parametrize(
    ("folder", "forbidden", "but"),
    [
        ("solvers", ("tabletop_odds", "streamlit", "plotly"), ()),
        ("solvers/analysis", GAME_PACKAGES, ()),
        ("tabletop_odds", ("streamlit", "tabletop_odds.ui"), ("tabletop_odds/ui/",)),
        ("tabletop_odds", ("pages", "app", "tests", "scripts", "benchmarks"), ()),
        ("tabletop_odds/ui", GAME_PACKAGES, ("tabletop_odds/ui/action_table.py",)),
        ("tabletop_odds/ui", ("solvers.games.solve",), ()),
        ("pages", ("solvers.games.solve", "tabletop_odds.solve"), ()),
    ],
)
def test_imports_run_one_way(folder, forbidden, but):
    files = imports(folder)
    assert files
    crossings = [
        (path, name)
        for path, names in files.items()
        for name in names
        if name.startswith(forbidden) and not path.startswith(but)
    ]
    assert crossings == []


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
        "read_actions",
        "seek",
        "simulate",
        "solve",
        "sweep",
    }
    assert released == set(tabletop_odds.__all__)
