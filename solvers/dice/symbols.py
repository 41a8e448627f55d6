"""What counts as a symbol on a face: a word in any script, or one emoji."""

import re
import unicodedata

from solvers.core.numbers import plain_signs

_PICTURE = (
    "[$£¥€§©®†‡•\u203c\u2049\u2122\u2139\u2190-\u21ff\u2300-\u23ff\u2460-\u2bff"
    "\u3030\u303d\u3297\u3299\U0001f000-\U0001faff]"
)
_STYLES = "[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"  # colour, skin and flag tags
_FLAG = "[\U0001f1e6-\U0001f1ff]{2}"
_KEYCAP = "[0-9#*]\ufe0f?\u20e3"
# Accents, and the vowel signs of Arabic, Hebrew and the scripts of Asia, which `\w` leaves out.
_MARKS = (
    "\u0300-\u036f\u0483-\u0489\u0591-\u05c7\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06ed"
    "\u0711-\u167f\u1681-\u1dff\u200c\u200d\u3099\u309a\u30fb\ua800-\uabff\U00011000-\U00011fff"
)

EMOJI = f"{_FLAG}|{_KEYCAP}|{_PICTURE}{_STYLES}(?:\u200d{_PICTURE}{_STYLES})*"
WORD = rf"(?!{_PICTURE})[^\W\d](?:(?!{_PICTURE})[\w{_MARKS}])*"
LONGEST_SYMBOL = 40


def spelled(symbol: str) -> str:
    """As it is stored and shown."""
    return unicodedata.normalize("NFC", symbol.lower())


def key_of(name: str) -> str:
    """The same for names that differ only in letter case, or in how a keyboard encodes them."""
    if name.isascii():
        return name.lower()
    plain = re.sub("[\ufe0e\ufe0f]", "", plain_signs(name))
    return unicodedata.normalize("NFC", plain.casefold())
