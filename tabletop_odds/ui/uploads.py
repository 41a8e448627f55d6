"""A place to choose or drop a file, which then travels over the page's own WebSocket.

Streamlit's uploader sends a request of its own, guarded by a cookie that browsers withhold from a
frame on another site, such as a Hugging Face Space. The socket needs no cookie.
"""

import base64
import io
from collections.abc import Callable

import streamlit as st

from solvers.core.errors import labelled
from tabletop_odds.files.text import LARGEST_FILE
from tabletop_odds.ui.channel import Message, listen
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.scripts import mount
from tabletop_odds.ui.widgets import show


class UploadedFile(io.BytesIO):
    def __init__(self, name: str, content: bytes) -> None:
        super().__init__(content)
        self.name = name


def upload(editor: Editor, name: str, label: str, read: Callable[[UploadedFile], object]) -> None:
    """Hands each file to `read`. Its ValueError is shown under the control, until the next file."""
    mount_for_files("upload", f"{editor.game.slug}.{name}.upload", {"label": label}, read)


def mount_for_files(
    module: str, key: str, data: dict[str, object], read: Callable[[UploadedFile], object]
) -> None:
    """Mounts a part that calls `sendFile` of js/files/upload.js."""
    problem = f"{key}.problem"

    def take(sent: Message) -> None:
        st.session_state[problem] = ""
        try:
            read(UploadedFile(sent["name"], base64.b64decode(sent["content"])))
        except ValueError as error:
            st.session_state[problem] = f"{sent['name']}: {labelled(error)}"

    if key not in st.session_state:  # the control has been out of sight
        st.session_state[problem] = ""
    listen(key, take)
    mount(module, key, data | {"largest": LARGEST_FILE, "listener": key})
    if st.session_state[problem]:
        show("problem", st.session_state[problem])
