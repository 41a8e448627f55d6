"""The JavaScript modules in js/: serving them, and mounting one on a page."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

_FOLDER = Path(__file__).parent / "js"


def under_base(path: str) -> str:
    """Streamlit does not put its base path in front of an app's own routes."""
    return "/" + f"{st.get_option('server.baseUrlPath').strip('/')}/{path}".lstrip("/")


@cache
def served(folder: Path) -> str:
    """The address, from a page, at which Streamlit itself serves a folder of scripts.

    That holds on hosts which pass none of an app's own routes. It is named after the content, so
    that no browser mixes the modules of two releases.
    """
    content = b"".join(file.read_bytes() for file in sorted(folder.rglob("*.js")))
    name = hashlib.sha256(content).hexdigest()[:12]
    return f"component/{declare_component(name, path=folder).name}"


@cache
def _component(module: str) -> Any:
    [file] = _FOLDER.rglob(f"{module}.js")
    path = file.relative_to(_FOLDER).as_posix()
    # No top-level await: WebKit fails on one in a module that is imported twice at once (its bug
    # 242740), and Streamlit imports this for every part on the page.
    loader = (
        f'const address = new URL("{served(_FOLDER)}/{path}", document.baseURI);\n'
        "const loading = import(address.href);\n"
        "export default async (part) => {\n"
        "  const cleanUp = (await loading).default(part);\n"
        '  part.parentElement.dataset.oddsMounted = "";\n'
        "  return cleanUp;\n"
        "};"
    )
    return st.components.v2.component(module, js=loader, isolate_styles=False)


def mount(module: str, key: str, data: Any = None, **options: Any) -> Any:
    """Calls the default export of <module>.js, in whichever folder of js/ it is."""
    return _component(module)(key=key, data=data, **options)
