"""The JavaScript modules in js/: serving them, and mounting one on a page."""

import hashlib
from pathlib import Path
from typing import Any

import streamlit as st
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

_FOLDER = Path(__file__).parent / "js"
_CONTENT = b"".join(file.read_bytes() for file in sorted(_FOLDER.glob("*.js")))
# Named after what it holds, so that no browser mixes the modules of two releases.
_PATH = f"scripts/{hashlib.sha256(_CONTENT).hexdigest()[:12]}"


def under_base(path: str) -> str:
    """Streamlit does not put its base path in front of an app's own routes."""
    return "/" + f"{st.get_option('server.baseUrlPath').strip('/')}/{path}".lstrip("/")


def script_routes() -> list[BaseRoute]:
    return [Mount(under_base(_PATH), StaticFiles(directory=_FOLDER))]


def mount(module: str, key: str, data: Any = None, **options: Any) -> Any:
    """Calls the default export of js/<module>.js, which may import its neighbours."""
    loader = (
        f'const address = new URL("{_PATH}/{module}.js", document.baseURI);\n'
        "export default (await import(address.href)).default;"
    )
    component = st.components.v2.component(module, js=loader, isolate_styles=False)
    return component(key=key, data=data, **options)
