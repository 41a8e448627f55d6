"""A slider's key press, and a drag, in Chromium, against a bare Streamlit page."""

import statistics
import time
from collections.abc import Iterator

from playwright.sync_api import Browser, Page

from benchmarks.measure import Line, brief, ratio
from scripts.harness import ROOT, chromium, server, settle, slider_of, streamlit_run

BARE = streamlit_run(ROOT / "benchmarks" / "bare.py")
SLIDERS = {
    "dice-race": "Target",
    "retry-cost": "Wound cost",
    "risk": "Attackers",
    "dice-pool": "Score needed",
    "skirmish": "Attackers",
    "board-race": "Squares",
    "cards": "Copies",
    "own-game": "goal",
}
_PRESSES = 7
_DRAG_SECONDS = 3
_STOPS_A_SECOND = 40  # at least, or a short slider's few values would be all that is counted
_IN_VIEW = """[...document.querySelectorAll(".js-plotly-plot")].filter(
  plot => plot.getBoundingClientRect().top < innerHeight)"""
# A chart has been redrawn when Plotly has drawn it, or found it unchanged, for the new rules.
_WATCH_A_KEY = f"""() => {{
  const drawn = plot => plot.dataset.drawn ?? plot.querySelector(".gtitle")?.textContent;
  const before = {_IN_VIEW}.map(drawn);
  window.redrawn = 0;
  const done = milliseconds => window.redrawn = milliseconds;
  document.addEventListener("keydown", event => {{
    const look = () => {{
      const now = {_IN_VIEW}.map(drawn);  // the bare page makes its charts anew
      if (before.every((old, n) => now[n] && now[n] != old))
        requestAnimationFrame(() => done(performance.now() - event.timeStamp));
      else requestAnimationFrame(look);
    }};
    look();
  }}, {{once: true, capture: true}});
}}"""
# Counts the changes that reach the screen: one at most for each frame that the browser paints.
_WATCH_A_DRAG = f"""() => {{
  const summary = document.querySelector(".odds-summary");
  const parts = [() => summary.textContent, ...{_IN_VIEW}.map(plot => () => plot.dataset.drawn)];
  const last = parts.map(read => read());
  window.changes = parts.map(() => 0);
  const look = () => {{
    parts.forEach((read, n) => {{ changes[n] += read() != last[n]; last[n] = read(); }});
    requestAnimationFrame(look);
  }};
  look();
}}"""


def _opened(browser: Browser, address: str) -> Page:
    page = browser.new_page(viewport={"width": 1440, "height": 1300})
    page.goto(address)
    settle(page)
    page.wait_for_timeout(1000)
    return page


def _press(page: Page, slider: str) -> float:
    """Always to the right, so that no rules come up twice and no cache can help."""
    page.bring_to_front()
    slider_of(page, slider).focus()
    page.evaluate(_WATCH_A_KEY)
    page.keyboard.press("ArrowRight")
    taken = page.wait_for_function("window.redrawn", polling=200).json_value() / 1000
    settle(page)
    return taken


def _drag(page: Page, slider: str) -> list[float]:
    """Changes a second of the figures, then of each chart, while the thumb goes to and fro."""
    page.bring_to_front()
    box = slider_of(page, slider).bounding_box()
    assert box
    stops = slider_of(page, slider).evaluate("it => (it.max - it.min) / it.step")
    sweeps_a_second = max(1, _STOPS_A_SECOND / (0.7 * stops))
    height = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + box["width"] * 0.15, height)
    page.mouse.down()
    page.evaluate(_WATCH_A_DRAG)
    # Playwright's own mouse waits for the page, which a hand does not.
    hand, start = page.context.new_cdp_session(page), time.monotonic()
    while (seconds := time.monotonic() - start) < _DRAG_SECONDS:
        through = abs((seconds * sweeps_a_second + 1) % 2 - 1)
        across = box["x"] + box["width"] * (0.15 + 0.7 * through)
        moved = {"type": "mouseMoved", "button": "left", "buttons": 1, "x": across, "y": height}
        hand.send("Input.dispatchMouseEvent", moved)
    changes, seconds = page.evaluate("window.changes"), time.monotonic() - start
    page.mouse.up()
    return [count / seconds for count in changes]


def run() -> Iterator[Line]:
    with server() as site, server(BARE) as bare, chromium() as browser:
        for slug, slider in SLIDERS.items():
            ours = _opened(browser, f"{site.url}/{slug}")
            charts = ours.evaluate(f"{_IN_VIEW}.length")
            theirs = _opened(browser, f"{bare.url}/?charts={charts}")
            pairs = [(_press(ours, slider), _press(theirs, "Value")) for _ in range(_PRESSES)]
            own, other = map(statistics.median, zip(*pairs, strict=True))
            yield ratio(f"`/{slug}`: a key, {charts} charts ÷ a bare page", own, other, at_most=0.6)
            figures, *plots = _drag(ours, slider)
            for what, rate, least in (("the figures", figures, 4), ("each chart", min(plots), 2)):
                detail = f"{rate:.1f} a second × {brief(other)}"
                name = f"`/{slug}`: a drag, changes of {what} in a bare redraw"
                yield Line(name, rate * other, "", at_least=least, detail=detail)
            ours.close()
            theirs.close()
