"""From a slider's key press to redrawn charts in Chromium, against a bare Streamlit page."""

import statistics
from collections.abc import Iterator

from playwright.sync_api import Page

from benchmarks.measure import Line, ratio
from scripts.harness import ROOT, chromium, server, settle, slider_of, streamlit_run

BARE_PAGE = ROOT / "benchmarks" / "bare.py"
BARE = streamlit_run(BARE_PAGE)
SLIDERS = {"dice-race": "Target", "retry-cost": "Wound cost", "risk": "Attackers"}
_PRESSES = 15
# Every chart's heading holds the rules, so a chart has been redrawn when its heading has changed.
_WATCH = """() => {
  const headings = () =>
    [...document.querySelectorAll(".js-plotly-plot .g-gtitle")].map(e => e.textContent);
  const before = headings();
  window.redrawn = new Promise(done => document.addEventListener("keydown", event => {
    const look = () => {
      const now = headings();
      if (now.length == before.length && now.every((text, n) => text && text != before[n]))
        requestAnimationFrame(() => done(performance.now() - event.timeStamp));
      else requestAnimationFrame(look);
    };
    look();
  }, {once: true, capture: true}));
}"""


def _press(page: Page, slider: str) -> float:
    """Always to the right, so that no rules come up twice and no cache can help."""
    page.bring_to_front()
    slider_of(page, slider).focus()
    page.evaluate(_WATCH)
    page.keyboard.press("ArrowRight")
    taken = page.evaluate("window.redrawn") / 1000
    settle(page)
    return taken


def run() -> Iterator[Line]:
    with server() as site, server(BARE) as bare, chromium() as browser:
        for slug, slider in SLIDERS.items():
            ours, theirs = (
                browser.new_page(viewport={"width": 1440, "height": 1300}) for _ in range(2)
            )
            ours.goto(f"{site.url}/{slug}")
            settle(ours)
            ours.wait_for_timeout(1500)
            charts = ours.locator(".js-plotly-plot").count()
            theirs.goto(f"{bare.url}/?charts={charts}")
            settle(theirs)
            theirs.wait_for_timeout(1500)
            pairs = [(_press(ours, slider), _press(theirs, "Value")) for _ in range(_PRESSES)]
            own, other = map(statistics.median, zip(*pairs, strict=True))
            yield ratio(
                f"`/{slug}`: redraw of {charts} charts ÷ a bare page", own, other, at_most=1.5
            )
            ours.close()
            theirs.close()
