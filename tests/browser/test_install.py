"""A wheel and a git install, each in a new environment and run from an empty folder."""

import json
import subprocess
import sys

import psutil
import pytest
from playwright.sync_api import expect

from scripts.harness import ROOT, server
from solvers.games import GAMES


def wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def repository(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, repository])
def test_an_installed_copy_is_the_whole_product(source, visit, tmp_path):
    programs, empty = tmp_path / "environment" / "bin", tmp_path / "empty"
    empty.mkdir()
    subprocess.run([sys.executable, "-m", "venv", programs.parent], check=True)
    subprocess.run(
        [programs / "pip", "install", "-q", "--no-compile", source(tmp_path / "dist")], check=True
    )
    command = str(programs / "tabletop-odds")

    printed = subprocess.check_output([command, "solve", "risk", "--json"], cwd=empty)
    assert json.loads(printed)["figures"]["conquest"] == pytest.approx(0.456533968)
    subprocess.run([command, "export", "risk", "-o", "risk.png"], cwd=empty, check=True)
    assert (empty / "risk.png").read_bytes().startswith(b"\x89PNG")
    assert subprocess.run([programs / "python", "-c", "import pages"], cwd=empty).returncode == 1

    with server([command, "serve", "--no-browser", "--port"], empty) as installed:
        sockets = psutil.Process(installed.process.pid).net_connections()
        assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
        screen = visit(installed.url, color_scheme="dark")
        expect(screen.page.get_by_test_id("stApp")).to_have_css(
            "background-color", "rgb(20, 24, 31)"
        )
        expect(screen.page.get_by_alt_text("An illustration of")).to_have_count(len(GAMES))
        expect(screen.page.get_by_text("Deploy")).to_have_count(0)
        screen.press("Risk", "link")
        screen.pick("Preset", "Zombies")
        screen.press("Explore", "tab")  # this needs a worker process
        screen.sees("“Conquest” runs from")
