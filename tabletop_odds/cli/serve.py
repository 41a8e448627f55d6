"""`tabletop-odds serve`"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]


def add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host", default="127.0.0.1", help="the address to listen on; 0.0.0.0 for all"
    )
    parser.add_argument("--port", type=int, help="8501, or the next that is free, by default")
    parser.add_argument(
        "--base-path", default="", metavar="PATH", help="serve under a prefix, such as odds"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open the dashboard")


def run(flags: argparse.Namespace) -> None:
    if flags.port is not None and not 0 < flags.port < 2**16:
        raise ValueError(f"--port must be from 1 to 65535; got {flags.port}.")
    installed = _PACKAGE / "dashboard" / "app.py"  # Streamlit reads the settings beside it
    app = installed if installed.exists() else _PACKAGE.parent / "app.py"
    options = {"server.address": flags.host, "server.baseUrlPath": flags.base_path.strip("/")}
    if flags.host in ("0.0.0.0", "::"):  # else Streamlit asks the internet for its own address
        options["browser.serverAddress"] = "localhost"
    if flags.port:
        options["server.port"] = flags.port
    if flags.no_browser:
        options["server.headless"] = "true"
    command = [sys.executable, "-P", "-m", "streamlit", "run", str(app)]
    command += [f"--{name}={value}" for name, value in options.items()]
    if os.name == "posix":
        os.execv(sys.executable, command)
    sys.exit(subprocess.call(command))
