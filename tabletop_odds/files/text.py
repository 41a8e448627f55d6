"""The text of a file that a user brings, however it was saved."""

import codecs
import os
from pathlib import Path
from typing import IO

from solvers.core.errors import TooLarge, shown

LARGEST_FILE = 1_000_000
Source = str | os.PathLike[str] | IO[bytes] | IO[str]

_UTF_16_ZEROS = 8  # the shortest table has this many in UTF-16; fewer are damage to other text
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_text(source: Source) -> str:
    """Reads UTF-8, UTF-16, UTF-32 or Windows-1252, with or without a byte-order mark."""
    content: bytes | str
    if isinstance(source, str | os.PathLike):
        try:
            with Path(source).open("rb") as file:
                content = file.read(LARGEST_FILE + 1)
        except OSError as error:
            raise ValueError(f"Cannot read {shown(os.fspath(source))}: {error.strerror}.") from None
    elif hasattr(source, "read"):
        content = source.read(LARGEST_FILE + 1)
    else:
        raise ValueError(f"Expected a path or an open file; got {shown(source)}.")
    if len(content) > LARGEST_FILE:
        raise TooLarge(f"This file is too large: the limit is {LARGEST_FILE // 10**6} MB.")
    text = content if isinstance(content, str) else _decoded(content)
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ValueError(f"This is not a text file, or is damaged: line {line} has a zero byte.")
    return text.lstrip("\ufeff").rstrip("\x1a")


def _decoded(content: bytes) -> str:
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise ValueError("This is a workbook or an archive, not a text file. Save it as CSV.")
    encodings = [name for mark, name in _MARKS if content.startswith(mark)][:1]
    if not encodings and content.count(0) >= _UTF_16_ZEROS:
        encodings = ["utf-16-le" if content[1::2].count(0) > content[::2].count(0) else "utf-16-be"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            return content.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise ValueError("This file is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
