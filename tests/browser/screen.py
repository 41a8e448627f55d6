"""The dashboard as a user sees it."""

from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import TimeoutError as TimedOut
from playwright.sync_api import expect

from scripts.harness import AT_REST, settle, slider_of

expect.set_options(timeout=45_000)


class Screen:
    def __init__(self, browser, address, width=1440, **options):
        self.page = browser.new_page(viewport={"width": width, "height": 1300}, **options)
        self.page.set_default_timeout(45_000)
        self.page.add_init_script(AT_REST)
        self.hosts, self.is_holding = set(), False
        self.page.on("request", lambda request: self.hosts.add(urlsplit(request.url).hostname))
        self.page.goto(address)
        settle(self.page)

    def close(self):
        self.page.context.close()
        assert self.hosts <= {"127.0.0.1", None}

    @property
    def link(self):
        return parse_qs(urlsplit(self.page.url).query)

    def sees(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    def press(self, name, role="button"):
        self.page.get_by_role(role, name=name).locator("visible=true").first.click()
        settle(self.page)

    def tick(self, label):
        self.page.get_by_text(label, exact=True).locator("visible=true").first.click()
        settle(self.page)

    def slide(self, label, steps):
        slider_of(self.page, label).first.focus()
        for _ in range(abs(steps)):
            self.page.keyboard.press("ArrowRight" if steps > 0 else "ArrowLeft")
        settle(self.page)

    def hold(self, label, value):
        """Drags a slider's thumb to a value, and keeps hold of it until `let_go`."""
        slider = slider_of(self.page, label).first
        slider.scroll_into_view_if_needed()
        left, top = slider.evaluate(
            """(slider, value) => {
                const box = slider.getBoundingClientRect(), thumb = 16;
                const share = (value - slider.min) / (slider.max - slider.min);
                return [box.x + thumb / 2 + share * (box.width - thumb), box.y + box.height / 2];
            }""",
            value,
        )
        self.page.mouse.move(left, top, steps=4 if self.is_holding else 1)
        if not self.is_holding:
            self.page.mouse.down()
        self.is_holding = True

    def let_go(self):
        self.page.mouse.up()
        self.is_holding = False
        settle(self.page)

    def box(self, label):
        return self.page.get_by_role("textbox", name=label, exact=True).first

    def type(self, label, text):
        self.box(label).fill(text)
        self.page.keyboard.press("Control+Enter" if "\n" in text else "Enter")
        settle(self.page)

    def pick(self, label, option):
        if self.box(label).count():  # dice
            return self.type(label, option)
        box = self.page.get_by_role("combobox", name=label, exact=True)
        box.click()
        box.fill(option)
        self.page.get_by_role("option").filter(has_text=option).first.click()
        return settle(self.page)

    def tab_to(self, name, key="Tab"):
        """Presses the key until the focus is on something with this name."""
        named = """() => {
            const at = document.activeElement;
            if (at.matches("main, body")) return "";
            return at.ariaLabel || at.labels?.[0]?.innerText || at.innerText || "";
        }"""
        for _ in range(120):
            self.page.keyboard.press(key)
            if name in self.page.evaluate(named).splitlines():
                return
        raise AssertionError(f"The keyboard does not reach {name}")

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            settle(self.page)

    def upload(self, name, content):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.page.locator("input[type=file]").last.set_input_files(file)
        settle(self.page)

    def download(self, name):
        button = self.page.get_by_role("button", name=name, exact=True)
        return self.file_from(button.locator("visible=true").first.click)

    def file_from(self, press):
        """The name and content of the file that `press` fetches, or what the page says instead."""
        try:
            with self.page.expect_download() as started:
                press()
        except TimedOut:
            said = self.page.locator(".odds-problem").all_inner_texts()
            raise AssertionError(f"No file came. The page says: {said}") from None
        return started.value.suggested_filename, started.value.path().read_bytes()

    def click_point(self, chart, x, y):
        """Of the chart with this number, at these values of its axes."""
        plot = self.page.locator(".js-plotly-plot").nth(chart)
        plot.scroll_into_view_if_needed()
        settle(self.page)  # a chart is drawn when it comes into view
        left, top = plot.evaluate(
            """(plot, [x, y]) => {
                const {xaxis, yaxis} = plot._fullLayout, box = plot.getBoundingClientRect();
                return [box.x + xaxis._offset + xaxis.l2p(x), box.y + yaxis._offset + yaxis.l2p(y)];
            }""",
            [x, y],
        )
        self.page.mouse.move(left, top, steps=3)
        self.page.mouse.click(left, top)
        settle(self.page)
