"""The formats of files, and names that say what they hold and are safe on any system."""

import re

from tabletop_odds.files.design import Design

FORMATS = {
    "sheet": ("png", "pdf"),
    "chart": ("png", "svg", "pdf"),
    "report": ("html",),
    "aid": ("pdf", "png", "html"),
}
MEDIA_TYPES = {
    "png": "image/png",
    "svg": "image/svg+xml",
    "pdf": "application/pdf",
    "html": "text/html",
    "csv": "text/csv",
    "json": "application/json",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_LONGEST_TITLE = 50


def file_stem(design: Design, what: str = "") -> str:
    title = re.sub(r"[\W_]+", "-", design.title)[:_LONGEST_TITLE].strip("-")
    return "-".join(filter(None, [design.game.slug, title, what]))
