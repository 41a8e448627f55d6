"""`make run` on a computer whose Python is too old."""

import shutil
import subprocess
from pathlib import Path

MAKE = [shutil.which("make"), "-f", Path(__file__).parents[1] / "Makefile"]
# Stands in for a Python: it passes the check of its version or not, and can make a .venv.
PYTHON = """#!/bin/sh
[ "$1" = -c ] && exit {too_old}
case "$*" in *--clear*) /bin/rm -rf .venv;; esac
/bin/mkdir -p .venv/bin && : >.venv/pyvenv.cfg
for name in python pip; do [ -e .venv/bin/$name ] || /bin/cp "$0" .venv/bin/$name; done
"""


def test_an_old_python_is_named_and_the_venv_that_it_left_is_replaced(tmp_path):
    def install(name, too_old):
        (tmp_path / name).write_text(PYTHON.format(too_old=int(too_old)))
        (tmp_path / name).chmod(0o755)

    def make(target):
        settings = {"PATH": str(tmp_path)}
        return subprocess.run([*MAKE, target], cwd=tmp_path, env=settings, capture_output=True)

    for name in "requirements.txt", "pyproject.toml":
        (tmp_path / name).touch()
    install("python3", too_old=True)
    refused = make("run")
    assert refused.returncode
    assert b"needs Python 3.11 or later" in refused.stderr
    assert not (tmp_path / ".venv").exists()

    subprocess.run([tmp_path / "python3", "-m", "venv", ".venv"], cwd=tmp_path, check=True)
    install("python3.12", too_old=False)
    assert make("venv").returncode == 0
    assert (tmp_path / ".venv/bin/python").read_text() == (tmp_path / "python3.12").read_text()

    (tmp_path / ".venv/installed").touch()
    assert make("venv").returncode == 0
    assert (tmp_path / ".venv/installed").exists()
