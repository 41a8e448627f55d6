"""A window of WebKit or Firefox, driven as a person would: by mouse and keyboard.

Playwright drives only its own builds of these two. The system's WebKit speaks WebDriver and its
Firefox speaks WebDriver BiDi, and the two protocols describe input alike.
"""

import base64
import http.client
import io
import itertools
import json
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import Any

from websockets.sync.client import ClientConnection

Action = dict[str, Any]

PATIENCE = 90  # seconds
TAB, ENTER, ESCAPE, BACKSPACE = "\ue004", "\ue007", "\ue00c", "\ue003"
LEFT, RIGHT, CONTROL = "\ue012", "\ue014", "\ue009"
PRESS: Action = {"type": "pointerDown", "button": 0}
LIFT: Action = {"type": "pointerUp", "button": 0}
_FIND = """(selector, name) => {
    const within = (root) => [...root.querySelectorAll("*")].flatMap((each) => [
        ...(each.matches(selector) ? [each] : []),
        ...(each.shadowRoot ? within(each.shadowRoot) : []),
    ]);
    const names = (each) => [each.ariaLabel, each.labels?.[0]?.innerText, each.innerText];
    const isNamed = (each) => names(each).some((text) => text?.split("\\n").includes(name));
    return within(document).find((each) => each.checkVisibility() && (!name || isNamed(each)));
}"""
_PLACE = """async (element, share) => {
    const at = () => {
        const box = element.getBoundingClientRect();
        return [Math.round(box.x + share * box.width), Math.round(box.y + box.height / 2)];
    };
    if (!element.contains(element.getRootNode().elementFromPoint(...at()))) {
        element.scrollIntoView({block: "center", inline: "center", behavior: "instant"});
    }
    for (let before = ""; before !== String(at()); await new Promise(requestAnimationFrame)) {
        before = String(at());  // until it stands still
    }
    return at();
}"""


class DriverError(RuntimeError):
    """The browser refused a command, or a script threw."""


def _until(test: Callable[[], Any], what: str) -> Any:
    end = time.monotonic() + PATIENCE
    while not (result := test()):
        if time.monotonic() > end:
            raise TimeoutError(f"Never true: {what}")
        time.sleep(0.05)
    return result


class Window(ABC):
    """An element is given by a CSS selector and, if need be, its label or a line of its text."""

    downloads: Path

    @abstractmethod
    def goto(self, address: str) -> None: ...

    @abstractmethod
    def resize(self, width: int, height: int) -> None: ...

    @abstractmethod
    def _evaluate(self, expression: str) -> str: ...

    @abstractmethod
    def _perform(self, source: Action) -> None: ...

    @abstractmethod
    def _capture(self) -> str: ...

    @property
    def address(self) -> str:
        return self.run("() => location.href")

    def back(self) -> None:
        self.run("() => history.back()")

    def screenshot(self, path: str | Path) -> None:
        Path(path).write_bytes(base64.b64decode(self._capture()))

    def run(self, function: str, *arguments: Any) -> Any:
        """Calls a JavaScript function, which may be async, and gives its result."""
        call = f"({function})(...{json.dumps(arguments)})"
        return json.loads(self._evaluate(f"(async () => JSON.stringify(await {call} ?? null))()"))

    def wait(self, function: str, *arguments: Any) -> Any:
        """Calls it until its result is true."""
        return _until(lambda: self.run(function, *arguments), f"{function:.90} of {arguments}")

    def has(self, selector: str, name: str = "") -> bool:
        return self.run(f"(...wanted) => Boolean(({_FIND})(...wanted))", selector, name)

    def downloaded(self, name: str) -> io.BytesIO:
        """Waits for a file. Both browsers put it there whole, in place of an empty one."""
        file = self.downloads / name
        _until(lambda: file.exists() and file.stat().st_size, f"{name} is downloaded")
        return io.BytesIO(file.read_bytes())

    def on(self, selector: str, name: str, function: str, *arguments: Any) -> Any:
        """Waits for an element to show, and calls the function with it."""
        once_found = f"""async (selector, name, ...rest) => {{
            const element = ({_FIND})(selector, name);
            return element && [await ({function})(element, ...rest)];
        }}"""
        return self.wait(once_found, selector, name, *arguments)[0]

    def point_at(self, selector: str, name: str = "", share: float = 0.5) -> Action:
        """The mouse's move to an element, this share of the way across it."""
        x, y = self.on(selector, name, _PLACE, share)
        return {"type": "pointerMove", "x": x, "y": y, "duration": 0}

    def mouse(self, *actions: Action) -> None:
        self._perform({"type": "pointer", "id": "mouse", "actions": actions})

    def click(self, selector: str, name: str = "", times: int = 1) -> None:
        self.mouse(self.point_at(selector, name), *[PRESS, LIFT] * times)

    def type(self, keys: str, holding: str = "") -> None:
        strokes = [(kind, key) for key in keys for kind in ("keyDown", "keyUp")]
        if holding:
            strokes = [("keyDown", holding), *strokes, ("keyUp", holding)]
        actions = [{"type": kind, "value": key} for kind, key in strokes]
        self._perform({"type": "key", "id": "keyboard", "actions": actions})


