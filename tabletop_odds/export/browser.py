"""Finding a Chrome or Chromium, and starting it with no way onto the network."""

import os
import shutil
import sys
from collections.abc import Sequence

from choreographer.browsers import Chromium
from kaleido import Kaleido

from solvers.core.errors import Refused
from tabletop_odds import settings

TABS = 2
OFFLINE = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
)
_NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
_INSTALL = {"darwin": "brew install --cask google-chrome", "win32": "winget install Google.Chrome"}


class NoBrowser(Refused):
    """Images and PDFs cannot be made here."""


def find_browser() -> str:
    named = settings.browser()
    for name in [named] if named else _NAMES:
        if path := shutil.which(name):
            return path
    cause = f"{settings.BROWSER} names no program" if named else "none was found"
    raise NoBrowser(
        f"Images and PDFs need Chrome or Chromium on the server, and {cause}. Install it with "
        f"“{_INSTALL.get(sys.platform, 'sudo apt install chromium')}”, or give its path in "
        f"{settings.BROWSER}. HTML, CSV, Excel and each chart's camera button work without it."
    )


class _Offline(Chromium):
    def get_cli(self) -> Sequence[str]:
        # Visitors' redraws come first.
        gently = [nice, "-n", "19"] if os.name == "posix" and (nice := shutil.which("nice")) else []
        return [*gently, *super().get_cli(), *OFFLINE, "--host-resolver-rules=MAP * ~NOTFOUND"]


def new_kaleido() -> Kaleido:
    root = hasattr(os, "geteuid") and os.geteuid() == 0  # Chromium's sandbox refuses root
    return Kaleido(
        n=TABS, mathjax=False, path=find_browser(), browser_cls=_Offline, enable_sandbox=not root
    )
