"""Stand-ins for the two free hosts, each of which shows the dashboard in a frame of its own page.

They follow the hosts' documentation and the messages that Streamlit sends. Neither has been
compared with the real host.
"""

import contextlib
import socket
import socketserver
import threading
from urllib.parse import urlsplit

INNER = "/~/+"

_PAGE = """<!doctype html>
<meta name="viewport" content="width=device-width">
<body style="margin: 0">
<iframe style="position: fixed; width: 100%; height: 100%; border: 0" allow="clipboard-write"
  sandbox="allow-downloads allow-forms allow-modals allow-popups allow-same-origin allow-scripts">
</iframe>
<script>
  const frame = document.querySelector("iframe");
  const show = (path, query) => {
    const address = new URL(path, location);
    address.search = query;
    history.replaceState(null, "", address);
  };
"""
_CLOUD = """
  frame.src = "/~/+" + location.pathname + location.search;
  onmessage = ({ data }) => {
    if (data.stCommVersion !== 1) return;
    if (data.type === "SET_QUERY_PARAM") show(location.pathname, data.queryParams);
    if (data.type === "SET_CURRENT_PAGE_NAME") show("/" + data.currentPageName, location.search);
  };
"""
_SPACE = """
  frame.src = "APP/" + (location.search ? location.search + "&" : "?") + "__theme=system";
  onmessage = ({ data }) => data.queryString && show(location.pathname, data.queryString);
"""


def community_cloud(app_url):
    """Yields the address of a site that has the app under /~/+/, and its own page everywhere else.

    The outer address follows the app's page and query.
    """
    return _host(_CLOUD, app_url, "http://127.0.0.1:{port}")


def space(app_url):
    """Yields the address of a Hugging Face Space, whose frame is on another site than its page.

    Only the query passes between them, so the frame always starts on Home.
    """
    return _host(
        _SPACE.replace("APP", app_url), app_url, "http://localhost:{port}/spaces/designer/odds"
    )


@contextlib.contextmanager
def _host(script, app_url, address):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Connection) as host:
        host.daemon_threads = True
        host.page, host.app = f"{_PAGE}{script}</script>".encode(), urlsplit(app_url)
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield address.format(port=host.server_address[1])
        finally:
            host.shutdown()


class _Connection(socketserver.StreamRequestHandler):
    """One request, or one WebSocket."""

    def handle(self):
        head = []
        while (line := self.rfile.readline()).strip():
            head.append(line)
        with contextlib.suppress(OSError):
            if head and head[0].split()[1].startswith(f"{INNER}/".encode()):
                self.pass_on(head)
            else:
                self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n")
                self.wfile.write(self.server.page)

    def pass_on(self, head):
        first, *headers = head
        if not any(each.lower().startswith(b"upgrade:") for each in headers):
            headers = [each for each in headers if not each.lower().startswith(b"connection:")]
            headers.append(b"Connection: close\r\n")
        with socket.create_connection((self.server.app.hostname, self.server.app.port)) as app:
            app.sendall(b"".join([first.replace(INNER.encode(), b"", 1), *headers, b"\r\n"]))
            threading.Thread(target=self.send_rest, args=[app], daemon=True).start()
            while answer := app.recv(65_536):
                self.wfile.write(answer)
        self.connection.shutdown(socket.SHUT_RDWR)

    def send_rest(self, app):
        with contextlib.suppress(OSError, ValueError):
            while sent := self.rfile.read1():
                app.sendall(sent)
            app.shutdown(socket.SHUT_WR)
