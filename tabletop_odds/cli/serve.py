"""`tabletop-odds serve`"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]


def add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host", help="the address to listen on: 127.0.0.1 by default, 0.0.0.0 for all"
    )
    parser.add_argument("--port", type=int, help="8501, or the next that is free, by default")
    parser.add_argument("--base-path", metavar="PATH", help="serve under a prefix, such as odds")
    parser.add_argument("--no-browser", action="store_true", help="do not open the dashboard")


def run(flags: argparse.Namespace) -> None:
    if flags.port is not None and not 0 < flags.port < 2**16:
        raise ValueError(f"--port must be from 1 to 65535; got {flags.port}.")
    installed = _PACKAGE / "dashboard" / "app.py"  # Streamlit reads the settings beside it
    app = installed if installed.exists() else _PACKAGE.parent / "app.py"
    command = [sys.executable, "-P", "-m", "streamlit", "run", str(app)]
    command += [f"--{name}={value}" for name, value in _options(flags).items()]
    if os.name == "posix":
        os.execv(sys.executable, command)
    sys.exit(subprocess.call(command))


def _options(flags: argparse.Namespace) -> dict[str, str]:
    """Streamlit's options outrank its variables, so a flag that was not given sets none."""
    host = flags.host or os.environ.get("STREAMLIT_SERVER_ADDRESS") or "127.0.0.1"
    options = {"server.address": host}
    if host in ("0.0.0.0", "::"):  # else Streamlit asks the internet for its own address
        shown_as = os.environ.get("STREAMLIT_BROWSER_SERVER_ADDRESS") or "localhost"
        options["browser.serverAddress"] = shown_as
    if flags.base_path is not None:
        options["server.baseUrlPath"] = flags.base_path.strip("/")
    if flags.port:
        options["server.port"] = str(flags.port)
    if flags.no_browser:
        options["server.headless"] = "true"
    return options
