"""The HTML that pages and exports share. All text is escaped; Markdown would reinterpret it."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

FOLDER = Path(__file__).parent
_TEMPLATES = Environment(
    loader=FileSystemLoader(FOLDER),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


def part(name: str, *arguments: Any) -> str:
    """One of the macros in parts.html."""
    return str(getattr(_TEMPLATES.get_template("parts.html").module, name)(*arguments))


def document(**content: Any) -> str:
    return _TEMPLATES.get_template("document.html").render(content)
