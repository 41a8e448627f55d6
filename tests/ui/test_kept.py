import subprocess
from pathlib import Path


def test_the_browser_keeps_designs_by_its_rules():
    """They are JavaScript, and need no page: Node runs their tests."""
    tests = Path(__file__).with_name("kept.test.js")
    run = subprocess.run(["node", tests], capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout + run.stderr
