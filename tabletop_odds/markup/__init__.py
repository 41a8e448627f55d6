"""The HTML that pages and exports share. All text is escaped; Markdown would reinterpret it."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from tabletop_odds.words.table import TextTable

FOLDER = Path(__file__).parent
_PHONE, _LETTER, _PADDING = 320, 7.2, 12  # pixels: of a card's inside, and in a table


def _too_wide_for_a_phone(table: TextTable) -> bool:
    """Even with a line for each word."""
    columns = zip(table.header, *table.rows, strict=False)
    longest = [max(map(len, " ".join(column).split()), default=0) for column in columns]
    return sum(letters * _LETTER + _PADDING for letters in longest) > _PHONE


_TEMPLATES = Environment(
    loader=FileSystemLoader(FOLDER),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.tests["too_wide_for_a_phone"] = _too_wide_for_a_phone


def part(name: str, *arguments: Any) -> str:
    """One of the macros in parts.html."""
    return str(getattr(_TEMPLATES.get_template("parts.html").module, name)(*arguments))


def render(template: str, **content: Any) -> str:
    return _TEMPLATES.get_template(template).render(content)
