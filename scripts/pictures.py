"""Remakes the pictures in the README: `make pictures`."""

import io

from PIL import Image
from playwright.sync_api import Page

from scripts.harness import ROOT, chromium, server, settle, slider_of
from tabletop_odds.cli import main as command

FOLDER = ROOT / "docs" / "pictures"
_TARGETS = (20, 18, 16, 14, 12, 10, 8, 6, 8, 11, 14, 17)
_THUMB = 16  # pixels


def drag(page: Page) -> list[Image.Image]:
    """A picture at each of the targets, with the slider held throughout."""
    slider = slider_of(page, "Target").first
    box, (low, high) = slider.bounding_box(), slider.evaluate("it => [+it.min, +it.max]")
    assert box
    pictures: list[Image.Image] = []
    for target in _TARGETS:
        across = _THUMB / 2 + (box["width"] - _THUMB) * (target - low) / (high - low)
        page.mouse.move(box["x"] + across, box["y"] + box["height"] / 2)
        if not pictures:
            page.mouse.down()
        page.wait_for_timeout(1000)
        pictures.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
    return pictures


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with server() as site, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 790})
        page.goto(f"{site.url}/dice-race?dice=d6&dice=d8")
        settle(page)
        first, *rest = drag(page)
    first.save(FOLDER / "drag.gif", save_all=True, append_images=rest, duration=450, loop=0)
    race = ["dice-race", "--dice", "d12", "--dice", "2d6", "--rounds", "none"]
    look = ["--title", "Swingy against steady", "--style", "dark"]
    raise SystemExit(command(["export", *race, *look, "-o", str(FOLDER / "sheet.png")]))


if __name__ == "__main__":
    main()