class ClassicWindow(Window):
    """By WebDriver, whose commands are HTTP requests."""

    def __init__(self, port: int, capabilities: dict[str, Any]) -> None:
        self._port, self._session = port, "/session"
        started = self._ask("POST", "", capabilities={"alwaysMatch": capabilities})
        self._session += f"/{started['sessionId']}"

    def _ask(self, method: str, path: str, **parameters: Any) -> Any:
        connection = http.client.HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE)
        body = json.dumps(parameters) if method == "POST" else None
        connection.request(method, self._session + path, body)
        with connection.getresponse() as answer:
            value = json.load(answer)["value"]
        connection.close()
        if answer.status != 200:
            raise DriverError(value)
        return value

    def goto(self, address: str) -> None:
        self._ask("POST", "/url", url=address)

    def resize(self, width: int, height: int) -> None:
        frame = self.run("() => outerHeight - innerHeight")
        self._ask("POST", "/window/rect", width=width, height=height + frame)

    def _evaluate(self, expression: str) -> str:
        return self._ask("POST", "/execute/sync", script=f"return {expression}", args=[])

    def _perform(self, source: Action) -> None:
        self._ask("POST", "/actions", actions=[source])

    def _capture(self) -> str:
        return self._ask("GET", "/screenshot")

    def close(self) -> None:
        self._ask("DELETE", "")


class BidiWindow(Window):
    """By WebDriver BiDi, whose commands go over a WebSocket."""

    def __init__(self, socket: ClientConnection) -> None:
        self._socket, self._numbers = socket, itertools.count()
        self._ask("session.new", capabilities={})
        self._context = self._ask("browsingContext.create", type="tab")["context"]

    def _ask(self, method: str, **parameters: Any) -> Any:
        command = {"id": next(self._numbers), "method": method, "params": parameters}
        self._socket.send(json.dumps(command))
        answer = json.loads(self._socket.recv(PATIENCE))
        if answer["type"] == "error":
            raise DriverError(answer["message"])
        return answer["result"]

    def goto(self, address: str) -> None:
        self._ask("browsingContext.navigate", context=self._context, url=address, wait="complete")

    def resize(self, width: int, height: int) -> None:
        viewport = {"width": width, "height": height}
        self._ask("browsingContext.setViewport", context=self._context, viewport=viewport)

    def _evaluate(self, expression: str) -> str:
        target = {"context": self._context}
        answer = self._ask(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        if answer["type"] == "exception":
            raise DriverError(answer["exceptionDetails"]["text"])
        return answer["result"]["value"]

    def _perform(self, source: Action) -> None:
        self._ask("input.performActions", context=self._context, actions=[source])

    def _capture(self) -> str:
        return self._ask("browsingContext.captureScreenshot", context=self._context)["data"]
