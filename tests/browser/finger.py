"""The dashboard under a finger. Chromium gets the touch events that a screen would send."""

from scripts.harness import settle

IPHONE = {
    "width": 390,
    "has_touch": True,
    "is_mobile": True,
    "user_agent": "Mozilla/5.0 (iPhone) Mobile Safari",
}

_ALONG = """(slider, far) => {
  const box = slider.getBoundingClientRect(), thumb = 28;
  const from = (slider.value - slider.min) / (slider.max - slider.min);
  const at = share => [box.x + thumb / 2 + share * (box.width - thumb), box.y + box.height / 2];
  return [at(from), at(from < 0.5 ? from + far : from - far)];
}"""
_ON_PLOT = """(plot, [x, y]) => {
  plot.scrollIntoView({block: "nearest"});
  const {xaxis, yaxis} = plot._fullLayout, box = plot.getBoundingClientRect();
  return [box.x + xaxis._offset + xaxis.l2p(x), box.y + yaxis._offset + yaxis.l2p(y)];
}"""


class Finger:
    def __init__(self, page):
        self.page, self._chromium = page, page.context.new_cdp_session(page)
        self.slider = page.locator(".odds-dock").get_by_role("slider")

    def _send(self, kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        self._chromium.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def press_and_move(self, start, end):
        self._send("touchStart", start)
        for step in range(1, 5):
            on_the_way = [a + (b - a) * step / 4 for a, b in zip(start, end, strict=True)]
            self._send("touchMove", on_the_way)

    def hold(self, far):
        """Drags the docked slider that share of its track towards the middle, and keeps hold."""
        self.press_and_move(*self.slider.evaluate(_ALONG, far))

    def scroll(self, start, far):
        """It rests before lifting, or the page would glide on, and a tap would only stop that."""
        x, y = start
        self.press_and_move(start, (x, y - far))
        self.page.wait_for_timeout(300)
        self.lift()

    def lift(self):
        self._send("touchEnd")
        settle(self.page)

    def tap(self, name, role="button"):
        self.page.get_by_role(role, name=name).locator("visible=true").first.tap()

    def point_on(self, chart, x, y):
        """Where those values of the axes are, on the chart with this number."""
        return self.page.locator(".js-plotly-plot").nth(chart).evaluate(_ON_PLOT, [x, y])

    def tap_on(self, chart, x, y):
        self.page.touchscreen.tap(*self.point_on(chart, x, y))
