"""Headings and words, compared without regard to how they were typed."""

import re
import unicodedata

_UNIT = re.compile(r"\s*(\([^()]{0,40}\)|\[[^\[\]]{0,40}\]|\bin %|%)\Z")


def heading(text: str) -> str:
    """A heading or a word without regard to case, spaces or punctuation between its words."""
    words = re.split(r"[\s_\-\u200b\ufeff]+", unicodedata.normalize("NFKC", text).casefold())
    return " ".join(words).strip(" :*#?") or text.strip()


def without_unit(title: str) -> str:
    """ "Success (%)" is headed "success"."""
    return heading(_UNIT.sub("", heading(title[:200])))
