"""Names for files that say what they hold, and are safe on any system."""

import re

from tabletop_odds.files.design import Design

_LONGEST_TITLE = 50


def file_stem(design: Design, what: str = "") -> str:
    title = re.sub(r"[\W_]+", "-", design.title)[:_LONGEST_TITLE].strip("-")
    return "-".join(filter(None, [design.game.slug, title, what]))
