"""Remakes the pictures in the README: `make pictures`."""

from scripts.harness import ROOT, chromium, server, settle
from tabletop_odds.cli import main as command

FOLDER = ROOT / "docs" / "pictures"


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with server() as site, chromium() as browser:
        page = browser.new_page(viewport={"width": 1440, "height": 830})
        page.goto(f"{site.url}/risk")
        settle(page)
        page.wait_for_timeout(1000)
        page.screenshot(path=FOLDER / "dashboard.png")
    race = ["dice-race", "--dice", "d12", "--dice", "2d6", "--rounds", "none"]
    look = ["--title", "Swingy against steady", "--style", "dark"]
    raise SystemExit(command(["export", *race, *look, "-o", str(FOLDER / "sheet.png")]))


if __name__ == "__main__":
    main()
