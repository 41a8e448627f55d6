"""The formats of files, and names that say what they hold and are safe on any system."""

import unicodedata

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
    letters = _letters(design.title)
    while len("".join(letters)) > _LONGEST_TITLE:
        letters.pop()
    return "-".join(filter(None, [design.game.slug, "".join(letters).strip("-"), what]))


def _letters(title: str) -> list[str]:
    """Each letter or digit with its marks, and one hyphen for all that lies between words."""
    letters = ["-"]
    for character in unicodedata.normalize("NFC", title):
        kind, in_word = unicodedata.category(character), letters[-1] != "-"
        if character.isalnum():
            letters.append(character)
        elif in_word and kind.startswith("M"):
            letters[-1] += character
        elif in_word and kind != "Cf":  # joiners and soft hyphens stand within words
            letters.append("-")
    return letters[1:]
